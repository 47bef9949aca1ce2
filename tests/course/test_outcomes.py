"""What is recorded of each step, what the student is told of it, and the list of lessons."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from nntui.course.outcomes import Outcome, Standing
from nntui.course.pack import load_pack
from nntui.course.saved import SCHEMA, Saved
from nntui.ui.screens.course import CourseScreen
from tests.course.test_lessons import answer
from tests.driving import using

PACK = load_pack()
LESSON = PACK.lessons[0]
RELEASED = Path(__file__).parents[1] / "released" / "0.1.0" / "progress.sqlite"
WRONG, RIGHT = ["7", "enter"], ["5", "enter"]  # for the step `distance`
EXPLORE, REOPEN = ["x", "down", "enter", "escape"], ["escape", "enter"]


def outcomes(lesson=LESSON):
    return Saved().standing("", lesson).outcomes


async def do(user, keys):
    for key in keys:
        await (user.write if key.isdigit() else user.press)(key)


@pytest.mark.parametrize(
    ("keys", "outcome"),
    [
        ([], "not started"),
        (["enter", *RIGHT, "h"], "right first time"),
        (["x", "enter", *RIGHT], "right first time"),
        (["right", "left", *RIGHT], "right first time"),
        ([*RIGHT, "x"], "right first time"),
        ([*WRONG, *REOPEN, *RIGHT], "right after wrong answers"),
        (["h", *RIGHT], "right with the hint"),
        ([*WRONG, *WRONG, *RIGHT], "right with the hint"),
        ([*EXPLORE, *REOPEN, *RIGHT], "right after exploring"),
        (WRONG * 3, "answer shown"),
        (["h", "h", *REOPEN, "left", *RIGHT], "answer shown"),
        (["right"], "skipped"),
        (WRONG, "left open"),
    ],
)
async def test_the_first_attempt_is_recorded(keys, outcome):
    async with using(lambda: CourseScreen(PACK, 0)) as user:
        await do(user, ["enter", *keys])
    assert (outcomes()["samples"], outcomes()["distance"]) == ("read", outcome)


async def test_three_wrong_answers_to_everything_finish_nothing(nntui):
    asked = sum(bool(step.question) for step in LESSON.steps)
    async with using(lambda: CourseScreen(PACK, 0)) as user:
        for _ in LESSON.steps:
            while user.app.screen.turn.open:
                await answer(user, user.app.screen.turn, right=False)
            await user.press("enter")
        assert user.told.startswith("Not finished") and f"Answer shown: {asked}" in user.told
        assert f"0 of {len(PACK.lessons)} finished" in user.sees
        assert f"{asked} answers seen" in user.sees and "✓" not in user.sees
    first = nntui("lessons", "list").out.splitlines()[0]
    assert f"{asked} answers seen" in first and "finished" not in first


def test_a_second_copy_cannot_better_the_first_attempt():
    one, other = Saved(), Saved()
    one.record("", LESSON, "distance", "shown")
    other.record("", LESSON, "distance", "right")
    other.record("", LESSON, "nearest", "right")
    one.record("", LESSON, "nearest", "wrong")
    assert (outcomes()["distance"], outcomes()["nearest"]) == ("answer shown", "right first time")


@pytest.fixture
def old():
    path = Saved().path
    path.parent.mkdir()
    return shutil.copyfile(RELEASED, path)


def version(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0]


def test_an_old_file_is_read_untouched_even_if_it_is_read_only(old, monkeypatch):
    connect = sqlite3.connect  # permissions would not stop a test that runs as root
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, **rest: connect(f"file:{path}?mode=ro", uri=True, **rest)
    )
    saved = Saved()
    assert saved.standing("", LESSON).outcomes["iris"] == "outcome unknown" and not saved.news()
    saved.record("", PACK.lessons[1], "seed", "right")
    assert saved.finished("", PACK.lessons[1]) == {"why-split", "seed"}
    assert "cannot be saved" in saved.news()[0] and old.read_bytes() == RELEASED.read_bytes()


def test_an_old_file_that_is_locked_migrates_later_with_its_waiting_files(old):
    waiting = old.with_name("progress.waiting-1-a.json")
    waiting.write_text(json.dumps(["finished", "", "error-rate", "split"]))
    expected = {"why-split": "outcome unknown", "split": "outcome unknown", "seed": "answer shown"}
    with closing(sqlite3.connect(old, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        Saved().record("", PACK.lessons[1], "seed", "shown")
        assert expected.items() <= outcomes(PACK.lessons[1]).items() and version(old) == 1
    assert expected.items() <= outcomes(PACK.lessons[1]).items() and version(old) == 2
    assert [*old.parent.iterdir()] == [old]


def test_a_migration_that_fails_at_its_end_changes_nothing(old, monkeypatch):
    failing = SCHEMA.replace("COMMIT;", "INSERT INTO finished SELECT * FROM finished; COMMIT;")
    monkeypatch.setattr("nntui.course.saved.SCHEMA", failing)
    saved = Saved()
    saved.remember_birthday(101)
    assert saved.news() and old.read_bytes() == RELEASED.read_bytes()


def test_several_copies_may_migrate_at_once(old):
    lesson = PACK.lessons[2]
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda step: Saved().record("", lesson, step.name, "right"), lesson.steps))
    assert {*outcomes(lesson).values()} == {"right first time"}
    assert outcomes()["iris"] == "outcome unknown"


def test_one_lesson_is_reset_by_name_or_number(old, nntui, monkeypatch):
    Saved().record("", PACK.lessons[1], "seed", "shown")
    monkeypatch.setattr("click.termui.visible_prompt_func", lambda prompt: "n")
    assert nntui("lessons", "reset", "2").code != 0
    assert "did you mean" in nntui("lessons", "reset", "eror-rate", "--yes").err
    assert outcomes(PACK.lessons[1])["seed"] == "answer shown"
    assert nntui("lessons", "reset", "error-rate", "--yes").code == 0
    assert {*outcomes(PACK.lessons[1]).values()} == {"not started"}
    assert outcomes()["iris"] == "outcome unknown"


async def test_the_list_asks_before_it_resets(old):
    async with using(lambda: CourseScreen(PACK)) as user:
        await user.click("Nearest Neighbour")
        await user.press("up", "r", "enter")
        assert outcomes()["iris"] == "outcome unknown"
        await user.press("r", "down", "enter")
        assert f"{LESSON.title} 0/{len(LESSON.steps)} ──────── ← next" in user.sees
    assert outcomes()["iris"] == "not started"
    assert outcomes(PACK.lessons[1])["why-split"] == "outcome unknown"


async def test_every_part_stays_in_sight():
    assert [positions[0] + 1 for _, positions in PACK.parts] == [1, 4, 13, 18]
    async with using(lambda: CourseScreen(PACK)) as user:
        for number, lesson in enumerate(PACK.lessons, start=1):
            assert user.sees.count("← next") == 1
            assert f"{number} {lesson.title[:30]}" in user.sees
            assert all(part in user.sees for part, _ in PACK.parts)
            await user.press("down")
        await user.click("Other algorithms")
        await user.press("enter")
        assert "Lesson 13" in user.sees


def test_an_added_step_does_not_reopen_a_finished_lesson():
    (lesson,) = (each for each in load_pack().lessons if each.name == "validity")
    old = {s.name: Outcome.NOT_STARTED if s.added else Outcome.UNKNOWN for s in lesson.steps}
    assert Standing(lesson, old).is_finished
    assert Standing(lesson, old | {"marginal": Outcome.SKIPPED}).left == 2
    assert Standing(lesson, old | {"why": Outcome.NOT_STARTED}).left == 3
