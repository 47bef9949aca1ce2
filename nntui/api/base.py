"""What every estimator shares."""

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine.arrays import Floats, Ints, Labels, as_features, encode_labels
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
