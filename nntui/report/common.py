"""Pieces that the summaries of all algorithms share."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike

from nntui.options import as_text
from nntui.plots.chart import Chart, Series
from nntui.progress import tracked
from nntui.report.blocks import Block, Heading, Page, Paragraph, Table
from nntui.runs import Run
from nntui.text import shortened

RunOf = TypeVar("RunOf", bound=Run)


def settings_line(run: Run, splitting: Sequence[str] = ()) -> Paragraph:
    """`splitting` names the settings that a fixed split leaves with nothing to do."""
    unused = [*(splitting if run.dataset.split else ()), *run.settings.unused]
    shown = [
        f"{name.replace('_', '-')}={as_text(value)}"
        for name, value in run.settings.values().items()
        if value is not None and name not in unused
    ]
    return Paragraph(f"Settings: {', '.join(shown)}.")


def sample_records(
    run: Run, rows: Sequence[int], predicted: Sequence[int]
) -> list[dict[str, object]]:
    classes, labels = run.dataset.classes, run.dataset.labels.tolist()
    return [
        {"row": row, "label": classes[labels[row]], "predicted": classes[guess]}
        for row, guess in zip(rows, predicted, strict=True)
    ]


def sample_heading(run: Run, at: int, row: int) -> Heading:
    """Numbered as for --sample."""
    return Heading(f"{run.dataset.name}: test sample {at + 1}, row {row}")


def vote_sentence(run: Run, row: int, k: int, predicted: int) -> str:
    names = run.dataset.class_names
    text = f"{k}-NN predicts {shortened(names[predicted])}"
    if run.dataset.typed_points:
        return f"{text}."
    truth = run.dataset.labels[row]
    return f"{text}, " + (
        "rightly." if truth == predicted else f"but it is {shortened(names[truth])}."
    )


def seed_table(runs: Sequence[RunOf], results: Callable[[RunOf], dict[str, str]]) -> list[Block]:
    """The answer key: a row for each seed and data set."""
    rows = [[f"{run.settings.seed:04d}", run.dataset.name, *results(run).values()] for run in runs]
    header = ["seed", "data set", *results(runs[0])]
    return [Heading("Results for every birthday"), Table(header, rows, text_columns=2)]


def page(
    title: str,
    runs: Sequence[RunOf],
    blocks: Callable[[RunOf], list[Block]],
    plots: bool = True,
    slow: bool = False,
) -> Page:
    """A page with the same blocks for each data set."""
    return Page(
        title, lambda: [each for part in tracked(blocks, runs) for each in part], plots, slow
    )


def counted_chart(title: str, x_label: str, y_label: str, *series: Series) -> Chart:
    """Lines against a count, such as epochs, with the y axis from 0."""
    top = max(float(np.asarray(each.y).max(initial=0)) for each in series)
    return Chart(title, x_label, y_label, series, None, (0, 1.05 * top), whole_x=True)


def counted_line(values: ArrayLike, role: str = "accent", label: str = "") -> Series:
    return Series("line", np.arange(1, np.size(values) + 1), values, role, label=label)
