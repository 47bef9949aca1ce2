"""What the code shows of a number's K and of the rows that it was measured on."""

import pytest

from nntui.marking.submission import Doubt
from tests.marking.notebook.test_choice import ERROR_CELL, IRIS_KS, IRIS_P, OWN
from tests.marking.notebook.test_layouts import EACH, GATHER
from tests.marking.notebook.test_notebooks import (
    ERRORS,
    FALSE_P,
    IRIS,
    K3,
    START,
    claimed,
    verdicts,
)
from tests.students import code, markdown

ON_TEST = code("print('error', np.mean(nn(a, c, b) != d))", "error 0.0263")
RATE = "def rate(X, y, Z, t):\n  return np.mean(nn(X, y, Z) != t)\n"
ON_TRAINING = [
    "print('resub', np.mean(nn(a, c, a) != c))",
    RATE + "print('resub', rate(a, c, a, c))",
    "n = 0\nfor x, t in zip(a, c):\n  if nn(a, c, x) != t: n += 1\nprint('resub', n / 112)",
    RATE + "def both(X, Z, y, t):\n  return rate(X, y, X, y), rate(X, y, Z, t)\n"
    "u, v = both(a, b, c, d)\nprint('resub', u)",
]


@pytest.mark.parametrize("source", ON_TRAINING)
def test_a_training_error_is_passed_over_and_alone_is_a_doubt(source):
    cell = code(source, "resub 0.0089")
    assert claimed(OWN, cell, ON_TEST) == IRIS
    assert "training samples" in claimed(OWN, cell)["iris_error"].reason


def test_prose_that_repeats_a_training_error_is_no_test_error():
    cells = code(ON_TRAINING[0], "resub 0.0089"), markdown("The iris error is 0.0089.")
    assert isinstance(claimed(OWN, *cells)["iris_error"], Doubt)


@pytest.mark.parametrize(
    "nearest",
    [
        "near = sorted(D)[:3]",
        "near = c[np.argsort(D)[0:3]]",
        "near = c[D.argsort(1)[:, :3]]",
        "n = 3; D.sort(); near = D[:n]",
        "s = sorted(D); near = [s[0][1], s[1][1], s[2][1]]",
        "s = np.argsort(D); near = [c[s[0]], c[s[1]], c[s[2]]]",
        "near = heapq.nsmallest(3, D)",
    ],
)
def test_the_first_few_of_the_sorted_tell_k(nearest):
    source = f"D = far(a, b)\n{nearest}\nprint(np.mean(mode(near) != d))"
    assert claimed(OWN, ON_TEST, code(source, "0.0526")) == IRIS_KS


def test_a_result_that_may_be_among_those_of_another_k_is_not_missing():
    rest = code("f()", "iris 3-NN error 0.0526\nionosphere error 0.1591")
    assert verdicts(START, ERROR_CELL, rest)["ionosphere_error_k3"] == "unclear"


LISTED = (
    "def run(X, t, k):\n  return np.mean(nn(X, k) != t)\n"
    "r = [run(*s, k) for k in (1, 3) for s in ((b, d), (f, h))]\n"
)


def test_two_loops_keep_their_order():
    cell = code(LISTED + "print(*r)", "0.0263 0.1364 0.0526 0.1591")
    assert claimed(OWN, cell) == ERRORS | K3


def test_labels_zipped_with_results():
    source = "r = [np.mean(nn(b, k) != d) for k in ks]\n"
    source += "for s, v in zip(['1NN/iris', '3NN/iris'], r): print(s, '->', v)"
    assert claimed(OWN, code(source, "1NN/iris -> 0.0263\n3NN/iris -> 0.0526")) == IRIS_KS


def test_appending_with_numpy_leaves_numpy_alone():
    source = EACH + "for guess in set(c) - {t}:\n  z = np.append(c, guess); " + GATHER
    assert claimed(OWN, code(source, "0.012")) == IRIS_P


def test_a_part_of_the_split_called_p_is_no_attempt_at_p_values():
    cell = code("P = a\nprint('error', np.mean(nn(P, c, b) != d))", "error 0.0263")
    assert verdicts(START, cell)["iris_false_p"] == "missing"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("      avg false p  max false p\niris  0.012  0.066", IRIS_P),
        ("iris false p: 0.012\niris false p (median): 0.009", IRIS_P),
        ("error on iris . . . 0.0263\nerror on ionosphere .. 0.1364", ERRORS),
        ("iris: error 2.63%, false p 1.20%, coverage at 90%: 94.74%", IRIS | IRIS_P),
        ("iris error 0.0263\niris: error 0.0789, coverage 0.9211", IRIS),
        (
            "On iris the error is 0.0263 and the false p-value is 0.012. "
            "On ionosphere they are 0.1364 and 0.0636.",
            ERRORS | FALSE_P,
        ),
    ],
)
def test_wordings(text, expected):
    assert claimed(code("f()", text)) == expected


def test_prose_with_a_verb_before_the_number():
    assert claimed(markdown("With iris, 1NN misclassifies 2.63% and 3NN 5.26%.")) == IRIS_KS
