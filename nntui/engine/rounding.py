"""How far a distance in floats may lie from the true one. docs/search.md derives the bounds.

Most of the error comes with the data: 1013.7 is stored up to 1e-13 off, however near it is to
1013.8. So each sample has a *blur*, which grows with its size.
"""

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.distances import ROUNDOFF, Points

Range = tuple[Floats, Floats]  # the least and the most that each value can be
LARGE, MOST_LARGE_COLUMNS, FAR_APART = 1e6, 4, 1e-7
WIDEST_TIE = 1e-6  # as a share of a distance, where no exact arithmetic can settle it


class Rounding:
    """For the distances within and between two sets of points."""

    def __init__(self, queries: Points, samples: Points) -> None:
        self.queries, self.samples, self.distance = queries, samples, samples.distance
        self.inherited = queries.error + samples.error
        self.relative = 2 * (samples.width + 8) * ROUNDOFF + min(self.inherited, WIDEST_TIE)
        self._harmless = self._coarse_columns() if self.as_written else []

    @property
    def as_written(self) -> bool:
        """Whether the rows are the user's own numbers, so that exact arithmetic can decide."""
        return not self.inherited

    def _coarse_columns(self) -> list[int]:
        """Such as timestamps: large values that are equal or far apart blur nothing."""
        sizes, found = np.abs(self.queries.rows[:1]).ravel(), []
        for column in np.flatnonzero(sizes > LARGE)[:MOST_LARGE_COLUMNS].tolist():
            values = np.union1d(self.queries.rows[:, column], self.samples.rows[:, column])
            errors = np.spacing(np.abs(values))
            share = ((errors[1:] + errors[:-1]) / np.diff(values)).max(initial=0)
            if share < FAR_APART:
                self.relative += share
                found.append(column)
        return found

    def blur(self, points: Points) -> Floats:
        """For each point, the error that its distances can have on top of the relative one."""
        if self._harmless:
            lengths = points.lengths_of(np.delete(points.rows, self._harmless, axis=1))
        else:
            lengths = points.lengths
        return 2.1 * ROUNDOFF * lengths + self.inherited

    def range(self, distances: Floats, blur: Floats) -> Range:
        """0 and ∞ are always exact."""
        if self.distance == "cosine":  # the blur is that of the chord, whose square this is
            blur = blur * (np.sqrt(2 * np.minimum(distances, 2)) + blur)
        margin = np.minimum(blur, distances * (4 if self.as_written else WIDEST_TIE))
        low = np.maximum(distances * (1 - self.relative) - margin, distances / 1000)
        return low, distances * (1 + self.relative) + margin

    def limit(self, distances: Floats, blur: Floats) -> Floats:
        """No distance above this can be as short as these."""
        if self.distance == "cosine":
            return self.range(self.range(distances, blur)[1], blur)[1] * (1 + self.relative)
        return (distances + 2 * blur * (distances > 0)) * (1 + 3 * self.relative)
