"""A regression model on one split, and its prediction intervals."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import LARGEST, Bools, Floats, Ints
from nntui.engine.conformal.intervals import Calibration, missed, rank_of
from nntui.engine.regression import Squares
from nntui.engine.shares import Share
from nntui.engine.splits import Split, calibration_split, split_rows
from nntui.errors import InputError
from nntui.methods.regression.models import Model, NeighboursModel, RidgeModel
from nntui.options import PART, SHARE, checked, decimal, one_of, option, whole
from nntui.runs import Run, Settings, scale_option

PENALTY = checked(decimal, lambda alpha: 0 <= alpha <= LARGEST, "a number of at least 0")


@dataclass(frozen=True)
class RegressionSettings(Settings):
    test_size: float = option(0.25, "Test size", "The share of rows held out for testing.", SHARE)
    model: str = option("knn", "Model", "What predicts the number.", one_of(["knn", "ridge"]))
    k: int = option(3, "K", "How many nearest neighbours knn averages.", whole(1, 1000))
    alpha: float = option(1.0, "Penalty", "Ridge's penalty; 0 gives least squares.", PENALTY)
    scale: str = scale_option("zscore")
    method: str = option(
        "inductive",
        "Method",
        "How the intervals are made; full needs ridge.",
        one_of(["inductive", "full"]),
    )
    calibration_size: float = option(
        0.33, "Calibration", "The training rows kept for calibration: a share, or a count.", PART
    )
    epsilon: float = option(0.05, "ε", "The significance level of the intervals.", SHARE)

    @property
    def unused(self) -> list[str]:
        return ["alpha" if self.model == "knn" else "k"] + ["calibration_size"] * (
            self.method == "full"
        )

    @property
    def model_name(self) -> str:
        return f"{self.k}-NN" if self.model == "knn" else "ridge"


class Outcome(NamedTuple):
    errors: Share
    mean_width: float

    @staticmethod
    def of(intervals: Floats, truth: Floats) -> "Outcome":
        errors = Share(int(missed(intervals, truth).sum()), len(truth))
        return Outcome(errors, float(np.mean(intervals[:, 1] - intervals[:, 0])))


class Band(NamedTuple):
    """Predictions and their intervals, in the order of x."""

    x: Floats
    predicted: Floats
    intervals: Floats


class Plain(NamedTuple):
    """The model alone. With no intervals to calibrate, it learns from the whole training set."""

    model: Model
    predicted: Floats
    squares: Squares


@dataclass(frozen=True, eq=False)
class RegressionRun(Run):
    settings: RegressionSettings
    split: Split
    model: Model  # the intervals are made around it
    predicted: Floats
    ranked: Ints  # the rows that a test sample is ranked among
    fitted: Floats  # the model's predictions for those
    calibration: Calibration | None  # the full predictor has none

    @cached_property
    def truth(self) -> Floats:
        return self.dataset.numbers.values[self.split.test]

    @property
    def rank(self) -> int:
        return rank_of(self.settings.epsilon, len(self.ranked))

    @property
    def too_few(self) -> bool:
        return self.rank > len(self.ranked)

    def _intervals(self, scaled: Floats, predicted: Floats, epsilon: float) -> Floats:
        if self.calibration is not None:
            return self.calibration.intervals(predicted, epsilon)
        assert isinstance(self.model, RidgeModel)
        return self.model.full.intervals(scaled, epsilon)

    def intervals_at(self, epsilon: float) -> Floats:
        return self._intervals(self.model.features[self.split.test], self.predicted, epsilon)

    @cached_property
    def intervals(self) -> Floats:
        return self.intervals_at(self.settings.epsilon)

    @cached_property
    def missed(self) -> Bools:
        return missed(self.intervals, self.truth)

    def after(self, count: int | None = None) -> Outcome:
        """Of the first test samples, or of all."""
        return Outcome.of(self.intervals[:count], self.truth[:count])

    def outcome_at(self, epsilon: float) -> Outcome:
        return Outcome.of(self.intervals_at(epsilon), self.truth)

    @property
    def squares(self) -> Squares:
        return Squares.of(self.truth, self.predicted)

    @cached_property
    def plain(self) -> Plain:
        if self.calibration is None:
            return Plain(self.model, self.predicted, self.squares)
        return _plain(self.dataset, self.settings, self.split)

    @cached_property
    def band(self) -> Band | None:
        if (curve := self.model.curve) is None:
            return None
        intervals = self._intervals(curve.scaled, curve.predicted, self.settings.epsilon)
        return Band(curve.x, curve.predicted, intervals)

    def changed(self, **settings: object) -> "RegressionRun":
        new = self.settings.updated(settings)
        return self if new == self.settings else run(self.dataset, new)


def _model(dataset: Dataset, settings: RegressionSettings, rows: Ints, scaling: Ints) -> Model:
    if settings.model == "knn":
        return NeighboursModel(dataset, rows, settings.scale, scaling, settings.k)
    return RidgeModel(dataset, rows, settings.scale, scaling, settings.alpha)


def _plain(dataset: Dataset, settings: RegressionSettings, split: Split) -> Plain:
    """Scaled over all rows, without their targets: that treats training and test samples alike."""
    model = _model(dataset, settings, split.train, np.arange(len(dataset)))
    predicted = model.predict(model.features[split.test])
    return Plain(model, predicted, Squares.of(dataset.numbers.values[split.test], predicted))


def _full(dataset: Dataset, settings: RegressionSettings, split: Split) -> RegressionRun:
    model, predicted, _ = _plain(dataset, settings, split)
    fitted = model.predict(model.features[split.train])
    return RegressionRun(dataset, settings, split, model, predicted, split.train, fitted, None)


def _inductive(dataset: Dataset, settings: RegressionSettings, split: Split) -> RegressionRun:
    parts = calibration_split(len(split.train), settings.seed, settings.calibration_size)
    proper, held = (split.train[part] for part in parts)
    if settings.model == "knn" and settings.k > len(proper):
        raise InputError(
            f"K is {settings.k}, but the training set proper has only {len(proper)} of the "
            "rows; lower K or the calibration size"
        )
    model = _model(dataset, settings, proper, proper)
    both = model.predict(model.features[np.append(held, split.test)])
    fitted, predicted = np.split(both, [len(held)])
    calibration = Calibration.of(dataset.numbers.values[held], fitted)
    return RegressionRun(dataset, settings, split, model, predicted, held, fitted, calibration)


def run(dataset: Dataset, settings: RegressionSettings) -> RegressionRun:
    if settings.method == "full" and settings.model != "ridge":
        raise InputError("--method full is worked out for ridge only; add --model ridge")
    split = dataset.split or split_rows(len(dataset), settings.seed, settings.test_size)
    fit = _full if settings.method == "full" else _inductive
    result = fit(dataset, settings, split)
    _ = result.intervals  # here, where the work can be watched and cancelled
    return result
