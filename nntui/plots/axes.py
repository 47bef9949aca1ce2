"""Limits and round ticks."""

import math
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.plots.chart import Limits


class Axis(NamedTuple):
    low: float
    high: float
    cells: int

    def position(self, values: Floats) -> Floats:
        """In cells, from 0 at the low limit to cells − 1 at the high one."""
        return (values - self.low) / (self.high - self.low) * (self.cells - 1)

    def cell(self, values: Floats) -> Ints:
        return np.floor(np.clip(self.position(values), -2, self.cells + 1) + 0.5).astype(np.intp)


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


def round_ticks(limits: Limits, most: int, whole: bool = False) -> dict[float, str]:
    """At most `most` multiples of 1, 2 or 5 times a power of ten, with their labels."""
    low, high = limits
    most = max(most, 2)
    power = math.floor(math.log10((high - low) / most))
    power = max(power, 0) if whole else power
    for factor, exponent in [(f, e) for e in (power, power + 1) for f in (1, 2, 5)]:
        step = factor * 10.0**exponent
        multiples = range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)
        if len(multiples) <= most:
            break
    values = [multiple * step for multiple in multiples]
    if -5 <= exponent <= 5:
        return {value: f"{value:.{max(0, -exponent)}f}" for value in values}
    digits = math.floor(math.log10(max(abs(low), abs(high)))) - exponent + 1
    return {value: f"{value:.{max(digits, 1)}g}" for value in values}
