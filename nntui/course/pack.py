"""Reads a folder of lesson files. They are TOML, so they hold data and nothing that could run."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from nntui.course.lesson import FORMAT_VERSION, Choice, Fault, Lesson, Pack, Step, WrongAnswer
from nntui.datasets import Dataset
from nntui.datasets.examples import example
from nntui.errors import InputError, unknown
from nntui.files import package_folder, write_atomically
from nntui.text import printable
from nntui.toml_files import read_toml

Keys = dict[str, Any]
SHARED: Keys = {"algorithm": str, "data": str, "settings": dict}
LESSON: Keys = {"format_version": int, "title": str, "about": str, "examples": dict, "steps": list}
STEP: Keys = {
    **dict.fromkeys(
        ("name", "title", "text", "highlight", "question", "ask", "hint", "worked"), str
    ),
    **dict.fromkeys(("show", "reveal", "hide", "choices", "mistakes"), list),
    "sample": int,
    "row": int,
    "label": str,
}
KINDS = {
    str: "text in quotes",
    int: "a whole number",
    list: "a [list]",
    dict: "a table",
    bool: "true or false",
}


def load_pack(folder: Path | None = None) -> Pack:
    """Every lesson that can be read, in the order of the file names, and the faults of the rest."""
    pack = Pack("" if folder is None else folder.resolve().name, [], [])
    files = _lesson_files(folder or package_folder("nntui.lessons"))
    if not files:
        raise InputError(f"{folder} holds no lesson files; `nntui lessons new DIR` starts a pack")
    for path in files:
        lesson = read_lesson(path, pack.faults)
        if lesson and any(each.name == lesson.name for each in pack.lessons):
            pack.faults.append(
                Fault(lesson.file, "", f"a second lesson {lesson.name!r}; rename the file")
            )
        elif lesson:
            pack.lessons.append(lesson)
    return pack


def _lesson_files(folder: Path) -> list[Path]:
    """Not the hidden ones, such as the `._` twins that macOS leaves in a zip or on a stick."""
    return sorted(folder.glob("[!.]*.toml"))


def new_pack(folder: Path) -> Path:
    try:
        if _lesson_files(folder):
            raise InputError(f"{folder} already holds lessons; choose another folder")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"cannot make {folder}: {error.strerror}") from None
    first = folder / "01-first-lesson.toml"
    write_atomically(first, Path(__file__).with_name("scaffold.toml").read_text(encoding="utf-8"))
    return first


def read_lesson(path: Path, faults: list[Fault]) -> Lesson | None:
    """A lesson with its sound steps. Each of the others adds to `faults`."""
    file = printable(path.name)
    try:
        table = read_toml(path, FORMAT_VERSION)
        _check(table, LESSON | SHARED, required=("title", "steps"))
        examples = {name: _example(name, each) for name, each in table.get("examples", {}).items()}
    except InputError as error:
        faults.append(Fault(file, "", str(error)))
        return None
    shared, steps = {key: table[key] for key in SHARED if key in table}, dict[str, Step]()
    for number, entry in enumerate(table["steps"], start=1):
        try:
            step = _step(entry, shared)
            if steps.setdefault(step.name, step) is not step:
                raise InputError("another step has this name; progress needs each to have its own")
        except InputError as error:
            name = entry.get("name", number) if isinstance(entry, dict) else number
            faults.append(Fault(file, str(name), str(error)))
    name = re.sub(r"^\d+[-_ ]", "", printable(path.stem))
    title, about = (" ".join(table.get(key, "").split()) for key in ("title", "about"))
    return Lesson(name, file, title, about, (*steps.values(),), examples)


def _check(table: Any, keys: Keys, required: Iterable[str]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{table!r} must be a table with the keys {', '.join(keys)}")
    for key, value in table.items():
        if key not in keys:
            raise unknown("key", key, keys)
        if type(value) is not keys[key]:
            raise InputError(f"`{key}` must be {KINDS[keys[key]]}")
    for key in required:
        if not table.get(key):
            raise InputError(f"`{key}` is missing or empty; add it")


def _example(name: str, table: Any) -> Dataset:
    try:
        keys = {"train": list, "test": list, "features": list, "target": str}
        _check(table, keys, required=["train"])
        test, names = table.get("test", []), table.get("features", [])
        return example(name, table["train"], test, names, table.get("target"))
    except InputError as error:
        raise InputError(f"example {name}: {error}") from None


def _step(table: Any, shared: Keys) -> Step:
    _check(table, STEP | SHARED, required=("name", "title", "text"))
    given = shared | table | {"settings": shared.get("settings", {}) | table.get("settings", {})}
    for key in ("show", "reveal", "hide"):
        given[key] = tuple(map(str, given.get(key, ())))
    for each in given.get("choices", ()):
        _check(each, {"text": str, "say": str, "right": bool}, required=["text"])
    for each in given.get("mistakes", ()):
        _check(each, {"answer": str, "say": str}, required=("answer", "say"))
    given["choices"] = tuple(Choice(**each) for each in given.get("choices", ()))
    given["mistakes"] = tuple(WrongAnswer(**each) for each in given.get("mistakes", ()))
    step = Step(**given)
    if bool(step.question) != bool(step.ask or step.choices) or (step.ask and step.choices):
        raise InputError("a `question` goes with either `ask` or `choices`; give it one of them")
    if step.choices and sum(each.right for each in step.choices) != 1:
        raise InputError("mark exactly one of the `choices` with right = true")
    return step
