"""The numbers that a student reports, with as many digits as they were given."""

import math
import re
import unicodedata
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from nntui.algorithms import MAIN
from nntui.marking import program
from nntui.marking.mistakes import Stack
from nntui.marking.setups import Stated
from nntui.marking.working import Span, Working

NOISE = 1e-7  # covers float32, and is far below the step between two possible results
FALSE_P_UNIT = 1e-4  # at three decimals, the commonest mistake hides for most birthdays
_FRACTION = re.compile(r"(\d{1,9}) ?(?:/|out of|of) ?([1-9]\d{0,8})")
_DECIMAL = re.compile(r"\+?((?:\d{1,9}(?:[.,]\d{0,60})?|[.,]\d{1,60})(?:e[-+]?\d{1,2})?) ?(%?)")


class Number(NamedTuple):
    """One of the results that the assignment asks for."""

    dataset: str
    k: int | None  # None for the average false p-value

    @property
    def column(self) -> str:
        return self.dataset + {None: "_false_p", 1: "_error", 3: "_error_k3"}[self.k]

    @property
    def what(self) -> str:
        return {None: "average false p-value", 1: "error rate", 3: "3-NN error rate"}[self.k]

    @property
    def title(self) -> str:
        return f"{self.dataset} {self.what}"

    @property
    def rules(self) -> tuple[str, ...]:
        return program.ERROR_RATE if self.k else program.FALSE_P

    def worked(self, working: Working, stack: Stack) -> Span:
        return working.errors(stack, self.k) if self.k else working.false_p(stack)


DATASETS = MAIN.datasets
NUMBERS = tuple(Number(dataset, k) for k in (1, None, 3) for dataset in DATASETS)


class Claim(NamedTuple):
    text: str
    value: float
    unit: float  # of its last digit; 0 for a fraction
    source: str = ""  # where it was found

    def numerators(self, whole: int) -> range:
        """The numerators over `whole` that would be written like this."""
        below = above = self.unit / 2
        if 2 * self.unit * whole < 1:  # too fine to be a neighbour's digits, even if cut short
            above = self.unit * (1 - 1e-6)
        first = math.ceil((self.value - below - NOISE) * whole)
        return range(max(first, 0), math.floor((self.value + above + NOISE) * whole) + 1)

    def agrees(self, span: Span) -> bool:
        written = self.numerators(span.whole)
        return max(written.start, span.low) < min(written.stop, span.high + 1)

    def equals(self, span: Span) -> bool:
        nearest = round(self.value * span.whole)
        return span.low <= nearest <= span.high and abs(nearest / span.whole - self.value) < 1e-12

    def is_telling(self, number: Number, span: Span) -> bool:
        """Whether it has the digits for agreement to mean something."""
        if self.equals(span):
            return True
        if number.k:
            return len(self.numerators(span.whole)) == 1
        return self.unit < 2 * FALSE_P_UNIT

    def same_as(self, other: "Claim") -> bool:
        """Whether one could be the other with fewer digits."""
        units = [
            claim.unit for claim in (self, other) if claim.value not in (0, 1)
        ]  # those are exact
        return abs(self.value - other.value) < max([NOISE, *units]) * (1 - 1e-6)

    def complement(self) -> "Claim":
        """The error rate that goes with this accuracy."""
        return self._replace(text=f"accuracy {self.text}", value=1 - self.value)


def parse_claim(text: str, percent: bool | None = None) -> Claim:
    """Read 0.0263, 0,0263, 2.63% or 1/38. Unless `percent` says, above 1 means a percentage."""
    plain = " ".join(unicodedata.normalize("NFKC", text).lower().split())
    if found := _FRACTION.fullmatch(plain):
        return Claim(text, int(found[1]) / int(found[2]), 0.0)
    if not (found := _DECIMAL.fullmatch(plain)):
        raise ValueError(text)
    digits = Decimal(found[1].replace(",", "."))
    # 1 - 0.9737 prints as 0.026299999999999990, and has four decimals to its name.
    if len(digits.as_tuple().digits) > 13 and digits < 1000:
        short = round(digits, 8)
        digits = short.normalize() if abs(short - digits) < 1e-13 else digits
    scale = 100 if found[2] or (digits > 1 if percent is None else percent) else 1
    return Claim(
        text, float(digits) / scale, 10.0 ** min(int(digits.as_tuple().exponent), 0) / scale
    )


class Doubt(NamedTuple):
    """A number that was given, but cannot be judged."""

    reason: str
    candidates: tuple[Claim, ...] = ()


@dataclass
class Submission:
    id: str
    claims: dict[Number, Claim | Doubt] = field(default_factory=dict)
    splits: dict[str, Stated | Doubt] = field(default_factory=dict)  # by data set
    notes: list[str] = field(default_factory=list)  # for the marker; they cost no marks
    problem: str = ""  # why it could not be read at all

    def split_source(self, dataset: str) -> str:
        split = self.splits.get(dataset)
        return split.source if isinstance(split, Stated) else ""
