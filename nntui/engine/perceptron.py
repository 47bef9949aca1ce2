"""The perceptron: go through the rows in order, and after each mistake add y·x to w and y to b."""

from dataclasses import dataclass

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, Ints
from nntui.engine.fast.perceptron import MistakeFinder
from nntui.engine.linear import Hyperplane, errors_of


def run_epoch(samples: MistakeFinder, vector: Floats) -> list[int]:
    """One pass through the rows. Updates `vector`, which is (w, b), and returns the mistakes."""
    mistakes = []
    # For each row in order: if y(w·x + b) ≤ 0, with w and b as they are by then, it is a mistake.
    for row, y_times_x in samples.mistakes(vector):
        vector += y_times_x  # x ends in a 1, so this also adds y to b
        mistakes.append(row)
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

    def replay(self, samples: MistakeFinder, index: int) -> tuple[list[int], Floats]:
        """The mistakes of one epoch, and (w, b) before the first and after each."""
        mistakes = run_epoch(samples, self.vectors[index].copy())
        return mistakes, np.vstack([self.vectors[index], samples.rows[mistakes]]).cumsum(axis=0)


def train(features: Floats, signs: Floats, epochs: int, patience: int | None = None) -> Training:
    samples, vector = MistakeFinder(features, signs), np.zeros(features.shape[1] + 1)
    vectors, updates, errors = [vector.copy()], [], []
    stopped, still = "epoch_limit", 0
    for done in range(epochs):
        progress.report(done / epochs)
        updates.append(len(run_epoch(samples, vector)))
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
