import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from nntui.errors import InputError
from nntui.marking import book
from nntui.marking.book import Book, default_path, graded
from nntui.marking.decisions import CREDIT, MARK, Entry, Key
from nntui.marking.review import Review
from tests.marking.classes import student


@pytest.fixture
def path(tmp_path):
    return tmp_path / "a class?.markbook"


def give(opened, name, mark):
    opened.record(name, {MARK: Entry(mark, "first")}, {})


def change(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


def test_a_book_is_applied_and_not_written_to(path):
    marks = [student("a"), student("b")]
    give(Book(path), "a", 55)
    before = path.read_bytes()
    assert [each.mark for each in graded(marks, path)] == [55, 100]
    assert [each.mark for each in graded(marks, None)] == [100, 100]
    assert path.read_bytes() == before and [*path.parent.iterdir()] == [path]


def test_a_missing_book_is_an_error_and_is_not_made(path):
    with pytest.raises(InputError, match="no mark book"):
        graded([], path)
    assert not path.exists()


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda path: path.write_text("id,mark\na,55\n"), "not a mark book"),
        (lambda path: path.write_bytes(path.read_bytes()[:5000]), "damaged"),
        (lambda path: change(path, "PRAGMA application_id = 0"), "not a mark book"),
        (lambda path: change(path, "PRAGMA user_version = 2"), "newer nntui"),
        (lambda path: change(path, "DROP TABLE decisions"), "damaged"),
        (lambda path: change(path, "UPDATE decisions SET value = 'NaN'"), "damaged"),
        (lambda path: change(path, "UPDATE decisions SET value = '['"), "damaged"),
        (lambda path: change(path, "UPDATE decisions SET student = NULL"), "damaged"),
    ],
)
def test_a_damaged_or_newer_book_is_refused_and_left_alone(path, spoil, said):
    give(opened := Book(path), "a", 55)
    spoil(path)
    before = path.read_bytes()
    for attempt in (lambda: graded([], path), lambda: give(opened, "b", 1)):
        with pytest.raises(InputError, match=said):
            attempt()
    assert path.read_bytes() == before


def test_two_markers_at_once_lose_nothing(path, monkeypatch):
    monkeypatch.setattr(book, "PATIENCE", 60)

    def work(marker):
        opened = Book(path)
        for at in range(20):
            give(opened, f"{marker}{at}", at)

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, "ab"))
    assert len(Book(path).students) == 40


def test_a_marker_cannot_overwrite_what_they_have_not_seen(path):
    first, second = (Review([student("a", seed=42)], Book(path)) for _ in range(2))
    first.decide({CREDIT: 30})
    with pytest.raises(InputError, match="another marker"):
        second.decide({CREDIT: 10})
    assert second.graded.mark == 30
    second.decide({CREDIT: 10})
    with pytest.raises(InputError, match="another marker"):
        first.undo()
    assert first.graded.mark == 10 and first.undo() is None


def test_a_locked_book_fails_loudly_and_the_decision_is_not_shown(path, monkeypatch):
    monkeypatch.setattr(book, "PATIENCE", 0)
    review = Review([student("a")], Book(path))
    review.decide({MARK: 1})
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        for attempt in (lambda: review.decide({MARK: 2}), review.undo):
            with pytest.raises(InputError, match=r"cannot save.*locked"):
                attempt()
    assert review.graded.mark == 1
    assert review.undo() == MARK and review.graded.mark == 100


def test_a_book_deleted_while_it_is_open_is_written_again(path):
    give(opened := Book(path), "a", 55)
    path.unlink()
    give(opened, "b", 60)
    assert Book(path).students == ["a", "b"]


def test_absent_students_keep_their_decisions(path):
    Review([student("a")], Book(path)).decide({MARK: 55, Key("comment", "Tidy."): True})
    later = Review([student("b")], Book(path))
    later.accept()
    assert later.absent == 1 and later.book.comments() == ["Tidy."]
    assert graded([student("a")], path)[0].mark == 55


@pytest.mark.parametrize("was_done", [False, True])
def test_changed_files_keep_the_decisions_and_need_another_look(path, was_done):
    first = Review([student("a")], Book(path))
    first.decide({MARK: 55})
    if was_done:
        first.accept()
    again = Review([student("a", digest="second")], Book(path))
    assert again.graded.mark is None and "changed" in again.graded.attention[0]
    again.accept()
    assert (again.graded.mark, again.graded.attention) == (55, [])
    again.undo()
    assert again.graded.mark is None


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        (["work.zip"], "work.markbook"),
        (["work"], "work.markbook"),
        (["work/A_1_assignsubmission_file"], "work/A_1_assignsubmission_file.markbook"),
        (["work/A_1_assignsubmission_file/in/a.ipynb"], "work/a.markbook"),
        (["work/A_1_assignsubmission_file/a.ipynb", "work/b.ipynb"], "work/class.markbook"),
    ],
)
def test_the_default_book_lies_beside_the_input(tmp_path, monkeypatch, given, expected):
    monkeypatch.chdir(tmp_path)
    Path("work/A_1_assignsubmission_file").mkdir(parents=True)
    assert default_path([*map(Path, given)]) == Path(expected)
