"""Draw a chart with plotext.

plotext is slow on many points and on lines that leave the limits, and it fails on ∞. So each
series is first cut down to the canvas, and plotext is handed positions in cells.
"""

import re
from collections.abc import Iterator

import numpy as np
import plotext

from nntui.engine.arrays import Floats
from nntui.plots.axes import Axis, limits_of, round_ticks
from nntui.plots.chart import Chart, Series, Span
from nntui.text import cells

FIRST_CODE = 16  # roles travel through plotext as colour numbers
COLOURED = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m|([^\x1b]+)")


def draw(chart: Chart, width: int, height: int, axes: bool = True) -> list[list[Span]]:
    """The canvas with its ticks. With `axes`, also the axis lines, their labels and the legend."""
    legend = legend_lines(chart, width) if axes else []
    height -= len(legend) + axes * (bool(chart.x_label) + bool(chart.y_label))
    series = [
        each._replace(x=np.asarray(each.x, dtype=float), y=np.asarray(each.y, dtype=float))
        for each in chart.series
    ]
    x_limits = limits_of([np.asarray(each.x) for each in series], chart.x_limits)
    y_limits = limits_of([np.asarray(each.y) for each in series], chart.y_limits)
    rows = height - 1 - axes
    y_ticks = round_ticks(y_limits, min(rows // 2 + 1, 7), chart.whole_y)
    y_ticks = {0: ""} if chart.flat else y_ticks
    margin = max(map(len, y_ticks.values()), default=0) + 1
    columns = width - margin
    if rows < 2 or columns < 8:
        return [[("too small to plot", "muted")]]
    widest = max(map(len, round_ticks(x_limits, 6, chart.whole_x).values()), default=1)
    x_ticks = round_ticks(x_limits, min(columns // (widest + 4) + 1, 11), chart.whole_x)
    x, y = Axis(*x_limits, columns), Axis(*y_limits, rows)

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.theme("clear")
    plotext.xaxes(axes, False)
    plotext.yaxes(axes, False)
    plotext.xlim(0, columns - 1)
    plotext.ylim(0, rows - 1)
    plotext.xticks(x.cell(np.array([*x_ticks])).tolist(), [*x_ticks.values()])
    y_labels = [label.rjust(margin - 1) + ("" if axes else " ") for label in y_ticks.values()]
    plotext.yticks(y.cell(np.array([*y_ticks])).tolist(), y_labels)
    plotext.scatter([0], [0], marker=" ")  # plotext leaves out the ticks of an empty chart
    roles = list(dict.fromkeys(each.role for each in series))
    for each, across, up in _placed(series, x, y):
        if len(across):
            marker, code = each.glyph or "braille", FIRST_CODE + roles.index(each.role)
            plotext.scatter(across.tolist(), up.tolist(), marker=marker, color=code)
    lines = [_spans(line, roles) for line in plotext.build().splitlines()[:height]]
    if not axes:
        return lines
    x_label = " " * max(0, margin + (columns - cells(chart.x_label)) // 2) + chart.x_label
    above = [[(chart.y_label, "muted")]] if chart.y_label else []
    below = [[(x_label, "muted")]] if chart.x_label else []
    return [*above, *lines, *below, *legend]


def legend_lines(chart: Chart, width: int, most: int = 2) -> list[list[Span]]:
    lines: list[list[Span]] = []
    used = width
    for each in (each for each in chart.series if each.label):
        glyph = each.glyph or "⠒⠒"
        size = len(glyph) + cells(each.label) + 1
        if used + size > width:
            lines.append([])
            used = 0
        lines[-1] += [(glyph, each.role), (f" {each.label}  ", "muted")]
        used += size + 2
    return lines[:most]


def _spans(line: str, roles: list[str]) -> list[Span]:
    return [
        (coloured, roles[int(code) - FIRST_CODE]) if code else (plain, "muted")
        for code, coloured, plain in COLOURED.findall(line)
        if coloured or plain
    ]


def _placed(series: list[Series], x: Axis, y: Axis) -> Iterator[tuple[Series, Floats, Floats]]:
    """Each series as distinct positions on the canvas."""
    taken: set[tuple[float, float]] = set()
    crowd = np.zeros(x.cells * y.cells, dtype=np.intp)
    for each in series:
        xs, ys = np.asarray(each.x), np.asarray(each.y)
        across, up = x.position(xs), y.position(ys)
        if each.kind == "line":
            across, up = _along(across, up, x.cells, y.cells)
        elif each.kind == "bars":
            across, up = _filled(xs, up, each.bar_width, x, y.cells)
        # Braille has 2 × 4 dots to a cell.
        fine_x, fine_y = (1, 1) if each.glyph else (2, 4)
        columns, rows = np.floor((across + 0.5) * fine_x), np.floor((up + 0.5) * fine_y)
        wide, high = x.cells * fine_x, y.cells * fine_y
        inside = (columns >= 0) & (columns < wide) & (rows >= 0) & (rows < high)
        places = (rows[inside] * wide + columns[inside]).astype(np.intp)
        counts = np.bincount(places, minlength=wide * high)
        if each.kind == "points":  # a cell shows the class with most samples in it, not the last
            counts[counts < crowd] = 0
            np.maximum(crowd, counts, out=crowd)
        up, across = np.divmod(np.flatnonzero(counts), float(wide))
        if each.kind == "shade":
            kept = (across + 2 * up) % 4 == 0
            across, up = across[kept], up[kept]
        if each.kind == "marks":
            across = _beside(across, up, taken, x.cells)
        # plotext spreads its dots evenly between the limits.
        yield each, across * (x.cells - 1) / (wide - 1), up * (y.cells - 1) / (high - 1)


def _along(across: Floats, up: Floats, columns: int, rows: int) -> tuple[Floats, Floats]:
    """Points along a broken line, close enough to leave no gap."""
    if len(across) < 2:
        return across, up
    lengths = np.minimum(2 * abs(np.diff(across)) + 4 * abs(np.diff(up)), 8 * (columns + rows))
    travelled = np.concatenate([[0], np.cumsum(np.nan_to_num(lengths) + 1e-9)])
    stops = np.union1d(travelled, np.linspace(0, travelled[-1], int(min(travelled[-1], 5e4)) + 2))
    return np.interp(stops, travelled, across), np.interp(stops, travelled, up)


def _filled(centres: Floats, up: Floats, width: float, x: Axis, rows: int) -> tuple[Floats, Floats]:
    """The cells of bars. Every bar that is not empty gets at least one."""
    grid = np.zeros((x.cells, rows), dtype=bool)
    size = max(1, int(width / (x.high - x.low) * (x.cells - 1) + 0.3))
    for middle, top in zip(x.position(centres), up, strict=True):
        left = min(max(0, round(middle - (size - 1) / 2)), x.cells - 1)
        grid[left : left + size, : round(top) + 1 if top > 0 else 0] = True
    across, filled = np.nonzero(grid)
    return across.astype(float), filled.astype(float)


def _beside(across: Floats, up: Floats, taken: set[tuple[float, float]], columns: int) -> Floats:
    """Move a mark to the next free cell where an earlier one would hide it."""
    moved = []
    for column, row in zip(across.tolist(), up.tolist(), strict=True):
        nearby = (column + step for step in (0, 1, -1, 2, -2) if 0 <= column + step < columns)
        moved.append(next((free for free in nearby if (free, row) not in taken), column))
        taken.add((moved[-1], row))
    return np.array(moved)
