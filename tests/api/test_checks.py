"""`check_numbers`, `check_p_values` and `load`, given what students really have."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_iris
from sklearn.metrics import pairwise_distances
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import StandardScaler

from nntui import check_numbers, check_p_values, load
from nntui.diagnosis.averaging import RULES
from nntui.diagnosis.mistakes import MISTAKES
from tests.students import Student, four_numbers


def said(result):
    return " ".join(repr(result).split())


def p_values(*mistakes, name="ionosphere"):
    return Student(name, 1101, mistakes).p_values()


@pytest.mark.parametrize(
    "rate",
    [1 / 38, 0.0263, 1 - 37 / 38, np.float32(1 / 38), np.array(1 / 38), [1 / 38], "1/38", "2.63%",
     Fraction(1, 38), Decimal("0.0263"), pd.Series([1 / 38])],
)  # fmt: skip
def test_a_number_in_any_form(rate):
    result = check_numbers(np.int64(2512), iris_error=rate)
    assert result.passed and result
    assert "missing" not in said(result)


def test_too_few_digits_neither_pass_nor_are_called_wrong():
    result = check_numbers("2512", iris_false_p=0.012)
    assert (result.passed, result.verdicts) == (False, {"iris_false_p": "unclear"})
    assert "Nothing is wrong so far" in said(result)
    assert check_numbers(2512, iris_false_p="0.0120").passed
    assert check_numbers(1101, iris_error=0.0).verdicts == {"iris_error": "wrong"}
    assert check_p_values(p_values().round(1), "ionosphere", 1101).verdicts == {"P": "unclear"}
    assert check_p_values(p_values().round(3), "ionosphere", 1101).passed


def test_numbers_name_their_mistake():
    row = four_numbers(1101, ["stale_scores"])
    numbers = {
        name: float(value) for name, value in row.items() if name.startswith("i") and "_" in name
    }
    assert check_numbers(1101, **numbers).mistakes == ["stale_scores"]


def test_right_error_rates_clear_the_seed():
    unknown = check_numbers(
        2512, iris_error=1 / 38, ionosphere_error=12 / 88, iris_false_p=0.7654321
    )
    assert "No known mistake" in said(unknown) and "the seed" not in said(unknown)
    assert 'nntui.check_code(your_function, "p_values")' in said(unknown)
    assert "the seed" in said(check_numbers(2512, iris_false_p=0.7654321))


def test_first_rows_that_agree_clear_the_seed():
    table = p_values()
    table[2:] = np.random.default_rng(0).random(table[2:].shape)
    words = said(check_p_values(table, "ionosphere", 1101))
    assert "The first 2 test samples agree" in words and "the seed" not in words
    assert "nntui.check_code(" in words


@pytest.mark.parametrize(("k", "distance"), [(5, "euclidean"), (11, "manhattan"), (7, "cosine")])
def test_any_k_distance_and_scale_against_scikit_learn(k, distance):
    X, y = load("ionosphere")
    X, tests, y, truth = train_test_split(StandardScaler().fit_transform(X), y, random_state=903)
    rate = 1 - KNeighborsClassifier(k, metric=distance).fit(X, y).score(tests, truth)
    settings = {"distance": distance, "scale": "zscore"}
    assert check_numbers("0903", ionosphere_error=rate, k=k, **settings).passed
    assert check_numbers(903, **{f"ionosphere_error_k{k}": rate}, **settings).passed
    wrong = check_numbers(903, ionosphere_error=1 - rate, k=k, **settings)
    assert wrong.mistakes == ["accuracy_as_error"]


@pytest.mark.parametrize(
    ("name", "settings", "score"),
    [
        ("ionosphere", {"measure": "different"}, lambda d, s: d),
        ("ionosphere", {"measure": "difference"}, lambda d, s: d - s),
        ("twins", {"zero_over_zero": np.inf}, lambda d, s: np.where(s == 0, np.inf, d / s)),
    ],
)
def test_any_measure_against_its_definition(name, settings, score):
    X, tests, y, _ = train_test_split(*load(name), random_state=0)

    def p_value(x, label):
        rows, labels = np.r_[X, [x]], np.append(y, label)
        distances = pairwise_distances(rows, metric="minkowski")
        np.fill_diagonal(distances, np.inf)
        alike = labels[:, None] == labels
        with np.errstate(all="ignore"):
            scores = score(*(np.where(m, distances, np.inf).min(axis=1) for m in (~alike, alike)))
        return np.mean(scores <= scores[-1])

    table = [[p_value(x, label) for label in np.unique(load(name)[1])] for x in tests]
    assert check_p_values(table, name, 0, **settings).passed
    assert not check_p_values(table, name, 0).passed


@pytest.mark.parametrize(
    "form",
    [
        lambda p: p,
        lambda p: p.astype(np.float32),
        lambda p: p.tolist(),
        lambda p: p.ravel().tolist(),
        lambda p: p.T,
        lambda p: (tuple(row) for row in p),
        lambda p: [[Fraction(round(value * 264), 264) for value in row] for row in p],
        pd.DataFrame,
        lambda p: pd.DataFrame(p[:, ::-1], columns=[1, -1]).assign(true="x"),
        lambda p: pd.DataFrame(p, columns=["p bad", "p good"]).assign(y=np.arange(88) % 2),
        lambda p: {1.0: p[:, 1], -1.0: list(p[:, 0])},
        lambda p: [{"good": good, "bad": bad} for bad, good in p],
        lambda p: dict(enumerate(p)),
        lambda p: {at: {np.int64(-1): bad, np.int64(1): good} for at, (bad, good) in enumerate(p)},
        lambda p: [pd.Series(row) for row in p],
    ],
)
def test_p_values_in_any_form(form):
    assert check_p_values(form(p_values()), "ionosphere", 1101).passed


def test_p_values_under_the_wrong_labels_do_not_pass():
    swapped = [{1: bad, -1: good} for bad, good in p_values()]
    assert not check_p_values(swapped, "ionosphere", 1101).passed


@pytest.mark.parametrize("mistake", [each.id for each in MISTAKES if each.rule in RULES])
@pytest.mark.parametrize("other", [[], ["stale_scores"]])
def test_an_averaging_mistake_is_named_whether_or_not_the_table_is_right(mistake, other):
    name = "ionosphere" if "index" in mistake else "iris"
    student = Student(name, 1101, [*other, mistake])
    result = check_p_values(student.p_values(), name, 1101, average=student.false_p())
    if mistake == "sum_over_twice_tests":  # which is right with three labels
        assert result.mistakes == other
    else:
        assert result.mistakes == [*other, mistake] and "in the averaging" in said(result)


def test_an_unknown_average_is_still_put_down_to_the_averaging():
    words = said(check_p_values(p_values(), "ionosphere", 1101, average=0.7654321))
    assert "the bug is in the averaging" in words and '"average_false_p_value"' in words
    assert "must be in your averaging" in said(check_p_values(p_values(), "ionosphere", 1101))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: check_numbers(1), "at least one number"),
        (lambda: check_numbers(1, iris_eror=0.1), "did you mean 'iris_error'"),
        (lambda: check_numbers(1, iris_error=np.nan), "iris_error must be a number"),
        (lambda: check_numbers(1, iris_error=np.zeros(38)), "holds 38 values"),
        (lambda: check_numbers(None, iris_error=0.1), "^seed must be"),
        (lambda: check_numbers(1, iris_error=0.1, zero_over_zero=2), "^zero_over_zero must be"),
        (lambda: check_numbers(1, iris_error=0.1, k=500), "500"),
        (lambda: check_numbers(1, iris_error=0.1, k=3, iris_error_k3=0.1), "twice"),
        (lambda: check_p_values(None, "iris", 1), "P is None"),
        (lambda: check_p_values([], "iris", 1), "0 values"),
        (lambda: check_p_values([[0.1, 0.2], [0.1]], "iris", 1), "from 1 to 2 values"),
        (lambda: check_p_values((p_values(), [-1, 1]), "ionosphere", 1), "table of p-values alone"),
        (lambda: check_p_values(np.full((38, 3), np.nan), "iris", 1), "'nan'"),
        (lambda: check_p_values(p_values(), "iris", 1), "88 × 2, but iris needs 38 × 3"),
        (lambda: check_p_values(p_values(), np.zeros(3), 1), "a name such as"),
        (lambda: load("irs"), "the bundled ones are iris"),
    ],
)
def test_bad_input_gets_a_reason(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_load_gives_fresh_arrays_with_the_labels_that_students_know():
    load("iris")[0][:] = 0
    for ours, theirs in zip(load("iris"), load_iris(return_X_y=True), strict=True):
        assert np.array_equal(ours, theirs) and ours.dtype.kind == theirs.dtype.kind
    labels = load("ionosphere")[1]
    assert labels.dtype.kind == "i" and set(labels) == {-1, 1}


def test_load_reads_a_path(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("kind,mass,legs\ncat,4.5,4\nhen,2.5,2\ncat,3.5,4\nhen,1.5,2\n")
    with pytest.warns(UserWarning, match="Left out of pets.csv: column 2"):
        X, y = load(path, label_column=0, ignore_columns="legs")
    assert (X.tolist(), y.tolist()) == ([[4.5], [2.5], [3.5], [1.5]], ["cat", "hen"] * 2)
