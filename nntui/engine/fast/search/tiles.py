"""A screen for any number of features: bound every pair, a tile at a time."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points, manhattan
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.bounds import Bounds, Packed, SquareBounds
from nntui.engine.fast.search.leaves import BLANK, Leaves, leaf_size
from nntui.engine.fast.search.manhattan import AbsoluteBounds, GridBounds
from nntui.engine.fast.search.screen import Candidates
from nntui.engine.rounding import Rounding

LOOSE = 1.002  # with bounds looser than this, a long shortlist may be due to rounding
ROWS_FOR_A_CENTRE, MOST_GROUPS = 63, 1000


class Tiles:
    def __init__(self, rounding: Rounding, k: int, bounds: Bounds, last_resort: bool) -> None:
        self.k, self.last_resort = k, last_resort
        count = len(rounding.samples)
        leaves = -(-count // leaf_size(count, k, bounds))
        # Consecutive rows go to different leaves, or a sorted file would put all k in one.
        positions = np.arange(leaves)[:, None] + np.arange(0, count, leaves)
        self.leaves = Leaves(rounding, np.where(positions < count, positions, BLANK), bounds)
        self.task_size = self.leaves.task_size

    def candidates(self, rows: Floats, blur: Floats, gaps: Floats | None) -> Iterator[Candidates]:
        leaves = self.leaves
        if (first := leaves.first_pass(rows, blur)) is None:
            return
        queries, _, sizes, _, floors = first
        # k leaves hold k different samples, so the k-th floor reaches far enough.
        gaps = leaves.reach(_kth_smallest(floors, self.k), sizes) if gaps is None else gaps[queries]
        limits = leaves.limits(gaps, first)
        kept = self.last_resort | (leaves.reach(limits, sizes) <= LOOSE * gaps)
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


def bounds_among(queries: Points, precision: type[np.floating[Any]]) -> Bounds:
    """Rounding grows with the distance from the centre, so put it among the queries in need."""
    kind = AbsoluteBounds if queries.distance == "manhattan" else SquareBounds
    return kind(_some_and_centre(queries.rows)[1], precision)


def far_groups(rows: Floats) -> list[Ints]:
    """The rows in groups that lie far apart in their widest feature, such as a timestamp."""
    values = rows[:, np.ptp(rows, axis=0).argmax()]
    order = np.argsort(values)
    steps = np.diff(values[order])
    groups = np.split(order, np.flatnonzero(steps > steps.sum() / MOST_GROUPS) + 1)
    return [each for each in groups if len(each) >= tuning.GROUP_QUERIES]


def _some_and_centre(rows: Floats) -> tuple[Floats, Floats]:
    """A few rows and their median, which no outlier can drag away from the rest."""
    some = rows[:: max(1, len(rows) // ROWS_FOR_A_CENTRE)]
    return some, np.sort(some, axis=0)[len(some) // 2]
