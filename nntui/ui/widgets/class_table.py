"""The class, a student to a row."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from nntui.marking.grades import Graded
from nntui.marking.review_view import class_row
from nntui.ui.theme import painter
from nntui.views.lines import line

MARK_WIDTH, SIGN_WIDTH, MOST_SIGNS = 5, 2, 8


class ClassTable(ScrollView, can_focus=False, inherit_bindings=False):
    """Its screen's keys move it, so that the help and the line of keys know them.

    A `DataTable` would draw every row again whenever its cursor moved. This keeps them.
    """

    COMPONENT_CLASSES = {"class-table--header", "class-table--cursor"}

    def __init__(self) -> None:
        super().__init__(classes="boxed")
        self._grades: Sequence[Graded] = ()
        self._row, self._widths = 0, (0, 0, 0)
        self._strips: dict[tuple[int, bool], tuple[Graded, Strip]] = {}

    def show(self, grades: Sequence[Graded], row: int, width: int) -> None:
        signs = min(max(len(each.marked.asked) for each in grades), MOST_SIGNS)
        if (widths := (width - signs - MARK_WIDTH, signs, MARK_WIDTH)) != self._widths:
            self._strips.clear()
        self._grades, self._row, self._widths = grades, row, widths
        self.virtual_size = Size(width, len(grades) + 1)
        self._follow_cursor()
        self.refresh()

    def _follow_cursor(self) -> None:
        if self.size:  # the header covers the first line in view
            rows = Region(0, self._row, 1, 2)
            self.scroll_to_region(rows, animate=False, force=True, immediate=True)

    def on_resize(self) -> None:
        self._follow_cursor()

    def notify_style_update(self) -> None:
        super().notify_style_update()
        self._strips.clear()

    def render_line(self, y: int) -> Strip:
        if y == 0:
            names = "  student", "", "mark".rjust(MARK_WIDTH)
            style = self.get_component_rich_style("class-table--header")
            return self._strip([*map(line, names)], style)
        if (row := y - 1 + int(self.scroll_y)) >= len(self._grades):
            return Strip.blank(self.size.width, self.rich_style)
        graded, key = self._grades[row], (row, row == self._row)
        if key not in self._strips or self._strips[key][0] is not graded:
            cursor = self.get_component_rich_style("class-table--cursor")
            style = (cursor if row == self._row else self.rich_style) + Style(meta={"row": row})
            cells = class_row(graded, self._widths[0] - SIGN_WIDTH - 1)
            self._strips[key] = graded, self._strip(cells, style)
        return self._strips[key][1]

    def _strip(self, cells: list[Text], style: Style) -> Strip:
        for cell, width in zip(cells, self._widths, strict=True):
            cell.truncate(width, pad=True)
        strip = Strip(line(*cells).render(painter(self.app.current_theme.dark)))
        return strip.apply_style(style).adjust_cell_length(self.size.width, self.rich_style)

    async def on_click(self, event: events.Click) -> None:
        if (row := event.style.meta.get("row", -1)) >= 0:
            await self.screen.run_action(f"go_to_row({row})")
