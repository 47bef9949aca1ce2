"""A form for any algorithm's settings, built from their declarations."""

from collections.abc import Callable, Collection
from typing import ClassVar, Generic, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.widgets import Button, Input

from nntui.errors import InputError
from nntui.experiments.base import Settings
from nntui.options import as_text
from nntui.ui.screens.dialogs import Dialog
from nntui.ui.widgets.choice import Choice
from nntui.ui.widgets.panel import PanelView
from nntui.views.lines import line, prose

Chosen = TypeVar("Chosen", bound=Settings)


class SettingsForm(Dialog[None], Generic[Chosen]):
    BINDINGS: ClassVar[list[BindingType]] = [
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
            field = (
                Choice(kind.choices, value, id=name)
                if kind.choices
                else Input(value, id=name, compact=True)
            )
            rows.append(
                Horizontal(PanelView(prose("", label), classes="label"), field, classes="row")
            )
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

    def _field(self, name: str) -> Input | Choice:
        field = self.query_one(f"#{name}")
        assert isinstance(field, Input | Choice)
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
