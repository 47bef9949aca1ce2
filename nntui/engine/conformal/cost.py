"""The distances that each predictor measures. The naive and incremental ones really run."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal import full
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.engine.splits import Split
from nntui.errors import InputError

MOST_ROWS = 400


@dataclass(frozen=True, eq=False)
class _Counting(Points):
    """Points that note how many distances are measured from them."""

    counts: list[int] = field(default_factory=list)

    def distances_to(self, others: Points) -> Floats:
        self.counts.append(len(self) * len(others))
        return super().distances_to(others)


class Cost(NamedTuple):
    once: int  # distances measured before any test sample
    testing: int
    p_values: Floats

    @property
    def total(self) -> int:
        return self.once + self.testing


class Needed(NamedTuple):
    """The distances that a definition asks for. Large data takes shortcuts, and measures fewer."""

    once: int  # before any test sample
    testing: int

    @property
    def total(self) -> int:
        return self.once + self.testing


def needed_by_full(n_train: int, n_test: int) -> Needed:
    return Needed(n_train * n_train, n_test * n_train)


def needed_by_held_out(splits: Sequence[Split], n_test: int) -> Needed:
    """For the inductive predictor's one split, or for the folds of the cross predictor."""
    once = sum(len(split.test) * len(split.train) for split in splits)
    return Needed(once, n_test * sum(len(split.train) for split in splits))


def naive_cost(
    points: Points, labels: Ints, split: Split, n_classes: int, measure: Measure
) -> Cost:
    """Start from nothing for every test sample and label."""
    if len(points) > MOST_ROWS:
        raise InputError(f"the naive predictor is only run on up to {MOST_ROWS} rows")
    counting = _Counting(points.rows, points.distance, points.error)
    p_values = np.empty((len(split.test), n_classes))
    for sample, label in np.ndindex(p_values.shape):
        rows = np.append(split.train, split.test[sample])
        bag = full.prepare(counting[rows], np.append(labels[split.train], label), n_classes)
        _, highest = measure.near(bag.different[-1:], bag.same[-1:])
        p_values[sample, label] = np.mean(measure.score(bag.different, bag.same) <= highest)
    return Cost(0, sum(counting.counts), p_values)


def incremental_cost(
    points: Points, labels: Ints, split: Split, n_classes: int, measure: Measure
) -> Cost:
    counting = _Counting(points.rows, points.distance, points.error)
    training = full.prepare(counting[split.train], labels[split.train], n_classes)
    once = sum(counting.counts)
    p_values = full.rank(training, counting[split.test], measure).ranks.p_values()
    return Cost(once, sum(counting.counts) - once, p_values)
