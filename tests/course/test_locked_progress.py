"""Another program, such as a backup or a database viewer, has the progress file locked."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from nntui.course.pack import load_pack
from nntui.course.saved import PATIENCE, Saved

LESSONS = load_pack().lessons
LESSON = LESSONS[0]
FIRST, SECOND = (step.name for step in LESSON.steps[:2])
LOCKS = ["BEGIN EXCLUSIVE", "BEGIN IMMEDIATE", "BEGIN; SELECT * FROM finished"]


@contextmanager
def locked(statements):
    Saved().record("", LESSON, FIRST, "read")
    with closing(sqlite3.connect(Saved().path, isolation_level=None)) as database:
        for each in statements.split(";"):
            database.execute(each)
        yield


@pytest.mark.parametrize("lock", LOCKS)
def test_nothing_is_lost_even_if_the_lock_outlasts_the_app(lock):
    with locked(lock):
        saved = Saved()
        saved.record("", LESSON, SECOND, "read")
        saved.remember_birthday(101)
        saved.remember_birthday(202)
        assert SECOND in Saved().finished("", LESSON)
    assert (Saved().finished("", LESSON), Saved().birthday) == ({FIRST, SECOND}, 202)
    assert [*saved.path.parent.iterdir()] == [saved.path]


@pytest.mark.parametrize("lock", LOCKS)
def test_a_lock_is_waited_for_once(lock, monkeypatch):
    waits, connect = [], sqlite3.connect

    def noted(path, timeout, **others):
        waits.append(timeout)
        return connect(path, timeout, **others)

    with locked(lock):
        monkeypatch.setattr(sqlite3, "connect", noted)
        saved = Saved()
        for lesson in LESSONS:
            saved.record("", lesson, lesson.steps[1].name, "read")
            assert lesson.steps[1].name in saved.finished("", lesson)
    assert sum(waits) == PATIENCE < 0.5


def test_a_reset_is_refused_while_locked_and_later_forgets_what_waited(nntui):
    with locked(LOCKS[0]):
        Saved().record("", LESSON, SECOND, "read")
        code, _, err = nntui("lessons", "reset", "--yes")
        assert code == 2 and "has locked" in err
    assert nntui("lessons", "reset", "--yes").code == 0
    assert Saved().finished("", LESSON) == set()


@pytest.mark.parametrize("content", ["", "[", '["finished", 1]', '["other", "a", 1]', "{}"])
def test_a_damaged_waiting_file_is_passed_over(content):
    saved = Saved()
    saved.record("", LESSON, FIRST, "read")
    saved.path.with_name("progress.waiting-1.json").write_text(content)
    saved.record("", LESSON, SECOND, "read")
    assert Saved().finished("", LESSON) == {FIRST, SECOND}
