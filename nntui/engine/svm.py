"""The linear soft-margin SVM: minimise ½‖w‖² + C·Σ max(0, 1 − y(w·x + b)).

Its dual gives each sample a multiplier α from 0 to C, with Σ α·y = 0. Any such α proves that no
objective is below Σα − ½‖Σ α·y·x‖². `newton_steps` improves (w, b) and α together, and has
arrived when the objective meets that bound.
"""

import math
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from nntui import progress
from nntui.engine.arrays import Bools, Floats
from nntui.engine.fast.svm import newton_steps, reduced
from nntui.engine.linear import Hyperplane, signed_rows
from nntui.errors import InputError

CLOSED_GAP, WIDEST_GAP = 1e-11, 1e-6  # as shares of the objective
MOST_STEPS = 300
ON_MARGIN = 1e-5  # in units of the margin


class Iterate(NamedTuple):
    """The best hyperplane so far, and the best proof of how low the objective can go."""

    hyperplane: Hyperplane
    objective: float
    bound: float

    @property
    def gap(self) -> float:
        return max(0.0, 1 - self.bound / self.objective) if self.objective else 0.0

    @property
    def width(self) -> float:
        return 2 / self.hyperplane.length if self.hyperplane.length else math.inf


@dataclass(frozen=True, eq=False)
class Solution:
    steps: tuple[Iterate, ...]

    @property
    def hyperplane(self) -> Hyperplane:
        return self.steps[-1].hyperplane

    def scores(self, features: Floats) -> Floats:
        return self.hyperplane.scores(features)


def hinge(margins: Floats) -> Floats:
    return np.maximum(0, 1 - margins)


def supports(margins: Floats) -> Bools:
    """The support vectors: the samples on the margin or on the wrong side of it."""
    return margins <= 1 + ON_MARGIN


def objective(vector: Floats, rows: Floats, c: float) -> float:
    """`vector` is (w, b), and each row is y·(x, 1), so their product is the sample's margin."""
    weights = vector[:-1]
    return float(weights @ weights / 2 + c * hinge(rows @ vector).sum())


def dual_bound(alphas: Floats, rows: Floats, bias: float) -> float:
    """The last term allows for Σ α·y being 0 only to within rounding."""
    sums = alphas @ rows  # Σ α·y·x, then Σ α·y
    return float(alphas.sum() - sums[:-1] @ sums[:-1] / 2 - abs(sums[-1] * bias))


def solve(features: Floats, signs: Floats, c: float) -> Solution:
    if (signs == signs[0]).all():
        return Solution((Iterate(Hyperplane(np.zeros(features.shape[1]), signs[0]), 0.0, 0.0),))
    features, restored = reduced(features)  # centred, and with no more columns than rows
    rows = np.asfortranarray(signed_rows(features, signs))
    steps = [Iterate(Hyperplane.of(np.zeros(rows.shape[1])), c * len(rows), 0.0)]
    with np.errstate(all="ignore"):  # if floats give out, the gap stays open and says so
        for vector, alphas in islice(newton_steps(rows, c), MOST_STEPS):
            bound = max(steps[-1].bound, dual_bound(alphas, rows, vector[-1]))
            if (value := objective(vector, rows, c)) < steps[-1].objective:
                steps.append(Iterate(Hyperplane.of(vector), value, bound))
            else:
                steps[-1] = steps[-1]._replace(bound=bound)
            if steps[-1].gap <= CLOSED_GAP:
                break
            progress.report(math.log(steps[-1].gap) / math.log(CLOSED_GAP))
    if steps[-1].gap > WIDEST_GAP:
        raise InputError(
            "the features are too large for this C, so floats cannot find the optimum; "
            "scale them, or lower C"
        )
    return Solution(tuple(each._replace(hyperplane=restored(each.hyperplane)) for each in steps))
