"""A summary's blocks as widgets."""

from collections.abc import Iterator, Sequence

from textual.containers import Horizontal, Vertical
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Digits

from nntui.plots.chart import Chart
from nntui.report.blocks import Block, Charts, Code, Figure, Figures, Heading, Paragraph, Table
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line, verdict
from nntui.views.pages import table_panel
from nntui.views.panel import Panel, Scatter, chart_panel, prose


def block_widgets(blocks: Sequence[Block]) -> Iterator[Widget]:
    for block in blocks:
        match block:
            case Heading(text):
                yield PanelView(prose("", line((text, "key"))), classes="text heading")
            case Paragraph(text) if text.startswith(("✓ ", "✗ ")):
                yield PanelView(prose("", verdict(text[0] == "✓", text[2:])), classes="text")
            case Paragraph(text, warning):
                styled = line((f"! {text}", "callout") if warning else text)
                yield PanelView(prose("", styled), classes="text" if warning else "text spaced")
            case Code(text):
                lines = (line((each, "accent")) for each in text.splitlines())
                yield PanelView(prose("", *lines), classes="text spaced code")
            case Table():
                yield PanelView(table_panel(block), classes="text spaced")
            case Figures(figures):
                for first in range(0, len(figures), 2):
                    yield Horizontal(*map(_card, figures[first : first + 2]), classes="cards")
            case Charts(charts, caption):
                for first in range(0, len(charts), 2):
                    panels = map(_chart_panel, charts[first : first + 2])
                    views = [PanelView(panel, classes="boxed") for panel in panels]
                    flat = all(each.flat for each in charts[first : first + 2])
                    yield Horizontal(*views, classes="charts" + " flat" * flat)
                yield PanelView(prose("", caption), classes="text")


def _chart_panel(chart: Chart) -> Panel:
    if not chart.flat:
        return chart_panel(chart)
    return Panel(chart.title, Scatter(chart, [each for each in chart.series if each.label]))


def _card(figure: Figure) -> Widget:
    exact = line((f"\n= {figure.exact}" if figure.exact else "", "strong"))
    beside = PanelView(prose("", exact))
    is_number = figure.value[-1].isdigit() and "e" not in figure.value
    as_text = prose("", line("\n", (figure.value, "key")))
    value = Digits(figure.value) if is_number else PanelView(as_text)
    notes = PanelView(prose("", *(line((note, "muted")) for note in figure.notes)), classes="notes")
    card = Vertical(Horizontal(value, beside), notes, classes="card boxed")
    card.border_title = Content(f"{figure.group}: {figure.name}")
    return card
