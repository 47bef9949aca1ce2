"""K-NN's vote: the commonest label among the K nearest wins."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.conformal.predictions import true_cells
from nntui.engine.neighbours import Neighbours
from nntui.engine.ties import TOLERANCE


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


def possible_predictions(
    distances: Floats, labels: Ints, n_classes: int, k: int, tie: float = TOLERANCE
) -> Bools:
    """(m, classes): the labels that win under some choice among tied neighbours and tied votes."""
    last = (distances.min(axis=1) if k == 1 else np.partition(distances, k - 1)[:, k - 1])[:, None]
    members = true_cells(labels, n_classes).astype(np.float32)
    within_reach = (distances <= last * (1 + tie)) @ members
    if k == 1:
        return np.asarray(within_reach > 0)
    certain = (distances * (1 + tie) < last) @ members
    # A label can win if, at its most votes, the rest of the K can be shared out with none above it.
    most = np.minimum(within_reach, k - certain.sum(axis=1, keepdims=True) + certain)
    room = np.minimum(within_reach[:, None], most[:, :, None]).sum(axis=2)
    return np.asarray((most >= certain.max(axis=1, keepdims=True)) & (room >= k))
