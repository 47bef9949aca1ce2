"""What to plot, apart from how large it is drawn or in which colours."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from numpy.typing import ArrayLike

# Classes differ in shape as well as in colour. 12 shapes and 7 colours give 84 distinct pairs.
SHAPES = "●■▲◆▼✚○□△◇▽×"
CLASS_COLOURS = 7
FADED = "dim "  # before a role

Span = tuple[str, str]  # text, and the role that a theme gives a style
Limits = tuple[float, float]


def class_shape(label: int) -> str:
    return SHAPES[label % len(SHAPES)]


def class_role(label: int) -> str:
    return f"class{label % CLASS_COLOURS}"


class Series(NamedTuple):
    """`marks` are single points that must stay visible; `bars` are centred on x.

    Of the `points` that share a cell the most numerous shows, while `cells` simply paint over.
    `shade` paints one cell in four.
    """

    kind: Literal["line", "points", "cells", "shade", "bars", "marks"]
    x: ArrayLike
    y: ArrayLike
    role: str = "accent"
    glyph: str = ""  # a line without one is drawn in braille dots
    label: str = ""
    bar_width: float = 1.0


class Chart(NamedTuple):
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    x_limits: Limits | None = None
    y_limits: Limits | None = None
    whole_x: bool = False  # counts take whole-number ticks
    whole_y: bool = False
    flat: bool = False  # a number line, whose height means nothing
