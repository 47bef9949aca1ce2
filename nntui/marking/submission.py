"""What one student handed in, as far as it could be read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim


class Doubt(NamedTuple):
    """A number that was given, but cannot be judged."""

    reason: str
    candidates: tuple[Claim, ...] = ()


@dataclass
class Submission:
    id: str
    claims: dict[Quantity, Claim | Doubt] = field(default_factory=dict)
    splits: dict[str, Stated | Doubt] = field(default_factory=dict)  # by data set
    notes: list[str] = field(default_factory=list)  # for the marker; they cost no marks
    problem: str = ""  # why it could not be read at all

    def split_source(self, dataset: str) -> str:
        split = self.splits.get(dataset)
        return split.source if isinstance(split, Stated) else ""
