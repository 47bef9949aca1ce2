"""Put features on a common scale, so that none decides the distances by its units alone."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import LARGEST, Floats, Ints, require_choice
from nntui.errors import InputError

SCALES = ("none", "minmax", "zscore")


class Scaling(NamedTuple):
    offset: Floats
    spread: Floats

    def apply(self, features: Floats) -> Floats:
        return (features - self.offset) / self.spread


def fit_scaling(features: Floats, scale: str) -> Scaling:
    """A constant feature becomes 0."""
    require_choice("scale", scale, SCALES)
    if scale == "none":
        return Scaling(np.zeros(features.shape[1]), np.ones(features.shape[1]))
    low, high = features.min(axis=0), features.max(axis=0)
    if scale == "minmax":
        offset, spread = low, high - low
    else:
        offset, spread = features.mean(axis=0), features.std(axis=0)
    # The mean of equal values can miss them by a rounding error, so the range decides.
    varies = high > low
    return Scaling(np.where(varies, offset, low), np.where(varies, spread, 1.0))


def scaled(features: Floats, scale: str) -> Floats:
    return features if scale == "none" else fit_scaling(features, scale).apply(features)


def scaled_by(features: Floats, train: Ints, scale: str) -> Floats:
    """Scale every row by what the training rows alone say, so that no test row leaks in."""
    if scale == "none":
        return features
    result = fit_scaling(np.asfortranarray(features[train]), scale).apply(features)
    if max(result.max(), -result.min()) > LARGEST:
        raise InputError(
            f"row {np.abs(result).max(axis=1).argmax()} lies too far outside the training rows "
            "to be scaled by them; correct it, or do without scaling"
        )
    return result
