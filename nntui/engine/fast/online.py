"""The online protocol for large data, a block of arrivals at a time.

Nearest distances only shrink. So whatever can change a sample's score during a block lies within
the distances that it had at the start, and one search finds all those pairs.
"""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import with_test_sample
from nntui.engine.distances import Points
from nntui.engine.fast.search import classes, tuning
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.measures import Measure
from nntui.progress import portion


class _NearerPairs(NamedTuple):
    """Pairs in which the other is nearer to the sample than its neighbour before the block."""

    samples: Ints
    others: Ints
    distances: Floats


class _TooMany(Exception):
    """The block has too many such pairs, as when a sorted file reaches a new class."""


def count_online(points: Points, labels: Ints, measure: Measure) -> tuple[Ints, Ints]:
    """(below, equal) for each sample, among the scores at the time of its arrival."""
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
        below[new], equal[new] = _count_block(pairs, labels, nearest, seen, measure)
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


def _count_block(
    pairs: _NearerPairs, labels: Ints, nearest: tuple[Floats, Floats], seen: int, measure: Measure
) -> tuple[Ints, Ints]:
    """Count (below, equal) for the arrivals, and bring `nearest` up to the end of the block."""
    end = len(nearest[0])
    order = np.argsort(pairs.samples * end + pairs.others)
    samples, others, distances = pairs.samples[order], pairs.others[order], pairs.distances[order]
    first_scores = measure.score(*nearest)
    candidates = with_test_sample(
        nearest[0][samples], nearest[1][samples], distances, labels[samples] == labels[others]
    )
    after = measure.score(*(_running_minimum(each, samples) for each in candidates))
    before = np.where(np.diff(samples, prepend=-1), first_scores[samples], np.roll(after, 1))

    def apply(which: Bools | slice) -> None:
        for mine, candidate in zip(nearest, candidates, strict=True):
            np.minimum.at(mine, samples[which], candidate[which])

    apply(others < samples)  # each arrival's d and s among the samples before it
    low, high = measure.tie_range(nearest[0][seen:], nearest[1][seen:])
    apply(slice(None))

    # A change takes one score away and adds another, once both of its samples have arrived.
    changed = np.flatnonzero(before != after)
    times = np.maximum(samples, others)[changed] - seen
    entered = np.append(np.maximum(np.arange(end) - seen, 0), times)
    added, removed = np.append(first_scores, after[changed]), before[changed]
    limits = np.array([np.nextafter(low, -np.inf), high])
    below, at_most = _count_so_far(entered, added, limits) - _count_so_far(times, removed, limits)
    below[low == -np.inf] = 0
    return below, at_most - below


def _running_minimum(values: Floats, owners: Ints) -> Floats:
    """The minimum so far within each owner's values. The owners are sorted."""
    distinct, ranks = np.unique(values, return_inverse=True)
    steps = owners * len(distinct)
    return np.asarray(distinct[np.minimum.accumulate(ranks - steps) + steps])


def _count_so_far(times: Ints, scores: Floats, limits: Floats) -> Ints:
    """For each limit in column t, how many scores with a time up to t are at most that limit.

    The times up to t fall into one run for each binary digit of t, as in a Fenwick tree.
    """
    order = np.argsort(scores)
    scores, times = scores[order], times[order]
    counts = np.searchsorted(scores[times == 0], limits, "right")
    scores, times = scores[times > 0], times[times > 0] - 1
    places, span = np.searchsorted(scores, limits, "right"), len(scores)
    now = np.arange(limits.shape[1])
    for digit in range(len(now).bit_length()):
        keys = np.sort((times >> digit) * span + np.arange(span))
        asking = np.flatnonzero((now >> digit) & 1)
        run = ((asking >> digit) - 1) * span
        before_run = np.searchsorted(keys, run)
        counts[:, asking] += np.searchsorted(keys, run + places[:, asking]) - before_run
    return counts
