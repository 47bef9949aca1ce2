"""What an assignment asks to be run, so that a report can say when its numbers are others."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np

from nntui.datasets import Dataset, load
from nntui.files import package_folder
from nntui.methods.conformal.settings import SETTINGS, ConformalSettings

DEFAULT_FILE = package_folder("nntui.data") / "assignment.toml"
DEFAULT_TABLE = tomllib.loads(DEFAULT_FILE.read_text(encoding="utf-8"))
COURSE_DATASETS: tuple[str, ...] = tuple(DEFAULT_TABLE["datasets"])


@dataclass(frozen=True, eq=False)
class Brief:
    datasets: Mapping[str, Dataset]
    settings: ConformalSettings
    birthdays: bool  # whether a seed should be one
    arguments: tuple[str, ...]  # the command-line words that choose it

    def departures(self, settings: ConformalSettings) -> list[str]:
        """Those of the settings that make the results differ from the ones asked for."""
        idle = ("seed", "epsilon", *settings.unused)
        names = (name for name in vars(settings) if name not in idle)
        changed = (settings.arguments([name], self.settings) for name in names)
        return [" ".join(words) for words in changed if words]


@cache
def default_brief() -> Brief:
    """A plain report needs only this much of the bundled assignment."""
    datasets = {name: load(name) for name in COURSE_DATASETS}
    settings = SETTINGS.updated(DEFAULT_TABLE["settings"])
    return Brief(datasets, settings, DEFAULT_TABLE["seeds"] == "birthday", ())


@lru_cache(maxsize=8)
def is_asked_for(dataset: Dataset, brief: Brief) -> bool:
    """Judged by content: a student's own copy counts, and another file of its name does not."""
    return any(
        np.array_equal(dataset.features, each.features)
        and np.array_equal(dataset.labels, each.labels)
        for each in brief.datasets.values()
    )
