"""What one student handed in, as far as it could be read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nntui.assignment.file import default_assignment
from nntui.assignment.quantities import Quantity
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.marking.cells import Cell

LIBRARY_ONLY = "library_only"


class Doubt(NamedTuple):
    """A number that was given, but cannot be judged."""

    reason: str
    candidates: tuple[Claim, ...] = ()


class Flag(NamedTuple):
    """Something for the marker to look at. It states a fact, and accuses no one."""

    name: str
    fact: str  # a whole sentence
    withholds: bool = False  # then no mark is suggested, and the marker decides


class HandedIn(NamedTuple):
    """A file, or a row of a table, and what became of it."""

    name: str
    use: str  # "read", or why it was not


@dataclass
class Submission:
    id: str
    claims: dict[Quantity, Claim | Doubt] = field(default_factory=dict)
    splits: dict[str, Stated | Doubt] = field(default_factory=dict)  # by data set
    notes: list[str] = field(default_factory=list)  # for the marker; they cost no marks
    problem: str = ""  # why it could not be read at all
    assignment: Assignment = field(default_factory=default_assignment)
    flags: list[Flag] = field(default_factory=list)
    notebooks: dict[str, list[Cell]] = field(default_factory=dict)  # those read, by file name
    files: list[HandedIn] = field(default_factory=list)
    digest: str = ""  # of the contents; it changes when they do, and only then
    participant: str = ""  # Moodle's number for the student
    folder: str = ""  # their folder's name in Moodle's download

    def split_source(self, dataset: str) -> str:
        split = self.splits.get(dataset)
        return split.source if isinstance(split, Stated) else ""
