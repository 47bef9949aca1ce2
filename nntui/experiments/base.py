"""What every experiment shares: its settings, its record, and the request that names them."""

import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from nntui.algorithms import MAIN, Algorithm
from nntui.datasets import Dataset, load
from nntui.engine.distances import DISTANCES
from nntui.engine.scaling import SCALES
from nntui.errors import InputError
from nntui.options import Options, checked, one_of, option, whole
from nntui.progress import tracked

_MONTH_LENGTHS = (31, 29, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
BIRTHDAYS = tuple(
    100 * day + month
    for month, length in enumerate(_MONTH_LENGTHS, start=1)
    for day in range(1, length + 1)
)
SEED = checked(int, lambda seed: 0 <= seed < 2**32, "a birthday as DDMM, or 0 to 4294967295")


@dataclass(frozen=True)
class Settings(Options):
    seed: int = option(0, "Birthday", "Your birthday as DDMM: it seeds every random choice.", SEED)


def k_option(default: int) -> Any:
    return option(default, "K", "How many nearest neighbours vote.", whole(1, 1000))


def distance_option() -> Any:
    return option("euclidean", "Distance", "How nearness is measured.", one_of(DISTANCES))


def scale_option(default: str) -> Any:
    return option(default, "Scaling", "Put the features on a common scale.", one_of(SCALES))


def require_within(amount: int, most: int, what: str, remedy: str) -> None:
    """Refuse at once what would take an algorithm too long or too much memory."""
    if amount > most:
        raise InputError(f"{what} is {amount:,}, and the limit is {most:,}; {remedy}")


@dataclass(frozen=True, eq=False)
class Run:
    """The record of one algorithm on one data set."""

    dataset: Dataset
    settings: Settings


@dataclass(frozen=True)
class Request:
    """What the user asked for. The app and the report both start from one."""

    algorithm: Algorithm
    datasets: tuple[Dataset, ...]
    settings: Settings

    def run(self, dataset: Dataset) -> Run:
        try:
            run: Run = self.algorithm.module("experiments").run(dataset, self.settings)
        except InputError as error:
            error.args = (f"{dataset.name}: {error}",)
            raise
        return run

    def runs(self, known: Mapping[Dataset, Run] | None = None) -> list[Run]:
        return tracked(lambda each: (known or {}).get(each) or self.run(each), self.datasets)

    def including(self, dataset: Dataset) -> "Request":
        """The algorithm's usual data sets come together; any other stands alone."""
        if dataset in self.datasets:
            return self
        usual = tuple(map(load, self.algorithm.datasets))
        return replace(self, datasets=usual if dataset in usual else (dataset,))

    def runs_for(self, seeds: Iterable[int]) -> list[Run]:
        requests = [replace(self, settings=replace(self.settings, seed=seed)) for seed in seeds]
        return [run for runs in tracked(Request.runs, requests) for run in runs]

    def command(self, *extra: str) -> str:
        words = ["nntui"] if self.algorithm is MAIN else ["nntui", self.algorithm.name]
        if tuple(dataset.name for dataset in self.datasets) != self.algorithm.datasets:
            words += [word for dataset in self.datasets for word in dataset.arguments]
        words += [*self.settings.arguments(), *extra]
        if self.settings.seed == 0 and "--report" not in extra:
            words += ["--seed", "0"]  # or the app would use the saved birthday
        return shlex.join(words)


def default_settings(algorithm: Algorithm) -> Settings:
    settings: Settings = algorithm.module("experiments").SETTINGS
    return settings
