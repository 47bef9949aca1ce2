"""Writing and checking lesson packs, and keeping progress."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import pytest

from nntui.course.lesson import Step
from nntui.course.pack import load_pack
from nntui.course.saved import Saved
from nntui.ui.screens.course import CourseScreen
from tests.driving import using

LESSON = load_pack().lessons[0]


@pytest.fixture
def scaffold(nntui, tmp_path):
    assert nntui("lessons", "new", tmp_path / "pack").code == 0
    return next((tmp_path / "pack").iterdir())


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), encoding="utf-8")


def test_the_bundled_pack_is_sound_and_listed_a_lesson_a_line(nntui):
    assert nntui("lessons", "check").code == 0
    names = [line.split()[0] for line in nntui("lessons", "list").out.splitlines()]
    assert names == [lesson.name for lesson in load_pack().lessons]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_new_pack_passes_however_an_editor_saves_it(nntui, scaffold, encoding):
    text = scaffold.read_text(encoding="utf-8").replace("My first lesson", "Première leçon")
    scaffold.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert nntui("lessons", "check", scaffold.parent).code == 0
    assert "Première leçon" in nntui("lessons", "--pack", scaffold.parent, "list").out


def test_new_overwrites_nothing_and_no_pack_is_exit_2(nntui, scaffold, tmp_path):
    assert nntui("lessons", "new", scaffold.parent).code == 2
    assert nntui("lessons", "check", tmp_path / "nothing").code == 2
    assert "did you mean 'ratio'" in nntui("lessons", "open", "ration").err


@pytest.mark.parametrize(
    ("old", "new", "step", "remedy"),
    [
        ("format_version = 2", "format_version = 3", "", "upgrade nntui"),
        ("format_version = 2", "", "", "format_version = 2"),
        ('title = "My first lesson"', "title = My", "", "line 6"),
        ('[0, 1, "A"]', '[0, "A"]', "", "example paper"),
        ("{n_train}", "{n_trian}", "welcome", "did you mean 'n_train'"),
        ("{n_train}", "{__import__('os').getcwd()}", "welcome", "there is no fact"),
        ("{n_train}", "{n_train", "welcome", "{{ or }}"),
        ("{n_train}", "{distance}", "welcome", "set `row`"),
        ("{n_train}", "very " * 300, "welcome", "shorten"),
        ('"plot", "table"', '"plot", "tabel"', "welcome", "did you mean 'table'"),
        ('name = "ratio"', 'name = "welcome"', "welcome", "another step has this name"),
        ('label = "A"', 'label = "Z"', "ratio", "A, B"),
        ('label = "A"', "sample = 9", "ratio", "from 1 to 2"),
        ('label = "A"', 'sample = "one"', "ratio", "a whole number"),
        ('label = "A"', 'lable = "A"', "ratio", "did you mean 'label'"),
        ('ask = "score"', "", "ratio", "`ask` or `choices`"),
        ('hint = "Divide d by s."', "", "ratio", "needs a `hint`"),
        ("seed = 2512", "k = 500", "real-data", "lower K"),
        ('data = "iris"', 'data = "/etc/passwd"', "real-data", "no data set"),
        (", right = true", "", "real-data", "exactly one"),
    ],
)
def test_check_names_the_file_the_step_and_the_remedy(nntui, scaffold, old, new, step, remedy):
    edit(scaffold, old, new)
    code, out, _ = nntui("lessons", "check", scaffold.parent)
    fault, _ = out.splitlines()
    assert code == 1
    assert (
        fault.startswith(f"{scaffold.name}: {f'step {step}' if step else ''}") and remedy in fault
    )


async def test_a_packs_text_stays_text_and_a_faulty_step_can_be_passed(scaffold):
    edit(scaffold, "Look first", "[/b] [red] \\u001b[2J")
    edit(scaffold, "Suppose that", "{nothing}")
    async with using(lambda: CourseScreen(load_pack(scaffold.parent), 0)) as user:
        assert "[/b] [red] �[2J" in user.sees
        await user.press("enter")
        assert "there is no fact 'nothing'" in user.sees
        await user.press("enter")
        assert "Real data" in user.sees


def test_two_open_copies_lose_neither_ones_progress():
    lesson = replace(LESSON, steps=tuple(Step(str(number), "", "") for number in range(30)))

    def finish(steps):
        saved = Saved()
        for step in steps:
            saved.record("", lesson, step.name, "read")
        return saved.news()

    with ThreadPoolExecutor() as pool:
        assert list(pool.map(finish, [lesson.steps[::2], lesson.steps[1::2]])) == [[], []]
    assert len(Saved().finished("", lesson)) == 30
    assert Saved().finished("another pack", lesson) == set()


def test_progress_in_format_1_opens_and_can_be_reset(nntui):
    path = Saved().path
    path.parent.mkdir()
    with closing(sqlite3.connect(path)) as database:
        database.executescript(
            """CREATE TABLE finished (pack, lesson, step, PRIMARY KEY (pack, lesson, step));
            CREATE TABLE remembered (name PRIMARY KEY, value);
            INSERT INTO finished VALUES ('', 'distance', 'nearest');
            INSERT INTO remembered VALUES ('birthday', 705);
            PRAGMA user_version = 1;"""
        )
    assert (Saved().finished("", LESSON), Saved().birthday) == ({"nearest"}, 705)
    assert nntui("lessons", "reset", "--yes").code == 0
    assert Saved().finished("", LESSON) == set()


def test_a_damaged_file_is_set_aside_and_said_so(nntui):
    path = Saved().path
    path.parent.mkdir()
    path.write_text("not a database")
    assert "set aside" in nntui("lessons", "list").err
    assert next(path.parent.glob("*damaged*")).read_text() == "not a database"
    assert nntui("lessons", "list").err == ""


def test_a_newer_file_is_left_alone():
    saved = Saved()
    saved.remember_birthday(101)
    with closing(sqlite3.connect(saved.path)) as database:
        database.execute("PRAGMA user_version = 3")
    before = saved.path.read_bytes()
    saved.record("", LESSON, "nearest", "read")
    assert saved.path.read_bytes() == before and "newer" in saved.news()[0]


async def test_an_unwritable_home_does_not_stop_the_app(tmp_path):
    (tmp_path / "saved").write_text("a file where the folder should be")
    async with using(lambda: CourseScreen(load_pack(), 0)) as user:
        await user.press("enter", "escape")
        assert "1/5" in user.sees and "cannot be saved" in user.told


def test_the_app_recalls_the_last_birthday_and_a_report_does_not(nntui, monkeypatch):
    opened = []
    monkeypatch.setattr("nntui.cli.output.require_terminal", lambda instead: None)
    monkeypatch.setattr("nntui.ui.app.run_app", lambda first, saved: opened.append(first().request))
    Saved().remember_birthday(705)
    nntui()
    nntui("--seed", 0)
    assert [request.settings.seed for request in opened] == [705, 0]
    assert "for seed 0" in nntui("--report").out
