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
from nntui.engine.ties import TOLERANCE

UNDERFLOW = 1e-290  # more than all that a sum of squares can lose below float64's range


class Candidates(NamedTuple):
    """A shortlist that has yet to be measured."""

    queries: Ints
    owners: Ints
    positions: Ints


class Screen(Protocol):
    task_size: int  # how many queries to give it at once

    def candidates(self, rows: Floats, gaps: Floats | None) -> Iterator[Candidates]:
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


def widened(gaps: Floats, distance: str, width: int) -> Floats:
    """Room for whatever ties with these gaps, and for the rounding of the direct distances."""
    least = 2 * COSINE_DUST if distance == "cosine" else UNDERFLOW
    return (gaps + least) * (1 + 4 * TOLERANCE + float64_error(width))


class Shortlist(NamedTuple):
    """Every pair that matters for some of the queries, and perhaps a few more."""

    queries: Ints
    owners: Ints  # for each pair, its query's place in `queries`
    positions: Ints
    distances: Floats
