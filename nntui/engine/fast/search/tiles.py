"""A screen for any number of features: bound every pair, a tile at a time."""

from collections.abc import Iterator

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.distances import Points, manhattan
from nntui.engine.fast.search.bounds import Bounds, Packed, SquareBounds
from nntui.engine.fast.search.leaves import BLANK, Leaves, leaf_size
from nntui.engine.fast.search.manhattan import AbsoluteBounds, GridBounds
from nntui.engine.fast.search.screen import Candidates

BLUR = 1.002  # with bounds looser than this, a long shortlist may be due to rounding
ROWS_FOR_A_CENTRE = 63


class Tiles:
    def __init__(self, samples: Points, k: int, bounds: Bounds, last_resort: bool) -> None:
        self.k, self.last_resort = k, last_resort
        count = len(samples)
        leaves = -(-count // leaf_size(count, k, bounds))
        # Consecutive rows go to different leaves, or a sorted file would put all k in one.
        positions = np.arange(leaves)[:, None] + np.arange(0, count, leaves)
        self.leaves = Leaves(samples, np.where(positions < count, positions, BLANK), bounds)
        self.task_size = self.leaves.task_size

    def candidates(self, rows: Floats, gaps: Floats | None) -> Iterator[Candidates]:
        leaves = self.leaves
        if (first := leaves.first_pass(rows)) is None:
            return
        queries, _, sizes, floors = first
        # k leaves hold k different samples, so the k-th floor reaches far enough.
        gaps = leaves.reach(_kth_smallest(floors, self.k), sizes) if gaps is None else gaps[queries]
        limits = leaves.limits(gaps, sizes)
        kept = self.last_resort | (leaves.reach(limits, sizes) <= BLUR * gaps)
        if not kept.all():
            kept |= np.count_nonzero(floors <= limits, axis=0) <= self.k + len(floors) // 2
        yield from leaves.second_pass(first, limits, kept)


def _kth_smallest(floors: Packed, k: int) -> Packed:
    if k == 1:
        return np.asarray(floors.min(axis=0))
    by_query = floors.T.copy()
    by_query.partition(k - 1, axis=1)
    return by_query[:, k - 1]


def quick_bounds(samples: Points) -> Iterator[Bounds]:
    """Those that are worth a try, the quickest first."""
    some, centre = _some_and_centre(samples.rows)
    if samples.distance != "manhattan":
        yield SquareBounds(centre, np.float32)
        return
    if (grid := GridBounds(samples.rows)).resolves(np.median(manhattan(some, centre))):
        yield grid
    yield AbsoluteBounds(centre, np.float32)


def finest_bounds(queries: Points) -> Bounds:
    """Rounding grows with the distance from the centre, so put it among the queries in need."""
    kind = AbsoluteBounds if queries.distance == "manhattan" else SquareBounds
    return kind(_some_and_centre(queries.rows)[1], np.float64)


def _some_and_centre(rows: Floats) -> tuple[Floats, Floats]:
    """A few rows and their median, which no outlier can drag away from the rest."""
    some = rows[:: max(1, len(rows) // ROWS_FOR_A_CENTRE)]
    return some, np.sort(some, axis=0)[len(some) // 2]
