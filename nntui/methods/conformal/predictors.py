"""The three predictors, set up on one split of a data set, behind one interface."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Protocol

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats
from nntui.engine.class_distances import Labelled, TrainingSet
from nntui.engine.conformal import full
from nntui.engine.conformal.explanation import Explanation, explain
from nntui.engine.conformal.full import Ranking
from nntui.engine.distances import Points
from nntui.engine.scaling import scaled
from nntui.engine.splits import Split
from nntui.methods.conformal.settings import ConformalSettings

MOST_TABULATED = 600


class Predictor(Protocol):
    @property
    def training(self) -> Labelled: ...

    @property
    def test(self) -> Points: ...

    @property
    def splits(self) -> list[Split]:
        """Of the training set: what is scored against, and what is held out."""

    def rank(self, settings: ConformalSettings) -> Ranking: ...

    def explain(
        self, one: slice, settings: ConformalSettings, ranking: Ranking, taus: Floats | None
    ) -> Explanation: ...


@dataclass(frozen=True, eq=False)
class Full:
    training: TrainingSet
    test: Points

    @property
    def splits(self) -> list[Split]:
        return []

    def rank(self, settings: ConformalSettings) -> Ranking:
        return full.rank(self.training, self.test, settings.conformity, settings.label_conditional)

    def explain(
        self, one: slice, settings: ConformalSettings, ranking: Ranking, taus: Floats | None
    ) -> Explanation:
        job = self.training, self.test[one], settings.conformity, ranking, taus
        return explain(*job, np.arange(self.training.n_classes), settings.label_conditional)


@lru_cache(maxsize=4)
def points_of(dataset: Dataset, scale: str, distance: str) -> Points:
    """Scaling over all rows, without their labels, keeps the samples exchangeable."""
    points = Points.of(scaled(dataset.features, scale), distance, dataset.features)
    return points.tabulated() if len(points) <= MOST_TABULATED else points


def full_predictor(dataset: Dataset, settings: ConformalSettings, split: Split) -> Full:
    points, labels = points_of(dataset, settings.scale, settings.distance), dataset.labels
    training = full.prepare(points[split.train], labels[split.train], len(dataset.classes))
    return Full(training, points[split.test])
