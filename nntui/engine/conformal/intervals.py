"""Inductive conformal regression.

The nonconformity score is α = |y − ŷ|, so high means strange. The p-value of a supposed y is
(calibration scores ≥ its own, + 1)/(c + 1), and the interval {y : p > ε} is ŷ ± the k-th smallest
calibration score.
"""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints

DIGITS = 13  # numbers that agree this far are equal but for rounding


def _exact(epsilon: float) -> Fraction:
    """0.05 as 1/20. In floats, (1 − 0.18) × 150 is above 123, and would be rounded up to 124."""
    simple = Fraction(epsilon).limit_denominator(10**9)
    return simple if float(simple) == epsilon else Fraction(epsilon)


def rank_of(epsilon: float, count: int) -> int:
    """k = ⌈(1 − ε)(c + 1)⌉. The 1 is the test sample, which is ranked with the c others."""
    return math.ceil((1 - _exact(epsilon)) * (count + 1))


def least_count(epsilon: float) -> float:
    """The fewest scores with k ≤ c. With fewer, even the least p-value, 1/(c + 1), is above ε."""
    return math.ceil(1 / _exact(epsilon)) - 1 if epsilon else math.inf


class Calibration(NamedTuple):
    scores: Floats  # from the smallest to the largest
    order: Ints  # each one's place in the calibration set

    @staticmethod
    def of(targets: Floats, predicted: Floats) -> "Calibration":
        scores = np.abs(targets - predicted)
        order = np.argsort(scores, kind="stable")
        return Calibration(scores[order], order)

    def half_width(self, epsilon: float) -> float:
        k = rank_of(epsilon, len(self.scores))
        return float(self.scores[k - 1]) if k <= len(self.scores) else math.inf

    def intervals(self, predicted: Floats, epsilon: float) -> Floats:
        """Shape (m, 2)."""
        half_width = self.half_width(epsilon)
        return closed(predicted - half_width, predicted + half_width)

    def as_strange(self, predicted: Floats | float, supposed: Floats) -> Ints:
        """How many calibration scores are at least that of each supposed y."""
        own = np.abs(supposed - predicted) - rounding_in(predicted, supposed)
        return np.asarray(len(self.scores) - np.searchsorted(self.scores, own))

    def p_values(self, predicted: Floats | float, supposed: Floats) -> Floats:
        return (self.as_strange(predicted, supposed) + 1) / (len(self.scores) + 1)


def rounding_in(first: Floats | float, second: Floats) -> Floats:
    return np.asarray(np.maximum(np.abs(first), np.abs(second)) * 10.0**-DIGITS)


def closed(low: Floats, high: Floats, size: float = 0.0) -> Floats:
    """Intervals that hold their ends: one from 75.00000000000001 must not miss a target of 75.

    `size` is that of any larger numbers that they were worked out from.
    """
    ends = np.column_stack([low, high])
    sizes = np.abs(np.where(np.isfinite(ends), ends, 0)).max(axis=1, keepdims=True, initial=size)
    units = 10.0 ** (DIGITS - np.ceil(np.log10(np.maximum(sizes, 1e-200))))
    rounded = np.rint(ends * units) / units
    return np.column_stack([np.minimum(low, rounded[:, 0]), np.maximum(high, rounded[:, 1])])


def missed(intervals: Floats, targets: Floats) -> Bools:
    return np.asarray((targets < intervals[:, 0]) | (targets > intervals[:, 1]))
