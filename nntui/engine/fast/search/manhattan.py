"""Bounds for Manhattan distance, which no matrix product gives.

They use |q − x| = 2 max(q, x) − q − x, which spares a pass over every pair of features. A packed
row ends with the sum of its features.
"""

from typing import Any

import numpy as np

from nntui.engine.arrays import Floats, blocks
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.bounds import Bounds, FloatBounds, Packed
from nntui.engine.fast.search.screen import UNDERFLOW, float64_error

MOST_STEPS = np.iinfo(np.uint16).max


class _ByMaxima(Bounds):
    def floors(self, leaves: Packed, queries: Packed) -> Packed:
        count, size, columns = leaves.shape
        floors = np.empty((count, len(queries)), self.precision)
        features = np.ascontiguousarray(queries.T)
        features, sums = features[:-1], features[-1]
        height = max(1, 2 * tuning.TILE_CELLS // features.nbytes)
        tile = np.empty((height, *features.shape), self.precision)
        for part in blocks(count, size * len(queries), tuning.TILE_CELLS):
            samples = leaves[part].reshape(-1, columns)
            totals = np.empty((len(samples), len(queries)), self.precision)
            for rows in blocks(len(samples), 1, height):
                larger = tile[: rows.stop - rows.start]
                larger[...] = samples[rows, :-1, None]  # `maximum` is slow to broadcast for itself
                np.maximum(larger, features, out=larger)
                np.add.reduce(larger, axis=1, dtype=self.precision, out=totals[rows])
            bounds = _from_totals(totals, samples[:, -1:], sums)
            np.minimum.reduce(bounds.reshape(-1, size, len(queries)), axis=1, out=floors[part])
        return floors

    def between(self, leaves: Packed, bundles: Packed) -> Packed:
        totals = np.empty((*bundles.shape[:2], leaves.shape[1]), self.precision)
        for part in blocks(bundles.shape[1], leaves.size, tuning.TILE_CELLS):
            larger = np.maximum(leaves[:, None, :, :-1], bundles[:, part, None, :-1])
            totals[:, part] = np.einsum("...i->...", larger)
        return _from_totals(totals, leaves[:, None, :, -1], bundles[:, :, -1:])


def _from_totals(totals: Packed, sample_sums: Packed, query_sums: Packed) -> Packed:
    totals += totals
    totals -= sample_sums
    totals -= query_sums
    return totals


class GridBounds(_ByMaxima):
    """Counts steps on a grid, in 16 bits. A sum may wrap round on the way, but ends in range.

    A query is moved into the samples' box. That takes the same from all its gaps: its size.
    """

    precision, highest = np.uint16, MOST_STEPS

    def __init__(self, samples: Floats) -> None:
        self.low, self.high, self.width = samples.min(axis=0), samples.max(axis=0), samples.shape[1]
        self.step = max((self.high - self.low).sum() / (MOST_STEPS - self.width), UNDERFLOW)
        self.columns, self.revisit_cost = self.width + 1, (self.width + 30) / 4

    def resolves(self, usual_gap: float) -> bool:
        """False if outliers or many features make the steps too coarse to be worth a try."""
        return bool(self.width * self.step / tuning.GRID_BLUR <= usual_gap)

    def pack_samples(self, rows: Floats, packed: Packed) -> Floats:
        packed[:, :-1] = np.rint((rows - self.low) / self.step)
        packed[:, -1] = np.einsum("ij->i", packed[:, :-1])
        return np.zeros(len(rows))

    def pack_queries(self, rows: Floats, packed: Packed) -> Floats:
        inside = np.minimum(np.maximum(rows, self.low), self.high)
        self.pack_samples(inside, packed)
        return np.asarray(np.einsum("ij->i", np.abs(rows - inside)))

    def limits(self, gaps: Floats, sizes: Floats) -> Packed:
        steps = (gaps - sizes * (1 - float64_error(self.width))) / self.step + self.width + 1
        return np.asarray(steps.clip(0, MOST_STEPS).astype(np.uint16))

    def reach(self, bounds: Packed, sizes: Floats, largest_sample: float) -> Floats:
        return np.asarray((bounds + np.float64(self.width + 1)) * self.step + sizes)


class AbsoluteBounds(_ByMaxima, FloatBounds):
    """The gap less its worst error, 2γ(|q| + |x|). For data too uneven for the grid."""

    def __init__(self, centre: Floats, precision: type[np.floating[Any]]) -> None:
        super().__init__(centre, precision)
        self.columns, self.revisit_cost = self.width + 1, (self.width + 30) / 4

    def pack_samples(self, rows: Floats, packed: Packed) -> Floats:
        packed[:, :-1] = centred = rows - self.centre
        sizes = np.einsum("ij->i", np.abs(centred))
        packed[:, -1] = np.einsum("ij->i", centred) + 2 * self.error * sizes
        return np.asarray(sizes)

    def limits(self, gaps: Floats, sizes: Floats) -> Packed:
        return self._rounded_up(gaps)

    def reach(self, bounds: Packed, sizes: Floats, largest_sample: float) -> Floats:
        return np.asarray((bounds + 8 * self.error * sizes + self.underflow) / (1 - 4 * self.error))
