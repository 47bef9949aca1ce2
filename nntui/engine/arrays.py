"""Array types, and the checks that turn a caller's data into them."""

from collections.abc import Collection, Mapping, Sequence, Set
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nntui.errors import InputError

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Bools = NDArray[np.bool_]
Labels = NDArray[Any]

# Inside these bounds no square of a difference, and no ratio of distances, leaves float64.
SMALLEST, LARGEST = 1e-100, 1e100
BLOCK_CELLS = 1 << 17
FILL_IN = "drop that row, or fill the value in"


def blocks(count: int, cells_each: int, cells: int = BLOCK_CELLS) -> list[slice]:
    """Cut `count` rows into slices whose working arrays stay small enough for the cache."""
    size = max(1, cells // max(1, cells_each))
    return [slice(start, min(start + size, count)) for start in range(0, max(count, 1), size)]


def first_unusable(features: Floats) -> tuple[int, int] | None:
    """The row and column of the first value that is NaN, infinite or of an extreme size."""
    for rows in blocks(*features.shape):
        size = np.abs(features[rows])
        usable = (size <= LARGEST) & ((size >= SMALLEST) | (size == 0))
        if not usable.all():
            row, column = np.argwhere(~usable)[0]
            return rows.start + int(row), int(column)
    return None


class NotNumbers(InputError, TypeError):
    """Also a TypeError, which scikit-learn expects of a table that holds other objects."""


def as_features(X: ArrayLike, names: Sequence[object] | None = None) -> Floats:
    """Return X as an (n, features) array of floats, or say why not, using the columns' `names`."""
    features = _as_floats(X, names)
    if features.ndim != 2:
        hint = ". Reshape your data: [x] is one sample, and np.reshape(x, (-1, 1)) one feature"
        raise InputError(
            f"X must have the shape (samples, features), not {features.shape}"
            + hint * (features.ndim == 1)
        )
    if features.shape[1] == 0:
        raise InputError(
            f"X has 0 feature(s) (shape={features.shape}) while a minimum of 1 is required."
        )
    if place := first_unusable(features):
        where = f"row {place[0]}, column {names[place[1]] if names else place[1]!r}"
        if np.isnan(features[place]):
            raise InputError(f"{where} is missing (NaN): {FILL_IN}")
        raise InputError(
            f"{where} is {features[place]}: a feature must be 0, or "
            f"finite with a size from {SMALLEST} to {LARGEST}"
        )
    return features


def _as_floats(X: Any, names: Sequence[object] | None) -> Floats:
    if hasattr(X, "toarray"):
        raise InputError("X is sparse; pass X.toarray()")
    where = ""
    try:
        given = np.asarray(X)
        if given.dtype.kind == "c":
            raise TypeError(f"it holds {given.dtype} (Complex data not supported)")
        if given.dtype.kind in "mM":
            raise TypeError(f"it holds {given.dtype}")
        if isinstance(X, np.ndarray) and np.any(getattr(X, "mask", False)):
            raise TypeError("it has masked values")
        if names and given.dtype == object:  # a column at a time, to name the one at fault
            features = np.empty(given.shape)
            for column, name in enumerate(names):
                where = f"in column {name!r}, "
                features[:, column] = given[:, column]
            return features
        return np.asarray(given, dtype=np.float64, order="C")
    except (TypeError, ValueError, OverflowError) as error:
        if "NAType" in str(error):
            raise InputError(f"{where}a value is missing (NA): {FILL_IN}") from None
        what = "a table of numbers" + ("" if names else " with rows of one length")
        raise NotNumbers(f"X must be {what}: {where}{error}") from None


def encode_labels(y: ArrayLike, count: int, classes: ArrayLike | None) -> tuple[Labels, Ints]:
    """Return the sorted classes, and the position of each label among them."""
    labels = _as_labels(y)
    if len(labels) != count:
        raise InputError(f"X has {count} rows, but y has {len(labels)} labels")
    if count == 0:
        raise InputError("there are no training samples")
    if classes is None and labels.dtype != object:
        return np.unique(labels, return_inverse=True)
    declared = labels if classes is None else _as_labels(classes)
    try:
        distinct = dict.fromkeys(declared.tolist())
    except TypeError as error:
        raise InputError(f"a label must be hashable: {error}") from None
    try:
        ordered = sorted(distinct)
    except TypeError:
        ordered = sorted(distinct, key=repr)
    position = {label: index for index, label in enumerate(ordered)}
    try:
        codes = np.array([position[label] for label in labels.tolist()], dtype=np.intp)
    except KeyError as error:
        raise InputError(f"the label {error} is not among the declared classes") from None
    return np.fromiter(ordered, dtype=declared.dtype, count=len(ordered)), codes


def _as_labels(y: Any) -> Labels:
    if hasattr(y, "__array__") and not hasattr(y, "shape"):
        y = np.asarray(y)
    if not isinstance(y, Collection) or isinstance(y, str | Set | Mapping):
        raise InputError("y must be a sequence of labels")
    kinds = set() if hasattr(y, "shape") else {type(label) for label in y}
    numbers = kinds and kinds <= {int, float} and all(abs(label) <= 2**53 for label in y)
    if not kinds or numbers or kinds in ({str}, {bool}):
        labels = np.asarray(y if hasattr(y, "shape") else list(y))
    elif all(issubclass(kind, np.generic) for kind in kinds) and len(kinds) == 1:
        labels = np.array(list(y))
    else:  # numpy would turn a mixture into strings, tuples into columns, and round long numbers
        labels = np.fromiter(y, dtype=object, count=len(y))
    if labels.ndim == 2 and labels.shape[1] == 1:
        labels = labels[:, 0]
    if labels.ndim != 1:
        raise InputError(f"y must hold one label a sample, not the shape {labels.shape}")
    try:
        missing = (labels != labels).any() or (labels.dtype == object and None in labels.tolist())
    except TypeError:  # pandas' NA refuses to be compared
        missing = True
    if missing:
        raise InputError("y has a missing label")
    if labels.dtype.kind == "f" and np.isinf(labels).any():
        raise InputError("y has an infinite label")
    return labels


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise InputError(f"{name} must be one of {', '.join(map(str, choices))}, not {value!r}")


def require_count(name: str, value: object, least: int = 1) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise InputError(f"{name} must be a whole number of at least {least}, not {value!r}")
