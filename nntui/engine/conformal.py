"""The full conformal predictor built on Nearest Neighbour.

For a test sample and a postulated label: add the sample to the training set, score all n + 1
samples, and count the scores that are at most its own. That rank over n + 1 is the p-value.

Adding one sample can only bring a neighbour nearer. So the nearest distances within the training
set are found once, and each postulate then costs one `minimum` for each training sample.
Large data gets the same numbers by a shorter road, in `search`.
"""

from dataclasses import dataclass

import numpy as np

from nntui.engine import search
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.measures import Measure


@dataclass(frozen=True, eq=False)
class TrainingSet:
    """The training samples, with each one's nearest distances among the others."""

    points: Points
    labels: Ints
    n_classes: int
    different: Floats
    same: Floats


@dataclass(frozen=True, eq=False)
class Ranking:
    """Where m test samples stand under each postulated label. Shapes are (m, classes)."""

    different: Floats
    same: Floats
    below: Ints
    equal: Ints  # the test sample itself is one of them
    total: int  # n + 1

    @property
    def ranks(self) -> Ints:
        return self.below + self.equal

    def counted(self, taus: Floats | None = None) -> Floats:
        """The ranks. Smoothing, with one τ for each test sample, counts only part of each tie."""
        return np.asarray(self.ranks if taus is None else self.below + taus[:, None] * self.equal)

    def p_values(self, taus: Floats | None = None) -> Floats:
        return self.counted(taus) / self.total

    def of(self, sample: int) -> "Ranking":
        """The ranking of one test sample."""
        row = slice(sample, sample + 1)
        return Ranking(
            self.different[row], self.same[row], self.below[row], self.equal[row], self.total
        )


def nearest_distances(distances: Floats, own: Ints, labels: Ints) -> tuple[Floats, Floats]:
    """(different, same) for samples labelled `own`, from their distances (m, n) to the others."""
    classmates = own[:, None] == labels
    return (
        np.where(classmates, np.inf, distances).min(axis=1, initial=np.inf),
        np.where(classmates, distances, np.inf).min(axis=1, initial=np.inf),
    )


def prepare(points: Points, labels: Ints, n_classes: int) -> TrainingSet:
    """Find each training sample's two nearest distances."""
    if search.is_small(points, points):
        distances = points.distances_to(points)
        # A sample is left out by its position. Another sample at distance 0 is a real neighbour.
        np.fill_diagonal(distances, np.inf)
        different, same = nearest_distances(distances, labels, labels)
    else:
        from nntui.engine.search.classes import different_and_same

        different, same = different_and_same(points, labels, points, labels)
    return TrainingSet(points, labels, n_classes, different, same)


def with_test_sample(
    different: Floats, same: Floats, distances: Floats, classmates: Bools
) -> tuple[Floats, Floats]:
    """Training samples' (different, same) once a test sample joins them at these distances."""
    return (
        np.minimum(different, np.where(classmates, np.inf, distances)),
        np.minimum(same, np.where(classmates, distances, np.inf)),
    )


def count_scores(scores: Floats, low: Floats, high: Floats) -> tuple[Ints, Ints]:
    """(below, equal) among training scores (m, n), for test scores that tie from low to high."""
    below = np.count_nonzero(scores < low[:, None], axis=1)
    at_most = np.count_nonzero(scores <= high[:, None], axis=1)
    return below, at_most - below + 1  # the test sample equals itself


def rank(training: TrainingSet, test: Points, measure: Measure) -> Ranking:
    """Rank every test sample under every label."""
    if len(test) == 1 or search.is_small(test, training.points):
        return rank_directly(training, test, measure)
    from nntui.engine.search.ranks import rank_by_sorting

    return rank_by_sorting(training, test, measure)


def rank_directly(training: TrainingSet, test: Points, measure: Measure) -> Ranking:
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
    return Ranking(different, same, below, equal, len(training.points) + 1)


def draw_taus(seed: int, count: int) -> Floats:
    """One τ for each test sample, from a stream apart from the one that made the split."""
    return np.random.RandomState([seed, 1]).random_sample(count)
