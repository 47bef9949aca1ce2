"""Parts of a summary as panels."""

from nntui.report.blocks import Charts, Figures, Page, Table
from nntui.report.text import table_lines
from nntui.views.lines import Panel, chart_panel, line, prose


def table_panel(table: Table, title: str = "") -> Panel:
    header, *rows = table_lines(table)
    lines = [line((header, "muted")), *map(line, rows)]
    return Panel(title, lambda width, height: lines, pinned=1)


def page_panel(page: Page) -> Panel:
    """The first chart, set of figures or table on a page."""
    for block in page.build():
        match block:
            case Charts(charts):
                return chart_panel(charts[0])
            case Figures(figures):
                rows = [[each.group, each.name, each.value, each.exact] for each in figures]
                return table_panel(Table(["", "", "value", "exactly"], rows, 2), page.title)
            case Table():
                return table_panel(block, page.title)
    return prose(page.title, "This page has nothing to show for these data.")
