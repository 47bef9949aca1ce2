"""What a marker decided about one student, and the verdicts that follow from it."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.marking.submission import Doubt, Submission
from nntui.marking.verdicts import Judgement, Marked, mark
from nntui.text import printable

CORRECT, NO_MARKS, MISSING = "correct", "no marks", "missing"  # rulings on a number
LIFTED, CONFIRMED = "lifted", "confirmed"  # and on a flag
BY_MARKER = "set by the marker"


class Key(NamedTuple):
    """What a decision is about."""

    kind: str
    name: str = ""  # a number's column, a data set, a flag, an extra, or a comment's text


class Entry(NamedTuple):
    value: Any  # as in JSON
    digest: str  # of the student's files at the time


CREDIT, MARK, DONE = Key("credit"), Key("mark"), Key("done")


def is_valid(key: Key, value: Any) -> bool:
    match key.kind, value:
        case "number", str():
            return value in (CORRECT, NO_MARKS, MISSING)
        case "number", [str(), float() | int(), float() | int(), str(), None | [str(), int()]]:
            return all(0 <= each < math.inf for each in value[1:3])
        case "split", [int(seed), None | float() as size, None | bool()]:
            return 0 <= seed < 2**32 and (size is None or 0 < size < 1)
        case "flag", _:
            return value in (LIFTED, CONFIRMED)
        case "credit" | "mark", float() | int():
            return bool(0 <= value < math.inf)
    return key.kind in ("extra", "comment", "done") and value is True


def stored(claim: Claim) -> list[Any]:
    return [claim.text, claim.value, claim.unit, claim.source, claim.cell and [*claim.cell]]


@dataclass(frozen=True)
class Decisions:
    entries: Mapping[Key, Entry] = field(default_factory=dict)

    def get(self, key: Key) -> Any:
        return self.entries[key].value if key in self.entries else None

    def of(self, kind: str) -> dict[str, Any]:
        return {key.name: each.value for key, each in self.entries.items() if key.kind == kind}

    def are_outdated(self, digest: str) -> bool:
        """Whether any was made on other files, and the student has not been accepted since."""
        if DONE in self.entries:
            return self.entries[DONE].digest != digest
        return any(each.digest != digest for each in self.entries.values())


def settled(marked: Marked, decisions: Decisions) -> Marked:
    """The verdicts on the numbers, splits and flags as the marker has them."""
    numbers, rulings = decisions.of("number"), decisions.of("flag")
    if numbers or decisions.of("split"):
        marked = mark(_corrected(marked.submission, decisions))
    allowed = {
        number: Judgement("correct", each.claim, each.expected)
        for number, each in marked.numbers.items()
        if numbers.get(number.column) == CORRECT
    }
    flags = [flag for flag in marked.submission.flags if rulings.get(flag.name) != LIFTED]
    marked = replace(
        marked, submission=replace(marked.submission, flags=flags), numbers=marked.numbers | allowed
    )
    if allowed and not marked.having("wrong"):
        return replace(
            marked, explanations=[], partial_explanations=[], confident=False, examples={}
        )
    return marked


def _corrected(submission: Submission, decisions: Decisions) -> Submission:
    assignment, claims, splits = submission.assignment, {**submission.claims}, {**submission.splits}
    decided = [each for each in assignment.numbers if each.column in decisions.of("number")]
    if submission.problem:  # a number that could not be read must not pass for a missing one
        for number in assignment.asked([*claims, *decided]):
            claims.setdefault(number, Doubt("it could not be read"))
    for number in decided:
        match decisions.get(Key("number", number.column)):
            case [text, value, unit, source, cell]:
                where = (cell[0], cell[1]) if cell else None
                claims[number] = Claim(printable(text), value, unit, printable(source), where)
            case ruling if ruling == MISSING:
                claims.pop(number, None)
    for name in assignment.datasets:
        if split := decisions.get(Key("split", name)):
            (seed, size, stratify), read = split, splits.get(name)
            if not isinstance(read, Stated):
                read = Stated(seed).under(assignment.settings)
            if size is not None:
                read = Stated(seed, size).under(assignment.settings)
            stratify = read.stratify if stratify is None else stratify
            splits[name] = read._replace(seed=seed, stratify=stratify, source=BY_MARKER)
    return replace(submission, claims=claims, splits=splits, problem="")
