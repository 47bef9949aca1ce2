"""Samples packed into leaves, to be searched in two passes.

The first pass bounds every pair, but keeps only each leaf's least bound, its *floor*. The second
goes back to the few leaves whose floors are low enough.
"""

from collections.abc import Iterator
from math import isqrt
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, blocks
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.bounds import Bounds, Packed
from nntui.engine.fast.search.screen import Candidates, in_batches, widened
from nntui.engine.fast.search.threads import side_by_side
from nntui.engine.rounding import Rounding

BLANK = -1
PACKING_COST = 32  # of a value, in cells of a matrix product


class FirstPass(NamedTuple):
    queries: Ints  # those for which the bounds hold; the other fields are about these
    packed: Packed
    sizes: Floats
    blur: Floats
    floors: Packed  # shape (leaves, queries)


def leaf_size(count: int, wanted: int, bounds: Bounds) -> int:
    """For finding `wanted` of `count` samples: it balances the floors against the second pass."""
    return min(isqrt(int(count / (wanted * bounds.revisit_cost))), count // (4 * wanted), 256) or 1


class Leaves:
    def __init__(self, rounding: Rounding, positions: Ints, bounds: Bounds) -> None:
        """`positions` has a row for each leaf, which may end in blanks."""
        self.positions, self.bounds = positions, bounds
        self.rounding, samples = rounding, rounding.samples
        self.packed = np.empty((*positions.shape, bounds.columns), bounds.precision)
        largest: list[float] = []

        def pack(part: slice) -> None:
            own = np.where(positions[part] == BLANK, positions[part, :1], positions[part])
            rows, packed = samples.rows.take(own.ravel(), axis=0), self.packed[part]
            with np.errstate(over="ignore"):
                largest.append(bounds.pack_samples(rows, packed.reshape(len(rows), -1)).max())

        parts = blocks(len(positions), self.packed[0].size)
        side_by_side(pack, parts, samples.rows.size * PACKING_COST)
        self.largest = max(largest)
        self.task_size = min(
            tuning.TASK_QUERIES,
            tuning.TASK_CELLS // self.packed.size,
            2 * tuning.HELD_PAIRS // len(positions),
        )

    def first_pass(self, rows: Floats, blur: Floats, visit: bool = True) -> FirstPass | None:
        """Without `visit`, the floors are left at their highest, for the caller to fill in."""
        bounds = self.bounds
        packed, sizes = np.empty((len(rows), bounds.columns), bounds.precision), np.empty(len(rows))
        for part in blocks(*rows.shape):
            sizes[part] = bounds.pack_queries(rows[part], packed[part])
        fits = np.flatnonzero(bounds.holds_for(np.maximum(sizes, self.largest)))
        if len(fits) == 0:
            return None
        if len(fits) < len(rows):
            packed, sizes = packed[fits], sizes[fits]
        if visit:
            floors = bounds.floors(self.packed, packed)
        else:
            floors = np.full((len(self.packed), len(fits)), bounds.highest, bounds.precision)
        return FirstPass(fits, packed, sizes, blur[fits], floors)

    def reach(self, bounds: Packed, sizes: Floats) -> Floats:
        return self.bounds.reach(bounds, sizes, self.largest)

    def limits(self, gaps: Floats, first: FirstPass) -> Packed:
        """The highest bound of any sample that is within these gaps, or ties with them."""
        return self.bounds.limits(widened(gaps, self.rounding, first.blur), first.sizes)

    def second_pass(self, first: FirstPass, limits: Packed, kept: Bools) -> Iterator[Candidates]:
        """The pairs within `limits`, for the queries that are `kept`. Limits may vary by leaf."""
        count = len(kept)
        leaves, owners = np.divmod(np.flatnonzero(first.floors <= limits), count)
        allowed = np.broadcast_to(limits, first.floors.shape)[leaves, owners]
        batches = in_batches(np.flatnonzero(kept), owners, self.positions.shape[1], count)
        for queries, mine, places in batches:
            found, positions = self._visit(leaves[mine], owners[mine], allowed[mine], first.packed)
            yield Candidates(first.queries[queries], places[found], positions)

    def _visit(
        self, leaves: Ints, owners: Ints, limits: Packed, queries: Packed
    ) -> tuple[Ints, Ints]:
        """The (owner, position) pairs within the limits, from visits that are sorted by leaf."""
        if len(leaves) == 0:
            return owners, leaves
        visited, grouped = bundled(leaves)
        (_, size), (_, slots, columns) = grouped.shape, self.packed.shape
        hits = []
        for part in blocks(len(visited), slots * (size + columns), tuning.TILE_CELLS):
            visitors = queries.take(owners[grouped[part]], axis=0)
            near = self.bounds.between(self.packed.take(visited[part], axis=0), visitors)
            inside = np.flatnonzero(near <= limits[grouped[part], None])
            hits.append(inside + part.start * size * slots)
        place, slot = np.divmod(np.concatenate(hits), slots)
        visits = grouped.take(place)
        positions = self.positions[leaves[visits], slot]
        real = (visits != BLANK) & (positions != BLANK)
        return owners[visits[real]], positions[real]


def bundled(leaves: Ints) -> tuple[Ints, Ints]:
    """Group the visits into bundles of one size, so that one call can multiply many leaves.

    Returns each bundle's leaf, and its visits, which may end in blanks.
    """
    visitors = np.bincount(leaves)
    size = 1 + len(leaves) // (2 * np.count_nonzero(visitors))
    bundles = -(-visitors // size)
    empty: Ints = bundles * size - visitors
    grouped, visits = np.full(bundles.sum() * size, BLANK), np.arange(len(leaves))
    grouped[visits + (np.cumsum(empty) - empty)[leaves]] = visits
    return np.repeat(np.arange(len(bundles)), bundles), grouped.reshape(-1, size)
