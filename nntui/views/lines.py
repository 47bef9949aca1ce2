"""Small pieces of styled text. Styles are roles, such as "muted", which a theme turns into colour.

Users' text only ever enters as the plain part of a `Text`, so it is never read as markup.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from rich.console import Console
from rich.style import Style
from rich.text import Text

from nntui.datasets import Dataset
from nntui.plots.chart import FADED, Chart, Span, class_role, class_shape
from nntui.plots.draw import draw, legend_lines
from nntui.text import cells, shortened

Piece = str | Text | tuple[str, str]
Draw = Callable[[int, int], Sequence[Text]]
BLOCKS = "▁▂▃▄▅▆▇█"
TALL_CHART = 13  # lines
_WRAPPER = Console(width=80)


class Panel(NamedTuple):
    title: str
    draw: Draw  # (width, height) to lines; more lines than fit can be scrolled
    note: str = ""
    pinned: int = 0  # header lines that do not scroll


def line(*pieces: Piece) -> Text:
    return Text.assemble(*pieces, end="")


def wrap(text: Text | str, width: int) -> list[Text]:
    return list(line(text).wrap(_WRAPPER, max(width, 4)))


def prose(title: str, *paragraphs: Text | str) -> Panel:
    return Panel(title, lambda width, _: [row for each in paragraphs for row in wrap(each, width)])


def name_of(dataset: Dataset, label: int, width: int = 14) -> str:
    """A long name keeps its end, which is often all that tells it from the others."""
    name = dataset.class_names[label]
    if width < 10 or cells(name) <= width:
        return shortened(name, width)
    return shortened(name, width - cells(name[-3:])) + name[-3:]


def badge(dataset: Dataset, label: int, width: int = 14) -> Text:
    """A class by its shape, colour and name."""
    name = f" {name_of(dataset, label, width)}" if width else ""
    return line((class_shape(label) + name, class_role(label)))


def verdict(right: bool, text: str) -> Text:
    return line((f"✓ {text}", "good") if right else (f"✗ {text}", "bad"))


def clickable(text: Text, action: str) -> Text:
    text.stylize(Style(meta={"action": action}))
    return text


def columns(
    rows: Sequence[Sequence[Piece]], align: str, gap: int = 2, within: int | None = None
) -> list[Text]:
    """Rows as aligned columns; `align` has a < or a > for each. The first row is the header.

    The gap narrows to one cell if that is what it takes to stay `within` a width.
    """
    cells = [[each if isinstance(each, Text) else line(each) for each in row] for row in rows]
    sizes = [[cell.cell_len for cell in row] for row in cells]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    if within is not None and sum(width + gap for width in widths if width) - gap > within:
        gap = 1
    lines = []
    for row, row_sizes in zip(cells, sizes, strict=True):
        pieces: list[Piece] = []
        for cell, size, width, side in zip(row, row_sizes, widths, align, strict=True):
            pad, after = " " * (width - size), " " * gap * (width > 0)
            pieces += [cell, pad + after] if side == "<" else [pad, cell, after]
        lines.append(line(*pieces))
        lines[-1].rstrip()
    lines[0].stylize_before("muted")
    return lines


def bar(share: float, width: int) -> str:
    """A horizontal bar, in halves of a cell, that is never quite empty."""
    whole, half = divmod(max(1, round(share * width * 2)), 2)
    return "━" * whole + "╸" * half


def sparkline(values: Sequence[float], top: float) -> str:
    return "".join(BLOCKS[min(7, int(8 * value / (top or 1)))] for value in values)


def chart_lines(chart: Chart, width: int, height: int, axes: bool = True) -> list[Text]:
    return [line(*map(_styled, spans)) for spans in draw(chart, width, height, axes)]


def _styled(span: Span) -> Piece:
    text, role = span
    if not role.startswith(FADED):
        return span
    faded = line((text, role.removeprefix(FADED)))
    faded.stylize("dim")
    return faded


def chart_panel(chart: Chart) -> Panel:
    """A short panel puts both axis labels on one line, to leave room for the canvas."""

    def lines(width: int, height: int) -> list[Text]:
        if not any(np.size(each.x) for each in chart.series):
            return [line(("Nothing to plot yet.", "muted"))]
        if height >= TALL_CHART:
            return chart_lines(chart, width, height)
        labels = line((f"↑ {chart.y_label}  → {chart.x_label}   ", "muted"))
        legend = [line(*spans) for spans in legend_lines(chart, width, most=1)]
        if legend and labels.cell_len + legend[0].cell_len - 2 <= width:
            labels = line(labels, legend.pop())
        labels.rstrip()
        return [labels, *chart_lines(chart, width, height - 1 - len(legend), axes=False), *legend]

    return Panel(chart.title, lines)
