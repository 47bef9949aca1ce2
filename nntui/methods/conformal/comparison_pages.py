"""The summary's pages on each label's errors, and on the three predictors."""

import math
from collections.abc import Sequence

import numpy as np

from nntui.engine.conformal.predictions import ByLabel
from nntui.engine.shares import Share
from nntui.methods.conformal import comparison, studies
from nntui.methods.conformal.comparison import FEW_ROWS, FOLDS, SHARES, Outcome, outcome
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.settings import PREDICTORS
from nntui.plots.chart import Chart, Series
from nntui.progress import portion, tracked
from nntui.report.blocks import Block, Charts, Heading, Paragraph, Table
from nntui.text import brief, counted, number, percent, shortened

Runs = Sequence[ConformalRun]


def labels(runs: Runs) -> list[Block]:
    small = all(len(run.dataset) <= FEW_ROWS and not run.dataset.split for run in runs)
    study = studies.by_label_on_all_birthdays if small else studies.by_label
    found = [*zip(runs, tracked(study, runs), strict=True)]
    rows = [row for each in found for row in _label_rows(*each)]
    header = ["data set", "true label", "missed", "set size", "by label: missed", "set size"]
    over = "all 366 birthdays" if small else "this split"
    return [
        Heading(f"Each label's errors at ε {brief(runs[0].settings.epsilon, 6)}, over {over}"),
        Table(header, rows, 2),
        Paragraph(
            "Validity holds on average over the labels, so one that is hard to recognise can be "
            "missed far more often than ε. The two last columns use --label-conditional, which "
            "ranks a sample only among those with the supposed label, and is valid for each."
        ),
        Paragraph(
            "Its price is fewer scores to rank among, so coarser p-values: without smoothing, a "
            "label with n samples is never ruled out at an ε below 1/(n + 1). Sets can grow, but "
            "need not."
        ),
        Charts(
            [_label_chart(*each) for each in found],
            "Counted by label, each bar is near ε or under it, but for chance.",
        ),
    ]


def _label_chart(run: ConformalRun, both: Sequence[ByLabel]) -> Chart:
    names, epsilon = run.dataset.class_names, run.settings.epsilon
    at, ends = np.arange(len(names)), (-0.6, len(names) - 0.4)
    plain, conditional = (each.missed / np.maximum(each.samples, 1) for each in both)
    series = [
        Series("line", ends, [epsilon] * 2, "strong", label=f"ε {brief(epsilon, 6)}"),
        Series("bars", at - 0.18, plain, "class1", "▒", "all together", 0.3),
        Series("bars", at + 0.18, conditional, "class0", "█", "by label", 0.3),
    ]
    limits = ends, (0, 1.15 * max(epsilon, *plain, *conditional))
    return Chart(run.dataset.name, "true label", "missed", series, *limits, x_names=names)


def _label_rows(run: ConformalRun, both: Sequence[ByLabel]) -> list[list[str]]:
    def cells(errors: Share | None, size: Share | None) -> list[str]:
        return [percent(errors.value), number(size.value, 2)] if errors and size else ["", ""]

    def row(label: int | slice) -> list[str]:
        return [c for each in both for c in cells(each.errors(label), each.mean_set_size(label))]

    names = [shortened(name, 12) for name in run.dataset.class_names]
    each = [["", name, *row(label)] for label, name in enumerate(names)]
    return [[run.dataset.name, "all", *row(slice(None))], *each]


def predictors(runs: Runs) -> list[Block]:
    def row(job: tuple[ConformalRun, str]) -> list[str]:
        run, method = job
        if (found := outcome(run, method=method)) is None:
            return [run.dataset.name, method, "", "", "", "not possible"]
        figures = number(found.error_rate, 4), _false_p(found), number(found.set_size, 2)
        return [run.dataset.name, method, *figures, f"{found.distances:,}"]

    with portion(0, 0.2):
        rows = tracked(row, [(run, method) for run in runs for method in PREDICTORS])
    with portion(0.2, 1):
        charts = [each for pair in tracked(_effects, runs) for each in pair]
    settings, splits = runs[0].settings, min(len(comparison.seeds_of(run)) for run in runs)
    header = ["data set", "predictor", "missed", "false p-value", "set size", "distances"]
    return [
        Heading(
            f"The predictors at ε {brief(settings.epsilon, 6)}, over {counted(splits, 'split')}"
        ),
        Table(header, rows, 2),
        Paragraph(
            "Full and inductive are valid. Cross is valid in practice; what is proven is an error "
            "rate of about 2ε at most. The distances are those that each definition asks for."
        ),
        Charts(
            charts,
            "A small calibration set gives coarse p-values, and a large one leaves few samples to "
            "score against. More folds leave more to score against, and cost more distances.",
        ),
    ]


def _false_p(found: Outcome) -> str:
    return number(None if math.isnan(found.false_p_value) else found.false_p_value, 4)


def _effects(run: ConformalRun) -> list[Chart]:
    full = outcome(run, method="full")

    def chart(method: str, name: str, values: Sequence[float], axis: str) -> Chart:
        found = tracked(lambda value: outcome(run, method=method, **{name: value}), values)
        across = [value for value, each in zip(values, found, strict=True) if each]
        up = [each.false_p_value for each in found if each]
        series = [Series("line", across, up, "muted"), Series("points", across, up, glyph="●")]
        level = [full.false_p_value] * 2 if full else []
        series.insert(
            0, Series("line", [0, values[-1]][: len(level)], level, "class1", label="full")
        )
        title, top = f"{run.dataset.name}: {method}", 1.1 * max([*up, *level], default=1.0)
        return Chart(
            title, axis, "average false p-value", series, None, (0, top), method == "cross"
        )

    if len(run.dataset.classes) < 2:
        return []
    with portion(0, 0.3):
        inductive = chart("inductive", "calibration_size", SHARES, "calibration share")
    with portion(0.3, 1):
        return [inductive, chart("cross", "folds", FOLDS, "folds")]
