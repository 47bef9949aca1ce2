"""The Python API for the other five algorithms, in scikit-learn's manner."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine import adaboost, kmeans, knn, perceptron, svm
from nntui.engine.arrays import Floats, Ints, Labels, as_features, require_count
from nntui.engine.distances import Points
from nntui.engine.estimators import Classifier, Estimator
from nntui.engine.linear import Scorer
from nntui.errors import InputError


@dataclass(eq=False)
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
        features, labels = self._training_data(X, y)
        trials = [
            knn.trial(features, labels, split, self.k, self.distance, self.scale)
            for split in knn.splits(len(labels), self.seed, self.epochs)
        ]
        self.accuracies_ = np.array([trial.accuracy.value for trial in trials])
        self.accuracy_ = knn.mean_accuracy(trials).value
        return self


class TwoClassClassifier(Classifier):
    """`classes_[0]` counts as −1, and `classes_[1]` as +1."""

    _scorer: Scorer

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        features, labels = self._training_data(X, y)
        if len(self.classes_) != 2:
            del self.n_features_in_  # so that an earlier fit is not used with these classes
            raise InputError(
                f"{type(self).__name__} needs exactly two classes, and y has {len(self.classes_)}"
            )
        self._scorer = self._train(features, 2.0 * labels - 1)
        return self

    def _train(self, features: Floats, signs: Floats) -> Scorer:
        raise NotImplementedError

    def decision_function(self, X: ArrayLike) -> Floats:
        """Shape (m,). A score above 0 predicts `classes_[1]`."""
        features = self._test_features(X)
        return self._scorer.scores(features)

    def predict(self, X: ArrayLike) -> Labels:
        positive = self.decision_function(X) > 0
        return self.classes_[positive.astype(np.intp)]


@dataclass(eq=False)
class Perceptron(TwoClassClassifier):
    """The mistake-driven rule, from zero weights, on the rows in the order given."""

    epochs: int = 1000
    patience: int | None = None

    def _train(self, features: Floats, signs: Floats) -> Scorer:
        require_count("epochs", self.epochs)
        if self.patience is not None:
            require_count("patience", self.patience)
        training = perceptron.train(features, signs, self.epochs, self.patience)
        self.weights_, self.bias_ = training.hyperplane
        self.stopped_, self.errors_ = training.stopped, training.errors
        return training


@dataclass(eq=False)
class AdaBoost(TwoClassClassifier):
    """Boosted decision stumps, each with the least weighted error."""

    rounds: int = 20

    def _train(self, features: Floats, signs: Floats) -> Scorer:
        require_count("rounds", self.rounds)
        ensemble = adaboost.boost(features, signs, self.rounds)
        self.rounds_, self.stopped_ = ensemble.rounds, ensemble.stopped
        return ensemble


@dataclass(eq=False)
class LinearSVM(TwoClassClassifier):
    """Minimises ½‖w‖² + c·Σ hinge. The bias is not penalised."""

    c: float = 1.0

    def _train(self, features: Floats, signs: Floats) -> Scorer:
        if not (isinstance(self.c, Real) and 0 < self.c < math.inf):
            raise InputError(f"c must be a number above 0, not {self.c!r}")
        solution = svm.solve(features, signs, float(self.c))
        (self.weights_, self.bias_), self.objective_, _ = solution.steps[-1]
        self.support_ = np.flatnonzero(svm.supports(signs * solution.scores(features)))
        return solution


@dataclass(eq=False)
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
        space = kmeans.Space(Points.of(self._training_features(X), self.distance))
        if isinstance(self.init, str):
            runs = kmeans.restart(space, self.k, self.init, self.restarts, self.seed)
        else:
            runs = [kmeans.cluster(space, self._given_start(space))]
        best = runs[kmeans.best_of(runs)]
        self.centres_, self.objective_ = best.centres[-1], best.objective
        self.reassigned_ = best.reassigned
        self.labels_ = kmeans.labels_of(space.assign(self.centres_)[0])
        return self

    def predict(self, X: ArrayLike) -> Ints:
        """Shape (m,): the number of each sample's nearest centre."""
        points = Points.of(self._test_features(X), self.distance)
        if len(points) == 0:
            return np.empty(0, dtype=np.intp)
        return kmeans.labels_of(kmeans.Space(points).nearest(self.centres_))

    def _given_start(self, space: kmeans.Space) -> Floats:
        start, shape = as_features(self.init), (self.k, self.n_features_in_)
        if start.shape != shape:
            raise InputError(f"init must have the shape {shape}, not {start.shape}")
        space.require_distinct(self.k)
        return Points.of(start, self.distance).rows
