"""The course's terms and formulas, and the check that a pack teaches a term before it uses it."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from nntui.course.lesson import Fault, Lesson, Pack, Step
from nntui.course.pack import load_pack
from nntui.toml_files import read_toml

FORMAT_VERSION = 1
BOLD, NOT_PROSE = re.compile(r"\*\*(.+?)\*\*"), re.compile(r"\{[^{}]*\}|`[^`]*`")


class Entry(NamedTuple):
    name: str
    text: str
    lesson: int  # the number of the bundled lesson that teaches it
    words: Sequence[str] = ()  # how lessons write it


class Glossary(NamedTuple):
    terms: list[Entry]  # by the alphabet
    formulas: list[Entry]  # by their lessons


@cache
def load_glossary() -> Glossary:
    table = read_toml(Path(__file__).with_name("glossary.toml"), FORMAT_VERSION)
    numbers = {lesson.name: at for at, lesson in enumerate(load_pack().lessons, start=1)}

    def entries(kind: str) -> Iterator[Entry]:
        for lesson, own in table[kind].items():
            for name, each in own.items():
                given: dict[str, Any] = each if isinstance(each, dict) else {"text": each}
                yield Entry(name, given["text"], numbers[lesson], given.get("words", [name]))

    terms = sorted(entries("terms"), key=lambda each: each.name.casefold())
    return Glossary(terms, sorted(entries("formulas"), key=lambda each: each.lesson))


def search(entries: Sequence[Entry], typed: str) -> list[Entry]:
    """A number finds a lesson's entries. Otherwise those that are named so come first."""
    wanted = " ".join(typed.casefold().split())
    if number := re.fullmatch(r"(?:lesson )?([0-9]{1,3})", wanted):
        return [each for each in entries if each.lesson == int(number[1])]

    def names(each: Entry) -> list[str]:
        return [name.casefold() for name in (each.name, *each.words)]

    found = [each for each in entries if wanted in " ".join([*names(each), each.text.casefold()])]
    return sorted(found, key=lambda e: (wanted not in names(e), wanted not in " ".join(names(e))))


def mentions(term: Entry, text: str) -> bool:
    words = (rf"\b{re.escape(word)}s?\b" for word in term.words)
    return any(re.search(word, text, re.IGNORECASE) for word in words)


def _prose(step: Step) -> str:
    said = [each.say for each in step.choices] + [each.say for each in step.mistakes]
    texts = [step.title, step.text, step.question, step.hint, step.worked, *said]
    texts += [each.text for each in step.choices]
    return NOT_PROSE.sub("…", " ".join(" | ".join(texts).split()))


@lru_cache(maxsize=256)
def _in_bold(lesson: Lesson) -> str:
    return " | ".join(bold for step in lesson.steps for bold in BOLD.findall(_prose(step)))


def teacher(term: Entry, lessons: Sequence[Lesson]) -> Lesson | None:
    """A lesson teaches a term by setting it in bold."""
    return next((lesson for lesson in lessons if mentions(term, _in_bold(lesson))), None)


def used_too_early(pack: Pack) -> list[Fault]:
    """A pack may take a term as known. But one that it teaches should not come before that."""
    taught = [(term, teacher(term, pack.lessons)) for term in load_glossary().terms]
    warnings = []
    for at, lesson in enumerate(pack.lessons):
        texts = [(step.name, _prose(step)) for step in lesson.steps]
        for term, later in taught:
            if later is None or pack.lessons.index(later) <= at:
                continue
            if step := next((name for name, text in texts if mentions(term, text)), None):
                problem = (
                    f"warning: {term.name!r} is used before {later.file} teaches it; reword this, "
                    "or explain it here and set it in bold"
                )
                warnings.append(Fault(lesson.file, step, problem))
    return warnings
