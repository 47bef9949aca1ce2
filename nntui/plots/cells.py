"""Where each series falls among a canvas's cells."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.plots.axes import Axis
from nntui.plots.chart import Series, Span

EIGHTHS = "▁▂▃▄▅▆▇█"
BRAILLE = (2, 4)  # dots to a cell, across and up
NO_DOTS = 0x2800
DOTS = np.array([[64, 128], [4, 32], [2, 16], [1, 8]], dtype="<u4")  # their bits, from the bottom
DASH = 4  # dots
EMPTY, POINT, TEXT = range(3)


class Placed(NamedTuple):
    """Columns from the left and rows from the bottom: of cells, or with no glyph of dots."""

    role: str
    glyph: str
    columns: Ints
    rows: Ints


def painted(series: Sequence[Series], x: Axis, y: Axis) -> list[list[Span]]:
    """The canvas, from its top line down."""
    signs = np.full((y.cells, x.cells), ord(" "), dtype="<u4")
    inks, roles = np.zeros(signs.shape, dtype=np.intp), {"muted": 0}
    for role, glyph, columns, rows in placed(series, x, y):
        if not len(rows):
            continue
        if glyph:
            signs[rows, columns] = ord(glyph)
        else:
            dots = DOTS[rows % BRAILLE[1], columns % BRAILLE[0]]
            rows, columns = rows // BRAILLE[1], columns // BRAILLE[0]
            under = signs[rows, columns]
            signs[rows, columns] = np.where(under >> 8 == NO_DOTS >> 8, under, NO_DOTS)
            np.bitwise_or.at(signs, (rows, columns), dots)
        inks[rows, columns] = roles.setdefault(role, len(roles))
    names, lines = [*roles], []
    for codes, ink in zip(signs[::-1], inks[::-1], strict=True):
        text, starts = codes.tobytes().decode("utf-32-le"), np.flatnonzero(np.diff(ink)) + 1
        runs = pairwise([0, *starts.tolist(), len(text)])
        lines.append([(text[start:end], names[ink[start]]) for start, end in runs])
    return lines


def placed(series: Sequence[Series], x: Axis, y: Axis) -> Iterator[Placed]:
    """In the order of drawing. Text comes last, when it is known which cells are free."""
    crowd = np.zeros((x.cells, y.cells), dtype=np.intp)
    marked = np.zeros_like(crowd, dtype=bool)
    taken = np.full_like(crowd, EMPTY)
    moved: dict[tuple[float, float], int] = {}  # text follows a mark that has stepped aside
    has_bars = any(each.kind == "bars" for each in series)
    for each in sorted(series, key=lambda each: each.kind == "text"):
        xs, ys = np.asarray(each.x, dtype=float), np.asarray(each.y, dtype=float)
        if not xs.size:
            continue
        across, up = x.position(xs), y.position(ys)
        if has_bars and each.kind != "bars":  # 0 is then at the foot of a row, not in its middle
            up = up - 0.499
        if each.kind == "bars":
            yield from _bars(each, across, up, x, y.cells)
        elif each.kind == "band":
            yield Placed(each.role, each.glyph, *_between(across, up, x.cells, y.cells))
        elif each.kind == "text":
            column = moved.get((xs[0], ys[0]), int(x.cell(xs)[0]))
            yield from _text(each, column, round(np.clip(up[0], -2, y.cells)), taken, has_bars)
        else:
            if each.kind == "line":
                across, up = _along(across, up, x.cells + y.cells, each.dashed)
            counts = _counts(across, up, crowd.shape, (1, 1) if each.glyph else BRAILLE)
            if each.kind == "points" and each.glyph:
                counts[counts < crowd] = 0
                np.maximum(crowd, counts, out=crowd)
            columns, rows = np.nonzero(counts)
            if each.kind == "shade":
                kept = (columns + 2 * rows) % 4 == 0
                columns, rows = columns[kept], rows[kept]
            if each.kind == "marks":
                places = zip(columns.tolist(), rows.tolist(), strict=True)
                columns = np.array([_aside(column, row, marked) for column, row in places])
                if len(columns) == xs.size == 1:
                    moved[xs[0], ys[0]] = int(columns[0])
            if each.kind in ("points", "cells", "marks") and each.glyph and len(rows):
                taken[columns, rows] = POINT
            yield Placed(each.role, each.glyph, columns, rows)


def _counts(across: Floats, up: Floats, shape: Sequence[int], fine: tuple[int, int]) -> Ints:
    """How many points lie in each cell, or in each dot."""
    wide, high = shape[0] * fine[0], shape[1] * fine[1]
    columns, rows = np.floor((across + 0.5) * fine[0]), np.floor((up + 0.5) * fine[1])
    inside = (columns >= 0) & (columns < wide) & (rows >= 0) & (rows < high)
    places = (columns[inside] * high + rows[inside]).astype(np.intp)
    return np.bincount(places, minlength=wide * high).reshape(wide, high)


def _along(across: Floats, up: Floats, cells: int, dashed: bool) -> tuple[Floats, Floats]:
    """Points along a broken line, close enough to leave no gap."""
    if len(across) < 2:
        return across, up
    lengths = np.minimum(np.hypot(2 * np.diff(across), 4 * np.diff(up)), 16 * cells)
    travelled = np.concatenate([[0], np.cumsum(np.nan_to_num(lengths) + 1e-9)])
    stops = np.linspace(0, travelled[-1], int(min(1.2 * travelled[-1], 5e4)) + 2)
    stops = stops[stops // DASH % 2 == 0] if dashed else np.union1d(travelled, stops)
    return np.interp(stops, travelled, across), np.interp(stops, travelled, up)


def _between(across: Floats, up: Floats, columns: int, rows: int) -> tuple[Ints, Ints]:
    at = np.arange(columns)
    low, high = (np.interp(at, across, edge)[:, None] for edge in up)
    spanned = (at >= across[0] - 0.5) & (at <= across[-1] + 0.5)
    inside = (np.arange(rows) >= low.round()) & (np.arange(rows) <= high.round())
    found = np.nonzero(inside & spanned[:, None])
    return found[0], found[1]


def _bars(bars: Series, across: Floats, up: Floats, x: Axis, rows: int) -> Iterator[Placed]:
    """To an eighth of a cell, from the foot of the lowest row. No bar above 0 is invisible."""
    size = max(1, int(bars.bar_width / (x.high - x.low) * (x.cells - 1) + 0.3))
    lefts = np.clip(np.round(across - (size - 1) / 2), 0, x.cells - size).astype(np.intp)
    eighths = np.where(up > 0, np.clip(np.round(8 * up), 1, 8 * rows), 0).astype(np.intp)
    heights = np.zeros(x.cells, dtype=np.intp)
    for step in range(size):
        np.maximum.at(heights, lefts + step, eighths)
    filled = np.clip(heights[:, None] - 8 * np.arange(rows), 0, 8)
    for share, glyph in enumerate(EIGHTHS[:-1] + (bars.glyph or EIGHTHS[-1]), start=1):
        yield Placed(bars.role, glyph, *np.nonzero(filled == share))


def _aside(column: int, row: int, marked: Bools) -> int:
    """Move a mark to the next free cell where an earlier one would hide it."""
    nearby = (column + step for step in (0, 1, -1, 2, -2) if 0 <= column + step < len(marked))
    free = next((each for each in nearby if not marked[each, row]), column)
    marked[free, row] = True
    return free


def _text(text: Series, column: int, row: int, taken: Ints, on_top: bool) -> Iterator[Placed]:
    """Beside its point, best where it touches no other. With no room, it is left out."""
    size, (columns, rows) = len(text.glyph), taken.shape
    if not (0 <= column < columns and 0 <= row < rows):
        return
    others = taken.copy()
    others[column, row] = EMPTY
    middle = -(size // 2)
    steps = [(1, 0), (-size, 0), (middle, 1), (middle, -1), (1, 1), (-size, 1), (1, -1)]
    if on_top:  # of a bar
        steps = [(min(max(middle, -column), columns - size - column), up) for up in (1, 0)]
    best = None
    for left, level in ((column + right, row + up) for right, up in steps):
        if not (0 <= left <= columns - size and 0 <= level < rows):
            continue
        touched = others[max(left - 1, 0) : left + size + 1, level].max()
        is_free = not taken[left : left + size, level].any() and touched != TEXT
        if is_free and (best is None or touched < best[0]):
            best = touched, left, level
    if best:
        _, left, level = best
        taken[left : left + size, level] = TEXT
        for at, letter in enumerate(text.glyph, start=left):
            yield Placed(text.role, letter, np.array([at]), np.array([level]))
