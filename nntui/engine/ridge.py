"""Ridge regression: the w and b that minimise Σ(y − w·x − b)² + α‖w‖².

The intercept b is not penalised, so the fit passes through the means. With the centred features
as X = U S Vᵀ, the weights are w = (XᵀX + αI)⁻¹Xᵀy = V S (S² + α)⁻¹ Uᵀy.
"""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.distances import ROUNDOFF

FLAT = 1e-12  # a direction with this share of the largest spread has none


class RidgeFit(NamedTuple):
    alpha: float
    centre: Floats  # the mean of the features
    mean: float  # of the targets
    weights: Floats
    directions: Floats  # V, of the shape (features, rank)
    spreads: Floats  # S

    @property
    def intercept(self) -> float:
        return self.mean - float(self.centre @ self.weights)

    def predict(self, features: Floats) -> Floats:
        return np.asarray(self.mean + (features - self.centre) @ self.weights)

    def whitened(self, features: Floats) -> Floats:
        """Rows z such that z·z′ = xᵀ(XᵀX + αI)⁻¹x′, if x or x′ is a training sample."""
        along = (features - self.centre) @ self.directions
        return np.asarray(along / np.sqrt(self.spreads**2 + self.alpha))


def fit_ridge(features: Floats, targets: Floats, alpha: float) -> RidgeFit:
    """With α = 0 it is least squares. Where many w fit equally well, it takes the shortest."""
    centre, mean = _mean(features), float(_mean(targets))
    left, spreads, right = np.linalg.svd(features - centre, full_matrices=False)
    # Collinear features leave directions in which the rows differ only by rounding.
    rounding = 8 * ROUNDOFF * np.abs(right) @ np.linalg.norm(features, axis=0)
    real = spreads > FLAT * spreads[0] + rounding
    along, spreads, directions = ((targets - mean) @ left)[real], spreads[real], right[real].T
    weights = directions @ (spreads / (spreads**2 + alpha) * along)
    return RidgeFit(alpha, centre, mean, weights, directions, spreads)


def _mean(values: Floats) -> Floats:
    """Taken from the first row, so that the mean of equal values is that value."""
    return np.asarray(values[0] + (values - values[0]).mean(axis=0))
