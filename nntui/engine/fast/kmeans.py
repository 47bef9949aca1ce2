"""The sums and distances of k-means, as matrix products on the samples' columns."""

from functools import cached_property

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.engine.distances import Points, squared_length
from nntui.engine.ties import first_smallest

DOUBT = 1e-10  # far above the rounding error of the shortcut in `nearest`


class Samples:
    """`members`, of the shape (k, n), says whether each cluster holds each sample."""

    def __init__(self, points: Points) -> None:
        self.points, self.rows, self.distance = points, points.rows, points.distance
        self.columns = np.ascontiguousarray(self.rows.T)

    def costs(self, centres: Floats) -> Floats:
        """What each sample adds to the objective. `centres` is (features, 1) or (features, n)."""
        differences = self.columns - centres
        if self.distance == "manhattan":
            return np.asarray(np.abs(differences, out=differences).sum(axis=0))
        return squared_length(differences.T) / (2 if self.distance == "cosine" else 1)

    def own_costs(self, centres: Floats, members: Bools) -> Floats:
        return self.costs(centres.T @ members.astype(float))

    @cached_property
    def _centred(self) -> tuple[Floats, Floats, float]:
        origin = self.columns.mean(axis=1)
        centred = self.columns - origin[:, None]
        return origin, centred, float(squared_length(centred.T).max())

    def nearest(self, centres: Floats) -> Bools:
        """Of equally near centres, the first wins."""
        if self.distance == "manhattan":
            scores = np.array([self.costs(centre[:, None]) for centre in centres])
            doubt = DOUBT * scores.max()
        else:  # |c|² − 2c·x ranks the centres quickly, but only direct differences settle a doubt
            origin, centred, radius = self._centred
            moved = centres - origin
            lengths = squared_length(moved)
            scores = (-2 * moved) @ centred
            scores += lengths[:, None]
            doubt = DOUBT * (radius + lengths.max())
        members: Bools = scores <= scores.min(axis=0) + doubt
        if np.count_nonzero(members) > len(self.rows):
            close = np.flatnonzero(members.sum(axis=0) > 1)
            distances = self.points[close].distances_to(Points(centres, self.distance))
            members[:, close] = np.arange(len(centres))[:, None] == first_smallest(distances)
        return members

    def sums(self, members: Bools) -> Floats:
        return np.asarray(members.astype(float) @ self.columns.T)

    def medians(self, members: Bools) -> Floats:
        return np.array([np.median(self.columns.compress(own, 1), axis=1) for own in members])
