"""Blocks as HTML that takes its colours from the page, so it suits a light or a dark notebook.

The styles are inline, since Jupyter strips style sheets from a notebook that it does not trust.
"""

from collections.abc import Iterator, Sequence
from html import escape

from nntui.plots.palette import on_any_background
from nntui.plots.svg import as_svg
from nntui.report.blocks import Block, Charts, Code, Figures, Heading, Paragraph, Table

TINT = "rgba(128,128,128,.14)"
SIGNS = {"✓": "good", "✗": "bad"}
CELL = "padding:.2em .7em;white-space:pre;border:0;font-variant-numeric:tabular-nums"
MONOSPACE = "font-family:var(--jp-code-font-family,monospace),monospace;font-size:.93em"
PROSE = "max-width:50em;margin:.45em 0;text-align:left"
PRINT = """@page{margin:16mm}@media print{
:root{color-scheme:light}
body{color:#000;background:#fff;margin:0!important;padding:0!important;font-size:10pt}
h1,[role=heading],[role=heading]+p{break-after:avoid}
figure,p,tr,.short{break-inside:avoid}
figure>svg{width:49%}
figure>svg:only-of-type{width:62%}
div{overflow:visible!important}
table{font-size:8.5pt!important}
td,th{white-space:pre-wrap!important;padding:.15em .45em!important}
p,pre,[role=heading],.long{overflow-wrap:anywhere}
}"""
SHORT_TABLE, LONG_CELL = 15, 12  # rows that stay on one sheet; characters that stay on one line
PAPER_WIDTH, WRAPPED_CELL = 105, 20  # characters


def as_html(blocks: Sequence[Block]) -> str:
    body = "\n".join(map(_element, blocks))
    no_maths = "tex2jax_ignore mathjax_ignore"  # a label may hold dollar signs
    return f'<div class="nntui {no_maths}" style="line-height:1.45">{body}</div>'


def as_page(title: str, body: str) -> str:
    """A whole file, which needs nothing else."""
    style = "font-family:system-ui,sans-serif;max-width:62em;margin:2em auto;padding:0 1em"
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width"><meta name="color-scheme" '
        f'content="light dark"><title>{escape(title)}</title>\n<style>{PRINT}</style></head>\n'
        f'<body style="{style}">'
        f'<h1 style="font-size:1.4em">{escape(title)}</h1>\n{body}\n</body></html>\n'
    )


def for_paper(blocks: Sequence[Block]) -> list[Block]:
    """A table too wide for a sheet becomes several, which all start with its first column."""
    return [
        part for each in blocks for part in (_parts(each) if isinstance(each, Table) else [each])
    ]


def _parts(table: Table) -> Iterator[Table]:
    if not table.header:
        yield table
        return
    whole = [table.header, *table.rows]
    widths = [min(max(map(len, column)), WRAPPED_CELL) + 2 for column in zip(*whole, strict=True)]
    groups = [[0]]
    for column in range(1, len(widths)):
        if sum(widths[at] for at in (*groups[-1], column)) > PAPER_WIDTH:
            groups.append([0])
        groups[-1].append(column)
    for group in groups:
        header, *rows = ([row[at] for at in group] for row in whole)
        yield Table(header, rows, sum(at < table.text_columns for at in group))


def folded(summary: str, blocks: Sequence[Block]) -> str:
    """Blocks that show once their summary is clicked."""
    return f"<details><summary>{escape(summary)}</summary>{as_html(blocks)}</details>\n"


def _marked(text: str) -> str:
    """Escaped, with each tick and cross in its colour."""
    text = escape(text)
    for sign, role in SIGNS.items():
        text = text.replace(sign, f'<b style="color:{on_any_background(role)[0]}">{sign}</b>')
    return text


def _cell(text: str) -> str:
    is_command = text.startswith(("nntui ", "nntui."))
    return f'<span style="{MONOSPACE}">{escape(text)}</span>' if is_command else _marked(text)


def _table(table: Table) -> str:
    def row(cells: Sequence[str], tag: str, style: str) -> str:
        sides = ("left" if side == "<" else "right" for side in table.align)
        shown = (
            f'<{tag}{_class("long", len(cell) > LONG_CELL)} style="{CELL};text-align:{side}">'
            f"{_cell(cell)}</{tag}>"
            for cell, side in zip(cells, sides, strict=True)
        )
        return f'<tr style="background:{style}">{"".join(shown)}</tr>'

    head = f"<thead>{row(table.header, 'th', TINT)}</thead>" if table.header else ""
    body = "".join(row(cells, "td", "none") for cells in table.rows)
    style = "border-collapse:collapse;margin:.6em 0;font-size:inherit;table-layout:auto"
    kind = _class("short", len(table.rows) <= SHORT_TABLE)
    return f'<div{kind} style="overflow-x:auto"><table style="{style}">{head}{body}</table></div>'


def _class(name: str, applies: bool) -> str:
    return f' class="{name}"' * applies


def _element(block: Block) -> str:
    match block:
        case Heading(text, minor):
            size = ".9em 0 .3em;font-size:1em" if minor else "1.2em 0 .3em;font-size:1.15em"
            style, level = f"margin:{size};font-weight:600", 4 + minor
            return f'<div role="heading" aria-level="{level}" style="{style}">{_marked(text)}</div>'
        case Paragraph(text, warning):
            rule = f";padding-left:.7em;border-left:3px solid {on_any_background('warning')[0]}"
            return f'<p style="{PROSE}{rule * warning}">{_marked(text)}</p>'
        case Code(text):
            style = f"{PROSE};{MONOSPACE};padding:.5em .7em;white-space:pre-wrap;color:inherit"
            return f'<pre style="{style};background:{TINT}">{escape(text)}</pre>'
        case Table():
            return _table(block)
        case Figures():
            return _table(block.as_table())
        case Charts(charts, caption):
            content = "".join(map(as_svg, charts)) + _element(Paragraph(caption))
            return f'<figure style="margin:.6em 0">{content}</figure>'
