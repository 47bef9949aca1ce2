"""What the stages with a calibration set share: each has its own short list of mistakes."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, ClassVar

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.code.attempts import Attempt
from nntui.diagnosis.code.cases import Shape
from nntui.diagnosis.code.running import Function
from nntui.diagnosis.code.stages import CLOSE, Stage

MOST_AT_ONCE = 3


def swaps(mistakes: Iterable[Mistake]) -> dict[str, Any]:
    return {rule: swap for mistake in mistakes for rule, swap in mistake.swap.items()}


class Calibrated(Stage):
    rules: ClassVar[tuple[str, ...]] = ()
    mistakes: ClassVar[tuple[Mistake, ...]]  # of two that fit equally well, the earlier is named

    def gives(self, stack: Sequence[Mistake], found: Attempt) -> bool:
        """Whether a program with these mistakes may do as the function did."""
        if found.got is None:
            return True
        answer = self.answer(found.case, frozenset(stack))
        return bool(np.allclose(found.got, answer, CLOSE, CLOSE))

    def shows(self, found: Attempt) -> bool:
        """Whether a failure is of a kind that one of the mistakes could explain."""
        return found.fault == "value"

    def known_mistakes(self, attempts: Sequence[Attempt]) -> list[Mistake]:
        """The fewest that give exactly what the function returned."""
        usable = [each for each in attempts if each.case.is_plain or not self.holds_samples]
        evidence = sorted(usable, key=self.shows, reverse=True)
        for size in range(1, MOST_AT_ONCE + 1) if any(map(self.shows, evidence)) else ():
            for stack in combinations(self.mistakes, size):
                if len({mistake.rule for mistake in stack}) == size and all(
                    self.gives(stack, each) for each in evidence
                ):
                    return [*stack]
        return []

    def remarks(self, attempts: Sequence[Attempt]) -> list[str]:
        """For a function that fails, whatever the cause."""
        return []

    def advice(self, function: Function, shape: Shape) -> Iterator[str]:
        """For a function that passes."""
        yield from ()
