"""The assignment, stage by stage: load, split, neighbours, score, rank, average."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import TrainingSet
from nntui.engine.conformal import full
from nntui.engine.conformal.explanation import Explanation, explain
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.predictions import Predictions, prediction_sets
from nntui.engine.conformal.ranks import draw_taus
from nntui.engine.distances import Points
from nntui.engine.neighbours import Neighbours, find_neighbours, require_enough
from nntui.engine.scaling import scaled
from nntui.engine.shares import Share, error_rate
from nntui.engine.splits import Split, split_rows
from nntui.engine.voting import Vote
from nntui.methods.conformal.brief import Brief, default_brief
from nntui.methods.conformal.settings import ConformalSettings
from nntui.progress import portion
from nntui.runs import Run

MOST_TABULATED = 600


class Running(NamedTuple):
    """The figures after some of the test samples."""

    errors: Share
    set_errors: Share
    false_p_value: Share | None


@dataclass(frozen=True, eq=False)
class ConformalRun(Run):
    settings: ConformalSettings
    points: Points
    split: Split
    training: TrainingSet
    neighbours: Neighbours
    ranking: Ranking
    taus: Floats | None
    brief: Brief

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
        return explain(
            self.training,
            self.points[self.split.test[one]],
            self.settings.conformity,
            self.ranking.of(one),
            None if self.taus is None else self.taus[one],
            np.arange(self.training.n_classes),
        )


@lru_cache(maxsize=4)
def points_of(dataset: Dataset, scale: str, distance: str) -> Points:
    """Scaling over all rows, without their labels, keeps the samples exchangeable."""
    points = Points.of(scaled(dataset.features, scale), distance, dataset.features)
    return points.tabulated() if len(points) <= MOST_TABULATED else points


def split_of(dataset: Dataset, settings: ConformalSettings) -> Split:
    strata = dataset.labels if settings.stratify else None
    return dataset.split or split_rows(len(dataset), settings.seed, settings.test_size, strata)


def run(dataset: Dataset, settings: ConformalSettings, brief: Brief | None = None) -> ConformalRun:
    points = points_of(dataset, settings.scale, settings.distance)
    split = split_of(dataset, settings)
    require_enough(settings.k, len(split.train))
    train, test, labels = points[split.train], points[split.test], dataset.labels[split.train]
    with portion(0, 0.15):
        # One more than vote, to see a tie for the last place.
        neighbours = find_neighbours(test, train, max(settings.k + 1, 3))
    with portion(0.15, 0.6):
        training = full.prepare(train, labels, len(dataset.classes))
    with portion(0.6, 1):
        ranking = full.rank(training, test, settings.conformity)
    taus = draw_taus(settings.seed, len(test)) if settings.smoothed else None
    brief = brief or default_brief()
    return ConformalRun(
        dataset, settings, points, split, training, neighbours, ranking, taus, brief
    )
