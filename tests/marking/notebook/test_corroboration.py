"""Numbers that neither words nor code tell, and when their digits may."""

import pytest

from tests.marking.notebook.test_notebooks import START, read, verdicts
from tests.students import code, markdown

OWN = code("def far(u, v): return np.sqrt(((u - v) ** 2).sum())\nvote, conformal = load()")
IRIS, IONOSPHERE = "print(*opaque(a, b, c, d))", "print(*opaque(e, f, g, h))"


def settled(*cells):
    found = verdicts(START, OWN, *cells)
    return {name: each for name, each in found.items() if each in ("correct", "wrong")}


def right(*names):
    return dict.fromkeys(names, "correct")


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("0.0263 0.011993", right("iris_error", "iris_false_p")),
        ("0.9737 0.0263", right("iris_error")),
        ("0.0789 0.011993", right("iris_false_p")),
        ("0.0263 0.0789", {}),  # either may be the error rate
        ("0.0526", {}),
        ("0.9737", {}),  # it may be meant as the error rate
        ("0.012", {}),
        ("0.1364 0.063576", {}),  # the other data set's
    ],
)
def test_unlabelled_outputs(printed, expected):
    assert settled(code(IRIS, printed)) == expected


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("0.1364 0.1591", right("ionosphere_error", "ionosphere_error_k3")),
        ("0.1591 0.1364", {}),  # K = 3 does not come first
        ("0.1591", {}),
        ("0.1364 0.1591 0.1705", {}),
    ],
)
def test_error_rates_in_the_order_of_k(printed, expected):
    assert settled(code(IONOSPHERE, printed)) == expected


def test_the_marker_is_told():
    notes = read(START, OWN, code(IRIS, "0.0263")).notes
    assert any("iris error rate" in each and "cell 3, output line 1" in each for each in notes)


@pytest.mark.parametrize(
    ("label", "name", "value"),
    [("error", "iris_error", "0.0263"), ("false p", "iris_false_p", "0.011993")],
)
def test_a_labelled_answer_stands_though_a_right_number_is_there(label, name, value):
    assert settled(code("f()", f"iris {label} 0.0789"), code(IRIS, value))[name] == "wrong"


def test_a_right_output_does_not_settle_prose_that_differs():
    cells = code("f()", "iris error 0.0263"), markdown("The iris error rate is 0.0789.")
    assert settled(*cells) == {}


def test_two_labelled_answers_are_not_chosen_between():
    assert settled(code("f()", "iris false p 0.011993\niris false p 0.030391")) == {}


@pytest.mark.parametrize(
    "source",
    [
        "print(opaque(KNeighborsClassifier(1).fit(a, c), b, d))",
        "print(opaque(a, c))",
        "print(opaque(StandardScaler().fit_transform(a), b))",
    ],
)
def test_another_methods_result_is_no_evidence(source):
    assert settled(code(source, "0.0263")) == {}


def test_a_repeated_error_rate_is_not_that_of_another_k():
    found = verdicts(START, OWN, code(IRIS, "0.0263 0.0263"))  # right for both
    assert (found["iris_error"], found["iris_error_k3"]) == ("correct", "unclear")


def test_prose_that_has_its_own_name_for_a_data_set():
    text = "On iris the error is 0.02632, against 0.13636 for the radar data."
    assert settled(markdown(text)) == right("iris_error", "ionosphere_error")


def test_prose_that_names_both_data_sets_is_taken_at_its_word():
    assert settled(markdown("The iris error is 0.13636. The ionosphere error is 0.02632.")) == {}
