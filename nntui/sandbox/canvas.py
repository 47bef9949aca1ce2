"""The sandbox's canvas: points on shaded regions, with a linear map between cells and places."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from rich.text import Text

from nntui.engine.arrays import Floats
from nntui.plots.axes import Axis, axes_of_one_scale, round_ticks
from nntui.plots.chart import class_role, class_shape
from nntui.sandbox.sketch import EMPTY, MANY, Point, Sketch
from nntui.views.lines import line

Cell = tuple[int, int]  # column and line within the panel
# Small copies of the classes' shapes, so that the regions can be told apart without colour.
SHADES = "·▫▵⋄▿˖"
MARGINS = range(4, 24)  # for the labels of the ticks


@lru_cache(maxsize=8)
def stops(axis: Axis) -> Floats:
    """Round values at least a cell apart: where the keys and the mouse put a point."""
    return np.array(
        [float(f"{value:.13g}") for value in round_ticks((axis.low, axis.high), axis.cells)]
    )


class Canvas(NamedTuple):
    x: Axis
    y: Axis
    margin: int

    @staticmethod
    def of(sketch: Sketch, width: int, height: int) -> "Canvas":
        """It stays still while points move within it, and widens if a resize would lose one."""
        canvas = _canvas(sketch.corners, width, height)
        places = np.array([*sketch.places, sketch.test]).T
        for axis, values in zip((canvas.x, canvas.y), places, strict=True):
            if not np.isin(axis.cell(values), range(axis.cells)).all():
                return _canvas(sketch.widened().corners, width, height)
        return canvas

    def cells(self, places: list[Point]) -> list[Cell]:
        across, up = np.reshape(places, (-1, 2)).T
        columns, rows = self.x.cell(across) + self.margin, self.y.cells - 1 - self.y.cell(up)
        return list(zip(columns.tolist(), rows.tolist(), strict=True))

    def place(self, cell: Cell) -> Point:
        def nearest(axis: Axis, index: int) -> float:
            return float(stops(axis)[np.abs(axis.position(stops(axis)) - index).argmin()])

        return nearest(self.x, cell[0] - self.margin), nearest(self.y, self.y.cells - 1 - cell[1])

    def stepped(self, place: Point, across: int, up: int) -> Point:
        def following(axis: Axis, value: float, by: int) -> float:
            ahead = stops(axis)[(stops(axis) - value) * by > 0]
            return float(ahead[0 if by > 0 else -1]) if len(ahead) else value

        return following(self.x, place[0], across), following(self.y, place[1], up)

    def centres(self) -> Floats:
        """The place of every cell, line by line from the top."""
        across, up = (np.linspace(axis.low, axis.high, axis.cells) for axis in (self.x, self.y))
        return np.column_stack([grid.ravel() for grid in np.meshgrid(across, up[::-1])])

    def lines(
        self, sketch: Sketch, shades: list[int], marks: dict[int, str], selected: int | None
    ) -> list[Text]:
        """`marks` gives a letter to each point that is picked out."""
        spans = {EMPTY: (" ", ""), MANY: ("░", "faint")}
        spans |= {k: (glyph, f"shade_{class_role(k)}") for k, glyph in enumerate(SHADES)}
        flat = [spans[shade] for shade in shades] or [spans[EMPTY]] * (self.x.cells * self.y.cells)
        grid = [flat[at : at + self.x.cells] for at in range(0, len(flat), self.x.cells)]
        cells = self.cells([*sketch.places, sketch.test])
        drawn = [(at, class_shape(k), class_role(k)) for at, k in enumerate(sketch.labels)]
        drawn += [(at, glyph, f"on_{drawn[at][2]}") for at, glyph in marks.items()]
        drawn.append((-1, "◎", "test"))
        if selected is not None:
            drawn.append((selected, drawn[selected][1], "highlight"))
        for at, glyph, role in drawn:
            column, row = cells[at]
            grid[row][column - self.margin] = glyph, role
        y_ticks = self.y.ticks()
        at_row = {self.cells([(0, value)])[0][1]: text for value, text in y_ticks.items()}
        lines = []
        for row, entries in enumerate(grid):
            runs = groupby(entries, key=lambda span: span[1])
            merged = (("".join(glyph for glyph, _ in run), role) for role, run in runs)
            lines.append(line((at_row.get(row, "").rjust(self.margin - 1) + " ", "muted"), *merged))
        return [*lines, line((self._x_ticks(), "muted"))]

    def _x_ticks(self) -> str:
        """A label that would overhang is dropped."""
        text = ""
        for value, label in self.x.ticks().items():
            column = self.cells([(value, 0)])[0][0] - len(label) // 2
            if 0 <= column <= self.margin + self.x.cells - len(label):
                text = text.ljust(column) + label
        return text


@lru_cache(maxsize=8)
def _canvas(corners: tuple[Point, Point], width: int, height: int) -> Canvas:
    across, up = zip(*corners, strict=True)
    for margin in MARGINS:
        x, y = axes_of_one_scale(across, up, max(width - margin, 4), max(height - 1, 4))
        if all(len(label) < margin for label in y.ticks().values()):
            break
    return Canvas(x, y, margin)
