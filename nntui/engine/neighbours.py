"""The K nearest training samples of each test sample."""

from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.ordering import select
from nntui.engine.search import nearest
from nntui.engine.ties import tie_limit
from nntui.errors import InputError


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The nearest training samples of m test samples, nearest first. Shapes are (m, listed)."""

    positions: Ints
    distances: Floats

    def tied(self) -> Bools:
        """Shape (m, listed): which neighbours are exactly as near as another in the list."""
        before, after = self.distances[:, :-1], self.distances[:, 1:]
        equal = np.maximum(before, after) <= tie_limit(np.minimum(before, after))
        tied = np.zeros(self.distances.shape, dtype=bool)
        tied[:, :-1] |= equal
        tied[:, 1:] |= equal
        return tied


def require_enough(k: int, n_train: int) -> None:
    if k > n_train:
        raise InputError(f"K is {k}, but there are only {n_train} training samples; lower K")


def neighbours_at(distances: Floats, count: int) -> Neighbours:
    """The same as `find_neighbours`, from distances (m, n) that are already known."""
    return Neighbours(*select(distances, min(count, distances.shape[1])))


def find_neighbours(test: Points, train: Points, count: int) -> Neighbours:
    """List `count` neighbours of each test sample, or all the training samples if fewer."""
    return Neighbours(*nearest(test, train, min(count, len(train))))
