"""Full ridge's intervals for many test samples, from the few training samples that can matter.

If every |gᵢ| ≤ γ < 1, no sample returns, so the interval ends at the k-th smallest leaving point.
Sample i's lies between |eᵢ|/(1 + γ) and |eᵢ|/(1 − γ). So only those whose |eᵢ| is within a factor
(1 + γ)/(1 − γ) of the k-th smallest can be the k-th. γ shrinks like 1/n, so they stay few.
"""

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, blocks
from nntui.engine.conformal.full_ridge import FullRidge, Refit, slopes
from nntui.engine.conformal.intervals import closed, rank_of


def ridge_intervals(ridge: FullRidge, features: Floats, epsilon: float) -> Floats:
    """Shape (m, 2): the intervals that `Refit.reach` gives."""
    count, predicted = len(ridge.residuals), ridge.fit.predict(features)
    k, reach = rank_of(epsilon, count), np.full((len(features), 2), np.inf)
    if k > count:
        return np.asarray(reach * [-1, 1])
    whitened, stretches = ridge.fit.whitened(features), ridge.stretches(features)
    longest = np.linalg.norm(ridge.whitened, axis=1).max()
    # By Cauchy–Schwarz. Test samples are grouped by the next power of 2, to share the work.
    bounds = 2 ** np.ceil(np.log2(1 / count + longest * np.linalg.norm(whitened, axis=1)))
    quick, done = (bounds < 1) & np.isfinite(stretches), 0
    sizes = np.abs(ridge.residuals)
    kth = np.partition(sizes, k - 1)[k - 1]
    for bound in set(bounds[quick].tolist()):
        factor = (1 + bound) / (1 - bound)
        smaller = sizes < kth / factor
        near = np.flatnonzero(~smaller & (sizes <= kth * factor))
        place, rows = k - 1 - int(smaller.sum()), np.flatnonzero(quick & (bounds == bound))
        for part in (rows[each] for each in blocks(len(rows), len(near))):
            progress.report((done := done + len(part)) / len(features))
            influences = 1 / count + whitened[part] @ ridge.whitened[near].T
            for end, side in enumerate((-1, 1)):
                leaving = sizes[near] / (1 + slopes(ridge.residuals[near], influences, side))
                reach[part, end] = stretches[part] * np.partition(leaving, place)[:, place]
    for row in np.flatnonzero(~quick):
        progress.report((done := done + 1) / len(features))
        reach[row] = Refit(ridge, features[row]).reach(epsilon)
    return closed(predicted - reach[:, 0], predicted + reach[:, 1], ridge.size)
