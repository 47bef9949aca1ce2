"""Draw a chart as characters.

plotext draws the axes, which are remembered. It is too slow to redraw a large canvas at each step,
and it fails on ∞, so the series are painted by `cells.py`.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nntui.plots.axes import (
    Axis,
    axes_of_one_scale,
    bare_axes,
    chart_limits,
    even_axis,
    round_ticks,
    with_whole_cells,
)
from nntui.plots.cells import painted
from nntui.plots.chart import Chart, Series, Span
from nntui.text import cells, shortened

LEAST_ROWS, LEAST_COLUMNS = 2, 8
Ticks = tuple[tuple[int, str], ...]  # cells, with their labels


class Frame(NamedTuple):
    x: Axis
    y: Axis
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]


def draw(chart: Chart, width: int, height: int, axes: bool = True) -> list[list[Span]]:
    """The canvas with its ticks. With `axes`, also the axis lines, their labels and the legend."""
    legend = legend_lines(chart, width, max(2, height // 5)) if axes else []
    axes = axes and not chart.bare
    height -= len(legend) + axes * (bool(chart.x_label) + bool(chart.y_label))
    frame = frame_of(chart, width, height - (not chart.bare) - axes)
    if frame is None:
        return [[("too small to plot", "muted")]]
    lines = _canvas(chart, frame, width, axes)
    if not axes:
        return [*lines, *legend]
    indent = width - (frame.x.cells + cells(chart.x_label)) // 2
    above = [[(chart.y_label, "muted")]] if chart.y_label else []
    below = [[(" " * max(0, indent) + chart.x_label, "muted")]] if chart.x_label else []
    return [*above, *lines, *below, *legend]


def frame_of(chart: Chart, width: int, rows: int) -> Frame | None:
    """The axes, for a canvas of these rows that shares its width with the labels of the ticks."""
    across, up = chart_limits(chart)
    margin = 0 if chart.bare else 1
    while rows >= LEAST_ROWS and (columns := width - margin) >= LEAST_COLUMNS:
        if chart.bare:
            return Frame(*bare_axes(across, up, columns, rows), {}, {})
        if chart.one_scale and not chart.flat:
            x, y = axes_of_one_scale(across, up, columns, rows, chart.whole_x and chart.whole_y)
            frame = Frame(x, y, x.ticks_around(across), y.ticks_around(up))
        else:
            widest = max(map(len, round_ticks(across, 6, chart.whole_x).values()), default=1)
            x = even_axis(across, columns, max(widest + 3, columns // 11), chart.whole_x)
            if chart.whole_x and any(each.kind == "bars" for each in chart.series):
                x = with_whole_cells(x, across)
            y = even_axis(up, rows, max(rows // 7, 1 + (rows > 3)), chart.whole_y)
            frame = Frame(x, y, x.ticks(across), y.ticks(up))
        if chart.flat:
            frame = frame._replace(y=Axis(*up, rows), y_ticks={0: ""})
        if names := chart.x_names:
            room = columns // len(names) - 1
            ticks = {float(at): shortened(name, room) for at, name in enumerate(names) if room > 0}
            frame = frame._replace(x=Axis(*across, columns), x_ticks=ticks)
        needed = max(map(len, frame.y_ticks.values()), default=0) + 1
        if needed <= margin:
            return frame
        margin = needed
    return None


def _canvas(chart: Chart, frame: Frame, width: int, axes: bool) -> list[list[Span]]:
    x, y, x_ticks, y_ticks = frame
    series = [*(chart.backdrop(x.limits, y.limits) if chart.backdrop else ()), *chart.series]
    lines = painted(series, x, y)
    if chart.bare:
        return lines
    across, up = (
        tuple(zip(axis.cell(np.array([*ticks])).tolist(), ticks.values(), strict=True))
        for axis, ticks in ((x, x_ticks), (y, y_ticks))
    )
    empty = _axes(across, up, x.cells, y.cells, width - x.cells, axes)
    tick = "_" if any(each.kind == "bars" for each in series) else "┤"  # at the foot of a row
    margins = (each[: width - x.cells].replace("┤", tick) for each in empty)
    beside = [[(margin, "muted"), *line] for line, margin in zip(lines, margins, strict=False)]
    return beside + [[(each, "muted")] for each in empty[y.cells :]]


@lru_cache(maxsize=32)
def _axes(across: Ticks, up: Ticks, columns: int, rows: int, margin: int, lines: bool) -> list[str]:
    import plotext  # it is slow to import, and the first picture has no axes

    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(margin + columns, rows + 1 + lines)
    plotext.xaxes(lines, False)
    plotext.yaxes(lines, False)
    plotext.xlim(0, columns - 1)
    plotext.ylim(0, rows - 1)
    # With no tick, plotext would give the ticks' room to the canvas.
    plotext.xticks([column for column, _ in across] or [0], [" "] * (len(across) or 1))
    labels = [(row, label.rjust(margin - 1) + " " * (not lines)) for row, label in up or [(0, "")]]
    plotext.yticks(*map(list, zip(*labels, strict=True)))
    plotext.scatter([0], [0], marker=" ")  # plotext leaves out the ticks of an empty chart
    drawn = str(plotext.uncolorize(plotext.build())).splitlines()[: rows + lines]
    return [*drawn, _labels(across, margin, margin + columns)]


def _labels(across: Ticks, margin: int, width: int) -> str:
    """Each under its tick. plotext shifts crowded ones in an order that differs from run to run."""
    text = ""
    for column, label in across:
        middle = min(margin + column - cells(label) // 2, width - cells(label))
        start = max(middle, cells(text) + bool(text))
        if start - middle <= 1 and start + cells(label) <= width:
            text += " " * (start - cells(text)) + label
    return text + " " * (width - cells(text))


def legend_sign(series: Series) -> str:
    return series.glyph or ("█" if series.kind == "bars" else "⠒ ⠒" if series.dashed else "⠒⠒")


def legend_lines(chart: Chart, width: int, most: int = 2) -> list[list[Span]]:
    lines: list[list[Span]] = []
    used = width
    for each in (each for each in chart.series if each.label):
        glyph = legend_sign(each)
        size = len(glyph) + cells(each.label) + 1
        if used + size > width:
            lines.append([])
            used = 0
        lines[-1] += [(glyph, each.role), (f" {each.label}  ", "muted")]
        used += size + 2
    return lines[:most]
