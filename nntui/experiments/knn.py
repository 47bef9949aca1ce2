"""K-NN trials on a data set, and what scaling does to them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine import knn
from nntui.engine.arrays import Bools, Floats
from nntui.engine.distances import Points
from nntui.engine.neighbours import Neighbours, find_neighbours
from nntui.engine.predictions import Share
from nntui.engine.scaling import SCALES, scaled_by
from nntui.errors import InputError
from nntui.experiments.base import (
    Run,
    Settings,
    distance_option,
    k_option,
    require_within,
    scale_option,
)
from nntui.options import option, whole
from nntui.progress import tracked

MOST_ROWS_SPLIT = 5_000_000


@dataclass(frozen=True)
class KnnSettings(Settings):
    k: int = k_option(5)
    epochs: int = option(20, "Epochs", "How many 80/20 splits to try.", whole(1, 1000))
    distance: str = distance_option()
    scale: str = scale_option("minmax")


SETTINGS = KnnSettings()


@dataclass(frozen=True, eq=False)
class KnnRun(Run):
    settings: KnnSettings
    trials: list[knn.Trial]

    @property
    def accuracy(self) -> Share:
        return knn.mean_accuracy(self.trials)

    @cached_property
    def accuracies(self) -> Floats:
        return np.array([trial.accuracy.value for trial in self.trials])

    @cached_property
    def right(self) -> Bools:
        """Shape (trials, test samples)."""
        labels = self.dataset.labels
        return np.array([each.predicted == labels[each.split.test] for each in self.trials])


class Sighting(NamedTuple):
    """One test sample's neighbours, and each feature's share in the distances to the voters."""

    neighbours: Neighbours
    shares: Floats


class Lens:
    """One trial's rows under one scaling."""

    def __init__(self, run: KnnRun, trial: knn.Trial, scale: str) -> None:
        self._settings, train = run.settings, trial.split.train
        self.features = scaled_by(run.dataset.features, train, scale)
        self._points = Points.of(self.features, run.settings.distance)
        self._train, self._labels = self._points[train], run.dataset.labels[train]

    def look(self, row: int, listed: int) -> Sighting:
        k, sample = self._settings.k, self._points[row : row + 1]
        found = find_neighbours(sample, self._train, self._labels, max(listed, k + 1))
        differences = self._train.rows[found.positions[0, :k]] - sample.rows
        return Sighting(found, knn.feature_shares(differences, self._settings.distance))


def under_each_scale(base: KnnRun) -> dict[str, KnnRun]:
    """Leaves out a scaling that cannot be used, such as one that makes a zero row for cosine."""

    def under(scale: str) -> KnnRun | None:
        settings = replace(base.settings, scale=scale)
        try:
            return base if settings == base.settings else run(base.dataset, settings)
        except InputError:
            return None

    return {each.settings.scale: each for each in tracked(under, SCALES) if each}


def run(dataset: Dataset, settings: KnnSettings) -> KnnRun:
    count, (k, distance, scale) = len(dataset), (settings.k, settings.distance, settings.scale)
    require_within(count * settings.epochs, MOST_ROWS_SPLIT, "rows × epochs", "lower --epochs")
    splits = [dataset.split] if dataset.split else knn.splits(count, settings.seed, settings.epochs)
    trials = tracked(
        lambda split: knn.trial(dataset.features, dataset.labels, split, k, distance, scale), splits
    )
    return KnnRun(dataset, settings, trials)
