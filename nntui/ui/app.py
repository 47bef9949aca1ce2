"""The app itself: themes, the command palette and the way in. Screens do the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding, BindingType
from textual.command import CommandPalette
from textual.screen import Screen

from nntui.course.saved import Saved
from nntui.errors import InputError
from nntui.experiments.base import BIRTHDAYS, Request
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.explorer import Explorer
from nntui.ui.theme import THEMES
from nntui.views.base import Place

if TYPE_CHECKING:
    from nntui.views.sandbox import Sandbox


class Palette(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's paging crashes while the list is still being filled."""
        return parameters not in [("page_up",), ("page_down",)]

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A quick second Enter or Escape would close the screen underneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class NnApp(App[str]):
    """Its result, if it has one, says why it could not start."""

    TITLE = "nntui"
    CSS_PATH = "app.tcss"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("i", "invert", "Light or dark"),
        Binding("ctrl+p", "command_palette", "Command palette", key_display="^p", priority=True),
        Binding("q", "quit", "Quit"),
        Binding("ctrl+c", "quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, first_screen: Callable[[], BaseScreen], saved: Saved | None = None) -> None:
        super().__init__()
        self.first_screen, self.saved = first_screen, saved or Saved()
        self.sandbox: Sandbox | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = THEMES[0].name

    def on_mount(self) -> None:
        self.push_screen(self.first_screen())

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        async def run(owner: Screen[Any] | App[str], action: str) -> None:
            if screen.is_active:
                await owner.run_action(action)

        commands = screen.commands() if isinstance(screen, BaseScreen) else ()
        for each in {each.action: each for each in reversed([*commands])}.values():
            action, key = each.action, each.key_display or each.key
            if action != "command_palette":
                owner = screen if hasattr(screen, f"action_{action.split('(')[0]}") else self
                title = each.description.split(";")[0]
                yield SystemCommand(title, f"Key: {key}", partial(run, owner, action))

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, Palette):
            self.push_screen(Palette(id="--command-palette"))

    def action_invert(self) -> None:
        self.theme = THEMES[self.current_theme.dark].name


def run_app(first_screen: Callable[[], BaseScreen], saved: Saved | None = None) -> None:
    app = NnApp(first_screen, saved)
    if problem := app.run():
        raise InputError(problem)
    if app.return_code:
        raise SystemExit(app.return_code)


def launch(
    request: Request, sample: int, focus: int | None = None, recall_birthday: bool = False
) -> None:
    saved = Saved()
    if recall_birthday and saved.birthday in BIRTHDAYS:
        request = replace(request, settings=replace(request.settings, seed=saved.birthday))
    run_app(lambda: Explorer(request, Place(sample, focus)), saved)
