"""Which questions practice asks, how it judges them, and its screen."""

import pytest

from nntui.course.card import SMALL_HEIGHT, SMALL_WIDTH, small_height
from nntui.course.revision.example import Random
from nntui.course.revision.practice import Kind, Practice, PracticeTurn
from nntui.course.revision.templates import topics
from nntui.ui.screens.explorer import Explorer
from nntui.ui.screens.practice import PracticeScreen
from nntui.views.layout import BORDER, PADDING
from tests.course.test_lessons import answer
from tests.driving import LARGE, SMALL, using

TEMPLATES = {each.name: each for topic in topics().values() for each in topic.templates}


def get_right(turn):
    turn.submit(turn.fact.value if turn.options else turn.answer)
    assert turn.right


def miss(turn):
    turn.submit(frozenset("Z") if turn.wants_set else "-987")


def assert_fits_the_small_screen(turn):
    lines = [row for each in turn.panels().values() for row in each.lines(80 - BORDER - PADDING, 4)]
    assert all(row.cell_len <= SMALL_WIDTH for row in lines)
    tables = [each for each in turn.panels().values() if not each.chart]
    height = sum(each.height(80 - BORDER - PADDING, 22) + BORDER for each in tables)
    assert small_height(turn) <= min(SMALL_HEIGHT, 22 - height), turn.question


@pytest.mark.parametrize("name", TEMPLATES)
def test_each_part_fits_takes_its_own_answer_and_shows_no_working_until_then(name):
    for seed, part in enumerate(TEMPLATES[name].parts * 2):
        turn = PracticeTurn(Kind(TEMPLATES[name], part), Random(seed))
        miss(turn)
        miss(turn)
        assert turn.hinted and "Working" not in turn.panels(roomy=True)
        assert_fits_the_small_screen(turn)
        get_right(turn)
        assert ("Working" in turn.panels()) == bool(part.working)
        assert_fits_the_small_screen(turn)


def test_the_first_round_has_every_topic():
    practice = Practice(5)
    asked = [practice.turn(at).kind.template for at in range(len(topics()))]
    assert all(set(topic.templates) & set(asked) for topic in topics().values())


@pytest.mark.parametrize("slip", [miss, PracticeTurn.ask_for_help])
def test_a_miss_returns_with_fresh_numbers_until_it_is_right_first_time(slip):
    practice = Practice(1, None)
    for at in range(14):
        if at in (0, 3):
            slip(practice.turn(at))
        if at != 6:  # skipped
            get_right(practice.turn(at))
    same = [at for at, turn in enumerate(practice.turns) if turn.kind == practice.turn(0).kind]
    assert same == [0, 3, 6, 9]
    data = {practice.turn(at).scene.run.dataset.features.tobytes() for at in same}
    assert len(data) == 4


def test_missing_everything_still_brings_new_questions():
    practice = Practice(2)
    for at in range(12):
        miss(practice.turn(at))
    assert "".join("-r"[each.again] for each in practice.turns) == "---rr-rr-rr-"


def test_students_who_share_a_seed_and_answer_alike_get_the_same_questions():
    def session(seed):
        practice = Practice(seed, topics()["p-values"])
        for at in range(8):
            (get_right if at % 3 else miss)(practice.turn(at))
        return [(turn.text, turn.question, turn.example.given) for turn in practice.turns]

    assert session(4) == session(4) != session(5)


def test_counting_the_wrong_way_is_named():
    template = TEMPLATES["given_scores"]
    turn = PracticeTurn(Kind(template, template.parts[0]), Random(1))
    alphas = [int(each) for each in turn.example.given[0].rows[0][1:]]
    turn.submit(f"{sum(each <= alphas[-1] for each in alphas)}/10")
    assert "count those at least its own" in turn.feedback


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_a_round_keeps_the_score(size):
    async with using(lambda: PracticeScreen(3), size) as user:
        await answer(user, user.app.screen.turn, right=False)
        for _ in range(7):
            await answer(user, user.app.screen.turn, right=True)
            await user.press("enter")
        assert "right first time: 6 of 7" in user.sees
        await user.press(*["left"] * 4)
        assert "another try" in user.sees


async def test_choosing_a_topic(nntui, first_screens):
    nntui("lessons", "practice", "--seed", 7, "--topic", "KMeans")
    async with using(first_screens[0]) as user:
        assert "seed 7 · kmeans" in user.sees and "k-means runs" in user.sees
        await user.write("m")
        await user.press("up", "enter")
        assert "seed 7 · adaboost" in user.sees and "AdaBoost runs" in user.sees


async def test_every_topic_opens_in_the_stepper_which_counts_as_help():
    async with using(lambda: PracticeScreen(0)) as user:
        screen = user.app.screen
        for template in TEMPLATES.values():
            turn = PracticeTurn(Kind(template, template.parts[0]), Random(0))
            screen.practice.turns[:] = [turn]
            await user.press("x", "down", "enter")
            assert isinstance(user.app.screen, Explorer) and turn.must_return
            await user.press("escape")
