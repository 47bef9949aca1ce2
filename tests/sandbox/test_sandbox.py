"""The sandbox, by keys and by mouse."""

import numpy as np
import pytest
from textual.events import MouseMove

from nntui import ConformalPredictor, datasets
from nntui.methods.conformal.settings import SETTINGS
from nntui.sandbox.sketch import EMPTY, MANY, PRESETS, Sketch, read_sketch, regions
from nntui.sandbox.view import Sandbox
from nntui.ui.screens.sandbox import SandboxScreen
from tests.driving import LARGE, SMALL, request_for, using
from tests.reference import Exact

PAIR = Sketch(((4, 4), (16, 4)), (0, 1))


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_from_nothing_to_twins_and_back(size):
    async with using(lambda: SandboxScreen(Sandbox(Sketch())), size) as user:
        await user.press("x", "u", "tab", "l")
        assert "no points yet" in user.sees
        await user.press("1")
        assert "too few samples: p is never below 1/2" in user.sees
        await user.press("2")
        assert "0/0 = 0" in user.sees
        await user.press("up")
        assert "0/0" not in user.sees
        await user.press("u")
        assert "0/0 = 0" in user.sees
        await user.press("u", "u")
        assert "no points yet" in user.sees
        await user.press("r")
        assert "1 point" in user.sees


async def test_one_class_leaves_no_other_label():
    alike = Sketch(tuple((x, 1) for x in range(12)), (0,) * 12, (5, 2))
    async with using(lambda: SandboxScreen(Sandbox(alike))) as user:
        assert "there is no other label" in user.sees


async def test_keys_move_relabel_and_delete_points():
    async with using(lambda: SandboxScreen(Sandbox(PAIR))) as user:
        await user.press("left", "left")
        assert "7.000 / 5.000 1.400" in user.sees and "predicts ● A" in user.sees
        await user.press("tab", "right", "right", "3")
        assert "Row 0 at (5, 4)" in user.sees
        assert "predicts ▲ C" in user.sees
        await user.press("t", "x")
        assert user.app.screen.sandbox.sketch.places == ((16, 4),)


async def test_the_mouse_places_drags_adds_and_deletes():
    async with using(lambda: SandboxScreen(Sandbox(PAIR))) as user:
        screen, pilot = user.app.screen, user.pilot

        def at(*place):
            return screen.panel("plot").content_region.offset + screen.canvas.cells([place])[0]

        await pilot.click(offset=at(12, 6))
        assert screen.sandbox.sketch.test == (12, 6)
        await pilot.mouse_down(offset=at(4, 4))
        for place in ((6, 3), (8, 2)):
            await pilot._post_mouse_events([MouseMove], offset=at(*place), button=1)
        await pilot.mouse_up(offset=at(8, 2))
        assert screen.sandbox.sketch.places[0] == (8, 2)
        await user.press("u")
        assert screen.sandbox.sketch.places == PAIR.places
        await pilot.click(offset=at(2, 7), button=3)
        await pilot.click(offset=at(16, 4), button=3)
        assert screen.sandbox.sketch.places == ((4, 4), (2, 7))


async def test_presets_shading_and_settings():
    async with using(request_for()) as user:
        await user.press("w")
        for index in range(len(PRESETS)):
            await user.press("p", *["down"] * index, "enter", "v", "enter")
            assert user.app.screen.sandbox.sketch == [*PRESETS.values()][index]()
        await user.press("p", "down", "down", "enter", "enter", "left")
        assert "0/0 = 0" in user.sees
        await user.press("o")
        await user.type("50")
        assert "votes" in user.sees


def test_the_shading_is_what_the_predictor_says():
    sketch = PRESETS["Three overlapping clusters"]()
    places = np.random.RandomState(0).uniform(0, (20, 8), (300, 2))
    shades = regions(sketch.run(SETTINGS.updated({"epsilon": 0.1})), places, sets=True)
    sets = ConformalPredictor().fit(sketch.places, sketch.labels).predict_set(places, 0.1)
    assert shades.tolist() == [{0: EMPTY, 1: row.argmax()}.get(row.sum(), MANY) for row in sets]


async def test_saving_asks_before_it_overwrites_and_opens_again(tmp_path):
    path = tmp_path / "points.csv"
    path.write_text("precious")
    async with using(lambda: SandboxScreen(Sandbox(PAIR))) as user:
        await user.press("s")
        await user.type(str(path))
        assert path.read_text() == "precious" and "exists" in user.sees
        await user.press("enter", "x", "f")
        await user.type(str(tmp_path / "missing.csv"))
        assert user.app.focused.value.endswith("missing.csv")
        await user.type(str(path))
        assert user.app.screen.sandbox.sketch == PAIR


@pytest.mark.parametrize(
    "sketch",
    [
        Sketch(((3, 2),), (1,)),
        Sketch(tuple((x, 1) for x in range(15)), (0, 2, 2) * 5),
        Sketch(((1.234, 2), (1.25, -3)), (0, 1), test=(-1 / 3, 1e-7)),
        PRESETS["Two moons"](),
    ],
)
def test_any_sketch_survives_its_file(tmp_path, sketch):
    (path := tmp_path / "points.csv").write_text(sketch.as_file())
    assert read_sketch(path).records() == sketch.records()
    assert read_sketch(path).test == sketch.test
    table = datasets.load(str(path))
    assert table.features.tolist() == [list(place) for place in sketch.places]
    assert [table.classes[k] for k in table.labels] == [sketch.names[k] for k in sketch.labels]


def test_its_own_columns_are_found_in_any_order(tmp_path):
    (path := tmp_path / "points.csv").write_text("Label;note;X1;X2\nA;first;4;4\nB;;16;4\n")
    assert read_sketch(path) == PAIR


async def test_the_drawing_is_still_there_after_leaving():
    async with using(request_for()) as user:
        await user.press("w", "1", "escape", "w")
        assert "29 points" in user.sees


@pytest.mark.parametrize("size", [SMALL, (140, 24), (100, 40), LARGE])
async def test_a_typed_example_with_its_confidence_and_credibility(size):
    places, labels = [(0, 3), (2, 2), (3, 3), (-1, 1), (-1, -1), (0, 1)], [0, 0, 0, 1, 1, 1]
    async with using(lambda: SandboxScreen(Sandbox(Sketch())), size) as user:
        for text in ("0,3", "2 2", "(3; 3,0)", "-1, 1, b", "[-1, -1]", "0,1"):
            await user.press("a")
            await user.type(text)
        await user.press("g")
        await user.type("0.5, 1.25")
        await user.press("z")
        sketch = user.app.screen.sandbox.sketch
        assert (list(sketch.places), list(sketch.labels)) == (places, labels)
        below, equal = Exact([*places, (0.5, 1.25)]).ranks(np.array(labels), range(6), [6], 2)
        second, largest = sorted((below + equal)[0] / 7)
        assert f"confidence {1 - second:.3f}" in user.sees
        assert f"credibility {largest:.3f}" in user.sees
        await user.press("tab", "g")
        await user.type("-40, 7")
        assert "Row 5 at (-40, 7)" in user.sees


async def test_bad_coordinates_are_explained_and_change_nothing():
    async with using(lambda: SandboxScreen(Sandbox(PAIR))) as user:
        await user.press("a")
        for text, told in (("1", "needs 2: x1 and x2"), ("1,nan", "x2 must"), ("1,1,E", "'E'")):
            await user.type(text)
            assert told in user.sees
        await user.press("escape")
        assert user.app.screen.sandbox.sketch == PAIR


def test_the_ranking_puts_the_test_point_after_its_ties():
    sandbox = Sandbox(Sketch(((0, 0), (1, 0), (4, 0), (6, 0)), (0, 0, 1, 1), test=(2, 0)))
    rows = [each.plain.split() for each in sandbox.panels()["ranking"].lines(56, 9)[1:]]
    # By hand, with ◎ as A: d/s is 2/2 for row 2, 4/2 for row 3, 2/1 for ◎, 3/1 and 4/1.
    expected = [("2", 1), ("3", 2), ("◎", 2), ("1", 3), ("0", 4)]
    assert [(row[0], float(row[2])) for row in rows] == expected
