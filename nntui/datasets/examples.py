"""Data sets small enough to type in: a lesson's examples, and the sandbox's points."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntui.datasets import Dataset
from nntui.datasets.dataset import Classes, Numbers
from nntui.datasets.reader.labels import label_order
from nntui.engine.arrays import as_features
from nntui.engine.splits import Split
from nntui.errors import InputError
from nntui.text import printable


def example(
    name: str,
    train: Sequence[Any],
    test: Sequence[Any] = (),
    names: Sequence[Any] = (),
    target: str | None = None,
) -> Dataset:
    """Each sample is its features and then its label. Test samples given here fix the split.

    With the name of a `target`, the labels are numbers to predict.
    """
    samples = [*train, *test]
    if not all(isinstance(each, list | tuple) and len(each) > 1 for each in samples):
        raise InputError('write each sample as its features and then its label: [2, 5, "A"]')
    features = as_features([each[:-1] for each in samples])
    width, labels = features.shape[1], [str(each[-1]) for each in samples]
    if names and len(names) != width:
        raise InputError(f"`features` has {len(names)} names, but the samples have {width}")
    classes = tuple(sorted(set(labels), key=label_order))
    codes = np.array([*map(classes.index, labels)], dtype=np.intp)
    if target is not None and not all(type(each[-1]) in (int, float) for each in samples):
        raise InputError("with a `target`, each sample ends in a number: [2, 5, 1.5]")
    rows = np.arange(len(samples))
    return Dataset(
        name,
        features,
        Classes(codes, classes, classes)
        if target is None
        else Numbers(as_features([each[-1:] for each in samples])[:, 0], printable(target)),
        tuple(map(str, names)) or tuple(f"x{column + 1}" for column in range(width)),
        split=Split(rows[: len(train)], rows[len(train) :]) if test else None,
    )
