"""The panels that show what surrounds a test sample: its neighbourhood, and images of samples."""

from collections.abc import Sequence

import numpy as np
from rich.text import Text

from nntui.engine.arrays import Floats, Ints
from nntui.engine.neighbours import Neighbours
from nntui.plots.chart import FADED, Chart, Series, class_role
from nntui.plots.neighbourhood import CORNERS, MARGIN, Ring
from nntui.views.base import View
from nntui.views.lines import Piece, line, name_of
from nntui.views.panel import Panel
from nntui.views.scatter import NUMBERED

HALVES = " ▀▄█"
INKED, DARK = 0.4, 0.7  # as shares of the darkest pixel


def short_names(view: View) -> list[str]:
    return [name_of(view.dataset, label) for label in range(len(view.dataset.classes))]


def neighbourhood_panel(view: View, chart: Chart) -> Panel:
    width = view.plane.width
    rings = [np.asarray(each.y) for each in chart.series if each.kind == "line"]
    radius = MARGIN * max((float(each.max(initial=0)) for each in rings), default=0)
    is_example = not view.centred and (width == 1 or len(view.dataset) <= NUMBERED)
    if radius and is_example:  # a lesson's, whose few samples would leave the rings tiny
        chart = chart._replace(x_limits=(-radius, radius), y_limits=(-radius, radius))
    if width == 1 and chart.x_limits:
        axis = Series("line", np.multiply(chart.x_limits, 2 * CORNERS), [0, 0], "faint", "─")
        chart = chart._replace(series=[axis, *chart.series])
    note = f"in all {width} features" * (width > 2)
    return Panel("zoom " * view.zoomed + chart.title, chart, note)


def voters_ring(found: Neighbours, k: int) -> Ring:
    name = "nearest" if k == 1 else f"{k} nearest"
    return Ring(name, float(found.distances[0, k - 1]), "muted")


def tied_with_voter(found: Neighbours, k: int) -> Ints:
    """The positions of those that are exactly as near as the last voter, if there are others."""
    tied, distances = found.tied()[0], found.distances[0]
    level = tied & tied[k - 1] & np.isclose(distances, distances[k - 1], rtol=1e-9, atol=0)
    return np.asarray(found.positions[0, level])


def image_lines(
    view: View, rows: Sequence[int], captions: Sequence[Piece], width: int
) -> list[Text]:
    """As many of these rows as fit, side by side. The first is the test sample."""
    if view.dataset.image_shape is None:
        return []
    shape, features = view.dataset.image_shape, view.dataset.features
    rows = rows[: max((width + 1) // (shape[1] + 1), 1)]
    roles = [None, *(class_role(view.dataset.labels[row]) for row in rows[1:])]
    images = [_image(features[r].reshape(shape), role) for r, role in zip(rows, roles, strict=True)]
    for image, caption in zip(images, captions, strict=False):
        image.append(line(caption))
        image[-1].align("center", shape[1])
    return [Text(" ", end="").join(level) for level in zip(*images, strict=True)]


def _image(pixels: Floats, role: str | None) -> list[Text]:
    """Two pixels to a cell, which makes them square."""
    ink = pixels / (pixels.max() or 1)
    upper, lower = ink[0::2], ink[1::2]
    glyphs, dark = (upper > INKED) + 2 * (lower > INKED), np.maximum(upper, lower) > DARK
    styles = ("muted", "strong") if role is None else (FADED + role, role)
    return [
        line(*((HALVES[glyph], styles[strong]) for glyph, strong in zip(*level, strict=True)))
        for level in zip(glyphs.tolist(), dark.tolist(), strict=True)
    ]
