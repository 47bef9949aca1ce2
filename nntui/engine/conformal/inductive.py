"""The inductive conformal predictor.

The training set is split in two: the training set proper, and the calibration set. Calibration
and test samples are all scored against the training set proper alone, so the calibration scores
are found once and never change.

For a test sample and a postulated label, count the calibration scores that are at most its own,
and add 1 for itself. That rank over the calibration size + 1 is the p-value. The label-conditional
predictor counts only the calibration samples that have the postulated label.
"""

from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import (
    Labelled,
    TrainingSet,
    nearest_distances,
    nearest_of_the_others,
)
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.ranks import Ranks, totals_of
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import comparable_held_out
from nntui.engine.fast.ranks import count_sorted
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.measures import Measure
from nntui.engine.rounding import Range
from nntui.engine.splits import Split


@dataclass(frozen=True, eq=False)
class Calibration:
    """A training set that is split in two, with the d and s of each calibration sample."""

    training: Labelled
    split: Split  # the positions of the training set proper, and of the calibration set
    different: Floats
    same: Floats

    @property
    def proper(self) -> Labelled:
        return _part(self.training, self.split.train)

    @property
    def held_out(self) -> TrainingSet:
        part = _part(self.training, self.split.test)
        return TrainingSet(part.points, part.labels, part.n_classes, self.different, self.same)


def _part(training: Labelled, positions: Ints) -> Labelled:
    return Labelled(training.points[positions], training.labels[positions], training.n_classes)


def calibrate(points: Points, labels: Ints, n_classes: int, split: Split) -> Calibration:
    """Find each calibration sample's d and s in the training set proper."""
    proper, held_out = points[split.train], points[split.test]
    theirs, own = labels[split.train], labels[split.test]
    if is_small(held_out, proper):
        different, same = nearest_distances(held_out.distances_to(proper), own, theirs)
    else:
        from nntui.engine.fast.search.classes import different_and_same

        different, same = different_and_same(held_out, own, proper, theirs)
    return Calibration(Labelled(points, labels, n_classes), split, different, same)


def rank(
    calibration: Calibration,
    test: Points,
    measure: Measure,
    label_conditional: bool = False,
    same: Floats | None = None,
) -> Ranking:
    """Rank every test sample under every label. `same` is their s, if it is known."""
    proper, held_out = calibration.proper, calibration.held_out
    same = nearest_by_label(proper, test) if same is None else same
    different = nearest_of_the_others(same)
    scores = comparable_held_out(proper, held_out, test, measure, (different, same))
    return Ranking(different, same, rank_scores(*scores, held_out.labels, label_conditional))


def rank_scores(own: Range, others: Range, labels: Ints, label_conditional: bool) -> Ranks:
    """Rank test scores (m, classes) among calibration scores, whatever gave them.

    Each score is a range, and two tie where their ranges meet. A plain score x is (x, x).
    """
    n_classes = own[0].shape[1]
    classmates = np.arange(n_classes)[:, None] == labels if label_conditional else None
    below, at_most = count_sorted(own, others, classmates)
    equal = at_most - below + 1  # the test sample equals itself
    return Ranks(below, equal, totals_of(labels, n_classes, label_conditional))


def nearest_by_label(samples: Labelled, test: Points) -> Floats:
    """s for each test sample under each label: shape (m, classes)."""
    if len(test) == 1 or is_small(test, samples.points):
        return least_by_label(test.distances_to(samples.points), samples)
    from nntui.engine.fast.nearby import nearest_of_each_class

    return nearest_of_each_class(samples, test)


def least_by_label(distances: Floats, samples: Labelled) -> Floats:
    """The same, from the distances (m, n)."""
    by_label = (distances[:, samples.labels == label] for label in range(samples.n_classes))
    return np.column_stack([each.min(axis=1, initial=np.inf) for each in by_label])
