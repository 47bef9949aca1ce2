"""Reports: text, JSON, CSV and Markdown. No terminal is needed."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, cast

from nntui.algorithms import Algorithm
from nntui.experiments.base import Request, Run
from nntui.progress import portion, tracked
from nntui.report.blocks import Block, Heading, Page, Paragraph, Table
from nntui.text import brief

FORMATS = ("text", "json", "csv", "markdown")
Record = dict[str, object]


class Summary(Protocol):
    """What each algorithm's module in this package offers."""

    def fields(self, run: Run) -> Record: ...
    def samples(self, run: Run) -> list[Record]: ...
    def pages(self, runs: Sequence[Run]) -> list[Page]: ...
    def every_seed(self, runs: Sequence[Run]) -> list[Block]: ...


class Layout(NamedTuple):
    format: str = "text"
    samples: bool = False
    plots: bool = False


def summary_of(algorithm: Algorithm) -> Summary:
    return cast(Summary, algorithm.module("report"))


def report(request: Request, layout: Layout, seeds: Sequence[int] | None = None) -> str:
    """Run the request, for its own seed or for each of `seeds`, and write up the results."""
    summary, share = summary_of(request.algorithm), 0.2 if layout.plots else 1.0
    with portion(0, share):
        runs = request.runs_for(seeds) if seeds else request.runs()
    if layout.format in ("json", "csv"):
        return _as_data(summary, runs, layout)
    with portion(share, 1):
        blocks = summary.every_seed(runs) if seeds else _pages(summary.pages(runs), layout)
    blocks += [Paragraph(note) for dataset in request.datasets for note in dataset.notes]
    for run in runs if layout.samples else ():
        blocks += [
            Heading(f"Samples: {run.dataset.name}, seed {run.settings.seed}"),
            table_of(_sample_rows(summary, run)),
        ]
    return as_document(blocks, layout.format)


def as_document(blocks: Sequence[Block], format: str) -> str:
    from nntui.report.text import as_markdown, as_text

    return as_markdown(blocks) if format == "markdown" else as_text(blocks)


def table_of(records: Sequence[Record]) -> Table:
    def cell(value: object) -> str:
        return brief(value, 4) if isinstance(value, float) else "" if value is None else str(value)

    header = list(records[0])
    return Table(header, [[cell(record[key]) for key in header] for record in records], 0)


def _pages(pages: list[Page], layout: Layout) -> list[Block]:
    def build(page: Page) -> list[Block]:
        if not page.in_report:
            return [Paragraph(f"{page.title}: left out, since it is slow on data this large.")]
        return page.build()

    wanted = [page for page in pages if layout.plots or not page.plots]
    return [block for blocks in tracked(build, wanted) for block in blocks]


def _sample_rows(summary: Summary, run: Run) -> list[Record]:
    """Samples as flat rows: the p-values get a column for each label."""
    rows = summary.samples(run)
    for row in rows:
        p_values = cast(list[float], row.pop("p_values", []))
        row.update(zip((f"p({label})" for label in run.dataset.classes), p_values, strict=False))
    return rows


def _as_data(summary: Summary, runs: list[Run], layout: Layout) -> str:
    from nntui.report.data import as_csv, as_json, scalars

    records: list[Record] = []
    for run in runs:
        identity: Record = {"dataset": run.dataset.name, "seed": run.settings.seed}
        fields = identity | summary.fields(run)
        if layout.format == "json":
            fields |= {"settings": run.settings.values(), "notes": list(run.dataset.notes)}
            records.append(fields | ({"samples": summary.samples(run)} if layout.samples else {}))
        elif layout.samples:
            records += [identity | row for row in _sample_rows(summary, run)]
        else:
            records.append(scalars(fields) | run.settings.values())
    return as_json(runs=records) if layout.format == "json" else as_csv(records)
