"""Reads a folder of lesson files. They are TOML, so they hold data and nothing that could run."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from nntui.course.arithmetic import read_number
from nntui.course.data_files import OPTIONS, is_file, read_options
from nntui.course.lesson import FORMAT_VERSION, Choice, Fault, Lesson, Pack, Step, WrongAnswer
from nntui.datasets import Dataset, ReadOptions
from nntui.datasets.examples import example
from nntui.errors import InputError, unknown
from nntui.files import package_folder, write_atomically
from nntui.text import printable
from nntui.toml_files import read_toml

Keys = dict[str, Any]
SHARED: Keys = {"algorithm": str, "data": str, "settings": dict}
LESSON: Keys = {"format_version": int, "title": str, "about": str, "examples": dict, "steps": list}
LESSON |= {"part": str, "files": dict}
NUMBER, NUMBER_OR_TEXT = (int, float), (int, float, str)
STEP: Keys = {
    **dict.fromkeys(
        ("name", "title", "text", "highlight", "question", "ask", "hint", "worked"), str
    ),
    **dict.fromkeys(("show", "reveal", "hide", "choices", "mistakes"), list),
    "sample": int,
    "row": int,
    "label": str,
    "answer": NUMBER_OR_TEXT,
    "tolerance": NUMBER,
    "added": bool,
}
KINDS = {
    str: "text in quotes",
    int: "a whole number",
    list: "a [list]",
    dict: "a table",
    bool: "true or false",
    NUMBER: "a number",
    NUMBER_OR_TEXT: 'a number, or text such as "1/4"',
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
            part_before = pack.lessons[-1].part if pack.lessons else ""
            pack.lessons.append(replace(lesson, part=lesson.part or part_before))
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
        table = _read(path)
        _check(table, LESSON | SHARED, required=("title", "steps"))
        examples = {name: _example(name, each) for name, each in table.get("examples", {}).items()}
        files = {name: _file(name, each) for name, each in table.get("files", {}).items()}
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
    title, about, part = (" ".join(table.get(k, "").split()) for k in ("title", "about", "part"))
    folder = path.parent.resolve()
    lesson = Lesson(name, file, title, about, (*steps.values(),), examples, part, folder, files)
    if table["format_version"] == 1 and (newer := _needs_format_2(lesson)):
        remedy = "set it, so that an older nntui asks to be upgraded"
        faults.append(Fault(file, "", f"{newer} needs format_version = 2; {remedy}"))
    return lesson


def _read(path: Path) -> dict[str, Any]:
    with suppress(InputError):  # format 2 only adds keys
        return read_toml(path, 1)
    return read_toml(path, FORMAT_VERSION)


def _needs_format_2(lesson: Lesson) -> str:
    used = {
        "`part`": lesson.part,
        "`answer`": any(step.answer for step in lesson.steps),
        "a data file": lesson.files or any(is_file(lesson, step.data) for step in lesson.steps),
    }
    return next((what for what in used if used[what]), "")


def _check(table: Any, keys: Keys, required: Iterable[str]) -> None:
    if not isinstance(table, dict):
        raise InputError(f"{table!r} must be a table with the keys {', '.join(keys)}")
    for key, value in table.items():
        if key not in keys:
            raise unknown("key", key, keys)
        if type(value) not in (keys[key] if isinstance(keys[key], tuple) else [keys[key]]):
            raise InputError(f"`{key}` must be {KINDS[keys[key]]}")
    for key in required:
        if table.get(key, "") in ("", []):
            raise InputError(f"`{key}` is missing or empty; add it")


def _example(name: str, table: Any) -> Dataset:
    try:
        keys = {"train": list, "test": list, "features": list, "target": str}
        _check(table, keys, required=["train"])
        test, names = table.get("test", []), table.get("features", [])
        return example(name, table["train"], test, names, table.get("target"))
    except InputError as error:
        raise InputError(f"example {name}: {error}") from None


def _file(name: str, table: Any) -> ReadOptions:
    try:
        if not Path(name).suffix:  # TOML reads [files.a.csv] as a table `csv` inside `a`
            raise InputError('give the whole name in quotes, as in [files."flowers.csv"]')
        _check(table, OPTIONS, required=())
        return read_options(table)
    except InputError as error:
        raise InputError(f"file {name}: {error}") from None


def _step(table: Any, shared: Keys) -> Step:
    _check(table, STEP | SHARED, required=("name", "title", "text"))
    given = shared | table | {"settings": shared.get("settings", {}) | table.get("settings", {})}
    for key in ("show", "reveal", "hide"):
        given[key] = tuple(map(str, given.get(key, ())))
    for each in given.get("choices", ()):
        _check(each, {"text": str, "say": str, "right": bool}, required=["text"])
    for each in given.get("mistakes", ()):
        _check(each, {"answer": NUMBER_OR_TEXT, "say": str}, required=("answer", "say"))
    given["choices"] = tuple(Choice(**each) for each in given.get("choices", ()))
    given["mistakes"] = tuple(
        WrongAnswer(str(each["answer"]), each["say"]) for each in given.get("mistakes", ())
    )
    step = Step(**given | {"answer": str(given.get("answer", ""))})
    if sum(map(bool, (step.ask, step.choices, step.answer))) != bool(step.question):
        raise InputError("a `question` goes with `answer`, `ask` or `choices`; give it one of them")
    _check_answer(step)
    if step.choices and sum(each.right for each in step.choices) != 1:
        raise InputError("mark exactly one of the `choices` with right = true")
    return step


def _check_answer(step: Step) -> None:
    if step.answer and read_number(step.answer) is None:
        raise InputError(f'the answer {step.answer!r} is no number; write it as 0.25 or "1/4"')
    if re.search(r"\b[1-9]\d{0,2},\d{3}\b", step.answer):
        raise InputError(f"the comma in {step.answer!r} can be read in two ways; write no comma")
    if step.tolerance is not None and not (step.answer and step.tolerance >= 0):
        raise InputError("`tolerance` goes with `answer`, and must be 0 or more")
