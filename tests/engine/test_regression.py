"""The regression engine against its definitions, on data full of ties."""

from fractions import Fraction

import numpy as np
import pytest

from nntui.engine.conformal.full_ridge import FullRidge, Refit
from nntui.engine.conformal.intervals import Calibration, least_count, missed, rank_of
from nntui.engine.distances import Points
from nntui.engine.regression import Squares, neighbours_mean
from nntui.engine.ridge import fit_ridge
from tests import regression_reference as reference
from tests.regression_reference import exact

EPSILONS = ("0.05", "0.2", "0.25", "0.5", "0.8")


def tied(seed, rows, width):
    random = np.random.RandomState(seed)
    return random.randint(4, size=(rows, width)) / 10, random.randint(6, size=rows) / 10


def full(X, y, alpha):
    return FullRidge(fit_ridge(X, y, alpha), X, y)


def test_the_rank_is_exact():
    assert (rank_of(0.05, 99), rank_of(0.2, 99), rank_of(0.18, 149)) == (95, 80, 123)
    assert rank_of(1 / 3, 2) == 2
    for percent in range(1, 100):
        for count in range(0, 300, 1 + percent % 3):
            assert rank_of(percent / 100, count) == -(-(100 - percent) * (count + 1) // 100)
        least = least_count(percent / 100)
        assert rank_of(percent / 100, least) <= least == rank_of(percent / 100, least - 1)


@pytest.mark.parametrize("seed", range(20))
def test_inductive_neighbours_equal_the_definition(seed):
    (X, y), k = tied(seed, 40, 1 + seed % 3), 1 + seed % 4
    points, rows, targets = Points.of(X, "euclidean"), exact(X), exact(y)
    ours = neighbours_mean(points[12:], points[:12], y[:12], k)
    theirs = [reference.neighbours_mean(rows[:12], targets[:12], x, k) for x in rows[12:]]
    assert ours == pytest.approx(theirs, abs=1e-14)
    calibration = Calibration.of(y[12:27], ours[:15])
    scores = [abs(a - b) for a, b in zip(targets[12:27], theirs, strict=False)]
    p = [
        reference.p_value(scores, abs(a - b))
        for a, b in zip(targets[27:], theirs[15:], strict=True)
    ]
    assert calibration.p_values(ours[15:], y[27:]).tolist() == list(map(float, p))
    for epsilon in map(Fraction, EPSILONS):
        found = calibration.intervals(ours[15:], float(epsilon))
        expected = [reference.inductive_interval(scores, each, epsilon) for each in theirs[15:]]
        np.testing.assert_allclose(found, expected, atol=1e-12)
        assert missed(found, y[27:]).tolist() == [each <= epsilon for each in p]


@pytest.mark.parametrize("alpha", ["0", "0.01", "1"])
@pytest.mark.parametrize("seed", range(20))
def test_full_ridge_equals_refitting(seed, alpha):
    X, y = tied(seed, 4 + seed % 9, 1 + seed % 3)
    if seed % 4 == 0:
        X = np.column_stack([X, 2 * X[:, 0], np.ones(len(X))])
    X[-1] = np.round(X[-1] * (1 + seed % 2 * 9), 1)  # far out, where the set can have holes
    ridge, rows, targets = full(X[:-2], y[:-2], float(alpha)), exact(X), exact(y)
    expected = reference.ridge_residuals(rows[:-2], targets[:-2], Fraction(alpha))
    assert ridge.residuals == pytest.approx(expected, abs=1e-12)
    for row in (-2, -1):
        given = rows[:-2], targets[:-2], rows[row]
        supposed = [*reference.full_changes(*given, Fraction(alpha)), *targets]
        p = [float(reference.full_p_value(*given, each, Fraction(alpha))) for each in supposed]
        assert Refit(ridge, X[row]).p_values(np.array(supposed, dtype=float)).tolist() == p
        for epsilon in map(Fraction, EPSILONS[1:]):
            found = ridge.intervals(X[[row]], float(epsilon))
            expected = reference.full_interval(*given, Fraction(alpha), epsilon)
            assert found[0] == pytest.approx(expected, rel=1e-9, abs=1e-11)
            assert missed(found, y[[row]]) == (not expected[0] <= y[row] <= expected[1])


@pytest.mark.parametrize("ties", [False, True])
@pytest.mark.parametrize("rows", [30, 200, 3000])
def test_the_shortcut_gives_the_same_intervals(rows, ties):
    random = np.random.RandomState(rows)
    X, y = tied(0, rows + 60, 3) if ties else (random.standard_t(3, (rows + 60, 3)), None)
    y = y if ties else X.sum(axis=1) + random.normal(size=len(X))
    ridge = full(X[60:], y[60:], 0.5)
    for epsilon in (0.01, 0.1, 0.9):
        reach = np.array([Refit(ridge, x).reach(epsilon) for x in X[:60]])
        expected = ridge.fit.predict(X[:60])[:, None] + reach * [-1, 1]
        np.testing.assert_allclose(ridge.intervals(X[:60], epsilon), expected, atol=1e-9)


def test_collinear_features_with_an_offset_get_the_shortest_weights():
    x = np.random.RandomState(0).rand(50).round(2)
    fit = fit_ridge(np.column_stack([x + 1e8, x, np.full(50, 0.1)]), 2 * x + 5, 0)
    assert fit.weights == pytest.approx([1, 1, 0], abs=1e-6)


def test_r_squared():
    assert Squares.of(np.array([1.0, 3, 5]), np.array([2.0, 3, 4])).r_squared == 0.75
    assert Squares.of(np.full(3, 0.1), np.zeros(3)).r_squared is None
