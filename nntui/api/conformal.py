"""The conformal predictor."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Classifier
from nntui.api.explanation import ShownExplanation
from nntui.engine.arrays import Bools, Floats, Labels, require_count
from nntui.engine.conformal import full, predictions
from nntui.engine.conformal.explanation import explain
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.ranks import tau_stream
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.errors import InputError


@dataclass(eq=False, repr=False)
class ConformalPredictor(Classifier):
    """The full conformal predictor on nearest distances. `seed` fixes the τ of smoothing."""

    measure: str = "ratio"
    distance: str = "euclidean"
    zero_over_zero: float = 0.0
    smoothed: bool = False
    seed: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """`classes` declares all the labels, including any that `y` lacks."""
        with self._fitting(X) as features:
            self._measure = Measure(self.measure, self.zero_over_zero)
            labels = self._training_labels(y, len(features), classes)
            points = Points.of(features, self.distance)
            self._training = full.prepare(points, labels, len(self.classes_))
            if self.smoothed:
                require_count("seed", self.seed, 0)
            self._stream = tau_stream(self.seed) if self.smoothed else None
            self.taus_: Floats | None = None
        return self

    def p_values(self, X: ArrayLike) -> Floats:
        """Shape (m, len(classes_)). Smoothing draws a new τ for each row, and keeps it in taus_."""
        test, ranking = self._rank(X)
        return ranking.ranks.p_values(self._draw_taus(len(test)))

    def predict_set(self, X: ArrayLike, epsilon: float = 0.05) -> Bools:
        """Shape (m, len(classes_)): whether each label's p-value is above `epsilon`."""
        _require_share("epsilon", epsilon)
        return predictions.prediction_sets(self.p_values(X), epsilon)

    def predict(self, X: ArrayLike) -> Labels:
        """The label with the largest unsmoothed p-value; of several, that of the nearest sample."""
        _, ranking = self._rank(X)
        best_first = np.lexsort((ranking.same, -ranking.ranks.p_values()))
        return self.classes_[best_first[:, 0]]

    def explain(self, x: ArrayLike, tau: float | None = None) -> ShownExplanation:
        """The working behind one sample's p-values. Smoothing draws a new τ, unless given `tau`."""
        if tau is not None:
            _require_share("tau", tau)
        shape = np.shape(x)
        if len(shape) != 1 and shape[:-1] != (1,):
            raise InputError(f"x must be one sample, of the shape (features,), not {shape}")
        rows: Any = [x] if len(shape) == 1 else x
        sample, ranking = self._rank(rows)
        taus = self._draw_taus(1) if tau is None else np.array([tau], dtype=float)
        working = explain(self._training, sample, self._measure, ranking, taus, self.classes_)
        return ShownExplanation(**vars(working), _measure=self._measure)

    def _rank(self, X: ArrayLike) -> tuple[Points, Ranking]:
        test = Points.of(self._test_features(X), self._training.points.distance)
        return test, full.rank(self._training, test, self._measure)

    def _draw_taus(self, count: int) -> Floats | None:
        if self._stream is not None:
            self.taus_ = self._stream.random_sample(count)
        return self.taus_


def _require_share(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 <= value <= 1):
        raise InputError(f"{name} must be from 0 to 1, not {value!r}")
