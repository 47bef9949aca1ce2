"""Ranks for large data: sort the training scores once, then correct for the few that move.

docs/search.md shows why no other training score can cross a test sample's.
"""

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.class_distances import TrainingSet, with_test_sample
from nntui.engine.distances import Points
from nntui.engine.fast.search import classes
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.fast.search.screen import Shortlist
from nntui.engine.fast.search.shortlists import kth_distances
from nntui.engine.fast.search.sweep import sweep_every_class
from nntui.engine.measures import Measure
from nntui.engine.ties import TOLERANCE
from nntui.progress import portion

PAST_TIES = 1 + 4 * TOLERANCE


def count_by_sorting(
    training: TrainingSet, test: Points, measure: Measure
) -> tuple[Floats, Floats, Ints, Ints]:
    """(different, same, below, equal), each of the shape (m, classes)."""
    asked = find_copies(test.rows)
    tally = _Tally(training, test[asked.originals], measure)
    left = sweep_every_class(tally.test, tally.points, tally.labels, tally.radii, tally.settle)
    if len(left):
        with portion(1 - len(left) / len(tally.test), 1):
            _class_by_class(tally, left)
    rows, equal = asked.sets, tally.at_most - tally.below + 1
    return tally.different[rows], tally.same[rows], tally.below[rows], equal[rows]


def _nearest_of_the_others(same: Floats) -> Floats:
    """The nearest class is the nearest other for every label but its own."""
    own = np.arange(same.shape[1]) == same.argmin(axis=1)[:, None]
    second = np.where(own, np.inf, same).min(axis=1, keepdims=True)
    return np.asarray(np.where(own, second, same.min(axis=1, keepdims=True)))


class _Tally:
    """For each test sample and label, the training scores below `low` and at most `high`.

    Threads may work on different test samples at once.
    """

    def __init__(self, training: TrainingSet, test: Points, measure: Measure) -> None:
        self.test, self.measure, self.n_classes = test, measure, training.n_classes
        shape = len(test), training.n_classes
        self.different, self.same, self.low, self.high = (np.empty(shape) for _ in range(4))
        self.below, self.at_most = np.empty((2, *shape), dtype=np.intp)
        scores = measure.score(training.different, training.same)
        self.ordered = np.sort(scores)
        # From here on, one training sample stands for all its copies.
        copies = find_copies(training.points.rows, training.labels)
        members, self.copies = copies.originals, copies.counts
        self.points, self.labels = training.points[members], training.labels[members]
        self.scores = scores[members]
        self.old = training.different[members], training.same[members]
        same = self.old[1] * PAST_TIES
        self.radii = np.maximum(self.old[0], same), same

    def settle(self, found: Shortlist) -> None:
        """From the nearest of every class and all the pairs that need correcting."""
        queries, owners, members, distances = found
        same = np.full((len(queries), self.n_classes), np.inf)
        np.minimum.at(same.ravel(), owners * self.n_classes + self.labels[members], distances)
        self.place(queries, same)
        near = distances <= self.radii[0][members]
        self.rescore(queries[owners[near]], members[near], distances[near])

    def place(self, tests: Ints, same: Floats) -> None:
        """Rank among the training scores as they are without the test sample."""
        different = _nearest_of_the_others(same)
        low, high = self.measure.tie_range(different, same)
        self.different[tests], self.same[tests] = different, same
        self.low[tests], self.high[tests] = low, high
        self.below[tests] = np.searchsorted(self.ordered, low, "left")
        self.at_most[tests] = np.searchsorted(self.ordered, high, "right")

    def rescore(self, tests: Ints, members: Ints, distances: Floats) -> None:
        """Allow for each test sample's effect on the training sample that it is paired with."""
        n_classes, copies = self.n_classes, self.copies[members]
        old = self.old[0][members], self.old[1][members]
        as_classmate, as_other = (
            self.measure.score(*with_test_sample(*old, distances, np.array(classmates)))
            for classmates in (True, False)
        )
        before, labels = self.scores[members], self.labels[members]
        self._move(tests * n_classes + labels, before, as_classmate, copies)
        moved = np.flatnonzero(as_other != before)
        for part in blocks(len(moved), n_classes):
            pair, label = np.nonzero(labels[moved[part], None] != np.arange(n_classes))
            pair = moved[part][pair]
            self._move(tests[pair] * n_classes + label, before[pair], as_other[pair], copies[pair])

    def _move(self, cells: Ints, before: Floats, after: Floats, copies: Ints) -> None:
        low, high = self.low.take(cells), self.high.take(cells)
        np.add.at(self.below.ravel(), cells, copies * (after < low) - copies * (before < low))
        np.add.at(self.at_most.ravel(), cells, copies * (after <= high) - copies * (before <= high))


def _class_by_class(tally: _Tally, tests: Ints) -> None:
    test, points, labels = tally.test[tests], tally.points, tally.labels
    same, everyone = np.full((len(test), tally.n_classes), np.inf), np.arange(len(test))

    def measure(part: classes.Subsearch) -> None:
        among = part.samples
        same[:, labels[among[0]]] = kth_distances(test, points[among], 1)

    def rescore(members: Ints, rows: Ints, distances: Floats) -> None:
        tally.rescore(tests[rows], members, distances)

    def rescore_ties(rows: Ints, members: Ints, distances: Floats) -> None:
        new = distances > tally.radii[1][members]
        rescore(members[new], rows[new], distances[new])

    with portion(0, 0.5):
        members = np.split(np.argsort(labels), np.cumsum(np.bincount(labels))[:-1])
        parts = [classes.Subsearch(True, everyone, each) for each in members if len(each)]
        classes.run_each(parts, measure, test.width)
    tally.place(tests, same)
    nearest_labels, nearest = same.argmin(axis=1), same.min(axis=1) * PAST_TIES
    # Under `different` alone, a test sample's nearest neighbour comes to share its score.
    end = 0.85 if tally.measure.name == "different" else 1
    with portion(0.5, end):
        parts = classes.subsearches(labels, nearest_labels)
        classes.pairs_within(points, test, parts, tally.radii, rescore)
    if end < 1:
        with portion(end, 1):
            parts = [
                each for each in classes.subsearches(nearest_labels, labels) if each.classmates
            ]
            classes.pairs_within(test, points, parts, (nearest, nearest), rescore_ties)
