"""The three distances, always taken from direct differences.

The shortcut |a|² + |b|² − 2ab would put 1e8 and 1e8 + 1 at distance 0.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, blocks, require_choice
from nntui.errors import InputError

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


def unit_rows(features: Floats) -> Floats:
    lengths = np.sqrt(squared_length(features))
    if not lengths.all():
        raise InputError(
            f"row {lengths.argmin()} is all zeros, so it has no direction and no cosine distance; "
            "choose another distance or scaling"
        )
    return features / lengths[:, None]


@dataclass(frozen=True, eq=False)
class Points:
    """Samples, together with the way to measure between them."""

    rows: Floats
    distance: str
    # Subsets of a tabulated set look their distances up: `ids` are their places in `table`.
    table: Floats | None = None
    ids: Ints | None = None

    @staticmethod
    def of(features: Floats, distance: str) -> "Points":
        require_choice("distance", distance, DISTANCES)
        return Points(unit_rows(features) if distance == "cosine" else features, distance)

    def tabulated(self) -> "Points":
        """Measure every pair once, for a small set that will be split many times."""
        return Points(self.rows, self.distance, self.distances_to(self), np.arange(len(self)))

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def width(self) -> int:
        return int(self.rows.shape[1])

    def __getitem__(self, which: Ints | Bools | slice) -> "Points":
        ids = None if self.ids is None else self.ids[which]
        by_position = isinstance(which, np.ndarray) and which.dtype != bool  # `take` is quicker
        rows = (
            self.rows.take(np.asarray(which, np.intp), axis=0) if by_position else self.rows[which]
        )
        return Points(rows, self.distance, self.table, ids)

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
