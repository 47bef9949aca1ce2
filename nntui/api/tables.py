"""A table of p-values in any of the forms that a student's code builds."""

import os
from collections.abc import Iterable, Mapping, Sized
from pathlib import Path
from typing import Any

import numpy as np

from nntui.api.columns import column_names
from nntui.datasets import Dataset
from nntui.diagnosis.matrices import (
    SHAPE,
    Matrix,
    matrix_of,
    read_matrix,
    require_small,
    without_labels,
)
from nntui.errors import InputError
from nntui.numerals import to_float


def p_value_table(P: Any, dataset: Dataset) -> tuple[Matrix, bool]:
    """The table, and whether it named the label of each p-value."""
    if isinstance(P, (str, os.PathLike)):
        return read_matrix(Path(P)), False
    if not _has_parts(P):
        raise InputError(f"P is {str(P)[:40]}; it should have {SHAPE}")
    if isinstance(P, tuple) and len({getattr(each, "ndim", 1) for each in P}) > 1:
        raise InputError("P is a tuple of several results; pass the table of p-values alone")
    if names := column_names(P) if hasattr(P, "columns") else None:
        columns = [P[name] for name in names]
        named = _by_label(names, columns, dataset) if names != [*range(len(names))] else None
        rows = _turned(_cells(named or columns))
        return matrix_of(rows if named or not rows else without_labels(rows), "P"), bool(named)
    if named := _named_parts(P, dataset):
        return matrix_of(_turned(_cells(named)), "P"), True
    parts = _parts(P)
    named_rows = [_named_parts(row, dataset) for row in parts]
    rows = _cells([named or row for named, row in zip(named_rows, parts, strict=True)])
    return matrix_of(rows, "P"), all(named_rows)


def _has_parts(value: Any) -> bool:
    is_single = isinstance(value, (str, bytes)) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_single


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Sized):
        require_small("P", len(value))
    if isinstance(value, np.matrix):  # whose rows would be matrices again
        value = np.asarray(value)
    return list(value.values() if isinstance(value, Mapping) else value)


def _named_parts(value: Any, dataset: Dataset) -> list[Any] | None:
    """The parts of a dictionary in the order of the labels, if its keys are the labels."""
    if not isinstance(value, Mapping) or len(value) != len(dataset.classes):
        return None
    return _by_label(list(value), list(value.values()), dataset)


def _by_label(keys: list[Any], parts: list[Any], dataset: Dataset) -> list[Any] | None:
    def plain(label: object) -> float | str:
        number = to_float(str(label))
        return str(label).lower() if number is None else number

    found = dict(zip(map(plain, keys), parts, strict=True))
    for labels in (dataset.classes, dataset.class_names):
        if all(plain(label) in found for label in labels):
            return [found[plain(label)] for label in labels]
    return None


def _cells(lines: list[Any]) -> list[list[str]]:
    """As text, which keeps the digits that each value has."""
    cells = [[*map(str, _parts(line) if _has_parts(line) else [line])] for line in lines]
    if len(lengths := sorted(set(map(len, cells)))) > 1:
        raise InputError(
            f"the parts of P hold from {lengths[0]} to {lengths[-1]} values; it should have {SHAPE}"
        )
    return cells


def _turned(columns: list[list[str]]) -> list[list[str]]:
    return [list(row) for row in zip(*columns, strict=True)]
