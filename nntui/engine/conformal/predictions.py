"""What follows from a table of p-values (test samples × labels)."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.shares import Share


def prediction_sets(p_values: Floats, epsilon: float | Floats) -> Bools:
    """The labels with p > ε. In floats 1 − 0.9 falls just short of 0.1, which must not matter."""
    return p_values > epsilon + 1e-15


def credibility(p_values: Floats) -> Floats:
    return np.asarray(p_values.max(axis=-1))


def confidence(p_values: Floats) -> Floats | None:
    """One minus the second largest p-value. With one label there is none."""
    if p_values.shape[-1] < 2:
        return None
    return 1 - np.partition(p_values, -2, axis=-1)[..., -2]


def true_cells(truth: Ints, n_classes: int) -> Bools:
    return np.asarray(truth[:, None] == np.arange(n_classes))


class ByLabel(NamedTuple):
    """For each true label, sums over its test samples."""

    samples: Ints
    missed: Ints
    set_sizes: Ints

    def errors(self, label: int | slice = slice(None)) -> Share | None:
        return self._share(self.missed, label)

    def mean_set_size(self, label: int | slice = slice(None)) -> Share | None:
        return self._share(self.set_sizes, label)

    def _share(self, sums: Ints, label: int | slice) -> Share | None:
        count = int(self.samples[label].sum())
        return Share(int(sums[label].sum()), count) if count else None


@dataclass(frozen=True, eq=False)
class Predictions:
    """A predictor's ranks for a test set, against the true labels."""

    ranks: Ranks
    truth: Ints
    taus: Floats | None = None

    @cached_property
    def p_values(self) -> Floats:
        return self.ranks.p_values(self.taus)

    @cached_property
    def true_p_values(self) -> Floats:
        return self.p_values[np.arange(len(self.truth)), self.truth]

    @property
    def false_pairs(self) -> int:
        """The pairs of a test sample and a label other than its true one."""
        return self.p_values.size - len(self.truth)

    @cached_property
    def _false_sums(self) -> tuple[Floats, int]:
        """Each test sample's mean false p-value, over one denominator so that sums are exact."""
        totals = self.ranks.totals.tolist()
        common = math.lcm(*totals)
        factors = np.array([common // each for each in totals], object if common >> 31 else int)
        false = ~true_cells(self.truth, len(totals))
        sums = (self.ranks.counted(self.taus) * factors).sum(axis=1, where=false, initial=0)
        return sums, common * (len(totals) - 1)

    def average_false_p_value(self, count: int) -> Share | None:
        """Over the first `count` test samples. With one label there is none."""
        sums, whole = self._false_sums
        return Share(sums[:count].sum(keepdims=True).item(), count * whole) if whole else None

    @cached_property
    def running_false_p_values(self) -> Floats:
        """The average after each test sample; empty with one label."""
        sums, whole = self._false_sums
        return np.cumsum(sums) / (np.arange(1.0, len(sums) + 1) * whole) if whole else np.empty(0)

    def by_label(self, epsilon: float) -> "ByLabel":
        sets, count = prediction_sets(self.p_values, epsilon), self.p_values.shape[1]
        missed = ~prediction_sets(self.true_p_values, epsilon)
        sums = (np.bincount(self.truth, each, count) for each in (None, missed, sets.sum(axis=1)))
        return ByLabel._make(each.astype(np.intp) for each in sums)

    def set_errors(self, epsilon: float, count: int) -> Share:
        """How many of the first `count` sets miss the true label."""
        return Share(count - int(prediction_sets(self.true_p_values[:count], epsilon).sum()), count)
