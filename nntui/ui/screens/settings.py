"""A form for any algorithm's settings, built from their declarations."""

from collections.abc import Callable, Collection
from typing import Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.widgets import Button, Input

from nntui.errors import InputError
from nntui.options import as_text
from nntui.runs import Settings
from nntui.ui.screens.dialogs import Dialog
from nntui.ui.widgets.fields import RadioRow, form_row
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line
from nntui.views.panel import prose

Chosen = TypeVar("Chosen", bound=Settings)


class SettingsForm(Dialog[None], Generic[Chosen]):
    BINDINGS = [
        Binding("enter", "apply", "Apply"),
        Binding("down", "app.focus_next", "Next"),
        Binding("up", "app.focus_previous", "Previous"),
    ]

    def __init__(
        self, settings: Chosen, apply: Callable[[Chosen], object], without: Collection[str] = ()
    ) -> None:
        super().__init__()
        self.offered = {
            name: each for name, each in settings.declared().items() if name not in without
        }
        self.settings, self.apply = settings, apply

    def compose(self) -> ComposeResult:
        rows = []
        for name, (label, _, kind) in self.offered.items():
            value = as_text(getattr(self.settings, name))
            if kind.choices:
                rows.append(form_row(label, RadioRow(kind.choices, value, id=name)))
            else:
                rows.append(form_row(label, Input(value, id=name, compact=True)))
        buttons = Button("Apply", id="apply", compact=True), Button("Defaults", compact=True)
        yield self.box(
            "Settings",
            "↑↓ move · ←→ choose · ⏎ apply · esc cancel",
            *rows,
            Horizontal(*buttons, classes="row buttons"),
            PanelView(id="problem", classes="text"),
        )

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if option := self.offered.get(event.widget.id or ""):
            self.query_one("#problem", PanelView).show(prose("", line((option.help, "muted"))))

    def on_input_submitted(self) -> None:
        self.action_apply()

    def on_button_pressed(self, event: Button.Pressed) -> None:
        if event.button.id == "apply":
            self.action_apply()
            return
        for name, value in type(self.settings)().values().items():
            if name != "seed" and name in self.offered:
                self._field(name).value = as_text(value)

    def _field(self, name: str) -> Input | RadioRow:
        field = self.query_one(f"#{name}")
        assert isinstance(field, Input | RadioRow)
        return field

    def action_apply(self) -> None:
        try:
            typed = {name: self._field(name).value for name in self.offered}
            settings = self.settings.updated(typed)
        except InputError as error:
            self.complain(error)
        else:
            self.action_close()
            self.apply(settings)
