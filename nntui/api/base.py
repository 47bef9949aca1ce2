"""What every estimator shares: scikit-learn's protocol, and the checks on the data."""

import inspect
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.columns import column_names, in_fitted_order
from nntui.api.estimator_display import estimator_blocks
from nntui.engine.arrays import Floats, Ints, Labels, as_features, encode_labels
from nntui.errors import InputError, unknown
from nntui.report.html import as_html

MANY_CLASSES = 20


class Estimator:
    """The constructor only stores the parameters. `fit` checks them, and keeps what it needs."""

    n_features_in_: int
    feature_names_in_: Labels
    classes_: Labels

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The constructor's arguments. None is an estimator, so `deep` changes nothing."""
        return {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}

    def set_params(self, **params: Any) -> Self:
        """The new values take effect at the next `fit`."""
        known = self.get_params()
        for name in params:
            if name not in known:
                raise unknown(f"{type(self).__name__} parameter", name, known)
        vars(self).update(params)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        chosen = [
            f"{name}={value!r}"
            for name, value in self.get_params().items()
            if _differ(value, defaults[name].default)
        ]
        return f"{type(self).__name__}({', '.join(chosen)})"

    def _repr_html_(self) -> str:
        return as_html(estimator_blocks(self))

    def __sklearn_tags__(self) -> Any:
        """Only scikit-learn calls this, so importing it here costs nobody else anything."""
        from sklearn.utils import Tags, TargetTags  # type: ignore[import-untyped]

        return Tags(estimator_type=None, target_tags=TargetTags(required=True))

    @contextmanager
    def _fitting(self, X: ArrayLike, needs_two: bool = False) -> Iterator[Floats]:
        """Gives the training features. If the fit fails or is interrupted, nothing has changed."""
        before = vars(self).copy()
        try:
            self._columns, self._fitted_params = column_names(X), self.get_params()
            features = as_features(X, self._columns).copy()  # the caller may change their array
            if len(features) == 0:
                raise InputError("there are no training samples")
            if len(features) == 1 and needs_two:
                raise InputError(f"X has 1 sample, which is too few for {self!r}")
            self.n_features_in_ = features.shape[1]
            vars(self).pop("feature_names_in_", None)
            if self._columns and all(isinstance(name, str) for name in self._columns):
                self.feature_names_in_ = np.array(self._columns, dtype=object)
            yield features
        except BaseException:
            self.__dict__ = before
            raise

    def _training_labels(self, y: ArrayLike, count: int, classes: ArrayLike | None = None) -> Ints:
        if y is None:
            raise InputError("fit requires y to be passed, but the target y is None")
        self.classes_, labels = encode_labels(y, count, classes)
        distinct = len(self.classes_)
        mostly_distinct = classes is None and distinct > max(MANY_CLASSES, count / 2)
        if mostly_distinct and self.classes_.dtype.kind == "f" and (self.classes_ % 1).any():
            raise InputError(
                f"y is continuous, with {distinct} values in {count} rows, and classes are needed; "
                "if these are classes, pass them as text"
            )
        return labels

    def _test_features(self, X: ArrayLike) -> Floats:
        name = type(self).__name__
        if not hasattr(self, "n_features_in_"):
            raise InputError(f"this {name} is not fitted yet; call fit first")
        for parameter, value in self._fitted_params.items():
            if _differ(getattr(self, parameter), value):
                message = f"this {name} was fitted with {parameter}={value!r}, and still uses it"
                warnings.warn(f"{message}; call fit again", stacklevel=2)
        features = self._matched(X)
        if features.shape[1] != self.n_features_in_:
            raise InputError(
                f"X has {features.shape[1]} features, "
                f"but {name} is expecting {self.n_features_in_} features as input"
            )
        return features

    def _matched(self, X: ArrayLike) -> Floats:
        names = column_names(X)
        return in_fitted_order(as_features(X, names), names, self._columns)


class Classifier(Estimator):
    def predict(self, X: ArrayLike) -> Labels:
        raise NotImplementedError

    def score(self, X: ArrayLike, y: ArrayLike) -> float:
        """The share of samples predicted correctly."""
        predicted = self.predict(X)
        if len(predicted) == 0:
            raise InputError("there are no samples to score")
        classes, truth = encode_labels(y, len(predicted), None)
        given, fitted = classes.tolist(), self.classes_.tolist()
        if _are_text(given).isdisjoint(_are_text(fitted)):  # the score would be 0 whatever X is
            raise InputError(f"y has labels like {given[0]!r}, but fit was given {fitted[0]!r}")
        return float(np.mean(predicted.astype(object) == classes[truth].astype(object)))

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags

        tags = super().__sklearn_tags__()
        tags.estimator_type, tags.classifier_tags = "classifier", ClassifierTags()
        return tags


def _differ(first: Any, second: Any) -> bool:
    if first is second:
        return False
    if np.isscalar(first) and np.isscalar(second):
        return bool(first != second)
    return True


def _are_text(labels: list[Any]) -> set[bool]:
    return {isinstance(label, str) for label in labels}
