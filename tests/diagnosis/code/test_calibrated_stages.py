import re
from types import SimpleNamespace

import numpy as np
import pytest
from crepes import ConformalClassifier, ConformalRegressor

from nntui import InductiveConformalPredictor, check_code
from nntui.diagnosis.code.registry import STAGES
from tests.diagnosis.code import calibrated_functions as written

RIGHT = {
    "intervals": written.with_lists,
    "inductive_p_values": written.inductive(),
    "inductive_from_scores": written.each(lambda a, t: np.mean(np.append(a, t) <= t)),
    "cross_from_scores": written.cross(),
}
WRONG = [
    *((names, "intervals", function) for names, function in written.WRONG_INTERVALS),
    *written.WRONG_P_VALUES,
]


def said(result):
    return " ".join(str(result).split())


@pytest.mark.parametrize("style", written.RIGHT_INTERVALS)
def test_right_intervals_pass_in_any_style(style):
    assert check_code(written.RIGHT_INTERVALS[style], "intervals").passed


@pytest.mark.parametrize(("stage", "function"), written.RIGHT_P_VALUES)
def test_right_p_values_pass_in_any_style(stage, function):
    assert check_code(function, stage).passed


@pytest.mark.parametrize(("names", "stage", "function"), WRONG)
def test_a_mistake_is_named_on_a_case_for_paper(names, stage, function):
    result = check_code(function, stage)
    assert result.mistakes == names.split()
    assert len(result.case[0]) <= 7
    assert np.allclose(result.expected, RIGHT[stage](*result.case))
    assert isinstance(result.got, Exception) or not np.allclose(result.got, result.expected)
    assert "The lesson: nntui lessons open" in said(result)


def test_every_listed_mistake_is_tested():
    listed = {mistake.id for stage in RIGHT for mistake in STAGES[stage].mistakes}
    assert listed - {name for names, *_ in WRONG for name in names.split()} == {
        "k_tipped_by_floats"  # below
    }


def test_a_wrong_k_is_shown_on_a_finite_interval_with_its_working():
    result = check_code(written.around(lambda a, e: np.quantile(a, 1 - e)), "intervals")
    assert np.isfinite(result.expected).all()
    assert "⌈0.6 × 3⌉ = ⌈1.8⌉ = 2" in said(result)
    assert "may not show this" not in said(result)


def test_a_clamped_k_fails_although_the_assignment_hides_it():
    result = check_code(written.around(lambda a, e: min(written.kth(a, e), a[-1])), "intervals")
    assert result.expected.tolist() == [[-np.inf, np.inf]]
    assert "may not show this" in said(result)


def test_floats_that_tip_k_at_other_sizes_earn_advice():
    (advice,) = check_code(written.around(written.kth), "intervals").advice
    count, epsilon, k = re.search(r"With (\d+) .* ε = (\S+), k is exactly (\d+)", advice).groups()
    assert written.k_of(float(epsilon), int(count)) == int(k) + 1
    assert check_code(written.with_lists, "intervals").advice == []


def test_floats_that_tip_k_at_the_assignments_sizes_fail():
    result = check_code(written.around(written.from_confidence), "intervals")
    assert result.mistakes == ["k_tipped_by_floats"]
    assert "(np.arange(1.0, 100.0), np.zeros(99), np.array([0.]), 0.2)" in said(result)


def test_ends_in_the_wrong_order_fail():
    result = check_code(lambda *given: np.fliplr(written.with_lists(*given)), "intervals")
    assert "The low end comes first." in said(result)


def test_an_unknown_error_is_not_taken_for_a_known_one():
    result = check_code(lambda y, predicted, test, epsilon: y.sorted(), "intervals")
    assert (result.passed, result.mistakes) == (False, [])


def test_nonconformity_scores_are_recognised_and_the_offered_lambda_passes():
    def f(scores, test):
        predictor = ConformalClassifier().fit(scores)
        return predictor.predict_p(test[:, None], smoothing=False)[:, 0]

    assert "lambda scores, test: f(-scores, -test)" in said(check_code(f, "inductive_from_scores"))
    assert check_code(lambda scores, test: f(-scores, -test), "inductive_from_scores").passed


def test_crepes_agrees_once_its_floats_cannot_tip_k():
    def intervals(y, predicted, test, epsilon):
        regressor = ConformalRegressor().fit(y - predicted)
        return regressor.predict_int(test, confidence=1 - epsilon - 1e-12)

    assert check_code(intervals, "intervals").passed


@pytest.mark.parametrize("settings", [{"like": "iris"}, {"like": "ionosphere"}])
def test_inductive_p_values_keep_to_a_data_set(settings):
    assert check_code(written.with_nonconformity, "inductive_p_values", **settings).passed


def test_inductive_p_values_by_another_measure_say_which():
    result = check_code(written.with_nonconformity, "inductive_p_values", measure="different")
    assert "just what measure='ratio' would" in said(result)


def test_a_function_that_takes_a_model_is_adapted_as_the_docs_say():
    def f(model, X_cal, y_cal, X_test, epsilon):
        return written.with_lists(y_cal, model.predict(X_cal), model.predict(X_test), epsilon)

    model = SimpleNamespace(predict=np.ravel)
    assert check_code(lambda y, p, t, e: f(model, p[:, None], y, t[:, None], e), "intervals").passed


def test_zero_over_zero_earns_advice():
    (advice,) = check_code(written.with_nonconformity, "inductive_p_values").advice
    assert "0/0" in advice


@pytest.mark.parametrize(
    "settings", [{}, {"measure": "difference"}, {"measure": "same"}, {"distance": "cosine"}]
)
def test_our_own_class_passes(settings):
    def p_values(X, y, X_cal, y_cal, X_test):
        predictor = InductiveConformalPredictor(**settings).fit(X, y)
        return predictor.calibrate(X_cal, y_cal).p_values(X_test)

    result = check_code(p_values, "inductive_p_values", **settings)
    assert (result.passed, result.advice) == (True, [])
