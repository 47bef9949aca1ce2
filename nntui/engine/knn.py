"""K-NN trials: split, scale by the training rows, predict the rest, and repeat with a new seed."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.neighbours import find_neighbours, require_enough
from nntui.engine.scaling import scaled_by
from nntui.engine.shares import Share
from nntui.engine.splits import Split, split_rows
from nntui.engine.voting import Vote
from nntui.errors import InputError

TEST_SIZE = 0.2


class Trial(NamedTuple):
    split: Split
    predicted: Ints
    accuracy: Share


def splits(count: int, seed: int, epochs: int) -> list[Split]:
    """The splits of the seeds seed, seed + 1, and so on."""
    if count < 2:
        raise InputError("one row cannot be split into a training and a test set; use more rows")
    return [split_rows(count, (seed + epoch) % 2**32, TEST_SIZE) for epoch in range(epochs)]


def trial(features: Floats, labels: Ints, split: Split, k: int, distance: str, scale: str) -> Trial:
    require_enough(k, len(split.train))
    points = Points.of(scaled_by(features, split.train, scale), distance, features)
    neighbours = find_neighbours(points[split.test], points[split.train], k)
    predicted = Vote.among(neighbours, labels[split.train], k).winners
    right = int(np.count_nonzero(predicted == labels[split.test]))
    return Trial(split, predicted, Share(right, len(predicted)))


def mean_accuracy(trials: list[Trial]) -> Share:
    """The test sets are of one size, so the mean of the accuracies is one fraction."""
    parts, wholes = zip(*(each.accuracy for each in trials), strict=True)
    return Share(sum(parts), sum(wholes))


def feature_shares(differences: Floats, distance: str) -> Floats:
    """Each feature's part in the distances that these differences (pairs, features) make up."""
    parts = (np.abs(differences) if distance == "manhattan" else differences**2).sum(axis=0)
    return np.asarray(parts / (parts.sum() or 1.0))
