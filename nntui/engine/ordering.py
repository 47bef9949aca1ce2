"""Samples in order of distance. Of equally near samples, the first wins."""

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.ties import tie_groups, tie_limit


def select(distances: Floats, k: int) -> tuple[Ints, Floats]:
    """Pick the k smallest of each row. Only those that tie with or beat the k-th get sorted."""
    owners, positions = entries_within(distances, kth_limits(distances, k))
    return decide(owners, positions, distances[owners, positions], len(distances), k)


def kth_limits(distances: Floats, k: int) -> Floats:
    return tie_limit(np.partition(distances, k - 1, axis=1)[:, k - 1])


def entries_within(distances: Floats, limits: Floats) -> tuple[Ints, Ints]:
    """The rows and columns of the distances that are at most their row's limit."""
    rows, columns = np.divmod(np.flatnonzero(distances <= limits[:, None]), distances.shape[1])
    return rows, columns


def decide(
    owners: Ints, positions: Ints, distances: Floats, count: int, k: int
) -> tuple[Ints, Floats]:
    """Order each query's shortlist by distance; of equally near samples, the first wins."""
    order = by_distance(owners, distances)
    groups = tie_groups(owners[order], distances[order])
    places = groups * (positions.max(initial=0) + 1) + positions[order]
    chosen = firsts(owners, order[np.argsort(places, kind="stable")], count, k)
    return positions[chosen], distances[chosen]


def by_distance(owners: Ints, distances: Floats) -> Ints:
    """Sort by owner, then by distance. Several times quicker than `np.lexsort`."""
    order = np.argsort(distances)
    narrow = owners.astype(np.min_scalar_type(owners.max(initial=0)))  # sorted by radix
    return np.asarray(order[np.argsort(narrow[order], kind="stable")])


def firsts(owners: Ints, order: Ints, count: int, k: int) -> Ints:
    """Shape (count, k): each owner's first k pairs in this order."""
    sizes = np.bincount(owners, minlength=count)
    return order[(np.cumsum(sizes) - sizes)[:, None] + np.arange(k)]
