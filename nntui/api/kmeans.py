"""k-means."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Estimator
from nntui.engine import kmeans
from nntui.engine.arrays import Floats, Ints, require_count
from nntui.engine.distances import Points
from nntui.engine.fast.kmeans import Samples
from nntui.errors import InputError


@dataclass(eq=False, repr=False)
class KMeans(Estimator):
    """The best of `restarts` runs. `init` may also be the k starting centres, for one run."""

    k: int = 2
    distance: str = "euclidean"
    init: str | ArrayLike = "k-means++"
    restarts: int = 10
    seed: int = 0

    def fit(self, X: ArrayLike, y: object = None) -> Self:
        require_count("k", self.k)
        require_count("restarts", self.restarts)
        require_count("seed", self.seed, 0)
        with self._fitting(X, needs_two=self.k > 1) as features:
            self._distance = self.distance
            samples = Samples(Points.of(features, self.distance))
            if isinstance(self.init, str):
                runs = kmeans.restart(samples, self.k, self.init, self.restarts, self.seed)
            else:
                runs = [kmeans.cluster(samples, self._given_start(samples))]
            best = runs[kmeans.best_of(runs)]
            self.centres_, self.objective_ = best.centres[-1], best.objective
            self.reassigned_ = best.reassigned
            self.labels_ = kmeans.labels_of(kmeans.assign(samples, self.centres_)[0])
        return self

    def fit_predict(self, X: ArrayLike, y: object = None) -> Ints:
        return self.fit(X).labels_

    def predict(self, X: ArrayLike) -> Ints:
        """Shape (m,): the number of each sample's nearest centre."""
        points = Points.of(self._test_features(X), self._distance)
        if len(points) == 0:
            return np.empty(0, dtype=np.intp)
        return kmeans.labels_of(Samples(points).nearest(self.centres_))

    def score(self, X: ArrayLike, y: object = None) -> float:
        """Minus the objective of these samples, since scikit-learn takes higher to be better."""
        samples = Samples(Points.of(self._test_features(X), self._distance))
        if len(samples.rows) == 0:
            return 0.0
        return -float(samples.own_costs(self.centres_, samples.nearest(self.centres_)).sum())

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.target_tags.required = "clusterer", False
        return tags

    def _given_start(self, samples: Samples) -> Floats:
        start, shape = self._matched(self.init), (self.k, self.n_features_in_)
        if start.shape != shape:
            raise InputError(f"init must have the shape {shape}, not {start.shape}")
        kmeans.require_distinct(samples, self.k)
        return Points.of(start, self.distance).rows
