"""K-NN's vote: the commonest label among the K nearest wins."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Ints
from nntui.engine.neighbours import Neighbours


class Vote(NamedTuple):
    labels: Ints  # (m, k): those of each test sample's voters, nearest first

    @staticmethod
    def among(neighbours: Neighbours, labels: Ints, k: int) -> "Vote":
        return Vote(labels[neighbours.positions[:, :k]])

    @property
    def support(self) -> Ints:
        """Shape (m, k): how many votes each voter's label has."""
        rows = np.arange(len(self.labels))[:, None]
        pairs = rows * (self.labels.max(initial=0) + 1) + self.labels
        return np.asarray(np.bincount(pairs.ravel())[pairs])

    @property
    def winners(self) -> Ints:
        """`argmax` takes the first, so a tied vote goes to the nearest."""
        return np.asarray(self.labels[np.arange(len(self.labels)), self.support.argmax(axis=1)])

    @property
    def tied(self) -> Bools:
        support = self.support
        most = support.max(axis=1)
        return np.asarray((support == most[:, None]).sum(axis=1) > most)

    def tally(self, sample: int = 0) -> list[tuple[int, int]]:
        """(label, votes) for one test sample, the winner first."""
        return Counter(self.labels[sample].tolist()).most_common()
