"""The Python API for Nearest Neighbours and the conformal predictor, in scikit-learn's manner."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine import conformal, predictions
from nntui.engine.arrays import (
    Bools,
    Floats,
    Ints,
    Labels,
    as_features,
    encode_labels,
    require_count,
)
from nntui.engine.distances import Points
from nntui.engine.explanation import Explanation, explain
from nntui.engine.measures import Measure
from nntui.engine.neighbours import Neighbours, find_neighbours, require_enough
from nntui.errors import InputError


class Estimator:
    """Checks the data on their way into `fit` and out again."""

    n_features_in_: int
    classes_: Labels

    def _training_features(self, X: ArrayLike) -> Floats:
        features = as_features(X).copy()  # the caller may go on to change their array
        self.n_features_in_ = features.shape[1]
        return features

    def _training_data(
        self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None
    ) -> tuple[Floats, Ints]:
        features = self._training_features(X)
        self.classes_, labels = encode_labels(y, len(features), classes)
        return features, labels

    def _test_features(self, X: ArrayLike) -> Floats:
        if not hasattr(self, "n_features_in_"):
            raise InputError(f"this {type(self).__name__} is not fitted yet; call fit first")
        return as_features(X, self.n_features_in_)


class Classifier(Estimator):
    def predict(self, X: ArrayLike) -> Labels:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of samples predicted correctly."""
        predicted = self.predict(X)
        classes, truth = encode_labels(y, len(predicted), None)
        return float(np.mean(predicted.astype(object) == classes[truth].astype(object)))


@dataclass(eq=False)
class NearestNeighbours(Classifier):
    """K-NN. Of equally near samples the first wins; a tied vote goes to the nearest sample."""

    k: int = 1
    distance: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_count("k", self.k)
        features, self._labels = self._training_data(X, y)
        require_enough(self.k, len(features))
        self._points = Points.of(features, self.distance)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Shape (m,)."""
        winners = self._neighbours(X).predict(self.k)
        return self.classes_[winners]

    def kneighbors(self, X: ArrayLike) -> tuple[Floats, Ints]:
        """The distances to the K nearest training samples, and their rows. Both (m, K)."""
        neighbours = self._neighbours(X)
        return neighbours.distances, neighbours.positions

    def _neighbours(self, X: ArrayLike) -> Neighbours:
        test = Points.of(self._test_features(X), self.distance)
        return find_neighbours(test, self._points, self._labels, self.k)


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
        self._training = conformal.prepare(points, labels, len(self.classes_))
        return self

    def p_values(self, X: ArrayLike) -> Floats:
        """Shape (m, len(classes_))."""
        test, ranking = self._rank(X)
        return ranking.p_values(self._taus(len(test)))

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

    def _rank(self, X: ArrayLike) -> tuple[Points, conformal.Ranking]:
        test = Points.of(self._test_features(X), self.distance)
        return test, conformal.rank(self._training, test, self._measure)

    def _taus(self, count: int) -> Floats | None:
        return conformal.draw_taus(self.seed, count) if self.smoothed else None
