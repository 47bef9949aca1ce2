"""What follows from a table of p-values (test samples × labels)."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.conformal import Ranking


class Share(NamedTuple):
    """A fraction that keeps its denominator: 2/38 says more than 1/19."""

    part: float
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole


def error_rate(predicted: Ints, truth: Ints) -> Share:
    return Share(int(np.count_nonzero(predicted != truth)), len(truth))


def prediction_sets(p_values: Floats, epsilon: float) -> Bools:
    return p_values > epsilon


def credibility(p_values: Floats) -> Floats:
    return np.asarray(p_values.max(axis=-1))


def confidence(p_values: Floats) -> Floats | None:
    """One minus the second largest p-value. With one label there is none."""
    if p_values.shape[-1] < 2:
        return None
    return 1 - np.partition(p_values, -2, axis=-1)[..., -2]


def true_cells(truth: Ints, n_classes: int) -> Bools:
    return np.asarray(truth[:, None] == np.arange(n_classes))


def false_rank_sums(ranking: Ranking, truth: Ints, taus: Floats | None) -> Floats:
    """For each test sample, the sum of its ranks under all labels but the true one."""
    false = ~true_cells(truth, ranking.below.shape[1])
    return np.asarray(ranking.counted(taus).sum(axis=1, where=false))


def average_false_p_value(rank_sums: Floats, n_classes: int, total: int) -> Share | None:
    """The mean p-value over all pairs of a test sample and a label other than its true one.

    Whole ranks are added and divided once, so the result is exact.
    """
    pairs = len(rank_sums) * (n_classes - 1)
    return Share(rank_sums.sum().item(), pairs * total) if pairs else None
