"""The perceptron, AdaBoost and the SVM."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Classifier
from nntui.engine import adaboost, perceptron, svm
from nntui.engine.arrays import Floats, Labels, require_count
from nntui.engine.linear import Scorer
from nntui.errors import InputError


class TwoClassClassifier(Classifier):
    """`classes_[0]` counts as −1, and `classes_[1]` as +1."""

    _scorer: Scorer

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        with self._fitting(X) as features:
            labels = self._training_labels(y, len(features))
            if (count := len(self.classes_)) != 2:
                raise InputError(
                    f"Only binary classification is supported. {type(self).__name__} needs "
                    f"exactly two classes, and y has {count} class{'es' * (count > 1)}"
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

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags


@dataclass(eq=False, repr=False)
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


@dataclass(eq=False, repr=False)
class AdaBoost(TwoClassClassifier):
    """Boosted decision stumps, each with the least weighted error."""

    rounds: int = 20

    def _train(self, features: Floats, signs: Floats) -> Scorer:
        require_count("rounds", self.rounds)
        ensemble = adaboost.boost(features, signs, self.rounds)
        self.rounds_, self.stopped_ = ensemble.rounds, ensemble.stopped
        return ensemble


@dataclass(eq=False, repr=False)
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
