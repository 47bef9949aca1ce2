"""What every full screen has: a title line, a line of keys, help, and a place for slow work."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Protocol, cast

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding

from nntui.course.saved import Saved
from nntui.errors import InputError
from nntui.text import printable
from nntui.ui.keys import Hint, key_line, sign_of
from nntui.ui.screens.closing import ClosingScreen, is_closed
from nntui.ui.screens.dialogs import Help
from nntui.ui.widgets.job_bar import JobBar
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import Body, Panel

if TYPE_CHECKING:
    from nntui.sandbox.view import Sandbox

FRAME_GAP = 0.015  # left free after each drawing, so that waiting keys are read before the next


class Kept(Protocol):
    """What the app keeps while screens come and go."""

    saved: Saved
    drawing: "Sandbox | None"


class BaseScreen(ClosingScreen[None]):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (132, "wide")]
    VERTICAL_BREAKPOINTS = [(0, "short"), (34, "tall")]
    BINDINGS = [
        Binding("question_mark,f1", "help", "Help", key_display="?"),
        Binding("escape", "back", "Back, or cancel slow work"),
        Binding("pagedown", "turn_page(1)", "Scroll lists down", show=False),
        Binding("pageup", "turn_page(-1)", "Scroll lists up", show=False),
    ]
    about = ""
    _redraw_due = False
    _drawn_at = 0.0

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def hints(self) -> Sequence[Hint]:
        raise NotImplementedError

    def draw(self) -> None:
        """Bring the widgets up to date with the screen's state."""

    def compose(self) -> ComposeResult:
        yield PanelView(id="title")
        yield from self.body()
        yield JobBar(self.complain)
        yield PanelView(id="keys")

    @contextmanager
    def complaining(self) -> Iterator[None]:
        """Bad input in here is told to the user, and the screen carries on."""
        try:
            yield
        except InputError as error:
            self.complain(error)
        self.redraw()

    def on_resize(self, event: events.Resize) -> None:
        self.redraw()

    def panel(self, id: str) -> PanelView:
        return self.query_one(f"#{id}", PanelView)

    @property
    def kept(self) -> Kept:
        return cast(Kept, self.app)

    @property
    def saved(self) -> Saved:
        return self.kept.saved

    @property
    def jobs(self) -> JobBar:
        return self.query_one(JobBar)

    @property
    def busy(self) -> bool:
        """Whether what is on the screen is about to change."""
        return self._redraw_due or any(bar.job for bar in self.query(JobBar))

    def redraw(self) -> None:
        """Keys only change state and ask for this, so a held key builds no backlog."""
        if self._redraw_due:
            return
        self._redraw_due = True
        rest = self._drawn_at + FRAME_GAP - time.monotonic()
        if rest > 0:
            self.set_timer(rest, self._draw_frame)
        else:
            self.call_later(self._draw_frame)

    def _draw_frame(self) -> None:
        self._redraw_due = False
        if is_closed(self):
            return
        self.draw()
        for problem in self.saved.news():
            self.notify(printable(problem), severity="warning", markup=False, timeout=10)
        self.panel("keys").show(
            Panel("", key_line(self.hints(), [*self.commands()], self.size.width - 2))
        )
        self._drawn_at = time.monotonic()
        self.call_after_refresh(self._note_drawn)

    def _note_drawn(self) -> None:
        self._drawn_at = time.monotonic()

    def set_title(self, left: Text, right: Text | None = None) -> None:
        def draw(width: int, height: int) -> Body:
            start, end = left.copy(), right or line()
            start.truncate(max(width - end.cell_len - 1, 1), overflow="ellipsis", pad=True)
            return [line(start, " ", end)]

        self.panel("title").show(Panel("", draw))

    def commands(self) -> Iterator[Binding]:
        """The screen's keys and the app's, for the help and the command palette."""
        screens = [each for each in type(self).__mro__ if issubclass(each, BaseScreen)]
        for owner in (*screens[-2::-1], BaseScreen, type(self.app)):
            yield from (each for each in vars(owner).get("BINDINGS", ()))

    def say(self, message: str) -> None:
        self.app.clear_notifications()
        self.notify(message, markup=False, timeout=3)

    def action_help(self) -> None:
        keys = [(sign_of(each), each.description) for each in self.commands() if each.show]
        self.app.push_screen(Help(self.about, keys))

    def action_turn_page(self, direction: int) -> None:
        for each in self.query(PanelView):
            each.scroll_relative(y=direction * (each.size.height - 2), animate=False)

    def action_back(self) -> None:
        if self.jobs.job:
            self.jobs.cancel()
            self.cancelled()
        elif self.is_active and not self.is_first:
            self.dismiss()

    @property
    def is_first(self) -> bool:
        return len(self.app.screen_stack) <= 2  # Textual's own empty screen lies underneath

    def complain(self, error: InputError) -> None:
        self.notify(printable(str(error)), severity="error", markup=False, timeout=8)

    def cancelled(self) -> None:
        self.say("Cancelled.")
