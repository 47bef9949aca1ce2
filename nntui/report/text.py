"""Blocks as plain text and as Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from nntui.plots.chart import Chart
from nntui.report.blocks import Block, Charts, Code, Figures, Heading, Paragraph, Table
from nntui.text import aligned, cells

WIDTH, CHART_HEIGHT, NUMBER_LINE = 78, 18, 7


def as_text(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(map(str.rstrip, _text_lines(block))) for block in blocks) + "\n"


def as_markdown(blocks: Sequence[Block]) -> str:
    return "\n\n".join("\n".join(_markdown_lines(block)) for block in blocks) + "\n"


def _table_lines(table: Table) -> Iterator[str]:
    rows = [table.header, *table.rows] if table.header else table.rows
    return map("".join, aligned(rows, table.align, cells))


def _wrapped(text: str) -> list[str]:
    return textwrap.wrap(text, WIDTH, break_long_words=False, break_on_hyphens=False)


def _chart_lines(chart: Chart) -> list[str]:
    from nntui.plots.draw import draw  # plotext is slow to import

    lines = draw(chart, WIDTH, NUMBER_LINE if chart.flat else CHART_HEIGHT)
    return [chart.title, *("".join(text for text, _ in line).rstrip() for line in lines)]


def _text_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text):
            yield from (text, "-" * min(cells(text), WIDTH))
        case Paragraph(text, warning):
            yield from _wrapped(f"! {text}" if warning else text)
        case Code(text):
            yield textwrap.indent(text, "    ")
        case Table():
            yield from _table_lines(block)
        case Figures():
            yield from _table_lines(block.as_table())
        case Charts(charts, caption):
            for chart in charts:
                yield from (*_chart_lines(chart), "")
            yield from _wrapped(caption)


def _escaped(text: str) -> str:
    """Users' text must not turn into markup, HTML, a link, mathematics or a table's border."""
    text = re.sub(r"[\\`*\[\]<>|~&$#@]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)
    return re.sub(r":(?=//)|(?<=www)\.|^[-+](?= )", r"\\\g<0>", text)


def _markdown_lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, minor):
            yield f"##{'#' * minor} {_escaped(text)}"
        case Paragraph(text, warning):
            yield f"> **{_escaped(text)}**" if warning else _escaped(text)
        case Code(text):
            yield textwrap.indent(text, "    ")
        case Table(header, rows, text_columns):
            rule = ["---" if column < text_columns else "--:" for column in range(len(header))]
            lines = [[_escaped(cell) for cell in row] for row in (header, *rows)]
            yield from (f"| {' | '.join(line)} |" for line in (lines[0], rule, *lines[1:]))
        case Figures():
            yield from _markdown_lines(block.as_table(("data set", "result", "value")))
        case Charts(charts, caption):
            yield from (_escaped(caption), "")
            # An indented block has no fence that a label could close.
            for chart in charts:
                yield from (*(f"    {line}".rstrip() for line in _chart_lines(chart)), "")
