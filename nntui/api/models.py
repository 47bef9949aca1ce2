"""Users' models: any object with scikit-learn's methods, given data in the form it came in."""

from collections.abc import Sized
from copy import deepcopy
from typing import Any, NamedTuple

import numpy as np

from nntui.api.columns import Names, column_names
from nntui.engine.arrays import Floats, Ints, Labels
from nntui.errors import InputError


def unfitted_copy(model: Any) -> Any:
    """scikit-learn's own copy forgets an earlier fit, which a warm start would carry on from."""
    if isinstance(model, type):
        raise InputError(f"model must be an object, not a class; pass {model.__name__}()")
    if not hasattr(model, "fit"):
        raise InputError(f"model must have a fit method, and {model!r} has none")
    return model.__sklearn_clone__() if hasattr(model, "__sklearn_clone__") else deepcopy(model)


def shape_of(X: Any) -> tuple[int, ...]:
    if hasattr(X, "__array__") and not hasattr(X, "shape"):
        X = np.asarray(X)
    if hasattr(X, "shape") and len(X.shape):
        return tuple(X.shape)
    if hasattr(X, "shape") or isinstance(X, str) or not isinstance(X, Sized):
        raise InputError(f"X must hold a row for each sample, not {X!r}")
    return tuple(np.asarray(X, dtype=object).shape) or (len(X),)


def rows_of(X: Any, positions: Ints) -> Any:
    if hasattr(X, "iloc"):
        return X.iloc[positions]
    if hasattr(X, "tocsr"):
        return X.tocsr()[positions]
    return X[positions] if hasattr(X, "shape") else [X[row] for row in positions]


def one_row(x: Any, fitted: tuple[int, ...]) -> Any:
    """One sample as a table of one row, for a model that was fitted on this shape."""
    if len(fitted) == 1:  # such as texts
        x = [x] if np.ndim(x) == 0 else x
    elif hasattr(x, "to_frame"):  # a row of a pandas frame
        x = x.to_frame().T.infer_objects()
    elif len(shape_of(x)) < len(fitted):
        x = x[None] if isinstance(x, np.ndarray) else [x]
    if shape_of(x)[0] != 1:
        raise InputError(f"x must be one sample, not {shape_of(x)[0]}")
    return x


def with_columns(X: Any, fitted: Names | None) -> Any:
    """A frame's columns in the order that `fit` had. Any other mismatch is the model's to judge."""
    given = column_names(X) if hasattr(X, "columns") else None
    return X[fitted] if given and fitted and given != fitted and {*given} == {*fitted} else X


class FittedClassifier(NamedTuple):
    model: Any
    method: str  # that gives the scores
    labels: list[Any]  # of its columns

    @staticmethod
    def of(model: Any, X: Any, y: Labels, classes: Labels, part: str) -> "FittedClassifier":
        """Fit a copy on a `part` of the training set, which may lack some of the `classes`."""
        model, present = unfitted_copy(model), set(y.tolist())
        labels = [label for label in classes.tolist() if label in present]
        try:
            model.fit(X, y)
        except ValueError as error:
            if len(labels) == len(classes):
                raise
            absent = next(label for label in classes.tolist() if label not in present)
            raise InputError(
                f"the model could not be fitted on {part}, where no sample has the label "
                f"{absent!r}: {error}"
            ) from error
        labels = np.asarray(model.classes_).tolist() if hasattr(model, "classes_") else labels
        if not set(classes.tolist()).issuperset(labels):
            raise InputError(f"the model's classes_ are {labels}, which are not the labels in y")
        return FittedClassifier(model, _scoring_method(model, len(labels)), labels)

    def scores(self, X: Any, classes: Labels) -> Floats:
        """Shape (m, classes). A label that the model never saw gets the least score there is."""
        count, least = shape_of(X)[0], 0.0 if self.method == "predict_proba" else -np.inf
        scores = np.full((count, len(classes)), least)
        if count == 0:
            return scores
        given = np.asarray(getattr(self.model, self.method)(X), dtype=float)
        one_column = given.shape in ((count,), (count, 1))
        if one_column and self.method == "decision_function" and len(self.labels) == 2:
            given = np.column_stack([-given, given])
        if given.shape != (count, len(self.labels)):
            raise InputError(
                f"the model's {self.method} must give a score for each sample and label, "
                f"of the shape {(count, len(self.labels))}, not {given.shape}"
            )
        if np.isnan(given).any():
            raise InputError(
                f"the model's {self.method} gave NaN for {np.isnan(given).any(axis=1).sum()} of "
                f"{count} samples, and NaN cannot be ranked; check the data and the model's fit"
            )
        column = {label: index for index, label in enumerate(classes.tolist())}
        scores[:, [column[label] for label in self.labels]] = given
        return scores


def _scoring_method(model: Any, n_labels: int) -> str:
    if hasattr(model, "predict_proba"):
        return "predict_proba"
    if not hasattr(model, "decision_function"):
        raise InputError(
            f"{type(model).__name__} has neither predict_proba nor decision_function, so it gives "
            "no scores; choose a classifier that has one, or model=None for nearest neighbours"
        )
    params = model.get_params() if hasattr(model, "get_params") else {}
    shapes = [value for name, value in params.items() if name.endswith("decision_function_shape")]
    if n_labels > 2 and "ovo" in shapes:  # three labels have three pairs, so the shape can't tell
        raise InputError("the model scores pairs of labels; set decision_function_shape='ovr'")
    return "decision_function"
