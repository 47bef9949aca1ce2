"""Choices that change the numbers without being mistakes: the split, the method, the iris."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from nntui.datasets import Dataset
from nntui.engine.splits import Split
from nntui.methods import conformal
from nntui.methods.conformal.experiment import split_of
from nntui.methods.conformal.settings import SETTINGS, ConformalSettings
from nntui.methods.request import Request
from nntui.options import as_text

USUAL_TEST_SIZES = (SETTINGS.test_size, 0.2, 0.3, 0.33)
METHOD_CHOICES = ("k", "distance", "scale", "measure", "zero_over_zero")
CHOICES = ("test_size", "stratify", *METHOD_CHOICES)


class Setup(NamedTuple):
    seed: int
    test_size: float = SETTINGS.test_size
    stratify: bool = False
    old_iris: bool = False
    method: ConformalSettings = SETTINGS  # only its METHOD_CHOICES count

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
        return split_of(dataset, self.settings)

    def request(self, dataset: Dataset) -> Request:
        return Request(conformal.METHOD, (dataset,), self.settings)

    def description(self) -> str:
        words = f"seed {self.seed}, test size {self.test_size:.4g}"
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

    @staticmethod
    def of(given: Mapping[str, object]) -> "Stated":
        """From a seed and any of CHOICES, each checked as if it had been typed."""
        said = {name: value for name, value in given.items() if value is not None}
        settings = SETTINGS.updated(said)
        return Stated(
            settings.seed,
            settings.test_size if "test_size" in said else None,
            settings.stratify if "stratify" in said else None,
            method=replace(SETTINGS, **{name: getattr(settings, name) for name in METHOD_CHOICES}),
        )

    def setups(self) -> list[Setup]:
        """The plain reading first, then the others that it allows."""
        sizes = USUAL_TEST_SIZES if self.test_size is None else (self.test_size,)
        strata = (False, True) if self.stratify is None else (self.stratify,)
        splits = [
            Setup(self.seed, size, stratify, method=self.method)
            for stratify in strata
            for size in sizes
        ]
        return [*splits, splits[0]._replace(old_iris=True)]


def as_in_old_iris(dataset: Dataset) -> Dataset:
    """UCI's file, and scikit-learn before 0.20, have two rows of iris miscopied."""
    if dataset.name != "iris":
        return dataset
    features = dataset.features.copy()
    features[[34, 37]] = 4.9, 3.1, 1.5, 0.1
    return replace(dataset, features=features)
