"""Two dimensions in which to draw samples that have more."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints

MOST_ROWS = 2000  # plenty to find the directions for a picture
POWER_STEPS = 12
NEAR_COPY = 0.975  # as a correlation


class Components(NamedTuple):
    centre: Floats
    directions: Floats  # (features, 2)
    variance_shown: float


def principal_components(features: Floats) -> Components:
    """The two directions of greatest variance, by subspace iteration: linear in the features."""
    rows = features[:: -(-len(features) // MOST_ROWS)]
    centre = rows.mean(axis=0)
    centred = (rows - centre) / (np.abs(rows - centre).max() or 1.0)
    width = features.shape[1]
    basis = np.random.RandomState(0).standard_normal((width, min(width, 12)))
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(centred.T @ (centred @ basis))[0]
    reduced = centred @ basis
    variances, vectors = np.linalg.eigh(reduced.T @ reduced)
    directions = (basis @ vectors)[:, ::-1][:, :2]
    directions *= np.sign(directions[np.abs(directions).argmax(axis=0), [0, 1]])
    total = (centred**2).sum()
    return Components(centre, directions, float(variances[-2:].sum() / total) if total else 1.0)


def telling_features(features: Floats, labels: Ints) -> tuple[int, int]:
    """The feature whose variance is most nearly all between the classes, and the runner-up.

    A near copy of the first comes last, since the two would draw the samples along a line.
    """
    stride = -(-len(features) // MOST_ROWS)
    centred, labels = features[::stride] - features[::stride].mean(axis=0), labels[::stride]
    lengths = np.sqrt((centred**2).sum(axis=0))
    unit = centred / np.where(lengths > 0, lengths, 1)
    sums = np.zeros((labels.max() + 1, features.shape[1]))
    np.add.at(sums, labels, unit)
    merit = (sums**2 / np.maximum(np.bincount(labels), 1)[:, None]).sum(axis=0)
    first = int(merit.argmax())
    merit[np.abs(unit[:, first] @ unit) > NEAR_COPY] *= 1e-6
    merit[first] = -1
    return first, int(merit.argmax())


def most_telling_features(features: Floats, labels: Ints) -> tuple[int, int]:
    """In file order."""
    pair = telling_features(features, labels)
    return min(pair), max(pair)
