"""The numbers that a student reports, with as many digits as they were given."""

import math
from typing import Literal, NamedTuple

import numpy as np

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.program import Span
from nntui.errors import InputError
from nntui.numerals import read_numeral

NOISE = 1e-7  # covers float32, and is far below the step between two possible results
FALSE_P_UNIT = 1e-4  # at three decimals, the commonest mistake hides for most birthdays
FORMS = "a number such as 0.0263, 2.63% or 1/38"


class Claim(NamedTuple):
    text: str
    value: float
    unit: float  # of its last digit; 0 for a fraction
    source: str = ""  # where it was found, in words
    cell: tuple[str, int] | None = None  # the notebook's file name, and the cell's number
    is_typed: bool = False  # into a notebook, with no computed output behind it

    def slack(self, whole: int) -> tuple[float, float]:
        """How far below and above it a share of `whole` may lie, and be written like this."""
        may_be_cut = 2 * self.unit * whole < 1  # too fine to be a neighbour's digits even so
        return self.unit / 2, self.unit * (1 - 1e-6) if may_be_cut else self.unit / 2

    def numerators(self, whole: int) -> range:
        """The numerators over `whole` that would be written like this."""
        below, above = self.slack(whole)
        first = math.ceil((self.value - below - NOISE) * whole)
        return range(max(first, 0), math.floor((self.value + above + NOISE) * whole) + 1)

    def agrees(self, span: Span) -> bool:
        written = self.numerators(span.whole)
        return max(written.start, span.low) < min(written.stop, span.high + 1)

    def equals(self, span: Span) -> bool:
        nearest = round(self.value * span.whole)
        return span.low <= nearest <= span.high and abs(nearest / span.whole - self.value) < 1e-12

    def is_telling(self, number: Quantity, span: Span) -> bool:
        """Whether it has the digits for agreement to mean something."""
        if self.equals(span):
            return True
        if number.k:
            return len(self.numerators(span.whole)) == 1
        return self.unit < 2 * FALSE_P_UNIT

    def verdict(self, number: Quantity, span: Span) -> Literal["correct", "wrong", "unclear"]:
        if not self.agrees(span):
            return "wrong"
        return "correct" if self.is_telling(number, span) else "unclear"

    def same_as(self, other: "Claim") -> bool:
        """Whether one could be the other with fewer digits."""
        units = [each.unit for each in (self, other) if each.value not in (0, 1)]  # both are exact
        return abs(self.value - other.value) < max([NOISE, *units]) * (1 - 1e-6)

    def complement(self) -> "Claim":
        """The error rate that goes with this accuracy."""
        return self._replace(text=f"accuracy {self.text}", value=1 - self.value)


def parse_claim(text: str, percent: bool | None = None) -> Claim:
    """Read 0.0263, 0,0263, 2.63% or 1/38. Unless `percent` says, above 1 means a percentage."""
    value, unit, is_percent = read_numeral(text)
    if not 0 <= value < 1e9:
        raise ValueError(text)
    scale = 100 if is_percent else 1
    # 1 - 0.9737 prints as 0.026299999999999990, and has four decimals to its name.
    if 0 < unit < value * 1e-13 and abs((short := round(value * scale, 8)) - value * scale) < 1e-13:
        value, unit, _ = read_numeral(f"{short:.12g}" + "%" * is_percent)
    unit = min(unit, 1 / scale)
    if unit and not is_percent and (value > 1 if percent is None else percent):
        return Claim(text, value / 100, unit / 100)
    return Claim(text, value, unit)


def claim_of(value: object, name: str) -> Claim:
    """A result as a program holds it. A float has only the digits that it prints with."""
    held = np.ravel(np.asarray(value))
    if held.size != 1:
        raise InputError(f"{name} must be one number, but it holds {held.size:,} values")
    text = str(held[0]).strip()
    try:
        claim = parse_claim(text)
    except ValueError:
        raise InputError(f"{name} must be {FORMS}, not {text[:40]!r}") from None
    # A program that makes no errors gets 0.0, which has not been rounded.
    return claim._replace(unit=0) if claim.value == 0 and not isinstance(value, str) else claim
