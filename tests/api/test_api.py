"""The public Python API, and the properties that make the predictor what it is."""

import math
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from nntui import ConformalPredictor, NearestNeighbours

PAPER = [[0, 3], [2, 2], [3, 3], [-1, 1], [-1, -1], [0, 1]], [1, 1, 1, -1, -1, -1]
TWINS = [[0], [2], [0], [3], [7]], list("AABBB")


def test_the_example_on_paper():
    predictor = ConformalPredictor().fit(*PAPER)
    assert predictor.classes_.tolist() == [-1, 1]
    assert predictor.p_values([[0, 0]]).tolist() == [[6 / 7, 1 / 7]]
    explanation = predictor.explain([0, 0])
    assert explanation.postulates[1].score == pytest.approx(1 / math.sqrt(8))
    assert sorted(explanation.postulates[1].rescoring.changed) == [3, 4, 5]
    assert explanation.confidence == pytest.approx(6 / 7)
    assert explanation.credibility == 6 / 7
    assert explanation.prediction_set(0.2) == [-1]


def test_zero_over_zero_on_paper():
    assert ConformalPredictor().fit(*TWINS).p_values([[0]]).tolist() == [[3 / 6, 3 / 6]]
    generous = ConformalPredictor(zero_over_zero=math.inf).fit(*TWINS)
    assert generous.p_values([[0]]).tolist() == [[1, 1]]


def test_a_p_value_equal_to_epsilon_is_out_of_the_set():
    predictor = ConformalPredictor().fit(*TWINS)
    assert not predictor.predict_set([[0]], 0.5).any()
    assert predictor.predict_set([[0]], 0.49).all()


def test_one_label_has_no_confidence():
    assert ConformalPredictor().fit([[0], [1]], ["a", "a"]).explain([3]).confidence is None


def test_large_offsets_do_not_merge_samples():
    model = NearestNeighbours().fit([[1e8], [1e8 + 1]], ["low", "high"])
    assert model.predict([[1e8 + 0.75], [1e8 + 0.25]]).tolist() == ["high", "low"]


def test_p_values_ignore_the_order_of_the_training_set():
    random = np.random.RandomState(0)
    X, y, order = (
        random.randint(5, size=(60, 2)),
        random.randint(3, size=60),
        random.permutation(40),
    )
    first = ConformalPredictor().fit(X[:40], y[:40]).p_values(X[40:])
    np.testing.assert_array_equal(
        ConformalPredictor().fit(X[order], y[order]).p_values(X[40:]), first
    )


def test_smoothed_p_values_are_uniform_even_among_ties():
    random, true_p_values = np.random.RandomState(1), []
    for seed in range(600):
        X, y = random.randint(3, size=(8, 1)), random.randint(2, size=8)
        predictor = ConformalPredictor(smoothed=True, seed=seed).fit(X[1:], y[1:], classes=[0, 1])
        true_p_values.append(predictor.p_values(X[:1])[0, y[0]])
    for epsilon in (0.05, 0.3, 0.7):
        spread = math.sqrt(epsilon * (1 - epsilon) / 600)
        assert np.mean(np.array(true_p_values) <= epsilon) == pytest.approx(epsilon, abs=3 * spread)


def test_memory_does_not_grow_with_the_square_of_the_rows():
    random = np.random.RandomState(0)
    X, y = random.normal(size=(6000, 3)), random.randint(2, size=6000)
    tracemalloc.start()
    ConformalPredictor().fit(X, y).p_values(X[:500])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 6000**2 * 8 / 4


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: NearestNeighbours(k=7).fit(*PAPER), "only 6 training samples"),
        (lambda: NearestNeighbours(k=0).fit(*PAPER), "at least 1"),
        (lambda: NearestNeighbours().predict([[0]]), "not fitted"),
        (lambda: NearestNeighbours().fit(*PAPER).predict([[0]]), "expecting 2"),
        (lambda: NearestNeighbours(distance="cosine").fit(*TWINS), "row 0 is all zeros"),
        (lambda: ConformalPredictor(measure="best").fit(*PAPER), "measure must be one of"),
        (lambda: ConformalPredictor().fit(*PAPER, classes=[1]), "not among the declared"),
        (lambda: ConformalPredictor().fit([[0], [math.nan]], [0, 1]), "row 1, column 0"),
    ],
)
def test_misuse_raises_a_value_error_with_the_cause(attempt, cause):
    with pytest.raises(ValueError, match=cause):
        attempt()


def test_neither_the_api_nor_a_report_imports_textual():
    report = "nntui.cli.run(['--report', '--plots'])"
    code = f"import sys, nntui.cli; sys.exit({report} or 'textual' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).returncode == 0
