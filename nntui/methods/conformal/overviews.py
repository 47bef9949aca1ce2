"""Panels about a whole conformal run, which only lessons show."""

from collections.abc import Callable

import numpy as np

from nntui.methods.conformal.charts import online_check
from nntui.methods.conformal.step import ConformalStep
from nntui.methods.conformal.studies import costs
from nntui.methods.shared.neighbours import coordinates
from nntui.report.blocks import both
from nntui.text import brief
from nntui.views.lines import Piece, badge, line, name_of, verdict
from nntui.views.panel import Grid, Panel, chart_panel

MOST_ROWS = 100


def predictions(view: ConformalStep) -> Panel:
    run, dataset = view.run, view.dataset
    rows: list[list[Piece]] = [
        [
            str(row),
            coordinates(view, row),
            badge(dataset, guess, 10),
            badge(dataset, truth, 10),
            "" if "errors" in view.hidden else verdict(guess == truth, ""),
        ]
        for row, guess, truth in zip(
            run.split.test[:MOST_ROWS], run.predicted, run.truth, strict=False
        )
    ]
    header = ["row", "at" * (view.plane.width <= 2), "predicted", "true", ""]
    note = "" if "errors" in view.hidden else f"error rate {both(run.final.errors)}"
    return Panel("The test set", Grid(header, rows, "><<<<"), note, pinned=1)


def p_values(view: ConformalStep) -> Panel:
    run, dataset, solved = view.run, view.dataset, "false_p_value" not in view.hidden
    labels = range(len(dataset.classes))

    def cell(sample: int, label: int) -> Piece:
        value = brief(run.predictions.p_values[sample, label])
        if not solved:
            return value
        return (f"({value})", "muted") if label == run.truth[sample] else (f"{value} ", "callout")

    rows: list[list[Piece]] = [
        [str(at + 1), badge(dataset, truth), *(cell(at, label) for label in labels)]
        for at, truth in enumerate(run.truth[:MOST_ROWS])
    ]
    header = ["test sample", "true label", *(f"p({name_of(dataset, label)})" for label in labels)]
    table = Grid(header, rows, "><" + ">" * len(labels), gap=3)
    note = f"(true labels left out) average false p-value {both(run.final.false_p_value)}"
    return Panel("p-values", table, note * solved, pinned=1)


def cost(view: ConformalStep) -> Panel:
    naive, incremental = costs(view.run)
    rows: list[list[Piece]] = [
        [
            name,
            *(view.part(name, f"{count:,}") for count in (each.once, each.testing, each.total)),
        ]
        for name, each in (("naive", naive), ("incremental", incremental))
    ]
    table = Grid(["", "once, at the start", "for the test samples", "in all"], rows, "<>>>", 4)
    same = np.array_equal(naive.p_values, incremental.p_values)
    agree = verdict(same, f"both give {'the same' if same else 'different'} p-values")
    return Panel(
        "Distances measured, counted as each predictor ran", [table, line(), agree], pinned=1
    )


OVERVIEWS: dict[str, Callable[[ConformalStep], Panel]] = {
    "predictions": predictions,
    "p_values": p_values,
    "cost": cost,
    "file_order": lambda view: chart_panel(online_check(view.run, shuffled=False)),
}
