"""The plot of the samples, with some of them picked out."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import numpy as np

from nntui.engine.arrays import Ints
from nntui.plots.chart import Chart, Limits, Series, class_look, class_role, class_shape
from nntui.plots.plane import Plane
from nntui.text import percent, shortened
from nntui.views.base import View
from nntui.views.lines import name_of
from nntui.views.panel import Panel, Scatter

NUMBERED = 10  # a set this small has its row numbers on the plot


class Mark(NamedTuple):
    row: int
    glyph: str
    role: str
    meaning: str = ""


class Solid(NamedTuple):
    """Rows that stay solid, while all others are drawn hollow and faded."""

    rows: Ints
    meaning: str


def scatter(
    view: View,
    rows: Ints,
    marks: Sequence[Mark] = (),
    behind: Sequence[Series] = (),
    above: Sequence[Series] = (),
    groups: Ints | None = None,
    plane: Plane | None = None,
    backdrop: Callable[[Limits, Limits], Sequence[Series]] | None = None,
    solid: Solid | None = None,
    one_scale: bool = True,
) -> Panel:
    """Plot these rows by class, or by their `groups`, in which −1 is no group.

    `plane` stands in for the view's own. `backdrop` is given the limits, and draws across them.
    Both axes have `one_scale` wherever distance matters.
    """
    plane, dataset = plane or view.plane, view.dataset
    at, labels = plane.coordinates, dataset.labels[rows] if groups is None else groups
    numbered = len(dataset) <= NUMBERED
    present = (np.flatnonzero(np.bincount(labels + 1)) - 1).tolist()
    limits = plane.limits_around(at, margin=0.08) if numbered else plane.limits
    subjects = [*(each.row for each in marks), *(solid.rows if solid else ())]
    if view.zoomed and subjects:
        limits = plane.limits_around(at[subjects], margin=0.6 if marks else 0.1)

    flat = plane.width == 1

    def mark(row: int, glyph: str, role: str, label: str = "", lift: int = 0) -> Series:
        """On a number line, `lift` puts a mark above or below its sample."""
        up = at[row, 1:] + flat * lift * limits[1][1]
        return Series("marks", at[row, :1], up, role, glyph, label)

    def cloud(kind: Literal["points", "cells"], on: bool) -> list[Series]:
        parts = ((_look(k, on), at[rows[(lit == on) & (labels == k)]]) for k in present)
        return [Series(kind, xy[:, 0], xy[:, 1], role, glyph) for (glyph, role), xy in parts]

    picked = [mark(*each, lift=-bool(index)) for index, each in enumerate(marks)]
    lit = np.isin(rows, solid.rows) if solid else np.ones(len(rows), dtype=bool)
    if numbered:
        looks = map(_look, labels.tolist(), lit.tolist())
        samples = [mark(row, *look) for row, look in zip(rows.tolist(), looks, strict=True)]
        numbers = [mark(row, str(row), "muted", lift=1) for row in rows.tolist()]
        numbers = numbers if flat else [each._replace(kind="text") for each in numbers]
        series = [*behind, *picked[:1], *samples, *numbers, *picked[1:], *above]
    else:
        faded = cloud("cells", False) if solid else []
        series = [*behind, *faded, *cloud("points", True), *picked, *above]
    legend = [Series("points", [], [], "strong", "solid:", solid.meaning)] if solid else []
    series += legend
    if groups is None:
        series += [
            Series("points", [], [], class_role(k), class_shape(k), name_of(dataset, k))
            for k in present[:12]
        ]
    x_name, y_name = _axis_names(plane)
    whole = numbered and bool((at == at.round()).all())
    if flat:
        series.insert(0, Series("line", limits[0], [0, 0], "faint", "─"))
    across = [each._replace(x=[], y=[]) for each in backdrop(*limits)] if backdrop else []
    chart = Chart(dataset.name, x_name, y_name, [*across, *series], *limits, whole, whole, flat)
    chart = chart._replace(one_scale=one_scale, backdrop=backdrop)
    key = [each for each in (*picked, *across, *behind, *above, *legend) if each.label]
    title = (
        f"↑ {shortened(y_name, max(14, 28 - len(x_name)))}  " * (plane.width > 1)
        + f"→ {shortened(x_name, max(14, 28 - len(y_name)))}"
    )
    return Panel(
        "zoom " * view.zoomed + title,
        Scatter(chart, key),
        _note(view, plane) or f"row numbers {'above' if flat else 'beside'} the points" * numbered,
    )


def _look(label: int, solid: bool) -> tuple[str, str]:
    return ("○", "muted") if label < 0 else class_look(label, solid)


def _axis_names(plane: Plane) -> tuple[str, str]:
    if plane.principal:
        return "component 1", "component 2"
    return plane.names[plane.pair[0]], plane.names[plane.pair[1]] if plane.width > 1 else ""


def _note(view: View, plane: Plane) -> str:
    is_scaled = view.plane.features is not view.dataset.features
    if plane.width <= 2:
        return "scaled" * is_scaled
    lead, scaled = ("", "scaled ") if is_scaled else ("projection: ", "")
    if plane.principal:
        return f"{lead}{percent(plane.components.variance_shown, 0)} of the {scaled}variance"
    return f"{lead}2 of {plane.width} {scaled}features"
