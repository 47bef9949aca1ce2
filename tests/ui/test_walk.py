"""The walk through one sample, and the layout around the picture."""

import re

import pytest

from nntui.ui.screens.explorer import Explorer
from nntui.views.base import Place
from nntui.views.layout import arrange
from tests.driving import LARGE, SMALL, request_for, using

REQUEST = request_for("iris", seed=2512)
# Test sample 34 is a virginica that 1-NN calls versicolor. What each stage is the first to show:
SECRETS = [
    "row 106",
    "0.762",
    "suppose that",
    "1.196",
    "0 changed",
    "11 of 113",
    "0.097",
    "0.053",
    "{versicolor, virginica}",
    "the guess was wrong",
]


def at(*place, request=REQUEST):
    return lambda: Explorer(request, Place(*place))


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_nothing_shows_before_its_stage_in_either_direction(size):
    async with using(at(34), size) as user:
        await user.press("k")
        for stage, key in [
            *((n, "right") for n in range(9)),
            *((n, "left") for n in range(9, 0, -1)),
        ]:
            assert f"stage {stage + 1} of 10" in user.sees and SECRETS[stage] in user.sees
            assert not [secret for secret in SECRETS[stage + 1 :] if secret in user.sees]
            await user.press(key)


async def test_the_walk_goes_on_to_the_next_sample_and_the_stepper_follows():
    async with using(at(34, None, 10)) as user:
        await user.press("right")
        assert "sample 35 · stage 1 of 10" in user.sees
        await user.press("left")
        assert "sample 34 · stage 10 of 10" in user.sees
        await user.press("n", "escape")
        assert "test sample 35 of 38" in user.sees


async def test_the_walk_plays_by_itself_to_the_end():
    async with using(at(38, None, 8)) as user:
        await user.press(*["plus"] * 5, "space")
        while user.app.screen.player:
            await user.pilot.pause(0.05)
        await user.settle()
        assert "sample 38 · stage 10 of 10" in user.sees


async def test_a_command_gives_the_same_stage_and_label():
    async with using(at(34)) as user:
        await user.press("k", "right", "right", "right", "down")
        seen = user.lines
        await user.press("c")
        assert "--sample 34 --walk 4 --focus 3" in user.sees
    async with using(at(34, 3, 4)) as user:
        assert user.lines == seen


@pytest.mark.parametrize(
    "settings",
    [{}, {"smoothed": True, "k": 3}, {"measure": "difference"}, {"measure": "same", "epsilon": 0}],
)
def test_every_stage_of_every_edge_case_can_be_drawn(settings):
    request = request_for("twins", **settings)
    view = request.method.display().view(request.runs()[0])
    for position in range(view.count):
        for label in range(3):
            view.go_to(position)
            view.focus_on(label)
            for stage in view.walk():
                slide = stage.slide()
                text = "".join(each.plain for each in slide.picture().lines(40, 17))
                assert "too small" not in text and "nan" not in text + str(slide.sentence)


async def test_a_newcomer_is_offered_the_walk_where_there_is_one():
    async with using(REQUEST) as user:
        assert "Press k to walk through this sample" in user.sees
    async with using(request_for(algorithm="svm")) as user:
        assert "walk" not in user.sees


async def test_any_panel_fills_the_screen_and_escape_brings_the_rest_back():
    async with using(REQUEST) as user:
        for key, title in zip("1236", ["True", "Neighbours", "Suppose", "p-values"], strict=True):
            await user.press(key)
            assert re.fullmatch(f"╭─ {key} {title}[^╮]*╮", user.lines[1])
        await user.press("escape")
        assert "2 Neighbours" in user.sees and "3 Suppose" in user.sees


async def test_a_notice_covers_no_result_and_certainty_shows_on_a_small_screen():
    async with using(at(34), notifications=True) as user:
        await user.press("plus")
        for text in ("Play speed", "confidence 0.947 · credibility 0.097", "1-NN errors 1/34"):
            assert text in user.sees


async def test_too_few_training_samples_are_explained(nntui):
    async with using(request_for("twins")) as user:
        assert "too few samples: p is never below 1/13" in user.sees
    assert "No p-value can be below 1/13" in nntui("--report", "--dataset", "twins").out
    assert "No p-value" not in nntui("--report", "--dataset", "twins", "--epsilon", "0.08").out


async def test_plain_signs_are_remembered():
    braille = re.compile("[⠁-⣿◎]")
    async with using(REQUEST) as user:
        assert braille.search(user.sees)
        await user.press("f2")
        assert not braille.search(user.sees)
    async with using(REQUEST) as user:
        assert not braille.search(user.sees) and "@" in user.sees


async def test_digits_are_drawn_beside_their_neighbours():
    async with using(request_for("digits"), LARGE) as user:
        assert sum(len(re.findall("[▀▄█]+", line[76:])) for line in user.lines[2:6]) >= 24
        await user.resize(*SMALL)
        assert "predicts" in user.lines[7]


@pytest.mark.parametrize("text_width", [45, 68])
@pytest.mark.parametrize("size", [(80, 22), (100, 28), (110, 30), (140, 38), (250, 70)])
@pytest.mark.parametrize("need", [1, 6, 40])
def test_boxes_fill_the_room_and_never_overlap(size, text_width, need):
    boxes = arrange(lambda slot, _: min(need, 7 if slot == "outcome" else need), *size, text_width)
    cells = [
        (x, y)
        for box in boxes.values()
        for x in range(box.x, box.x + box.width)
        for y in range(box.y, box.y + box.height)
    ]
    assert sorted(cells) == [(x, y) for x in range(size[0]) for y in range(size[1])]
