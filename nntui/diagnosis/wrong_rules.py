"""The wrong rules that mistakes swap into a `Program`."""

from dataclasses import replace

import numpy as np

from nntui.datasets import Dataset
from nntui.datasets.dataset import Classes
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import ROUNDOFF, Points
from nntui.engine.splits import Split


def with_features(data: Dataset, features: Floats) -> Dataset:
    return replace(data, features=features)


def with_label(data: Dataset) -> Dataset:
    return with_features(
        data, np.c_[data.features, np.array(data.classes, dtype=float)[data.labels]]
    )


def without_first_row(data: Dataset) -> Dataset:
    target = Classes(data.labels[1:], data.classes, data.class_names)
    return replace(data, features=data.features[1:], target=target)


def as_columns(data: Dataset, truth: Ints) -> Ints:
    return np.array([*map(int, data.classes)])[truth]


def labelled_by_column(data: Dataset) -> Ints:
    names = map(str, range(len(data.classes)))
    return np.array([data.classes.index(each) if each in data.classes else -1 for each in names])


def by_summed_differences(points: Points) -> Points:
    """In floats, as a student's are: they leave dust where the differences cancel."""
    table = np.array([np.abs((points.rows - row).sum(axis=1)) for row in points.rows])
    return replace(points, table=table, ids=np.arange(len(points)), error=ROUNDOFF)


def all_rows(split: Split) -> Split:
    rows = np.arange(len(split.train) + len(split.test))
    return Split(rows, rows)


def largest(ranks: Ints) -> Bools:
    return np.asarray(ranks.argmax(axis=-1)[..., None] == np.arange(ranks.shape[-1]))


def first_features(count: int, data: Dataset) -> Dataset:
    return with_features(data, data.features[:, :count])


def as_integers(data: Dataset) -> Dataset:
    return with_features(data, np.where(data.features % 1, -1.0, data.features))


def largest_false(ranks: Ints, true: Bools) -> Bools:
    return largest(np.where(true, -1, ranks))


def all_cells(ranks: Ints, true: Bools) -> Bools:
    return np.ones_like(true)


def true_cells_only(ranks: Ints, true: Bools) -> Bools:
    return true


def other_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    others = ~np.eye(len(scores), dtype=bool)
    return all_test_scores(scores, true, column)[others].reshape(len(scores), -1)


def all_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    return np.tile(scores[:, column], (len(scores), 1))


def true_test_scores(scores: Floats, true: Bools, column: int) -> Floats:
    return np.tile(scores[true], (len(scores), 1))
