"""The rule for ties: floats decide where they safely can, and whole numbers settle the rest.

Iris has one decimal, so many of its distances are equal on paper and a few bits apart in floats.
Beside a column of timestamps, distances that differ on paper can be the same float.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.decimals import Wholes, as_whole_numbers, sums_of_powers
from nntui.engine.rounding import Range, Rounding

# For sums of computed values, such as weights and centres, which were never written down.
TOLERANCE = 1e-12


def places(
    ranges: Range,
    exact: Callable[[Ints], Wholes] | None,
    owners: Ints | None = None,
    firsts: int | None = None,
) -> Ints:
    """Whole numbers that compare as the true values do, given the range that each lies in.

    Values whose ranges overlap are passed to `exact`, which returns keys to sort them by; without
    it, they tie. With `owners`, the order is by owner first. With `firsts`, only comparisons
    between one of that many first values and another value need be right.
    """
    order = np.argsort(ranges[0]) if owners is None else by_distance(owners, ranges[0])
    low, high = ranges[0][order], ranges[1][order]
    starts = np.ones(len(order), dtype=bool)
    if owners is None:
        starts[1:] = low[1:] > np.maximum.accumulate(high)[:-1]
    else:  # one owner's distances share a blur, so their ranges are in order at both ends
        starts[1:] = (low[1:] > high[:-1]) | (np.diff(owners[order]) > 0)
    runs, found = np.cumsum(starts), np.empty_like(order)
    if exact and not starts.all():
        sizes = np.bincount(runs)
        doubtful = (sizes > 1) & (np.bincount(runs, low < high) > 0)
        if firsts is not None:
            doubtful &= np.bincount(runs, order < firsts) > 0
        if len(which := np.flatnonzero(doubtful[runs])):
            keys = np.unique(exact(order[which]), return_inverse=True)[1]
            runs *= keys.max() + 1
            runs[which] += keys
    found[order] = runs
    return found


def by_distance(owners: Ints, distances: Floats) -> Ints:
    """Sort by owner, then by distance. Several times quicker than `np.lexsort`."""
    order = np.argsort(distances)
    narrow = owners.astype(np.min_scalar_type(owners.max(initial=0)))  # sorted by radix
    return np.asarray(order[np.argsort(narrow[order], kind="stable")])


def first_smallest(values: Floats) -> Ints:
    """Along the last axis, the position of the first computed value that ties with the least."""
    limit = values.min(axis=-1, keepdims=True) * (1 + TOLERANCE)
    return np.asarray((values <= limit).argmax(axis=-1))


class Pairs(NamedTuple):
    """Samples are numbered from 0, and the queries after them."""

    first: Ints
    second: Ints
    distances: Floats

    def take(self, which: Ints | Bools) -> "Pairs":
        return Pairs(self.first[which], self.second[which], self.distances[which])


class ExactDistances(Rounding):
    """A *gap* is a Manhattan distance or a squared Euclidean one, in a unit that makes it whole."""

    @property
    def power(self) -> int:
        return 1 if self.distance == "manhattan" else 2

    def gaps_within(self, ranges: Range) -> Floats | None:
        """Where the data have few decimals, each range holds only one possible gap."""
        mine, theirs = self.queries.decimal_places, self.samples.decimal_places
        if mine is None or theirs is None:
            return None
        low, high = ((each * 10.0 ** max(mine, theirs)) ** self.power for each in ranges)
        return (
            np.rint(high)
            if (high <= low + 0.25).all() and not (high[high < np.inf] > 2**50).any()
            else None
        )

    def gaps(self, first: Ints, second: Ints) -> Wholes:
        count = len(self.samples)
        used = np.zeros(count + len(self.queries), dtype=bool)
        used[first] = used[second] = True
        rows = np.concatenate([self.samples.rows[used[:count]], self.queries.rows[used[count:]]])
        at = np.cumsum(used) - 1
        return sums_of_powers(as_whole_numbers(rows), at[first], at[second], self.power)

    def places(self, pairs: Pairs, blur: Floats, owners: Ints) -> Ints:
        """The pairs' places by owner, and then by true distance."""
        low, high = self.range(pairs.distances, blur)

        def exact(which: Ints) -> Wholes:
            gaps = self.gaps_within((low[which], high[which]))
            return self.gaps(pairs.first[which], pairs.second[which]) if gaps is None else gaps

        return places((low, high), exact if self.as_written else None, owners)
