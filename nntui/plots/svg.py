"""Paint a chart as SVG, with no library."""

from collections.abc import Callable
from html import escape

import numpy as np

from nntui.engine.arrays import Floats
from nntui.plots.chart import Chart
from nntui.plots.colours import WHITE, Paint, on_page, on_white
from nntui.plots.drawing import PAGE, SLIDE, drawing_of
from nntui.plots.ink import Drawing, Ink, Markers, Path, Words, legible


def as_svg(chart: Chart) -> str:
    """An element of a page, whose background may be light or dark."""
    drawing = drawing_of(chart, PAGE)
    style = 'style="max-width:100%;height:auto"'
    return f"<svg {_root(chart, drawing)} {style}>{_content(drawing, on_page)}</svg>"


def as_svg_file(chart: Chart) -> str:
    """On white, with type large enough for a slide."""
    drawing = drawing_of(chart, SLIDE)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" {_root(chart, drawing)} '
        f'height="{drawing.height}" font-family="Helvetica,Arial,sans-serif">'
        f'<rect width="100%" height="100%" fill="{WHITE}"/>{_content(drawing, on_white)}</svg>\n'
    )


def _root(chart: Chart, drawing: Drawing) -> str:
    name = escape(legible(chart.title or chart.y_label))
    return (
        f'viewBox="0 0 {drawing.width} {drawing.height}" width="{drawing.width}" role="img" '
        f'aria-label="{name}" stroke-linejoin="round"'
    )


def _content(drawing: Drawing, paint: Callable[[str], Paint]) -> str:
    """An inner <svg> clips. A <clipPath> would need an id that no other plot on the page has."""
    left, top, right, bottom = drawing.box
    x, y, width, height = map(_number, (left, top, right - left, bottom - top))
    box = f'x="{x}" y="{y}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}"'
    box += f' style="width:{width}px;height:{height}px;max-width:none"'  # Jupyter has its own
    inside, around = (
        "".join(_element(each, *paint(each.role)) for each in part)
        for part in (drawing.inside, drawing.around)
    )
    return f'<svg {box} overflow="hidden">{inside}</svg>{around}'


def _element(ink: Ink, colour: str, opacity: float) -> str:
    if isinstance(ink, Words):
        x, y = map(_number, ink.baseline)
        style = f'font-size="{_number(ink.size)}" text-anchor="{ink.anchor}" fill="{colour}"'
        style += ' font-weight="bold"' * ink.bold + _opacity(opacity)
        style += f' transform="rotate(-90 {x} {y})"' * ink.turned
        return f'<text x="{x}" y="{y}" {style}>{escape(legible(ink.text))}</text>'
    style = f'fill="{colour}"'
    if ink.width:
        style = f'fill="none" stroke="{colour}" stroke-width="{_number(ink.width)}"'
    if isinstance(ink, Path):
        steps = "".join(f"M{_pairs(piece)}" + "z" * (not ink.width) for piece in ink.pieces)
        style += f' stroke-dasharray="{" ".join(map(_number, ink.dashes))}"' * bool(ink.dashes)
    else:
        outline = _outline(ink)
        steps = "".join(f"M{_pairs(place)}{outline}" for place in ink.places)
    return f'<path d="{steps}" {style}{_opacity(opacity * ink.opacity)}/>'


def _outline(markers: Markers) -> str:
    """One marker, in steps from its centre."""
    if markers.outline is None:
        r, across = (_number(times * round(markers.radius, 1)) for times in (1, 2))
        return f"m-{r} 0a{r} {r} 0 1 0 {across} 0a{r} {r} 0 1 0-{across} 0z"
    corners = (markers.radius * markers.outline).round(1)
    return f"m{_pairs(np.diff(corners, axis=0, prepend=0))}z"


def _opacity(opacity: float) -> str:
    return f' opacity="{opacity:.2g}"' * (opacity < 1)


def _pairs(places: Floats) -> str:
    return " ".join(map(_number, places.ravel().tolist()))


def _number(value: float) -> str:
    return f"{value:.1f}".removesuffix(".0")
