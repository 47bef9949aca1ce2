"""Reads the topics. docs/revision.md describes their keys."""

from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from nntui.course.lesson import WrongAnswer
from nntui.errors import unknown
from nntui.toml_files import read_toml

FOLDER = Path(__file__).with_name("topics")
FORMAT_VERSION = 1


class PartTemplate(NamedTuple):
    """It stands alone, given its question's text: practice asks one part at a time."""

    question: str
    marks: int
    hint: str
    worked: str
    ask: str = ""  # the fact that answers it
    right: str = ""  # or the right choice; the `mistakes` are then the other choices
    mistakes: tuple[WrongAnswer, ...] = ()  # with `ask`, each answer names a fact
    working: tuple[str, ...] = ()  # tables that go with the worked answer


class Template(NamedTuple):
    name: str  # also that of its generator
    title: str
    text: str
    definitions: tuple[str, ...]
    parts: tuple[PartTemplate, ...]
    plot: bool = False


class Topic(NamedTuple):
    name: str
    title: str
    section: int  # a whole paper has one question from each section
    templates: tuple[Template, ...]


def _part(table: dict[str, Any]) -> PartTemplate:
    mistakes = tuple(WrongAnswer(**each) for each in table.pop("mistakes", ()))
    return PartTemplate(working=tuple(table.pop("working", ())), mistakes=mistakes, **table)


def topic_files() -> dict[str, Path]:
    """A topic's name is its file's, without the leading number."""
    return {path.stem.partition("-")[2]: path for path in sorted(FOLDER.glob("[0-9]*.toml"))}


def _topic(name: str, path: Path, definitions: dict[str, str]) -> Topic:
    table, templates = read_toml(path, FORMAT_VERSION), []
    for each in table["questions"]:
        defined = tuple(definitions[key] for key in each.pop("definitions"))
        parts = tuple(map(_part, each.pop("parts")))
        templates.append(Template(definitions=defined, parts=parts, **each))
    return Topic(name, table["title"], table["section"], tuple(templates))


@cache
def topics() -> dict[str, Topic]:
    definitions = read_toml(FOLDER / "definitions.toml", FORMAT_VERSION)
    return {name: _topic(name, path, definitions) for name, path in topic_files().items()}


def topic_named(name: str) -> Topic:
    if name.lower() not in topics():
        raise unknown("topic", name, topics())
    return topics()[name.lower()]
