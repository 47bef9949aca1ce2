"""The sweep for few features. Each class has compact leaves of its own, with a box around each.

The leaf with the nearest box tells how far off the nearest sample can be. Few other boxes come
within that reach, so most pairs are never bounded at all.
"""

from collections.abc import Iterator
from math import isqrt

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, blocks
from nntui.engine.distances import Points, squared_length
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.bounds import Packed, SquareBounds
from nntui.engine.fast.search.leaves import BLANK, FirstPass, Leaves, bundled
from nntui.engine.fast.search.screen import Candidates, widened
from nntui.engine.fast.search.tiles import LOOSE
from nntui.engine.fast.search.tree import suits_a_tree
from nntui.engine.ordering import Order

BUFFER = 256  # numpy copies rows much shorter than its buffer to broadcast them, which is slow


def suits_boxes(samples: Points) -> bool:
    """They need quick products. Every query meets every box, so a tree wins in the end."""
    few = len(samples) <= tuning.BOX_SAMPLES * samples.width
    return few and samples.distance != "manhattan" and suits_a_tree(samples, 1)


class Boxes:
    """Shortlists each query's nearest of every class or, given its label, its d and s."""

    def __init__(self, order: Order, labels: Ints, query_labels: Ints | None) -> None:
        self.order, self.query_labels = order, query_labels
        self.classes, counts = np.unique(labels, return_counts=True)
        size = tuning.BOX_LEAF * isqrt(len(labels) // len(counts))
        self.spans = -(-counts // size)
        self.starts = np.cumsum(self.spans) - self.spans
        columns = np.ascontiguousarray(order.samples.rows.T)
        positions = np.full((self.spans.sum(), size), BLANK)
        by_class = np.split(np.argsort(labels), np.cumsum(counts)[:-1])
        for start, members in zip(self.starts, by_class, strict=True):
            positions[start:].ravel()[: len(members)] = _in_compact_runs(columns, members, size)
        values = columns.take(np.where(positions == BLANK, positions[:, :1], positions), axis=1)
        self.low, self.high = values.min(axis=2), values.max(axis=2)
        # Rounding by less than this gap adds only a few samples to a shortlist.
        self.harmless = np.median(squared_length((self.high - self.low).T)) / size
        self.leaves = Leaves(order, positions, self._bounds())
        self.task_size = min(tuning.BOX_QUERIES, tuning.HELD_PAIRS // len(positions))

    def _bounds(self) -> SquareBounds:
        """In float32, unless its rounding would do harm in a quarter of the boxes."""
        quick = SquareBounds(np.median(self.low, axis=1), np.float32)
        rounding = 8 * quick.error * squared_length(self.low.T - quick.centre)
        coarse = np.mean(rounding > self.harmless) > 0.25
        return SquareBounds(quick.centre, np.float64) if coarse else quick

    def candidates(self, task: Ints, rows: Floats) -> Iterator[Candidates]:
        leaves = self.leaves
        if (first := leaves.first_pass(rows, self.order.query_blur[task], visit=False)) is None:
            return
        asking, to_boxes = task[first.queries], self._gaps(rows[first.queries])

        def reach_after(visits: Bools) -> Floats:
            self._fill_floors(first, visits)
            return leaves.reach(self._least(first.floors, asking), first.sizes)

        homes = self._within(to_boxes, self._least(to_boxes, asking))
        guesses = widened(reach_after(homes), self.order, first.blur)
        gaps = reach_after(self._within(to_boxes, guesses) & ~homes)
        limits = leaves.limits(gaps, first)
        # A query is passed on if rounding would leave it a crowd, within a leaf or across many.
        farthest = leaves.reach(limits.min(axis=0), first.sizes)
        kept = farthest <= LOOSE * gaps.min(axis=0) + self.harmless
        limits = np.repeat(limits, self.spans, axis=0)
        kept &= np.count_nonzero(first.floors <= limits, axis=0) <= 2 * len(self.classes) + 8
        yield from leaves.second_pass(first, limits, kept)

    def _least(self, by_leaf: Packed, asking: Ints) -> Packed:
        """Shape (classes, queries). For d, the other classes share the least of them all."""
        by_class = np.array([each.min(axis=0) for each in np.split(by_leaf, self.starts[1:])])
        if self.query_labels is None:
            return by_class
        own = self.classes[:, None] == self.query_labels[asking]
        return np.where(own, by_class, np.where(own, np.inf, by_class).min(axis=0))

    def _within(self, by_leaf: Floats, by_class: Floats) -> Bools:
        parts = zip(np.split(by_leaf, self.starts[1:]), by_class, strict=True)
        return np.concatenate([each <= most for each, most in parts])

    def _gaps(self, rows: Floats) -> Floats:
        """Shape (leaves, queries): the gap to each box."""
        columns = np.ascontiguousarray(rows.T)
        gaps = np.zeros((self.spans.sum(), len(rows)))
        with np.errstate():  # which also restores the buffer
            np.setbufsize(BUFFER)
            for part in blocks(len(gaps), len(rows), tuning.TILE_CELLS // 8):
                sides = self.low[:, part, None], self.high[:, part, None]
                for column, low, high in zip(columns, *sides, strict=True):
                    outside = column.clip(low, high)
                    outside -= column
                    gaps[part] += np.square(outside, out=outside)
        return gaps

    def _fill_floors(self, first: FirstPass, visits: Bools) -> None:
        """Work out only these floors, by the product of `SquareBounds`."""
        if len(cells := np.flatnonzero(visits)) == 0:
            return
        leaves, owners = np.divmod(cells, len(first.queries))
        (visited, grouped), packed = bundled(leaves), self.leaves.packed
        floors = np.empty(grouped.shape, packed.dtype)
        parts = blocks(len(visited), packed.shape[1] * grouped.shape[1], tuning.TILE_CELLS)
        # Slot by slot, since the least is quickest to take down long columns.
        tile = np.empty((packed.shape[1], *floors[parts[0]].shape), packed.dtype)
        for part in parts:
            visitors = first.packed.take(owners[grouped[part]], axis=0)
            bounds = tile[:, : len(visitors)]
            np.matmul(packed.take(visited[part], axis=0), visitors.mT, out=bounds.swapaxes(0, 1))
            bounds.min(axis=0, out=floors[part])
        first.floors.put(cells, floors[grouped != BLANK])


def _in_compact_runs(columns: Floats, members: Ints, size: int) -> Ints:
    """Order them so that each run of `size` lies close, by halving along the widest feature."""
    if len(members) <= size:
        return members
    some = columns.take(members[:: 1 + len(members) // 32], axis=1)
    values = columns[(some.max(axis=1) - some.min(axis=1)).argmax()].take(members)
    half = -(-len(members) // size) // 2 * size
    members = members.take(values.argpartition(half))
    return np.concatenate(
        [_in_compact_runs(columns, each, size) for each in (members[:half], members[half:])]
    )
