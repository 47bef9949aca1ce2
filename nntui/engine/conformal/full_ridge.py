"""Full conformal ridge regression: add (x, y), refit, and rank |y − ŷ| among all n + 1 residuals.

No refit is needed, since the residuals are linear in y. Let ŷ and the residuals eᵢ come from the
fit without x, and let gᵢ = 1/n + xᵢᵀ(XᵀX + αI)⁻¹x, with g the same for x itself. After the refit,

    the test sample's residual is u = (y − ŷ)/(1 + g), and sample i's is eᵢ − gᵢu.

So the p-value changes only where |eᵢ − gᵢu| = |u|, and the set is found exactly, with no grid.
"""

import math
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.intervals import closed, rank_of, rounding_in
from nntui.engine.fast.full_ridge import kth_leaving
from nntui.engine.ridge import RidgeFit

TIE = 1e-10  # as a share: results of a fit that are this close are equal but for rounding


class FullRidge:
    """The fit without any test sample, from which each refit follows."""

    def __init__(self, fit: RidgeFit, features: Floats, targets: Floats) -> None:
        self.fit, self.whitened = fit, fit.whitened(features)
        residuals = targets - self.fit.predict(features)
        self.size = float(np.ptp(targets))  # rounding errors grow with it
        self.residuals = np.where(np.abs(residuals) > rounding_in(self.size, targets), residuals, 0)

    def stretches(self, features: Floats) -> Floats:
        """1 + g for each test sample.

        Only the penalty holds the fit in a direction in which no training samples differ. Without
        one, the refit passes through any y there: g is ∞, the residual 0, and the p-value 1.
        """
        fit, centred = self.fit, features - self.fit.centre
        inside = (fit.whitened(features) ** 2).sum(axis=1)
        beyond = np.linalg.norm(centred - centred @ fit.directions @ fit.directions.T, axis=1)
        dust = TIE * np.linalg.norm(centred, axis=1) + rounding_in(
            np.abs(fit.centre).max(), np.abs(features).max(axis=1)
        )
        with np.errstate(divide="ignore", over="ignore"):
            outside = np.divide(beyond**2, fit.alpha, np.zeros_like(beyond), where=beyond > dust)
        return np.asarray(1 + 1 / len(self.residuals) + inside + outside)

    def intervals(self, features: Floats, epsilon: float) -> Floats:
        """Shape (m, 2). `Refit.reach` defines them, and most are found a quicker way."""
        k, reach = rank_of(epsilon, len(self.residuals)), np.full((len(features), 2), np.inf)
        if k <= len(self.residuals):
            test, stretches = self.fit.whitened(features), self.stretches(features)
            sizes = kth_leaving(self.residuals, self.whitened, test, k, slopes)
            finite = np.isfinite(stretches)
            reach[finite] = stretches[finite, None] * sizes[finite]
        for row in np.flatnonzero(np.isnan(reach[:, 0])):
            progress.report(row / len(features))
            reach[row] = Refit(self, features[row]).reach(epsilon)
        predicted = self.fit.predict(features)
        return closed(predicted - reach[:, 0], predicted + reach[:, 1], self.size)


def slopes(residuals: Floats, influences: Floats, side: int) -> Floats:
    """How fast each |eᵢ − gᵢu| falls at first, as u leaves 0 upwards (side 1) or downwards (−1)."""
    return np.where(residuals == 0, -np.abs(influences), side * np.sign(residuals) * influences)


class Crossings(NamedTuple):
    """On one side of ŷ, the sizes of u at which a sample's residual meets the test sample's."""

    leaving: Floats  # beyond this it is the smaller of the two; sorted, and ∞ for never
    returning: Floats  # from here it is the larger again, which needs |gᵢ| > 1; sorted

    @staticmethod
    def of(residuals: Floats, influences: Floats, side: int) -> "Crossings":
        sizes, slope = np.abs(residuals), slopes(residuals, influences, side)
        leaving = np.full(len(sizes), np.inf)
        np.divide(sizes, 1 + slope, out=leaving, where=slope > TIE - 1)
        steep = slope > 1 + TIE
        return Crossings(np.sort(leaving), np.sort(sizes[steep] / (slope[steep] - 1)))

    def as_strange(self, sizes: Floats) -> Ints:
        """How many training residuals are at least the test sample's, at each of its sizes."""
        left = np.searchsorted(self.leaving, sizes * (1 - TIE))
        returned = np.searchsorted(self.returning, sizes * (1 + TIE), "right")
        return np.asarray(len(self.leaving) - left + returned)

    def furthest(self, k: int) -> float:
        """The largest size at which fewer than k residuals are smaller, so that p > ε."""
        count = len(self.leaving)
        if k > count:
            return math.inf
        ends = np.append(self.leaving[k - 1 :], np.inf)
        return float(ends[count - self.as_strange(ends) < k][-1])


class Refit:
    """One test sample added to the training set, as a function of its supposed y."""

    def __init__(self, ridge: FullRidge, sample: Floats) -> None:
        row, self.size, self.residuals = sample[None], ridge.size, ridge.residuals
        self.predicted = float(ridge.fit.predict(row)[0])
        self.stretch = float(ridge.stretches(row)[0])  # 1 + g
        self.influences = 1 / len(self.residuals) + ridge.whitened @ ridge.fit.whitened(row)[0]

    def residuals_at(self, supposed: float) -> tuple[Floats, float]:
        """The training samples' residuals after the refit, and the test sample's."""
        own = (supposed - self.predicted) / self.stretch
        return self.residuals - self.influences * own, own

    @cached_property
    def _sides(self) -> list[Crossings]:
        return [Crossings.of(self.residuals, self.influences, side) for side in (-1, 1)]

    def as_strange(self, supposed: Floats) -> Ints:
        gaps = np.abs(supposed - self.predicted)
        sizes = np.where(gaps > rounding_in(self.size, supposed), gaps / self.stretch, 0)
        below, above = (side.as_strange(sizes) for side in self._sides)
        return np.where(supposed < self.predicted, below, above)

    def p_values(self, supposed: Floats) -> Floats:
        return (self.as_strange(supposed) + 1) / (len(self.residuals) + 1)

    def reach(self, epsilon: float) -> tuple[float, float]:
        """How far the hull of {y : p > ε} reaches below ŷ, and above it."""
        if math.isinf(self.stretch):
            return math.inf, math.inf
        k = rank_of(epsilon, len(self.residuals))
        below, above = (self.stretch * side.furthest(k) for side in self._sides)
        return below, above
