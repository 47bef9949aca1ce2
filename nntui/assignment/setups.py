"""Choices that change the numbers without being mistakes: the split, the method, the iris."""

import math
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nntui.datasets import Dataset
from nntui.engine.splits import Split, part_sizes, split_rows
from nntui.methods import conformal
from nntui.methods.conformal.experiment import split_of
from nntui.methods.conformal.settings import SETTINGS, ConformalSettings
from nntui.methods.request import Request
from nntui.options import as_text

USUAL_TEST_SIZES = (SETTINGS.test_size, 0.2, 0.3, 0.33)
METHOD_CHOICES = ("k", "distance", "scale", "measure", "zero_over_zero")
CHOICES = ("test_size", "stratify", *METHOD_CHOICES)


def method_of(settings: ConformalSettings) -> ConformalSettings:
    """The settings, without those of the split."""
    return replace(SETTINGS, **{name: getattr(settings, name) for name in METHOD_CHOICES})


class Setup(NamedTuple):
    seed: int
    test_size: float = SETTINGS.test_size
    stratify: bool = False
    old_iris: bool = False
    method: ConformalSettings = SETTINGS  # only its METHOD_CHOICES count
    train_size: int | None = None  # a count of rows, where the split leaves some out

    @staticmethod
    def of(settings: ConformalSettings) -> "Setup":
        """The assignment's own method, on the split of these settings."""
        return Setup(settings.seed, settings.test_size, settings.stratify)

    @property
    def settings(self) -> ConformalSettings:
        return replace(
            self.method, seed=self.seed, test_size=self.test_size, stratify=self.stratify
        )

    def choices(self, names: tuple[str, ...] = CHOICES) -> dict[str, Any]:
        """Those that are not the assignment's."""
        chosen, usual = self.settings.values(), SETTINGS.values()
        return {name: chosen[name] for name in names if chosen[name] != usual[name]}

    def split(self, dataset: Dataset) -> Split:
        if self.train_size is None or dataset.split:
            return split_of(dataset, self.settings)
        strata = dataset.labels if self.stratify else None
        return split_rows(
            len(dataset), self.seed, self.test_size, strata, train_size=self.train_size
        )

    def sizes(self, dataset: Dataset) -> tuple[int, int]:
        """Of the training set and the test set. Known even where stratifying would fail."""
        if dataset.split:
            return len(dataset.split.train), len(dataset.split.test)
        return part_sizes(len(dataset), self.train_size, self.test_size)

    def request(self, dataset: Dataset) -> Request:
        return Request(conformal.METHOD, (dataset,), self.settings)

    def description(self) -> str:
        words = f"seed {self.seed}, test size {self.test_size:.4g}"
        words += f", {self.train_size} training samples" * bool(self.train_size)
        words += ", stratified" * self.stratify + ", the older iris" * self.old_iris
        for name, value in self.choices(METHOD_CHOICES).items():
            label = {"k": "K =", "zero_over_zero": "0/0 ="}.get(name, name)
            words += f", {label} {as_text(value)}"
        return words


class Stated(NamedTuple):
    """What a student said about the split and the method. None leaves a choice open."""

    seed: int
    test_size: float | None = None
    stratify: bool | None = None
    source: str = ""  # where it was found
    method: ConformalSettings = SETTINGS
    train_size: float | None = None
    usual: tuple[float, bool] = SETTINGS.test_size, False  # the assignment's size and stratify

    @staticmethod
    def of(given: Mapping[str, object], usual: ConformalSettings = SETTINGS) -> "Stated":
        """From a seed and any of CHOICES, each checked as if it had been typed."""
        said = {name: value for name, value in given.items() if value is not None}
        settings = usual.updated(said)
        return Stated(
            settings.seed,
            settings.test_size if "test_size" in said else None,
            settings.stratify if "stratify" in said else None,
        ).under(settings)

    def under(self, settings: ConformalSettings) -> "Stated":
        """With an assignment's method, and its split as the plain reading of what is open."""
        usual = settings.test_size, settings.stratify
        return self._replace(method=method_of(settings), usual=usual)

    def of_rows(self, rows: int) -> "Stated":
        """From the sizes that `train_test_split` was given to a test size that picks the same rows.

        `train_size` remains, as a count, only where some rows are in neither part.
        """
        train, test = part_sizes(rows, self.train_size, self.test_size)
        meant = self.test_size or round(1 - (self.train_size or 0.75), 12)
        shares = (meant, *(round((test - 0.5) / rows, digits) for digits in range(2, 10)))
        share = next(each for each in shares if math.ceil(each * rows) == test)
        return self._replace(test_size=share, train_size=train if train + test < rows else None)

    def setups(self) -> list[Setup]:
        """The plain reading first, then the others that it allows."""
        usual_size, usual_stratify = self.usual
        sizes = (usual_size, *USUAL_TEST_SIZES) if self.test_size is None else (self.test_size,)
        strata = (usual_stratify, not usual_stratify) if self.stratify is None else (self.stratify,)
        train_size = int(self.train_size) if self.train_size else None
        splits = [
            Setup(self.seed, size, stratify, method=self.method, train_size=train_size)
            for stratify in strata
            for size in dict.fromkeys(sizes)
        ]
        return [*splits, splits[0]._replace(old_iris=True)]


def as_in_old_iris(dataset: Dataset) -> Dataset:
    """UCI's file, and scikit-learn before 0.20, have two rows of iris miscopied."""
    if dataset.name != "iris":
        return dataset
    features = dataset.features.copy()
    features[[34, 37]] = 4.9, 3.1, 1.5, 0.1
    return replace(dataset, features=features)
