"""The stepper and the summary, driven by keys and mouse."""

import asyncio
import json
import shlex

import pytest

from tests.driving import LARGE, SMALL, request_for, using


@pytest.mark.parametrize("size", [SMALL, (100, 36), LARGE])
async def test_the_working_of_a_sample_is_all_on_the_screen(size):
    async with using(request_for(seed=2512), size) as user:
        await user.press("e")
        for text in (
            "test sample 34 of 38",
            "59 ■ versicolor 0.762",
            "0.911 0.836 6 ",
            "Only 6 of the",
            "s 0.911",
            "d 0.762",
            "{■ versicolor, ▲ virginica}",
            "neither",
            "1-NN is wrong",
            "1/34",
            "0.0121",
        ):
            assert text in user.sees
        await user.press("enter")
        assert "0.762 0.387 3.194 → 1.966" in user.sees
        await user.press("2")
        assert "94 ■ versicolor 0.883 tie" in user.sees
        await user.press("1", "v")
        assert "projection: 2 of 4 features" in user.sees


@pytest.mark.parametrize("name", ["iris", "ionosphere"])
async def test_the_stepper_shows_what_the_report_prints(nntui, name):
    out = nntui("--report", "--seed", 1804, "--dataset", name, "--format", "json", "--samples").out
    (run,) = json.loads(out)["runs"]
    async with using(request_for(name, seed=1804)) as user:
        for sample in run["samples"]:
            screen = user.sees
            assert f"row {sample['row']}" in screen
            assert ("1-NN is right" in screen) == (sample["label"] == sample["predicted"])
            for p in sample["p_values"]:
                assert f"{round(p * (run['n_train'] + 1))} {p:.3f}" in screen
            await user.press("right")
        assert f"1-NN errors {run['errors']}/{run['n_test']}" in user.sees
        assert f"false p {run['average_false_p_value']:.4f}" in user.sees


async def test_edge_cases_are_called_out():
    async with using(request_for("twins")) as user:
        assert "a/0 = ∞: it sits exactly on a sample of A" in user.sees
        await user.press("t")
        assert "0/0 = 0: it sits on twins with two labels" in user.sees
        assert "▲ C" in user.sees
        await user.press("t")
        assert "a/∞ = 0: no training sample is C" in user.sees


async def test_moving_about():
    async with using(request_for(seed=2512)) as user:
        for keys, at in (("left", 1), ("right", 2), ("end", 38), ("right", 38), ("home", 1)):
            await user.press(keys)
            assert f"test sample {at} of 38" in user.sees
        await user.press("g")
        await user.type("39")
        assert "from 1 to 38" in user.sees
        await user.type("34")
        await user.press("up")
        assert "▸■ versicolor" in user.sees
        await user.press("down", "down")
        assert "▸● setosa" in user.sees


async def test_play_runs_to_the_end_and_pauses():
    async with using(request_for("twins")) as user:
        await user.press("minus", "minus", "minus", "space")
        assert "▶ 0.25/s" in user.sees
        await user.press("space")
        assert "▶" not in user.sees
        await user.press(*["plus"] * 7, "space")
        async with asyncio.timeout(10):
            while "4 of 4" not in user.sees:
                await asyncio.sleep(0.02)
        assert "▶" not in user.sees


async def test_the_plot_can_show_other_features_or_components():
    async with using(request_for()) as user:
        await user.press("1", "x", "y")
        assert "↑ sepal width → sepal length" in user.sees
        await user.press("p")
        assert "98% of the variance" in user.sees
        await user.press("p", "z")
        assert "zoom ↑" in user.sees


async def test_settings_change_in_the_app_and_the_command_reproduces_them(nntui):
    async with using(request_for()) as user:
        await user.press("b")
        await user.type("0705")
        await user.press("d", "enter", "right", "o", "down", "down", "down")
        user.app.focused.value = "3"
        await user.press("down", "right", "enter")
        assert "ionosphere · seed 705 · 3-NN" in user.sees and "votes" in user.sees
        await user.press("c")
        command = "nntui --dataset ionosphere --seed 705 --k 3 --distance manhattan --sample 2"
        assert user.app.clipboard == command
        await user.press("escape", "s")
        assert "Not the assignment's numbers" in user.sees
        summary = user.sees
    out = nntui(*shlex.split(command)[1:], "--report", "--format", "json").out
    assert json.loads(out)["runs"][0]["average_false_p_value_exact"] in summary


async def test_a_bad_value_gets_a_message_and_loses_nothing():
    async with using(request_for(seed=2512)) as user:
        await user.press("right", "o")
        await user.type("[/b]")
        assert "--seed must be" in user.sees and "[/b]" in user.sees
        user.app.focused.value = "101"
        await user.press("down", "down", "down")
        await user.type("500")
        assert "only 112 training samples" in user.told
        assert "seed 2512 · 1-NN" in user.sees and "test sample 2 of 38" in user.sees


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_every_page_of_the_summary(size):
    async with using(request_for(seed=2512), size) as user:
        await user.press("s")
        for text in ("= 1/38", "= 103/8588", "= 12/88", "= 1477/23232", "86.36%", "K = 3: 0.1591"):
            assert text in user.sees
        for text in (
            "stays in the band",
            "true labels",
            "bad 12.9% 1.68 4.5% 1.10",
            "ionosphere inductive",
            "8 errors in 150",
            "share of the sets",
            "ionosphere difference 0.0729",
            "test error rate",
            "ionosphere false p-value 0.0636",
        ):
            await user.press("right")
            assert text in user.sees and "too small" not in user.sees
        await user.press("escape")
        assert "test sample 1 of 38" in user.sees


async def test_slow_pages_wait_to_be_asked(monkeypatch):
    monkeypatch.setattr("nntui.methods.conformal.charts.QUICK_ROWS", 100)
    async with using(request_for("iris", seed=2512)) as user:
        await user.press("s")
        await user.click("Online")
        assert "Press Enter" in user.sees
        await user.press("enter")
        assert "8 errors in 150" in user.sees


async def test_the_mouse_reaches_steps_labels_and_keys():
    async with using(request_for(seed=2512)) as user:
        assert "New here?" in user.sees
        await user.press("right")
        assert "New here?" not in user.sees
        await user.click("of 38")
        await user.type("34")
        await user.click("3.156")
        assert "▸● setosa" in user.sees
        await user.click("changed")
        assert "Adding it as setosa" in user.sees
        top = user.sees
        await user.press("pagedown")
        assert user.sees != top
        await user.press("pageup")
        assert user.sees == top
        await user.click("summary")
        assert "The four numbers" in user.sees


async def test_help_palette_theme_resize_and_quit():
    async with using(request_for(seed=2512)) as user:
        await user.press("question_mark")
        assert "Next error" in user.sees and "Quit" in user.sees
        await user.press("escape", "i")
        assert not user.app.current_theme.dark
        await user.press("ctrl+p")
        user.app.focused.value = "next error"
        async with asyncio.timeout(10):
            while "Key: e" not in user.sees or "Key: s" in user.sees:
                await asyncio.sleep(0.05)
            await user.press("enter")
            while "34 of 38" not in user.sees:
                await asyncio.sleep(0.05)
        await user.resize(*LARGE)
        assert "confidence 0.947" in user.sees and "Adding it as" in user.sees
        await user.resize(*SMALL)
        assert "Adding it as" not in user.sees and "0.0121" in user.sees
        await user.press("q")
    assert user.app.return_code == 0


@pytest.mark.parametrize(
    ("key", "screen"),
    [
        ("n", "CheckNumbersScreen"),
        ("m", "MistakesScreen"),
        ("f", "OpenFileScreen"),
        ("l", "CourseScreen"),
        ("w", "SandboxScreen"),
    ],
)
async def test_the_other_screens_are_one_key_away(key, screen):
    async with using(request_for(seed=2512)) as user:
        await user.press("right", key)
        assert type(user.app.screen).__name__ == screen
        await user.press("escape")
        assert "test sample 2 of 38" in user.sees


@pytest.mark.parametrize(
    ("algorithm", "settings", "keys"),
    [
        ("conformal", {}, ["right", "down"]),
        ("svm", {"mode": "kfold"}, ["down", "end"]),
        ("kmeans", {"k": 3}, ["down", "right", "right"]),
        ("knn", {}, ["down", "right"]),
    ],
)
async def test_the_command_opens_the_same_label_fold_or_start(
    nntui, monkeypatch, algorithm, settings, keys
):
    async with using(request_for(algorithm=algorithm, **settings)) as user:
        await user.press(*keys)
        seen = user.sees
        await user.press("c")
        command = user.app.clipboard
    opened = []
    monkeypatch.setattr("nntui.cli.output.require_terminal", lambda instead: None)
    monkeypatch.setattr("nntui.ui.app.run_app", lambda first, saved: opened.append(first))
    nntui(*shlex.split(command)[1:])
    async with using(opened[0]) as user:
        await user.press("f12")  # any key ends the welcome
        assert user.sees == seen


async def test_nothing_is_promised_that_is_not_drawn():
    async with using(request_for(algorithm="perceptron"), LARGE) as user:
        await user.press("right", "right")
        assert "⠒⠒ before" in user.sees
        await user.press("right")  # the line before this update lies outside the plot
        assert "⠒⠒ before" not in user.sees and "⠒⠒ after" in user.sees
        assert "│ now" in user.sees and "Nothing to plot" not in user.sees
