"""Data sets as the arrays that a student's code takes."""

import os
import re
import warnings
from dataclasses import fields
from typing import Any

import numpy as np

from nntui import datasets
from nntui.datasets import Dataset, ReadOptions
from nntui.datasets.dataset import Numbers
from nntui.datasets.read_options import REGRESS
from nntui.engine.arrays import Floats, Labels
from nntui.errors import InputError, unknown
from nntui.numerals import to_float

Source = str | os.PathLike[str]


def load(name_or_path: Source, **options: Any) -> tuple[Floats, Labels]:
    """X and y of a bundled data set, or of a table in a file, as fresh arrays.

    The options say how to read a file, as on the command line: `label_column="species"`.
    A label that is plainly a quantity is read as numbers, as any is with `regression=True`.
    """
    try:
        dataset = dataset_of(name_or_path, **options)
    except InputError as error:
        if REGRESS not in error.remedies or "regression" in options:
            raise
        dataset = dataset_of(name_or_path, **options, regression=True)
    for note in dataset.notes[1:]:  # the first only says what was read
        warnings.warn(note, stacklevel=2)
    if isinstance(dataset.target, Numbers):
        return dataset.features.copy(), dataset.target.values.copy()
    return dataset.features.copy(), _as_values(dataset.classes)[dataset.labels]


def dataset_of(source: Source, **options: Any) -> Dataset:
    if not isinstance(source, (str, os.PathLike)):
        given = type(source).__name__
        raise InputError(f'a data set is a name such as "iris", or a path, but this is a {given}')
    known = [each.name for each in fields(ReadOptions)]
    for name, value in options.items():
        if name not in known:
            raise unknown("option", name, known)
        if name.endswith("_columns"):
            options[name] = tuple(map(str, np.atleast_1d(value)))
        elif name == "label_column" and value is not None:
            options[name] = str(value)
    return datasets.load(os.path.expanduser(source), ReadOptions(**options))  # noqa: PTH111


def _as_values(classes: tuple[str, ...]) -> Labels:
    """Whole numbers, or else floats, or else text: the first that keeps every class apart."""
    if all(re.fullmatch(r"[-+]?\d{1,18}", each) for each in classes):
        numbers: list[Any] = [int(each) for each in classes]
    else:
        numbers = [to_float(each) for each in classes]
    return np.array(numbers if len(set(numbers) - {None}) == len(classes) else classes)
