"""Conformity measures: the higher the score, the more typical the sample.

Each is a function of two distances: `different`, to the nearest sample of a different class, and
`same`, to the nearest other sample of the same class. With no such sample the distance is ∞.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from nntui.engine.arrays import Bools, Floats, require_choice
from nntui.engine.rounding import Range
from nntui.engine.ties import TOLERANCE

MEASURES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "ratio": lambda different, same: different / same,
    "different": lambda different, same: different.copy(),
    "same": lambda different, same: 1 / same,
    "difference": lambda different, same: different - same,
}
ZERO_OVER_ZERO = (0.0, 1.0, np.inf)


@dataclass(frozen=True)
class Measure:
    name: str = "ratio"
    zero_over_zero: float = 0.0
    has_formula: ClassVar[bool] = True  # one that exact arithmetic and the shortcuts can follow

    def __post_init__(self) -> None:
        require_choice("measure", self.name, MEASURES)
        require_choice("zero_over_zero", self.zero_over_zero, ZERO_OVER_ZERO)

    def _formula(self, different: Floats, same: Floats) -> Floats:
        """Floats already give a/0 = ∞ and a/∞ = 0. They leave 0/0 and ∞/∞ to us."""
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = MEASURES[self.name](different, same)
        undefined = np.isnan(scores)
        if undefined.any():
            scores[undefined] = np.where(same[undefined] == 0, self.zero_over_zero, 0.0)
        return scores

    def score(self, different: Floats, same: Floats) -> Floats:
        scores = self._formula(different, same)
        if self.name == "difference":  # what rounding leaves of two equal distances
            scores[np.abs(scores) < TOLERANCE * np.minimum(different, same)] = 0
        return scores

    def range(self, different: Range, same: Range, measured: tuple[Floats, Floats]) -> Range:
        """Where the scores of the `measured` d and s can lie. They rise with d and fall with s."""
        return self._formula(different[0], same[1]), self._formula(different[1], same[0])

    def near(
        self, different: Floats, same: Floats, share: float = TOLERANCE, largest: float = 0.0
    ) -> Range:
        """The scores within this share of these. `largest` is the longest distance in any score."""
        scores = self.score(different, same)
        # Subtraction keeps the rounding error of its operands, however small its result.
        sizes = (different, same) if self.name == "difference" else (scores,)
        size = np.max([np.where(np.isinf(each), 0, each) for each in sizes], axis=0)
        margin = share * np.maximum(size, largest * (self.name == "difference"))
        return scores - margin, scores + margin

    def is_edge_case(self, different: Floats, same: Floats) -> Bools:
        """Where a score divides by 0 or rests on a neighbour that does not exist."""
        return np.asarray(
            (np.isinf(different) & (self.name != "same"))
            | (np.isinf(same) & (self.name != "different"))
            | ((same == 0) & (self.name in ("ratio", "same")))
        )
