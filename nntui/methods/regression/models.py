"""A model fitted on some of a data set's rows, together with its scaling."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.full_ridge import FullRidge
from nntui.engine.distances import Points
from nntui.engine.neighbours import Neighbours, find_neighbours
from nntui.engine.regression import neighbours_mean
from nntui.engine.ridge import fit_ridge
from nntui.engine.scaling import fit_scaling, scaled_by

CURVE_POINTS = 240


class Curve(NamedTuple):
    x: Floats
    scaled: Floats
    predicted: Floats


class Model(ABC):
    """It learns from `rows`. The features are scaled by what `scaling_rows` say."""

    def __init__(self, dataset: Dataset, rows: Ints, scale: str, scaling_rows: Ints) -> None:
        self.rows, self.targets, self._raw = rows, dataset.numbers.values[rows], dataset.features
        self.features = scaled_by(self._raw, scaling_rows, scale)
        self._scale, self._scaling_rows = scale, scaling_rows

    @cached_property
    def curve(self) -> Curve | None:
        """Only data with one feature have one."""
        if self._raw.shape[1] > 1 or not np.ptp(self._raw):
            return None
        x = np.linspace(self._raw.min(), self._raw.max(), CURVE_POINTS)
        scaled = fit_scaling(self._raw[self._scaling_rows], self._scale).apply(x[:, None])
        return Curve(x, scaled, self.predict(scaled))

    @abstractmethod
    def predict(self, scaled: Floats) -> Floats: ...


class NeighboursModel(Model):
    def __init__(self, dataset: Dataset, rows: Ints, scale: str, scaling_rows: Ints, k: int):
        super().__init__(dataset, rows, scale, scaling_rows)
        self.k, self._points = k, Points.of(self.features, "euclidean", self._raw)
        self._train = self._points[rows]

    def predict(self, scaled: Floats) -> Floats:
        test = Points(scaled, "euclidean", self._points.error)
        return neighbours_mean(test, self._train, self.targets, self.k)

    def nearest(self, row: int, count: int) -> Neighbours:
        return find_neighbours(self._points[row : row + 1], self._train, count)


class RidgeModel(Model):
    def __init__(self, dataset: Dataset, rows: Ints, scale: str, scaling_rows: Ints, alpha: float):
        super().__init__(dataset, rows, scale, scaling_rows)
        self.fit = fit_ridge(self.features[rows], self.targets, alpha)

    def predict(self, scaled: Floats) -> Floats:
        return self.fit.predict(scaled)

    @cached_property
    def full(self) -> FullRidge:
        return FullRidge(self.fit, self.features[self.rows], self.targets)
