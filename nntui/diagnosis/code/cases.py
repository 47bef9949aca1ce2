"""The inputs that a function is tried on."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntui.datasets.bundled import bundled
from nntui.datasets.dataset import Classes, Dataset
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.splits import Split, split_rows

Random = np.random.RandomState
LABEL_SETS = ((-1, 1), (0, 1, 2))


@dataclass(frozen=True, eq=False)
class Case:
    """For an average, `rows` holds the p-values, and `y` the test samples' true labels."""

    rows: Floats
    y: Ints
    test: Floats
    labels: tuple[int, ...]
    number: int = 0  # what else the function takes, such as K or a row's position

    @property
    def values(self) -> Floats:
        return np.concatenate([self.rows, self.test])

    @property
    def codes(self) -> Ints:
        """Each label's position among the labels."""
        return np.searchsorted(self.labels, self.y)

    @property
    def is_plain(self) -> bool:
        """With small whole numbers, any program's floats keep equal distances equal."""
        return bool((self.values % 1 == 0).all() and np.abs(self.values).max() <= 100)

    @property
    def is_edge_case(self) -> bool:
        """Such a case is shown only if no ordinary one fails."""
        return False

    @property
    def duplicates(self) -> int:
        return len(self.values) - len({*map(tuple, self.values.tolist())})

    def with_values(self, values: Floats) -> "Case":
        return replace(self, rows=values[: len(self.rows)], test=values[len(self.rows) :])

    def with_rows(self, kept: Ints | Bools) -> "Case":
        return replace(self, rows=self.rows[kept], y=self.y[kept])

    @cached_property
    def dataset(self) -> Dataset:
        """Without test rows, the first row stands in for one."""
        values = self.values if len(self.test) else np.concatenate([self.rows, self.rows[:1]])
        rows, count, names = np.arange(len(values)), len(self.rows), tuple(map(str, self.labels))
        target = Classes(np.append(self.codes, np.zeros(len(values) - count, int)), names, names)
        features = tuple(f"feature {column}" for column in range(values.shape[1]))
        return Dataset("case", values, target, features, split=Split(rows[:count], rows[count:]))


class Shape(NamedTuple):
    """What a function may take for granted."""

    label_sets: tuple[tuple[int, ...], ...] = LABEL_SETS
    width: int | None = None

    @staticmethod
    def of(name: str) -> "Shape":
        data = bundled(name)
        return Shape((tuple(map(int, data.classes)),), len(data.feature_names))


def _with_copies(random: Random, size: tuple[int, int]) -> Floats:
    """The last row is a test row, which then sits on a training row."""
    values = random.randint(12, size=size).astype(float)
    values[random.choice([-1, random.randint(size[0])])] = values[random.randint(size[0] - 1)]
    return values


# Distances stay under 30,000, so a very large number may stand in for ∞.
VALUES: tuple[Callable[[Random, tuple[int, int]], NDArray[Any]], ...] = (
    lambda random, size: random.randint(20, size=size).astype(float),
    lambda random, size: random.randint(7 if size[1] == 1 else 3, size=size).astype(float),
    _with_copies,
    lambda random, size: random.randint(-9, 10, size).astype(float),
    lambda random, size: random.randint(1, 80, size) / 10,
    lambda random, size: random.randint(-100, 101, size) / 100,
    lambda random, size: random.randint(-20, 21, size) / 100,
    lambda random, size: random.randint(30, size=size) * float(int(1000 / math.sqrt(size[1]))),
)


def random_labels(random: Random, labels: tuple[int, ...], count: int, each: int) -> Ints:
    least = np.repeat(labels, each)
    return random.permutation(np.append(least, random.choice(labels, count - len(least))))


def random_case(number: int, shape: Shape, each: int, least: int, tested: bool) -> Case:
    """At least `least` rows, and `each` of every label. Later numbers give larger cases."""
    random = Random(number)
    labels = shape.label_sets[random.randint(len(shape.label_sets))]
    spare = random.randint(2 if number < 40 else 5) if number % 50 < 49 else 14
    count = max(each * len(labels), least, 2) + spare
    tests = random.choice([1, 1, 2, 3, 4]) if tested else 0
    width = shape.width or random.choice([1, 1, 1, 2, 2, 3, 5, 6 + 28 * (number % 3 == 0)])
    used = width if random.rand() < 0.6 else random.randint(1, min(width, 2) + 1)
    values = np.zeros((count + tests, width))
    values[:, :used] = VALUES[number % len(VALUES)](random, (count + tests, used))
    return Case(values[:count], random_labels(random, labels, count, each), values[count:], labels)


def real_case(name: str, count: int, tests: int) -> Case:
    """Part of a split on which the set's pair of equal rows has one in each part."""
    data = bundled(name)
    _, sets, sizes = np.unique(data.features, axis=0, return_inverse=True, return_counts=True)
    twins = np.flatnonzero(sizes[sets.ravel()] > 1)[:2]
    split = split_rows(len(data), 0)
    others = np.setdiff1d(np.concatenate(split), twins, assume_unique=True)
    train, test = np.split(others, [len(split.train) - 1])
    train, test = np.insert(train, 3, twins[0])[:count], np.insert(test, 1, twins[1])[:tests]
    labels = np.array([*map(int, data.classes)])
    return Case(
        data.features[train], labels[data.labels[train]], data.features[test], (*labels.tolist(),)
    )
