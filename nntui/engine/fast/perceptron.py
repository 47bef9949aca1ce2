"""Finds the perceptron's next mistake.

Between mistakes the weights stand still, so one product checks a whole block of rows.
"""

from collections.abc import Iterator

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.linear import Hyperplane, signed_rows

BLOCK_ROWS, BLOCK_CELLS = 192, 8192


class MistakeFinder:
    def __init__(self, features: Floats, signs: Floats) -> None:
        self.features, self.rows = features, signed_rows(features, signs)
        size = max(1, min(BLOCK_ROWS, BLOCK_CELLS // self.rows.shape[1]))
        parts = ((start, self.rows[start : start + size]) for start in range(0, len(signs), size))
        self._blocks = [(np.asfortranarray(rows), [*enumerate(rows, at)]) for at, rows in parts]

    def mistakes(self, vector: Floats) -> Iterator[tuple[int, Floats]]:
        """In order, each row whose margin under `vector` is at most 0, with its y·(x, 1).

        `vector` is read afresh after each, so the caller can update it in place.
        """
        less_equal, zero, found = np.less_equal, np.zeros(()), False
        for block, rows in self._blocks:
            flags = bytearray(len(rows))  # finding the next 1 in these is quicker than argmax
            margins, wrong, at = np.empty(len(rows)), np.frombuffer(flags, dtype=bool), -1
            dot, find = block.dot, flags.find  # this loop runs once for every update
            less_equal(dot(vector, margins), zero, wrong)
            while (at := find(1, at + 1)) >= 0:
                found = True
                yield rows[at]
                less_equal(dot(vector, margins), zero, wrong)
        if not found:
            # A margin of 0 on paper can round up here and down in the prediction. Unless that
            # counts as a mistake, the weights would never move again.
            scores = Hyperplane.of(vector).scores(self.features)
            for row in np.flatnonzero(scores * self.rows[:, -1] <= 0)[:1].tolist():
                yield row, self.rows[row]
