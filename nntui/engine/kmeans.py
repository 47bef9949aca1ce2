"""k-means: assign each sample to its nearest centre, move each centre to the middle of its
samples, and repeat until no assignment changes."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints, require_choice
from nntui.engine.distances import Points, squared_length
from nntui.engine.ties import first_smallest
from nntui.errors import InputError
from nntui.progress import report, tracked

STARTS = ("k-means++", "random")
MOST_EPOCHS = 1000
DOUBT = 1e-10  # far above the rounding error of the shortcut in `nearest`


class Space:
    """The samples under one distance. `members`, of the shape (k, n), says who is in a cluster."""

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

    def assign(self, centres: Floats) -> tuple[Bools, list[int]]:
        """Also returns the rows moved into empty clusters: those farthest from their centres."""
        members, moved = self.nearest(centres), []
        for empty in np.nonzero(~members.any(axis=1))[0]:
            can_leave = members[members.sum(axis=1) > 1].any(axis=0)
            moved.append(int(np.where(can_leave, self.own_costs(centres, members), -1).argmax()))
            members[:, moved[-1]] = np.arange(len(centres)) == empty
        return members, moved

    def update(self, centres: Floats, members: Bools) -> Floats:
        """The centres that make the objective least: medians, means, or means of unit length."""
        if self.distance == "manhattan":
            return np.array([np.median(self.columns.compress(own, 1), axis=1) for own in members])
        counted = members.astype(float)
        sums = counted @ self.columns.T
        if self.distance == "euclidean":
            return np.asarray(sums / counted.sum(axis=1, keepdims=True))
        lengths = np.sqrt(squared_length(sums))[:, None]
        # Where the rows cancel out, every direction is as good, so the centre stays.
        return np.asarray(np.divide(sums, lengths, out=centres.copy(), where=lengths > 1e-12))

    def start(self, k: int, init: str, random: "np.random.RandomState") -> Floats:
        """k-means++ draws each next centre in proportion to the cost of leaving it out."""
        require_choice("init", init, STARTS)
        if init == "random":
            return self.rows[random.choice(len(self.rows), k, replace=False)]
        chosen, costs = [random.randint(len(self.rows))], np.full(len(self.rows), np.inf)
        while len(chosen) < k:
            costs = np.minimum(costs, self.costs(self.rows[chosen[-1], :, None]))
            running = costs.cumsum()
            chosen.append(int(running.searchsorted((1 - random.random()) * running[-1])))
        return self.rows[chosen]

    def require_distinct(self, k: int) -> None:
        seen = set()
        for row in self.rows:
            seen.add(tuple(row.round(12) if self.distance == "cosine" else row))
            if len(seen) >= k:
                return
        what = "direction" if self.distance == "cosine" else "row"
        raise InputError(
            f"K is {k}, but the data have only {len(seen)} distinct {what}{'s' * (len(seen) != 1)}"
            "; lower K"
        )


@dataclass(frozen=True, eq=False)
class Clustering:
    """One start, run to its end. The assignments follow from the centres, so none is kept."""

    centres: Floats  # (epochs, k, features): those that each epoch assigned to
    reassigned: tuple[int, ...]  # in each epoch; the first assigns every sample
    objective: float

    @property
    def converged(self) -> bool:
        return self.reassigned[-1] == 0


def labels_of(members: Bools) -> Ints:
    return (np.arange(len(members), dtype=float) @ members).astype(np.intp)


def cluster(space: Space, start: Floats) -> Clustering:
    trail, reassigned, members = [start], [len(space.rows)], space.assign(start)[0]
    while reassigned[-1] and len(trail) < MOST_EPOCHS:
        report(len(trail) / (len(trail) + 20))  # how many epochs it will take is not known
        trail.append(space.update(trail[-1], members))
        before, members = members, space.assign(trail[-1])[0]
        reassigned.append(int(np.count_nonzero(members > before)))
    objective = float(space.own_costs(trail[-1], members).sum())
    return Clustering(np.array(trail), tuple(reassigned), objective)


def restart(space: Space, k: int, init: str, restarts: int, seed: int) -> list[Clustering]:
    space.require_distinct(k)
    random = np.random.RandomState(seed)
    return tracked(lambda _: cluster(space, space.start(k, init, random)), range(restarts))


def best_of(clusterings: list[Clustering]) -> int:
    return int(first_smallest(np.array([each.objective for each in clusterings])))
