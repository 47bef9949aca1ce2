"""The summary of k-means: the clusters against the labels, and how the starts compare."""

from collections.abc import Sequence

import numpy as np

from nntui.engine.kmeans import Clustering
from nntui.methods.kmeans.experiment import KMeansRun, commonest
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
    decimal,
)
from nntui.report.common import counted_chart, page, seed_table, settings_line
from nntui.report.summary import Record
from nntui.text import counted, number, percent

OBJECTIVES = {
    "euclidean": "the sum of squared distances",
    "manhattan": "the sum of Manhattan distances",
    "cosine": "the sum of cosine distances",
}
MOST_COLUMNS = 6


def cluster_name(cluster: int) -> str:
    """Letters, as for a spreadsheet's columns, so that they are not taken for row numbers."""
    first, last = divmod(cluster, 26)
    return (chr(64 + first) if first else "") + chr(65 + last)


def fields(run: KMeansRun) -> Record:
    best, counts = run.best, run.label_counts(run.clusters)
    return {
        "objective": best.objective,
        "stopped": "converged" if best.converged else "epoch_limit",
        "epochs_run": len(best.reassigned),
        "purity": run.purity(run.clusters).value,
        "reassigned": list(best.reassigned),
        "objectives": [start.objective for start in run.starts],
        "clusters": [
            {
                "name": cluster_name(at),
                "size": int(own.sum()),
                "centre": best.centres[-1, at].tolist(),
                "shares": dict(zip(run.dataset.classes, (own / own.sum()).tolist(), strict=True)),
            }
            for at, own in enumerate(counts)
        ],
    }


def samples(run: KMeansRun) -> list[Record]:
    pairs = zip(run.dataset.labels.tolist(), run.clusters.tolist(), strict=True)
    return [
        {"row": row, "label": run.dataset.classes[label], "cluster": cluster_name(cluster)}
        for row, (label, cluster) in enumerate(pairs)
    ]


def every_seed(runs: Sequence[KMeansRun]) -> list[Block]:
    def results(run: KMeansRun) -> dict[str, str]:
        purity = decimal(run.purity(run.clusters))
        return {"objective": number(run.best.objective), "purity": purity}

    return seed_table(runs, results)


def reassigned_chart(title: str, start: Clustering) -> Chart:
    """From epoch 2, since the first assigns every sample and would dwarf the rest."""
    counts = start.reassigned[1:]
    steps = np.arange(2, len(counts) + 2)
    series = Series("line", steps, counts, "muted"), Series("points", steps, counts, glyph="●")
    return counted_chart(title, "epoch", "samples reassigned", *series)._replace(whole_y=True)


def pages(runs: Sequence[KMeansRun]) -> list[Page]:
    def charts() -> list[Block]:
        caption = (
            "The best start. Epoch 1 assigns every sample; it stops when an epoch reassigns none."
        )
        return [Charts([reassigned_chart(run.dataset.name, run.best) for run in runs], caption)]

    results = page("Results", runs, _results, plots=False)
    return [results, Page("Reassignments", charts), page("Starts", runs, _starts)]


def _results(run: KMeansRun) -> list[Block]:
    best, name, purity = run.best, run.dataset.name, run.purity(run.clusters)
    among = f"the best of {counted(len(run.starts), 'start')}"
    notes = [OBJECTIVES[run.settings.distance], among]
    meaning = ["samples with the commonest", "label of their cluster"]
    figures = [
        Figure(name, "objective", number(best.objective), "", notes),
        Figure.of(name, "purity", purity, meaning),
    ]
    ending = "No assignment changed in" if best.converged else "It was still moving at the limit,"
    return [
        Heading(f"{name}: {counted(run.settings.k, 'cluster')}"),
        Figures(figures),
        _shares(run),
        Paragraph(f"{ending} epoch {len(best.reassigned)}. The labels played no part."),
        settings_line(run),
    ]


def _shares(run: KMeansRun) -> Table:
    counts, names = run.label_counts(run.clusters), run.dataset.class_names
    rows = [[cluster_name(at), str(own.sum())] for at, own in enumerate(counts)]
    for row, own in zip(rows, counts / counts.sum(axis=1, keepdims=True), strict=True):
        if len(names) <= MOST_COLUMNS:
            row += map(percent, own)
        else:
            row.append(", ".join(f"{names[k]} {percent(share)}" for k, share in commonest(own, 3)))
    shares = names if len(names) <= MOST_COLUMNS else ["commonest labels"]
    return Table(["cluster", "size", *shares], rows)


def _starts(run: KMeansRun) -> list[Block]:
    rows = [
        [str(at), str(len(each.reassigned)), number(each.objective), "best" * (each is run.best)]
        for at, each in enumerate(run.starts, start=1)
    ]
    return [
        Heading(f"{run.dataset.name}: every start"),
        Table(["start", "epochs", "objective", ""], rows, 0),
        Paragraph(
            "Each start ends where no single step helps. One that ends higher than another is "
            "stuck, and even the best may not be the lowest there is."
        ),
    ]
