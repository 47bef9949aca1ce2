"""The parts of a summary. The app, the text report and Markdown each lay out the same blocks."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from nntui.engine.shares import Share
from nntui.plots.chart import Chart
from nntui.text import number


class Heading(NamedTuple):
    text: str
    minor: bool = False  # under another heading


class Paragraph(NamedTuple):
    text: str
    warning: bool = False


class Code(NamedTuple):
    """Lines to be copied, or quoted, exactly as they are."""

    text: str


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[str]]
    text_columns: int = 1  # these are aligned left, and the numbers after them right

    @property
    def align(self) -> str:
        return ("<" * self.text_columns).ljust(len(self.header or self.rows[0]), ">")


class Figure(NamedTuple):
    """A headline result."""

    group: str
    name: str
    value: str
    exact: str = ""
    notes: Sequence[str] = ()

    @staticmethod
    def of(group: str, name: str, share: Share | None, notes: Sequence[str]) -> "Figure":
        return Figure(group, name, decimal(share), fraction(share), notes)


class Figures(NamedTuple):
    figures: Sequence[Figure]

    def as_table(self, header: Sequence[str] = ()) -> Table:
        rows = [
            [f.group, f.name, " = ".join(filter(None, [f.value, f.exact]))] for f in self.figures
        ]
        return Table(header, rows, text_columns=3)


class Charts(NamedTuple):
    charts: Sequence[Chart]
    caption: str


Block = Heading | Paragraph | Code | Table | Figures | Charts


class Page(NamedTuple):
    title: str
    build: Callable[[], list[Block]]
    plots: bool = True  # a report has it only with --plots
    on_request: bool = False  # the app waits to be asked before it starts
    in_report: bool = True


def fraction(share: Share | None) -> str:
    return f"{round(share.part, 2)}/{share.whole}" if share else ""


def decimal(share: Share | None) -> str:
    return number(share.value if share else None, 4)


def both(share: Share | None) -> str:
    return f"{decimal(share)} = {fraction(share)}" if share else decimal(share)


def fraction_first(share: Share) -> str:
    return f"{fraction(share)} = {decimal(share)}"
