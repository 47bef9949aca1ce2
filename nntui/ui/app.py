"""The app itself: themes, the command palette and the way in. Screens do the rest."""

import asyncio
import os
import sys
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from operator import call
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import App, SystemCommand
from textual.await_complete import AwaitComplete
from textual.binding import Binding
from textual.command import CommandPalette
from textual.filter import LineFilter
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import Worker

from nntui.course.saved import Saved, data_folder
from nntui.errors import InputError
from nntui.methods.request import Request
from nntui.runs import BIRTHDAYS
from nntui.signals import ending_with
from nntui.text import printable, shell_command
from nntui.ui.keys import sign_of
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.dialogs import Menu
from nntui.ui.screens.explorer import Explorer
from nntui.ui.screens.resizing import LatestSizeScreen
from nntui.ui.terminal import drawing_on_stdout
from nntui.ui.theme import THEMES, SignFilter
from nntui.ui.widgets.late_clicks import ignore_late_clicks
from nntui.views.base import Place

if TYPE_CHECKING:
    from nntui.sandbox.view import Sandbox


class SafeCommandPalette(CommandPalette, LatestSizeScreen[None]):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual's paging crashes while the list is still being filled."""
        return parameters not in [("page_up",), ("page_down",)]

    def on_click(self, event: events.Click) -> None:
        """Textual looks for the widget at the click, and crashes if the terminal has shrunk."""
        event.prevent_default(not self.size.contains_point(event.screen_offset))

    def run_worker(self, *given: Any, **named: Any) -> Worker[Any]:
        """Textual's search may outlive the list that it fills, and that must not end the app."""
        named["exit_on_error"] = False
        return super().run_worker(*given, **named)

    def dismiss(self, result: None = None) -> AwaitComplete:
        """A quick second Enter or Escape would close the screen underneath."""
        return super().dismiss(result) if self.is_active else AwaitComplete()


class NnApp(App[str]):
    """Its result, if it has one, says why it could not start."""

    TITLE = "nntui"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False  # Textual's selection crashes on a widget that has just been removed
    BINDINGS = [
        Binding("i", "invert", "Light or dark"),
        Binding("f2", "plain", "Plain signs, for any font"),
        Binding("f3", "app.glossary", "Glossary and formulas", priority=True),
        Binding("ctrl+p", "command_palette", "Command palette", key_display="^p", priority=True),
        Binding("q", "app.quit", "Quit"),
        Binding("ctrl+c", "app.quit", "Quit", show=False, priority=True),
    ]

    def __init__(self, first_screen: Callable[[], BaseScreen], saved: Saved | None = None) -> None:
        super().__init__()
        ignore_late_clicks()
        self.first_screen, self.saved = first_screen, saved or Saved()
        self.drawing: Sandbox | None = None  # kept while the user is elsewhere
        self._question: Menu | None = None
        for theme in THEMES:
            self.register_theme(theme)
        self.theme = THEMES[0].name
        self.signs = SignFilter(self.saved.plain)

    def get_line_filters(self) -> Sequence[LineFilter]:
        return [*super().get_line_filters(), self.signs]

    def on_mount(self) -> None:
        self.push_screen(self.first_screen())

    async def on_event(self, event: events.Event) -> None:
        """Input that comes as a screen opens waits for that screen's widgets."""
        if isinstance(event, events.InputEvent | events.Paste):
            while not self.screen.is_mounted:
                await asyncio.sleep(0.001)
            if self.return_code is not None:  # Textual makes no more widgets on the way out
                return
        await super().on_event(event)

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
        # It has no id: one that is covered, or still closing, would clash with the next.
        if not isinstance(self.screen, SafeCommandPalette):
            self.push_screen(SafeCommandPalette())

    def action_lessons(self) -> None:
        from nntui.course.pack import load_pack
        from nntui.ui.screens.course import CourseScreen

        self.push_screen(CourseScreen(load_pack()))

    def action_glossary(self) -> None:
        from nntui.ui.screens.glossary import GlossaryScreen

        if isinstance(self.screen, GlossaryScreen):
            self.screen.action_close()
        else:
            self.push_screen(GlossaryScreen())

    def action_sandbox(self) -> None:
        from nntui.ui.screens.sandbox import SandboxScreen

        self.push_screen(SandboxScreen(self.drawing))

    async def action_quit(self) -> None:
        """Asks about an unsaved drawing. Quitting again does not, and `run_app` then keeps it."""
        drawing = self.drawing
        if not drawing or not drawing.unsaved or self._question in self.screen_stack:
            self.exit()
            return
        from nntui.ui.screens.sandbox import save_dialog

        def save() -> None:
            self.push_screen(save_dialog(drawing, lambda _: self.exit()))

        def discard() -> None:
            self.drawing = None
            self.exit()

        choices = {"Save it, then quit": save, "Quit without saving": discard}
        text = "Your drawing in the sandbox is not saved."
        self._question = Menu("Quit", choices, call, text=text)
        self.push_screen(self._question)

    def action_plain(self) -> None:
        self.signs = SignFilter(not self.signs.plain)
        self.saved.remember_plain(self.signs.plain)
        for screen in self.screen_stack:
            for widget in screen.walk_children(Widget, with_self=True):
                widget.refresh()

    def action_invert(self) -> None:
        self.theme = THEMES[self.current_theme.dark].name
        for screen in self.screen_stack:
            if isinstance(screen, BaseScreen):
                screen.redraw()


def run_app(first_screen: Callable[[], BaseScreen], saved: Saved | None = None) -> None:
    app = NnApp(first_screen, saved)

    async def run() -> str | None:
        loop = asyncio.get_running_loop()
        with ending_with(lambda code: loop.call_soon_threadsafe(app.exit, None, code)):
            try:
                return await app.run_async()
            finally:
                app.saved.catch_up()
                if app.drawing and app.drawing.unsaved:
                    _rescue(app.drawing)

    with drawing_on_stdout():
        problem = asyncio.run(run())
    if problem:
        raise InputError(problem)
    if app.return_code:
        raise SystemExit(app.return_code)


def _rescue(drawing: "Sandbox") -> None:
    """The app ended with no answer about the drawing, as when its window is closed."""
    path = data_folder() / f"drawing-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.csv"
    path.parent.mkdir(parents=True, exist_ok=True)
    drawing.save(path)
    command = shell_command(["nntui", "lessons", "sandbox", str(path)])
    with suppress(OSError):
        print(printable(f"Your drawing was kept. To open it: {command}"), file=sys.stderr)


def launch(request: Request, place: Place, recall_birthday: bool = False) -> None:
    saved = Saved()
    if recall_birthday and saved.birthday in BIRTHDAYS:
        request = replace(request, settings=replace(request.settings, seed=saved.birthday))
    run_app(lambda: Explorer(request, place), saved)
