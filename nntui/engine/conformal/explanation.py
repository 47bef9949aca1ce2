"""The working for one test sample: what the stepper draws and `explain` returns.

Every predictor's working has this shape. `explain` is the full predictor's; `held_out.py` has
those of the inductive and the cross predictor.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, Labels
from nntui.engine.class_distances import Labelled, TrainingSet, with_test_sample
from nntui.engine.conformal import predictions
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.distances import Points
from nntui.engine.fast.doubts import signs_once_joined
from nntui.engine.measures import Measure
from nntui.engine.neighbourhood import Neighbourhood
from nntui.engine.neighbours import Neighbours, neighbours_at
from nntui.engine.rounding import Rounding
from nntui.errors import InputError


class Scores(NamedTuple):
    """One entry for each of some training samples. A model's scores have NaN for d and s."""

    different: Floats
    same: Floats
    score: Floats

    def take(self, which: Ints) -> "Scores":
        return Scores._make(each[which] for each in self)


class Among(NamedTuple):
    """The scores that a test sample's is ranked among."""

    positions: Ints  # in the training set
    scores: Scores
    counted: Bools  # at most the test sample's score
    tied: Bools

    def in_order(self) -> Ints:
        """Indices from the lowest score up: those below the test sample's, its ties, the rest."""
        return np.lexsort((self.scores.score, self.tied, ~self.counted))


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


class Surroundings(NamedTuple):
    """A test sample and the training set."""

    sample: Points
    training: Labelled
    distances: Floats  # ∞ to the samples that it is not scored against

    def neighbours(self, count: int, among: Bools | bool = True) -> Neighbours:
        distances = np.where(among, self.distances, np.inf)
        count = min(count, int(np.count_nonzero(distances < np.inf)))
        return neighbours_at(distances[None], self.sample, self.training.points, count)

    def nearest(self, label: int, classmate: bool) -> int | None:
        among = ((self.training.labels == label) == classmate) & (self.distances < np.inf)
        return int(self.neighbours(1, among).positions[0, 0]) if among.any() else None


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
    _surroundings: Surroundings | None = field(repr=False)  # a model has none, and no measure
    _measure: Measure | None = field(repr=False)
    folds: "tuple[Postulate, ...]" = field(default=(), repr=False, kw_only=True)  # only for cross

    @property
    def rank(self) -> int:
        return self.below + self.equal

    @property
    def count(self) -> int:
        """The other scores that are at most its own. This is what a fold adds to the sum."""
        return self.rank - 1

    @cached_property
    def nearest_same(self) -> int | None:
        """The position in the training set of the nearest sample with this label."""
        return self._surroundings.nearest(self._code, True) if self._surroundings else None

    @cached_property
    def nearest_different(self) -> int | None:
        return self._surroundings.nearest(self._code, False) if self._surroundings else None

    @property
    def among(self) -> Among:
        raise NotImplementedError

    @property
    def rescoring(self) -> Rescoring:
        """Only the full predictor changes scores. For the others, these are those of `among`."""
        _, scores, counted, tied = self.among
        return Rescoring(scores, scores, counted, counted, tied, np.empty(0, dtype=np.intp))

    def histogram(self, bins: int) -> tuple[list[int], list[int]]:
        """The other scores in about `bins` bins: those counted in the rank, and the rest."""
        scores, counted = self.among.scores.score, self.among.counted
        values = np.append(scores, self.score)
        if self._measure and self._measure.name in ("ratio", "different", "same"):
            with np.errstate(divide="ignore"):  # ratios spread evenly on a log scale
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
class FullPostulate(Postulate):
    _surroundings: Surroundings = field(repr=False)
    _measure: Measure = field(repr=False)
    _training: TrainingSet = field(repr=False)
    _ranked: Bools = field(repr=False)  # the training samples that it is ranked among

    @cached_property
    def among(self) -> Among:
        positions, rescoring = np.flatnonzero(self._ranked), self.rescoring
        counted, tied = rescoring.counted[positions], rescoring.tied[positions]
        return Among(positions, rescoring.after.take(positions), counted, tied)

    @cached_property
    def rescoring(self) -> Rescoring:
        """Costs O(n), so it is worked out only for the labels that someone looks at."""
        (sample, _, distances), training, measure = (
            self._surroundings,
            self._training,
            self._measure,
        )
        old, classmates = (training.different, training.same), training.labels == self._code
        new = with_test_sample(*old, distances, classmates)
        before, after = Scores(*old, measure.score(*old)), Scores(*new, measure.score(*new))
        own = self._code, self.different, self.same
        scores = np.array([before.score, after.score])
        signs = signs_once_joined(training, sample, measure, own, distances, scores)
        (counted_before, counted), tied = (
            (signs <= 0) & self._ranked,
            (signs[1] == 0) & self._ranked,
        )
        rounding = Rounding(sample, training.points)
        limits = rounding.limit(distances, rounding.blur(sample))
        nearer = limits < np.where(classmates, old[1], old[0])
        changed = np.flatnonzero(
            nearer & (before.score != after.score) | (counted != counted_before)
        )
        changed = changed[np.argsort(distances[changed])]
        changed = changed[np.argsort((counted == counted_before)[changed], kind="stable")]
        return Rescoring(before, after, counted_before, counted, tied, changed)


@dataclass(frozen=True, eq=False)
class Explanation:
    distances: Floats = field(repr=False)  # to each training sample; empty with a model
    _surroundings: Surroundings | None = field(repr=False)
    postulates: tuple[Postulate, ...]
    p_values: Floats
    tau: float | None
    label_conditional: bool
    folds: "tuple[Explanation, ...]" = field(repr=False)  # only for cross

    @staticmethod
    def of(
        distances: Floats,
        around: Surroundings | None,
        postulates: tuple[Postulate, ...],
        taus: Floats | None,
        label_conditional: bool,
        folds: "tuple[Explanation, ...]" = (),
    ) -> "Explanation":
        p_values = np.array([each.p_value for each in postulates])
        tau = None if taus is None else float(taus[0])
        return Explanation(distances, around, postulates, p_values, tau, label_conditional, folds)

    @property
    def credibility(self) -> float:
        return float(predictions.credibility(self.p_values))

    @property
    def confidence(self) -> float | None:
        confidence = predictions.confidence(self.p_values)
        return None if confidence is None else float(confidence)

    @cached_property
    def neighbourhood(self) -> Neighbourhood:
        sample, training, distances = self._around()
        return Neighbourhood(sample, training.points, distances)

    def neighbours(self, count: int) -> Neighbours:
        """The nearest of the training samples that the test sample is scored against."""
        return self._around().neighbours(count)

    def _around(self) -> Surroundings:
        if self._surroundings is None:
            raise InputError("these scores come from a model, so there are no neighbours")
        return self._surroundings

    def prediction_set(self, epsilon: float) -> list[Any]:
        kept = np.flatnonzero(predictions.prediction_sets(self.p_values, epsilon))
        return [self.postulates[code].label for code in kept]


def figures(
    classes: Labels, own: Scores, ranks: Ranks, taus: Floats | None, measure: Measure | None
) -> list[dict[str, Any]]:
    """What every postulate holds, for each label of one test sample."""
    columns = {
        "label": classes,
        **own._asdict(),
        "edge_case": measure.is_edge_case(*own[:2]) if measure else np.zeros(len(classes), bool),
        "below": ranks.below[0],
        "equal": ranks.equal[0],
        "total": ranks.totals,
        "p_value": ranks.p_values(taus)[0],
        "_code": np.arange(len(classes)),
    }
    rows = zip(*(each.tolist() for each in columns.values()), strict=True)
    return [dict(zip(columns, row, strict=True), _measure=measure) for row in rows]


def explain(
    training: TrainingSet,
    sample: Points,
    measure: Measure,
    ranking: Ranking,
    taus: Floats | None,
    classes: Labels,
    label_conditional: bool = False,
) -> Explanation:
    """Lay out the working behind the full predictor's ranking of one test sample."""
    distances = sample.distances_to(training.points)[0]
    around = Surroundings(sample, training, distances)
    different, same, ranks = ranking.different[0], ranking.same[0], ranking.ranks
    own = Scores(different, same, measure.score(different, same))
    postulates = tuple(
        FullPostulate(
            **each,
            _surroundings=around,
            _training=training,
            _ranked=(training.labels == code) | (not label_conditional),
        )
        for code, each in enumerate(figures(classes, own, ranks, taus, measure))
    )
    return Explanation.of(distances, around, postulates, taus, label_conditional)
