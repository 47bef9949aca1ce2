"""The neighbour search."""

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import Points
from nntui.engine.ties import tie_groups, tie_limit
from nntui.progress import tracked


def nearest(queries: Points, samples: Points, k: int) -> tuple[Ints, Floats]:
    """The positions and distances of each query's k nearest samples, both of shape (m, k)."""
    found = tracked(
        lambda rows: select(queries[rows].distances_to(samples), k),
        blocks(len(queries), len(samples)),
    )
    return np.vstack([part[0] for part in found]), np.vstack([part[1] for part in found])


def select(distances: Floats, k: int) -> tuple[Ints, Floats]:
    """Pick the k smallest of each row. Only those that tie with or beat the k-th get sorted."""
    kth = np.partition(distances, k - 1, axis=1)[:, k - 1 : k]
    owners, positions = np.divmod(np.flatnonzero(distances <= tie_limit(kth)), distances.shape[1])
    return decide(owners, positions, distances[owners, positions], len(distances), k)


def decide(
    owners: Ints, positions: Ints, distances: Floats, count: int, k: int
) -> tuple[Ints, Floats]:
    """Order each query's shortlist by distance; of equally near samples, the first wins."""
    order = np.lexsort((distances, owners))
    owners, positions, distances = owners[order], positions[order], distances[order]
    order = np.lexsort((positions, tie_groups(owners, distances)))
    chosen = order[np.searchsorted(owners, np.arange(count))[:, None] + np.arange(k)]
    return positions[chosen], distances[chosen]
