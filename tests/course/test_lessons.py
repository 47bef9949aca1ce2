"""Every lesson, finished through the interface, and how answers are judged."""

import math

import pytest

from nntui import datasets
from nntui.course.answers import judge
from nntui.course.check import play
from nntui.course.pack import load_pack
from nntui.course.saved import Saved
from nntui.course.turn import Turn
from nntui.engine.shares import Share
from nntui.methods.conformal.experiment import run
from nntui.methods.conformal.settings import SETTINGS
from nntui.methods.conformal.studies import costs
from nntui.plots.signs import USUAL
from nntui.runs import BIRTHDAYS
from nntui.ui.screens.course import CourseScreen
from nntui.views.facts import Fact
from tests.driving import LARGE, SMALL, request_for, using

PACK = load_pack()
NAMES = [lesson.name for lesson in PACK.lessons]


def opened(name):
    return lambda: CourseScreen(PACK, NAMES.index(name))


async def answer(user, turn, right):
    field = user.app.screen.answer
    if turn.wants_set:
        wanted = turn.fact.value if right else turn.fact.value ^ {turn.options[0]}
        for _ in turn.options:
            option = turn.options[field.ticked.highlighted]
            is_wrong = (option in wanted) != (option in field.ticked.selected)
            await user.press(*["space"] * is_wrong, "down")
    elif turn.options:
        while (turn.options[field.chosen.highlighted] == turn.fact.value) != right:
            await user.press("down")
    else:
        await user.write(turn.answer if right else "-987")
    await user.press("enter")


def squeezed(text):
    return "".join(text.translate(USUAL).replace("**", "").replace("`", "").split())


@pytest.mark.parametrize("name", NAMES)
async def test_each_lesson_can_be_finished_after_wrong_answers(name):
    lesson = PACK.lessons[NAMES.index(name)]
    async with using(opened(name)) as user:
        for _ in lesson.steps:
            turn = user.app.screen.turn
            if turn.asks_birthday:
                await user.write("1804")
                await user.press("enter")
            elif turn.open:
                await answer(user, turn, right=False)
                assert "×" in user.sees and "Hint:" not in user.sees
                await answer(user, turn, right=False)
                assert squeezed(turn.hint) in squeezed(user.sees)
                await answer(user, turn, right=True)
                assert turn.right and squeezed(turn.worked) in squeezed(user.sees)
            assert squeezed(turn.title) in squeezed(user.sees)
            assert "too small" not in user.sees and "has a fault" not in user.sees
            await user.press("enter")
        assert f"1 of {len(NAMES)} finished" in user.sees
    assert len(Saved().finished("", lesson)) == len(lesson.steps)


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_feedback_then_a_hint_then_the_worked_answer(size):
    async with using(opened("p-values"), size) as user:
        await user.press("right", "right")
        assert "itself" not in user.sees
        for typed, told in (("1", "left the test sample out"), ("3", "Hint:"), ("7", "Answer: 2")):
            await user.write(typed)
            await user.press("enter")
            assert told in user.sees


async def test_skip_back_explore_and_resume():
    async with using(request_for()) as user:
        await user.press("l", "enter", "enter", "right", "left", "x", "down", "enter")
        assert "paper · 1-NN" in user.sees and "Suppose its label" in user.sees
        await user.press("escape", "escape")
        assert "1/5" in user.sees
        await user.click("Distance and")
        assert "How far apart?" in user.sees
        await user.press("h", "h")
        assert "Answer: 5" in user.sees


async def test_the_last_lesson_uses_the_students_birthday():
    async with using(opened("assignment")) as user:
        await user.write("3002")
        await user.press("enter")
        assert "day and then the month" in user.sees
        await user.write("18049")
        await user.press("backspace")
        await user.press("enter", *["right"] * 6)
        assert "iris: error rate 0.1053, average false p-value 0.0129" in user.sees
    assert Saved().birthday == 1804


def test_the_last_lesson_holds_for_any_birthday():
    lesson = PACK.lessons[NAMES.index("assignment")]
    for birthday in BIRTHDAYS[::61]:
        for step in lesson.steps:
            play(lesson, step, birthday)
        assert f"--seed {birthday:04d}" in Turn(lesson, lesson.steps[-1], birthday).text


SEVENTH = Fact(Share(1, 7), slips=[(Share(1, 6), "divided by n")])


@pytest.mark.parametrize(
    ("fact", "outcome", "answers"),
    [
        (SEVENTH, "right", ["0.143", "1/7", "14.3%", "0,143", ".14", "2 / 14", "0.1428", "14%"]),
        (SEVENTH, "wrong", ["1/6", "0.167", "0.15", "1/8", "0", "inf", "0.144"]),
        (SEVENTH, "again", ["0.1", "14.3", "", "one", "1/", "0/0", "1/2/", "nan"]),
        (Fact(math.inf), "right", ["inf", "∞", "Infinity", "4/0"]),
        (Fact(math.inf), "wrong", ["0", "1e99", "-inf"]),
        (Fact(math.sqrt(8)), "right", ["2.83", "√8", "sqrt(8)", "2.8"]),
        (Fact(Share(6, 113)), "wrong", ["6/112", "5/113"]),
        (Fact(16800), "right", ["16800", "16,800", "150*112"]),
        (Fact(38), "wrong", ["37.5", "37.9"]),
    ],
)
def test_answers_are_judged(fact, outcome, answers):
    assert {each: judge(fact, each).outcome for each in answers} == dict.fromkeys(answers, outcome)


def test_a_known_slip_gets_its_own_feedback():
    assert judge(SEVENTH, "16.7%").message == "divided by n"


def test_the_measured_costs_are_those_worked_out_on_paper():
    naive, incremental = costs(run(datasets.load("iris"), SETTINGS))
    assert naive.total == 38 * 3 * 113**2
    assert (incremental.once, incremental.testing) == (112**2, 38 * 112)
    assert (naive.p_values == incremental.p_values).all()
