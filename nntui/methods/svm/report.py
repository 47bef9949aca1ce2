"""The support vector machine's summary: the optimum, and the effect of C."""

from collections.abc import Sequence

import numpy as np

from nntui.methods.shared import two_class_report as two_class
from nntui.methods.shared.folds import folds_table
from nntui.methods.svm.experiment import SvmRun, cost_of, final_margins, under_each_cost
from nntui.plots.chart import Series
from nntui.report.blocks import Block, Charts, Figure, Heading, Page, Paragraph, Table
from nntui.report.common import counted_chart, page, settings_line
from nntui.report.summary import Record
from nntui.text import brief, counted, number

samples, every_seed = two_class.samples, two_class.every_seed
QUICK_CELLS = 200_000


def fields(run: SvmRun) -> Record:
    last = run.whole.model.steps[-1]
    return {
        "objective": last.objective,
        "support_vectors": final_margins(run).support_count,
        "margin_width": last.width,
        **two_class.shared_fields(run),
        **two_class.hyperplane_fields(last.hyperplane),
    }


def pages(runs: Sequence[SvmRun]) -> list[Page]:
    slow = any(run.dataset.features.size * len(run.judged) > QUICK_CELLS for run in runs)
    return [page("Results", runs, _results, plots=False), page("C", runs, _costs, slow=slow)]


def _results(run: SvmRun) -> list[Block]:
    steps, where, name = run.whole.model.steps, final_margins(run), run.dataset.name
    last, source = steps[-1], ", all rows" * bool(run.folds)
    reached = f"the optimum, after {counted(len(steps), 'step')}"
    kinds = [f"{where.on_margin} on the margin's edge, {where.inside} inside"]
    kinds += [f"{where.wrong_side} on the wrong side"]
    figures = [
        Figure(
            name, f"objective{source}", number(last.objective), "", ["½‖w‖² + C·Σ hinge", reached]
        ),
        Figure(name, f"support vectors{source}", str(where.support_count), "", kinds),
        Figure(name, "margin width", number(last.width), "", ["2/‖w‖"]),
    ]
    return [
        *two_class.headline(run, *figures[: 2 if run.folds else 3]),
        *folds_table(run, "objective", lambda fit: number(fit.model.steps[-1].objective)),
        *two_class.weights_table(run, last.hyperplane),
        settings_line(run),
    ]


def _costs(base: SvmRun) -> list[Block]:
    runs = under_each_cost(base)
    counts = [final_margins(run).support_count for run in runs]
    rows = [
        [brief(cost_of(run), 6), number(run.whole.model.steps[-1].width), str(count)]
        + [number(e, 4) for e in (run.training_error, run.validation_error) if e is not None]
        for run, count in zip(runs, counts, strict=True)
    ]
    header = ["C", "margin width", "support vectors", "training error", "validation error"]
    powers = np.log10([cost_of(run) for run in runs])
    series = Series("line", powers, counts, "muted"), Series("points", powers, counts, glyph="●")
    return [
        Heading(f"{base.dataset.name}: the effect of C"),
        Table(header[: len(rows[0])], rows, 0),
        Paragraph(
            "A small C makes it cheap to lie inside the margin, so the margin is wide and many "
            "samples hold it. A large C narrows it, to fit the training rows."
        ),
        Charts(
            [counted_chart(base.dataset.name, "log₁₀ C", "support vectors", *series)],
            "Only the support vectors decide the hyperplane.",
        ),
    ]
