"""Limits, and round ticks that are a whole number of cells apart."""

import math
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.plots.chart import Chart, Limits

CELL_SHAPE = 2  # a terminal's cell is about twice as tall as it is wide
GOOD_USE = 0.88  # finer ticks are worth this share of the largest scale


class Axis(NamedTuple):
    low: float
    high: float
    cells: int
    step: float = 0.0  # between ticks

    def position(self, values: Floats) -> Floats:
        """In cells, from 0 at the low limit to cells − 1 at the high one."""
        return (values - self.low) / (self.high - self.low) * (self.cells - 1)

    def cell(self, values: Floats) -> Ints:
        return np.floor(np.clip(self.position(values), -2, self.cells + 1) + 0.5).astype(np.intp)

    @property
    def limits(self) -> Limits:
        return self.low, self.high

    def ticks(self, within: Limits | None = None) -> dict[float, str]:
        return _ticks(within or self.limits, self.step) if self.step else {}

    def ticks_around(self, data: Limits) -> dict[float, str]:
        """One scale can make an axis far longer than the data. Ticks out there only mislead."""
        reach = self.step * (1 - 1e-6)
        near = self.ticks((max(self.low, data[0] - reach), min(self.high, data[1] + reach)))
        return near if len(near) > 1 else self.ticks()


def limits_of(values: list[Floats], given: Limits | None) -> Limits:
    """Limits that are never equal, which plotext cannot draw."""
    finite = [kept for part in values if len(kept := part[np.isfinite(part)])]
    low, high = given or (
        min((part.min() for part in finite), default=0.0),
        max((part.max() for part in finite), default=1.0),
    )
    if high - low <= 1e-12 * abs(high):
        pad = abs(high) / 2 or 1.0
        return float(low - pad if low else 0), float(high + pad)
    return float(low), float(high)


def chart_limits(chart: Chart) -> tuple[Limits, Limits]:
    across = [np.asarray(each.x, dtype=float) for each in chart.series]
    up = [np.asarray(each.y, dtype=float) for each in chart.series]
    return limits_of(across, chart.x_limits), limits_of(up, chart.y_limits)


def round_ticks(limits: Limits, most: int, whole: bool = False) -> dict[float, str]:
    """At most `most` multiples of 1, 2 or 5 times a power of ten, with their labels."""
    low, high = limits
    steps = _round_steps((high - low) / max(most, 2), whole)
    few = (step for step in steps if len(_multiples(limits, step)) <= max(most, 2))
    return _ticks(limits, next(few))


def even_axis(limits: Limits, cells: int, gap: int, whole: bool = False) -> Axis:
    """Ticks at least `gap` cells apart. The limits widen a little, to put each on a cell."""
    step, apart = _spacing(limits[1] - limits[0], cells, gap, whole)
    if len(_multiples(limits, step)) < 2:  # one tick gives no scale
        step, apart = _spacing(limits[1] - limits[0], cells, gap, whole, (cells - 1) / 2)
    return _axis(limits, cells, step / apart, step, centred=limits[0] != 0)


def with_whole_cells(axis: Axis, limits: Limits) -> Axis:
    """Bars at 1, 2, 3, … clump unless each has as many cells as the next."""
    apart = int((axis.cells - 1) / (limits[1] - limits[0]))
    return _axis(limits, axis.cells, 1 / apart, axis.step) if apart > 1 else axis


def axes_of_one_scale(
    across: Limits, up: Limits, columns: int, rows: int, whole: bool = False
) -> tuple[Axis, Axis]:
    """Even ticks, and the same length on the screen for a unit across as for a unit up."""
    span = max(up[1] - up[0], (across[1] - across[0]) * CELL_SHAPE * (rows - 1) / (columns - 1))
    shorter = min(rows - 1, (columns - 1) // CELL_SHAPE)  # a scale needs two ticks on each axis
    step, apart = _spacing(span, rows, 2 if rows > 6 else 1, whole, shorter / 2)
    x = _axis(across, columns, step / apart / CELL_SHAPE, step)
    widest = max(map(len, x.ticks().values()), default=1)
    every = next(n for n in (1, 2, 4, 10, 20, 100) if n * apart * CELL_SHAPE > widest + 1)
    return x._replace(step=every * step), _axis(up, rows, step / apart, step)


def bare_axes(across: Limits, up: Limits, columns: int, rows: int) -> tuple[Axis, Axis]:
    """One scale and no ticks, with the middle of the limits in the middle of a cell."""
    wide, high = (max((cells - 1) // 2 * 2, 1) for cells in (columns, rows))
    unit = max((up[1] - up[0]) / high, (across[1] - across[0]) * CELL_SHAPE / wide)
    left, bottom = (sum(across) - unit / CELL_SHAPE * wide) / 2, (sum(up) - unit * high) / 2
    x = Axis(left, left + unit / CELL_SHAPE * (columns - 1), columns)
    return x, Axis(bottom, bottom + unit * (rows - 1), rows)


def _round_steps(near: float, whole: bool) -> list[float]:
    power = math.floor(math.log10(near))
    power = max(power, 0) if whole else power
    return [factor * 10.0**exponent for exponent in range(power, power + 3) for factor in (1, 2, 5)]


def _spacing(
    span: float, cells: int, gap: int, whole: bool, most: float = math.inf
) -> tuple[float, int]:
    """A round step, and the cells that it takes, with which `span` fills most of the axis."""
    room = (cells - 1) / span * (1 + 1e-9)
    steps = [(step, int(room * step)) for step in _round_steps(gap / room, whole)]
    steps = [(step, apart) for step, apart in steps if apart >= gap]
    steps = [each for each in steps if each[0] <= span * (1 + 1e-9)] or steps[:1]
    steps = [each for each in steps if each[1] <= most] or steps[:1]
    largest = max(apart / step for step, apart in steps)
    return next(each for each in steps if each[1] / each[0] >= GOOD_USE * largest)


def _axis(limits: Limits, cells: int, unit: float, step: float, centred: bool = True) -> Axis:
    spare = (cells - 1) - (limits[1] - limits[0]) / unit
    first = round(limits[0] / unit - centred * spare / 2)
    return Axis(first * unit, (first + cells - 1) * unit, cells, step)


def _multiples(limits: Limits, step: float) -> range:
    return range(math.ceil(limits[0] / step - 1e-9), math.floor(limits[1] / step + 1e-9) + 1)


def _ticks(limits: Limits, step: float) -> dict[float, str]:
    values = [multiple * step for multiple in _multiples(limits, step)]
    exponent = math.floor(math.log10(step) + 1e-9)
    if -5 <= exponent <= 5:
        return {value: f"{value:.{max(0, -exponent)}f}" for value in values}
    digits = math.floor(math.log10(max(map(abs, limits)))) - exponent + 1
    return {value: f"{value:.{max(digits, 1)}g}" for value in values}
