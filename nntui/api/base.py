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
        """The constructor's arguments. `deep` adds a model's own, named like `model__C`."""
        params = {name: getattr(self, name) for name in inspect.signature(type(self)).parameters}
        for name, value in list(params.items()):
            if deep and hasattr(value, "get_params") and not isinstance(value, type):
                params |= {f"{name}__{key}": each for key, each in value.get_params().items()}
        return params

    def set_params(self, **params: Any) -> Self:
        """The new values take effect at the next `fit`."""
        own = self.get_params(deep=False)
        for name in params:
            owner, nested, _ = name.partition("__")
            if owner not in own or (
                nested and not hasattr(params.get(owner, own[owner]), "set_params")
            ):
                raise unknown(f"{type(self).__name__} parameter", name, own)
        vars(self).update({name: params[name] for name in own if name in params})
        for owner in own:
            prefix = f"{owner}__"
            if inner := {
                k.removeprefix(prefix): v for k, v in params.items() if k.startswith(prefix)
            }:
                getattr(self, owner).set_params(**inner)
        return self

    def __repr__(self) -> str:
        defaults = inspect.signature(type(self)).parameters
        chosen = [
            f"{name}={value!r}"
            for name, value in self.get_params(deep=False).items()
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
    def _all_or_nothing(self) -> Iterator[None]:
        """If the work fails or is interrupted, nothing has changed."""
        before = vars(self).copy()
        try:
            yield
        except BaseException:
            self.__dict__ = before
            raise

    @contextmanager
    def _fitting(self, X: ArrayLike, needs_two: bool = False) -> Iterator[Floats]:
        """Gives the training features."""
        with self._all_or_nothing():
            features = as_features(X, column_names(X)).copy()  # the caller may change their array
            self._note_training(X, features.shape, needs_two)
            yield features

    def _note_training(self, X: Any, shape: tuple[int, ...], needs_two: bool = False) -> None:
        if shape[0] == 0:
            raise InputError("there are no training samples")
        if shape[0] == 1 and needs_two:
            raise InputError(f"X has 1 sample, which is too few for {self!r}")
        self._columns, self._fitted_params = column_names(X), self.get_params(deep=False)
        for learnt in ("n_features_in_", "feature_names_in_"):
            vars(self).pop(learnt, None)
        if len(shape) > 1:  # a model may take a list of texts
            self.n_features_in_ = shape[1]
        if self._columns and all(isinstance(name, str) for name in self._columns):
            self.feature_names_in_ = np.array(self._columns, dtype=object)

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

    def _require_fitted(self) -> None:
        name = type(self).__name__
        if not hasattr(self, "_fitted_params"):
            raise InputError(f"this {name} is not fitted yet; call fit first")
        for parameter, value in self._fitted_params.items():
            if _differ(getattr(self, parameter), value):
                message = f"this {name} was fitted with {parameter}={value!r}, and still uses it"
                warnings.warn(f"{message}; call fit again", stacklevel=2)

    def _test_features(self, X: ArrayLike) -> Floats:
        self._require_fitted()
        return self._matched_features(X)

    def _matched_features(self, X: ArrayLike) -> Floats:
        name, features = type(self).__name__, self._matched(X)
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
        self._require_alike(classes)
        return float(np.mean(predicted.astype(object) == classes[truth].astype(object)))

    def _require_alike(self, classes: Labels) -> None:
        """Text never equals a number, so no label would match."""
        given, fitted = classes.tolist(), self.classes_.tolist()
        if _are_text(given).isdisjoint(_are_text(fitted)):
            raise InputError(f"y has labels like {given[0]!r}, but fit was given {fitted[0]!r}")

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
