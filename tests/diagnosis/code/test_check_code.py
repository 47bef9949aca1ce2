import inspect

import numpy as np
import pytest

from nntui import check_code
from nntui.errors import InputError
from tests.diagnosis.code import first_functions, second_functions


def cases(kind):
    return [
        pytest.param(*each, id=f"{module.__name__.split('.')[-1]}-{each[0].__name__}")
        for module in (first_functions, second_functions)
        for each in getattr(module, kind)
    ]


@pytest.mark.parametrize(("function", "stage", "settings"), cases("BUGGY"))
def test_a_bug_is_shown_on_a_case_for_paper(function, stage, settings):
    result = check_code(function, stage, **settings)
    assert not result.passed
    assert stage == "distance" or len(result.case[0]) <= 7
    assert str(result).startswith("✗")


@pytest.mark.parametrize(("function", "stage", "settings"), cases("CORRECT"))
def test_a_correct_function_passes(function, stage, settings):
    assert check_code(function, stage, **settings).passed


def p_values(bug=None):
    """The efficient predictor, with a place for each of three ordinary bugs."""

    def apart(X, x):
        return np.abs((X - x).sum(1)) if bug == "square_of_sum" else np.linalg.norm(X - x, axis=1)

    def ratio(d, s):
        return 0 if d == 0 else np.inf if s == 0 else d / s

    def table(X_train, y_train, X_test):
        within = np.array([apart(X_train, x) for x in X_train])
        np.fill_diagonal(within, np.inf)
        alike = y_train[:, None] == y_train
        cached = np.where(alike, np.inf, within).min(1), np.where(alike, within, np.inf).min(1)
        rows = []
        for x in X_test:
            across = apart(X_train, x)
            for label in np.unique(y_train):
                d, s = cached if bug == "cache_overwritten" else np.copy(cached)
                own = y_train == label
                d[~own], s[own] = np.minimum(d, across)[~own], np.minimum(s, across)[own]
                score = ratio(across[~own].min(), across[own].min())
                rows.append(1 + sum(ratio(*each) <= score for each in zip(d, s, strict=True)))
        return np.reshape(rows, (len(X_test), -1)) / (len(X_train) + 1)

    return table


@pytest.mark.parametrize("bug", ["square_of_sum", "cache_overwritten"])
def test_a_known_mistake_is_named_on_a_case_that_shows_it(bug):
    result = check_code(p_values(bug), "p_values")
    assert result.mistakes == [bug]
    assert np.allclose(result.expected, p_values()(*result.case))
    assert np.allclose(result.got, p_values(bug)(*result.case))
    assert not np.allclose(result.got, result.expected)


def test_a_label_used_as_an_index_is_named():
    def average(P, y_test, labels):
        return (P.sum() - P[np.arange(len(P)), y_test].sum()) / (P.size - len(P))

    assert check_code(average, "average_false_p_value", like="iris").passed
    result = check_code(average, "average_false_p_value", like="ionosphere")
    assert result.mistakes == ["label_as_index"]


def nearest(choose, width=None):
    def predict(X_train, y_train, X_test):
        gaps = np.linalg.norm((X_test[:, None] - X_train)[..., :width], axis=2)
        return np.array([choose(y_train[np.argsort(row)]) for row in gaps])

    return predict


def among_test_scores(X_train, y_train, X_test):
    gaps, columns = np.linalg.norm(X_test[:, None] - X_train, axis=2), []
    for own in (y_train == label for label in np.unique(y_train)):
        with np.errstate(all="ignore"):
            scores = np.nan_to_num(gaps[:, ~own].min(1) / gaps[:, own].min(1))
        columns.append([np.mean(scores <= score) for score in scores])
    return np.transpose(columns)


@pytest.mark.parametrize(
    ("mistake", "function", "stage", "settings"),
    [
        ("nearest_skipped", nearest(lambda labels: labels[1]), "predict", {}),
        ("farthest_neighbours", nearest(lambda labels: labels[-1]), "predict", {}),
        ("kth_neighbour_only", nearest(lambda labels: labels[2]), "predict", {"k": 3}),
        ("largest_label_wins", nearest(lambda labels: max(labels[:3])), "predict", {"k": 3}),
        ("first_features_only", nearest(lambda labels: labels[0], 4), "predict", {}),
        ("first_features_only", lambda a, b: np.linalg.norm((a - b)[:4]), "distance", {}),
        ("ranked_among_test_set", among_test_scores, "p_values", {}),
        (
            "share_below_epsilon",
            lambda P, y, labels: np.mean(P < 0.05),
            "average_false_p_value",
            {},
        ),
    ],
)
def test_mistakes_are_named_at_each_stage(mistake, function, stage, settings):
    result = check_code(function, stage, **settings)
    assert result.mistakes == [mistake]
    assert "The first step that differs" in str(result)


def test_the_labels_may_be_taken_as_a_list():
    def average(P, y_test, labels):
        true = sum(row[labels.index(label)] for row, label in zip(P, y_test, strict=True))
        return (P.sum() - true) / (P.size - len(P))

    assert check_code(average, "average_false_p_value").passed
    result = check_code(lambda *given: 2 * average(*given), "average_false_p_value")
    assert result.got == pytest.approx(2 * average(*result.case))


def test_an_exception_is_a_finding_with_its_line():
    def distance(a, b):
        return np.linalg.norm(a - b) + 0 * a[1]

    result = check_code(distance, "distance")
    assert isinstance(result.got, IndexError)
    assert inspect.getsource(distance).splitlines()[1].strip() in str(result)


def test_an_endless_loop_is_stopped():
    def distance(a, b):
        while (a == b).all():
            pass
        return np.linalg.norm(a - b)

    result = check_code(distance, "distance")
    assert not result.passed
    assert np.array_equal(*result.case)


def test_prints_are_kept_out_of_the_way(capsys):
    def distance(a, b):
        print("<b>debugging</b>")
        return np.linalg.norm(a - b)

    assert check_code(distance, "distance").passed
    assert capsys.readouterr() == ("", "")


def test_what_a_function_returns_stays_text_in_a_notebook():
    assert "<script>" not in check_code(lambda a, b: "<script>", "distance")._repr_html_()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((0.5, "distance"), "no brackets"), ((len, "pvalues"), "did you mean 'p_values'")],
)
def test_a_mistaken_call_says_what_to_do(arguments, message):
    with pytest.raises(InputError, match=message):
        check_code(*arguments)
