"""Ranks for large data: sort the training scores once, then correct for the few that move.

docs/search.md shows why no other training score can cross a test sample's.
"""

import numpy as np

from nntui.engine import search
from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.conformal import Ranking, TrainingSet, with_test_sample
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.engine.search import classes
from nntui.engine.search.copies import find_copies
from nntui.engine.ties import TOLERANCE
from nntui.progress import portion

PAST_TIES = 1 + 4 * TOLERANCE


def rank_by_sorting(training: TrainingSet, test: Points, measure: Measure) -> Ranking:
    asked = find_copies(test.rows)
    test = test[asked.originals]
    with portion(0, 0.5):
        same = _nearest_of_each_class(training, test)
    nearest_labels, different = same.argmin(axis=1), _nearest_of_the_others(same)
    tally = _Tally(training, measure, *measure.tie_range(different, same))
    with portion(0.5, 1):
        _correct(tally, training, test, nearest_labels, same.min(axis=1))
    rows, equal = asked.sets, tally.at_most - tally.below + 1
    total = len(training.points) + 1
    return Ranking(different[rows], same[rows], tally.below[rows], equal[rows], total)


def _nearest_of_each_class(training: TrainingSet, test: Points) -> Floats:
    same = np.full((len(test), training.n_classes), np.inf)
    everyone, labels = np.arange(len(test)), training.labels
    members = np.split(np.argsort(labels, kind="stable"), np.cumsum(np.bincount(labels))[:-1])

    def measure(meeting: classes.Meeting) -> None:
        among = meeting.samples
        same[:, labels[among[0]]] = search.kth_distances(test, training.points[among], 1)

    agenda = [classes.Meeting(True, everyone, each) for each in members]
    classes.hold([each for each in agenda if each.pairs], measure, test.width)
    return same


def _nearest_of_the_others(same: Floats) -> Floats:
    """The nearest class is the nearest other for every label but its own."""
    own = np.arange(same.shape[1]) == same.argmin(axis=1)[:, None]
    second = np.where(own, np.inf, same).min(axis=1, keepdims=True)
    return np.asarray(np.where(own, second, same.min(axis=1, keepdims=True)))


class _Tally:
    """For each test sample and label, the training scores below `low` and at most `high`."""

    def __init__(self, training: TrainingSet, measure: Measure, low: Floats, high: Floats) -> None:
        self.training, self.measure, self.low, self.high = training, measure, low, high
        self.scores = measure.score(training.different, training.same)
        ordered = np.sort(self.scores)
        self.below = np.searchsorted(ordered, low, "left")
        self.at_most = np.searchsorted(ordered, high, "right")

    def rescore(self, tests: Ints, members: Ints, distances: Floats, copies: Ints) -> None:
        """Allow for each test sample's effect on the training sample that it is paired with."""
        training, n_classes = self.training, self.training.n_classes
        old = training.different[members], training.same[members]
        as_classmate, as_stranger = (
            self.measure.score(*with_test_sample(*old, distances, np.array(classmates)))
            for classmates in (True, False)
        )
        before, labels = self.scores[members], training.labels[members]
        self._move(tests * n_classes + labels, before, as_classmate, copies)
        moved = np.flatnonzero(as_stranger != before)
        for part in blocks(len(moved), n_classes):
            pair, label = np.nonzero(labels[moved[part], None] != np.arange(n_classes))
            pair = moved[part][pair]
            self._move(
                tests[pair] * n_classes + label, before[pair], as_stranger[pair], copies[pair]
            )

    def _move(self, cells: Ints, before: Floats, after: Floats, copies: Ints) -> None:
        low, high = self.low.take(cells), self.high.take(cells)
        np.add.at(self.below.ravel(), cells, copies * (after < low) - copies * (before < low))
        np.add.at(self.at_most.ravel(), cells, copies * (after <= high) - copies * (before <= high))


def _correct(
    tally: _Tally, training: TrainingSet, test: Points, nearest_labels: Ints, nearest: Floats
) -> None:
    copies = find_copies(training.points.rows, training.labels)
    members, counts = copies.originals, copies.counts
    points = training.points[members]
    labels, same = training.labels[members], training.same[members] * PAST_TIES

    def rescore(distinct: Ints, tests: Ints, distances: Floats) -> None:
        tally.rescore(tests, members[distinct], distances, counts[distinct])

    def rescore_ties(tests: Ints, distinct: Ints, distances: Floats) -> None:
        new = distances > same[distinct]
        rescore(distinct[new], tests[new], distances[new])

    # Under `different` alone, a test sample's nearest neighbour comes to share its score.
    share = 0.75 if tally.measure.name == "different" else 1
    with portion(0, share):
        radii = np.maximum(training.different[members], same), same
        classes.pairs_within(points, test, classes.meetings(labels, nearest_labels), radii, rescore)
    if share < 1:
        with portion(share, 1):
            agenda = [each for each in classes.meetings(nearest_labels, labels) if each.classmates]
            classes.pairs_within(test, points, agenda, (nearest * PAST_TIES,) * 2, rescore_ties)
