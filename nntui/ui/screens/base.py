"""What every full screen has: a title line, a line of keys, help, and a place for slow work."""

import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, cast

from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.screen import Screen

from nntui.course.saved import Saved
from nntui.text import printable
from nntui.ui.screens.dialogs import Help
from nntui.ui.widgets.job_bar import JobBar
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import Panel, clickable, line

if TYPE_CHECKING:
    from nntui.ui.app import NnApp

WIDE, TALL = 132, 34
FRAME_GAP = 0.015  # left free after each drawing, so that waiting keys are read before the next


class Hint(NamedTuple):
    """An entry in the line of keys. The higher its `spare`, the sooner it makes room."""

    key: str
    text: str
    action: str
    spare: int = 0


class BaseScreen(Screen[None]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("question_mark,f1", "help", "Help", key_display="?"),
        Binding("escape", "back", "Back, or cancel slow work", key_display="esc"),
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
        yield JobBar(id="job")
        yield PanelView(Panel("", self._key_line), id="keys")

    def panel(self, id: str) -> PanelView:
        return self.query_one(f"#{id}", PanelView)

    @property
    def saved(self) -> Saved:
        return cast("NnApp", self.app).saved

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
        self.draw()
        for problem in self.saved.news():
            self.notify(printable(problem), severity="warning", markup=False, timeout=10)
        self.panel("keys").show(Panel("", self._key_line))
        self._drawn_at = time.monotonic()
        self.call_after_refresh(self._note_drawn)

    def _note_drawn(self) -> None:
        self._drawn_at = time.monotonic()

    def set_title(self, left: Text, right: Text | None = None) -> None:
        def draw(width: int, height: int) -> list[Text]:
            start, end = left.copy(), right or line()
            start.truncate(max(width - end.cell_len - 1, 1), overflow="ellipsis", pad=True)
            return [line(start, " ", end)]

        self.panel("title").show(Panel("", draw))

    def _key_line(self, width: int, height: int) -> list[Text]:
        hints = [*self.hints(), Hint("?", "help", "help")]
        while (
            len(hints) > 1 and sum(len(key) + len(text) + 3 for key, text, *_ in hints) > width + 2
        ):
            hints.remove(max(hints[-2::-1], key=lambda hint: hint.spare))
        shown = (
            clickable(line((key, "key"), f" {text}"), action) for key, text, action, _ in hints
        )
        return [Text("  ").join(shown)]

    def commands(self) -> Iterator[Binding]:
        """The screen's keys and the app's, for the help and the command palette."""
        screens = [each for each in type(self).__mro__ if issubclass(each, BaseScreen)]
        for owner in (*screens[-2::-1], BaseScreen, type(self.app)):
            yield from (each for each in vars(owner).get("BINDINGS", ()))

    def say(self, message: str) -> None:
        self.app.clear_notifications()
        self.notify(message, markup=False, timeout=3)

    def action_help(self) -> None:
        keys = [
            (each.key_display or each.key, each.description)
            for each in self.commands()
            if each.show
        ]
        self.app.push_screen(Help(self.about, keys))

    def action_back(self) -> None:
        if self.jobs.job:
            self.jobs.cancel()
            self.cancelled()
        elif (
            self.is_active and len(self.app.screen_stack) > 2
        ):  # the first is Textual's own, and empty
            self.dismiss()

    def cancelled(self) -> None:
        self.say("Cancelled.")


class AdaptiveScreen(BaseScreen):
    """Shows more in a larger terminal. Its styles can select on `wide` and `tall`."""

    def on_resize(self) -> None:
        self.set_class(self.size.width >= WIDE, "wide")
        self.set_class(self.size.height >= TALL, "tall")
        self.redraw()
