"""How a model comes to its prediction, and how well it predicts."""

import numpy as np

from nntui.engine.arrays import Floats
from nntui.methods.regression import charts
from nntui.methods.regression.models import Model, NeighboursModel, RidgeModel
from nntui.methods.regression.step import RegressionStep
from nntui.methods.regression.wording import amount
from nntui.text import number, shortened
from nntui.views.formulas import fitted
from nntui.views.lines import Piece, bar, line
from nntui.views.panel import Body, Grid, Panel, chart_panel

MOST_LISTED, UNUSED = 12, 2
TABLE_WIDTH, LEAST_BAR = 40, 8  # columns


def prediction_panel(view: RegressionStep, model: Model, predicted: float) -> Panel:
    if isinstance(model, NeighboursModel):
        return _neighbours_panel(view, model, predicted)
    assert isinstance(model, RidgeModel)
    return _ridge_panel(view, model, predicted)


def _with_bars(table: Grid, values: Floats, width: int) -> Grid:
    """The last column again as bars, where there is room."""
    if (room := width - TABLE_WIDTH) < LEAST_BAR:
        return table
    shares = np.abs(values) / (np.abs(values).max() or 1)
    rows = [
        [*row, (bar(share, room), "class1" if value < 0 else "class0")]
        for row, share, value in zip(table.rows, shares, values, strict=True)
    ]
    return Grid([*table.header, ""], rows, table.align + "<")


def _neighbours_panel(view: RegressionStep, model: NeighboursModel, predicted: float) -> Panel:
    found = model.nearest(view.sample.row, min(model.k + UNUSED, MOST_LISTED))
    positions, rows = found.positions[0], list[list[Piece]]()
    for place, (at, distance) in enumerate(zip(positions, found.distances[0], strict=True)):
        cells = [str(model.rows[at]), amount(model.targets[at]), number(distance)]
        used = place < model.k
        rows.append([("▸" * used, "accent"), *((cell, "" if used else "muted") for cell in cells)])
    terms = [amount(each) for each in model.targets[positions[: model.k]]]

    def draw(width: int, height: int) -> Body:
        room = width - len(f"ŷ = ()/{model.k} = {amount(predicted)}")
        mean = f"({fitted(terms, ' + ', room, model.k)})/{model.k} = " * (model.k > 1)
        result = view.part("prediction", mean, (amount(predicted), "strong"))
        table = Grid(["", "row", "y", "distance"], rows, "<>>>")
        return [line(("ŷ = ", "muted"), result), _with_bars(table, found.distances[0], width)]

    return Panel("Nearest neighbours", draw, pinned=2)


def _ridge_panel(view: RegressionStep, model: RidgeModel, predicted: float) -> Panel:
    fit, x = model.fit, model.features[view.sample.row]
    terms = fit.weights * x
    largest = np.argsort(-np.abs(terms), kind="stable")[:MOST_LISTED]
    rows: list[list[Piece]] = [
        [
            shortened(view.dataset.feature_names[at], 12),
            view.part("weights", amount(fit.weights[at])),
            amount(x[at]),
            view.part("weights", amount(terms[at])),
        ]
        for at in largest
    ]
    result = f"{amount(fit.intercept)} {'−' if terms.sum() < 0 else '+'} {amount(abs(terms.sum()))}"
    total = view.part("prediction", f"{result} = ", (amount(predicted), "strong"))
    scaled = "x" if view.run.settings.scale == "none" else "scaled x"
    table = Grid(["feature", "w", scaled, "w × x"], rows, "<>>>")

    def draw(width: int, height: int) -> Body:
        shown = _with_bars(table, terms[largest], width) if len(x) > 1 else table
        return [line(("ŷ = b + w·x = ", "muted"), total), shown]

    return Panel("Ridge, largest terms first" if len(x) > 1 else "Ridge", draw, pinned=2)


def plain_plot(view: RegressionStep) -> Panel:
    model, predicted, _ = view.run.plain
    shown = float(predicted[view.position]) if view.shows("prediction") else None
    chart = charts.model_chart(view.run, model, view.plane.pair[0], view.sample.row, shown)
    return chart_panel(chart)


def plain_prediction(view: RegressionStep) -> Panel:
    model, predicted, _ = view.run.plain
    return prediction_panel(view, model, float(predicted[view.position]))


def plain_errors(view: RegressionStep) -> Panel:
    run = view.run
    _, predicted, squares = run.plain
    rows = [
        [str(row), amount(y), amount(guess), amount(y - guess)]
        for row, y, guess in zip(run.split.test, run.truth, predicted[:MOST_LISTED], strict=False)
    ]
    sums = [("RSS  ", "rss", amount(squares.residual)), ("TSS  ", "tss", amount(squares.total))]
    sums.append(("R²  ", "r2", number(squares.r_squared)))
    pieces = [line((name, "muted"), view.result(part, text), "   ") for name, part, text in sums]
    table = Grid(["row", "y", "ŷ", "y − ŷ"], rows, ">>>>")
    return Panel("The test samples", [line(*pieces), table], pinned=2)


# For lessons: the model alone, fitted on the whole training set.
PLAIN_PANELS = {"model": plain_plot, "model_working": plain_prediction, "residuals": plain_errors}
