"""Small dialogs: help, a question, a menu and a notice."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from rich.text import Text
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget
from textual.widgets import Input, OptionList

from nntui.errors import InputError
from nntui.text import printable
from nntui.ui.screens.closing import ClosingScreen
from nntui.ui.widgets.fields import PagedList
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import Body, Grid, Panel, Prose, lines_of, prose

Result = TypeVar("Result")


class Dialog(ModalScreen[Result], ClosingScreen[Result]):
    """Escape, or a click outside, closes it with no result."""

    BINDINGS = [Binding("escape", "close", "Close")]

    def box(self, title: str, note: str, *widgets: Widget, classes: str = "") -> Widget:
        box = Vertical(*widgets, classes=f"dialog {classes}")
        box.border_title, box.border_subtitle = Content(title), Content(note)
        return box

    def complain(self, error: InputError) -> None:
        self.query_one("#problem", PanelView).show(prose("", line((printable(str(error)), "bad"))))

    def action_close(self) -> None:
        if self.is_active:
            self.dismiss()

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.action_close()


class Help(Dialog[None]):
    BINDINGS = [Binding("question_mark,q", "close", "Close")]

    def __init__(self, about: str, keys: Sequence[tuple[str, str]]) -> None:
        super().__init__()
        self.about, self.keys = about, keys

    def compose(self) -> ComposeResult:
        text = VerticalScroll(PanelView(Panel("", self._draw), classes="text"))
        yield self.box("Help", "esc closes", text, classes="roomy")

    def _draw(self, width: int, height: int) -> Body:
        cells = [[line((key, "key")), line(text)] for key, text in self.keys]
        half = (len(cells) + 1) // 2
        right = [*cells[half:], [line(), line()]]
        paired = [a + b for a, b in zip(cells[:half], right, strict=False)]
        table = Grid((), paired, "><><", gap=1)
        if max(row.cell_len for row in lines_of(table, width)) > width:
            table = Grid((), cells, "><")
        return [Prose(self.about), line(), table]


class Question(Dialog[None]):
    """Asks for one value. It stays open, with the reason, while `accept` refuses it."""

    def __init__(
        self, title: str, text: str, accept: Callable[[str], object], value: str = ""
    ) -> None:
        super().__init__()
        self.heading, self.text, self.accept, self.value = title, text, accept, value

    def compose(self) -> ComposeResult:
        yield self.box(
            self.heading,
            "⏎ go · esc cancel",
            PanelView(prose("", self.text), classes="text"),
            Input(self.value, compact=True),
            PanelView(id="problem", classes="text"),
        )

    def on_input_submitted(self, event: Input.Submitted) -> None:
        try:
            self.accept(event.value.strip())
        except InputError as error:
            self.complain(error)
        else:
            self.action_close()


class Menu(Dialog[bool]):
    """Passes the chosen entry's value to `choose`."""

    def __init__(
        self,
        title: str,
        entries: Mapping[str, Result],
        choose: Callable[[Result], object],
        current: int = 0,
        text: str = "",
    ) -> None:
        super().__init__()
        self.heading, self.current, self.text = title, current, text
        self.entries = {name: partial(choose, value) for name, value in entries.items()}

    def compose(self) -> ComposeResult:
        entries = PagedList(*map(Content, self.entries), compact=True)
        entries.highlighted = self.current
        text = [PanelView(prose("", self.text, ""), classes="text")] if self.text else []
        yield self.box(self.heading, "⏎ choose · esc cancel", *text, entries)

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self.is_active:
            self.dismiss(True)
            self.app.call_next([*self.entries.values()][event.option_index])


class Notice(Dialog[None]):
    BINDINGS = [Binding("enter", "close", "Close")]

    def __init__(self, title: str, *paragraphs: Text | str) -> None:
        super().__init__()
        self.heading, self.paragraphs = title, paragraphs

    def compose(self) -> ComposeResult:
        text = PanelView(prose("", *self.paragraphs), classes="text")
        yield self.box(self.heading, "esc closes", text)
