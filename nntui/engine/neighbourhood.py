"""A flat picture of one sample's surroundings, in which every distance from it is true.

A projection shortens some distances more than others, so the nearest sample seldom looks nearest.
Here only each neighbour's direction comes from a projection.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.projection import principal_components

GUIDES = 40  # the nearest samples, whose offsets choose the projection
NEAREST, MOST_DRAWN = 300, 2000


@dataclass(frozen=True, eq=False)
class Neighbourhood:
    sample: Points
    training: Points
    distances: Floats  # from the sample to each training sample; ∞ leaves one out

    def places(self, positions: Ints) -> Floats:
        """Shape (len(positions), 2), with the sample at (0, 0)."""
        flat = self._offsets(positions) @ self._projection
        angles = np.arctan2(flat[:, 1], flat[:, 0])
        return np.asarray(self.distances[positions] * [np.cos(angles), np.sin(angles)]).T

    def within(self, radius: float) -> tuple[Ints, int]:
        """The positions to draw, and how many lie this near. A crowd is thinned out evenly."""
        inside = np.flatnonzero(self.distances <= radius)
        if len(inside) <= MOST_DRAWN:
            return inside, len(inside)
        spread = inside[:: -(-len(inside) // (MOST_DRAWN - NEAREST))]
        return np.union1d(self._nearest(NEAREST), spread), len(inside)

    def reach(self, count: int) -> float:
        """The radius that holds this many samples."""
        return float(self.distances[self._nearest(count)].max())

    def _nearest(self, count: int) -> Ints:
        count = min(count, int(np.isfinite(self.distances).sum()))
        return np.sort(np.argpartition(self.distances, count - 1)[:count])

    def _offsets(self, positions: Ints) -> Floats:
        return np.asarray(self.training.rows[positions] - self.sample.rows[0])

    @cached_property
    def _projection(self) -> Floats:
        """Up to two features keep their directions. More are spread around the sample."""
        if (width := self.sample.width) <= 2:
            return np.eye(width, 2)
        offsets = self._offsets(self._nearest(GUIDES))
        offsets /= np.maximum(np.abs(offsets).max(axis=1, keepdims=True), np.finfo(float).tiny)
        # Neighbours often lie to one side. Looking towards that side spreads them all around.
        side = offsets.mean(axis=0)
        offsets -= np.outer(offsets @ side, side) / (side @ side or 1.0)
        directions = principal_components(np.vstack([offsets, -offsets])).directions
        spreads = np.linalg.norm(offsets @ directions, axis=0)
        return np.asarray(directions / np.maximum(spreads, 1e-3 * spreads[0] + 1e-9))
