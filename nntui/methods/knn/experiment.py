"""K-NN trials on a data set, and what scaling does to them."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine import knn
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.neighbourhood import Neighbourhood
from nntui.engine.neighbours import Neighbours, find_neighbours
from nntui.engine.scaling import SCALES, fit_scaling, scaled, scaled_by
from nntui.engine.shares import Share
from nntui.engine.voting import Vote
from nntui.errors import InputError
from nntui.options import option, whole
from nntui.progress import tracked
from nntui.runs import Run, Settings, distance_option, k_option, require_within, scale_option

MOST_ROWS_SPLIT = 5_000_000


@dataclass(frozen=True)
class KnnSettings(Settings):
    k: int = k_option(5)
    epochs: int = option(20, "Epochs", "How many 80/20 splits to try.", whole(1, 1000))
    distance: str = distance_option()
    scale: str = scale_option("minmax")


@dataclass(frozen=True, eq=False)
class KnnRun(Run):
    settings: KnnSettings
    trials: list[knn.Trial]

    @property
    def accuracy(self) -> Share:
        self.dataset.require_true_labels()
        return knn.mean_accuracy(self.trials)

    @cached_property
    def accuracies(self) -> Floats:
        self.dataset.require_true_labels()
        return np.array([trial.accuracy.value for trial in self.trials])

    def accuracy_so_far(self, epoch: int, count: int) -> Share:
        return Share(int(self.right[epoch, :count].sum()), count)

    def mean_accuracy(self, epochs: int) -> float:
        return float(self.accuracies[:epochs].mean())

    @cached_property
    def right(self) -> Bools:
        """Shape (trials, test samples)."""
        self.dataset.require_true_labels()
        labels = self.dataset.labels
        return np.array([each.predicted == labels[each.split.test] for each in self.trials])


class Nearby(NamedTuple):
    """One test sample among the training samples."""

    neighbours: Neighbours
    voters: Ints  # rows
    tally: list[tuple[int, int]]
    gaps: Floats  # feature by feature, to the nearest
    shares: Floats  # each feature's, in the distances to the voters


class ScaledTrial:
    """One trial's rows under one scaling."""

    def __init__(self, run: KnnRun, trial: knn.Trial, scale: str) -> None:
        self._run, self._rows, raw = run, trial.split.train, run.dataset.features
        self.features = scaled_by(raw, self._rows, scale)
        first_feature = fit_scaling(raw[self._rows, :1], scale)
        self.offset, self.spread = np.ravel(first_feature).tolist()
        self._points = Points.of(self.features, run.settings.distance, raw)
        self._train = self._points[self._rows]

    def neighbourhood(self, row: int) -> Neighbourhood:
        sample = self._points[row : row + 1]
        return Neighbourhood(sample, self._train, sample.distances_to(self._train)[0])

    def nearby(self, row: int, listed: int) -> Nearby:
        settings, points = self._run.settings, self._points
        found = find_neighbours(points[row : row + 1], self._train, max(listed, settings.k + 1))
        voters = self._rows[found.positions[0, : settings.k]]
        tally = Vote(self._run.dataset.labels[voters[None]]).tally()
        shares = knn.feature_shares(points.rows[voters] - points.rows[row], settings.distance)
        gaps = np.abs(self.features[row] - self.features[voters[0]])
        return Nearby(found, voters, tally, gaps, shares)


def spread_shares(run: KnnRun) -> Floats:
    """Each feature's share in the spread of all the rows, under the run's scaling."""
    features = scaled(run.dataset.features, run.settings.scale)
    return knn.feature_shares(features - features.mean(axis=0), run.settings.distance)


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
