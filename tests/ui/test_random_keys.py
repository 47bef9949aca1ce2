"""Random keys, clicks and sizes on every screen. A crash ends the app and fails the test."""

import asyncio
import os
import random
import shutil

import pytest
from textual.events import Key
from textual.keys import key_to_character

from nntui.course.pack import load_pack
from nntui.files import package_folder
from nntui.methods.registry import METHODS
from nntui.ui.screens.base import BaseScreen
from nntui.ui.screens.course import CourseScreen
from nntui.ui.screens.open_file import OpenFileScreen
from nntui.ui.screens.player import PracticeScreen
from nntui.ui.screens.sandbox import SandboxScreen
from nntui.ui.screens.summary import SummaryScreen
from tests.driving import request_for, using

# For a longer hunt: NNTUI_RANDOM_SEEDS=20 pytest tests/test_random_keys.py
SEEDS = range(int(os.environ.get("NNTUI_RANDOM_SEEDS", "1")))
BURSTS = 10
SIZES = [(1, 1), (9, 4), (30, 8), (200, 3), (12, 50), (60, 18), (80, 24), (110, 36)]
ANYWHERE = ["enter", "escape", "tab", "up", "down", "left", "right", "pagedown", "1", "é"]
QUIT = {"q", "ctrl+c", "ctrl+q"}


def summary():
    request = request_for("twins")
    return SummaryScreen(request.method.summary.pages(request.runs()))


def previewing():
    screen = OpenFileScreen(lambda dataset: None)
    screen.call_after_refresh(screen.choose, "iris.csv")
    return screen


STARTS = {
    **{name: lambda name=name: request_for("moons", algorithm=name) for name in METHODS},
    "summary": lambda: summary,
    "course": lambda: lambda: CourseScreen(load_pack(), None),
    "lesson": lambda: lambda: CourseScreen(load_pack(), 3),
    "practice": lambda: lambda: PracticeScreen(0),
    "sandbox": lambda: SandboxScreen,
    "file list": lambda: lambda: OpenFileScreen(lambda dataset: None),
    "file preview": lambda: previewing,
}


def keys_of(screen):
    own = screen.commands() if isinstance(screen, BaseScreen) else ()
    return sorted({key for each in own for key in each.key.split(",")} - QUIT) + ANYWHERE


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("start", STARTS)
async def test_nothing_crashes(start, seed, tmp_path, monkeypatch):
    folder = tmp_path.joinpath(*"abcdefgh")  # deep, so that the file list stays in our own
    folder.mkdir(parents=True)
    shutil.copy(package_folder("nntui.data") / "iris.csv", folder)
    monkeypatch.chdir(folder)
    pick = random.Random(f"{start} {seed}")
    async with asyncio.timeout(40), using(STARTS[start]()) as user:
        app = user.app
        monkeypatch.setattr(app, "exit", lambda *given, **named: None)  # the palette can quit
        for _ in range(BURSTS):
            # The keys of a burst arrive before anything is drawn, as from a fast typist.
            for key in pick.choices(keys_of(app.screen), k=pick.choice([1, 2, 6])):
                app.post_message(Key(key, key_to_character(key)))
            await user.pilot.pause(0)
            if pick.random() < 0.3:
                await user.pilot.resize_terminal(*pick.choice(SIZES))
            if pick.random() < 0.2:
                await user.pilot.click(offset=tuple(map(pick.randrange, app.size)))
            if not isinstance(app.screen, BaseScreen) and pick.random() < 0.4:
                app.post_message(Key("escape", None))
        await user.resize(80, 24)
        assert app.is_running
        assert user.sees
