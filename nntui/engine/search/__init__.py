"""The neighbour search: the answers of measuring every pair, without measuring every pair.

Large searches first rule out pairs that are provably too far apart (docs/search.md). What is left,
the shortlist, is measured by direct differences and decided by the same rules as a small search.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.search import tuning
from nntui.engine.ties import tie_groups, tie_limit


class Shortlist(NamedTuple):
    """Every pair that matters for some of the queries, and perhaps a few more."""

    queries: Ints
    owners: Ints  # for each pair, its query's place in `queries`
    positions: Ints
    distances: Floats


def is_small(queries: Points, samples: Points) -> bool:
    """Whether to measure every pair, as the textbook does."""
    tabulated = samples.table is not None and samples.table is queries.table
    return tabulated or cells(len(queries), samples) <= tuning.SMALL_CELLS


def cells(n_queries: int, samples: Points) -> int:
    """The work of measuring every pair. A pair's upkeep costs as much as a few features."""
    return n_queries * len(samples) * (samples.width + 8)


def nearest(queries: Points, samples: Points, k: int) -> tuple[Ints, Floats]:
    """The positions and distances of each query's k nearest samples, both of shape (m, k)."""

    def choose(found: Shortlist) -> tuple[Ints, Floats]:
        return decide(found.owners, found.positions, found.distances, len(found.queries), k)

    if not is_small(queries, samples):
        from nntui.engine.search.shortlists import choose_nearest

        return choose_nearest(queries, samples, k, choose)
    return select(queries.distances_to(samples), k)


def kth_distances(queries: Points, samples: Points, k: int) -> Floats:
    """Each query's k-th smallest distance, to the last bit; ∞ with fewer than k samples."""

    def choose(found: Shortlist) -> tuple[Ints, Floats]:
        order = _by_distance(found.owners, found.distances)
        chosen = _firsts(found.owners, order, len(found.queries), k)
        return found.positions[chosen], found.distances[chosen]

    if len(samples) < k:
        return np.full(len(queries), np.inf)
    if cells(len(queries), samples) > tuning.DIRECT_CELLS:
        from nntui.engine.search.shortlists import choose_nearest

        return choose_nearest(queries, samples, k, choose)[1][:, -1]
    return np.partition(queries.distances_to(samples), k - 1, axis=1)[:, k - 1]


def within(
    queries: Points, samples: Points, radii: Floats, visit: Callable[[Ints, Ints, Floats], None]
) -> None:
    """Call `visit(queries, positions, distances)` on the pairs at most a query's radius apart.

    The pairs come in batches of bounded size, one at a time, in no set order and from any thread.
    """
    from nntui.engine.search.shortlists import visit_within

    visit_within(queries, samples, radii, visit)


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
    order = _by_distance(owners, distances)
    groups = tie_groups(owners[order], distances[order])
    places = groups * (positions.max(initial=0) + 1) + positions[order]
    chosen = _firsts(owners, order[np.argsort(places, kind="stable")], count, k)
    return positions[chosen], distances[chosen]


def _by_distance(owners: Ints, distances: Floats) -> Ints:
    """Sort by owner, then by distance. Several times quicker than `np.lexsort`."""
    order = np.argsort(distances)
    narrow = owners.astype(np.min_scalar_type(owners.max(initial=0)))  # sorted by radix
    return np.asarray(order[np.argsort(narrow[order], kind="stable")])


def _firsts(owners: Ints, order: Ints, count: int, k: int) -> Ints:
    """Shape (count, k): each owner's first k pairs in this order."""
    sizes = np.bincount(owners, minlength=count)
    return order[(np.cumsum(sizes) - sizes)[:, None] + np.arange(k)]
