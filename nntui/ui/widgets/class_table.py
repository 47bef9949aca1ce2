"""The class, a student to a row."""

from collections.abc import Sequence

from rich.text import Text
from textual import events
from textual.coordinate import Coordinate
from textual.widgets import DataTable

from nntui.marking.grades import Graded
from nntui.marking.review_view import class_row
from nntui.ui.theme import painter

MARK_WIDTH, SIGN_WIDTH, MOST_SIGNS = 5, 2, 8


class ClassTable(DataTable[Text], can_focus=False, inherit_bindings=False):
    """Its screen's keys move it, so that the help and the line of keys know them."""

    def __init__(self) -> None:
        super().__init__(
            cursor_type="row",
            cursor_foreground_priority="renderable",
            cell_padding=0,
            classes="boxed",
        )
        self._shown: Sequence[Graded] = ()
        self._look: object = None

    def show(self, grades: Sequence[Graded], row: int, width: int) -> None:
        """Only rows that have changed are made again."""
        signs = min(max(len(each.marked.asked) for each in grades), MOST_SIGNS)
        name_width = width - SIGN_WIDTH - 1 - signs - MARK_WIDTH
        if (look := (len(grades), name_width, signs, self.app.theme)) != self._look:
            self.clear(columns=True)
            self.add_column("  student", width=SIGN_WIDTH + name_width + 1)
            self.add_column("", width=signs)
            self.add_column("mark".rjust(MARK_WIDTH), width=MARK_WIDTH)
            self.add_rows(self._cells(each, name_width) for each in grades)
        else:
            for at, (old, new) in enumerate(zip(self._shown, grades, strict=True)):
                for column, cell in enumerate(() if new is old else self._cells(new, name_width)):
                    self.update_cell_at(Coordinate(at, column), cell)
        self._shown, self._look = grades, look
        self.move_cursor(row=row)

    def _cells(self, graded: Graded, name_width: int) -> list[Text]:
        console = painter(self.app.current_theme.dark)
        return [
            Text.assemble(*((each.text, each.style or "") for each in cell.render(console)))
            for cell in class_row(graded, name_width)
        ]

    async def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (row := event.style.meta.get("row", -1)) >= 0:
            await self.screen.run_action(f"go_to_row({row})")
