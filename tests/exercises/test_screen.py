import asyncio
from pathlib import Path

import pytest

from nntui.course.pack import load_pack
from nntui.exercises.catalogue import EXERCISES
from nntui.exercises.folder import Folder
from nntui.ui.screens.course import CourseScreen
from nntui.ui.screens.exercises import ExercisesScreen
from tests.driving import LARGE, SMALL, using
from tests.exercises.solutions import write
from tests.ui.test_golden import GOLDEN, styled_text


def opened(folder, size=SMALL):
    return using(lambda: ExercisesScreen(Folder(folder)), size)


async def save(user, name, body=None):
    screen = user.app.screen
    write(screen.folder.path, name, body)
    while screen.stamps != screen.folder.stamps():
        await asyncio.sleep(0.05)
    await user.settle()


async def test_a_student_solves_them_all(stubs):
    async with opened(stubs) as user:
        for each in EXERCISES:
            assert f"Open {each.file}" in user.sees and each.gives in user.sees
            await save(user, each.name, "return 0.123")
            assert f"Change {each.file}" in user.sees and f"× {each.name}" in user.sees
            await user.press("h", "h", "h")
            assert each.hints[-1] in " ".join(user.sees.replace("│", " ").split())
            await save(user, each.name)
            assert f"{each.number} of 10 done" in user.sees
            await user.press("enter")
        assert "All done" in user.sees


async def test_progress_and_hints_are_kept(stubs):
    async with opened(stubs) as user:
        await save(user, "distance")
        await user.press("enter", "h")
    async with opened(stubs) as user:
        assert "1 of 10 done" in user.sees and "Hint 1 of 3: Go through" in user.sees
        await user.press("l")
        assert load_pack().lessons[0].title in user.sees


async def test_quitting_ends_the_child(stubs, children):
    async with opened(stubs) as user:
        write(stubs, "distance", "import time; time.sleep(999)")
        while len(children) < 2:
            await asyncio.sleep(0.05)
        user.app.exit()
    await asyncio.get_running_loop().shutdown_default_executor()  # as `asyncio.run` does
    assert all(each.returncode is not None for each in children)


async def test_the_lessons_lead_here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with using(lambda: CourseScreen(load_pack())) as user:
        await user.press("e", "enter")
        assert "distance is not written yet" in user.sees
        await user.press("escape")
        assert "finished" in user.sees


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x40"])
async def test_golden(stubs, size, request, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(stubs.parent)
    async with opened(Path(stubs.name), size) as user:
        await user.press("h")
        seen = {"exercises": styled_text(user.app)}
        await user.click("the ratio")
        await save(user, "ratio", "return d / s if s else 0")
        seen["exercises-failing"] = styled_text(user.app)
    for name, text in seen.items():
        path = GOLDEN / f"{name}-{size[0]}x{size[1]}.txt"
        if request.config.getoption("renew"):
            path.write_text(text, encoding="utf-8")
        assert text == path.read_text(encoding="utf-8")
