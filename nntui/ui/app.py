"""The app itself: themes, the command palette and the way in. Screens do the rest."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.command import CommandPalette
from textual.screen import Screen

from nntui.course.saved import Saved
from nntui.errors import InputError
from nntui.methods.request import Request
from nntui.runs import BIRTHDAYS
from nntui.ui.keys import sign_of
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.explorer import Explorer
from nntui.ui.theme import THEMES
from nntui.views.base import Place

if TYPE_CHECKING:
    from nntui.sandbox.view import Sandbox


class SafeCommandPalette(CommandPalette):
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
    BINDINGS = [
        Binding("i", "invert", "Light or dark"),
        Binding("ctrl+p", "command_palette", "Command palette", key_display="^p", priority=True),
        Binding("q", "app.quit", "Quit"),
        Binding("ctrl+c", "app.quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, first_screen: Callable[[], BaseScreen], saved: Saved | None = None) -> None:
        super().__init__()
        self.first_screen, self.saved = first_screen, saved or Saved()
        self.drawing: Sandbox | None = None  # kept while the user is elsewhere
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
            action, key = each.action, sign_of(each)
            if action != "command_palette":
                owner = screen if hasattr(screen, f"action_{action.split('(')[0]}") else self
                title = each.description.split(";")[0]
                yield SystemCommand(title, f"Key: {key}", partial(run, owner, action))

    def action_command_palette(self) -> None:
        if not isinstance(self.screen, SafeCommandPalette):
            self.push_screen(SafeCommandPalette(id="--command-palette"))

    def action_lessons(self) -> None:
        from nntui.course.pack import load_pack
        from nntui.ui.screens.course import CourseScreen

        self.push_screen(CourseScreen(load_pack()))

    def action_sandbox(self) -> None:
        from nntui.ui.screens.sandbox import SandboxScreen

        screen = SandboxScreen(self.drawing)
        self.drawing = screen.sandbox
        self.push_screen(screen)

    def action_invert(self) -> None:
        self.theme = THEMES[self.current_theme.dark].name
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()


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
