"""The two dimensions in which a plot shows the samples."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats
from nntui.engine.projection import Components, most_telling_features, principal_components

Limits = tuple[float, float]


@dataclass(frozen=True, eq=False)
class Plane:
    """Two features, or the first two principal components."""

    features: Floats
    names: tuple[str, ...]
    pair: tuple[int, int]
    principal: bool = False

    @staticmethod
    def of(dataset: Dataset, features: Floats) -> "Plane":
        if dataset.for_regression:  # the features that best tell high targets from low ones
            targets = dataset.numbers.values
            labels = (targets > np.median(targets)).astype(np.intp)
        else:
            labels = dataset.labels
        pair = most_telling_features(features, labels)
        return Plane(features, dataset.feature_names, pair, principal=features.shape[1] > 6)

    @property
    def width(self) -> int:
        return len(self.names)

    @cached_property
    def components(self) -> Components:
        return principal_components(self.features)

    def project(self, rows: Floats) -> Floats:
        """Shape (len(rows), 2). Samples with one feature lie along a line."""
        if self.principal:
            centre, directions, _ = self.components
            return np.asarray(rows @ directions - centre @ directions)
        return np.asarray(rows[:, self.pair] * [1, self.width > 1])

    def samples_at(self, coordinates: Floats) -> Floats:
        """The inverse of `project`, for a plane that shows every feature."""
        if self.principal:
            return np.asarray(coordinates @ self.components.directions.T + self.components.centre)
        return coordinates[:, self.pair[: self.width]]

    @cached_property
    def coordinates(self) -> Floats:
        return self.project(self.features)

    @cached_property
    def limits(self) -> tuple[Limits, Limits]:
        return self.limits_around(self.coordinates, margin=0.0)

    def limits_around(self, coordinates: Floats, margin: float) -> tuple[Limits, Limits]:
        low, high = coordinates.min(axis=0), coordinates.max(axis=0)
        pad = np.where(high > low, margin * (high - low), (high - low).max() / 2 or 1.0)
        (left, bottom), (right, top) = (low - pad).tolist(), (high + pad).tolist()
        return (left, right), (bottom, top)

    def with_next_feature(self, axis: int) -> "Plane":
        """Move one axis on to the next feature that the other is not showing."""
        pair = list(self.pair)
        if self.width == 2:
            pair.reverse()
        elif not self.principal:
            pair[axis] = (pair[axis] + 1) % self.width
            pair[axis] = (pair[axis] + (pair[0] == pair[1])) % self.width
        return replace(self, pair=(pair[0], pair[1]), principal=False)

    def with_components_toggled(self) -> "Plane":
        return replace(self, principal=not self.principal and self.width > 1)
