"""Habits of untidy notebooks, which must neither hide a result nor stand in for one."""

import pytest

from nntui.marking.submission import Doubt
from nntui.marking.verdicts import mark
from tests.marking.notebook.test_choice import ERROR_CELL, IRIS_KS, IRIS_P, OWN, P_CELL, flags
from tests.marking.notebook.test_notebooks import (
    ERRORS,
    FALSE_P,
    IRIS,
    K3,
    LOAD,
    SPLIT_ION,
    SPLIT_IRIS,
    START,
    claimed,
    read,
    verdicts,
)
from tests.students import code, markdown

RATE = "np.mean(nn(a, c, b) != d)"
FALSE_ONES = "np.mean([p_value(x, l) for x, t in zip(b, d) for l in c if l != t])"


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("iris avg false p 0.0120  secs 0.0123", IRIS_P),
        ("iris false p-values: min 0.0088 | median 0.0088 | mean 0.0120 | max 0.1683", IRIS_P),
        ("iris error 0.0263 +- 0.0259", IRIS),
        ("iris error 0.0263\nText(0.5, 1.0, 'Iris error')", IRIS),
        ("iris error 0.0263 (s.e. 0.026, n = 38)", IRIS),
        ("            Manhattan  Euclidean\niris error     0.0526     0.0263", IRIS),
        ("iris 76 false p-values, coverage at 90%: 0.8684\niris false p 0.0120", IRIS_P),
        ("iris false p, k=1: 0.0120\niris false p, k=3: 0.0090", IRIS_P),
        ("iris accuracy 97.37 %\niris accuracy with 3 94.74 %", IRIS_KS),
        ("iris error 0.000e+00", {"iris_error": 0}),
    ],
)
def test_what_stands_beside_a_result(printed, expected):
    assert claimed(code("f()", printed)) == expected


@pytest.mark.parametrize(
    ("heading", "label"), [("# Does scaling matter?", ""), ("## With a look at scaling", "raw")]
)
def test_plain_results_may_stand_under_the_name_of_an_experiment(heading, label):
    printed = code("f()", f"iris error, standardised: 0.0526\niris error {label}: 0.0263")
    assert claimed(markdown(heading), printed) == IRIS


@pytest.mark.parametrize(
    "text",
    [
        "It misclassifies 2.63% of the iris test set and 13.64% of the ionosphere one. "
        "The false p-value is 0.0120 on average for iris, and 0.0636 for ionosphere.",
        "On iris the error is 0.0263 and the false p-value 0.0120. "
        "Ionosphere is worse on both counts, 0.1364 and 0.0636.",
        "On iris the error is 0.0263 and the false p-value 0.0120.\n\n"
        "On ionosphere we obtain 0.1364 and 0.0636.",
    ],
)
def test_prose_that_labels_a_number_after_it_or_by_the_one_before(text):
    assert claimed(markdown(text)) == ERRORS | FALSE_P


def test_prose_that_leaves_out_the_word_neighbours():
    assert claimed(markdown("The iris error is 2.63% with one and 5.26% with three.")) == IRIS_KS


@pytest.mark.parametrize(
    "wrong",
    [
        "bad = [i for i in range(38) if nn(a, c, b[i]) != d[i]]",
        "bad = []\nfor x, t in zip(b, d):\n  if nn(a, c, x) != t: bad.append(x)",
        "bad = b[nn(a, c, b) != d]",
        "bad = np.where(nn(a, c, b) != d)[0]",
    ],
)
def test_the_length_of_a_list_of_wrong_samples_counts_errors(wrong):
    source = f"{wrong}\nprint('flowers:', len(bad) / len(d))"
    assert claimed(code(source, "flowers: 0.25")) == {"iris_error": 0.25}


@pytest.mark.parametrize(
    "rate",
    ["sum(nn(e, g, f) != h) / len(d)", "np.mean([nn(e, g, f[i]) != h[i] for i in range(len(d))])"],
)
def test_a_rate_stays_its_data_sets_when_it_uses_the_others_size(rate):
    source = f"print('error', {rate})"
    assert claimed(code(source, "error 0.3158")) == {"ionosphere_error": 0.3158}


def test_a_number_in_a_name_may_only_tell_two_variables_apart():
    model = "knn2 = KNeighborsClassifier(1).fit(a, c)\nprint(knn2.score(b, d))"
    assert claimed(code(model, "0.9474")) == {"iris_error": 0.0526}
    assert claimed(code(f"f1 = {FALSE_ONES}\nprint(f1)", "0.0150")) == {"iris_false_p": 0.015}


def test_a_function_keeps_its_k_when_it_is_passed_to_another():
    source = (
        "def nn1(x): return far(a, x)\ndef nn3(x): return vote(a, x)\n"
        "def rate(f): return np.mean(f(b) != d)\nprint(rate(nn1), rate(nn3))"
    )
    assert claimed(code(source, "0.0263 0.0526")) == IRIS_KS


def test_rows_of_the_data_are_no_results_under_any_heading():
    rows = "\n".join(
        f"{at}  0.99539  0.85243  0.83398  0.03760  0.41078  0.21266" for at in range(5)
    )
    cells = markdown("## The error on ionosphere"), code("print(data[:5])", rows), ERROR_CELL
    assert claimed(*cells) == ERRORS


def test_the_required_row_of_a_table_of_measures_counts():
    source = f"print(pd.Series({{name: {FALSE_ONES} for name in measures}}))"
    assert claimed(code(source, "1/same  0.0317\nother/same (required)  0.0120")) == IRIS_P


def test_an_infinite_order_is_another_distance():
    source = f"def rate(q=2): return {RATE}\nprint(rate(np.inf))\nprint(rate())"
    assert claimed(code(source, "0.0526\n0.0263"))["iris_error"] == 0.0263


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("So I get 0.0120.", "correct"),
        ("So I get 0.0123.", "unclear"),
        ("So I get 0.0120, and 0.0123 by the shortcut.", "unclear"),
        ("So they are close.", "unclear"),
    ],
)
def test_the_text_after_several_values_may_pick_a_right_one(text, verdict):
    printed = code("f()", "iris false p 0.0123\niris false p 0.0120")
    assert verdicts(START, OWN, printed, markdown(text))["iris_false_p"] == verdict


@pytest.mark.parametrize(
    ("count", "flagged", "verdict"), [(5, [], "wrong"), (4, ["typed_answers"], "unclear")]
)
def test_a_computed_count_backs_the_rate_that_is_worked_from_it(count, flagged, verdict):
    counted = code("print(sum(nn(a, c, b) != d))", str(count))
    cells = START, counted, markdown("The iris error rate is 0.132.")
    assert (flags(*cells)[0], verdicts(*cells)["iris_error"]) == (flagged, verdict)


@pytest.mark.parametrize(
    "source", ["for k in range(4):\n    total += x[k] ** 2", "def conformal(name):\n    pass"]
)
def test_a_loop_over_features_or_an_empty_function_attempts_nothing(source):
    assert flags(START, ERROR_CELL, code(source)) == ([], 65)


def test_a_count_on_a_split_that_cannot_be_made_stops_only_its_student():
    split = code(LOAD + SPLIT_IRIS.replace("2512", "2512, test_size=2, stratify=iris.target"))
    counted = code("print(sum(nn(a, c, b) != d))", "1")
    marked = mark(read(split, counted, markdown("The iris error rate is 0.50.")))
    assert "cannot each hold" in marked.submission.problem and marked.suggested_mark is None


def failed(source, error, message=""):
    return code(source) | {"outputs": [{"output_type": "error", "ename": error, "evalue": message}]}


def test_a_split_that_python_itself_refused_never_ran():
    cells = failed(SPLIT_IRIS.replace("2512", "42 $"), "SyntaxError"), START, ERROR_CELL
    assert (verdicts(*cells)["iris_error"], flags(*cells)) == ("correct", (["unparsed_cell"], None))


def test_a_birthday_that_python_refused_for_its_leading_zero_withholds_nothing():
    refused = failed(SPLIT_IRIS.replace("2512", "0607"), "SyntaxError", "leading zeros in decimal")
    assert flags(refused, START, ERROR_CELL) == ([], 65)
    mended = refused | {"source": START["source"]}  # and saved with its old output
    assert flags(mended, ERROR_CELL) == ([], 65)


MINE = code("def far(u, v): return np.sqrt(u - v)\ndef mine(x): return far(a, x).argmin()")
LIBRARY = code("print(KNeighborsClassifier(1).fit(a, c).score(b, d))", "0.9737")


@pytest.mark.parametrize(
    ("use", "verdict", "flagged"),
    [
        (code("# mine(b[0])"), "correct", ["library_only", "unused_method"]),
        (failed("mine(b[0])", "KeyError"), "correct", ["library_only", "unused_method"]),
        (code("guesses = [mine(x) for x in b]"), "unclear", []),
    ],
)
def test_a_method_that_was_given_up_for_a_librarys(use, verdict, flagged):
    cells = START, MINE, use, LIBRARY
    assert (verdicts(*cells)["iris_error"], flags(*cells)[0]) == (verdict, flagged)


def test_a_vote_that_returns_early_still_has_three_voters():
    source = (
        "def guess(x):\n  s = sorted(far(a, x))\n"
        "  if s[1][1] == s[2][1]: return s[1][1]\n  else: return s[0][1]\n"
        "print(np.mean(guess(b) != d))"
    )
    assert claimed(ERROR_CELL, code(source, "0.0526")) == ERRORS | IRIS_KS


@pytest.mark.parametrize(("rate", "verdict"), [("0.0263", "correct"), ("0.1053", "unclear")])
def test_cells_that_were_run_once_for_each_data_set_show_one_split(rate, verdict):
    logged = code("print(log)", f"iris error {rate}\nionosphere error 0.1364")
    assert verdicts(code(LOAD + SPLIT_ION), logged)["iris_error"] == verdict


HIDDEN = code((LOAD + SPLIT_IRIS + SPLIT_ION).replace("2512", "BIRTHDAY"))


def test_a_hidden_birthday_is_found_from_four_right_numbers():
    marked = mark(read(HIDDEN, ERROR_CELL, P_CELL))
    assert (marked.suggested_mark, marked.setups["iris"].seed) == (100, 2512)
    assert "for no other birthday" in marked.submission.notes[0]


@pytest.mark.parametrize(
    "printed",
    [
        "iris false p 0.0120\nionosphere false p 0.0637",
        "\n".join(f"{name} {value}" for name, value in K3.items()),
    ],
)
def test_a_hidden_birthday_is_not_guessed_from_less(printed):
    submission = read(HIDDEN, ERROR_CELL, code("g()", printed))
    assert all(isinstance(each, Doubt) for each in submission.splits.values())
