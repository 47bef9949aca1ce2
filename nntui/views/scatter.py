"""The plot of the samples, with some of them picked out."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from rich.text import Text

from nntui.engine.arrays import Ints
from nntui.plots.chart import Chart, Series, class_role, class_shape
from nntui.text import percent
from nntui.views.base import View
from nntui.views.lines import Panel, chart_lines, line, name_of, shortened

NUMBERED = 10  # a set this small has its row numbers on the plot
TALL = 11


class Mark(NamedTuple):
    row: int
    glyph: str
    role: str
    meaning: str = ""


def scatter(
    view: View,
    rows: Ints,
    marks: Sequence[Mark] = (),
    behind: Sequence[Series] = (),
    above: Sequence[Series] = (),
    groups: Ints | None = None,
) -> Panel:
    """Plot these rows by class, or by their `groups`."""
    plane, dataset = view.plane, view.dataset
    at, labels = plane.coordinates, dataset.labels[rows] if groups is None else groups
    numbered = len(dataset) <= NUMBERED and groups is None
    present = np.flatnonzero(np.bincount(labels)).tolist()

    def mark(row: int, glyph: str, role: str, label: str = "") -> Series:
        return Series("marks", at[row, :1], at[row, 1:], role, glyph, label)

    picked = [mark(*each) for each in marks]
    if numbered:
        pairs = zip(rows.tolist(), labels.tolist(), strict=True)
        samples = [mark(row, class_shape(label), class_role(label)) for row, label in pairs]
        numbers = [mark(row, str(row), "muted") for row in rows.tolist()]
        series = [*behind, *picked[:1], *samples, *numbers, *picked[1:], *above]
    else:
        classes = ((label, at[rows[labels == label]]) for label in present)
        samples = [
            Series("points", xy[:, 0], xy[:, 1], class_role(label), class_shape(label))
            for label, xy in classes
        ]
        series = [*behind, *samples, *picked, *above]
    if groups is None:
        series += [
            Series("points", [], [], class_role(k), class_shape(k), name_of(dataset, k))
            for k in present[:12]
        ]
    limits = plane.limits_around(at, margin=0.08) if numbered else plane.limits
    if view.zoomed and marks:
        limits = plane.limits_around(at[[each.row for each in marks]], margin=0.6)
    x_name, y_name = _axis_names(view)
    whole = numbered and bool((at == at.round()).all())
    chart = Chart("", "", "", series, *limits, whole_x=whole, whole_y=whole)

    def draw(width: int, height: int) -> list[Text]:
        if height >= TALL:
            return chart_lines(chart, width, height)
        keys = [each for each in (*picked, *behind, *above) if each.label]
        key = line(*(line((s.glyph or "⠒⠒", s.role), (f" {s.label}  ", "muted")) for s in keys))
        return [*chart_lines(chart, width, height - bool(keys), axes=False), key][:height]

    title = f"↑ {shortened(y_name, 14)}  " * (plane.width > 1) + f"→ {shortened(x_name, 14)}"
    return Panel(title, draw, _note(view))


def _axis_names(view: View) -> tuple[str, str]:
    plane = view.plane
    if plane.principal:
        return "component 1", "component 2"
    return plane.names[plane.pair[0]], plane.names[plane.pair[1]] if plane.width > 1 else ""


def _note(view: View) -> str:
    plane, notes = view.plane, ["zoomed"] * view.zoomed
    if plane.width > 2 and plane.principal:
        notes.append(f"projection: {percent(plane.components.variance_shown, 0)} of the variance")
    elif plane.width > 2:
        notes.append(f"projection: 2 of {plane.width} features")
    if plane.features is not view.dataset.features:
        notes.append("scaled")
    return ", ".join(notes)
