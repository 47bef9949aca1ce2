"""The numbers of one question: a scene on the engine, with the tables that a student sees."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, TypeVar

import numpy as np

from nntui.course.lesson import Lesson, Step
from nntui.course.scene import Scene, written
from nntui.datasets import Dataset
from nntui.datasets.examples import example
from nntui.report.blocks import Table
from nntui.views.facts import Fact, Value

Random = np.random.RandomState
Option = TypeVar("Option")
LARGEST_DENOMINATOR = 1000


class UnfitError(Exception):
    """These numbers are degenerate, or too hard without a calculator. Draw again."""


def require(*conditions: object) -> None:
    if not all(conditions):
        raise UnfitError


def pick(random: Random, options: Sequence[Option]) -> Option:
    return options[random.randint(len(options))]


def distinct(random: Random, count: int, below: int) -> list[int]:
    """Whole numbers from 0, in no order."""
    return [int(each) for each in random.permutation(below)[:count]]


def exact(value: float) -> Fraction:
    """The simple fraction that the engine's float stands for."""
    return Fraction(value).limit_denominator(LARGEST_DENOMINATOR)


def shown(value: Value, decimals: bool = False) -> str:
    """As on paper: 7/3, not 2.333."""
    if isinstance(value, str | frozenset):
        return written(value) if value else "{}, the empty set"
    if decimals or (isinstance(value, float) and math.isinf(value)):
        return written(value, "short").replace("-", "−")
    return (written(value) if isinstance(value, tuple) else str(exact(value))).replace("-", "−")


def point(coordinates: Iterable[float]) -> str:
    return f"({', '.join(map(shown, coordinates))})"


def across(rows: Mapping[str, Iterable[Any]], decimals: bool = False) -> Table:
    """A table with a column for each sample, which takes few lines. The first row is its header."""
    header, *rest = (
        [name, *(shown(each, decimals) if each != "" else "" for each in cells)]
        for name, cells in rows.items()
    )
    return Table(header, rest)


def data_of(train: Sequence[Any], test: Sequence[Any] = ()) -> Dataset:
    return example("practice", train, test, ["x"] if len(train[0]) == 2 else [])


def scene_of(data: Dataset, algorithm: str = "conformal", **settings: Any) -> Scene:
    step, examples = Step("practice", "", "", algorithm, data.name, settings), {data.name: data}
    return Scene(Lesson("practice", "", "Practice", "", (step,), examples), step, 0)


@dataclass(frozen=True, eq=False)
class Example:
    scene: Scene
    given: Sequence[Table]
    facts: Mapping[str, Value | Fact]  # beyond the scene's own, which are those of the lessons
    working: Mapping[str, Table] = field(default_factory=dict)
    decimals: bool = False  # its numbers are tenths and hundredths

    def fact(self, reference: str, asked: bool = False) -> Fact:
        if reference not in self.facts:
            return self.scene.fact(reference, asked)
        own = self.facts[reference]
        return own if isinstance(own, Fact) else Fact(own)

    def fill(self, text: str) -> str:
        """Braces in a reference are filled first, as in {score label={label}}."""

        def value(found: re.Match[str]) -> str:
            return shown(
                self.fact(self.fill(found[1])).value, self.decimals or found[1] == "epsilon"
            )

        return re.sub(r"\{((?:[^{}]|\{\w+\})+)\}", value, " ".join(text.split()))
