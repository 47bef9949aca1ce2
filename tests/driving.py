"""Drives the app as a user would, and reads the screen back as text."""

from contextlib import asynccontextmanager

from textual.events import Key

from nntui import datasets
from nntui.methods.registry import METHODS, method_named
from nntui.methods.request import Request
from nntui.ui.app import NnApp
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.explorer import Explorer

SMALL, LARGE = (80, 24), (140, 40)
CLASSIFYING = [name for name in METHODS if not method_named(name).regression]


def request_for(*sources, algorithm="conformal", **settings):
    chosen = method_named(algorithm)
    loaded = [
        each if isinstance(each, datasets.Dataset) else datasets.load(str(each))
        for each in sources or chosen.datasets
    ]
    return Request(chosen, tuple(loaded), chosen.settings.updated(settings))


class User:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    async def settle(self):
        """Wait until no work is running and nothing is left to mount, lay out or draw."""
        calm = 0
        while calm < 2 and self.app.is_running:
            await self.pilot.pause(0.002)
            calm = 0 if self._busy() else calm + 1

    def _busy(self):
        stack = self.app.screen_stack
        nodes = stack[-1].walk_children(with_self=True) if stack else []
        return any(isinstance(each, BaseScreen) and each.busy for each in stack) or any(
            not node.is_mounted or node.message_queue_size or node._layout_required
            for node in nodes
        )

    async def press(self, *keys):
        for key in keys:
            self.app.simulate_key(key)
            await self.settle()

    async def type(self, text):
        """Replace what is in the focused field, and press Enter."""
        self.app.focused.value = text
        await self.press("enter")

    async def write(self, text):
        for character in text:
            self.app.post_message(Key(character, character))
        await self.settle()

    async def hold_still(self):
        """Take out what differs from run to run: blinking, and a folder's path and dates."""
        await self.app.workers.wait_for_complete()
        for field in self.app.screen.query("Input"):
            field.cursor_blink = False
        await self.settle()
        for folder in self.app.screen.query("Folder"):
            folder.border_title = "folder"
            for at, entry in enumerate(folder.options):
                folder.replace_option_prompt_at_index(at, entry.location.name)
        await self.settle()

    async def click(self, text):
        y, row = next((y, row) for y, row in enumerate(self.lines) if text in row)
        await self.pilot.click(offset=(row.index(text), y))
        await self.settle()

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        await self.settle()

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def sees(self):
        """The screen, with each run of spaces as one."""
        return " ".join(" ".join(self.lines).split())

    @property
    def told(self):
        return " ".join(each.message for each in self.app._notifications)


@asynccontextmanager
async def using(start, size=SMALL, notifications=False):
    """`start` is a request to step through, or a function that makes the first screen."""
    app = NnApp((lambda: Explorer(start)) if isinstance(start, Request) else start)
    # A notice must not run out while a busy machine gets round to reading it.
    app.notify = lambda text, **options: NnApp.notify(app, text, **options | {"timeout": 3600})
    async with app.run_test(size=size, notifications=notifications) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
