"""k-means on a data set. The labels play no part, until the clusters are compared with them."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine import kmeans
from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.fast.kmeans import Samples
from nntui.engine.kmeans import Clustering
from nntui.engine.scaling import scaled
from nntui.engine.shares import Share
from nntui.options import one_of, option, whole
from nntui.runs import Run, Settings, distance_option, require_within, scale_option

MOST_CELLS = 100_000_000


@dataclass(frozen=True)
class KMeansSettings(Settings):
    k: int = option(2, "K", "How many clusters to find.", whole(1, 100))
    distance: str = distance_option()
    scale: str = scale_option("zscore")
    init: str = option("k-means++", "Start", "How the centres start.", one_of(kmeans.STARTS))
    restarts: int = option(10, "Restarts", "How many starts to try. The best wins.", whole(1, 100))


class Stage(NamedTuple):
    """One epoch's assignment, and the objective before and after the centres then move."""

    clusters: Ints
    previous: Ints | None
    rescued: list[int]  # the rows that were moved into empty clusters
    costs: Floats
    updated_costs: Floats

    @property
    def sizes(self) -> Ints:
        return np.bincount(self.clusters)

    @property
    def changed(self) -> Ints:
        return np.flatnonzero(self.clusters != (-1 if self.previous is None else self.previous))

    @property
    def costliest(self) -> int:
        """Of the samples that changed cluster or, if none did, of all."""
        among = self.changed if len(self.changed) else np.arange(len(self.costs))
        return int(among[self.costs[among].argmax()])


@dataclass(frozen=True, eq=False)
class KMeansRun(Run):
    settings: KMeansSettings
    samples: Samples
    starts: list[Clustering]

    @cached_property
    def best_start(self) -> int:
        return kmeans.best_of(self.starts)

    @property
    def best(self) -> Clustering:
        return self.starts[self.best_start]

    @cached_property
    def clusters(self) -> Ints:
        return kmeans.labels_of(kmeans.assign(self.samples, self.best.centres[-1])[0])

    def stage(self, start: Clustering, epoch: int) -> Stage:
        samples, centres = self.samples, start.centres
        members, rescued = kmeans.assign(samples, centres[epoch])
        previous = (
            kmeans.labels_of(kmeans.assign(samples, centres[epoch - 1])[0]) if epoch else None
        )
        following = centres[min(epoch + 1, len(centres) - 1)]
        costs = samples.own_costs(centres[epoch], members), samples.own_costs(following, members)
        return Stage(kmeans.labels_of(members), previous, rescued, *costs)

    def distances(self, row: int, centres: Floats) -> Floats:
        sample = self.samples.points[row : row + 1]
        return np.asarray(sample.distances_to(Points(centres, self.settings.distance))[0])

    def label_counts(self, clusters: Ints) -> Ints:
        """Shape (k, classes)."""
        width = len(self.dataset.classes)
        cells = clusters * width + self.dataset.labels
        return np.bincount(cells, minlength=self.settings.k * width).reshape(-1, width)

    def purity(self, clusters: Ints) -> Share:
        """The samples that have the commonest label of their cluster."""
        return Share(int(self.label_counts(clusters).max(axis=1).sum()), len(clusters))


def commonest(counts: Ints, most: int) -> list[tuple[int, float]]:
    """The commonest labels of a cluster, with their shares."""
    labels = np.argsort(-counts, kind="stable")[:most].tolist()
    return [(label, counts[label] / counts.sum()) for label in labels if counts[label]]


def run(dataset: Dataset, settings: KMeansSettings) -> KMeansRun:
    cells = len(dataset) * settings.k * max(len(dataset.feature_names), 8)
    require_within(
        cells, MOST_CELLS, "rows × K × features (at least 8)", "lower K, or cut the data"
    )
    samples = Samples(Points.of(scaled(dataset.features, settings.scale), settings.distance))
    starts = kmeans.restart(samples, settings.k, settings.init, settings.restarts, settings.seed)
    return KMeansRun(dataset, settings, samples, starts)
