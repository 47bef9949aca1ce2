"""What the two-class methods share: labels as signs, and the hyperplane."""

from typing import NamedTuple, Protocol

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.shares import Share


class Scorer(Protocol):
    def scores(self, features: Floats) -> Floats:
        """Shape (n,). A score above 0 predicts +1, and any other −1."""


class Hyperplane(NamedTuple):
    weights: Floats
    bias: float

    @staticmethod
    def of(vector: Floats) -> "Hyperplane":
        """From (w, b) in one vector."""
        return Hyperplane(vector[:-1], float(vector[-1]))

    def scores(self, features: Floats) -> Floats:
        return np.asarray(features @ self.weights + self.bias)

    @property
    def length(self) -> float:
        return float(np.sqrt(self.weights @ self.weights))


def signed_rows(features: Floats, signs: Floats) -> Floats:
    """Each row as y·(x, 1). Its product with (w, b) is the sample's margin, y(w·x + b)."""
    return np.column_stack([features * signs[:, None], signs])


def errors_of(scores: Floats, signs: Floats) -> Share:
    return Share(int(np.count_nonzero((scores > 0) != (signs > 0))), len(signs))
