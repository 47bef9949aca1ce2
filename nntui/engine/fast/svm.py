"""The SVM's solver: an interior-point method, with Mehrotra's predictor and corrector.

Write a sample's margin as 1 + surplus − shortfall. At the optimum
    w = Σ α·y·x,    Σ α·y = 0,    α · surplus = 0,    (C − α) · shortfall = 0.
The method asks only that the last two products be small, takes a Newton step, and asks for smaller.
"""

from collections.abc import Callable, Iterator

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.linear import Hyperplane

OPPOSITE = np.array([[1.0], [-1.0]])  # α and C − α move opposite ways
NEGLIGIBLE = 1e-9  # a weight that moves no margin by this much is rounding error


def reduced(features: Floats) -> tuple[Floats, Callable[[Hyperplane], Hyperplane]]:
    """Smaller, centred features with the same optimum, and the way back for a hyperplane."""
    centre = features.mean(axis=0)  # the bias is free, so moving the origin changes nothing
    centred = features - centre
    # w lies in the span of the rows, which for a wide table has fewer dimensions.
    basis = np.linalg.qr(centred.T)[0] if features.shape[1] > len(features) else None
    reach = np.abs(centred).max(axis=0)

    def restored(hyperplane: Hyperplane) -> Hyperplane:
        weights = hyperplane.weights if basis is None else basis @ hyperplane.weights
        weights = np.where(np.abs(weights) * reach < NEGLIGIBLE, 0.0, weights)
        return Hyperplane(weights, hyperplane.bias - float(weights @ centre))

    return centred if basis is None else centred @ basis, restored


def newton_steps(rows: Floats, c: float) -> Iterator[tuple[Floats, Floats]]:
    """From rows y·(x, 1), yield (w, b) and α until floats can do no better."""
    count, signs = len(rows), rows[:, -1]
    class_sizes = (count + signs * signs.sum()) / 2
    alphas = c / 2 * class_sizes.min() / class_sizes
    duals = np.array([alphas, c - alphas])
    slacks = np.array([np.ones(count), np.full(count, 2.0)])  # surplus and shortfall
    vector, penalty = np.zeros(rows.shape[1]), np.diag([1.0] * (rows.shape[1] - 1) + [0.0])

    def direction(wanted: Floats) -> tuple[Floats, Floats, Floats, float]:
        """The changes that make duals × slacks equal duals × wanted, and how far they can go."""
        residual = 1 - margins + wanted[0] - wanted[1]
        change = np.linalg.solve(system, (duals[0] + diagonal * residual) @ rows - penalty @ vector)
        dual_change = OPPOSITE * (diagonal * (residual - rows @ change))
        relative = dual_change / duals
        slack_change = wanted - slacks - slacks * relative
        fastest_fall = -min(relative.min(), (slack_change / slacks).min())
        return change, dual_change, slack_change, 0.995 / max(fastest_fall, 0.995)

    while (total := np.vdot(duals, slacks)) > 1e-15 * duals[0].sum():
        margins, diagonal = rows @ vector, 1 / (slacks / duals).sum(axis=0)
        system = penalty + (rows.T * diagonal) @ rows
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
