"""One of a few values, all in view on one line."""

from collections.abc import Sequence
from typing import ClassVar

from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding, BindingType
from textual.reactive import var

from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line


class Choice(PanelView, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right,space", "move(1)", "Next"),
        Binding("left", "move(-1)", "Previous"),
    ]
    value = var("")

    def __init__(self, choices: Sequence[str], value: str, id: str) -> None:
        super().__init__(id=id)
        self.choices = choices
        self.set_reactive(Choice.value, value)

    def on_mount(self) -> None:
        self.watch_value()

    def watch_value(self) -> None:
        def entry(choice: str) -> Text:
            text = line(
                (f"● {choice}", "key") if choice == self.value else (f"○ {choice}", "muted")
            )
            text.stylize(Style(meta={"choice": choice}))
            return text

        self.show_lines(Text("  ").join(map(entry, self.choices)))

    def action_move(self, by: int) -> None:
        self.value = self.choices[(self.choices.index(self.value) + by) % len(self.choices)]

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.value = event.style.meta.get("choice", self.value)
