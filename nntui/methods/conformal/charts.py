"""The pages of the assignment's summary that check validity and compare alternatives."""

from collections.abc import Callable, Sequence

import numpy as np

from nntui.engine.conformal.validity import p_value_shares
from nntui.methods.conformal import studies
from nntui.methods.conformal.experiment import ConformalRun
from nntui.plots.chart import Chart, Series
from nntui.progress import tracked
from nntui.report.blocks import Block, Charts, Heading, Page, Paragraph, Table, decimal
from nntui.text import brief, number

QUICK_ROWS, QUICK_ROWS_FOR_ALL_SEEDS = 5000, 1000
BINS = 10
Runs = Sequence[ConformalRun]


def error_against_epsilon(run: ConformalRun) -> Chart:
    checked = studies.validity_of(run, np.linspace(0, 1, 101).tolist())
    epsilons = checked.epsilons
    low, high = studies.band_of(run, epsilons)
    series = [
        Series("band", epsilons, [low, high], "faint", "▒", "chance"),
        Series("line", [0, 1], [0, 1], "muted", label="ε"),
        Series("line", epsilons, checked.error_rate, label="error rate"),
    ]
    return Chart(run.dataset.name, "ε", "error rate of the sets", series, (0, 1), (0, 1))


def p_value_spread(run: ConformalRun) -> Chart:
    true, false = p_value_shares(run.predictions.p_values, run.truth, BINS)
    left, width = np.arange(BINS) / BINS, 0.4 / BINS
    series = [
        Series("bars", left + 0.25 / BINS, false, "class1", "▒", "false labels", width),
        Series("bars", left + 0.7 / BINS, true, "class0", "█", "true labels", width),
    ]
    return Chart(run.dataset.name, "p-value", "share in each tenth", series, (0, 1), (0, 1))


def online_check(run: ConformalRun, shuffled: bool = True) -> Chart:
    errors, count = studies.online_errors(run, shuffled), len(run.dataset)
    epsilon = run.settings.epsilon
    series = [
        Series("line", [0, count], [0, epsilon * count], "muted", "", f"slope {brief(epsilon)}"),
        Series("line", np.arange(1, count + 1), errors, label="errors"),
    ]
    title = f"{run.dataset.name}: {errors[-1]} errors in {count}"
    return Chart(title, "samples seen", "errors so far", series, whole_x=True, whole_y=True)


def set_sizes(run: ConformalRun) -> Chart:
    top = 0.5 if run.settings.epsilon <= 0.5 else 1.0
    checked = studies.validity_of(run, np.linspace(0, top, 101).tolist())
    series = [
        Series("line", checked.epsilons, checked.many, "class1", "+", "many"),
        Series("line", checked.epsilons, checked.empty, "class3", "○", "empty"),
        Series("line", checked.epsilons, checked.single, "class0", label="single"),
    ]
    return Chart(run.dataset.name, "ε", "share of the sets", series, (0, top), (0, 1))


def error_against_k(run: ConformalRun) -> Chart:
    rates = studies.error_rates_by_k(run)
    sizes = np.arange(1, len(rates) + 1)
    series = [Series("line", sizes, rates, "muted"), Series("points", sizes, rates, glyph="●")]
    limits = (0, 1.1 * float(rates.max()))
    return Chart(run.dataset.name, "K", "test error rate", series, None, limits, whole_x=True)


def measures_table(runs: Runs) -> Table:
    def row(run: ConformalRun) -> list[str]:
        size = studies.validity_of(run, [run.settings.epsilon]).mean_set_size[0]
        figures = [decimal(run.final.false_p_value), decimal(run.final.set_errors), number(size, 2)]
        return [run.dataset.name, run.settings.measure, *figures]

    rows = [row(run) for group in tracked(studies.under_each_measure, runs) for run in group]
    errors = f"errors at ε {brief(runs[0].settings.epsilon)}"
    return Table(["data set", "measure", "average false p-value", errors, "set size"], rows, 2)


def standing_chart(name: str, what: str, standing: studies.Standing) -> Chart:
    values, counts = np.unique(standing.all, return_counts=True)
    if len(values) > 16:
        counts, edges = np.histogram(standing.all, 16)
        values = (edges[:-1] + edges[1:]) / 2
    width = float(np.diff(values).min()) if len(values) > 1 else 0.01
    top, own = 1.3 * float(counts.max()), counts[np.abs(values - standing.own).argmin()]
    series = [
        Series("bars", values, counts, "class0", "█", bar_width=0.75 * width),
        Series("marks", [standing.own], [own + 0.2 * counts.max()], "callout", "▼", "this seed"),
    ]
    limits = min(values[0], standing.own) - width / 2, max(values[-1], standing.own) + width / 2
    return Chart(name, what, "birthdays", series, limits, (0, top), whole_y=True)


def _measures(runs: Runs) -> list[Block]:
    return [
        Heading("The four measures side by side"),
        measures_table(runs),
        Paragraph(
            "With d the distance to another label and s to the sample's own, ratio is d/s, "
            "different is d, same is 1/s and difference is d − s. Validity does not depend on the "
            "measure. A lower average false p-value means fewer false labels in the sets on "
            "average over every ε. At one ε, the set sizes may come in another order."
        ),
        Paragraph(
            "Ties are exact here. Correct code in floats can split a tie by rounding, and so "
            "differ a little: for 1/s on iris with seed 903 it can get 0.0252 for 0.0259."
        ),
    ]


def _birthdays(runs: Runs) -> list[Block]:
    rows, charts = [], []
    for run, (errors, false_p) in zip(runs, tracked(studies.among_birthdays, runs), strict=True):
        charts.append(standing_chart(run.dataset.name, "test error rate", errors))
        for what, standing in (("error rate", errors), ("false p-value", false_p)):
            if standing:
                figures = [number(value, 4) for value in (standing.own, *standing.spread)]
                counts = [str(standing.lower), str(standing.higher)]
                rows.append([run.dataset.name, what, *figures, *counts])
    header = ["data set", "result", "yours", "least", "mean", "most", "below", "above"]
    caption = "All 366 birthdays. The method is the same: only the luck of the split differs."
    return [Charts(charts, caption), Table(header, rows, 2)]


def _labels(runs: Runs) -> list[Block]:
    from nntui.methods.conformal.comparison_pages import labels  # a plain report needs neither

    return labels(runs)


def _predictors(runs: Runs) -> list[Block]:
    from nntui.methods.conformal.comparison_pages import predictors

    return predictors(runs)


def pages(runs: Runs) -> list[Page]:
    def charts(chart: Callable[[ConformalRun], Chart], caption: str) -> Callable[[], list[Block]]:
        return lambda: [Charts(tracked(chart, runs), caption)]

    validity = charts(
        error_against_epsilon,
        "Sets should miss the true label about ε of the time. A right predictor's whole curve "
        "stays in the band on about 95% of splits or more.",
    )
    spread = charts(
        p_value_spread,
        "True labels' p-values should lie evenly, a tenth in each bar, but for chance and ties. "
        "False labels' should crowd against 0: that is what makes the sets small.",
    )
    online = charts(
        online_check,
        "The samples arrive in random order, each predicted from those before it. The errors "
        "should climb near the straight line, whose slope is ε, or under it.",
    )
    sets = charts(
        set_sizes,
        "A small ε promises few errors, so sets keep many labels. A large ε rules out more, until "
        "sets are empty. A set says most when it holds a single label.",
    )
    by_k = charts(
        error_against_k,
        "A small K follows every stray sample, and a large K blurs the classes. On a small test "
        "set, a difference of one or two errors is mostly chance.",
    )
    rows = max(len(run.dataset) for run in runs)
    large, too_many = rows > QUICK_ROWS, rows > QUICK_ROWS_FOR_ALL_SEEDS
    return [
        Page("Validity", validity),
        Page("p-values", spread),
        Page("Labels", lambda: _labels(runs), on_request=large),
        Page(
            "Compare",
            lambda: _predictors(runs),
            on_request=large,
            in_report=not large,
        ),
        *[Page("Online", online, on_request=large)] * runs[0].settings.is_plain,
        Page("Sets", sets),
        Page("Measures", lambda: _measures(runs), on_request=large),
        Page("K", by_k, on_request=large),
        Page("Birthdays", lambda: _birthdays(runs), on_request=too_many, in_report=not too_many),
    ]
