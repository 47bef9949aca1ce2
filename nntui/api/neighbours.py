"""K Nearest Neighbours."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Classifier, Estimator
from nntui.engine import knn
from nntui.engine.arrays import Floats, Ints, Labels, require_count
from nntui.engine.distances import Points
from nntui.engine.neighbours import Neighbours, find_neighbours, require_enough
from nntui.engine.voting import Vote


@dataclass(eq=False, repr=False)
class NearestNeighbours(Classifier):
    """K-NN. Of equally near samples the first wins; a tied vote goes to the nearest sample."""

    k: int = 1
    distance: str = "euclidean"

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_count("k", self.k)
        with self._fitting(X) as features:
            self._labels = self._training_labels(y, len(features))
            require_enough(self.k, len(features))
            self._k, self._points = self.k, Points.of(features, self.distance)
        return self

    def predict(self, X: ArrayLike) -> Labels:
        """Shape (m,)."""
        winners = Vote.among(self._neighbours(X), self._labels, self._k).winners
        return self.classes_[winners]

    def kneighbors(self, X: ArrayLike) -> tuple[Floats, Ints]:
        """The distances to the K nearest training samples, and their rows. Both (m, K)."""
        neighbours = self._neighbours(X)
        return neighbours.distances, neighbours.positions

    def _neighbours(self, X: ArrayLike) -> Neighbours:
        test = Points.of(self._test_features(X), self._points.distance)
        return find_neighbours(test, self._points, self._k)


@dataclass(eq=False, repr=False)
class NeighbourTrials(Estimator):
    """K-NN on `epochs` 80/20 splits, each scaled by its own training rows."""

    k: int = 5
    epochs: int = 20
    distance: str = "euclidean"
    scale: str = "minmax"
    seed: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        require_count("k", self.k)
        require_count("epochs", self.epochs)
        require_count("seed", self.seed, 0)
        with self._fitting(X, needs_two=True) as features:
            labels = self._training_labels(y, len(features))
            trials = [
                knn.trial(features, labels, split, self.k, self.distance, self.scale)
                for split in knn.splits(len(labels), self.seed, self.epochs)
            ]
            self.accuracies_ = np.array([trial.accuracy.value for trial in trials])
            self.accuracy_ = knn.mean_accuracy(trials).value
        return self
