"""One query at a time, as in a student's loop: the samples are packed once, and kept."""

from weakref import WeakKeyDictionary

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import DISTANCES, Points
from nntui.engine.fast.search.bounds import Bounds, Packed
from nntui.engine.fast.search.screen import widened
from nntui.engine.fast.search.tiles import quick_bounds
from nntui.engine.ordering import Order, Shortlist

_kept: WeakKeyDictionary[Points, tuple[Bounds, Packed, float]] = WeakKeyDictionary()


def _packed(samples: Points) -> tuple[Bounds, Packed, float]:
    """The bounds, a column for each sample, and the largest sample's size."""
    if samples not in _kept:
        bounds = next(quick_bounds(samples))
        packed = np.empty((len(samples), bounds.columns), bounds.precision, order="F")
        parts = blocks(*samples.rows.shape)
        largest = max(bounds.pack_samples(samples.rows[p], packed[p]).max() for p in parts)
        _kept[samples] = bounds, packed.T, largest
    return _kept[samples]


def nearest_to_one(query: Points, samples: Points, k: int) -> tuple[Ints, Floats]:
    order, only = Order(query, samples), np.zeros(1, dtype=np.intp)
    with np.errstate(over="ignore"):
        bounds, columns, largest = _packed(samples)
        row = np.empty((1, bounds.columns), bounds.precision)
        size = bounds.pack_queries(query.rows, row)
    if not bounds.holds_for(np.maximum(size, largest))[0]:
        return order.select(query.distances_to(samples), k)
    found = row[0] @ columns
    kth = found.min(keepdims=True) if k == 1 else np.partition(found, k - 1)[k - 1 : k]
    gap = widened(bounds.reach(kth, size, largest), order, order.query_blur)
    positions = np.flatnonzero(found <= bounds.limits(gap, size)[0])
    distances = DISTANCES[samples.distance](query.rows, samples.rows[positions])
    return order.decide(Shortlist(only, np.zeros_like(positions), positions, distances), k)
