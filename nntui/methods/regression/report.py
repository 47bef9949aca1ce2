"""The summary of a regression run: R², and how often and how widely the intervals predict."""

from collections.abc import Sequence

import numpy as np

from nntui.errors import InputError
from nntui.methods.regression import charts, wording
from nntui.methods.regression.experiment import RegressionRun
from nntui.methods.regression.wording import amount
from nntui.plots.chart import Chart, Series
from nntui.progress import tracked
from nntui.report.blocks import (
    Block,
    Charts,
    Figure,
    Figures,
    Heading,
    Page,
    Paragraph,
    Table,
    both,
    decimal,
)
from nntui.report.common import page, seed_table, settings_line
from nntui.report.summary import Record
from nntui.text import brief, counted, number, shortened

EPSILONS = (0.01, 0.05, 0.1, 0.2)
PLOTTED = np.arange(1, 51) / 100
QUICK_ROWS = 20_000


def fields(run: RegressionRun) -> Record:
    errors, width = run.after()
    return {
        "target": run.dataset.numbers.name,
        "n_train": len(run.split.train),
        "n_calibration": None if run.calibration is None else len(run.ranked),
        "n_test": len(run.split.test),
        "r2": run.squares.r_squared,
        "r2_whole_training_set": run.plain.squares.r_squared,
        "rank": run.rank,
        "errors": errors.part,
        "error_rate": errors.value,
        "mean_width": width,
    }


def samples(run: RegressionRun) -> list[Record]:
    names = ("row", "target", "predicted", "low", "high")
    columns = [each.tolist() for each in (run.split.test, run.truth, run.predicted)]
    rows = zip(*columns, *run.intervals.T.tolist(), strict=True)
    return [dict(zip(names, row, strict=True)) for row in rows]


def every_seed(runs: Sequence[RegressionRun]) -> list[Block]:
    def results(run: RegressionRun) -> dict[str, str]:
        return {
            "R²": number(run.squares.r_squared, 4),
            "R², whole training set": number(run.plain.squares.r_squared, 4),
            "error rate": decimal(run.after().errors),
            "mean width": amount(run.after().mean_width),
        }

    return seed_table(runs, results)


def pages(runs: Sequence[RegressionRun]) -> list[Page]:
    slow = any(len(run.dataset) > QUICK_ROWS for run in runs)
    return [
        page("Results", runs, _results, plots=False),
        page("Intervals", runs, _intervals),
        page("Validity", runs, _validity, slow=slow),
        page("Inductive or full", runs, _comparison, slow=slow),
    ]


def _whole_line(run: RegressionRun) -> list[Block]:
    if run.too_few:
        part = "training" if run.calibration is None else "calibration"
        remedy = "Raise --epsilon" + ("." if run.calibration is None else " or --calibration-size.")
        reason = wording.too_few(run.settings.epsilon, len(run.ranked), part)
        return [Paragraph(f"Every interval is the whole line. {reason} {remedy}", warning=True)]
    if not (count := int(np.isinf(run.intervals).any(axis=1).sum())):
        return []
    text = (
        f"{counted(count, 'interval has', 'intervals have')} no end: such a sample is so unlike "
        "the training set that the refit follows any y that it is given. A larger penalty helps."
    )
    return [Paragraph(text, warning=True)]


def _results(run: RegressionRun) -> list[Block]:
    name, settings, (errors, width) = run.dataset.name, run.settings, run.after()
    train, count = len(run.split.train), len(run.ranked)
    whole = number(run.plain.squares.r_squared, 4)
    figures = [Figure(name, "R², whole training set", whole, "", [f"fitted on all {train:,} rows"])]
    how = [f"ranked among {count + 1:,} residuals"]
    if run.calibration is not None:
        notes = [f"fitted on {train - count:,}; {count:,} calibrate"]
        figures.append(
            Figure(name, "R², training set proper", number(run.squares.r_squared, 4), "", notes)
        )
        how = [f"k = {run.rank:,} of {counted(count, 'score')}"]
    figures += [
        Figure.of(name, "error rate", errors, ["intervals that miss the true y"]),
        Figure(name, "mean width", amount(width), "", how),
    ]
    epsilons = sorted({*EPSILONS, settings.epsilon})
    rows = [
        [brief(epsilon, 6), both(outcome.errors), amount(outcome.mean_width)]
        for epsilon, outcome in zip(epsilons, tracked(run.outcome_at, epsilons), strict=True)
    ]
    title = (
        f"{settings.model_name}, {settings.method} intervals at ε = {brief(settings.epsilon, 6)}"
    )
    return [
        Heading(f"{name}: {shortened(run.dataset.numbers.name, 24)} by {title}"),
        *_whole_line(run),
        Figures(figures),
        Table(["ε", "error rate", "mean width"], rows, 0),
        settings_line(run, ["test_size"]),
    ]


def _intervals(run: RegressionRun) -> list[Block]:
    shown = [charts.band_chart(run, len(run.truth))]
    caption = "Each test sample's true value, and the band that its interval is cut from."
    if run.calibration is not None:
        shown.append(charts.scores_chart(run.calibration.scores, run.rank))
        caption += " The k-th smallest calibration score is half the band's height, everywhere."
    return [Heading(run.dataset.name), *_whole_line(run), Charts(shown, caption)]


def _against_epsilon(runs: dict[str, RegressionRun]) -> list[Chart]:
    errors, widths = [Series("line", [0, 0.5], [0, 0.5], "muted", label="ε", dashed=True)], []
    for at, (label, run) in enumerate(runs.items()):
        outcomes = tracked(run.outcome_at, PLOTTED.tolist())
        rates, sizes = np.array([(each.errors.value, each.mean_width) for each in outcomes]).T
        finite = np.isfinite(sizes)
        errors.append(Series("line", PLOTTED, rates, f"class{at}", label=label))
        widths.append(Series("line", PLOTTED[finite], sizes[finite], f"class{at}", label=label))
    top = 1.05 * max(float(np.max(each.y, initial=0)) for each in widths)
    return [
        Chart("Error rate", "ε", "error rate", errors, (0, 0.5)),
        Chart("Mean width", "ε", "width, where finite", widths, (0, 0.5), (0, top)),
    ]


def _validity(run: RegressionRun) -> list[Block]:
    caption = f"{wording.MARGINAL} The price of a small ε is a wide interval."
    shown = _against_epsilon({run.settings.method: run})
    return [Heading(run.dataset.name), Charts(shown, caption)]


def _comparison(base: RegressionRun) -> list[Block]:
    runs, blocks = {}, list[Block]()
    for model, method in (("knn", "inductive"), ("ridge", "inductive"), ("ridge", "full")):
        try:
            run = base.changed(model=model, method=method)
        except InputError as error:
            blocks.append(Paragraph(f"Left out: {method} {model}, since {error}."))
        else:
            runs[f"{run.settings.model_name}, {method}"] = run
    rows = [
        [
            name,
            f"{len(run.model.rows):,}",
            f"{len(run.ranked):,}",
            number(run.squares.r_squared),
            decimal(run.after().errors),
            amount(run.after().mean_width),
        ]
        for name, run in runs.items()
    ]
    caption = (
        "Both are valid. Full uses every training row both to fit and to rank, but needs a model "
        "whose refit can be worked out for every y. Inductive fits once, and takes any model."
    )
    ridge = {name: run for name, run in runs.items() if run.settings.model == "ridge"}
    return [
        Heading(f"{base.dataset.name}: the same split at ε = {brief(base.settings.epsilon, 6)}"),
        Table(["predictor", "fitted on", "ranked among", "R²", "error rate", "mean width"], rows),
        *blocks,
        Charts(_against_epsilon(ridge), caption),
    ]
