"""Textual's lists and inputs, adjusted."""

from collections.abc import Iterable, Sequence

from rich.text import Text
from textual import events
from textual.containers import Horizontal
from textual.content import Content
from textual.widget import Widget
from textual.widgets import Input, OptionList, RadioButton, RadioSet

from nntui.ui.theme import painter
from nntui.ui.widgets.panel import PanelView
from nntui.views.panel import prose


class PagedList(OptionList):
    """Textual's own paging crashes until the list is laid out, and in a tiny terminal."""

    def action_page_up(self) -> None:
        self.highlighted = max((self.highlighted or 0) - self.size.height, 0)

    def action_page_down(self) -> None:
        self.highlighted = (self.highlighted or 0) + self.size.height  # Textual stops it at the end


class SteeredList(OptionList, can_focus=False):
    """A list that its screen's keys move, so that the help and the line of keys know them."""

    def fill(self, lines: Iterable[Text], highlighted: int) -> None:
        console = painter(self.app.current_theme.dark)
        self.set_options(Content.from_rich_text(each, console) for each in lines)
        self.highlighted = highlighted

    def move(self, by: int) -> None:
        self.highlighted = ((self.highlighted or 0) + by) % max(self.option_count, 1)


class NumberField(Input):
    """Leaves to the screen the letters in `commands`, which no number holds."""

    def __init__(
        self, commands: str, value: str = "", placeholder: str = "", id: str | None = None
    ) -> None:
        super().__init__(value, placeholder, id=id, compact=True, max_length=80)
        self.commands, self.cursor_blink = commands, False

    def check_consume_key(self, key: str, character: str | None) -> bool:
        in_sqrt = character == "q" and self.value.endswith("s")
        is_command = character in [*self.commands] and not in_sqrt
        return not is_command and super().check_consume_key(key, character)

    def on_key(self, event: events.Key) -> None:
        event.prevent_default(not self.check_consume_key(event.key, event.character))


class _Radio(RadioButton):
    """Hollow until it is chosen, so that colour is never the only difference."""

    @property
    def _button(self) -> Content:
        return Content("●" if self.value else "○")


class RadioRow(RadioSet, inherit_bindings=False):
    """One of a few values, all in view on one line. ↑ and ↓ are left to the form."""

    BINDINGS = [("right,space", "move(1)"), ("left", "move(-1)")]

    def __init__(self, choices: Sequence[str], value: str, id: str) -> None:
        self.choices = choices
        self.buttons = [_Radio(Content(each), each == value) for each in choices]
        super().__init__(*self.buttons, id=id, compact=True)

    @property
    def value(self) -> str:
        return self.choices[self.pressed_index]

    @value.setter
    def value(self, value: str) -> None:
        self.buttons[self.choices.index(value)].value = True

    def action_move(self, by: int) -> None:
        self.value = self.choices[(self.pressed_index + by) % len(self.choices)]


def form_row(label: str, *widgets: Widget, id: str | None = None) -> Horizontal:
    return Horizontal(PanelView(prose("", label), classes="label"), *widgets, id=id, classes="row")
