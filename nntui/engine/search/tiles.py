"""A screen in two passes, for any number of features.

The samples are dealt into leaves. The first pass bounds every pair, but keeps only each leaf's
least bound, its floor. The second goes back to the few leaves whose floors are low enough.
"""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import Points
from nntui.engine.search import tuning
from nntui.engine.search.bounds import Bounds, Packed
from nntui.engine.search.screen import Candidates, in_batches, widened
from nntui.engine.search.threads import side_by_side

PACKING_COST = 32  # of a value, in cells of a matrix product
BLUR = 1.002  # a gap that is less certain than this may owe its crowd to rounding


class Tiles:
    def __init__(self, samples: Points, k: int, bounds: Bounds, last_resort: bool) -> None:
        self.count, self.width = samples.rows.shape
        self.distance, self.k, self.bounds = samples.distance, k, bounds
        self.last_resort = last_resort
        # This size balances the handling of the floors against the second pass.
        size = isqrt(int(self.count / (k * bounds.revisit_cost)))
        leaves = -(-self.count // (min(size, self.count // (4 * k), 256) or 1))
        size = -(-self.count // leaves)
        # Dealt like cards, so that a sorted file does not put all k neighbours in one leaf.
        self.positions = np.arange(leaves)[:, None] + leaves * np.arange(size)
        self.leaves = np.empty((leaves, size, bounds.columns), bounds.precision)
        largest: list[float] = []

        def pack(part: slice) -> None:
            own = self.positions[part]
            own = np.where(own < self.count, own, own[:, :1])  # a short leaf repeats its first
            rows, packed = samples.rows.take(own.ravel(), axis=0), self.leaves[part]
            with np.errstate(over="ignore"):
                largest.append(bounds.pack_samples(rows, packed.reshape(len(rows), -1)).max())

        side_by_side(pack, blocks(leaves, size * self.width), samples.rows.size * PACKING_COST)
        self.largest = max(largest)
        self.task_size = min(
            tuning.TASK_QUERIES,
            tuning.TASK_CELLS // self.leaves.size,
            4 * tuning.HELD_PAIRS // leaves,
        )

    def candidates(self, rows: Floats, gaps: Floats | None) -> Iterator[Candidates]:
        bounds = self.bounds
        packed, sizes = np.empty((len(rows), bounds.columns), bounds.precision), np.empty(len(rows))
        for part in blocks(*rows.shape):
            sizes[part] = bounds.pack_queries(rows[part], packed[part])
        fits = np.flatnonzero(bounds.holds_for(np.maximum(sizes, self.largest)))
        if len(fits) == 0:
            return
        if len(fits) < len(rows):
            packed, sizes = packed[fits], sizes[fits]
        floors = bounds.floors(self.leaves, packed)
        if gaps is None:  # k leaves hold k different samples, so the k-th floor is enough
            gaps = bounds.reach(_kth_smallest(floors, self.k), sizes, self.largest)
        else:
            gaps = gaps[fits]
        gaps = widened(gaps, self.distance, self.width)
        limits = bounds.limits(gaps, sizes)
        leaves, owners = np.divmod(np.flatnonzero(floors <= limits), len(fits))
        visits = np.bincount(owners, minlength=len(fits))
        kept = np.ones(len(fits), dtype=bool)
        if not self.last_resort:
            crowded = np.flatnonzero(visits > self.k + len(floors) // 2)
            blur = bounds.reach(limits[crowded], sizes[crowded], self.largest)
            kept[crowded] = blur <= BLUR * gaps[crowded]
        batches = in_batches(np.flatnonzero(kept), owners, self.leaves.shape[1], len(fits))
        for queries, mine, places in batches:
            found, positions = self._revisit(leaves[mine], owners[mine], packed, limits)
            yield Candidates(fits[queries], places[found], positions)

    def _revisit(
        self, leaves: Ints, owners: Ints, packed: Packed, limits: Packed
    ) -> tuple[Ints, Ints]:
        """The (owner, position) pairs within the limits, from visits that are sorted by leaf."""
        if len(leaves) == 0:
            return owners, leaves
        # A leaf's visitors go in bundles of one size, so one call multiplies many leaves.
        visitors = np.bincount(leaves)
        size = 1 + len(leaves) // (2 * np.count_nonzero(visitors))
        bundles = -(-visitors // size)
        empty: Ints = bundles * size - visitors
        empty_before = np.cumsum(empty) - empty
        seats: Ints = np.full((bundles.sum(), size), -1)
        seats.ravel()[np.arange(len(leaves)) + empty_before[leaves]] = owners
        hosts = np.repeat(np.arange(len(bundles)), bundles)
        allowed = limits[seats, None]
        _, leaf_size, columns = self.leaves.shape
        hits = []
        for part in blocks(len(hosts), leaf_size * (size + columns), tuning.TILE_CELLS):
            near = self.bounds.between(self.leaves[hosts[part]], packed.take(seats[part], axis=0))
            hits.append(np.flatnonzero(near <= allowed[part]) + part.start * size * leaf_size)
        seat, slot = np.divmod(np.concatenate(hits), leaf_size)
        owners, positions = seats.take(seat), self.positions[hosts[seat // size], slot]
        real = (owners >= 0) & (positions < self.count)
        return owners[real], positions[real]


def _kth_smallest(floors: Packed, k: int) -> Packed:
    if k == 1:
        return np.asarray(floors.min(axis=0))
    by_query = floors.T.copy()
    by_query.partition(k - 1, axis=1)
    return by_query[:, k - 1]
