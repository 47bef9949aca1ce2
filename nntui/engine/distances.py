"""The three distances, always taken from direct differences.

The shortcut |a|² + |b|² − 2ab would put 1e8 and 1e8 + 1 at distance 0.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, blocks, require_choice
from nntui.engine.decimals import decimal_places
from nntui.errors import InputError

ROUNDOFF = 2.0**-53  # the largest relative error of one operation on floats
COSINE_DUST = 1e-28


def squared_length(vectors: Floats) -> Floats:
    return np.asarray(np.einsum("...i,...i->...", vectors, vectors))


def euclidean(a: Floats, b: Floats) -> Floats:
    return np.sqrt(squared_length(a - b))


def manhattan(a: Floats, b: Floats) -> Floats:
    return np.asarray(np.einsum("...i->...", np.abs(a - b)))


def cosine(a: Floats, b: Floats) -> Floats:
    """For unit-length rows. Equal to 1 − cos, which in floats would put duplicates apart."""
    distances = squared_length(a - b) / 2
    return np.where(distances < COSINE_DUST, 0.0, distances)


DISTANCES: dict[str, Callable[[Floats, Floats], Floats]] = {
    "euclidean": euclidean,
    "manhattan": manhattan,
    "cosine": cosine,
}


def _directed_lengths(features: Floats) -> Floats:
    lengths = np.sqrt(squared_length(features))
    if not lengths.all():
        raise InputError(
            f"row {lengths.argmin()} is all zeros, so it has no direction and no cosine distance; "
            "choose another distance or scaling"
        )
    return lengths


def _scaling_error(features: Floats, unscaled: Floats) -> float:
    """Each value was rounded at its old size, and that error was then stretched with it."""
    ranges = np.ptp(unscaled, axis=0)
    stretch = np.ptp(features, axis=0) / np.where(ranges > 0, ranges, np.inf)
    return float(4 * ROUNDOFF * (1 + np.abs(unscaled).max(axis=0) @ stretch))


@dataclass(frozen=True, eq=False)
class Points:
    """Samples, together with the way to measure between them."""

    rows: Floats
    distance: str
    # How far scaling may have moved a row from its true place. With 0, the rows are as written.
    error: float = 0.0
    whole: "Points | None" = None  # the set that these were taken from
    # Subsets of a tabulated set look their distances up: `ids` are their places in `table`.
    table: Floats | None = None
    ids: Ints | None = None

    @staticmethod
    def of(features: Floats, distance: str, unscaled: Floats | None = None) -> "Points":
        require_choice("distance", distance, DISTANCES)
        error = (
            0.0 if unscaled is None or unscaled is features else _scaling_error(features, unscaled)
        )
        if distance != "cosine":
            return Points(features, distance, error)
        lengths = _directed_lengths(features)
        error = error / lengths.min(initial=np.inf) + 2 * ROUNDOFF
        return Points(features / lengths[:, None], distance, error)

    def tabulated(self) -> "Points":
        """Measure every pair once, for a small set that will be split many times."""
        return replace(self, table=self.distances_to(self), ids=np.arange(len(self)))

    def followed_by(self, others: "Points") -> "Points":
        rows = np.concatenate([self.rows, others.rows])
        return Points(rows, self.distance, max(self.error, others.error))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return int(self.rows.shape[1])

    @cached_property
    def decimal_places(self) -> int | None:
        return decimal_places(self.rows) if self.whole is None else self.whole.decimal_places

    @cached_property
    def lengths(self) -> Floats:
        return self.lengths_of(self.rows)

    def lengths_of(self, rows: Floats) -> Floats:
        if self.distance == "manhattan":
            return np.asarray(np.abs(rows).sum(axis=1))
        return np.sqrt(squared_length(rows))

    def __getitem__(self, which: Ints | Bools | slice) -> "Points":
        ids = None if self.ids is None else self.ids[which]
        by_position = isinstance(which, np.ndarray) and which.dtype != bool  # `take` is quicker
        rows = (
            self.rows.take(np.asarray(which, np.intp), axis=0) if by_position else self.rows[which]
        )
        return replace(self, rows=rows, ids=ids, whole=self if self.whole is None else self.whole)

    def distances_to(self, others: "Points") -> Floats:
        """Shape (len(self), len(others))."""
        if self.table is not None and self.table is others.table:
            assert self.ids is not None and others.ids is not None
            return self.table.take(self.ids, axis=0).take(others.ids, axis=1)
        measure = DISTANCES[self.distance]
        distances = np.empty((len(self), len(others)))
        for mine in blocks(len(self), others.rows.size):
            for theirs in blocks(*others.rows.shape):
                distances[mine, theirs] = measure(self.rows[mine, None], others.rows[theirs])
        return distances

    def paired_distances(self, mine: Ints, others: "Points", theirs: Ints) -> Floats:
        """From each of my rows in `mine` to the row at the same place in `theirs`."""
        measure, distances = DISTANCES[self.distance], np.empty(len(mine))
        for part in blocks(len(mine), 4 * self.width):
            ends = self.rows.take(mine[part], axis=0), others.rows.take(theirs[part], axis=0)
            distances[part] = measure(*ends)
        return distances
