"""A panel holds charts, tables and prose as data, and can lay them out as lines."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple, cast

from rich.text import Text

from nntui.plots.chart import Chart, Series
from nntui.plots.draw import draw, legend_lines, legend_sign
from nntui.text import aligned
from nntui.views.lines import Piece, clickable, line, wrap

TALL_CHART, TALL_SCATTER, NUMBER_LINE = 13, 11, 4  # heights, in lines
NARROW = 34  # columns, too few for a title that names both axes


class Prose(NamedTuple):
    text: Text | str


class Grid(NamedTuple):
    """A table of styled cells."""

    header: Sequence[Piece]
    rows: Sequence[Sequence[Piece]]
    align: str  # a < or a > for each column
    gap: int | None = 2  # None for 2 where there is room, and otherwise 1
    actions: Sequence[str] = ()  # what a click on each row does


class Scatter(NamedTuple):
    """A chart whose axes are named in the panel's title. A short panel explains only `key`."""

    chart: Chart
    key: Sequence[Series]


Part = Text | Prose | Grid | Chart | Scatter  # a `Text` is one line
Body = Part | Sequence[Part]


class Panel(NamedTuple):
    title: str
    body: Body | Callable[[int, int], Body]  # it may depend on the width and the height
    note: str = ""
    pinned: int = 0  # header lines that do not scroll
    stacked: Sequence[Chart] = ()  # the charts that the body draws one above another

    @property
    def chart(self) -> Chart | None:
        """A chart takes whatever room it is given, and can be saved as a figure."""
        body = self.body.chart if isinstance(self.body, Scatter) else self.body
        return body if isinstance(body, Chart) else None

    @property
    def charts(self) -> list[Chart]:
        """Those that can be saved as figures."""
        return [each for each in (self.chart, *self.stacked) if each and not each.is_empty]

    def parts(self, width: int, height: int) -> Sequence[Part]:
        body = self.body(width, height) if callable(self.body) else self.body
        return body if isinstance(body, list) else [cast(Part, body)]

    def height(self, width: int, most: int) -> int:
        """The lines that it needs, without the work of aligning its tables."""
        return sum(
            len(part.rows) + bool(part.header)
            if isinstance(part, Grid)
            else len(lines_of(part, width, most))
            for part in self.parts(width, most)
        )

    def lines(self, width: int, height: int) -> list[Text]:
        """More lines than fit can be scrolled."""
        return [row for part in self.parts(width, height) for row in lines_of(part, width, height)]


def prose(title: str, *paragraphs: Text | str) -> Panel:
    return Panel(title, [Prose(each) for each in paragraphs])


def chart_panel(chart: Chart) -> Panel:
    return Panel(chart.title, chart)


def lines_of(part: Part, width: int, height: int = 0) -> list[Text]:
    match part:
        case Prose(text):
            return wrap(text, width)
        case Grid():
            return _grid_lines(part, width)
        case Chart():
            return _chart_lines(part, width, height)
        case Scatter(chart, key):
            if width > NARROW or height < TALL_CHART:
                chart = chart._replace(x_label="", y_label="")
            return _scatter_lines(chart, key, width, height)
    return [part]


def _grid_lines(grid: Grid, width: int) -> list[Text]:
    rows = [grid.header, *grid.rows] if grid.header else grid.rows
    cells = [[each if isinstance(each, Text) else line(each) for each in row] for row in rows]
    within = math.inf if grid.gap else width
    padded = aligned(cells, grid.align, lambda cell: cell.cell_len, grid.gap or 2, within)
    lines = [line(*pieces) for pieces in padded]
    for each in lines:
        each.rstrip()
    if grid.header:
        lines[0].stylize_before("muted")
    for each, action in zip(lines[bool(grid.header) :], grid.actions, strict=False):
        clickable(each, action)
    return lines


def _chart_lines(chart: Chart, width: int, height: int) -> list[Text]:
    """A short panel puts both axis labels on one line, to leave room for the canvas."""
    if chart.is_empty:
        return [line(("Nothing to plot yet.", "muted"))]
    if height >= TALL_CHART or chart.bare:
        return _drawn(chart, width, height)
    labels = line((f"↑ {chart.y_label}  → {chart.x_label}   ", "muted"))
    legend = [line(*spans) for spans in legend_lines(chart, width, most=1)]
    if legend and labels.cell_len + legend[0].cell_len - 2 <= width:
        labels = line(labels, legend.pop())
    labels.rstrip()
    return [labels, *_drawn(chart, width, height - 1 - len(legend), axes=False), *legend]


def _scatter_lines(chart: Chart, key: Sequence[Series], width: int, height: int) -> list[Text]:
    if height >= TALL_SCATTER and not chart.flat:
        return _drawn(chart, width, height)
    signs = line(*(line((legend_sign(s), s.role), (f" {s.label}  ", "muted")) for s in key))
    canvas = min(height - bool(key), NUMBER_LINE if chart.flat else height)
    spare = max(0, height - canvas - 1)
    drawn = _drawn(chart, width, canvas, axes=False)
    return [*[line()] * (spare // 2), *drawn, *[line()] * (spare - spare // 2), signs][:height]


def _drawn(chart: Chart, width: int, height: int, axes: bool = True) -> list[Text]:
    lines = [line(*spans) for spans in draw(chart, width, height, axes)]
    for each in lines:
        each.rstrip_end(width)
    return lines
