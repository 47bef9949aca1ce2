"""Each smoothed prediction has a τ of its own."""

import numpy as np
import pytest

from nntui import ConformalPredictor

RANDOM = np.random.RandomState(0)
X, Y = RANDOM.randint(3, size=(90, 2)), RANDOM.randint(3, size=90)
TEST = X[60:]


def fitted():
    return ConformalPredictor(smoothed=True, seed=7).fit(X[:60], Y[:60])


def test_a_loop_over_rows_equals_one_call():
    together = fitted().p_values(TEST)
    predictor = fitted()
    assert np.array_equal([predictor.p_values([x])[0] for x in TEST], together)
    predictor.fit(X[:60], Y[:60])
    assert np.array_equal([predictor.explain(x).p_values for x in TEST], together)
    predictor = fitted()
    assert np.array_equal([predictor.predict_set([x], 0.4)[0] for x in TEST], together > 0.4)


def test_the_first_call_draws_what_the_first_release_drew():
    predictor = ConformalPredictor(smoothed=True, seed=7).fit([[0]] * 4, [0] * 4)
    taus = np.random.RandomState([7, 1]).random_sample(3)  # all scores tie, so p is τ
    assert predictor.p_values([[0]] * 3)[:, 0] == pytest.approx(taus)


def test_an_earlier_row_is_explained_by_its_tau():
    predictor = fitted()
    p_values = predictor.p_values(TEST)
    for row, x in enumerate(TEST):
        assert np.array_equal(predictor.explain(x, predictor.taus_[row]).p_values, p_values[row])


def test_predictions_and_failed_calls_draw_nothing():
    predictor = fitted()
    predictor.predict(TEST)
    for attempt in (lambda: predictor.p_values([[0]]), lambda: predictor.explain(X[0], tau=2)):
        with pytest.raises(ValueError):
            attempt()
    assert np.array_equal(predictor.p_values(TEST), fitted().p_values(TEST))


def test_the_prediction_has_the_largest_p_value_and_then_the_nearest_sample():
    predictor = ConformalPredictor().fit(X[:60], Y[:60])
    p_values = predictor.p_values(TEST)
    assert np.array_equal(p_values[np.arange(30), predictor.predict(TEST)], p_values.max(axis=1))
    predictor.fit([[0], [1], [10], [11]], list("aabb"))
    assert predictor.p_values([[1000]]).tolist() == [[0.2, 0.2]]
    assert predictor.predict([[1000], [-1000]]).tolist() == ["b", "a"]
