"""K Nearest Neighbours: find the K nearest training samples and let them vote."""

from dataclasses import dataclass

import numpy as np

from nntui.engine import search
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.ties import tie_limit
from nntui.errors import InputError


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The nearest training samples of m test samples, nearest first. Shapes are (m, listed)."""

    positions: Ints
    distances: Floats
    labels: Ints

    def votes(self, k: int) -> Ints:
        """Shape (m, k): how many of the k nearest share each neighbour's label."""
        voters = self.labels[:, :k]
        ballots = voters + (voters.max(initial=0) + 1) * np.arange(len(voters))[:, None]
        return np.asarray(np.bincount(ballots.ravel())[ballots])

    def predict(self, k: int) -> Ints:
        """The winning label. `argmax` takes the first, so a tied vote goes to the nearest."""
        return np.asarray(self.labels[np.arange(len(self.labels)), self.votes(k).argmax(axis=1)])

    def tied_vote(self, k: int) -> Bools:
        votes = self.votes(k)
        most = votes.max(axis=1, keepdims=True)
        return np.asarray((votes == most).sum(axis=1) > most[:, 0])

    def tied(self) -> Bools:
        """Shape (m, listed): which neighbours are exactly as near as another in the list."""
        before, after = self.distances[:, :-1], self.distances[:, 1:]
        equal = np.maximum(before, after) <= tie_limit(np.minimum(before, after))
        tied = np.zeros(self.distances.shape, dtype=bool)
        tied[:, :-1] |= equal
        tied[:, 1:] |= equal
        return tied

    def tally(self, sample: int, k: int) -> list[tuple[int, int]]:
        """(label, votes) for one test sample, the winner first."""
        voters = self.labels[sample, :k].tolist()
        counts = [(label, voters.count(label)) for label in dict.fromkeys(voters)]
        return sorted(counts, key=lambda count: -count[1])


def require_enough(k: int, n_train: int) -> None:
    if k > n_train:
        raise InputError(f"K is {k}, but there are only {n_train} training samples; lower K")


def neighbours_at(distances: Floats, labels: Ints, count: int) -> Neighbours:
    """The same as `find_neighbours`, from distances (m, n) that are already known."""
    positions, nearest = search.select(distances, min(count, len(labels)))
    return Neighbours(positions, nearest, labels[positions])


def find_neighbours(test: Points, train: Points, labels: Ints, count: int) -> Neighbours:
    """List `count` neighbours of each test sample, or all the training samples if fewer."""
    positions, distances = search.nearest(test, train, min(count, len(train)))
    return Neighbours(positions, distances, labels[positions])
