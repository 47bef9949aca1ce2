"""Where test scores stand among the others, whatever predictor or measure gave them."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.shares import Share


class Ranks(NamedTuple):
    """For m test samples under each postulated label."""

    below: Ints  # (m, classes)
    equal: Ints  # the test sample itself is one of them
    totals: Ints  # (classes,): the number of scores, with the test sample's

    def counted(self, taus: Floats | None = None) -> Floats:
        """The ranks. Smoothing, with one τ for each test sample, counts only part of each tie."""
        return np.asarray(self.below + self.equal * (1 if taus is None else taus[:, None]))

    def p_values(self, taus: Floats | None = None) -> Floats:
        return self.counted(taus) / self.totals

    @property
    def least_p_value(self) -> Share:
        """Without smoothing, a test sample always counts itself."""
        return Share(1, int(self.totals.max()))

    def of(self, samples: slice) -> "Ranks":
        return Ranks(self.below[samples], self.equal[samples], self.totals)


def count_scores(scores: Floats, low: Floats, high: Floats) -> tuple[Ints, Ints]:
    """(below, equal) among training scores (m, n), for test scores that tie from low to high."""
    below = np.count_nonzero(scores < low[:, None], axis=1)
    at_most = np.count_nonzero(scores <= high[:, None], axis=1)
    return below, at_most - below + 1  # the test sample equals itself


def totals_of(labels: Ints, n_classes: int, label_conditional: bool) -> Ints:
    """For each label, how many scores a test sample is ranked among, with its own."""
    if label_conditional:
        return np.bincount(labels, minlength=n_classes) + 1
    return np.full(n_classes, len(labels) + 1)


def tau_stream(seed: int) -> "np.random.RandomState":
    """The source of τ, apart from the stream that made the split."""
    return np.random.RandomState([seed, 1])


def draw_taus(seed: int, count: int) -> Floats:
    """One τ for each test sample."""
    return tau_stream(seed).random_sample(count)
