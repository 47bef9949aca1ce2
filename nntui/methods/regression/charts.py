"""Regression's charts, for the stepper, the summary and the Python classes."""

from collections.abc import Callable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.ranking import Ranking
from nntui.methods.regression.experiment import Band, RegressionRun
from nntui.methods.regression.models import Model
from nntui.methods.regression.wording import amount
from nntui.plots.axes import limits_of
from nntui.plots.chart import Chart, Limits, Series
from nntui.text import brief, shortened

MOST_POINTS, MOST_BARS, CURVE_POINTS, MANY = 1500, 300, 301, 20
Item = TypeVar("Item", bound=np.generic)


def thinned(values: NDArray[Item], most: int = MOST_POINTS) -> NDArray[Item]:
    return values[:: len(values) // most + 1]


def padded(*parts: Floats) -> Limits:
    values = np.concatenate([np.ravel(part) for part in parts])
    values = values[np.isfinite(values)]
    pad = 0.04 * np.ptp(values)
    return float(values.min() - pad), float(values.max() + pad)


def _with_two_ticks(limits: Limits) -> Limits:
    """A low chart may take steps as large as its span, and one tick alone gives no scale."""
    low, high = limits_of([], limits)
    power = 10.0 ** np.floor(np.log10(high - low))
    step = max(each * power for each in (0.5, 1, 2, 5) if each * power <= high - low)
    first = float(step * np.round(((low + high) - step) / 2 / step))
    wider = min(low, first), max(high, first + float(step))
    return wider if wider[1] - wider[0] < 1.2 * (high - low) else limits


def scores_chart(
    scores: Floats,
    k: int | None = None,
    ranking: Ranking | None = None,
    title: str = "Sorted scores",
) -> Chart:
    """With a `ranking`, the scores that count towards its p-value; or else the k-th."""
    count = len(scores)
    places = thinned(np.arange(count)[::-1], MOST_BARS)[::-1]
    width = 0.7 if count <= 30 else 1.5 * (count // MOST_BARS + 1)
    ends, picked = (0.4, count + 0.6), k is not None and k <= count
    marked = ranking.own if ranking else scores[k - 1] if k and picked else 0
    top = max(1.05 * min(scores[-1], 2 * scores[int(0.95 * count)]), 1.15 * marked) or 1.0

    def bars(at: Ints, role: str, label: str = "") -> Series:
        return Series("bars", at + 1, np.minimum(scores[at], top), role, "", label, width)

    if ranking:
        first = count - ranking.as_strange
        series = [
            bars(places[places < first], "faint"),
            bars(places[places >= first], "accent", f"{ranking.as_strange:,} as high or higher"),
            Series(
                "line",
                [ends[0], first + 0.4],
                [ranking.own] * 2,
                "warning",
                label=f"◎ {amount(ranking.own)}",
            ),
        ]
    elif k and picked:
        series = [
            bars(places[places >= k], "faint"),
            bars(places[places < k - 1], "accent"),
            bars(np.array([k - 1]), "warning", f"k = {k:,}: {amount(marked)}"),
        ]
    else:
        series = [bars(places, "accent")]
    return Chart(title, "rank", "|y − ŷ|", series, ends, (0, top), whole_x=True)


def supposed_limits(predicted: float, interval: Floats, residuals: Floats) -> Limits:
    """Of the y worth supposing: the interval, and some way beyond it."""
    reach = np.abs(interval - predicted).max()
    if not 0 < reach < np.inf:
        reach = np.abs(residuals).max()
    return limits_of([predicted + reach * np.array([-1.4, 1.4])], None)


def p_value_chart(
    p_values: Callable[[Floats], Floats],
    limits: Limits,
    cut: tuple[float, Floats] | None = None,
    supposed: float | None = None,
    truth: float | None = None,
) -> Chart:
    """`cut` is ε, and the interval that it gives."""
    if truth is not None and not limits[0] < truth < limits[1]:
        limits = padded(np.array([*limits, truth]))
    ys = np.linspace(*limits, CURVE_POINTS)
    ps = p_values(ys)
    series = [Series("line", ys, ps, "muted" if cut else "accent")]
    if cut:
        epsilon, (low, high) = cut[0], np.clip(cut[1], *limits)
        inside = (low <= ys) & (ys <= high)
        series += [
            Series("line", limits, [epsilon] * 2, "bad", label=f"ε {brief(epsilon, 6)}"),
            Series("line", ys[inside], ps[inside], "good"),
            Series("line", [low, high], [epsilon] * 2, "good", "━", "interval"),
        ]
    for y, glyph, role, label in ((supposed, "◎", "test", ""), (truth, "◆", "warning", "true y")):
        if y is not None:
            series.append(Series("marks", [y], p_values(np.array([y])), role, glyph, label))
    return Chart("p-value of each y", "supposed y", "p", series, limits, (0, 1))


def _with_cloud(
    lines: list[Series], x: Floats, y: Floats, role: str, glyph: str, label: str
) -> list[Series]:
    """Many samples are drawn as dots under the lines, which they would otherwise hide."""
    if len(x) <= MANY:
        return [*lines, Series("points", x, y, role, glyph, label)]
    return [Series("points", thinned(x), thinned(y), role, "·", label), *lines]


def _test_band(run: RegressionRun) -> Band:
    """With many features, the prediction itself is the axis."""
    if run.calibration is not None:
        ends = np.array(padded(run.predicted, run.fitted))
        return Band(ends, ends, run.calibration.intervals(ends, run.settings.epsilon))
    order = thinned(np.argsort(run.predicted), CURVE_POINTS)
    return Band(run.predicted[order], run.predicted[order], run.intervals[order])


def band_chart(
    run: RegressionRun, seen: int, at: int | None = None, with_intervals: bool = True
) -> Chart:
    """The true y of the ranked rows and of the first `seen` test samples, and ◎'s interval."""
    targets, band = run.dataset.numbers.values, run.band or _test_band(run)
    x, others = run.predicted, run.fitted
    if run.band:
        x, others = (run.dataset.features[rows, 0] for rows in (run.split.test, run.ranked))
    limits = _with_two_ticks(padded(targets, band.predicted, *[band.intervals] * with_intervals))
    part = "training" if run.calibration is None else "calibration"
    series = [Series("line", band.x, band.predicted, "class0", label="ŷ")]
    if with_intervals and np.isfinite(band.intervals).all():
        series += [Series("line", band.x, edge, "accent") for edge in band.intervals.T]
    if at is not None:
        series = _with_cloud(series, others, targets[run.ranked], "muted", "○", part)
    for wrong, role, glyph, label in ((False, "good", "•", "held"), (True, "bad", "✗", "missed")):
        if len(rows := thinned(np.flatnonzero(run.missed[:seen] == wrong), MOST_POINTS)):
            series.append(Series("cells", x[rows], run.truth[rows], role, glyph, label))
    if at is not None:
        if with_intervals:
            ends = np.clip(run.intervals[at], *limits)
            series.append(Series("line", [x[at]] * 2, ends, "strong", "│"))
        series.append(Series("marks", [x[at]], [run.predicted[at]], "test", "◎"))
        if at < seen:
            series.append(Series("marks", [x[at]], [run.truth[at]], "warning", "◆"))
    title = "Intervals and true values" if with_intervals else "Predictions and true values"
    name = shortened(run.dataset.numbers.name, 16)
    across = shortened(run.dataset.feature_names[0], 16) if run.band else "predicted ŷ"
    return Chart(title, across, name, series, padded(x, others), limits)


def model_chart(
    run: RegressionRun,
    model: Model,
    feature: int,
    row: int,
    predicted: float | None = None,
    supposed: float | None = None,
) -> Chart:
    """What a model learns from, along one feature. Until it is predicted, ◎ is only a line."""
    x, limits = run.dataset.features[:, feature], padded(run.dataset.numbers.values)
    if predicted is None:
        lines, marks = [Series("line", [x[row]] * 2, limits, "strong", "│", "◎ is here")], []
    else:
        y, label = (predicted, "at ŷ") if supposed is None else (supposed, "at the supposed y")
        limits, lines = padded(run.dataset.numbers.values, np.array([predicted, y])), []
        if curve := model.curve:
            lines.append(Series("line", curve.x, curve.predicted, "class0", label="ŷ"))
            limits = padded(np.array(limits), curve.predicted)
        marks = [
            Series("line", [x[row]] * 2, [predicted, y], "warning", "│"),
            Series("marks", [x[row]], [y], "test", "◎", label),
        ]
    series = _with_cloud(lines, x[model.rows], model.targets, "class1", "●", "training") + marks
    names = run.dataset.feature_names[feature], run.dataset.numbers.name
    across, up = (shortened(name, 16) for name in names)
    return Chart("The training samples", across, up, series, padded(x), limits)
