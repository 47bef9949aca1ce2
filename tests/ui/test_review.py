import random
import re
import sys
import time
from dataclasses import replace

import pytest

from nntui.diagnosis.claims import parse_claim
from nntui.marking.book import Book, graded
from nntui.marking.cells import Cell, Line
from nntui.marking.decisions import MARK
from nntui.marking.review import Review
from nntui.marking.sheets import submission_of
from nntui.marking.submission import Doubt
from nntui.marking.verdicts import mark
from nntui.ui.screens.review import ReviewScreen
from tests.driving import LARGE, SMALL, using
from tests.marking.classes import NOTEBOOK, small_class, student
from tests.terminal import terminal
from tests.ui.test_golden import assert_golden


@pytest.fixture(scope="module")
def marks():
    return small_class()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "class.markbook"


def reviewing(marks, path, size=SMALL):
    return using(lambda: ReviewScreen(Review(marks, Book(path))), size)


async def do(user, keys):
    """A word in quotes is typed, and followed by Enter."""
    for key in keys.split():
        await (user.type(key.strip("'")) if key.startswith("'") else user.press(key))


def saved(marks, path):
    return {each.marked.submission.id: each.mark for each in graded(marks, path)}


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["80x24", "140x40"])
@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("review", "right"),
        ("review-feedback", "2 enter down down c '10' x 1 escape tab"),
        ("review-flag", "down enter"),
    ],
)
async def test_golden(name, keys, size, marks, path, request, monkeypatch):
    monkeypatch.delenv("NO_COLOR", raising=False)
    async with reviewing(marks, path, size) as user:
        await do(user, keys)
        await assert_golden(user, name, size, request)


async def test_an_accuracy_keeps_its_digits_in_a_narrow_column(marks, path):
    submission = marks[0].submission
    claims = dict.fromkeys([*submission.claims][:1], parse_claim("0.9737").complement())
    async with reviewing([mark(replace(submission, claims=claims))], path) as user:
        assert "acc 0.9737" in user.sees


async def test_the_notebook_can_be_opened_at_the_split(marks, path):
    async with reviewing(marks, path) as user:
        assert "random_state" not in user.sees
        await do(user, "tab g")
        assert "random_state=2512" in user.sees


async def test_the_chosen_student_stays_in_view_of_a_long_class(path):
    right = student("first")
    marks = [replace(right, submission=replace(right.submission, id=f"s{at}.")) for at in range(60)]
    async with reviewing(marks, path) as user:
        await do(user, "end")
        assert "· s59." in user.sees and "· s0." not in user.sees and "student" in user.sees
        await do(user, "home")
        assert "· s0." in user.sees and "· s59." not in user.sees


async def test_a_class_from_first_to_last(marks, path):
    async with reviewing(marks, path) as user:
        await do(user, "2 enter  enter 1 '20' enter  enter '58' enter  c '10' x 1 2 escape enter")
        await do(user, "s '2512' enter  enter 2 enter")
        assert "No one in this list needs attention" in user.told and "6 done" in user.sees
    assert saved(marks, path) == {
        "candidates": 100,
        "typed": 20,
        "[b]pdf": 58,
        "stale": 82,
        "other-seed": 100,
        "library": 65,
        "right": 100,
    }


async def test_enter_alone_never_settles_a_doubt(marks, path):
    async with reviewing(marks, path) as user:
        await do(user, "enter enter enter enter")
    assert not path.exists()


async def test_undo_goes_back_to_the_student(marks, path):
    async with reviewing(marks, path) as user:
        await do(user, "1 enter u")
        assert "mark 67.5" in user.sees and "done" not in user.lines[0]
        await do(user, "u u")
        assert "no mark yet" in user.sees and "nothing to undo" in user.told
    assert saved(marks, path)["candidates"] is None


async def test_a_comment_joins_the_bank_and_stays_text(marks, path):
    async with reviewing(marks, path) as user:
        await do(user, "b '[red]Tidy[/]' end b 2 tab")
        assert "│ [red]Tidy[/]" in user.sees
    assert [each.comments for each in graded(marks, path)[:3]] == [["[red]Tidy[/]"]] * 2 + [[]]


async def test_filter_search_and_click(marks, path):
    async with reviewing(marks, path) as user:
        await do(user, "v 4")
        assert "1 of 2" in user.sees and "stale" not in user.sees
        await do(user, "escape slash 'nobody'")
        assert "No student matches" in user.sees
        await do(user, "'STALE_scores'")
        assert "1 of 1" in user.sees and "seed 1101" in user.sees
        await do(user, "escape")
        await user.click("library")
        assert "KNeighborsClassifier" in user.sees


async def test_the_notebook_opens_at_the_number_and_every_line_can_be_reached(path):
    marked = student("long")
    cells = marked.submission.notebooks["work.ipynb"]
    code = [f"step_{at} = '\x1b[2J'" for at in range(60)]
    cells[2] = cells[2]._replace(code=code)
    cells.append(Cell(7, False, [], [Line(1, "word " * 300 + "FINIS")]))
    async with reviewing([marked], path) as user:
        assert "» iris error rate: 0.0263" in user.sees and "step_59 = '�[2J'" in user.sees
        await do(user, "pageup " * 12)
        assert "# Assignment 1" in user.sees
        await do(user, "space " * 20)
        assert "FINIS" in user.sees
        await do(user, "right")
        assert "» ionosphere error rate: 0.1364" in user.sees


async def test_a_failure_to_save_must_be_dismissed(marks, tmp_path):
    async with reviewing(marks, tmp_path / "gone" / "class.markbook") as user:
        await do(user, "2 enter")
        assert "NOT SAVED" in user.sees
        await do(user, "escape m '50'")
        assert "cannot save" in user.sees
        await do(user, "escape")
        assert "no mark yet" in user.sees


def table_of(tmp_path, count):
    rows = "".join(f"s{at:03},2512,1/38\n" for at in range(count))
    (tmp_path / "class.csv").write_text(f"id,seed,iris_error\n{rows}")
    return [sys.executable, "-m", "nntui", "review", "class.csv"]


def test_typing_ahead_and_the_way_on(tmp_path, path):
    with terminal(table_of(tmp_path, 2), cwd=tmp_path) as screen:
        screen.wait_for(b"help")
        screen.send(b"m47.25\r")
        screen.wait_for(b"mark 47.25")
        screen.send(b"q")
        assert screen.exit_code() == 0
        assert b"nntui mark class.csv --book class.markbook --worksheet" in screen.shown
    assert Book(path).decisions("s000").get(MARK) == 47.25


@pytest.mark.parametrize("seed", range(2))
def test_a_kill_loses_nothing_that_the_screen_has_shown(tmp_path, path, seed):
    """Enter is held down, so the kill falls among the writes."""
    pick, words, done = random.Random(seed), table_of(tmp_path, 200), 0
    for _ in range(3):
        with pytest.raises(Killed), terminal(words, cwd=tmp_path) as screen:
            screen.wait_for(b"help")
            screen.send(b"\r")
            screen.wait_for(f" {done + 1} done".encode())
            screen.send(b"\r" * 40)
            until = time.monotonic() + pick.uniform(0, 0.3)
            while time.monotonic() < until:
                screen.read(0.001)
            raise Killed  # `terminal` then sends SIGKILL
        shown = max(map(int, re.findall(rb"(\d+) done", bytes(screen.shown))))
        kept = Book(path).students
        assert len(kept) >= shown > done and kept == [f"s{at:03}" for at in range(len(kept))]
        done = len(kept)


class Killed(Exception):
    pass


@pytest.mark.parametrize(
    ("book", "said"), [("class.csv", "not a mark book"), ("gone/a.markbook", "cannot write")]
)
def test_a_bad_book_is_refused_before_the_screen_opens(nntui, first_screens, tmp_path, book, said):
    table_of(tmp_path, 1)
    code, _, err = nntui("review", tmp_path / "class.csv", "--book", tmp_path / book)
    assert code == 2 and said in err and not first_screens


async def test_from_a_download_to_the_marks_and_then_a_resubmission(nntui, first_screens, tmp_path):
    work = tmp_path / "class" / "Participant_7_assignsubmission_file" / "work.ipynb"
    work.parent.mkdir(parents=True)
    work.write_text(NOTEBOOK)

    def line_of_marks():
        book = tmp_path / "class.markbook"
        return nntui("mark", tmp_path / "class", "--book", book, "--format", "csv").out

    assert nntui("review", tmp_path / "class").code == 0
    async with using(first_screens[0]) as user:
        assert "» iris error rate: 0.0263" in user.sees
        await do(user, "m '47.25' enter")
    assert ",47.25" in line_of_marks()
    work.write_text(NOTEBOOK.replace("0.0526", "0.0789"))
    assert ",47.25" not in line_of_marks() and "need another look" in line_of_marks()


async def test_every_ruling_has_a_digit_however_many_the_candidates(tmp_path):
    submission = submission_of({"id": "a", "seed": "2512"})
    claims = tuple(parse_claim(f"0.{digit}") for digit in range(1, 9))
    submission.claims[submission.assignment.numbers[0]] = Doubt("several", claims)
    review = Review([mark(submission)], Book(tmp_path / "book"))
    async with using(lambda: ReviewScreen(review)) as user:
        await user.press("enter", "9")
        assert review.graded.decisions.of("number") == {"iris_error": "missing"}
