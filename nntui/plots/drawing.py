"""Lay a chart out as a figure: its title, axes and legend. `svg` and `figure` only paint it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nntui.plots.axes import chart_limits, round_ticks
from nntui.plots.chart import Chart, Limits, Series
from nntui.plots.ink import Box, Drawing, Ink, Path, Words, fitted, rectangle, width_of
from nntui.plots.markers import markers
from nntui.plots.strokes import Plot, filled, line, strokes


class Size(NamedTuple):
    """Each line of the legend adds to the height."""

    width: float
    height: float
    font: float


PAGE, SLIDE = Size(480, 290, 13), Size(640, 370, 15)
NUMBER_LINE = 5  # its height, in units of the font's size
SIGN = 1.9  # the room for a sign in the legend, likewise


def drawing_of(chart: Chart, size: Size) -> Drawing:
    width, height, font = size
    top = font * (2.4 if chart.title else 0.6)
    under = font * (0.5 if chart.bare else 2.1 + 1.5 * bool(chart.x_label))
    bottom = top + NUMBER_LINE * font if chart.flat else height - under
    has_ticks = not (chart.bare or chart.flat)
    left, margin = 0.0, font * (1.2 + 1.6 * bool(chart.y_label and has_ticks))
    while margin > left:  # the labels of the ticks decide the room, which decides the ticks
        left = margin
        plot = _plot(chart, Box(left, top, width - 1.2 * font, bottom), font)
        y_ticks = round_ticks(plot.up, 7, chart.whole_y) if has_ticks else {}
        widest = max((width_of(each, font) for each in y_ticks.values()), default=0)
        margin = widest + font * (0.9 + 1.6 * bool(chart.y_label and has_ticks))

    middle = (left + plot.box.right) / 2
    title = fitted(chart.title, 1.25 * font, 2 * (width - middle) - font)
    around: list[Ink] = [Words(middle, 1.2 * font, title, 1.1 * font, "strong", bold=True)]
    if not chart.bare:
        around += _axes(chart, plot, y_ticks, width)
    backdrop = chart.backdrop(plot.across, plot.up) if chart.backdrop else ()
    named = {each.label for each in chart.series}  # a wider plot may show more of the backdrop
    keyed = [*(each for each in backdrop if each.label not in named), *chart.series]
    legend = _legend_lines(keyed, font, width - 2 * font)
    for at, entries in enumerate(legend):
        around += _legend_line(entries, middle, bottom + under + (0.7 + 1.6 * at) * font, size)
    inside = [*strokes([*backdrop, *chart.series], plot)]
    around = [each for each in around if not isinstance(each, Words) or each.text]
    return Drawing(
        width, round(bottom + under + 1.6 * font * len(legend)), plot.box, inside, around
    )


def _plot(chart: Chart, box: Box, font: float) -> Plot:
    """The limits lie a little inside the box, so that a point on one is drawn whole."""
    kinds = {each.kind for each in chart.series}
    across, up = chart_limits(chart)
    side = 0 if chart.bare else 0.8 * font
    below, above = (
        (0, font * (1.5 if "text" in kinds else 0.4)) if "bars" in kinds else (side, side)
    )
    wide, high = box.right - box.left - 2 * side, box.bottom - box.top - below - above
    units = np.array([(across[1] - across[0]) / wide, (up[1] - up[0]) / high])
    x_unit, y_unit = [units.max()] * 2 if chart.one_scale and not chart.flat else units

    def widened(limits: Limits, unit: float, room: float, low: float, high: float) -> Limits:
        spare = max(unit * room - (limits[1] - limits[0]), 0) / 2
        return float(limits[0] - spare - low * unit), float(limits[1] + spare + high * unit)

    across, up = widened(across, x_unit, wide, side, side), widened(up, y_unit, high, below, above)
    return Plot(box, across, up, font, chart.flat, chart.bare)


def _x_ticks(chart: Chart, plot: Plot) -> dict[float, str]:
    room, font = plot.box.right - plot.box.left, plot.font
    if chart.x_names:
        each = room / (plot.across[1] - plot.across[0]) - 0.3 * font
        return {at: fitted(name, font, each) for at, name in enumerate(chart.x_names)}
    labels = round_ticks(plot.across, 9, chart.whole_x).values()
    widest = max((width_of(each, font) for each in labels), default=0)
    return round_ticks(plot.across, min(int(room / (widest + 1.5 * font)), 10), chart.whole_x)


def _axes(chart: Chart, plot: Plot, y_ticks: dict[float, str], width: float) -> Iterator[Ink]:
    (left, top, right, bottom), font = plot.box, plot.font
    lines = [np.array([[left, bottom if chart.flat else top], [left, bottom], [right, bottom]])]
    for value, text in _x_ticks(chart, plot).items():
        x, half = plot.places(np.array([value]), np.zeros(1))[0, 0], width_of(text, font) / 2
        lines.append(np.array([[x, bottom], [x, bottom + 0.3 * font]]))
        if half <= x <= width - half:
            yield Words(x, bottom + 1.1 * font, text, font)
    for value, text in y_ticks.items():
        y = plot.places(np.zeros(1), np.array([value]))[0, 1]
        lines.append(np.array([[left, y], [left - 0.3 * font, y]]))
        yield Words(left - 0.55 * font, y, text, font, anchor="end")
    yield Path(lines, "muted", 0.07 * font)
    x_label = fitted(chart.x_label, font, right - left)
    yield Words((left + right) / 2, bottom + 2.6 * font, x_label, font, "strong")
    if not chart.flat:
        y_label = fitted(chart.y_label, font, bottom + top - font)
        yield Words(font, (top + bottom) / 2, y_label, font, "strong", turned=True)


def _sign_width(series: Series, font: float) -> float:
    is_word = series.kind in ("points", "marks") and len(series.glyph) > 1
    return width_of(f"{series.glyph} ", font) if is_word else SIGN * font


def _entry_width(series: Series, font: float) -> float:
    return _sign_width(series, font) + width_of(series.label, font) + 0.7 * font


def _legend_lines(series: Sequence[Series], font: float, room: float) -> list[list[Series]]:
    lines: list[list[Series]] = []
    used = room
    for each in (each for each in series if each.label):
        each = each._replace(label=fitted(each.label, font, room - 5 * font))
        if used + _entry_width(each, font) > room:
            lines.append([])
            used = 0
        lines[-1].append(each)
        used += _entry_width(each, font)
    return lines


def _legend_line(entries: Sequence[Series], middle: float, y: float, size: Size) -> Iterator[Ink]:
    font = size.font
    whole = sum(_entry_width(each, font) for each in entries)
    x = min(middle - whole / 2, size.width - font - whole)
    for each in entries:
        start, end = x + _sign_width(each, font), x + (SIGN - 0.4) * font
        if each.kind == "line":
            yield line(each, np.array([[x, y], [end, y]]), font)
        elif each.kind in ("bars", "band", "shade"):
            yield filled(each, [rectangle(x + 0.4 * font, y - 0.4 * font, end, y + 0.4 * font)])
        elif len(each.glyph) > 1:
            yield Words(start - 0.3 * font, y, each.glyph, font, each.role, "end")
        else:
            yield from markers(each.glyph, each.role, np.array([[x + font, y]]), 0.32 * font)
        yield Words(start, y, each.label, font, "strong", "start")
        x += _entry_width(each, font)
