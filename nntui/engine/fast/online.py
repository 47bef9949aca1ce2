"""The online protocol for large data, a block of arrivals at a time.

Nearest distances only shrink. So whatever can change a sample's score during a block lies within
the distances that it had at the start, and one search finds all those pairs.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Literal, NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import TrainingSet, with_test_sample
from nntui.engine.decimals import Wholes
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import keys_from_floats
from nntui.engine.fast.search import classes, tuning
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.measures import Measure
from nntui.engine.rounding import Range
from nntui.engine.ties import ExactDistances, places
from nntui.progress import portion

Side = Literal["left", "right"]
Counter = Callable[[TrainingSet, Points, Measure, Ints], tuple[Floats, Floats, Ints, Ints]]


class _NearerPairs(NamedTuple):
    """Pairs in which the other is nearer to the sample than its neighbour before the block."""

    samples: Ints
    others: Ints
    distances: Floats

    def take(self, which: Ints | Bools) -> "_NearerPairs":
        return _NearerPairs._make(each[which] for each in self)


class _TooMany(Exception):
    """The block has too many such pairs, as when a sorted file reaches a new class."""


def count_online(
    points: Points, labels: Ints, measure: Measure, count_one: Counter
) -> tuple[Ints, Ints]:
    """(below, equal) for each sample on its arrival. `count_one` settles those left in doubt."""
    count = len(points)
    different, same = np.full((2, count), np.inf)
    below, equal = np.empty((2, count), dtype=np.intp)
    seen, size = 0, tuning.FIRST_ARRIVALS
    while seen < count:
        end = _end_of_block(labels, seen, size)
        old, new, so_far = slice(seen), slice(seen, end), slice(end)
        start, middle, stop = seen**2, (seen**2 + end**2) / 2, end**2
        with portion(start / count**2, middle / count**2):
            different[new], same[new] = classes.different_and_same(
                points[new], labels[new], points[old], labels[old]
            )
        nearest = different[so_far], same[so_far]
        try:
            with portion(middle / count**2, stop / count**2):
                pairs = _nearer_pairs(points[so_far], labels[so_far], nearest, seen)
        except _TooMany:
            size = max(1, size // 8)
            continue
        start_of_block = TrainingSet(points[so_far], labels[so_far], labels.max() + 1, *nearest)
        below[new], equal[new], doubtful = _count_block(pairs, start_of_block, seen, measure)
        for arrival in (seen + np.flatnonzero(doubtful)).tolist():
            one, then = slice(arrival, arrival + 1), _as_before(arrival, pairs, start_of_block)
            with portion(stop / count**2, stop / count**2):
                counts = count_one(then, points[one], measure, labels[one])
            below[one], equal[one] = counts[2][0], counts[3][0]
        final = _as_before(end, pairs, start_of_block)
        different[so_far], same[so_far] = final.different, final.same
        # A block larger than half of all before it would search with outdated, large radii.
        roomy = 3 * len(pairs.samples) < _most_pairs(end)
        seen, size = end, min(size * (1 + roomy), max(end // 2, tuning.FIRST_ARRIVALS))
    return below, equal


def _end_of_block(labels: Ints, seen: int, size: int) -> int:
    """End the block early if it brings many samples from outside the largest class.

    While such samples are rare, each new one lowers d for most of that class.
    """
    members = np.bincount(labels[:seen], minlength=1)
    minority = np.cumsum(labels[seen : seen + size] != members.argmax())
    allowed = 2 * (seen - members.max()) + 1 + tuning.FIRST_ARRIVALS**2 // (seen + 1)
    return seen + int(np.searchsorted(minority, allowed, "right"))


def _most_pairs(count: int) -> int:
    return max(tuning.HELD_PAIRS // 2, 4 * count)


def _nearer_pairs(
    points: Points, labels: Ints, nearest: tuple[Floats, Floats], seen: int
) -> _NearerPairs:
    # Two copies of a row are enough: the first is nearest to the others, and the second to it.
    arrivals = seen + find_copies(points.rows[seen:], labels[seen:]).first(2)
    found = [(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0))]
    room = _most_pairs(len(points))

    def note(samples: Ints, positions: Ints, distances: Floats) -> None:
        nonlocal room
        apart = samples != arrivals[positions]
        found.append((samples[apart], arrivals[positions[apart]], distances[apart]))
        room -= len(samples)
        if room < 0:
            raise _TooMany

    radii = np.nextafter(nearest[0], -1), np.nextafter(nearest[1], -1)  # only nearer ones count
    classes.pairs_within(
        points, points[arrivals], classes.subsearches(labels, labels[arrivals]), radii, note
    )
    return _NearerPairs(*map(np.concatenate, zip(*found, strict=True)))


def _offered(pairs: _NearerPairs, block: TrainingSet) -> tuple[Floats, Floats]:
    """For each pair, its sample's d and s if that other alone had joined."""
    samples, others, distances = pairs
    classmates = block.labels[samples] == block.labels[others]
    return with_test_sample(block.different[samples], block.same[samples], distances, classmates)


def _as_before(arrival: int, pairs: _NearerPairs, block: TrainingSet) -> TrainingSet:
    """The training set that this arrival finds."""
    pairs = pairs.take(np.maximum(pairs.samples, pairs.others) < arrival)
    nearest = block.different[:arrival].copy(), block.same[:arrival].copy()
    for mine, offered in zip(nearest, _offered(pairs, block), strict=True):
        np.minimum.at(mine, pairs.samples, offered)
    return replace(block.take(slice(arrival)), different=nearest[0], same=nearest[1])


def _count_block(
    pairs: _NearerPairs, block: TrainingSet, seen: int, measure: Measure
) -> tuple[Ints, Ints, Bools]:
    """(below, equal) for the arrivals, and which of them are in doubt."""
    end = len(block.points)
    pairs = pairs.take(np.argsort(pairs.samples * end + pairs.others))
    # The history of the scores: each sample's first, then one entry for each change.
    different, same = (_running_minimum(each, pairs.samples) for each in _offered(pairs, block))
    after, is_first = measure.score(different, same), np.diff(pairs.samples, prepend=-1) > 0
    first_scores = measure.score(block.different, block.same)
    changed = after != np.where(is_first, first_scores[pairs.samples], np.roll(after, 1))
    samples, others, _ = pairs.take(changed)
    entries = end + np.arange(len(samples))
    replaced = np.where(np.diff(samples, prepend=-1) > 0, samples, entries - 1)
    own = np.arange(end)  # each sample's entry when it arrives
    np.maximum.at(own, samples[others < samples], entries[others < samples])
    nearest = np.append(block.different, different[changed]), np.append(block.same, same[changed])
    owners = np.append(np.arange(end), samples)
    (low, high), doubtful = _ranges(block.points, owners, nearest, measure, own[seen:])
    # A change takes one score away and adds another, once both of its samples have arrived.
    times = np.maximum(samples, others) - seen
    entered = np.append(np.maximum(np.arange(end) - seen, 0), times)

    def count(scores: Floats, limits: Floats, side: Side) -> Ints:
        added = _count_so_far(entered, scores, limits[own[seen:]], side)
        return added - _count_so_far(times, scores[replaced], limits[own[seen:]], side)

    below, at_most = count(high, low, "left"), count(low, high, "right")
    return below, at_most - below, doubtful[own[seen:]] & (at_most - below > 1)


def _ranges(
    points: Points, owners: Ints, nearest: tuple[Floats, Floats], measure: Measure, wanted: Ints
) -> tuple[Range, Bools]:
    """As `doubts.comparable` gives them, but it only says which would need another search."""
    exact, doubtful = ExactDistances(points, points), np.zeros(len(owners), dtype=bool)
    order = np.append(wanted, np.delete(np.arange(len(owners)), wanted))
    blur = exact.blur(points)[owners[order]]
    nearest = nearest[0][order], nearest[1][order]
    different, same = (exact.range(each, blur) for each in nearest)

    def keys(which: Ints) -> Wholes:
        found = keys_from_floats(exact, measure, different, same, which)
        doubtful[order[which]] = found is None
        return np.zeros(len(which)) if found is None else found

    ranges, scores = measure.range(different, same, nearest), np.empty((2, len(order)))
    scores[:, order] = places(ranges, keys, firsts=len(wanted)) if exact.as_written else ranges
    return (scores[0], scores[1]), doubtful


def _running_minimum(values: Floats, owners: Ints) -> Floats:
    """The minimum so far within each owner's values. The owners are sorted."""
    distinct, ranks = np.unique(values, return_inverse=True)
    steps = owners * len(distinct)
    return np.asarray(distinct[np.minimum.accumulate(ranks - steps) + steps])


def _count_so_far(times: Ints, scores: Floats, limits: Floats, side: Side) -> Ints:
    """For each time t, how many scores with a time up to t lie to the left of its limit.

    The times up to t fall into one run for each binary digit of t, as in a Fenwick tree.
    """
    order = np.argsort(scores)
    scores, times = scores[order], times[order]
    counts = np.searchsorted(scores[times == 0], limits, side)
    scores, times = scores[times > 0], times[times > 0] - 1
    places, span = np.searchsorted(scores, limits, side), len(scores)
    now = np.arange(len(limits))
    for digit in range(len(now).bit_length()):
        keys = np.sort((times >> digit) * span + np.arange(span))
        asking = np.flatnonzero((now >> digit) & 1)
        run = ((asking >> digit) - 1) * span
        before_run = np.searchsorted(keys, run)
        counts[asking] += np.searchsorted(keys, run + places[asking]) - before_run
    return counts
