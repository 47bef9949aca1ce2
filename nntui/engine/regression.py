"""Predicting a number: K-NN regression, and R² as the measure of any such prediction."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, blocks
from nntui.engine.distances import Points
from nntui.engine.neighbours import find_neighbours, require_enough

MOST_NEIGHBOURS = 1 << 21  # held at one time


def neighbours_mean(test: Points, train: Points, targets: Floats, k: int) -> Floats:
    """For each test sample, the mean target of its k nearest training samples."""
    require_enough(k, len(train))
    parts = blocks(len(test), k, MOST_NEIGHBOURS)
    means = [targets[find_neighbours(test[part], train, k).positions].mean(1) for part in parts]
    return np.concatenate(means)


class Squares(NamedTuple):
    residual: float  # RSS = Σ(y − ŷ)²
    total: float  # TSS = Σ(y − ȳ)²

    @staticmethod
    def of(targets: Floats, predicted: Floats) -> "Squares":
        # The mean of equal values can miss them by a rounding error, so the range decides.
        total = np.sum((targets - targets.mean()) ** 2) if np.ptp(targets) else 0.0
        return Squares(float(np.sum((targets - predicted) ** 2)), float(total))

    @property
    def r_squared(self) -> float | None:
        """1 is perfect, and 0 no better than the targets' mean. Undefined if they are all equal."""
        return 1 - self.residual / self.total if self.total else None
