"""The working of the inductive and the cross predictor, which rank among held-out samples."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints, Labels
from nntui.engine.class_distances import nearest_of_the_others
from nntui.engine.conformal.cross import pooled
from nntui.engine.conformal.explanation import (
    Among,
    Explanation,
    Postulate,
    Scores,
    Surroundings,
    figures,
)
from nntui.engine.conformal.inductive import Calibration, least_by_label, rank_scores
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import comparable_held_out
from nntui.engine.measures import Measure
from nntui.engine.rounding import Range


class Comparison(NamedTuple):
    """One test sample's score under each label, beside those of one calibration set."""

    own: Scores
    others: Scores
    ranges: tuple[Range, Range]  # of both, as `rank_scores` takes them
    labels: Ints  # of the others
    positions: Ints
    distances: Floats  # to each training sample, held out or not
    surroundings: Surroundings | None
    measure: Measure | None

    def ranks(self, label_conditional: bool) -> Ranks:
        return rank_scores(*self.ranges, self.labels, label_conditional)


def compare(
    calibration: Calibration, sample: Points, measure: Measure, distances: Floats | None = None
) -> Comparison:
    """By nearest neighbours. `distances` are those to the training set, if they are known."""
    training, split, held_out = calibration.training, calibration.split, calibration.held_out
    distances = sample.distances_to(training.points)[0] if distances is None else distances
    around = Surroundings(sample, training, np.full(len(distances), np.inf))
    around.distances[split.train] = distances[split.train]
    own = _scored(around, measure)
    nearest = own.different[None], own.same[None]
    ranges = comparable_held_out(calibration.proper, held_out, sample, measure, nearest)
    theirs = held_out.different, held_out.same
    others = Scores(*theirs, measure.score(*theirs))
    return Comparison(own, others, ranges, held_out.labels, split.test, distances, around, measure)


def compare_folds(
    folds: Sequence[Calibration], samples: Sequence[Points], measure: Measure
) -> list[Comparison]:
    """`samples` has the test sample once for each fold."""
    found: list[Comparison] = []
    for fold, sample in zip(folds, samples, strict=True):
        known = found and fold.training.points is folds[0].training.points
        found.append(compare(fold, sample, measure, found[0].distances if known else None))
    return found


def compare_scores(own: Floats, others: Floats, labels: Ints, positions: Ints) -> Comparison:
    """By a model's scores: the test sample's (classes,), and the calibration set's."""
    mine, theirs = (Scores._make([*np.full((2, len(x)), np.nan), x]) for x in (own, others))
    ranges = (own[None], own[None]), (others, others)
    return Comparison(mine, theirs, ranges, labels, positions, np.empty(0), None, None)


def mean_score(folds: Sequence[Floats]) -> Floats:
    """Over the folds whose model has seen the label. The others may score it −∞."""
    scores = np.array(folds)
    seen = scores > -np.inf
    means = scores.sum(axis=0, where=seen) / np.maximum(seen.sum(axis=0), 1)
    return np.where(seen.any(axis=0), means, -np.inf)


def _scored(around: Surroundings, measure: Measure) -> Scores:
    same = least_by_label(around.distances[None], around.training)
    different = nearest_of_the_others(same)
    return Scores(different[0], same[0], measure.score(different, same)[0])


@dataclass(frozen=True, eq=False)
class InductivePostulate(Postulate):
    _comparison: Comparison = field(repr=False)
    _label_conditional: bool = field(repr=False)

    @cached_property
    def among(self) -> Among:
        found, code = self._comparison, self._code
        ranked = np.flatnonzero((found.labels == code) | (not self._label_conditional))
        (low, high), (least, most) = found.ranges
        counted = least[ranked] <= high[0, code]
        tied = counted & (most[ranked] >= low[0, code])
        return Among(found.positions[ranked], found.others.take(ranked), counted, tied)


@dataclass(frozen=True, eq=False)
class CrossPostulate(Postulate):
    @cached_property
    def among(self) -> Among:
        """Fold after fold. Each score is counted against the test sample's score in that fold."""
        positions, scores, counted, tied = zip(*(fold.among for fold in self.folds), strict=True)
        joined = Scores._make(np.hstack(scores))
        return Among(np.hstack(positions), joined, np.hstack(counted), np.hstack(tied))


def explain_inductive(
    found: Comparison, taus: Floats | None, classes: Labels, label_conditional: bool = False
) -> Explanation:
    ranks, around = found.ranks(label_conditional), found.surroundings
    postulates = tuple(
        InductivePostulate(
            **each, _surroundings=around, _comparison=found, _label_conditional=label_conditional
        )
        for each in figures(classes, found.own, ranks, taus, found.measure)
    )
    return Explanation.of(found.distances, around, postulates, taus, label_conditional)


def explain_cross(
    found: Sequence[Comparison],
    taus: Floats | None,
    classes: Labels,
    label_conditional: bool = False,
) -> Explanation:
    """Each of its `folds` is an inductive explanation, and only their scores are ranked.

    Its own d, s and score are in the whole training set, as the first fold scales it. With a
    model, its score is the mean of the folds'.
    """
    folds = tuple(explain_inductive(each, taus, classes, label_conditional) for each in found)
    ranks = pooled([each.ranks(label_conditional) for each in found])
    first = found[0]
    if first.surroundings and first.measure:
        around = first.surroundings._replace(distances=first.distances)
        own = _scored(around, first.measure)
    else:
        mean = mean_score([each.own.score for each in found])
        around, own = None, first.own._replace(score=mean)
    postulates = tuple(
        CrossPostulate(
            **each, _surroundings=around, folds=tuple(fold.postulates[code] for fold in folds)
        )
        for code, each in enumerate(figures(classes, own, ranks, taus, first.measure))
    )
    return Explanation.of(first.distances, around, postulates, taus, label_conditional, folds)
