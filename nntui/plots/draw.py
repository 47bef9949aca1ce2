"""Draw a chart with plotext.

plotext is slow on many points and on lines that leave the limits, and it fails on ∞. So each
series is first cut down to the canvas, and plotext is handed positions in cells.
"""

import re
from typing import NamedTuple

import numpy as np
import plotext

from nntui.plots.axes import (
    Axis,
    axes_of_one_scale,
    bare_axes,
    chart_limits,
    even_axis,
    round_ticks,
)
from nntui.plots.cells import BRAILLE, placed
from nntui.plots.chart import Chart, Series, Span
from nntui.text import cells, shortened

FIRST_CODE = 16  # roles travel through plotext as colour numbers
COLOURED = re.compile(r"\x1b\[38;5;(\d+)m([^\x1b]*)|\x1b\[[\d;]*m|([^\x1b]+)")
LEAST_ROWS, LEAST_COLUMNS = 2, 8


class Frame(NamedTuple):
    x: Axis
    y: Axis
    x_ticks: dict[float, str]
    y_ticks: dict[float, str]


def draw(chart: Chart, width: int, height: int, axes: bool = True) -> list[list[Span]]:
    """The canvas with its ticks. With `axes`, also the axis lines, their labels and the legend."""
    legend = legend_lines(chart, width) if axes else []
    axes = axes and not chart.bare
    height -= len(legend) + axes * (bool(chart.x_label) + bool(chart.y_label))
    frame = frame_of(chart, width, height - (not chart.bare) - axes)
    if frame is None:
        return [[("too small to plot", "muted")]]
    lines = _canvas(chart, frame, width, height, axes)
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
            frame = Frame(x, y, x.ticks(), y.ticks())
        else:
            widest = max(map(len, round_ticks(across, 6, chart.whole_x).values()), default=1)
            x = even_axis(across, columns, max(widest + 3, columns // 11), chart.whole_x)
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


def _canvas(chart: Chart, frame: Frame, width: int, height: int, axes: bool) -> list[list[Span]]:
    x, y, x_ticks, y_ticks = frame
    plotext.clear_figure()
    plotext.limit_size(False, False)
    plotext.plot_size(width, height)
    plotext.theme("clear")
    plotext.xaxes(axes, False)
    plotext.yaxes(axes, False)
    plotext.xlim(0, x.cells - 1)
    plotext.ylim(0, y.cells - 1)
    if not chart.bare:  # with no tick, plotext would give the ticks' room to the canvas
        x_ticks, y_ticks = x_ticks or {x.low: " "}, y_ticks or {y.low: ""}
    plotext.xticks(x.cell(np.array([*x_ticks])).tolist(), [*x_ticks.values()])
    margin = width - x.cells
    y_labels = [label.rjust(margin - 1) + " " * (not axes) for label in y_ticks.values()]
    plotext.yticks(y.cell(np.array([*y_ticks])).tolist(), y_labels)
    plotext.scatter([0], [0], marker=" ")  # plotext leaves out the ticks of an empty chart
    series = [*(chart.backdrop(x.limits, y.limits) if chart.backdrop else ()), *chart.series]
    roles = list(dict.fromkeys(each.role for each in series))
    for role, glyph, columns, rows in placed(series, x, y):
        if len(columns):  # plotext spreads its dots evenly between the limits
            wide, high = (1, 1) if glyph else BRAILLE
            across = columns * (x.cells - 1) / (wide * x.cells - 1)
            up = rows * (y.cells - 1) / (high * y.cells - 1)
            marker, code = glyph or "braille", FIRST_CODE + roles.index(role)
            plotext.scatter(across.tolist(), up.tolist(), marker=marker, color=code)
    built = plotext.build()
    if any(each.kind == "bars" for each in series):  # their ticks are at the foot of a row
        built = built.replace("┤", "_")
    return [_spans(line, roles) for line in built.splitlines()[:height]]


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


def _spans(line: str, roles: list[str]) -> list[Span]:
    return [
        (coloured, roles[int(code) - FIRST_CODE]) if code else (plain, "muted")
        for code, coloured, plain in COLOURED.findall(line)
        if coloured or plain
    ]
