"""When two floats count as equal.

Iris has one decimal, so many of its distances are equal on paper and a few bits apart in floats.
Compared bit for bit, they would give some wrong p-value for most birthdays.
"""

import numpy as np

from nntui.engine.arrays import Floats, Ints

TOLERANCE = 1e-12


def tie_limit(distances: Floats) -> Floats:
    """The largest values that still equal these distances."""
    return distances * (1 + TOLERANCE)


def first_smallest(distances: Floats) -> Ints:
    """Along the last axis, the position of the first distance that ties with the smallest."""
    limit = tie_limit(distances.min(axis=-1, keepdims=True))
    return np.asarray((distances <= limit).argmax(axis=-1))


def tie_groups(owners: Ints, distances: Floats) -> Ints:
    """Number the runs of equal distances in a list sorted by owner, then by distance."""
    starts = np.ones(len(distances), dtype=bool)
    starts[1:] = (owners[1:] != owners[:-1]) | (distances[1:] > tie_limit(distances[:-1]))
    while True:
        groups: Ints = np.cumsum(starts) - 1
        # A chain of near misses must not drift away from the smallest distance of its run.
        drifted = distances > tie_limit(distances[starts])[groups]
        if not drifted.any():
            return groups
        starts[1:] |= drifted[1:] & ~drifted[:-1]
