"""The K nearest training samples of each test sample."""

from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.ordering import Order, Shortlist
from nntui.engine.search import nearest
from nntui.errors import InputError


@dataclass(frozen=True, eq=False)
class Neighbours:
    """The nearest training samples of m test samples, nearest first. Shapes are (m, listed)."""

    positions: Ints
    distances: Floats
    test: Points
    train: Points

    def tied(self) -> Bools:
        """Shape (m, listed): which neighbours are exactly as near as another in the list."""
        tests = np.arange(len(self.positions))
        owners = np.repeat(tests, self.positions.shape[1])
        found = Shortlist(tests, owners, self.positions.ravel(), self.distances.ravel())
        places = Order(self.test, self.train).places_in(found)
        _, which, counts = np.unique(places, return_inverse=True, return_counts=True)
        return np.asarray(counts[which] > 1).reshape(self.positions.shape)


def require_enough(k: int, n_train: int) -> None:
    if k > n_train:
        raise InputError(f"K is {k}, but there are only {n_train} training samples; lower K")


def neighbours_at(distances: Floats, test: Points, train: Points, count: int) -> Neighbours:
    """The same as `find_neighbours`, from distances (m, n) that are already known."""
    order = Order(test, train)
    return Neighbours(*order.select(distances, min(count, len(train))), test, train)


def find_neighbours(test: Points, train: Points, count: int) -> Neighbours:
    """List `count` neighbours of each test sample, or all the training samples if fewer."""
    return Neighbours(*nearest(test, train, min(count, len(train))), test, train)
