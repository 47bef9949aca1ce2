"""A method's results as text, Markdown, HTML, JSON or CSV."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar, cast, runtime_checkable

from nntui.progress import tracked
from nntui.report.blocks import Block, Charts, Heading, Page, Paragraph, Table
from nntui.runs import Run
from nntui.text import brief

FORMATS = ("text", "json", "csv", "markdown", "html")
MOST_WORKED = 100  # test samples of a data set whose working is written out
Record = dict[str, object]


RunOf = TypeVar("RunOf", bound=Run, contravariant=True)


class Summary(Protocol[RunOf]):
    """The functions of a method's `report.py`."""

    def fields(self, run: RunOf) -> Record: ...
    def samples(self, run: RunOf) -> list[Record]: ...
    def pages(self, runs: Sequence[RunOf]) -> list[Page]: ...
    def every_seed(self, runs: Sequence[RunOf]) -> list[Block]: ...


@runtime_checkable
class ShowsWorking(Protocol):
    """A `report.py` may also give each test sample's working, one sample at a time."""

    def working(self, run: Any, with_pictures: bool) -> Iterator[list[Block]]: ...


class Layout(NamedTuple):
    format: str = "text"
    samples: bool = False
    plots: bool = False
    title: str = "nntui"  # of an HTML page


def write_up(summary: Summary[RunOf], runs: list[RunOf], layout: Layout, every_seed: bool) -> str:
    if layout.format in ("json", "csv"):
        return _as_data(summary, runs, layout)
    blocks = summary.every_seed(runs) if every_seed else _pages(summary.pages(runs), layout)
    datasets = dict.fromkeys(run.dataset for run in runs)
    blocks += [Paragraph(note) for dataset in datasets for note in dataset.notes]
    for run in runs if layout.samples else ():
        blocks += [
            Heading(f"Samples: {run.dataset.name}, seed {run.settings.seed}"),
            table_of(_sample_rows(summary, run)),
        ]
    if layout.samples and layout.format in ("html", "markdown") and not every_seed:
        blocks += [block for run in runs for block in _working(summary, run, layout)]
    if layout.format == "html":
        from nntui.report.html import as_html, as_page, for_paper

        return as_page(layout.title, as_html(for_paper(blocks)))
    return as_document(blocks, layout.format)


def as_document(blocks: Sequence[Block], format: str) -> str:
    from nntui.report.text import as_markdown, as_text

    return as_markdown(blocks) if format == "markdown" else as_text(blocks)


def table_of(records: Sequence[Record]) -> Table:
    def cell(value: object) -> str:
        return brief(value, 4) if isinstance(value, float) else "" if value is None else str(value)

    header = list(records[0])
    return Table(header, [[cell(record[key]) for key in header] for record in records], 0)


def _working(summary: Summary[RunOf], run: RunOf, layout: Layout) -> list[Block]:
    if not isinstance(summary, ShowsWorking):
        return []
    samples = summary.working(run, with_pictures=layout.format == "html")
    worked = tracked(lambda _: next(samples, []), range(MOST_WORKED))
    limit = f"Only the first {MOST_WORKED} test samples are here. --sample N opens any in the app."
    return [
        Heading(f"Working: {run.dataset.name}, seed {run.settings.seed}"),
        *[Paragraph(limit)] * bool(next(samples, None)),
        *(block for blocks in worked for block in blocks),
    ]


def left_out(page: Page) -> str:
    return f"{page.title}: left out, since it is slow on data this large."


def _pages(pages: list[Page], layout: Layout) -> list[Block]:
    def build(page: Page) -> list[Block]:
        if not page.in_report:
            return [Paragraph(left_out(page))]
        blocks = page.build()
        is_bare = layout.format == "html" and blocks and isinstance(blocks[0], Charts)
        return [Heading(page.title), *blocks] if is_bare else blocks

    wanted = [page for page in pages if layout.plots or not page.plots]
    return [block for blocks in tracked(build, wanted) for block in blocks]


def _sample_rows(summary: Summary[RunOf], run: RunOf) -> list[Record]:
    """Samples as flat rows: the p-values get a column for each label."""
    rows = summary.samples(run)
    for row in rows:
        if p_values := cast(list[float], row.pop("p_values", [])):
            row.update(zip((f"p({each})" for each in run.dataset.classes), p_values, strict=False))
    return rows


def _as_data(summary: Summary[RunOf], runs: list[RunOf], layout: Layout) -> str:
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
