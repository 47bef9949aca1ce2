"""The full working for one test sample: what the stepper draws and `explain` returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, Labels
from nntui.engine.class_distances import TrainingSet, with_test_sample
from nntui.engine.conformal import predictions
from nntui.engine.conformal.full import Ranking
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import Scored, closeness, comparable
from nntui.engine.measures import Measure
from nntui.engine.neighbourhood import Neighbourhood
from nntui.engine.neighbours import Neighbours, neighbours_at
from nntui.engine.ordering import Order
from nntui.engine.rounding import Rounding


class Scores(NamedTuple):
    """One entry for each training sample."""

    different: Floats
    same: Floats
    score: Floats


class Rescoring(NamedTuple):
    """The training scores without the test sample and with it."""

    before: Scores
    after: Scores
    counted_before: Bools  # at most the test sample's score
    counted: Bools
    tied: Bools
    changed: Ints  # positions; those that crossed the test sample's score come first

    @property
    def stale_rank(self) -> int:
        """What the rank would be if the training scores were not taken again."""
        return int(np.count_nonzero(self.counted_before)) + 1

    @property
    def crossed(self) -> int:
        return int(np.count_nonzero(self.counted != self.counted_before))


@dataclass(frozen=True, eq=False)
class Postulate:
    """The test sample under one postulated label."""

    label: Any
    different: float
    same: float
    score: float
    edge_case: bool
    below: int
    equal: int
    total: int
    p_value: float
    _code: int = field(repr=False)
    _sample: Points = field(repr=False)
    _distances: Floats = field(repr=False)
    _training: TrainingSet = field(repr=False)
    _measure: Measure = field(repr=False)

    @property
    def rank(self) -> int:
        return self.below + self.equal

    @cached_property
    def nearest_same(self) -> int | None:
        """The position in the training set of the nearest sample with this label."""
        return self._nearest(self._training.labels == self._code)

    @cached_property
    def nearest_different(self) -> int | None:
        return self._nearest(self._training.labels != self._code)

    def _nearest(self, among: Bools) -> int | None:
        if not among.any():
            return None
        distances = np.where(among, self._distances, np.inf)[None]
        return int(Order(self._sample, self._training.points).select(distances, 1)[0][0, 0])

    @cached_property
    def rescoring(self) -> Rescoring:
        """Costs O(n), so it is worked out only for the labels that someone looks at."""
        training, measure = self._training, self._measure
        old = training.different, training.same
        new = with_test_sample(*old, self._distances, training.labels == self._code)
        before, after = Scores(*old, measure.score(*old)), Scores(*new, measure.score(*new))
        signs_before, signs = self._compared(before.score, after.score)
        counted_before, counted = signs_before <= 0, signs <= 0
        rounding = Rounding(self._sample, training.points)
        limits = rounding.limit(self._distances, rounding.blur(self._sample))
        nearer = limits < np.where(training.labels == self._code, old[1], old[0])
        changed = np.flatnonzero(
            nearer & (before.score != after.score) | (counted != counted_before)
        )
        changed = changed[np.argsort(self._distances[changed])]
        changed = changed[np.argsort((counted == counted_before)[changed], kind="stable")]
        return Rescoring(before, after, counted_before, counted, signs == 0, changed)

    def _compared(self, *before_and_after: Floats) -> Ints:
        """−1, 0 or 1 for each training score that is below, equal to or above the test sample's."""
        training, count = self._training, len(self._distances)
        own = np.array([self.different]), np.array([self.same])
        close = closeness(training, self._sample, self._distances[None])
        low, high = self._measure.near(*own, *close)
        scores = np.array(before_and_after)
        signs: Ints = (scores > high).astype(np.intp) - (scores < low)
        if low < high and len(members := np.flatnonzero((signs == 0).any(axis=0))):
            postulate = Scored.alone(np.array([count]), np.array([self._code]), *own)
            some = training.take(members)
            before = Scored.alone(members, some.labels, some.different, some.same)
            joiner = np.full(len(members), count), self._distances[members]
            after = before.joined(*joiner, some.labels == self._code)
            (low, high), *others = comparable(
                training, self._sample, self._measure, postulate, before, after
            )
            signs[:, members] = [
                (least > high).astype(np.intp) - (most < low) for least, most in others
            ]
        return signs

    def histogram(self, bins: int) -> tuple[list[int], list[int]]:
        """The training scores in about `bins` bins: those counted in the rank, and the rest."""
        scores, counted = self.rescoring.after.score, self.rescoring.counted
        values = np.append(scores, self.score)
        if self._measure.name != "difference":  # ratios spread evenly on a log scale
            with np.errstate(divide="ignore"):
                values = np.log(values)
        finite = values[np.isfinite(values)]
        low, high = (finite.min(), finite.max()) if len(finite) else (0.0, 0.0)
        places = 1 + (bins - 2) * (values - low) / ((high - low) or 1)
        places = np.clip(places, 0, bins).astype(np.intp)
        own, others = places[-1], places[:-1]
        lower = np.bincount(np.minimum(others[counted], own), minlength=own + 1)
        higher = np.bincount(np.maximum(others[~counted], own), minlength=bins + 1)[own:]
        return np.trim_zeros(lower, "f").tolist(), np.trim_zeros(higher, "b").tolist()


@dataclass(frozen=True, eq=False)
class Explanation:
    distances: Floats = field(repr=False)  # to each training sample
    _sample: Points = field(repr=False)
    _training: Points = field(repr=False)
    postulates: tuple[Postulate, ...]
    p_values: Floats
    tau: float | None

    @property
    def credibility(self) -> float:
        return float(predictions.credibility(self.p_values))

    @property
    def confidence(self) -> float | None:
        confidence = predictions.confidence(self.p_values)
        return None if confidence is None else float(confidence)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        return Neighbourhood(self._sample, self._training, self.distances)

    def neighbours(self, count: int) -> Neighbours:
        return neighbours_at(self.distances[None], self._sample, self._training, count)

    def prediction_set(self, epsilon: float) -> list[Any]:
        kept = np.flatnonzero(predictions.prediction_sets(self.p_values, epsilon))
        return [self.postulates[code].label for code in kept]


def explain(
    training: TrainingSet,
    sample: Points,
    measure: Measure,
    ranking: Ranking,
    taus: Floats | None,
    classes: Labels,
) -> Explanation:
    """Lay out the working behind the ranking of one test sample."""
    distances = sample.distances_to(training.points)[0]
    different, same = ranking.different[0], ranking.same[0]
    scores, edge_cases = measure.score(different, same), measure.is_edge_case(different, same)
    (below, equal, totals), p_values = ranking.ranks, ranking.ranks.p_values(taus)[0]
    postulates = tuple(
        Postulate(
            label,
            different=float(different[code]),
            same=float(same[code]),
            score=float(scores[code]),
            edge_case=bool(edge_cases[code]),
            below=int(below[0, code]),
            equal=int(equal[0, code]),
            total=int(totals[code]),
            p_value=float(p_values[code]),
            _code=code,
            _sample=sample,
            _distances=distances,
            _training=training,
            _measure=measure,
        )
        for code, label in enumerate(classes.tolist())
    )
    tau = None if taus is None else float(taus[0])
    return Explanation(distances, sample, training.points, postulates, p_values, tau)
