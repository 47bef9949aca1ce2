"""Each `nntui lessons` command opens the screen that it names, or says why it cannot."""

import pytest

from nntui.course.pack import load_pack
from nntui.course.saved import Saved
from tests.driving import using


@pytest.mark.parametrize(
    ("words", "shown"),
    [
        ([], "0 of 22 finished"),
        (["open", "2"], "Lesson 2 ·"),
        (["open", "P-Values"], "Lesson 5 ·"),
        (["practice", "--seed", "7"], "Practice · seed 7"),
        (["sandbox"], "28 points"),
        (["sandbox", "two.csv"], "2 points"),
        (["--pack", "mine"], "Lessons · mine"),
        (["--pack", "mine", "open", "1"], "My first lesson"),
    ],
)
async def test_the_first_screen(nntui, first_screens, tmp_path, monkeypatch, words, shown):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "two.csv").write_text("x1,x2,label\n4,4,A\n16,4,B\n")
    nntui("lessons", "new", "mine")
    assert nntui("lessons", *words).code == 0
    async with using(first_screens[0]) as user:
        assert shown in user.sees


@pytest.mark.parametrize("words", [[], ["open", "1"], ["sandbox"]])
def test_without_a_terminal(nntui, words):
    code, _, err = nntui("lessons", *words)
    assert code == 2 and "`nntui lessons list`" in err


def test_an_unknown_lesson_gets_a_suggestion(nntui):
    assert "did you mean 'p-values'?" in nntui("lessons", "open", "p-value").err


def test_a_faulty_pack_is_not_opened(nntui, tmp_path):
    (tmp_path / "01-first.toml").write_text("format_version = 1\n")
    code, _, err = nntui("lessons", "list", "--pack", tmp_path)
    assert code == 2 and "`title` is missing" in err and "lists every fault" in err


def test_reset_forgets_the_steps_and_keeps_the_birthday(nntui):
    lesson, saved = load_pack().lessons[0], Saved()
    saved.record("", lesson, lesson.steps[0].name, "read")
    saved.remember_birthday(903)
    assert nntui("lessons", "reset", "--yes").code == 0
    assert (Saved().finished("", lesson), Saved().birthday) == (set(), 903)


def test_reset_says_when_it_cannot_write(nntui):
    Saved().path.parent.write_text("a file where the folder should be")
    code, _, err = nntui("lessons", "reset", "--yes")
    assert code == 2 and "cannot be saved" in err
