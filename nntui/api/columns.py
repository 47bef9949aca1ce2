"""Data frames: their columns are matched by name, without importing any library of frames."""

from collections.abc import Hashable
from typing import Any

from nntui.engine.arrays import Floats
from nntui.errors import InputError

Names = list[Hashable]


def column_names(X: Any) -> Names | None:
    """The names in a frame, or in a list of a pandas frame's rows. An array has none."""
    if hasattr(X, "columns"):  # in an Arrow table, `columns` holds the values
        return list(X.column_names if hasattr(type(X), "column_names") else X.columns)
    if isinstance(X, (list, tuple)) and X and all(hasattr(row, "iloc") for row in X):
        names = list(X[0].index)
        if any(list(row.index) != names for row in X):
            raise InputError("the rows of X differ in their columns; put them in one data frame")
        return names
    return None


def in_fitted_order(features: Floats, given: Names | None, fitted: Names | None) -> Floats:
    """Put the columns in the order they had in `fit`. Those without names go by position."""
    if given is None or fitted is None or given == fitted:
        return features
    place, known = {name: index for index, name in enumerate(given)}, set(fitted)
    if known.isdisjoint(given) and (_only_numbered(given) or _only_numbered(fitted)):
        return features
    faults = {
        "lacks": [name for name in fitted if name not in place],
        "also has": [name for name in given if name not in known],
    }
    if found := [f"{fault} {_listed(names)}" for fault, names in faults.items() if names]:
        raise InputError(f"X must have the columns that fit was given: it {' and '.join(found)}")
    if len(place) < max(len(given), len(fitted)):
        raise InputError("columns that share a name cannot be matched; give each its own name")
    return features.take([place[name] for name in fitted], axis=1)


def _only_numbered(names: Names) -> bool:
    """pandas numbers the columns of a frame that is made without names."""
    return names == list(range(len(names)))


def _listed(names: Names, most: int = 5) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(map(repr, names[:most])) + rest
