"""The paths, markers and words that a figure is made of. x runs right and y runs down."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.text import cells, printable

PAPER = "paper"  # the role of white, for a letter on a disc


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, places: Floats, margin: float = 0) -> Bools:
        inside = (places - margin >= self[:2]) & (places + margin <= self[2:])
        return np.asarray(inside.all(axis=-1))


class Path(NamedTuple):
    pieces: Sequence[Floats]  # each of shape (corners, 2)
    role: str
    width: float = 0  # of the line; with none, the pieces are filled
    dashes: tuple[float, ...] = ()
    opacity: float = 1


class Markers(NamedTuple):
    places: Floats
    outline: Floats | None  # around (0, 0), for a radius of 1; None is a circle
    radius: float
    role: str
    width: float = 0  # as for a path
    opacity: float = 1


class Words(NamedTuple):
    x: float
    y: float  # of the middle of the letters
    text: str
    size: float
    role: str = "muted"
    anchor: Literal["start", "middle", "end"] = "middle"
    bold: bool = False
    turned: bool = False  # to read upwards

    @property
    def baseline(self) -> tuple[float, float]:
        drop = 0.35 * self.size
        return (self.x + drop, self.y) if self.turned else (self.x, self.y + drop)


Ink = Path | Markers | Words


class Drawing(NamedTuple):
    width: float
    height: float
    box: Box
    inside: Sequence[Ink]  # clipped to the box
    around: Sequence[Ink]


def width_of(text: str, size: float) -> float:
    """About the width in DejaVu Sans, which is wider than most fonts."""
    narrow, wide = (sum(map(text.count, each)) for each in ("fijlrtI .,:;'()-", "mwMW@%…←→◎"))
    capitals = sum(map(str.isupper, text))
    return size * (0.62 * cells(text) - 0.28 * narrow + 0.3 * wide + 0.08 * capitals)


def fitted(text: str, size: float, room: float) -> str:
    kept = text[:300]
    if width_of(kept, size) <= room:
        return kept
    while kept and width_of(f"{kept}…", size) > room:
        kept = kept[:-1]
    return f"{kept}…"


def rectangle(left: float, top: float, right: float, bottom: float) -> Floats:
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]])


def legible(text: str) -> str:
    """Without the codes that XML forbids."""
    return printable(text).translate(dict.fromkeys((0xFFFE, 0xFFFF), 0xFFFD))
