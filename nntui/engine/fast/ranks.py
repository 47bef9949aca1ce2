"""Ranks by sorting the training scores once, and correcting for the few that move."""

from typing import Literal

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, blocks
from nntui.engine.class_distances import TrainingSet, nearest_of_the_others
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import Scored, comparable
from nntui.engine.measures import Measure
from nntui.engine.rounding import Range, Rounding
from nntui.engine.ties import Pairs
from nntui.progress import portion, report


def count_by_sorting(
    training: TrainingSet, test: Points, measure: Measure, label_conditional: bool
) -> tuple[Floats, Floats, Ints, Ints]:
    """(different, same, below, equal), each of the shape (m, classes)."""
    from nntui.engine.fast.nearby import find_nearby
    from nntui.engine.fast.search.copies import find_copies

    # One sample stands for all its copies.
    asked, copies = find_copies(test.rows), find_copies(training.points.rows, training.labels)
    training, test = training.take(copies.originals), test[asked.originals]
    with portion(0, 0.95):
        same, pairs = find_nearby(training, test, measure)
    own = nearest_of_the_others(same), same
    with portion(0.95, 1):
        labels = np.arange(training.n_classes)
        below, equal = _count(
            training, test, measure, labels, own, pairs, copies.counts, label_conditional
        )
    report(1)
    rows = asked.sets
    return own[0][rows], same[rows], below[rows], equal[rows]


def count_exactly(
    training: TrainingSet,
    test: Points,
    measure: Measure,
    labels: Ints,
    own: tuple[Floats, Floats],
    distances: Floats,
    label_conditional: bool,
) -> tuple[Ints, Ints]:
    """(below, equal) under these labels, from d and s (m, labels) and every distance (m, n)."""
    rounding = Rounding(test, training.points)
    radii = rounding.limit(
        np.maximum(training.different, training.same), rounding.blur(training.points)
    )
    tests, members = np.nonzero(distances <= radii)
    pairs = Pairs(tests, members, distances[tests, members])
    copies = np.ones(len(radii), dtype=np.intp)
    return _count(training, test, measure, labels, own, pairs, copies, label_conditional)


def count_sorted(
    own: Range, others: Range, classmates: Bools | None, copies: Ints | int = 1
) -> tuple[Ints, Ints]:
    """How many of the other scores (n,) are below each test score (m, labels), and at most it.

    Scores tie where their ranges meet. Given `classmates` (labels, n), a label counts only those.
    """
    weights = np.broadcast_to(copies, len(others[0])) * (1 if classmates is None else classmates)

    def count(scores: Floats, limits: Floats, side: Literal["left", "right"]) -> Ints:
        order = np.argsort(scores)
        so_far = np.pad(np.atleast_2d(weights)[:, order].cumsum(axis=1), [(0, 0), (1, 0)])
        # Binary search is several times quicker when the values sought come in order.
        rising, places = np.argsort(limits, axis=None), np.empty(limits.shape, dtype=np.intp)
        places.put(rising, np.searchsorted(scores[order], limits.take(rising), side))
        return np.asarray(so_far[np.arange(len(so_far)), places])

    return count(others[1], own[0], "left"), count(others[0], own[1], "right")


def _count(
    training: TrainingSet,
    test: Points,
    measure: Measure,
    labels: Ints,
    own: tuple[Floats, Floats],
    pairs: Pairs,
    copies: Ints,
    label_conditional: bool,
) -> tuple[Ints, Ints]:
    """`pairs` has every test sample and training sample that together can change a rank."""
    count, (tests, members, distances) = len(training.points), pairs
    rows, columns = np.indices(own[0].shape).reshape(2, -1)
    postulates = Scored.alone(count + rows, labels[columns], own[0].ravel(), own[1].ravel())
    before = Scored.alone(np.arange(count), training.labels, training.different, training.same)
    after = (before.take(members).joined(count + tests, distances, each) for each in (True, False))
    ranges, old, as_classmate, as_other = comparable(
        training, test, measure, postulates, before, *after
    )
    low, high = (each.reshape(own[0].shape) for each in ranges)
    by_label = labels[:, None] == training.labels if label_conditional else None
    below, at_most = count_sorted((low, high), old, by_label, copies)
    for part in blocks(len(tests), len(labels)):
        mine, theirs = tests[part], members[part]
        classmates = training.labels[theirs, None] == labels
        new = [
            np.where(classmates, a[part, None], b[part, None])
            for a, b in zip(as_classmate, as_other, strict=True)
        ]
        cells = mine[:, None] * len(labels) + np.arange(len(labels))
        for counts, was, now in (
            (below, old[1][theirs, None] < low[mine], new[1] < low[mine]),
            (at_most, old[0][theirs, None] <= high[mine], new[0] <= high[mine]),
        ):
            moved = np.nonzero((was != now) & classmates if label_conditional else was != now)
            np.add.at(
                counts.ravel(), cells[moved], np.where(now[moved], 1, -1) * copies[theirs][moved[0]]
            )
    return below, at_most - below + 1
