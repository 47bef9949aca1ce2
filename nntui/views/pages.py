"""Parts of a summary as panels."""

from nntui.report.blocks import Charts, Figures, Page, Table
from nntui.views.panel import Grid, Panel, chart_panel, prose


def table_panel(table: Table, title: str = "") -> Panel:
    return Panel(title, Grid(table.header, table.rows, table.align), pinned=1)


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
