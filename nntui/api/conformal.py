"""The conformal predictor."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Estimator
from nntui.engine.arrays import Bools, Floats
from nntui.engine.conformal import full, predictions
from nntui.engine.conformal.explanation import Explanation, explain
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.ranks import draw_taus
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.errors import InputError


@dataclass(eq=False)
class ConformalPredictor(Estimator):
    """The full conformal predictor on nearest distances. `seed` fixes the τ of smoothing."""

    measure: str = "ratio"
    distance: str = "euclidean"
    zero_over_zero: float = 0.0
    smoothed: bool = False
    seed: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """`classes` declares all the labels, including any that `y` lacks."""
        self._measure = Measure(self.measure, self.zero_over_zero)
        features, labels = self._training_data(X, y, classes)
        points = Points.of(features, self.distance)
        self._training = full.prepare(points, labels, len(self.classes_))
        return self

    def p_values(self, X: ArrayLike) -> Floats:
        """Shape (m, len(classes_))."""
        test, ranking = self._rank(X)
        return ranking.ranks.p_values(self._taus(len(test)))

    def predict_set(self, X: ArrayLike, epsilon: float = 0.05) -> Bools:
        """Shape (m, len(classes_)): whether each label's p-value is above `epsilon`."""
        if not 0 <= epsilon <= 1:
            raise InputError(f"epsilon must be from 0 to 1, not {epsilon}")
        return predictions.prediction_sets(self.p_values(X), epsilon)

    def explain(self, x: ArrayLike) -> Explanation:
        """The working behind `p_values([x])`."""
        if np.ndim(x) != 1:
            raise InputError(f"x must be one sample, of the shape (features,), not {np.shape(x)}")
        sample, ranking = self._rank(np.asarray(x)[None])
        return explain(self._training, sample, self._measure, ranking, self._taus(1), self.classes_)

    def _rank(self, X: ArrayLike) -> tuple[Points, Ranking]:
        test = Points.of(self._test_features(X), self.distance)
        return test, full.rank(self._training, test, self._measure)

    def _taus(self, count: int) -> Floats | None:
        return draw_taus(self.seed, count) if self.smoothed else None
