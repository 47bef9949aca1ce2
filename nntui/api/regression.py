"""K-NN regression and ridge."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Estimator
from nntui.engine.arrays import LARGEST, Floats, require_count
from nntui.engine.distances import Points
from nntui.engine.neighbours import require_enough
from nntui.engine.regression import Squares, neighbours_mean
from nntui.engine.ridge import fit_ridge
from nntui.errors import InputError


def as_targets(y: Any, count: int, name: str = "y") -> Floats:
    """One finite number for each of `count` samples, in an array of its own."""
    if y is None:
        raise InputError("this requires y to be passed, but the target y is None")
    try:
        if (kind := np.asarray(y).dtype.kind) == "c":
            raise TypeError("Complex data not supported")
        if kind in "mM" or (isinstance(y, np.ndarray) and np.any(getattr(y, "mask", False))):
            raise TypeError("it has times or masked values")
        targets = np.array(np.asarray(y), dtype=float)
    except (TypeError, ValueError, OverflowError) as error:
        raise InputError(f"{name} must be numbers, since this is regression: {error}") from None
    if targets.shape not in ((count,), (count, 1)):
        raise InputError(
            f"{name} must be one number for each of the {count} rows of X, not the shape "
            f"{targets.shape}"
        )
    if len(unusable := np.flatnonzero(~(np.abs(targets) <= LARGEST))):
        raise InputError(
            f"{name} has {targets.flat[unusable[0]]} in row {unusable[0]}, but each value must "
            f"be a finite number (no NaN) of a size up to {LARGEST}"
        )
    return targets.ravel()


class Regressor(Estimator):
    def predict(self, X: ArrayLike) -> Floats:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """R². It is undefined, and so NaN, if all of `y` is one value."""
        predicted = self.predict(X)
        if len(predicted) == 0:
            raise InputError("there are no samples to score")
        r_squared = Squares.of(as_targets(y, len(predicted)), predicted).r_squared
        return math.nan if r_squared is None else r_squared

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import RegressorTags  # type: ignore[import-untyped]

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.regressor_tags = "regressor", RegressorTags()
        return tags


@dataclass(eq=False, repr=False)
class NeighboursRegressor(Regressor):
    """The mean target of the K nearest samples. Of equally near samples the first wins."""

    k: int = 3
    distance: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_count("k", self.k)
        with self._fitting(X, needs_two=self.k > 1) as features:
            self._targets = as_targets(y, len(features))
            require_enough(self.k, len(features))
            self._k, self._points = self.k, Points.of(features, self.distance)
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Shape (m,)."""
        test = Points.of(self._test_features(X), self._points.distance)
        return neighbours_mean(test, self._points, self._targets, self._k)


@dataclass(eq=False, repr=False)
class Ridge(Regressor):
    """Least squares with the penalty `alpha`·‖w‖². The intercept is not penalised."""

    alpha: float = 1.0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        if not isinstance(self.alpha, Real) or not 0 <= self.alpha < math.inf:
            raise InputError(f"alpha must be a finite number of at least 0, not {self.alpha!r}")
        with self._fitting(X) as features:
            self._learn(features, as_targets(y, len(features)))
        return self

    def _learn(self, features: Floats, targets: Floats) -> None:
        self._fit = fit_ridge(features, targets, float(self.alpha))
        self.coef_, self.intercept_ = self._fit.weights.copy(), self._fit.intercept

    def predict(self, X: ArrayLike) -> Floats:
        """Shape (m,)."""
        features = self._test_features(X)
        return self._fit.predict(features)
