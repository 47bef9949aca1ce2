"""Choices that change the numbers without being mistakes: the split, and the edition of iris."""

from dataclasses import replace
from typing import NamedTuple

from nntui.datasets import Dataset
from nntui.methods import conformal
from nntui.methods.conformal.experiment import SETTINGS, ConformalSettings
from nntui.methods.request import Request

USUAL_TEST_SIZES = (SETTINGS.test_size, 0.2, 0.3, 0.33)


class Setup(NamedTuple):
    seed: int
    test_size: float = SETTINGS.test_size
    stratify: bool = False
    old_iris: bool = False

    @staticmethod
    def of(settings: ConformalSettings) -> "Setup":
        return Setup(settings.seed, settings.test_size, settings.stratify)

    @property
    def settings(self) -> ConformalSettings:
        return replace(SETTINGS, seed=self.seed, test_size=self.test_size, stratify=self.stratify)

    def request(self, dataset: Dataset) -> Request:
        return Request(conformal.METHOD, (dataset,), self.settings)

    def description(self) -> str:
        words = f"seed {self.seed}, test size {self.test_size:.4g}"
        return words + ", stratified" * self.stratify + ", the older iris" * self.old_iris


class Stated(NamedTuple):
    """What a student said about the split. None leaves a choice open."""

    seed: int
    test_size: float | None = None
    stratify: bool | None = None
    source: str = ""  # where it was found

    def setups(self) -> list[Setup]:
        """The plain reading first, then the others that it allows."""
        sizes = USUAL_TEST_SIZES if self.test_size is None else (self.test_size,)
        strata = (False, True) if self.stratify is None else (self.stratify,)
        splits = [Setup(self.seed, size, stratify) for stratify in strata for size in sizes]
        return [*splits, splits[0]._replace(old_iris=True)]


def as_in_old_iris(dataset: Dataset) -> Dataset:
    """UCI's file, and scikit-learn before 0.20, have two rows of iris miscopied."""
    if dataset.name != "iris":
        return dataset
    features = dataset.features.copy()
    features[[34, 37]] = 4.9, 3.1, 1.5, 0.1
    return replace(dataset, features=features)
