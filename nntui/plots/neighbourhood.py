"""The neighbourhood picture: ◎ in the centre, and each training sample at its true distance."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.neighbourhood import Neighbourhood
from nntui.plots.chart import MARKED, Chart, Series, class_look, class_role, class_shape
from nntui.text import number

MARGIN = 1.3  # the picture's radius, as a multiple of its largest ring's
CORNERS = 2.6  # how far a wide panel reaches, as a multiple of that radius
IN_VIEW = 7  # samples, however small the rings
MOST_CLASSES = 10  # in the legend
TURN = np.linspace(0, 2 * np.pi, 121)
NONE: Ints = np.empty(0, dtype=np.intp)


class Ring(NamedTuple):
    name: str
    radius: float
    role: str
    dashed: bool = False
    through: int | None = None  # the position of the sample that it passes through

    def series(self, centre: Floats) -> Series:
        """A ring of radius 0 or ∞ cannot be drawn, so its legend says why."""
        label = f"{self.name} {number(self.radius)}"
        label += " on ◎" if self.radius == 0 else " no such sample" * math.isinf(self.radius)
        turn = TURN if 0 < self.radius < math.inf else TURN[:0]
        across, up = centre[:, None] + self.radius * np.array([np.cos(turn), np.sin(turn)])
        return Series("line", across, up, self.role, label=label, dashed=self.dashed)


def distance_rings(
    different: float, same: float, nearest_different: int | None, nearest_same: int | None
) -> list[Ring]:
    return [
        Ring("s", same, "accent", False, nearest_same),
        Ring("d", different, "strong", True, nearest_different),
    ]


def neighbourhood_chart(
    around: Neighbourhood,
    labels: Ints,
    names: Sequence[str],
    rings: Sequence[Ring] = (),
    changed: Ints = NONE,
    solid: Ints | None = None,
    tied: Ints = NONE,
    centre: tuple[str, str] = ("◎", "test"),
    zoomed: bool = False,
    hollow_means: str = "",
) -> Chart:
    """Given `solid` positions, all others are hollow. `zoomed` fits the smallest ring."""
    radii = [ring.radius for ring in rings if 0 < ring.radius < math.inf]
    radius = (min if zoomed else max)(radii, default=0.0)
    if not (zoomed and radius):
        radius = max(radius, around.reach(IN_VIEW))
    radius = MARGIN * (radius or around.reach(len(labels)) or 1.0)
    drawn, inside = around.within(CORNERS * radius)
    places, own = around.places(drawn), labels[drawn]
    lit = np.full(len(drawn), True) if solid is None else np.isin(drawn, solid)
    series = [ring.series(np.zeros(2)) for ring in rings]
    for on in (False, True):
        for label in np.unique(own[lit == on]).tolist():
            across, up = places[(own == label) & (lit == on)].T
            glyph, role = class_look(label, on)
            series.append(Series("points" if on else "cells", across, up, role, glyph))
    series.append(Series("marks", [0], [0], centre[1], centre[0]))

    through = {ring.through: ring for ring in rings if ring.through is not None}
    on_centre = np.flatnonzero(around.distances == 0)[:4]
    picked = np.array([*dict.fromkeys([*through, *on_centre, *tied])], dtype=np.intp)
    positions = np.concatenate([np.setdiff1d(changed, picked), picked])
    for at, (x, y) in zip(positions.tolist(), around.places(positions).tolist(), strict=True):
        role = MARKED * (at in changed) + class_role(labels[at])
        shape = class_shape(labels[at])
        series.append(Series("marks" if at in picked else "cells", [x], [y], role, shape))
        if text := through[at].name if at in through else "tie" * (at in tied):
            series.append(Series("text", [x], [y], "callout", text))
    if len(changed):
        shape, role = class_look(labels[changed[0]])
        series.append(Series("points", [], [], MARKED + role, shape, "rescored"))
    series.append(Series("points", [], [], "muted", "○", hollow_means))
    nearest_first = own[around.distances[drawn].argsort(kind="stable")].tolist()
    series += [
        Series("points", [], [], class_role(label), class_shape(label), names[label])
        for label in sorted([*dict.fromkeys(nearest_first)][:MOST_CLASSES])
    ]
    title = "True distances from ◎" + f" ({len(drawn):,} of {inside:,})" * (inside > len(drawn))
    limits = (-radius, radius)
    return Chart(title, "", "", series, limits, limits, one_scale=True, bare=True)
