"""No way of quitting loses a drawing, and Esc is not one of them."""

import pytest

from nntui.sandbox.sketch import read_sketch
from nntui.ui.screens.sandbox import SandboxScreen
from tests.driving import request_for, using

ASKS = "Your drawing in the sandbox is not saved"


@pytest.mark.parametrize("key", ["q", "ctrl+c", "ctrl+q"])
async def test_quitting_asks_about_a_drawing_from_any_screen(key):
    async with using(request_for()) as user:
        await user.press("w", "1", "escape", key)
        assert ASKS in user.sees
        await user.press("escape")
        assert ASKS not in user.sees and user.app.return_code is None
        await user.press(key, "down")
        user.app.simulate_key("enter")
        await user.app._task
        assert (user.app.return_code, user.app.drawing) == (0, None)


async def test_saving_on_the_way_out(tmp_path):
    async with using(SandboxScreen) as user:
        await user.press("1", "q", "enter")
        await user.type(str(tmp_path / "no" / "folder.csv"))
        assert "cannot write" in user.sees and user.app.return_code is None
        user.app.focused.value = str(tmp_path / "mine.csv")
        user.app.simulate_key("enter")
        await user.app._task
        assert user.app.return_code == 0
    assert len(read_sketch(tmp_path / "mine.csv").places) == 29


@pytest.mark.parametrize(
    ("keys", "asks"),
    [
        ("right", False),
        ("1 u", False),
        ("p down enter", False),
        ("1 s enter", False),
        ("1 s enter x", False),  # back to the preset
        ("1 s enter 2", True),
        ("tab right", True),
        ("1 p down enter u", True),
    ],
)
async def test_only_points_that_would_be_lost_are_asked_about(keys, asks, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with using(SandboxScreen) as user:
        await user.press(*keys.split())
        await user.app.action_quit()
        assert (user.app.return_code is None) == asks
        if asks:
            await user.settle()


async def test_escape_at_the_first_choice_of_classes_stays():
    async with using(request_for("iris", algorithm="svm")) as user:
        await user.press("escape")
        assert "Nothing has been worked out yet" in user.sees
        await user.press("escape", "right", "s", "c", "m", "enter", "enter")
        assert "Nothing has been" not in user.sees and "iris · seed 0" in user.sees
