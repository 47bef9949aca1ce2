"""The full conformal predictor built on Nearest Neighbour.

A sample's score comes from `different`, d, its distance to the nearest sample of a different class,
and `same`, s, to the nearest other of its own. The usual score is d/s.

For a test sample and a postulated label: add the sample to the training set, score all n + 1
samples, and count the scores that are at most its own. That rank over n + 1 is the p-value,
which `ranks.py` works out. The label-conditional predictor counts only the samples that have the
postulated label, and divides by their number + 1.

Adding one sample can only bring a neighbour nearer. So the nearest distances within the training
set are found once, and each postulate then costs one `minimum` for each training sample.
Large data gets the same numbers by a shorter road, in `fast`.
"""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.class_distances import TrainingSet, nearest_distances, with_test_sample
from nntui.engine.conformal.ranks import Ranks, count_scores, totals_of
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import closeness
from nntui.engine.fast.ranks import count_by_sorting, count_exactly
from nntui.engine.fast.search.tuning import SMALL_CELLS, is_small
from nntui.engine.measures import Measure


class Ranking(NamedTuple):
    """The ranks of m test samples, with the distances behind their scores: (m, classes)."""

    different: Floats
    same: Floats
    ranks: Ranks

    def of(self, samples: slice) -> "Ranking":
        return Ranking(self.different[samples], self.same[samples], self.ranks.of(samples))


def prepare(points: Points, labels: Ints, n_classes: int) -> TrainingSet:
    """Find each training sample's d and s."""
    if is_small(points, points):
        distances = points.distances_to(points)
        # A sample is left out by its position. Another sample at distance 0 is a real neighbour.
        np.fill_diagonal(distances, np.inf)
        different, same = nearest_distances(distances, labels, labels)
    else:
        from nntui.engine.fast.search.classes import different_and_same

        different, same = different_and_same(points, labels, points, labels)
    return TrainingSet(points, labels, n_classes, different, same)


def rank(
    training: TrainingSet, test: Points, measure: Measure, label_conditional: bool = False
) -> Ranking:
    """Rank every test sample under every label."""
    labels = np.arange(training.n_classes)
    if len(test) == 1 or is_small(test, training.points):
        counts = count_directly(training, test, measure, labels, label_conditional)
    elif measure.has_formula:
        counts = count_by_sorting(training, test, measure, label_conditional)
    else:  # a user's function allows no shortcut, so only the memory is saved
        parts = blocks(len(test), len(training.points), SMALL_CELLS // 32)
        found = (
            count_directly(training, test[p], measure, labels, label_conditional) for p in parts
        )
        different, same, below, equal = map(np.concatenate, zip(*found, strict=True))
        counts = different, same, below, equal
    different, same, below, equal = counts
    totals = totals_of(training.labels, training.n_classes, label_conditional)
    return Ranking(different, same, Ranks(below, equal, totals))


def count_directly(
    training: TrainingSet,
    test: Points,
    measure: Measure,
    labels: Ints,
    label_conditional: bool = False,
) -> tuple[Floats, Floats, Ints, Ints]:
    """The definition: under each of these labels, rescore every training sample and count."""
    different, same = np.empty((2, len(test), len(labels)))
    below, equal = np.empty((2, *same.shape), dtype=np.intp)
    distances = test.distances_to(training.points)
    close, doubtful = closeness(training, test, distances), np.zeros(len(test), dtype=bool)
    for at, label in enumerate(labels):
        own = nearest_distances(distances, np.array([label]), training.labels)
        classmates = training.labels == label
        updated = with_test_sample(training.different, training.same, distances, classmates)
        scores = measure.score(*updated)[:, classmates if label_conditional else slice(None)]
        low, high = measure.near(*own, *close)
        different[:, at], same[:, at] = own
        below[:, at], equal[:, at] = count_scores(scores, low, high)
        doubtful |= (equal[:, at] > 1) & (low < high)
    if doubtful.any():  # floats cannot tell whether scores that close are equal
        own = different[doubtful], same[doubtful]
        below[doubtful], equal[doubtful] = count_exactly(
            training, test[doubtful], measure, labels, own, distances[doubtful], label_conditional
        )
    return different, same, below, equal
