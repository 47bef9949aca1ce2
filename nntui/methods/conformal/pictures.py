"""A test sample's pictures: its rings, its place among the scores, and its p-values."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nntui.engine.conformal.explanation import Postulate
from nntui.methods.conformal.step import ConformalStep
from nntui.methods.conformal.working import MOST_MARKED
from nntui.methods.shared.neighbourhood import (
    neighbourhood_panel,
    short_names,
    tied_with_voter,
    voters_ring,
)
from nntui.plots.chart import Chart, Series, class_role
from nntui.plots.neighbourhood import NONE, distance_rings, neighbourhood_chart
from nntui.plots.sorted_scores import sorted_scores_chart
from nntui.text import brief, number
from nntui.views.lines import name_of
from nntui.views.panel import Panel, chart_panel

MOST_BARS = 12


def neighbourhood(
    view: ConformalStep,
    postulate: Postulate | None = None,
    rings: bool = False,
    changes: bool = False,
    voters: bool = False,
    fold: int | None = None,
) -> Panel:
    """With a `postulate`, ◎ has its colour, and its `rings` and `changes` can be shown.

    With a `fold`, the samples that it holds out are hollow. The inductive predictor has fold 0.
    """
    k, found, explanation = view.run.settings.k, view.neighbours, view.explanation
    drawn = [voters_ring(found, k)] * voters
    centre, changed = ("◎", "test"), NONE
    solid, hollow_means = found.positions[0, :k] if voters and not postulate else None, ""
    if fold is not None:
        solid = view.run.predictor.splits[fold].train
        hollow_means = f"fold {fold + 1}" if explanation.folds else "calibration"
        explanation = explanation.folds[fold] if explanation.folds else explanation
    if postulate:
        centre = "◎", f"on_{class_role(postulate.label)}"
        nearest = postulate.nearest_different, postulate.nearest_same
        drawn = distance_rings(postulate.different, postulate.same, *nearest) * rings + drawn
        changed = postulate.rescoring.changed[:MOST_MARKED] if changes else NONE
    chart = neighbourhood_chart(
        replace(explanation.neighbourhood, distances=explanation.distances),
        view.run.training.labels,
        short_names(view),
        drawn,
        changed,
        solid,
        tied_with_voter(found, k) if drawn else NONE,
        centre,
        view.zoomed,
        hollow_means,
    )
    return neighbourhood_panel(view, chart)


def among_scores(postulate: Postulate, title: str) -> Panel:
    among = postulate.among
    chart = sorted_scores_chart(among.scores.score, among.counted, postulate.score)
    return chart_panel(chart._replace(title=title))


def p_value_bars(view: ConformalStep, with_epsilon: bool, truth: int | None = None) -> Panel:
    """Of many labels, those with the largest p-values."""
    p_values, epsilon = view.explanation.p_values, view.run.settings.epsilon
    labels: Sequence[int] = sorted(np.argsort(-p_values, kind="stable")[:MOST_BARS].tolist())
    kept = view.explanation.prediction_set(epsilon)
    ends, series = (-0.6, len(labels) - 0.4), []
    if with_epsilon:
        series.append(Series("line", ends, [epsilon] * 2, "strong", label=f"ε {brief(epsilon, 6)}"))
    for at, label in enumerate(labels):
        series.append(Series("bars", [at], [p_values[label]], class_role(label), bar_width=0.55))
    for at, label in enumerate(labels):
        text = number(p_values[label], 3 if len(labels) < 5 else 2)
        if with_epsilon and len(labels) < 5:
            text += " true" if label == truth else " in" if label in kept else " out"
        series.append(Series("text", [at], [p_values[label]], "strong", text))
    top = min(1.0, 1.2 * max(p_values.max(), epsilon * with_epsilon))
    names = [name_of(view.dataset, label) for label in labels]
    chart = Chart("p-value of each label", "", "", series, ends, (0, top), x_names=names)
    return chart_panel(chart)
