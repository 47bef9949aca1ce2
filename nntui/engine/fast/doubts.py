"""Settles the comparisons of scores that floats leave in doubt, by the rule in `ties`.

A score's exact value needs its exact d and s. With few decimals those follow from the floats.
Otherwise the nearest samples are searched for again, but only for the scores in doubt.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import Labelled, TrainingSet, with_test_sample
from nntui.engine.decimals import Wholes
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.measures import Measure
from nntui.engine.ordering import entries_within
from nntui.engine.rounding import Range, Rounding
from nntui.engine.ties import TOLERANCE, ExactDistances, Pairs, places
from nntui.progress import portion

NOBODY = -1


class Scored(NamedTuple):
    """Samples to score, numbered as in `Pairs`. A test sample may have joined a training one."""

    samples: Ints
    labels: Ints
    different: Floats  # among the training samples
    same: Floats
    joiners: Ints
    distances: Floats  # to the joiner; ∞ without one
    classmates: Bools  # whether the joiner has the same label

    @staticmethod
    def alone(samples: Ints, labels: Ints, different: Floats, same: Floats) -> "Scored":
        nobody = np.full(len(samples), NOBODY), np.full(len(samples), np.inf)
        return Scored(samples, labels, different, same, *nobody, np.zeros(len(samples), bool))

    def take(self, which: Ints) -> "Scored":
        return Scored._make(each[which] for each in self)

    def joined(self, joiners: Ints, distances: Floats, classmates: bool | Bools) -> "Scored":
        classmates = np.broadcast_to(classmates, len(joiners))
        return self._replace(joiners=joiners, distances=distances, classmates=classmates)


def closeness(training: TrainingSet, test: Points, distances: Floats) -> tuple[float, float]:
    """The arguments for `Measure.near` beyond which floats compare any two scores rightly."""
    rounding, own = Rounding(test, training.points), np.array([training.different, training.same])
    worst = rounding.relative
    for points, lengths in ((training.points, own.T), (test, distances)):
        shortest = lengths.min(axis=1, where=lengths > 0, initial=np.inf)
        blur = rounding.blur(points)
        if rounding.distance == "cosine":
            blur = 3 * blur * np.sqrt(np.minimum(shortest, 2))
        worst += (blur / shortest).max(initial=0)
    largest = max(own.max(where=own < np.inf, initial=0), distances.max(initial=0))
    return (8 * worst + 4 * TOLERANCE if worst < 0.01 else 1e15), largest


def comparable(
    training: Labelled, test: Points, measure: Measure, own: Scored, *others: Scored
) -> list[Range]:
    """A range for each score. One of `own` ties with another exactly where their ranges meet."""
    every = Scored(*map(np.concatenate, zip(own, *others, strict=True)))
    exact = ExactDistances(test, training.points)
    blur = np.append(exact.blur(training.points), exact.blur(test))[every.samples]
    after = with_test_sample(every.different, every.same, every.distances, every.classmates)
    different, same = (exact.range(each, blur) for each in after)
    low, high = measure.range(different, same, after)

    def keys(which: Ints) -> Wholes:
        found = keys_from_floats(exact, measure, different, same, which)
        if found is None:
            search = _Search(training, exact, every.take(which), blur[which])
            return search.keys(measure, (low[which], high[which]))
        return found

    if exact.as_written and measure.has_formula:
        low = high = places((low, high), keys, firsts=len(own.samples)).astype(np.float64)
    cuts = np.cumsum([len(each.samples) for each in (own, *others[:-1])])
    return list(zip(np.split(low, cuts), np.split(high, cuts), strict=True))


def signs_once_joined(
    training: TrainingSet,
    sample: Points,
    measure: Measure,
    own: tuple[int, float, float],
    distances: Floats,
    scores: Floats,
) -> Ints:
    """−1, 0 or 1 for each training score that is below, equal to or above one test sample's.

    `own` is its label, d and s. `scores` has two rows: before it joins the others, and after.
    """
    count, (label, different, same) = len(distances), (np.array([each]) for each in own)
    low, high = measure.near(different, same, *closeness(training, sample, distances[None]))
    signs: Ints = (scores > high).astype(np.intp) - (scores < low)
    if low < high and len(members := np.flatnonzero((signs == 0).any(axis=0))):
        postulate = Scored.alone(np.array([count]), label, different, same)
        some = training.take(members)
        before = Scored.alone(members, some.labels, some.different, some.same)
        joiner = np.full(len(members), count), distances[members]
        after = before.joined(*joiner, some.labels == label)
        (low, high), *others = comparable(training, sample, measure, postulate, before, after)
        signs[:, members] = [
            (least > high).astype(np.intp) - (most < low) for least, most in others
        ]
    return signs


def comparable_held_out(
    samples: Labelled, held_out: TrainingSet, test: Points, measure: Measure, own: Range
) -> tuple[Range, Range]:
    """The same for test samples with d and s (m, classes), and others that nobody joins.

    Both are scored against `samples` alone.
    """
    points, count = held_out.points, len(samples.points)
    rows, labels = np.indices(own[0].shape).reshape(2, -1)
    queries = test.followed_by(points)
    postulates = Scored.alone(count + rows, labels, own[0].ravel(), own[1].ravel())
    numbers = count + len(test) + np.arange(len(points))
    others = Scored.alone(numbers, held_out.labels, held_out.different, held_out.same)
    (low, high), theirs = comparable(samples, queries, measure, postulates, others)
    return (low.reshape(own[0].shape), high.reshape(own[0].shape)), theirs


def keys_from_floats(
    exact: ExactDistances, measure: Measure, different: Range, same: Range, which: Ints
) -> Wholes | None:
    ends = (np.append(d[which], s[which]) for d, s in zip(different, same, strict=True))
    gaps = exact.gaps_within((next(ends), next(ends)))
    return None if gaps is None else _score_keys(measure, gaps, exact.power)


def _score_keys(measure: Measure, gaps: Wholes, power: int) -> Ints:
    """Numbers in the order of the exact scores, from the gaps of each d and then of each s."""
    distinct, codes = np.unique(gaps, return_inverse=True)
    whole = [each if each == math.inf else int(each) for each in distinct.tolist()]
    different, same = codes.reshape(2, -1)
    pairs, which = np.unique(different * len(whole) + same, return_inverse=True)
    scale = (8 * max([1, *(each for each in whole if each != math.inf)])) ** 3
    found = (divmod(pair, len(whole)) for pair in pairs.tolist())
    keys = [_key(measure, whole[d], whole[s], power, scale) for d, s in found]
    order = {key: place for place, key in enumerate(sorted(set(keys)))}
    return np.array([order[key] for key in keys])[which]


def _key(measure: Measure, d: Any, s: Any, power: int, scale: int) -> Any:
    """Rises with the score. Unequal scores differ by over 1/scale, so rounding keeps them apart."""
    if measure.name in ("different", "same"):
        return d if measure.name == "different" else -s
    if math.inf in (d, s):
        return 0 if d == s else math.inf if d > s else 0 if measure.name == "ratio" else -math.inf
    if measure.name == "ratio":
        if s == 0:
            convention = math.inf if d else measure.zero_over_zero
            return scale if convention == 1 else convention
        return d * scale // s
    if power == 1:
        return d - s
    square = (d + s) * scale - math.isqrt(4 * d * s * scale**2)  # (√d − √s)² = d + s − 2√(ds)
    return square if d > s else -square


class _Search:
    """Finds the pairs of samples behind some scores."""

    def __init__(
        self, training: Labelled, exact: ExactDistances, scored: Scored, blur: Floats
    ) -> None:
        self.training, self.exact, self.scored, self.blur = training, exact, scored, blur

    def keys(self, measure: Measure, ranges: Range) -> Ints:
        samples = self.scored.samples
        others = np.array(
            [
                self._nearest(classmates) if measure.name != unused else samples
                for classmates, unused in ((False, "same"), (True, "different"))
            ]
        )
        # Scores that rest on the same pairs are equal, which takes no arithmetic to show.
        codes = np.minimum(samples, others) << 32 | np.maximum(samples, others)
        codes = np.where(others == samples, 0, np.where(others == NOBODY, -1, codes))
        _, distinct, which = np.unique(codes, axis=1, return_index=True, return_inverse=True)

        def exact(doubtful: Ints) -> Ints:
            first, second = (
                np.tile(samples[distinct[doubtful]], 2),
                others[:, distinct[doubtful]].ravel(),
            )
            gaps = self.exact.gaps(first, np.where(second == NOBODY, first, second)).astype(object)
            gaps[second == NOBODY] = math.inf
            return _score_keys(measure, gaps, self.exact.power)

        return places((ranges[0][distinct], ranges[1][distinct]), exact)[which.ravel()]

    def _nearest(self, classmates: bool) -> Ints:
        """Each one's truly nearest of its own class, or of another. At distance 0, itself."""
        scored = self.scored
        old = scored.same if classmates else scored.different
        joining = np.where(scored.classmates == classmates, scored.distances, np.inf)
        nearest = np.minimum(old, joining)
        limits = self.exact.limit(nearest, self.blur)
        sought = (nearest > 0) & (nearest < np.inf)
        asking, joined = (np.flatnonzero(sought & (each <= limits)) for each in (old, joining))
        found = self._within(asking, limits[asking], classmates)
        found.append((joined, scored.joiners[joined], joining[joined]))
        owners, others, distances = map(np.concatenate, zip(*found, strict=True))
        pairs = Pairs(scored.samples[owners], others, distances)
        order = np.argsort(self.exact.places(pairs, self.blur[owners], owners))
        best = order[np.diff(owners[order], prepend=-1) > 0]
        result = np.where(nearest == 0, scored.samples, NOBODY)
        result[owners[best]] = others[best]
        return result

    def _within(
        self, asking: Ints, radii: Floats, classmates: bool
    ) -> list[tuple[Ints, Ints, Floats]]:
        """The training samples within these radii, other than each sample itself."""
        training, count = self.training, len(self.training.points)
        samples, labels = self.scored.samples[asking], self.scored.labels[asking]
        is_test = samples >= count
        rows = training.points.rows[np.where(is_test, 0, samples)]
        rows[is_test] = self.exact.queries.rows[samples[is_test] - count]
        queries, found = Points(rows, self.exact.distance), []

        def note(owners: Ints, positions: Ints, distances: Floats) -> None:
            kept = (distances > 0) & ((labels[owners] == training.labels[positions]) == classmates)
            found.append((asking[owners[kept]], positions[kept], distances[kept]))

        if is_small(queries, training.points):
            distances = queries.distances_to(training.points)
            owners, positions = entries_within(distances, radii)
            note(owners, positions, distances[owners, positions])
            return found
        from nntui.engine.fast.search import classes, copies

        useful = copies.find_copies(training.points.rows, training.labels).originals
        parts = classes.subsearches(labels, training.labels[useful])
        parts = [each for each in parts if each.classmates == classmates]
        with portion(1, 1):
            classes.pairs_within(
                queries,
                training.points[useful],
                parts,
                (radii, radii),
                lambda owners, positions, distances: note(owners, useful[positions], distances),
            )
        return found
