"""Repeated rows. A thousand copies of one row would put a million pairs on a shortlist."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntui.engine.arrays import Bools, Floats, Ints, blocks

Hashes = NDArray[np.uint64]


class Copies(NamedTuple):
    """Sets of rows that are equal, and have the same label if they have labels.

    Equal rows may be left in separate sets, which only costs time.
    """

    order: Ints  # the rows, set by set, and in their own order within a set
    starts: Bools  # where in `order` a set begins

    @property
    def originals(self) -> Ints:
        return self.order[self.starts]

    @property
    def counts(self) -> Ints:
        return np.diff(np.flatnonzero(self.starts), append=len(self.order))

    @property
    def sets(self) -> Ints:
        """For each row, the place of its original in `originals`."""
        sets = np.empty_like(self.order)
        sets[self.order] = np.cumsum(self.starts) - 1
        return sets

    def first(self, count: int) -> Ints:
        """The first few copies of every row, in their own order."""
        places = np.arange(len(self.order))
        earlier = places - np.maximum.accumulate(places * self.starts)
        return np.sort(self.order[earlier < count])


def find_copies(rows: Floats, labels: Ints | None = None) -> Copies:
    count = len(rows)
    order, starts = np.arange(count), np.ones(count, dtype=bool)
    if np.diff(np.sort(_hashes(rows.take(_sampled_rows(count), axis=0)))).all():
        return Copies(order, starts)
    hashes = np.concatenate([_hashes(rows[part]) for part in blocks(*rows.shape)])
    if labels is not None:
        hashes += labels.astype(np.uint64)
    order = np.argsort(hashes, kind="stable")
    suspects = np.flatnonzero(np.diff(hashes[order]) == 0)
    for part in blocks(len(suspects), rows.shape[1]):
        before, after = order[suspects[part]], order[suspects[part] + 1]
        # Equal rows with equal hashes have equal labels.
        starts[suspects[part] + 1] = (rows[before] != rows[after]).any(axis=1)
    return Copies(order, starts)


@lru_cache(maxsize=512)
def _sampled_rows(count: int) -> Ints:
    """If copies are common enough to matter, about √n random rows will hold two that match."""
    return np.random.default_rng(0).choice(count, min(count, 4 * isqrt(count)), replace=False)


def _hashes(rows: Floats) -> Hashes:
    bits = np.ascontiguousarray(rows, dtype=np.float64).view(np.uint64)
    # Whole numbers differ only in their high bits, which a product would push off the end.
    return np.asarray(np.einsum("ij,j->i", bits ^ (bits >> np.uint64(32)), _weights(rows.shape[1])))


@lru_cache(maxsize=8)
def _weights(width: int) -> Hashes:
    return np.random.PCG64(0).random_raw(width) | np.uint64(1)
