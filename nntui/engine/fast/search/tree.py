"""A screen for few features: a k-d tree that all the queries descend together, level by level.

The tree is complete, so it needs no pointers: node i's children are 2i and 2i + 1 one level down.
"""

import math
from collections.abc import Iterator

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import Points
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.screen import Candidates, in_batches, widened
from nntui.engine.ordering import entries_within
from nntui.engine.rounding import Rounding

FARTHEST = np.finfo(np.float64).max  # beyond every sample, but short of a blank
LEVELS_BETWEEN_BOXES = 3  # a box rules out more than a cut does, but costs more to test


def suits_a_tree(samples: Points, k: int) -> bool:
    """A tree's work for a query multiplies with each feature, but hardly grows with the samples."""
    room = len(samples) / (tuning.TREE_SAMPLES * math.sqrt(k))
    return samples.width <= math.log(room, tuning.TREE_GROWTH)


class Tree:
    def __init__(self, rounding: Rounding, k: int) -> None:
        self.rounding, samples = rounding, rounding.samples
        count, self.width = samples.rows.shape
        self.distance, self.k = samples.distance, k
        self.depth = (count // max(tuning.TREE_LEAF, k // 2) or 1).bit_length() - 1
        leaves = 1 << self.depth
        size = -(-count // leaves)
        # Some samples go in twice to fill the leaves, and are blanked once the tree stands.
        sources = np.append(np.arange(count), np.linspace(0, count - 1, leaves * size - count))
        sources = sources.astype(np.intp)
        columns = np.ascontiguousarray(samples.rows.take(sources, axis=0).T)
        order = self._split(columns).reshape(leaves, size)
        self.positions, self.columns = sources[order], columns.take(order, axis=1)
        by_slot = np.ascontiguousarray(self.columns.transpose(2, 0, 1))
        self.boxes = [(by_slot.min(axis=0), by_slot.max(axis=0))]
        for _ in range(self.depth):
            low, high = self.boxes[0]
            joined = np.minimum(low[:, ::2], low[:, 1::2]), np.maximum(high[:, ::2], high[:, 1::2])
            self.boxes.insert(0, joined)
        self.columns[:, order >= count] = np.inf
        # Beyond this many nodes at once, a query is quicker by matrix products.
        self.most_nodes = 16 + (count // 32 + 16 * k) // size
        self.task_size = min(tuning.TREE_QUERIES, tuning.HELD_PAIRS // self.most_nodes)

    def _split(self, columns: Floats) -> Ints:
        """Halve every node along its widest feature. Return the samples in the leaves' order."""
        total = columns.shape[1]
        order = np.arange(total)
        self.cuts: list[tuple[Ints, Floats]] = []
        for level in range(self.depth):
            nodes = order.reshape(1 << level, -1)
            half = nodes.shape[1] // 2
            some = columns.take(nodes[:, :: max(1, half // 4)].T, axis=1)
            features = (some.max(axis=1) - some.min(axis=1)).argmax(axis=0)
            values = columns.take(nodes + total * features[:, None])
            moves = values.argpartition(half, axis=1) + np.arange(0, total, 2 * half)[:, None]
            self.cuts.append((features, values.take(moves[:, half])))
            order = order.take(moves.ravel())
        return order

    def candidates(self, rows: Floats, blur: Floats, gaps: Floats | None) -> Iterator[Candidates]:
        columns, nearest = np.ascontiguousarray(rows.T), gaps is None
        if gaps is None:
            gaps = self._first_guess(columns)
        gaps = np.minimum(widened(gaps, self.rounding, blur), FARTHEST)
        queries, owners, leaves = self._leaves_within(columns, gaps)
        for batch, mine, places in in_batches(queries, owners, self.columns.shape[2], len(rows)):
            found, positions, measured = self._visit(columns, gaps, owners[mine], leaves[mine])
            if nearest and self.k == 1:  # the guess can now be bettered, which spares some sorting
                np.minimum.at(gaps, found, measured)
                close = measured <= widened(gaps, self.rounding, blur)[found]
                found, positions = found[close], positions[close]
            yield Candidates(batch, places[found], positions)

    def _visit(
        self, columns: Floats, gaps: Floats, owners: Ints, leaves: Ints
    ) -> tuple[Ints, Ints, Floats]:
        """The owner, position and gap of each pair in these leaves that is within `gaps`."""
        found = []
        for part in blocks(len(owners), self.columns.shape[2], tuning.TILE_CELLS // 8):
            mine, theirs = owners[part], leaves[part]
            near = self._to_samples(columns, mine, self.columns, theirs)
            visit, slot = entries_within(near, gaps[mine])
            found.append((mine[visit], self.positions[theirs[visit], slot], near[visit, slot]))
        owners, positions, measured = map(np.concatenate, zip(*found, strict=True))
        return owners, positions, measured

    def _past_cuts(self, level: int, columns: Floats, owners: Ints, nodes: Ints) -> Floats:
        features, values = self.cuts[level]
        at: Floats = columns.take(features.take(nodes) * columns.shape[1] + owners)
        return at - values.take(nodes)

    def _first_guess(self, columns: Floats) -> Floats:
        """The k-th gap within the node that each query falls in, which has several times k rows."""
        size = self.columns.shape[2]
        rise = min((tuning.TREE_HOME * (self.k + 2) // size).bit_length(), self.depth)
        owners = np.arange(columns.shape[1])
        nodes = np.zeros_like(owners)
        for level in range(self.depth - rise):
            nodes = 2 * nodes + (self._past_cuts(level, columns, owners, nodes) >= 0)
        homes, gaps = self.columns.reshape(self.width, -1, size << rise), np.empty(len(owners))
        for part in blocks(len(owners), size << rise, tuning.TILE_CELLS // 8):
            near = self._to_samples(columns, owners[part], homes, nodes[part])
            gaps[part] = np.partition(near, self.k - 1, axis=1)[:, self.k - 1]
        return gaps

    def _leaves_within(self, columns: Floats, gaps: Floats) -> tuple[Ints, Ints, Ints]:
        """The queries that stay within `most_nodes`, and their (owner, leaf) pairs."""
        owners = np.arange(len(gaps))
        nodes, kept = np.zeros_like(owners), np.ones(len(gaps), dtype=bool)
        for level in range(self.depth):
            past = self._past_cuts(level, columns, owners, nodes)
            nodes = 2 * nodes + (past >= 0)
            both = np.flatnonzero(self._terms(past) <= gaps.take(owners))
            owners, nodes = np.append(owners, owners[both]), np.append(nodes, nodes[both] ^ 1)
            if (self.depth - 1 - level) % LEVELS_BETWEEN_BOXES == 0:
                near = self._to_boxes(level + 1, columns, owners, nodes) <= gaps.take(owners)
                kept &= np.bincount(owners[near], minlength=len(gaps)) <= self.most_nodes
                onward = np.flatnonzero(near & kept.take(owners))
                owners, nodes = owners[onward], nodes[onward]
        return np.flatnonzero(kept), owners, nodes

    def _terms(self, differences: Floats) -> Floats:
        """Each feature's part of a gap. Overwrites the differences."""
        term = np.abs if self.distance == "manhattan" else np.square
        return np.asarray(term(differences, out=differences))

    def _to_boxes(self, level: int, columns: Floats, owners: Ints, nodes: Ints) -> Floats:
        gaps = np.zeros(len(owners))
        for column, low, high in zip(columns, *self.boxes[level], strict=True):
            at = column.take(owners)
            gaps += self._terms(np.minimum(np.maximum(at, low.take(nodes)), high.take(nodes)) - at)
        return gaps

    def _to_samples(self, columns: Floats, owners: Ints, groups: Floats, nodes: Ints) -> Floats:
        gaps = np.zeros((len(owners), groups.shape[2]))
        for column, samples in zip(columns, groups, strict=True):
            differences = samples.take(nodes, axis=0)
            differences -= column.take(owners)[:, None]
            gaps += self._terms(differences)
        return gaps
