"""Conformal prediction intervals: inductive around any model, and full for ridge."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.interval_explanation import IntervalExplanation
from nntui.api.models import one_row, shape_of, unfitted_copy, with_columns
from nntui.api.regression import NeighboursRegressor, Regressor, Ridge, as_targets
from nntui.engine.arrays import Floats
from nntui.engine.conformal.full_ridge import FullRidge, Refit
from nntui.engine.conformal.intervals import Calibration
from nntui.errors import InputError


def _checked(epsilon: Any) -> float:
    if not isinstance(epsilon, Real) or not 0 <= float(epsilon) < 1:
        raise InputError(f"epsilon must be at least 0 and below 1, such as 0.05, not {epsilon!r}")
    return float(epsilon)


@dataclass(eq=False, repr=False)
class InductiveConformalRegressor(Regressor):
    """`fit` takes the training set proper, and `calibrate` other rows, the calibration set.

    A copy of the `model` is fitted. With no model, it is `NeighboursRegressor()`.
    """

    model: Any = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Any earlier calibration is forgotten."""
        model = NeighboursRegressor() if self.model is None else unfitted_copy(self.model)
        if not hasattr(model, "predict") or hasattr(model, "predict_proba"):
            raise InputError(f"model must predict a number, and {self.model!r} is no regressor")
        with self._all_or_nothing():
            self._shape = shape_of(X)
            self._note_training(X, self._shape)
            model.fit(X, as_targets(y, self._shape[0]))
            self.model_ = model
            self.calibration_scores_: Floats | None = None
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """The model's own predictions, of the shape (m,)."""
        self._require_fitted()
        if (count := shape_of(X)[0]) == 0:
            return np.empty(0)
        predicted = self.model_.predict(with_columns(X, self._columns))
        return as_targets(predicted, count, "the model's prediction")

    def calibrate(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Replaces any earlier calibration set."""
        if len(predicted := self.predict(X)) == 0:
            raise InputError("the calibration set is empty; keep some rows out of fit for it")
        targets = as_targets(y, len(predicted))
        self._calibration = Calibration.of(targets, predicted)
        self.calibration_scores_ = np.abs(targets - predicted)
        return self

    def _calibrated(self) -> Calibration:
        self._require_fitted()
        if self.calibration_scores_ is None:
            raise InputError(
                f"this {type(self).__name__} is not calibrated yet; call calibrate, with rows "
                "that fit was not given"
            )
        return self._calibration

    def predict_interval(self, X: ArrayLike, epsilon: float = 0.05) -> Floats:
        """Shape (m, 2). With too few calibration rows for `epsilon`, it is −∞ to ∞."""
        return self._calibrated().intervals(self.predict(X), _checked(epsilon))

    def p_values(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """Shape (m,): for each sample, the p-value of its supposed `y`."""
        calibration, predicted = self._calibrated(), self.predict(X)
        return calibration.p_values(predicted, as_targets(y, len(predicted)))

    def explain(self, x: ArrayLike, epsilon: float = 0.05) -> IntervalExplanation:
        """The working for one sample."""
        calibration = self._calibrated()
        predicted = self.predict(one_row(x, self._shape))
        (interval,) = calibration.intervals(predicted, epsilon := _checked(epsilon))
        return IntervalExplanation(float(predicted[0]), epsilon, interval, calibration)


@dataclass(eq=False, repr=False)
class ConformalRidge(Ridge):
    """The full (transductive) conformal predictor for ridge. It needs no calibration set."""

    def _learn(self, features: Floats, targets: Floats) -> None:
        super()._learn(features, targets)
        self._full = FullRidge(self._fit, features, targets)

    def predict_interval(self, X: ArrayLike, epsilon: float = 0.05) -> Floats:
        """Shape (m, 2): the hull of {y : p > ε}. An end may be infinite."""
        features = self._test_features(X)
        return self._full.intervals(features, _checked(epsilon))

    def p_values(self, X: ArrayLike, y: ArrayLike) -> Floats:
        """Shape (m,): for each sample, the p-value of its supposed `y`."""
        features = self._test_features(X)
        pairs = zip(features, as_targets(y, len(features)), strict=True)
        return np.array([Refit(self._full, x).p_values(supposed) for x, supposed in pairs])

    def explain(self, x: ArrayLike, epsilon: float = 0.05) -> IntervalExplanation:
        """The working for one sample."""
        self._require_fitted()
        row = self._test_features(one_row(x, (1, self.n_features_in_)))
        (interval,) = self._full.intervals(row, epsilon := _checked(epsilon))
        refit = Refit(self._full, row[0])
        return IntervalExplanation(refit.predicted, epsilon, interval, refit)
