"""The assignment, stage by stage: load, split, neighbours, score, rank, average."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import Labelled
from nntui.engine.conformal.explanation import Explanation
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.predictions import Predictions, prediction_sets
from nntui.engine.conformal.ranks import draw_taus
from nntui.engine.distances import Points
from nntui.engine.neighbours import Neighbours, find_neighbours, require_enough
from nntui.engine.shares import Share, error_rate
from nntui.engine.splits import Split, split_rows
from nntui.engine.voting import Vote
from nntui.methods.conformal.brief import Brief, default_brief
from nntui.methods.conformal.predictors import Predictor, full_predictor, points_of
from nntui.methods.conformal.settings import ConformalSettings
from nntui.progress import portion
from nntui.runs import Run


class Running(NamedTuple):
    """The figures after some of the test samples."""

    errors: Share
    set_errors: Share
    false_p_value: Share | None


@dataclass(frozen=True, eq=False)
class ConformalRun(Run):
    settings: ConformalSettings
    split: Split
    predictor: Predictor
    neighbours: Neighbours
    ranking: Ranking
    taus: Floats | None
    brief: Brief

    @property
    def training(self) -> Labelled:
        return self.predictor.training

    @property
    def points(self) -> Points:
        """Every row, as the full predictor measures them."""
        return points_of(self.dataset, self.settings.scale, self.settings.distance)

    def under(self, **changes: Any) -> "ConformalRun":
        """With another measure or way of counting, which need no new distances."""
        settings = replace(self.settings, **changes)
        if settings == self.settings:
            return self
        return replace(self, settings=settings, ranking=self.predictor.rank(settings))

    @cached_property
    def truth(self) -> Ints:
        self.dataset.require_true_labels()
        return self.dataset.labels[self.split.test]

    def vote(self, k: int) -> Vote:
        return Vote.among(self.neighbours, self.training.labels, k)

    @cached_property
    def predicted(self) -> Ints:
        return self.vote(self.settings.k).winners

    @cached_property
    def predictions(self) -> Predictions:
        return Predictions(self.ranking.ranks, self.truth, self.taus)

    def after(self, count: int) -> Running:
        return Running(
            error_rate(self.predicted[:count], self.truth[:count]),
            self.predictions.set_errors(self.settings.epsilon, count),
            self.predictions.average_false_p_value(count),
        )

    @cached_property
    def final(self) -> Running:
        return self.after(len(self.truth))

    @property
    def too_few(self) -> Share | None:
        """The least possible p-value, if even that rules out no label at ε."""
        least = self.ranking.ranks.least_p_value
        is_kept = prediction_sets(np.array(least.value), self.settings.epsilon)
        return least if is_kept and self.taus is None else None

    def errors_with(self, k: int) -> Share | None:
        """The K-NN error rate, for a K up to 3 or up to the chosen one."""
        if k > len(self.split.train):
            return None
        return error_rate(self.vote(k).winners, self.truth)

    @cached_property
    def mistakes(self) -> Ints:
        return np.flatnonzero(self.predicted != self.truth)

    @cached_property
    def special_cases(self) -> Ints:
        """The test samples that meet ∞, 0/0, a tied score, a tied neighbour or a tied vote."""
        ranking, k = self.ranking, self.settings.k
        edge = self.settings.conformity.is_edge_case(ranking.different, ranking.same)
        return np.flatnonzero(
            (edge | (ranking.ranks.equal > 1)).any(axis=1)
            | self.neighbours.tied()[:, :k].any(axis=1)
            | self.vote(k).tied
        )

    def explain(self, sample: int) -> Explanation:
        one = slice(sample, sample + 1)
        taus = None if self.taus is None else self.taus[one]
        return self.predictor.explain(one, self.settings, self.ranking.of(one), taus)


def split_of(dataset: Dataset, settings: ConformalSettings) -> Split:
    strata = dataset.labels if settings.stratify else None
    return dataset.split or split_rows(len(dataset), settings.seed, settings.test_size, strata)


def _predictor(dataset: Dataset, settings: ConformalSettings, split: Split) -> Predictor:
    if settings.method == "full":
        return full_predictor(dataset, settings, split)
    from nntui.methods.conformal.held_out import held_out_predictor  # a plain report needs none

    return held_out_predictor(dataset, settings, split)


def run(dataset: Dataset, settings: ConformalSettings, brief: Brief | None = None) -> ConformalRun:
    """The vote is among the whole training set, whichever predictor gives the p-values."""
    split = split_of(dataset, settings)
    require_enough(settings.k, len(split.train))
    with portion(0, 0.45):
        predictor = _predictor(dataset, settings, split)
    with portion(0.45, 0.6):
        listed = max(settings.k + 1, 3)  # one more than vote, to see a tie for the last place
        neighbours = find_neighbours(predictor.test, predictor.training.points, listed)
    with portion(0.6, 1):
        ranking = predictor.rank(settings)
    taus = draw_taus(settings.seed, len(split.test)) if settings.smoothed else None
    brief = brief or default_brief()
    return ConformalRun(dataset, settings, split, predictor, neighbours, ranking, taus, brief)
