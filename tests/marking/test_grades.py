"""The marks are worked by hand from the bundled scheme: 32.5 an error rate, 17.5 a false p."""

import pytest

from nntui.assignment.file import default_assignment
from nntui.errors import InputError
from nntui.marking.decisions import CREDIT, MARK, Decisions, Entry, Key
from nntui.marking.grades import Graded
from nntui.marking.typed import typed_marks, typed_number, typed_split
from nntui.report.text import as_text
from tests.marking.classes import RIGHT, small_class, student

IRIS = Key("number", "iris_error")
LIBRARY, TYPED = Key("flag", "library_only"), Key("flag", "typed_answers")
EXTRAS = {Key("extra", name): True for name in default_assignment().extras}


def split(text):
    return typed_split(text, default_assignment())


@pytest.fixture(scope="module")
def marks():
    return {each.submission.id: each for each in small_class()}


def grade(marked, values):
    entries = {key: Entry(value, "first") for key, value in values.items()}
    return Graded.of(marked, Decisions(entries))


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("right", EXTRAS | {CREDIT: 5}, 100),
        ("right", {IRIS: "no marks"}, 67.5),
        ("candidates", {CREDIT: 5}, None),
        ("candidates", {IRIS: typed_number("1/38")}, 100),
        ("candidates", {IRIS: typed_number("0.0526")}, 67.5),
        ("candidates", {IRIS: "correct"}, 100),
        ("candidates", {IRIS: "no marks"}, 67.5),
        ("candidates", {IRIS: "missing"}, 67.5),
        ("stale", {CREDIT: 12.5}, 77.5),
        ("stale", EXTRAS, 75),
        ("stale", {Key("extra", "general K"): True, Key("extra", "withdrawn"): True}, 67),
        ("other-seed", split("2512"), 100),
        ("other-seed", split("iris 2512"), 50),
        ("other-seed", split("2512 0.5"), 0),
        ("library", EXTRAS | {CREDIT: 20}, 40),
        ("library", {MARK: 90}, 40),
        ("library", {LIBRARY: "confirmed"}, 40),
        ("library", {LIBRARY: "lifted"}, 65),
        ("typed", {}, None),
        ("typed", {TYPED: "confirmed"}, None),
        ("typed", {TYPED: "confirmed", MARK: 0}, 0),
        ("typed", {TYPED: "lifted"}, 100),
        ("[b]pdf", {MARK: 58}, 58),
        ("[b]pdf", split("2512") | {IRIS: typed_number("1/38")}, None),
    ],
)
def test_marks(marks, name, values, expected):
    graded = grade(marks[name], values)
    assert graded.mark == expected
    if expected is None:
        assert graded.attention
    else:
        assert sum(earned for _, earned, _ in graded.parts()) == pytest.approx(expected)
    assert as_text(graded.feedback()).strip()


def test_without_decisions_the_mark_is_the_suggested_one(marks):
    both = student("both", [*RIGHT, "0.0263", "0.1364"])
    for each in (*marks.values(), both):
        assert Graded(each).mark == each.suggested_mark


def test_the_numbers_of_a_pdf_can_be_typed_in(marks):
    numbers = zip(default_assignment().numbers, RIGHT, strict=False)
    typed = {Key("number", number.column): typed_number(text) for number, text in numbers}
    assert grade(marks["[b]pdf"], typed).mark is None
    assert grade(marks["[b]pdf"], typed | split("2512")).mark == 100


def test_feedback_follows_the_decisions(marks):
    def said(name, values):
        return " ".join(as_text(grade(marks[name], values).feedback()).split())

    text = said(
        "stale", {CREDIT: 5, Key("extra", "general K"): True, Key("comment", "Neat."): True}
    )
    assert text.endswith("Your code earns 5 in credit. The extras earn 2: general K. Neat.")
    assert "no marks for the iris error rate" in said("right", {IRIS: "no marks"})
    assert "stops at 40" in said("library", {})
    assert said("[b]pdf", {MARK: 58}) == "Your marker read your work and set the mark."


@pytest.mark.parametrize("text", ["-1", "36", "nan", "inf", "60%", "7/10", "ten"])
def test_marks_out_of_range_are_refused(text):
    with pytest.raises(InputError, match="0 to 35"):
        typed_marks(text, 35)


@pytest.mark.parametrize("text", ["May", "2512 3", "2512 0.3 0.2", "stratified", "wine 2512"])
def test_a_bad_split_is_refused(text):
    with pytest.raises(InputError, match="must be"):
        split(text)


@pytest.mark.parametrize(
    ("false_p", "values", "expected"),
    [
        (RIGHT[2:], {}, 100),  # the conformal predictor's 35 beat 3-NN's 20 in any case
        ((RIGHT[2], "0.5000"), {}, None),  # 17.5 do not
        (RIGHT[2:], {Key("number", "iris_false_p"): "no marks"}, None),
    ],
)
def test_an_unclear_alternative_withholds_only_a_mark_that_it_could_change(
    false_p, values, expected
):
    marked = student("both", (*RIGHT[:2], *false_p, ["0.0263", "0.0526"], ["0.1364", "0.1591"]))
    assert [number.k for number in marked.having("unclear")] == [3, 3]
    assert grade(marked, values).mark == expected
    assert values or marked.suggested_mark == expected


def test_feedback_says_why_right_numbers_fall_short_of_full_marks(nntui):
    words = "mark --seed 2512 --iris-error 1/38 --ionosphere-error 12/88"
    words += " --iris-error-k3 1/38 --ionosphere-error-k3 14/88"
    said = " ".join(nntui(*words.split()).out.split())
    assert "All the numbers are correct" in said and "p-value earn more marks" in said
