"""A user's own conformity measure: any function of (different, same)."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, ClassVar

import numpy as np

from nntui.engine.arrays import Bools, Floats, require_choice
from nntui.engine.distances import ROUNDOFF
from nntui.engine.measures import ZERO_OVER_ZERO, Measure
from nntui.engine.rounding import WIDEST_TIE, Range
from nntui.errors import InputError

Function = Callable[[Any, Any], Any]


@dataclass(frozen=True)
class FunctionMeasure(Measure):
    """Its scores are computed, so two tie if their rounding error could explain the difference."""

    function: Function = field(kw_only=True)
    has_formula: ClassVar[bool] = False

    def __post_init__(self) -> None:
        require_choice("zero_over_zero", self.zero_over_zero, ZERO_OVER_ZERO)

    def _formula(self, different: Floats, same: Floats) -> Floats:
        """The function is given arrays, or one pair at a time if it was written for numbers."""
        with np.errstate(all="ignore"):
            with suppress(TypeError, ValueError):
                scores = np.array(self.function(different.copy(), same.copy()), dtype=float)
                if scores.shape == same.shape:
                    return scores
            each = map(self._of_one, different.ravel(), same.ravel())
            return np.fromiter(each, float, same.size).reshape(same.shape)

    def _of_one(self, different: float, same: float) -> float:
        try:
            return float(self.function(different, same))
        except (TypeError, ValueError, ArithmeticError) as error:
            raise InputError(
                "measure must be a function of (different, same) that returns one number, "
                f"but for ({different}, {same}): {error}"
            ) from error

    def score(self, different: Floats, same: Floats) -> Floats:
        scores = self._formula(different, same)
        for distance, convention in ((0, self.zero_over_zero), (np.inf, 0)):
            scores[np.isnan(scores) & (different == distance) & (same == distance)] = convention
        if (undefined := np.isnan(scores)).any():
            raise InputError(
                f"the measure gives NaN for different = {different[undefined][0]} and "
                f"same = {same[undefined][0]}; make it return a number there, or ±inf"
            )
        return scores

    def range(self, different: Range, same: Range, measured: tuple[Floats, Floats]) -> Range:
        """The function may rise or fall with either distance. A jump in it is no rounding error."""
        scores = self.score(*measured)
        size = np.where(np.isinf(scores), 0, np.abs(scores))
        with np.errstate(invalid="ignore"):
            moves = [np.abs(self._formula(d, s) - scores) for d in different for s in same]
        moved = np.max(moves, axis=0, where=moves <= WIDEST_TIE * np.maximum(size, 1), initial=0)
        margin = moved + 4 * ROUNDOFF * size
        return scores - margin, scores + margin

    def near(self, different: Floats, same: Floats, share: float = 0, largest: float = 0) -> Range:
        """Nothing is known of the function, so every comparison is left to `range`."""
        return np.full(same.shape, -np.inf), np.full(same.shape, np.inf)

    def is_edge_case(self, different: Floats, same: Floats) -> Bools:
        return np.zeros(same.shape, dtype=bool)


def measure_of(measure: str | Function, zero_over_zero: float) -> Measure:
    if callable(measure):
        return FunctionMeasure("function", zero_over_zero, function=measure)
    return Measure(measure, zero_over_zero)
