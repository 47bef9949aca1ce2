"""The results, in pages. A page is worked out when it is first opened."""

from collections.abc import Sequence
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalScroll

from nntui.report.blocks import Block, Page, Paragraph
from nntui.ui.screens.base import BaseScreen, Hint
from nntui.ui.widgets.blocks import block_widgets
from nntui.views.lines import clickable, line


class SummaryScreen(BaseScreen):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,tab", "turn(1)", "Next page", key_display="→", priority=True),
        Binding("left,shift+tab", "turn(-1)", "Previous page", key_display="←", priority=True),
        Binding("enter", "work_out", "Work out a slow page", key_display="⏎"),
        Binding("s", "back", "Back to the stepper"),
    ]
    about = (
        "The first page has the results. The others check them, each with a line on how to read it."
    )

    def __init__(self, pages: Sequence[Page]) -> None:
        super().__init__()
        self.pages, self.current = pages, 0
        self.built: dict[int, list[Block]] = {}

    def body(self) -> ComposeResult:
        yield VerticalScroll(id="page")

    def hints(self) -> list[Hint]:
        return [
            Hint("←→", "page", "turn(1)"),
            Hint("↑↓", "scroll", ""),
            Hint("esc", "back", "back"),
        ]

    def on_mount(self) -> None:
        self.redraw()

    def draw(self) -> None:
        tabs = [
            clickable(
                line((f" {page.title} ", "selected" if at == self.current else "")), f"open({at})"
            )
            for at, page in enumerate(self.pages)
        ]
        self.set_title(Text("").join(tabs))
        if self.current not in self.built and not self.pages[self.current].on_request:
            self.action_work_out()
        self._lay_out()

    def _lay_out(self) -> None:
        waiting = (
            "Working…" if self.jobs.job else "This is slow on so much data. Press Enter to run it."
        )
        page = self.query_one("#page")
        with self.app.batch_update():
            page.remove_children()
            page.mount_all(block_widgets(self.built.get(self.current, [Paragraph(waiting)])))
        page.scroll_home(animate=False)

    def _finish(self, at: int, blocks: list[Block]) -> None:
        self.built[at] = blocks
        self.redraw()

    def cancelled(self) -> None:
        self._lay_out()

    def action_open(self, at: int) -> None:
        self.jobs.cancel()
        self.current = at
        self.redraw()

    def action_turn(self, by: int) -> None:
        self.action_open((self.current + by) % len(self.pages))

    def action_work_out(self) -> None:
        if self.current not in self.built and not self.jobs.job:
            page, finish = self.pages[self.current], partial(self._finish, self.current)
            self.jobs.start(
                page.title, page.build, finish, lambda why: finish([Paragraph(str(why), True)])
            )
