"""The results, in pages. A page is worked out when it is first opened."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widgets import Tab, Tabs

from nntui.report.blocks import Block, Page, Paragraph
from nntui.ui.keys import Hint
from nntui.ui.screens.pictures import PictureScreen
from nntui.ui.widgets.blocks import block_widgets


class SummaryScreen(PictureScreen):
    BINDINGS = [
        Binding("right,tab", "turn(1)", "Next page", priority=True),
        Binding("left,shift+tab", "turn(-1)", "Previous page", priority=True),
        Binding("enter", "work_out", "Work out a slow page"),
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
        tabs = Tabs(*(Tab(page.title, id=f"page{at}") for at, page in enumerate(self.pages)))
        tabs.can_focus = False
        yield tabs
        yield VerticalScroll(id="page")

    def hints(self) -> list[Hint]:
        return [
            Hint("page", "turn(1)", reverse="turn(-1)"),
            Hint("scroll", "", key="↑↓"),
            Hint("back", "back"),
        ]

    def draw(self) -> None:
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

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        self.jobs.cancel()
        self.current = int(str(event.tab.id).removeprefix("page"))
        self.redraw()

    def action_turn(self, by: int) -> None:
        tabs = self.query_one(Tabs)
        (tabs.action_next_tab if by > 0 else tabs.action_previous_tab)()

    def action_work_out(self) -> None:
        if self.current not in self.built and not self.jobs.job:
            page, finish = self.pages[self.current], partial(self._finish, self.current)
            self.jobs.start(
                page.title, page.build, finish, lambda why: finish([Paragraph(str(why), True)])
            )
