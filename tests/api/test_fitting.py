"""Frames, refits and changed parameters, for every class."""

import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import csr_matrix

from nntui import (
    AdaBoost,
    ConformalPredictor,
    KMeans,
    LinearSVM,
    NearestNeighbours,
    NeighbourTrials,
    Perceptron,
)

PREDICTORS = [AdaBoost, ConformalPredictor, KMeans, LinearSVM, NearestNeighbours, Perceptron]
X = np.random.RandomState(0).normal(size=(40, 3)) * [9, 3, 1]
Y = np.where(X[:, 0] > 0, "high", "low")
FRAME = pd.DataFrame(X, columns=list("abc"))


class BareFrame:
    """All that is asked of a frame. polars offers the same."""

    def __init__(self, frame):
        self.columns, self._values = list(frame.columns), frame.to_numpy()

    def __array__(self, dtype=None, copy=None):
        return self._values


@pytest.mark.parametrize("model", PREDICTORS)
@pytest.mark.parametrize("names", [list("abc"), [0, 1, 2], [2, 0, 1], ["a", 1, ("b", 2)]])
@pytest.mark.parametrize(
    "holder", [pd.DataFrame, BareFrame, lambda frame: [row for _, row in frame.iterrows()]]
)
def test_columns_are_matched_by_name(model, names, holder):
    frame = pd.DataFrame(X, columns=names)
    predicted = model().fit(holder(frame), Y).predict(holder(frame.iloc[:, [1, 2, 0]]))
    assert np.array_equal(predicted, model().fit(X, Y).predict(X))


def test_columns_without_names_go_by_position():
    model = NearestNeighbours().fit(FRAME, Y)
    assert model.feature_names_in_.tolist() == list("abc")
    assert model.score(X, Y) == model.score(pd.DataFrame(X), Y) == 1
    assert not hasattr(model.fit(X, Y), "feature_names_in_")
    assert model.score(FRAME, Y) == 1


def test_one_row_and_starting_centres_are_matched_too():
    predictor, reordered = ConformalPredictor().fit(FRAME[1:], Y[1:]), FRAME[list("cab")]
    for row in (reordered.iloc[0], reordered.iloc[[0]], X[0], X[:1]):
        assert np.array_equal(predictor.explain(row).distances, predictor.explain(X[0]).distances)
    assert np.array_equal(
        KMeans(4, init=reordered[:4]).fit(FRAME).centres_, KMeans(4, init=X[:4]).fit(X).centres_
    )


@pytest.mark.parametrize(
    ("test", "cause"),
    [
        (FRAME.rename(columns={"b": "B"}), "lacks 'b' and also has 'B'"),
        (FRAME[["a", "c"]], "lacks 'b'"),
        (FRAME.assign(label=1), "also has 'label'"),
        (FRAME[list("abca")], "share a name"),
        (FRAME.assign(b="red"), "column 'b'.*'red'"),
        (FRAME.assign(c=np.nan), "row 0, column 'c' is missing"),
        (FRAME.astype("Float64").mask(FRAME > 0), "column 'a'.* is missing"),
        ([FRAME.iloc[0], FRAME.iloc[1][::-1]], "differ in their columns"),
        (X[0], r"\[x\] is one sample"),
        (csr_matrix(X), "toarray"),
    ],
)
def test_unusable_test_data_name_their_cause(test, cause):
    with pytest.raises(ValueError, match=cause):
        NearestNeighbours().fit(FRAME, Y).predict(test)


def test_labels_that_cannot_be_meant_are_refused():
    with pytest.raises(ValueError, match="continuous"):
        NearestNeighbours().fit(X, X[:, 0])
    with pytest.raises(ValueError, match="labels like 0, but fit was given 'high'"):
        NearestNeighbours().fit(X, Y).score(X, [0] * 40)


@pytest.mark.parametrize(
    ("model", "bad"),
    [
        (AdaBoost, {"rounds": 0}),
        (ConformalPredictor, {"distance": "far"}),
        (KMeans, {"k": 30}),
        (LinearSVM, {"c": 0}),
        (NearestNeighbours, {"k": 30}),
        (NeighbourTrials, {"k": 30}),
        (Perceptron, {"epochs": 0}),
    ],
)
def test_a_failed_refit_changes_nothing(model, bad):
    for estimator in (model(), model().fit(FRAME, Y)):
        before = pickle.dumps(estimator.set_params(**bad))
        with pytest.raises(ValueError):
            estimator.fit(X[:20, :2], [0, 1] * 10)
        assert pickle.dumps(estimator) == before


@pytest.mark.parametrize(
    ("model", "method", "change"),
    [
        (NearestNeighbours, "kneighbors", {"k": 3}),
        (NearestNeighbours, "kneighbors", {"distance": "cosine"}),
        (ConformalPredictor, "p_values", {"distance": "cosine"}),
        (ConformalPredictor, "p_values", {"smoothed": True}),
        (KMeans, "predict", {"distance": "cosine"}),
    ],
)
def test_a_changed_parameter_waits_for_the_next_fit(model, method, change):
    def answer(estimator):
        return getattr(estimator, method)(X + 1)

    changed = model().fit(X, Y).set_params(**change)
    with pytest.warns(UserWarning, match="call fit again"):
        assert np.array_equal(answer(changed), answer(model().fit(X, Y)))
    assert np.array_equal(answer(changed.fit(X, Y)), answer(model(**change).fit(X, Y)))
