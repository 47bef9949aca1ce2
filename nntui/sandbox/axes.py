"""Two axes with one scale, on which every tick falls in the middle of a cell."""

import math
from typing import NamedTuple

from nntui.plots.axes import Axis

ROWS_TO_A_TICK = range(2, 11)


class Axes(NamedTuple):
    x: Axis
    y: Axis
    step: float  # between ticks, on both axes

    def ticks(self, axis: Axis) -> dict[float, str]:
        first, last = (
            math.ceil(axis.low / self.step - 1e-6),
            math.floor(axis.high / self.step + 1e-6),
        )
        return {n * self.step: f"{n * self.step:.13g}" for n in range(first, last + 1)}


def axes_around(
    low: tuple[float, float], high: tuple[float, float], columns: int, rows: int
) -> Axes:
    """The finest that holds these corners. A cell is twice as tall as it is wide."""
    least = max(2 * (high[0] - low[0]) / (columns - 1), (high[1] - low[1]) / (rows - 1))
    power = 10.0 ** math.floor(math.log10(least))
    steps = [factor * power for factor in (1, 2, 5, 10, 20, 50, 100)]
    apart = [n for n in ROWS_TO_A_TICK if n <= max(2, rows // 2)]
    tried = (
        (
            _centred(low[0], high[0], height / 2, columns),
            _centred(low[1], high[1], height, rows),
            step,
        )
        for height, step in sorted((step / n, step) for step in steps for n in apart)
    )
    return next(Axes(x, y, step) for x, y, step in tried if x and y)


def _centred(low: float, high: float, cell: float, cells: int) -> Axis | None:
    first, last = math.floor(low / cell + 0.49), math.ceil(high / cell - 0.49)
    spare = cells - 1 - (last - first)
    first -= spare // 2
    return Axis(first * cell, (first + cells - 1) * cell, cells) if spare >= 0 else None
