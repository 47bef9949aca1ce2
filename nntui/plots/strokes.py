"""Each kind of series as ink. However many points it has, only what can be seen is kept."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.plots.chart import Limits, Series
from nntui.plots.ink import Box, Ink, Path, Words, rectangle, width_of
from nntui.plots.markers import markers, turned
from nntui.plots.shapes import GRID

MOST_POINTS, MOST_CORNERS = 2500, 2000  # of all clouds of one kind, and of one line
FAR = 1e6  # outside any figure
DASHED = (7.0, 5.0)
DASHES = {"·": (2.0, 4.0), "+": DASHED, "○": (2.0, 4.0)}  # lines differ in more than colour
SIDES = np.array([(1, 0), (-1, 0), (0, -1), (0, 1), (1, -1), (-1, -1), (1, 1), (-1, 1)])


class Plot(NamedTuple):
    """The box that series are drawn in, and the values at its edges."""

    box: Box
    across: Limits
    up: Limits
    font: float
    flat: bool
    bare: bool

    def places(self, x: Floats, y: Floats) -> Floats:
        """Shape (len(x), 2). A point that is not finite has NaN."""
        (left, top, right, bottom), across, up = self.box, self.across, self.up
        with np.errstate(over="ignore"):
            xs = left + (x - across[0]) / (across[1] - across[0]) * (right - left)
            ys = bottom - (y - up[0]) / (up[1] - up[0]) * (bottom - top)
        places = np.column_stack([xs, ys])
        return np.where(np.isfinite(places), places.clip(-FAR, FAR), np.nan)


def strokes(series: Sequence[Series], plot: Plot) -> Iterator[Ink]:
    """In the order of drawing. Text comes last, when it is known where there is room."""
    located = [(each, _places(each, plot)) for each in series if np.size(each.x)]
    for kind in ("points", "cells", "marks"):
        which = [at for at, (each, _) in enumerate(located) if each.kind == kind]
        for at, kept in zip(which, _thinned([located[at][1] for at in which]), strict=True):
            located[at] = located[at][0], kept
    points = [places for each, places in located if each.kind in ("points", "cells", "marks")]
    taken = np.vstack([np.empty((0, 2)), *points])
    radius = plot.font * float(np.interp(len(taken), [20, 200, 2000], [0.33, 0.25, 0.16]))
    has_bars = any(each.kind == "bars" for each in series)
    marked: Counter[tuple[int, ...]] = Counter()
    for each, places in sorted(located, key=lambda pair: pair[0].kind == "text"):
        if not len(places):
            continue
        if each.kind == "line":
            taken = np.vstack([taken, _along(places)])
            yield line(each, _simplified(places), plot.font)
        elif each.kind == "bars":
            yield filled(each, _bars(each.bar_width, places, plot))
        elif each.kind == "band":
            yield filled(each, [places])
        elif each.kind == "shade":
            yield filled(each, _runs(places, plot.box))
        elif each.kind == "text":
            words, covered = _beside(each, places[0], taken, plot, has_bars)
            taken = np.vstack([taken, covered])
            yield words
        elif each.kind == "marks":
            places = _apart(places, each.glyph, marked, plot)
            taken = np.vstack([taken, places])
            yield from markers(each.glyph, each.role, places, 0.36 * plot.font)
        else:
            yield from markers(each.glyph, each.role, places, radius)


def line(series: Series, places: Floats, font: float) -> Path:
    dashes = DASHED if series.dashed else DASHES.get(series.glyph, ())
    width = font * (0.1 if series.role in ("muted", "faint") else 0.15)
    return Path([places], series.role, width, dashes)


def filled(series: Series, pieces: Sequence[Floats]) -> Path:
    opacity = 0.13 if series.kind == "shade" else 0.55 if series.glyph == "▒" else 1
    role = series.role.removeprefix("shade_")
    return Path(pieces, role, opacity=opacity)


def _places(series: Series, plot: Plot) -> Floats:
    x, y = np.asarray(series.x, dtype=float), np.asarray(series.y, dtype=float)
    if series.kind == "band":  # along one edge, and back along the other
        x, y = np.concatenate([x, x[::-1]]), np.concatenate([y[0], y[1][::-1]])
    places = plot.places(x, y)
    if series.kind in ("points", "cells", "marks"):  # none is cut in half
        return places[plot.box.holds(places, 0.35 * plot.font)]
    return places[plot.box.holds(places) if series.kind == "text" else np.isfinite(places).all(1)]


def _thinned(clouds: list[Floats]) -> list[Floats]:
    """One point, by lot, from each square of a grid: outliers stay, and classes keep their mix."""
    places = np.vstack([np.empty((0, 2)), *clouds])
    if len(places) <= MOST_POINTS:
        return clouds
    order, side = np.random.RandomState(0).permutation(len(places)), 2.0
    while len(order) > MOST_POINTS:
        order = order[np.sort(np.unique(places[order] // side @ [FAR, 1], return_index=True)[1])]
        side *= 1.2
    kept: Bools = np.isin(np.arange(len(places)), order)
    parts = np.split(kept, np.cumsum([len(each) for each in clouds])[:-1])
    return [cloud[part] for cloud, part in zip(clouds, parts, strict=True)]


def _simplified(places: Floats) -> Floats:
    """The ends of a long line, and the highest and the lowest corner of each short stretch."""
    if len(places) <= MOST_CORNERS:
        return places
    stretches = np.array_split(np.arange(len(places)), MOST_CORNERS // 2)
    extremes = [at[pick(places[at, 1])] for at in stretches for pick in (np.argmin, np.argmax)]
    return np.asarray(places[np.unique([0, *extremes, len(places) - 1])])


def _bars(bar_width: float, tops: Floats, plot: Plot) -> list[Floats]:
    """Of bars that share a place, the tallest hides the others."""
    left, _, right, foot = plot.box
    half = max(bar_width / (plot.across[1] - plot.across[0]) * (right - left) / 2, 0.5)
    tops = tops[np.argsort(tops[:, 1], kind="stable")]
    tops = tops[np.unique(tops[:, 0].round(), return_index=True)[1]]
    return [rectangle(x - half, y, x + half, foot) for x, y in tops.tolist() if y < foot]


def _runs(places: Floats, box: Box) -> list[Floats]:
    """A rectangle for each unbroken run along a row of the grid."""
    half = np.subtract(box[2:], box[:2]) / np.subtract(GRID, 1) / 2
    places = places[np.lexsort(places.T)]
    breaks = np.flatnonzero((np.abs(np.diff(places, axis=0)) > half * [3, 1]).any(axis=1)) + 1
    return [rectangle(*(run[0] - half), *(run[-1] + half)) for run in np.split(places, breaks)]


def _apart(places: Floats, glyph: str, marked: Counter[tuple[int, ...]], plot: Plot) -> Floats:
    """Where an earlier mark would hide it, a mark moves aside, or a shape up a number line.

    In a bare plot it goes round the centre, so that its distance stays true.
    """
    step = plot.font * np.array([0, -1] if plot.flat and not glyph.isalnum() else [1.2, 0])
    centre, moved = plot.places(np.zeros(1), np.zeros(1)), places.copy()
    for place in moved:
        spot = tuple(place.round().astype(int).tolist())
        hidden_by, radius = marked[spot], float(np.linalg.norm(place - centre))
        marked[spot] += 1
        if plot.bare and radius > plot.font / 2:
            place[:] = centre + turned(place - centre, np.degrees(hidden_by * plot.font / radius))
        else:
            place += step * hidden_by * (1 if plot.box.holds(place + step * hidden_by, 4) else -1)
    return moved


def _along(corners: Floats) -> Floats:
    """Places all along a line, for text to keep clear of."""
    stops, known = np.linspace(0, len(corners) - 1, 300), np.arange(len(corners))
    return np.column_stack([np.interp(stops, known, each) for each in corners.T])


def _beside(
    text: Series, place: Floats, taken: Floats, plot: Plot, on_top: bool
) -> tuple[Words, Floats]:
    """On the side where it covers the fewest points. Also gives the places that it then covers."""
    half = np.array([width_of(text.glyph, plot.font), plot.font]) / 2
    if on_top:  # of a bar
        centres = place - np.outer([0.8, 1.3, 1.8, 2.3], [0, plot.font])
        centres = centres.clip(plot.box[:2] + half + 1, plot.box[2:] - half - 1)
    else:
        centres = place + SIDES * (half + 0.7 * plot.font / np.hypot(*SIDES.T)[:, None])
    covers = (np.abs(taken - centres[:, None]) < half + 0.2 * plot.font).all(axis=2)
    is_cut = ~(plot.box.holds(centres - half) & plot.box.holds(centres + half))
    centre = centres[np.lexsort((covers.sum(axis=1), is_cut))[0]]
    x, y = centre.tolist()
    words = Words(x, y, text.glyph, plot.font, text.role, bold=text.role == "callout")
    return words, np.linspace(centre - half * [1, 0], centre + half * [1, 0], 2 * len(text.glyph))
