"""Samples in order of distance. Of equally near samples, the first wins."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.ties import ExactDistances, Pairs, by_distance


class Shortlist(NamedTuple):
    """Every pair that matters for some of the queries, and perhaps a few more."""

    queries: Ints
    owners: Ints  # for each pair, its query's place in `queries`
    positions: Ints
    distances: Floats


class Order(ExactDistances):
    """Puts the samples in order for each query."""

    @cached_property
    def query_blur(self) -> Floats:
        return self.blur(self.queries)

    def kth_limits(self, queries: Ints, distances: Floats, k: int) -> Floats:
        """No sample beyond these can be among the k nearest."""
        kth = distances.min(axis=1) if k == 1 else np.partition(distances, k - 1)[:, k - 1]
        return self.limit(kth, self.query_blur[queries])

    def select(self, distances: Floats, k: int) -> tuple[Ints, Floats]:
        """The k nearest, from every pair's distance. Only the likely ones get sorted."""
        queries = np.arange(len(distances))
        owners, positions = entries_within(distances, self.kth_limits(queries, distances, k))
        return self.decide(Shortlist(queries, owners, positions, distances[owners, positions]), k)

    def places_in(self, found: Shortlist) -> Ints:
        asking = found.queries[found.owners]
        pairs = Pairs(asking + len(self.samples), found.positions, found.distances)
        return self.places(pairs, self.query_blur[asking], found.owners)

    def decide(self, found: Shortlist, k: int) -> tuple[Ints, Floats]:
        """The positions and distances of each query's k nearest in its shortlist."""
        if not self.as_written:  # a chain of near ties must not depend on the shortlist's length
            order = by_distance(found.owners, found.distances)
            kth = found.distances[firsts(found.owners, order, len(found.queries), k)[:, -1]]
            kept = found.distances <= self.limit(kth, self.query_blur[found.queries])[found.owners]
            queries, owners, positions, distances = found
            found = Shortlist(queries, owners[kept], positions[kept], distances[kept])
        if k == 1 and len(found.owners) == len(found.queries):  # there is nothing to compare
            order = np.argsort(found.owners)
        else:
            order = np.argsort(self.places_in(found) * len(self.samples) + found.positions)
        chosen = firsts(found.owners, order, len(found.queries), k)
        return found.positions[chosen], found.distances[chosen]


def entries_within(distances: Floats, limits: Floats) -> tuple[Ints, Ints]:
    """The rows and columns of the distances that are at most their row's limit."""
    rows, columns = np.divmod(np.flatnonzero(distances <= limits[:, None]), distances.shape[1])
    return rows, columns


def firsts(owners: Ints, order: Ints, count: int, k: int) -> Ints:
    """Shape (count, k): each owner's first k pairs in this order."""
    sizes = np.bincount(owners, minlength=count)
    return order[(np.cumsum(sizes) - sizes)[:, None] + np.arange(k)]
