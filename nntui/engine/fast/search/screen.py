"""What every way of ruling out pairs has in common.

Screens compare *gaps*: the sum over the features of |a − b| for Manhattan distance, and of
(a − b)² for the other two. Each distance rises with its gap.
"""

from collections.abc import Iterator
from typing import NamedTuple, Protocol

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import COSINE_DUST
from nntui.engine.fast.search import tuning
from nntui.engine.rounding import Rounding

SPARE = 1e-5
UNDERFLOW = 1e-290  # more than all that a sum of squares can lose below float64's range


class Candidates(NamedTuple):
    """A shortlist that has yet to be measured."""

    queries: Ints
    owners: Ints
    positions: Ints


class Screen(Protocol):
    task_size: int  # how many queries to give it at once

    def candidates(self, rows: Floats, blur: Floats, gaps: Floats | None) -> Iterator[Candidates]:
        """The samples within these gaps of the rows or, with none given, their k nearest.

        A query is in one batch, or in none if this screen cannot narrow it down.
        """


def in_batches(
    queries: Ints, owners: Ints, leaf_size: int, count: int
) -> Iterator[tuple[Ints, Ints, Ints]]:
    """Group some of `count` queries so that each group's visits to leaves cover few enough pairs.

    `owners` has a query for each visit. Yields a group, its visits, and each query's place in it.
    """
    pairs = np.bincount(owners, minlength=count)[queries] * leaf_size
    cuts = np.flatnonzero(np.diff(np.cumsum(pairs) // tuning.HELD_PAIRS)) + 1
    for group in np.split(queries, cuts):
        places = np.full(count, -1)
        places[group] = np.arange(len(group))
        yield group, np.flatnonzero(places[owners] >= 0), places


def gaps_at(distances: Floats, distance: str) -> Floats:
    if distance == "manhattan":
        return distances
    return distances**2 if distance == "euclidean" else 2 * distances


def float64_error(width: int) -> float:
    """Eight times the relative error of any sum over the features in float64."""
    return (width + 8) * 2.0**-50


def widened(gaps: Floats, rounding: Rounding, blur: Floats) -> Floats:
    """Room for whatever could be as near as these gaps, and for the rounding of the direct ones."""
    share = 8 * rounding.relative + float64_error(rounding.samples.width)
    if rounding.distance == "manhattan":
        return (gaps + (2 * blur + UNDERFLOW)) * (1 + share)
    least = 2 * COSINE_DUST if rounding.distance == "cosine" else UNDERFLOW
    # (√g + b)² ≤ (g + b²/t)(1 + t) for any t > 0, which spares the roots.
    return (gaps + ((3 * blur) ** 2 / SPARE + least)) * ((1 + SPARE) * (1 + share))
