"""A lesson as its file describes it. docs/lesson-packs.md is the reference for every key."""

from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

from nntui.datasets import Dataset, ReadOptions

FORMAT_VERSION = 2
OWN_BIRTHDAY = "birthday"  # as a seed, and as the thing that a step asks for


class Choice(NamedTuple):
    text: str
    say: str = ""
    right: bool = False


class WrongAnswer(NamedTuple):
    answer: str
    say: str


@dataclass(frozen=True)
class Step:
    name: str
    title: str
    text: str
    algorithm: str = "conformal"
    data: str = "iris"
    settings: dict[str, Any] = field(default_factory=dict)
    sample: int = 1
    label: str | None = None
    row: int | None = None
    show: tuple[str, ...] = ()
    reveal: tuple[str, ...] = ()  # shown instead, once the question is answered
    hide: tuple[str, ...] = ()
    highlight: str = ""
    question: str = ""
    ask: str = ""
    answer: str = ""  # a number, as the lecturer wrote it
    tolerance: float | None = None
    added: bool = False  # after some students had finished the lesson
    choices: tuple[Choice, ...] = ()
    mistakes: tuple[WrongAnswer, ...] = ()
    hint: str = ""
    worked: str = ""


@dataclass(frozen=True, eq=False)
class Lesson:
    name: str
    file: str
    title: str
    about: str
    steps: tuple[Step, ...]
    examples: dict[str, Dataset]
    part: str = ""
    folder: Path | None = None  # the pack's, where its data files are
    files: dict[str, ReadOptions] = field(default_factory=dict)


class Fault(NamedTuple):
    file: str
    step: str
    problem: str  # with its remedy

    def __str__(self) -> str:
        return f"{self.file}: {f'step {self.step}: ' if self.step else ''}{self.problem}"


class Pack(NamedTuple):
    name: str  # progress is kept under it; the bundled pack's is empty
    lessons: list[Lesson]
    faults: list[Fault]

    @property
    def parts(self) -> list[tuple[str, list[int]]]:
        """Each part's name, which is empty before the first, and the positions of its lessons."""
        runs = groupby(range(len(self.lessons)), lambda at: self.lessons[at].part)
        return [(name, [*positions]) for name, positions in runs]
