"""What to plot, apart from how large it is drawn or in which colours."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Classes differ in shape as well as in colour. 12 shapes and 7 colours give 84 distinct pairs.
SHAPES = "●■▲◆▼✚○□△◇▽×"
HOLLOW = str.maketrans("●■▲◆▼", "○□△◇▽")
CLASS_COLOURS = 7
FADED, MARKED = "faded_", "marked_"  # before the role of a class

Span = tuple[str, str]  # text, and the role that a theme gives a style
Limits = tuple[float, float]


def class_shape(label: int) -> str:
    return SHAPES[label % len(SHAPES)]


def class_role(label: int) -> str:
    return f"class{label % CLASS_COLOURS}"


def class_look(label: int, solid: bool = True) -> Span:
    """A sample that takes no part is hollow and faded."""
    shape, role = class_shape(label), class_role(label)
    return (shape, role) if solid else (shape.translate(HOLLOW), FADED + role)


class Series(NamedTuple):
    """One part of a chart. Later series are drawn over earlier ones.

    line    joins its points
    points  a cloud: where samples share a cell, the most numerous class shows
    cells   a cloud that simply paints over
    marks   single points that must stay visible
    text    writes `glyph` beside one point, clear of all other points and text
    bars    are centred on x, and rise from 0
    band    fills from y[0] to y[1]
    shade   tints a region, given as the points of a fine grid
    """

    kind: Literal["line", "points", "cells", "marks", "text", "bars", "band", "shade"]
    x: ArrayLike
    y: ArrayLike
    role: str = "accent"
    glyph: str = ""  # a line without one is drawn in braille dots
    label: str = ""
    bar_width: float = 1.0
    dashed: bool = False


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
    one_scale: bool = False  # distances are true, so a limit may be widened
    bare: bool = False  # only distances mean anything, so there are no axes
    # Series that run right across the plot, given the limits that it is drawn with.
    backdrop: Callable[[Limits, Limits], Sequence[Series]] | None = None
    x_names: Sequence[str] = ()  # shown at 0, 1, 2, … in place of numbers

    @property
    def is_empty(self) -> bool:
        return not any(np.size(each.x) for each in self.series)
