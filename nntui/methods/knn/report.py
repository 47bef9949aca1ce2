"""The summary of the K-NN trials: each accuracy, their mean, and what scaling changes."""

from collections.abc import Iterator, Sequence

import numpy as np

from nntui.methods.knn.experiment import KnnRun, spread_shares, under_each_scale
from nntui.plots.chart import Chart, Series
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
from nntui.report.common import page, sample_records, seed_table, settings_line
from nntui.report.summary import Record
from nntui.text import counted, number, percent

QUICK_ROWS_SPLIT, MOST_FEATURES = 100_000, 8


def fields(run: KnnRun) -> Record:
    if run.dataset.typed_points:
        from nntui.methods.knn import typed_report

        return typed_report.fields(run)
    train, test = run.trials[0].split
    return {
        "n_train": len(train),
        "n_test": len(test),
        "accuracy": run.accuracy.value,
        "accuracies": run.accuracies.tolist(),
    }


def samples(run: KnnRun) -> list[Record]:
    if run.dataset.typed_points:
        from nntui.methods.knn import typed_report

        return typed_report.records(run, flat=True)
    return [
        {"epoch": epoch, **record}
        for epoch, trial in enumerate(run.trials, start=1)
        for record in sample_records(run, trial.split.test.tolist(), trial.predicted.tolist())
    ]


def working(run: KnnRun, with_pictures: bool) -> Iterator[list[Block]]:
    from nntui.methods.knn.working import each_sample

    return each_sample(run)


def every_seed(runs: Sequence[KnnRun]) -> list[Block]:
    return seed_table(runs, lambda run: {"mean accuracy": decimal(run.accuracy)})


def accuracy_chart(title: str, run: KnnRun) -> Chart:
    values, ends = run.accuracies, (0.5, len(run.trials) + 0.5)
    series = [
        Series("line", ends, [values.mean()] * 2, "muted", "·", "mean"),
        Series("points", np.arange(1, len(values) + 1), values, glyph="●"),
    ]
    limits = max(0, run.accuracies.min() - 0.02), min(1, run.accuracies.max() + 0.02)
    return Chart(title, "epoch", "accuracy", series, ends, limits, whole_x=True)


def pages(runs: Sequence[KnnRun]) -> list[Page]:
    if runs[0].dataset.typed_points:
        from nntui.methods.knn import typed_report

        return [page("Points", runs, typed_report.blocks, plots=False)]

    def charts() -> list[Block]:
        caption = "The method is the same each time: only the luck of the split differs."
        return [Charts([accuracy_chart(run.dataset.name, run) for run in runs], caption)]

    slow = any(len(run.dataset) * len(run.trials) > QUICK_ROWS_SPLIT for run in runs)
    return [
        page("Results", runs, _results, plots=False),
        *[Page("Splits", charts)] * (not runs[0].dataset.has_test_file),
        page("Scaling", runs, _scaling, plots=slow, slow=slow),
    ]


def _results(run: KnnRun) -> list[Block]:
    name, values, (train, test) = run.dataset.name, run.accuracies, run.trials[0].split
    heading = Heading(f"{name}: {run.settings.k}-NN")
    if run.dataset.has_test_file:
        sizes = [f"on the {counted(len(test), 'row')}", "of the test file"]
        figure = Figure.of(name, "accuracy", run.accuracy, sizes)
        return [heading, Figures([figure]), settings_line(run, ["epochs"])]
    sizes = [f"{counted(len(values), 'split')}, each of", f"{len(train)} + {len(test)} rows"]
    extremes = [f"from {number(values.min(), 4)} to {number(values.max(), 4)}"]
    figures = [
        Figure.of(name, "mean accuracy", run.accuracy, sizes),
        Figure(name, "standard deviation", number(values.std(), 4), "", extremes),
    ]
    rows = [
        [str(at + 1), str((run.settings.seed + at) % 2**32), both(trial.accuracy)]
        for at, trial in enumerate(run.trials)
    ]
    return [
        heading,
        Figures(figures),
        Table(["epoch", "seed", "accuracy"], rows, 0),
        settings_line(run),
    ]


def _scaling(base: KnnRun) -> list[Block]:
    runs = under_each_scale(base)
    shares = np.array([spread_shares(run) for run in runs.values()])
    largest = np.argsort(-shares[0], kind="stable")[:MOST_FEATURES]
    rows = [[base.dataset.feature_names[at], *map(percent, shares[:, at])] for at in largest]
    return [
        Heading(f"{base.dataset.name}: what scaling changes"),
        Table(
            ["scaling", *runs], [["mean accuracy", *(decimal(r.accuracy) for r in runs.values())]]
        ),
        Table(["share of the spread", *runs], rows),
        Paragraph(
            "Without scaling, the feature with the largest numbers decides who is near, whether "
            "or not it says much about the label. Scaling gives each a like range. That is not "
            "always better: it also lifts features that are only noise."
        ),
    ]
