"""Full ridge for many test samples, from the few training samples that can matter.

In the terms of `conformal/full_ridge.py`: if every |gᵢ| ≤ γ < 1, no sample returns, so the interval
ends at the k-th smallest leaving point. Sample i's lies between |eᵢ|/(1 + γ) and |eᵢ|/(1 − γ). So
only those whose |eᵢ| is within a factor (1 + γ)/(1 − γ) of the k-th smallest can be the k-th.
γ shrinks like 1/n, so they stay few.
"""

from collections.abc import Callable

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, blocks

Slopes = Callable[[Floats, Floats, int], Floats]


def kth_leaving(residuals: Floats, train: Floats, test: Floats, k: int, slopes: Slopes) -> Floats:
    """Shape (m, 2): below ŷ and above it, from whitened rows. NaN where γ is too large."""
    count, found, done = len(train), np.full((len(test), 2), np.nan), 0
    longest = np.linalg.norm(train, axis=1).max()
    # By Cauchy–Schwarz. Test samples are grouped by the next power of 2, to share the work.
    bounds = 2 ** np.ceil(np.log2(1 / count + longest * np.linalg.norm(test, axis=1)))
    sizes = np.abs(residuals)
    kth = np.partition(sizes, k - 1)[k - 1]
    for bound in set(bounds[bounds < 1].tolist()):
        factor = (1 + bound) / (1 - bound)
        smaller = sizes < kth / factor
        near = np.flatnonzero(~smaller & (sizes <= kth * factor))
        place, rows = k - 1 - int(smaller.sum()), np.flatnonzero(bounds == bound)
        near_rows, near_residuals = train[near].T, residuals[near]
        for part in (rows[each] for each in blocks(len(rows), len(near))):
            progress.report((done := done + len(part)) / len(test))
            influences = 1 / count + test[part] @ near_rows
            for end, side in enumerate((-1, 1)):
                leaving = sizes[near] / (1 + slopes(near_residuals, influences, side))
                found[part, end] = np.partition(leaving, place)[:, place]
    return found
