"""Floats as the decimals that they were written as: 0.1 is one tenth."""

import math
from decimal import Decimal
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nntui.engine.arrays import Floats, Ints, blocks

Wholes = NDArray[Any]  # int64, or Python's integers where that is too small
MOST_DIGITS = 15  # up to here, no two decimals share a float


def decimal_places(rows: Floats) -> int | None:
    """The fewest decimal places that write every value, if that takes at most 15 digits."""
    places = 0
    for part in (rows[:8], *(rows[each] for each in blocks(*rows.shape))):
        while (np.rint(part * 10.0**places) / 10.0**places != part).any():
            if (places := places + 1) > MOST_DIGITS:
                return None
    largest = max(rows.max(initial=0), -rows.min(initial=0))
    return places if largest * 10.0**places < 10.0**MOST_DIGITS else None


def as_whole_numbers(rows: Floats) -> Wholes:
    """The rows, exactly, in a unit that makes them all whole."""
    if (places := decimal_places(rows)) is not None:
        return np.rint(rows * 10.0**places).astype(np.int64)
    values, where = np.unique(rows, return_inverse=True)
    ratios = [Decimal(repr(value)).as_integer_ratio() for value in values.tolist()]
    unit = math.lcm(*{below for _, below in ratios})
    wholes = np.array([above * (unit // below) for above, below in ratios], dtype=object)
    return wholes[where].reshape(rows.shape)


def sums_of_powers(rows: Wholes, first: Ints, second: Ints, power: int) -> Wholes:
    """Σ|a − b|^power for each pair of rows."""
    sums = []
    for part in blocks(len(first), rows.shape[1], 1 << 14):
        differences = abs(rows[first[part]] - rows[second[part]])
        if int(differences.max(initial=0)) ** power * rows.shape[1] >= 2**63:
            differences = differences.astype(object)
        sums.append((differences**power).sum(axis=1))
    return np.concatenate(sums)
