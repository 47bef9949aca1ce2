"""The full conformal predictor built on Nearest Neighbour.

For a test sample and a postulated label: add the sample to the training set, score all n + 1
samples, and count the scores that are at most its own. That rank over n + 1 is the p-value.

Adding one sample can only bring a neighbour nearer. So the nearest distances within the training
set are found once, and each postulate then costs one `minimum` for each training sample.
Large data gets the same numbers by a shorter road, in `fast`.
"""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import TrainingSet, nearest_distances, with_test_sample
from nntui.engine.conformal.ranks import Ranks, count_scores
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.measures import Measure


class Ranking(NamedTuple):
    """The ranks of m test samples, with the distances behind their scores: (m, classes)."""

    different: Floats
    same: Floats
    ranks: Ranks

    def of(self, samples: slice) -> "Ranking":
        return Ranking(self.different[samples], self.same[samples], self.ranks.of(samples))


def prepare(points: Points, labels: Ints, n_classes: int) -> TrainingSet:
    """Find each training sample's two nearest distances."""
    if is_small(points, points):
        distances = points.distances_to(points)
        # A sample is left out by its position. Another sample at distance 0 is a real neighbour.
        np.fill_diagonal(distances, np.inf)
        different, same = nearest_distances(distances, labels, labels)
    else:
        from nntui.engine.fast.search.classes import different_and_same

        different, same = different_and_same(points, labels, points, labels)
    return TrainingSet(points, labels, n_classes, different, same)


def rank(training: TrainingSet, test: Points, measure: Measure) -> Ranking:
    """Rank every test sample under every label."""
    if len(test) == 1 or is_small(test, training.points):
        different, same, below, equal = count_directly(training, test, measure)
    else:
        from nntui.engine.fast.ranks import count_by_sorting

        different, same, below, equal = count_by_sorting(training, test, measure)
    totals = np.full(training.n_classes, len(training.points) + 1)
    return Ranking(different, same, Ranks(below, equal, totals))


def count_directly(
    training: TrainingSet, test: Points, measure: Measure
) -> tuple[Floats, Floats, Ints, Ints]:
    """The definition: under each label, rescore every training sample and count."""
    shape = len(test), training.n_classes
    different, same = np.empty(shape), np.empty(shape)
    below, equal = np.empty(shape, dtype=np.intp), np.empty(shape, dtype=np.intp)
    distances = test.distances_to(training.points)
    for label in range(training.n_classes):
        own = nearest_distances(distances, np.array([label]), training.labels)
        updated = with_test_sample(
            training.different, training.same, distances, training.labels == label
        )
        different[:, label], same[:, label] = own
        below[:, label], equal[:, label] = count_scores(
            measure.score(*updated), *measure.tie_range(*own)
        )
    return different, same, below, equal
