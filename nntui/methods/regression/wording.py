"""Numbers and sentences that the stepper, the reports and the Python classes share."""

import math
from collections.abc import Iterable

from nntui.engine.conformal.intervals import least_count, rank_of
from nntui.text import brief, counted

MARGINAL = (
    "If the data are IID, an interval misses with a probability of at most ε. That is an average "
    "over samples and splits: it promises nothing for one sample, or for one kind of sample."
)


def amount(value: float) -> str:
    """A target may be a price or a wavelength, so it gets about four digits at any size."""
    if not value or math.isinf(value):
        return brief(value)
    if not 1e-4 <= abs(value) < 1e12:
        return f"{value:.4g}"
    decimals = max(3 - math.floor(math.log10(abs(value))), 0 if abs(value) >= 1e5 else 2)
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".") if decimals else f"{value:.0f}"


def interval(ends: Iterable[float]) -> str:
    low, high = ends
    if math.isinf(low) and math.isinf(high):
        return "the whole line"
    return f"{amount(low)} to {amount(high)}"


def rank_sum(epsilon: float, count: int) -> str:
    return f"⌈(1 − {brief(epsilon, 6)}) × {count + 1:,}⌉"


def too_few(epsilon: float, count: int, part: str = "calibration") -> str:
    return (
        f"With {counted(count, f'{part} row')}, k = {rank_of(epsilon, count):,} is past the last "
        f"score: no p-value is below 1/{count + 1:,}, so every y is kept. ε = {brief(epsilon, 6)} "
        f"needs at least {amount(least_count(epsilon))}."
    )
