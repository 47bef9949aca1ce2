"""The data sets that a lesson can name: its examples, the bundled ones, and its pack's files."""

import json
import os
from dataclasses import replace
from functools import lru_cache
from pathlib import Path, PurePath
from typing import Any

from nntui.course.lesson import Lesson
from nntui.datasets import BUNDLED, Dataset, ReadOptions, load
from nntui.datasets.read_options import DECIMAL_MARKS, DETECT, FileProblems
from nntui.errors import InputError, unknown

OTHER_FILES = ("labels", "test_dataset", "test_labels")
OPTIONS: dict[str, Any] = {
    **dict.fromkeys(("label_column", "separator", "decimal", *OTHER_FILES), str),
    **dict.fromkeys(("ignore_columns", "keep_columns"), list),
    **dict.fromkeys(("header", "drop_incomplete"), bool),
}


def read_options(table: dict[str, Any]) -> ReadOptions:
    if table.get("decimal", "point") not in DECIMAL_MARKS:
        raise unknown("decimal mark", table["decimal"], DECIMAL_MARKS)
    lists = {key: tuple(map(str, each)) for key, each in table.items() if isinstance(each, list)}
    options: dict[str, Any] = table | lists
    return ReadOptions(**options)


def is_file(lesson: Lesson, name: str) -> bool:
    return name not in lesson.examples and bool(PurePath(name).suffix)


def dataset_of(lesson: Lesson, name: str, regression: bool) -> Dataset:
    if name in lesson.examples:
        return lesson.examples[name]
    if name in BUNDLED:
        return load(name)
    if lesson.folder is None or not is_file(lesson, name):
        raise unknown("data set", name, [*lesson.examples, *lesson.files, *BUNDLED])
    return _read(
        lesson.folder, name, replace(lesson.files.get(name, DETECT), regression=regression)
    )


@lru_cache(maxsize=16)  # a run is cached by its data set, so each step must get the same one
def _read(folder: Path, name: str, options: ReadOptions) -> Dataset:
    path = _inside(folder, name)
    others: dict[str, Any] = {
        key: _inside(folder, other) for key in OTHER_FILES if (other := getattr(options, key))
    }
    try:
        return load(path, given := replace(options, **others))
    except InputError as error:
        problem = "; ".join(str(error).replace(f"{folder}{os.sep}", "").splitlines())
        if isinstance(error, FileProblems) and error.working:
            problem += f". In the lesson, that is {_as_toml(name, error.working, given)}"
        elif error.remedies:
            problem += f". In the lesson, options go under [files.{json.dumps(name)}]"
        raise InputError(problem) from None


def _inside(folder: Path, name: str) -> str:
    """Students open packs that others wrote, so neither `..` nor a link may lead out of one."""
    path = Path(os.path.realpath(folder / name))
    if PurePath(name).anchor or not path.is_relative_to(folder):
        raise InputError(f"{name} is not inside the pack; copy it there, and give only its name")
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise InputError(f"the pack has no file {name}; put it beside the lesson")
    return str(path)


def _as_toml(name: str, working: ReadOptions, given: ReadOptions) -> str:
    changed = (key for key in OPTIONS if getattr(working, key) != getattr(given, key))
    lines = (f"{key} = {json.dumps(getattr(working, key), ensure_ascii=False)}" for key in changed)
    return f"{' and '.join(lines)} under [files.{json.dumps(name, ensure_ascii=False)}]"
