"""Reads an assignment file. It is TOML, so it holds data and nothing that could run."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from nntui import datasets
from nntui.assignment.scheme import Assignment
from nntui.datasets import Dataset
from nntui.errors import InputError, SeveralFaults, unknown
from nntui.files import write_atomically
from nntui.methods.conformal.brief import DEFAULT_FILE, DEFAULT_TABLE
from nntui.methods.conformal.experiment import ConformalRun, run
from nntui.methods.conformal.settings import FAMILY, SETTINGS, ConformalSettings
from nntui.runs import Run
from nntui.text import counted
from nntui.toml_files import read_toml

FORMAT_VERSION = 1
CAPS = ("extras", "library_only", "total")
MOST_DATASETS, MOST_ROWS, MOST_CLASSES, MOST_K, MOST_EXTRAS = 4, 1000, 6, 15, 9
# Each key's type, and a line that shows its use.
KEYS: dict[str, tuple[type, str]] = {
    "format_version": (int, "format_version = 1"),
    "title": (str, 'title = "Assignment 1"'),
    "datasets": (list, 'datasets = ["wine", "own.csv"]'),
    "marks": (dict, "[marks], and under it error = 60"),
    "seeds": (str, 'seeds = "birthday"'),
    "alternatives": (list, 'alternatives = [["false_p", "error_k3"]]'),
    "settings": (dict, '[settings], and under it measure = "difference"'),
    "extras": (dict, '[extras], and under it "general K" = 2'),
    "caps": (dict, "[caps], and under it total = 100"),
}
REQUIRED = ("title", "datasets", "marks")


class Faults(list[str]):
    @contextmanager
    def under(self, key: str) -> Iterator[None]:
        """Note a fault and go on, so that one run names them all."""
        try:
            yield
        except InputError as error:
            self.append(f"{key}: {error}")


@cache
def default_assignment() -> Assignment:
    return _assignment(DEFAULT_TABLE, DEFAULT_FILE)


def load_assignment(path: Path | None) -> Assignment:
    if path is None:
        return default_assignment()
    try:
        table = read_toml(path, FORMAT_VERSION)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    return replace(_assignment(table, path), arguments=("--assignment", str(path)))


def assignment_of(shown: Run | None) -> Assignment:
    brief = shown.brief if isinstance(shown, ConformalRun) else None
    return brief if isinstance(brief, Assignment) else default_assignment()


def new_assignment(path: Path) -> None:
    if path.exists():
        raise InputError(f"{path} already exists; choose another name")
    write_atomically(path, DEFAULT_FILE.read_text(encoding="utf-8"))


def _assignment(table: Mapping[str, Any], path: Path) -> Assignment:
    faults = Faults()
    given = _well_formed(table, faults)
    settings = _settings(given.get("settings", {}), faults)
    loaded = _datasets(given["datasets"], path.parent, faults) if "datasets" in given else {}
    for dataset in loaded.values():
        with faults.under(f"settings, on {dataset.name}"):
            if path != DEFAULT_FILE:  # which the tests run, and nobody should wait for
                run(dataset, settings)
    marks: dict[int | None, float] = {}
    for name, amount in _amounts("marks", given, faults).items():
        with faults.under("marks"):
            if (k := _k_of(name, settings)) in marks:
                raise InputError(f"{name} is the same result as another, as K is {k}; keep one")
            marks[k] = amount
    if "marks" in given and not given["marks"]:
        faults.append("marks: no result is asked for; add error = 60, for example")
    groups = _alternatives(given, settings, faults)
    extras, caps = _amounts("extras", given, faults), _amounts("caps", given, faults)
    if len(extras) > MOST_EXTRAS:
        faults.append(f"extras: there can be at most {MOST_EXTRAS}; join some of them")
    faults += [f"caps: {unknown('cap', name, CAPS)}" for name in caps if name not in CAPS]
    if (seeds := given.get("seeds", "any").lower()) not in ("birthday", "any"):
        faults.append(f'seeds: use "birthday" or "any", not {seeds!r}')
    if faults:
        raise SeveralFaults(f"{path} has {counted(len(faults), 'fault')}.", faults)
    birthdays = seeds == "birthday"
    return Assignment(loaded, settings, birthdays, (), given["title"], marks, groups, extras, caps)


def _well_formed(table: Mapping[str, Any], faults: Faults) -> dict[str, Any]:
    given = {}
    for written, value in table.items():
        if (key := _plain(written)) not in KEYS:
            faults.append(str(unknown("key", written, KEYS)))
        elif type(value) is not KEYS[key][0]:
            faults.append(f"{key}: write it as {KEYS[key][1]}")
        else:
            given[key] = value
    absent = [key for key in REQUIRED if key not in map(_plain, table)]
    faults += [f"{key}: it is missing; add {KEYS[key][1]}" for key in absent]
    return given


def _plain(name: str) -> str:
    return name.lower().strip().removeprefix("--").replace("-", "_")


def _settings(given: Mapping[str, Any], faults: Faults) -> ConformalSettings:
    settings = SETTINGS
    for written, value in given.items():
        with faults.under("settings"):
            if (name := _plain(written)) not in SETTINGS.declared():
                raise unknown("setting", written, SETTINGS.declared())
            if name == "smoothed" and value is True:
                raise InputError("smoothed p-values are random, so cannot be marked; remove it")
            if name in FAMILY:
                raise InputError(f"only the full predictor's work can be marked; remove {name}")
            settings = settings.updated({name: value})
    if settings.k > MOST_K:
        faults.append(f"settings: k can be at most {MOST_K} in an assignment")
    return settings


def _datasets(sources: list[Any], folder: Path, faults: Faults) -> dict[str, Dataset]:
    if not 1 <= len(sources) <= MOST_DATASETS:
        faults.append(f"datasets: name from 1 to {MOST_DATASETS} of them")
        return {}
    loaded: dict[str, Dataset] = {}
    for source in map(str, sources):
        with faults.under("datasets"):
            dataset = _dataset(source, folder)
            if dataset.name in loaded:
                raise InputError(f"two are called {dataset.name}; rename or remove one")
            if len(dataset) > MOST_ROWS or not 1 < len(dataset.classes) <= MOST_CLASSES:
                raise InputError(
                    f"{source} has {dataset.description()}; use one of up to {MOST_ROWS:,} rows "
                    f"and 2 to {MOST_CLASSES} classes"
                )
            loaded[dataset.name] = dataset
    return loaded


def _dataset(source: str, folder: Path) -> Dataset:
    """A file goes by its name, in the letters that a column or an option can have."""
    if source.lower() in datasets.BUNDLED:
        return datasets.load(source)
    if not (path := folder / source).suffix and not path.exists():
        raise unknown("bundled data set or file", source, datasets.BUNDLED)
    name = "_".join(re.findall(r"[^\W_]+", path.stem.lower())) or "data"
    return replace(datasets.load(str(path.absolute())), name=name)


def _amounts(key: str, given: Mapping[str, Any], faults: Faults) -> dict[str, float]:
    amounts = {}
    for name, amount in given.get(key, {}).items():
        if type(amount) in (int, float) and 0 < amount <= 10_000:
            amounts[name if key == "extras" else _plain(name)] = float(amount)
        elif _plain(name) in KEYS:
            faults.append(f"{key}: {name} belongs above the first [heading]; move it there")
        else:
            faults.append(f"{key}: {name} must be a number above 0, without quotes")
    return amounts


def _k_of(name: str, settings: ConformalSettings) -> int | None:
    if found := re.fullmatch(r"error_k([1-9]\d{0,3})", name):
        if int(found[1]) > MOST_K:
            raise InputError(f"{name} has too large a K; use at most {MOST_K}")
        return int(found[1])
    if name not in ("error", "false_p"):
        raise unknown("result", name, ["error", "false_p", "error_k3"])
    return settings.k if name == "error" else None


def _alternatives(
    given: Mapping[str, Any], settings: ConformalSettings, faults: Faults
) -> tuple[tuple[int | None, ...], ...]:
    groups, free = [], [*map(_plain, given.get("marks", {}))]
    for group in given.get("alternatives", []):
        with faults.under("alternatives"):
            if not isinstance(group, list) or len(group) < 2:
                raise InputError(f"write it as {KEYS['alternatives'][1]}")
            for name in (names := [_plain(str(each)) for each in group]):
                if name not in free:
                    raise InputError(f"{name} must be under [marks], and be named here only once")
                free.remove(name)
            groups.append(tuple(_k_of(name, settings) for name in names))
    return tuple(groups)
