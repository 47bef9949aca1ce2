"""The regression classes against scikit-learn, crepes and published values."""

import numpy as np
import pandas as pd
import pytest
from crepes import ConformalRegressor
from sklearn import linear_model
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_diabetes
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

import nntui
from nntui import ConformalRidge, InductiveConformalRegressor, NeighboursRegressor, Ridge

X, Y = nntui.load("diabetes")
PROPER, HELD, TEST = (X[:232], Y[:232]), (X[232:331], Y[232:331]), X[331:]
CZUBER = [17, 20, 10, 17, 12, 15, 19, 22, 17, 19, 14, 22, 18, 17, 13, 12, 18, 15, 17]


def calibrated(model=None, count=99):
    return InductiveConformalRegressor(model).fit(*PROPER).calibrate(*(p[:count] for p in HELD))


def test_diabetes_is_in_its_original_units():
    theirs = load_diabetes(scaled=False)
    assert np.array_equal(X, theirs.data) and np.array_equal(Y, theirs.target)


def test_the_labs_r_squared():
    train, test, y, truth = train_test_split(*load_diabetes(return_X_y=True), random_state=42)
    ours, theirs = NeighboursRegressor(3).fit(train, y), KNeighborsRegressor(3).fit(train, y)
    assert ours.predict(test) == pytest.approx(theirs.predict(test))
    assert ours.score(test, truth) == pytest.approx(theirs.score(test, truth))
    assert round(ours.score(test, truth), 3) == 0.372


@pytest.mark.parametrize("alpha", [0, 0.1, 1, 1000])
@pytest.mark.parametrize("rows", [6, 442])
def test_ridge_equals_scikit_learns(alpha, rows):
    collinear = np.column_stack([X, X[:, 0] + X[:, 1], np.ones(len(X))])
    peer = linear_model.Ridge(alpha, solver="svd") if alpha else linear_model.LinearRegression()
    ours, theirs = (each.fit(collinear[:rows], Y[:rows]) for each in (Ridge(alpha), peer))
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=1e-7)
    assert ours.intercept_ == pytest.approx(theirs.intercept_)


@pytest.mark.parametrize("alpha", [0, 1])
def test_czubers_interval(alpha):
    ridge = ConformalRidge(alpha).fit(np.ones((19, 1)), CZUBER)
    assert ridge.predict_interval([[1]], 0.05)[0] == pytest.approx([10, 214 / 9], abs=1e-10)
    assert ridge.p_values([[1]] * 4, [9.99, 10, 214 / 9, 24]).tolist() == [0.05, 0.1, 0.1, 0.05]
    assert "10 to 23.78" in repr(ridge.explain([1]))


@pytest.mark.parametrize("epsilon", [0.05, 0.125, 0.25, 0.5])
@pytest.mark.parametrize("model", [None, Ridge(), linear_model.Lasso()], ids=repr)
def test_intervals_equal_crepes_on_the_same_scores(model, epsilon):
    ours = calibrated(model)
    peer = ConformalRegressor().fit(HELD[1] - ours.predict(HELD[0]))
    expected = peer.predict_int(ours.predict(TEST), confidence=1 - epsilon)
    np.testing.assert_allclose(ours.predict_interval(TEST, epsilon), expected, atol=1e-9)


def test_the_assignments_ranks_and_the_working():
    regressor = calibrated(Ridge())
    for epsilon, k in ((0.05, 95), (0.2, 80)):
        working = regressor.explain(TEST[0], epsilon)
        half = np.sort(regressor.calibration_scores_)[k - 1]
        assert working.interval == pytest.approx(working.predicted + np.array([-half, half]))
        assert working.rank == k and f"= {k}." in repr(working) and "<svg" in working._repr_html_()
        low, high = working.interval
        kept = working.p_value([low - 1e-6, low + 1e-6, high - 1e-6, high + 1e-6]) > epsilon
        assert kept.tolist() == [False, True, True, False]


def test_too_few_rows_give_the_whole_line_and_say_why():
    assert np.isfinite(calibrated(count=19).predict_interval(TEST, 0.05)).all()
    few = calibrated(count=18)
    assert few.predict_interval(TEST[:1], 0.05).tolist() == [[-np.inf, np.inf]]
    assert "needs at least 19" in " ".join(repr(few.explain(TEST[0])).split())
    for predictor in (few, ConformalRidge().fit(*PROPER)):
        assert predictor.predict_interval(TEST[:1], 0).tolist() == [[-np.inf, np.inf]]
        assert predictor.predict_interval(TEST[:0], 0.1).shape == (0, 2)


def test_a_pipeline_on_a_frame_is_copied_and_not_changed():
    frame = pd.DataFrame({"bmi": X[:, 2], "sex": np.where(X[:, 1] == 1, "a", "b")})
    encode = make_column_transformer((OneHotEncoder(), ["sex"]), remainder="passthrough")
    model = make_pipeline(encode, linear_model.Ridge())
    ours = clone(InductiveConformalRegressor(model)).set_params(model__ridge__alpha=5)
    ours.fit(frame[:200], pd.Series(Y[:200])).calibrate(frame[200:], Y[200:])
    assert not hasattr(ours.model[-1], "coef_") and model[-1].alpha == 1
    expected = clone(ours.model).fit(frame[:200], Y[:200]).predict(frame)
    assert ours.predict_interval(frame[["sex", "bmi"]], 0.1).mean(1) == pytest.approx(expected)
    assert ours.explain(frame.iloc[3]).predicted == pytest.approx(expected[3])


def test_the_error_rate_is_what_the_ranks_promise():
    """Nine others and ε = 0.25 miss 2 in 10. The quantile that is off by one would miss 3."""
    random, misses = np.random.RandomState(0), []
    for _ in range(1000):
        x = random.standard_t(3, (15, 2))
        y = x[:, 0] ** 2 + random.standard_cauchy(15)
        inductive = InductiveConformalRegressor(Ridge()).fit(x[:5], y[:5])
        both = inductive.calibrate(x[5:14], y[5:14]), ConformalRidge().fit(x[5:14], y[5:14])
        ends = [each.predict_interval(x[14:], 0.25)[0] for each in both]
        misses.append([not low <= y[14] <= high for low, high in ends])
    assert np.mean(misses, axis=0) == pytest.approx([0.2, 0.2], abs=0.035)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Ridge(-1).fit(X, Y), "alpha must be"),
        (lambda: NeighboursRegressor(9).fit(X[:5], Y[:5]), "K is 9"),
        (lambda: Ridge().fit(X[:2], ["a", "b"]), "y must be numbers"),
        (lambda: Ridge().fit(X[:2], [1, np.nan]), "nan in row 1"),
        (lambda: Ridge().fit(X, Y[1:]), "each of the 442 rows"),
        (lambda: calibrated(count=0), "calibration set is empty"),
        (lambda: calibrated().fit(X, Y).predict_interval(X), "not calibrated"),
        (lambda: calibrated().predict_interval(X, 95), "epsilon must be"),
        (lambda: calibrated(linear_model.LogisticRegression()), "no regressor"),
        (lambda: calibrated(Ridge), "not a class"),
        (lambda: calibrated().explain(X[:2]), "one sample"),
        (lambda: ConformalRidge().predict_interval(X), "not fitted"),
    ],
)
def test_bad_input_is_named(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()
