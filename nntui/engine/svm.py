"""The linear soft-margin SVM: minimise ½‖w‖² + C·Σ max(0, 1 − y(w·x + b)).

At the optimum each sample has a multiplier α from 0 to C, and

    w = Σ α·y·x,    Σ α·y = 0,    α · surplus = 0,    (C − α) · shortfall = 0,

where its margin is 1 + surplus − shortfall. The solver is an interior-point method: it asks only
that the last two products be small, takes a Newton step, and asks for smaller. Any such α proves
that no objective is below Σα − ½‖Σ α·y·x‖², so the solver knows when it has arrived.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Bools, Floats
from nntui.engine.linear import Hyperplane, signed_rows
from nntui.errors import InputError
from nntui.progress import report

CLOSED_GAP, WIDEST_GAP = 1e-11, 1e-6  # as shares of the objective
MOST_STEPS = 300
ON_MARGIN, DUST = 1e-5, 1e-9  # in units of the margin
OPPOSITE = np.array([[1.0], [-1.0]])  # α and C − α move opposite ways


class Step(NamedTuple):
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
    steps: tuple[Step, ...]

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


def solve(features: Floats, signs: Floats, c: float) -> Solution:
    if (signs == signs[0]).all():
        return Solution((Step(Hyperplane(np.zeros(features.shape[1]), signs[0]), 0.0, 0.0),))
    centre = features.mean(axis=0)  # the bias is free, so moving the origin changes nothing
    centred = features - centre
    # w lies in the span of the rows, which for a wide table has fewer dimensions.
    basis = np.linalg.qr(centred.T)[0] if features.shape[1] > len(features) else None
    steps = _descend(signed_rows(centred if basis is None else centred @ basis, signs), c)
    reach = np.abs(centred).max(axis=0)

    def restored(step: Step) -> Step:
        weights, bias = step.hyperplane
        weights = weights if basis is None else basis @ weights
        weights = np.where(np.abs(weights) * reach < DUST, 0.0, weights)
        return step._replace(hyperplane=Hyperplane(weights, bias - float(weights @ centre)))

    return Solution(tuple(map(restored, steps)))


def _descend(rows: Floats, c: float) -> list[Step]:
    rows = np.asfortranarray(rows)
    steps = [Step(Hyperplane.of(np.zeros(rows.shape[1])), c * len(rows), 0.0)]
    with np.errstate(all="ignore"):  # if floats give out, the gap stays open and says so
        for vector, alphas in islice(_newton_steps(rows, c), MOST_STEPS):
            best, weights, pull = steps[-1], vector[:-1], alphas @ rows
            objective = float(weights @ weights / 2 + c * hinge(rows @ vector).sum())
            bound = alphas.sum() - pull[:-1] @ pull[:-1] / 2 - abs(pull[-1] * vector[-1])
            if objective < best.objective:
                steps.append(Step(Hyperplane.of(vector), objective, max(best.bound, float(bound))))
            elif bound > best.bound:
                steps[-1] = best._replace(bound=float(bound))
            if steps[-1].gap <= CLOSED_GAP:
                break
            report(math.log(steps[-1].gap) / math.log(CLOSED_GAP))
    if steps[-1].gap > WIDEST_GAP:
        raise InputError(
            "the features are too large for this C, so floats cannot find the optimum; "
            "scale them, or lower C"
        )
    return steps


def _newton_steps(rows: Floats, c: float) -> Iterator[tuple[Floats, Floats]]:
    """Mehrotra's predictor and corrector. Yields (w, b) and α until floats can do no better."""
    count, signs = len(rows), rows[:, -1]
    class_sizes = (count + signs * signs.sum()) / 2
    alphas = c / 2 * class_sizes.min() / class_sizes
    duals = np.array([alphas, c - alphas])
    slacks = np.array([np.ones(count), np.full(count, 2.0)])  # surplus and shortfall
    vector, penalty = np.zeros(rows.shape[1]), np.diag([1.0] * (rows.shape[1] - 1) + [0.0])

    def direction(wanted: Floats) -> tuple[Floats, Floats, Floats, float]:
        """The changes that make duals × slacks equal duals × wanted, and how far they can go."""
        miss = 1 - margins + wanted[0] - wanted[1]
        change = np.linalg.solve(system, (duals[0] + stiffness * miss) @ rows - penalty @ vector)
        dual_change = OPPOSITE * (stiffness * (miss - rows @ change))
        relative = dual_change / duals
        slack_change = wanted - slacks - slacks * relative
        steepest = -min(relative.min(), (slack_change / slacks).min())
        return change, dual_change, slack_change, 0.995 / max(steepest, 0.995)

    while (total := np.vdot(duals, slacks)) > 1e-15 * duals[0].sum():
        margins, stiffness = rows @ vector, 1 / (slacks / duals).sum(axis=0)
        system = penalty + (rows.T * stiffness) @ rows
        try:
            _, dual_change, slack_change, size = direction(np.zeros((2, 1)))
            left = np.vdot(duals + size * dual_change, slacks + size * slack_change) / total
            target = left**3 * total / (2 * count) - size * dual_change * slack_change
            change, dual_change, slack_change, size = direction(target / duals)
        except np.linalg.LinAlgError:
            return
        vector = vector + size * change
        duals, slacks = duals + size * dual_change, slacks + size * slack_change
        yield vector, duals[0]
