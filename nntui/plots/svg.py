"""Draws a chart as SVG, for a page whose background may be light or dark."""

from collections import Counter
from collections.abc import Iterator
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from nntui.engine.arrays import Floats
from nntui.plots.axes import Axis, limits_of, round_ticks
from nntui.plots.chart import Chart, Series
from nntui.plots.palette import on_any_background

WIDTH, HEIGHT, NUMBER_LINE = 520, 300, 130
LEFT, RIGHT, TOP, LINE = 66, 30, 16, 18
GAP = 12  # between the axes and the outermost points


def as_svg(chart: Chart) -> str:
    height = NUMBER_LINE if chart.flat else HEIGHT
    keyed = [each for each in chart.series if each.label]
    bottom = height - LINE * (1.4 + bool(chart.x_label) + bool(keyed)) - GAP
    base = bottom + GAP
    x = Axis(
        *limits_of([_floats(each.x) for each in chart.series], chart.x_limits), WIDTH - LEFT - RIGHT
    )
    y = Axis(
        *limits_of([_floats(each.y) for each in chart.series], chart.y_limits), int(bottom - TOP)
    )
    axes = f"M{LEFT - GAP} {base if chart.flat else TOP - GAP}V{base}H{WIDTH - RIGHT + GAP}"
    shapes = [f'<path d="{axes}" {_stroke("faint")}/>']
    for value, text in round_ticks((x.low, x.high), 11, chart.whole_x).items():
        at = LEFT + float(x.position(_floats(value)))
        shapes.append(f'<path d="M{at:.1f} {base}v4" {_stroke("faint")}/>')
        shapes.append(_text(at, base + 14, text, "muted"))
    for value, text in round_ticks((y.low, y.high), 7, chart.whole_y).items():
        if not chart.flat:
            level = bottom - float(y.position(_floats(value)))
            shapes.append(_text(LEFT - GAP - 6, level, text, "muted", 'text-anchor="end"'))
    shapes.append(_text((LEFT + WIDTH - RIGHT) / 2, base + 12 + LINE, chart.x_label, "muted"))
    turned = f'transform="rotate(-90 10 {bottom / 2})"'
    shapes.append(_text(10, bottom / 2, chart.y_label, "muted", turned))
    taken: Counter[tuple[float, float]] = Counter()
    for each in chart.series:
        across, up = LEFT + x.position(_floats(each.x)), bottom - y.position(_floats(each.y))
        drawn = np.isfinite(across + up)
        places = [*zip(across[drawn].round(1).tolist(), up[drawn].round(1).tolist(), strict=True)]
        bar = each.bar_width / (x.high - x.low) * x.cells
        shapes += _series(each, places, bottom, bar, taken, chart.flat)
    key = "".join(
        f'<tspan dx="14" {_fill(s.role)}>{escape(s.glyph or "—")}</tspan> {escape(s.label)}'
        for s in keyed
    )
    shapes.append(f'<text x="{LEFT - 14}" y="{height - 9}" text-anchor="start">{key}</text>')
    return (
        f'<svg viewBox="0 0 {WIDTH} {height}" width="{WIDTH}" role="img" fill="currentColor" '
        f'aria-label="{escape(chart.title)}" font-size="13" text-anchor="middle" '
        f'dominant-baseline="central" style="max-width:100%;height:auto">{"".join(shapes)}</svg>'
    )


def _series(
    series: Series,
    places: list[tuple[float, float]],
    bottom: float,
    bar: float,
    taken: Counter[tuple[float, float]],
    flat: bool,
) -> Iterator[str]:
    if series.kind == "line":
        points = " ".join(f"{x},{y}" for x, y in places)
        yield f'<polyline points="{points}" {_stroke(series.role)}/>'
        return
    for x, y in places if series.kind == "marks" else dict.fromkeys(places):
        if series.kind == "bars":
            box = f'x="{x - bar / 2:.1f}" y="{y}" width="{bar:.1f}" height="{bottom - y:.1f}"'
            yield f"<rect {box} {_fill(series.role)}/>"
        else:  # where an earlier mark would hide it, a mark moves up a number line, or else aside
            shift, size = 14 * taken[x, y], 16 if series.kind == "marks" else 11
            place = (x, y - shift) if flat else (x + shift, y)
            yield _text(*place, series.glyph or "•", series.role, f'font-size="{size}"')
            taken[x, y] += series.kind == "marks"


def _floats(values: ArrayLike) -> Floats:
    return np.asarray(values, dtype=np.float64)


def _text(x: float, y: float, text: str, role: str, more: str = "") -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" {_fill(role)} {more}>{escape(text)}</text>'


def _fill(role: str) -> str:
    return 'fill="{}" fill-opacity="{}"'.format(*on_any_background(role))


def _stroke(role: str) -> str:
    return 'fill="none" stroke-width="1.5" stroke="{}" stroke-opacity="{}"'.format(
        *on_any_background(role)
    )
