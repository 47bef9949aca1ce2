"""An assignment: its data sets and settings, the results that it asks for, and their marks."""

import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Setup, Stated, method_of
from nntui.methods.conformal.brief import Brief
from nntui.methods.conformal.settings import ConformalSettings


@dataclass(frozen=True, eq=False)
class Assignment(Brief):
    title: str
    marks: Mapping[int | None, float]  # by a result's K; each is shared among the data sets
    alternatives: tuple[tuple[int | None, ...], ...]  # of each group, only the best counts
    extras: Mapping[str, float]
    caps: Mapping[str, float]  # any of extras, library_only and total

    @cached_property
    def numbers(self) -> tuple[Quantity, ...]:
        return tuple(self.quantity(name, k) for k in self.marks for name in self.datasets)

    @property
    def columns(self) -> tuple[str, ...]:
        return tuple(number.column for number in self.numbers)

    def quantity(self, dataset: str, k: int | None) -> Quantity:
        return Quantity(dataset, k, self.settings.k)

    @cached_property
    def method(self) -> ConformalSettings:
        return method_of(self.settings)

    def setup(self, settings: ConformalSettings) -> Setup:
        """The assignment's method, on the split of these settings."""
        return Setup.of(settings)._replace(method=self.method)

    def stated(self, given: Mapping[str, object]) -> Stated:
        """What a student said, with the assignment's settings for whatever they did not."""
        return Stated.of(given, self.settings)

    def asked(self, tried: Collection[Quantity]) -> list[Quantity]:
        """The results due from a student. Of alternatives: those tried, or else the first."""
        ks = {number.k for number in tried}
        passed_over = {
            k
            for group in self.alternatives
            for k in (set(group) - ks if ks & set(group) else group[1:])
        }
        return [number for number in self.numbers if number.k not in passed_over]

    def worth(self, number: Quantity) -> float:
        return self.marks.get(number.k, 0) / len(self.datasets)

    def counted(self, earned: Mapping[Quantity, float]) -> dict[Quantity, float]:
        """The marks that count: of alternatives, only those of the one that earns most."""

        def total(k: int | None) -> float:
            return sum(marks for number, marks in earned.items() if number.k == k)

        beaten = {
            k for group in self.alternatives for k in sorted(group, key=total, reverse=True)[1:]
        }
        return {number: marks for number, marks in earned.items() if number.k not in beaten}

    def cap(self, name: str) -> float:
        return self.caps.get(name, math.inf)

    def mark_for(self, correct: Collection[Quantity]) -> float:
        earned = self.counted({number: self.worth(number) for number in correct})
        return min(round(sum(earned.values(), 0.0), 2), self.cap("total"))

    @cached_property
    def full_marks(self) -> float:
        return self.mark_for(self.numbers)
