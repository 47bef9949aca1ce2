"""What a lesson can quote or ask, and the usual wrong answers."""

import math

import numpy as np

from nntui.engine.conformal.intervals import least_count, rank_of
from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.methods.regression.models import NeighboursModel, RidgeModel
from nntui.methods.regression.view import RegressionView
from nntui.views.facts import Fact, Facts, Slips, data_facts

INTERVAL = ("interval", "truth")


def facts(view: RegressionView) -> Facts:
    return {**data_facts(view.run), **_model_facts(view), **_interval_facts(view)}


def _defined(r_squared: float | None) -> float:
    if r_squared is None:
        raise InputError("R² is undefined here; give test samples whose targets differ")
    return r_squared


def _model_facts(view: RegressionView) -> Facts:
    """Of the model alone, fitted on the whole training set."""
    run = view.run

    def ridge() -> RidgeModel:
        if not isinstance(model := run.plain.model, RidgeModel):
            raise InputError('this fact needs model = "ridge" among the settings')
        return model

    def prediction() -> Fact:
        model, slips = run.plain.model, Slips()
        value = float(run.plain.predicted[view.position])
        if isinstance(model, NeighboursModel):
            near = model.targets[model.nearest(view.sample.row, model.k).positions[0]]
            slips += [
                (float(near.sum()), f"That is their sum. Divide it by {model.k}."),
                (float(near[0]), f"That is one neighbour's y. Take the mean of all {model.k}."),
                (float(np.median(near)), "That is the middle one. Take their mean."),
            ]
        else:
            slips.append((value - ridge().fit.intercept, "Add the intercept b."))
        return Fact(value, ("prediction",), slips)

    def slope() -> Fact:
        free = run.changed(alpha=0).plain.model
        assert isinstance(free, RidgeModel)
        slips: Slips = [(float(free.fit.weights[0]), "That is least squares. Add the penalty.")]
        return Fact(float(ridge().fit.weights[0]), ("weights", "prediction"), slips)

    def rss() -> Fact:
        residuals = run.truth - run.plain.predicted
        slips: Slips = [
            (float(np.abs(residuals).sum()), "Square each residual before you add them."),
            (float(np.mean(residuals**2)), "That is their mean. RSS is the sum."),
        ]
        return Fact(run.plain.squares.residual, ("rss", "r2"), slips)

    def r2() -> Fact:
        value = _defined(run.plain.squares.r_squared)
        return Fact(value, ("r2",), [(1 - value, "That is RSS/TSS. Take it from 1.")])

    return {
        "n_train": lambda: Fact(len(run.split.train)),
        "n_test": lambda: Fact(view.count),
        "model_prediction": prediction,
        "slope": slope,
        "intercept": lambda: Fact(ridge().fit.intercept, ("prediction",)),
        "rss": rss,
        "tss": lambda: Fact(run.plain.squares.total, ("tss", "r2")),
        "r2": r2,
    }


def _interval_facts(view: RegressionView) -> Facts:
    run, sample, count = view.run, view.sample, len(view.run.ranked)
    epsilon, (low, high) = run.settings.epsilon, sample.interval.tolist()
    short = rank_of(epsilon, count - 1)  # ⌈(1 − ε)c⌉
    uncounted = "The test sample is ranked too: use c + 1, not c."

    def p_value() -> Fact:
        scores, _, own, as_strange = view.ranking
        above = int(np.count_nonzero((scores > own) & ~np.isclose(scores, own)))
        slips: Slips = [
            (Share(as_strange, count + 1), "Count the test sample itself as well."),
            (Share(as_strange, count), "Add the test sample, both above and below the line."),
            (Share(above + 1, count + 1), "An equal score is as strange, so it counts."),
            (
                Share(count - above + 1, count + 1),
                "High means strange here: count the higher ones.",
            ),
        ]
        return Fact(view.ranking.p_value, ("p_value", *INTERVAL), slips)

    def rank() -> Fact:
        slips: Slips = [(short, uncounted), (run.rank - 1, "Round up, and use c + 1, not c.")]
        slips = slips[: 1 + (short != run.rank - 1)]
        return Fact(run.rank, ("rank", *INTERVAL), slips)

    def end(value: float, centre: float, side: int) -> Fact:
        """`centre` ± the wrong score."""
        scores, slips = view.ranking.scores, Slips()
        if not view.is_full:
            clamped = "There is no k-th score, and the largest would promise more than it can."
            slips = [
                (
                    centre + side * float(scores[-1]),
                    clamped if run.too_few else "That uses the largest score. Take the k-th.",
                ),
                (centre + side * float(scores[max(short, 1) - 1]), uncounted),
            ]
            if centre and math.isfinite(value):
                slips.append((abs(value - centre), "That is the half-width. Start from ŷ."))
        return Fact(value, INTERVAL, slips)

    return {
        "n_proper": lambda: Fact(len(run.model.rows)),
        "n_ranked": lambda: Fact(count),
        "prediction": lambda: Fact(sample.predicted, ("prediction", "score", *INTERVAL)),
        "supposed": lambda: Fact(view.supposed),
        "score": lambda: Fact(
            view.ranking.own,
            ("score", "p_value"),
            [(-view.ranking.own, "A score is a size: drop the sign.")],
        ),
        "p_value": p_value,
        "rank": rank,
        "half_width": lambda: end((high - low) / 2, 0, 1),
        "low": lambda: end(low, sample.predicted, -1),
        "high": lambda: end(high, sample.predicted, 1),
        "least_rows": lambda: Fact(
            least_count(epsilon),
            slips=[(least_count(epsilon) + 1, "That is c + 1: one of those is the test sample.")],
        ),
        "truth": lambda: Fact(sample.truth, ("truth",)),
        "error_rate": lambda: Fact(run.after().errors, ("truth",)),
        "mean_width": lambda: Fact(run.after().mean_width, INTERVAL),
    }
