"""The perceptron: go through the rows in order, and after each mistake add y·x to w and y to b."""

from dataclasses import dataclass

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.linear import Hyperplane, errors_of, signed_rows
from nntui.progress import report

BLOCK_ROWS, BLOCK_CELLS = 192, 8192


class Epoch:
    """One pass through the rows.

    Between mistakes the weights stand still, so a whole block of rows is checked at once.
    """

    def __init__(self, features: Floats, signs: Floats) -> None:
        self.features, self.rows = features, signed_rows(features, signs)
        size = max(1, min(BLOCK_ROWS, BLOCK_CELLS // self.rows.shape[1]))
        parts = ((start, self.rows[start : start + size]) for start in range(0, len(signs), size))
        self._blocks = [(start, np.asfortranarray(rows), list(rows)) for start, rows in parts]

    def run(self, vector: Floats) -> list[int]:
        """Update `vector`, which is (w, b), in place. Return the rows that were mistakes."""
        mistakes, zero = [], np.zeros(())
        less_equal, add = np.less_equal, np.add  # this loop runs once for every update
        for start, block, rows in self._blocks:
            flags = bytearray(len(rows))  # finding the next 1 in these is quicker than argmax
            margins, wrong, at = np.empty(len(rows)), np.frombuffer(flags, dtype=bool), -1
            while True:
                less_equal(block.dot(vector, margins), zero, wrong)
                if (at := flags.find(1, at + 1)) < 0:
                    break
                add(vector, rows[at], vector)
                mistakes.append(start + at)
        if not mistakes:
            # A margin of 0 on paper can round up here and down in the prediction. Unless that
            # counts as a mistake, the weights would never move again.
            scores = Hyperplane.of(vector).scores(self.features)
            mistakes = np.flatnonzero(scores * self.rows[:, -1] <= 0)[:1].tolist()
            vector += self.rows[mistakes].sum(axis=0)
        return mistakes


@dataclass(frozen=True, eq=False)
class Training:
    """Only the ends of the epochs are kept. `replay` finds the updates in between."""

    vectors: Floats  # (w, b) at the start, and after each epoch
    updates: Ints  # in each epoch
    errors: Ints  # training errors after each epoch
    stopped: str  # converged, plateau or epoch_limit

    @property
    def hyperplane(self) -> Hyperplane:
        return Hyperplane.of(self.vectors[-1])

    def scores(self, features: Floats) -> Floats:
        return self.hyperplane.scores(features)

    def replay(self, epoch: Epoch, index: int) -> tuple[list[int], Floats]:
        """The mistakes of one epoch, and (w, b) before the first and after each."""
        mistakes = epoch.run(self.vectors[index].copy())
        return mistakes, np.vstack([self.vectors[index], epoch.rows[mistakes]]).cumsum(axis=0)


def train(features: Floats, signs: Floats, epochs: int, patience: int | None = None) -> Training:
    epoch, vector = Epoch(features, signs), np.zeros(features.shape[1] + 1)
    vectors, updates, errors = [vector.copy()], [], []
    stopped, still = "epoch_limit", 0
    for done in range(epochs):
        report(done / epochs)
        updates.append(len(epoch.run(vector)))
        vectors.append(vector.copy())
        scores = Hyperplane.of(vector).scores(features)
        errors.append(errors_of(scores, signs).part)
        still = still + 1 if done and errors[-1] == errors[-2] else 0
        # A row exactly on the hyperplane is still a mistake, whichever label it is given.
        if errors[-1] == 0 and scores.all():
            stopped = "converged"
            break
        if still == patience:
            stopped = "plateau"
            break
    return Training(np.array(vectors), np.array(updates), np.array(errors, np.intp), stopped)
