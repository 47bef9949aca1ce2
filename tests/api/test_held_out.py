"""The inductive and cross classes, with and without a model."""

import pickle

import numpy as np
import pandas as pd
import pytest
from crepes import ConformalClassifier
from sklearn.base import clone
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, RidgeClassifier
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.svm import SVC

from nntui import ConformalPredictor, NearestNeighbours, split_rows
from nntui import CrossConformalPredictor as Cross
from nntui import InductiveConformalPredictor as Inductive
from tests.reference import Exact, awkward_data

X, Y = load_wine(return_X_y=True)
PROPER, HELD, TEST = np.split(np.random.RandomState(0).permutation(len(Y)), [80, 135])
TRAIN = np.r_[PROPER, HELD]
MODELS = [KNeighborsClassifier(5), GaussianNB(), make_pipeline(StandardScaler(), SVC())]


def calibrated(predictor, X=X, y=Y):
    return predictor.fit(X[PROPER], y[PROPER]).calibrate(X[HELD], y[HELD])


def scores_of(model, X):
    return model.predict_proba(X) if hasattr(model, "predict_proba") else model.decision_function(X)


@pytest.mark.parametrize("by_label", [False, True])
def test_nearest_neighbour_p_values_are_exact(by_label):
    for seed in range(25):
        X, y, train, test, n_classes = awkward_data(seed, 10)
        if len(train) < 3:
            continue
        exact, classes = Exact(X), range(n_classes)
        proper, held = split_rows(len(train), seed, 0.4)
        inductive = Inductive(None, by_label).fit(X[proper], y[proper], classes)
        cross = Cross(None, 3, seed, by_label).fit(X[train], y[train], classes)
        full = ConformalPredictor(label_conditional=by_label).fit(X[train], y[train], classes)
        folds = KFold(3, shuffle=True, random_state=seed).split(train)
        expected = [
            exact.held_out_ranks(y, splits, test, n_classes, by_label=by_label)
            for splits in ([(proper, held)], folds)
        ]
        expected.append(exact.ranks(y, train, test, n_classes, by_label=by_label))
        predictors = inductive.calibrate(X[held], y[held]), cross, full
        for predictor, ranks, rows in zip(predictors, expected, (held, train, train), strict=True):
            totals = 1 + (np.bincount(y[rows], minlength=n_classes) if by_label else len(rows))
            p_values = (sum(ranks) / totals).tolist()
            assert predictor.p_values(X[test]).tolist() == p_values
            working = predictor.explain(X[test[0]])
            assert working.p_values.tolist() == p_values[0]
            assert f"{p_values[0][0]:.4f}" in str(working)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("by_label", [False, True])
def test_inductive_p_values_equal_crepes_on_the_same_scores(model, by_label):
    fitted = clone(model).fit(X[PROPER], Y[PROPER])
    own, test = (
        scores_of(fitted, X[HELD])[np.arange(len(HELD)), Y[HELD]],
        scores_of(fitted, X[TEST]),
    )
    theirs = ConformalClassifier().fit(-own, bins=Y[HELD] if by_label else None)
    expected = [
        theirs.predict_p(-test, np.full(len(TEST), k) if by_label else None, smoothing=False)[:, k]
        for k in range(3)
    ]
    ours = calibrated(Inductive(model, by_label))
    np.testing.assert_array_equal(ours.p_values(X[TEST]).T, expected)
    np.testing.assert_array_equal(ours.calibration_scores_, own)


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("by_label", [False, True])
def test_cross_p_values_and_their_working_follow_the_definition(model, by_label):
    A, a, counts = X[TRAIN], Y[TRAIN], []
    for rest, fold in KFold(4, shuffle=True, random_state=7).split(A):
        fitted = clone(model).fit(A[rest], a[rest])
        own = scores_of(fitted, A[fold])[np.arange(len(fold)), a[fold]]
        among = (a[fold] == np.c_[:3]) | (not by_label)
        counts.append(((own <= scores_of(fitted, X[TEST])[..., None]) & among).sum(axis=2))
    expected = (sum(counts) + 1) / ((np.bincount(a) if by_label else len(a)) + 1)
    ours = Cross(model, 4, 7, by_label).fit(A, a)
    np.testing.assert_array_equal(ours.p_values(X[TEST]), expected)
    np.testing.assert_array_equal(ours.predict_set(X[TEST], 0.1), expected > 0.1)
    assert (expected[np.arange(len(TEST)), ours.predict(X[TEST])] == expected.max(axis=1)).all()
    working, first = ours.explain(X[TEST[0]]), [each[0, 1] for each in counts]
    assert [fold.count for fold in working.postulates[1].folds] == first
    for shown in (" ".join(str(working).split()), working._repr_html_()):
        assert f"p = ({' + '.join(map(str, first))} + 1)" in shown


def test_two_classes_score_minus_and_plus_the_decision_function():
    y = np.where(Y == 1, "second", "other")
    f = RidgeClassifier().fit(X[PROPER], y[PROPER]).decision_function
    own = np.where(y[HELD] == "second", 1, -1) * f(X[HELD])
    ranks = (own <= np.c_[-f(X[TEST]), f(X[TEST])][..., None]).sum(axis=2) + 1
    ours = calibrated(Inductive(RidgeClassifier()), y=y)
    np.testing.assert_array_equal(ours.p_values(X[TEST]), ranks / (len(HELD) + 1))


def test_the_users_model_is_not_changed_and_its_earlier_fit_does_not_leak():
    forest = RandomForestClassifier(5, warm_start=True, random_state=0)
    fresh = calibrated(Inductive(forest)).p_values(X[TEST])
    assert not hasattr(forest, "classes_")
    before = pickle.dumps(forest.fit(X, Y))
    np.testing.assert_array_equal(calibrated(Inductive(forest)).p_values(X[TEST]), fresh)
    Cross(forest).fit(X, Y)
    assert pickle.dumps(forest) == before


class Fixed:
    """Not scikit-learn's: each sample's features are its scores."""

    def fit(self, X, y):
        self.fitted = True

    def predict_proba(self, X):
        return X


def test_a_case_worked_by_hand_with_a_label_seen_only_in_calibration():
    model = Fixed()
    predictor = Inductive(model).fit([[1, 0], [0, 1]], ["a", "c"])
    predictor.calibrate([[0.9, 0.1], [0.4, 0.6], [0.3, 0.7], [0.5, 0.5]], [*"aacb"])
    assert not vars(model) and predictor.classes_.tolist() == [*"abc"]
    assert predictor.calibration_scores_.tolist() == [0.9, 0.4, 0.7, 0]
    assert predictor.p_values([[0.3, 0.7]]).tolist() == [[2 / 5, 2 / 5, 4 / 5]]
    working = predictor.explain([0.3, 0.7])
    assert working.postulates[2].among.tied.tolist() == [False, False, True, False]
    last = [line.split() for line in str(working).splitlines()[-4:]]
    assert [row[-1] for row in last] == ["yes", "tie", "itself", "no"]
    assert predictor.calibrate([[0.5, 0.5]], ["a"]).classes_.tolist() == [*"ac"]


def test_labels_that_a_part_lacks():
    predictor = Inductive(label_conditional=True).fit([[0], [10]], [0, 2])
    predictor.calibrate([[1], [2], [5]], [0, 0, 1])
    assert predictor.p_values([[4]]).tolist() == [[1 / 3, 2 / 2, 1 / 1]]
    assert "cannot be ruled out" in " ".join(str(predictor.explain([4])).split())
    y = np.r_[3, Y[1:]]
    for model in (GaussianNB(), RidgeClassifier()):
        lone = Cross(model, label_conditional=True).fit(X, y)
        assert lone.p_values(X[1:4])[:, 3].tolist() == [1, 1, 1]
        assert "If its label is 3" in str(lone.explain(X[1]))


def test_frames_and_texts_reach_a_pipeline_as_they_are():
    frame = pd.DataFrame({"size": X[:, 0], "colour": np.where(X[:, 9] > 5, "deep", "pale")})
    frame.index = frame.index[::-1]
    encode = make_column_transformer((OneHotEncoder(), ["colour"]), remainder="passthrough")
    predictor = Cross(make_pipeline(encode, GaussianNB())).fit(frame, pd.Series(Y, frame.index))
    numbers = np.c_[X[:, 9] > 5, X[:, 9] <= 5, X[:, 0]]
    expected = Cross(GaussianNB()).fit(numbers, Y).p_values(numbers[:5] + np.r_[0, 0, 0.001])
    test = frame[:5].assign(size=X[:5, 0] + 0.001)[["colour", "size"]]
    np.testing.assert_array_equal(predictor.p_values(test), expected)
    for sample in (test.iloc[2], test[2:3]):
        assert predictor.explain(sample).p_values.tolist() == expected[2].tolist()
    texts, y = ["good fine", "bad poor", "good", "poor", "fine", "bad"] * 2, [1, 0] * 6
    reader = Cross(make_pipeline(CountVectorizer(), MultinomialNB()), 3).fit(texts, y)
    assert reader.predict(["good good", "poor"]).tolist() == [1, 0]
    assert reader.explain("poor").p_values.tolist() == reader.p_values(["poor"])[0].tolist()
    counts = CountVectorizer().fit_transform(texts)
    sparse = Cross(MultinomialNB(), 3).fit(counts.tocoo(), y)
    assert sparse.explain(counts[3]).p_values.tolist() == reader.explain("poor").p_values.tolist()


@pytest.mark.parametrize("model", [None, KNeighborsClassifier()])
def test_smoothing_counts_a_share_of_the_ties(model):
    for make in (
        lambda **more: calibrated(Inductive(model, **more)),
        lambda **more: Cross(model, **more).fit(X[TRAIN], Y[TRAIN]),
    ):
        plain, smooth = make(), make(smoothed=True)
        p_values, tau = smooth.p_values(X[TEST[:3]]), smooth.taus_[2]
        postulates = plain.explain(X[TEST[2]]).postulates
        assert p_values[2].tolist() == [(p.below + tau * p.equal) / p.total for p in postulates]
        assert smooth.explain(X[TEST[2]], tau).p_values.tolist() == p_values[2].tolist()
        assert plain.p_values(X[:0]).shape == (0, 3)


def test_predict_needs_no_calibration():
    for model, peer in ((None, NearestNeighbours()), (GaussianNB(), GaussianNB())):
        ours = Inductive(model).fit(X[PROPER], Y[PROPER])
        expected = peer.fit(X[PROPER], Y[PROPER]).predict(X[TEST])
        np.testing.assert_array_equal(ours.predict(X[TEST]), expected)
        np.testing.assert_array_equal(calibrated(ours).predict(X[TEST]), expected)


def test_a_models_parameters_can_be_searched():
    predictor = Cross(KNeighborsClassifier(3), folds=3)
    assert clone(predictor).get_params()["model__n_neighbors"] == 3
    assert (
        repr(predictor)
        == "CrossConformalPredictor(model=KNeighborsClassifier(n_neighbors=3), folds=3)"
    )
    search = GridSearchCV(predictor, {"model__n_neighbors": [70, 1]}, cv=3).fit(X[:, 6:10], Y)
    assert search.best_estimator_.models_[0].n_neighbors == 1
    with pytest.raises(ValueError, match="model__C"):
        Cross().set_params(model__C=1)


def test_a_function_is_a_measure_for_every_predictor():
    def in_place(different, same):
        different /= same
        return different

    for make in (ConformalPredictor, Cross):
        ours, named = (make(measure=each).fit(X[TRAIN], Y[TRAIN]) for each in (in_place, "ratio"))
        np.testing.assert_array_equal(ours.p_values(X[TEST]), named.p_values(X[TEST]))
        assert "f(d, s)" in str(ours.explain(X[0]))


LINE, PAIR = [[0, 1], [1, 0], [2, 2], [3, 0]], [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: Inductive().calibrate(X, Y), "call fit first"),
        (lambda: Inductive().fit(X, Y).p_values(X), "call calibrate"),
        (lambda: calibrated(Inductive(GaussianNB())).fit(X, Y).explain(X[0]), "call calibrate"),
        (lambda: Inductive().fit(X, Y).calibrate([], []), "calibration set is empty"),
        (lambda: Inductive().fit(X, Y).calibrate(X, Y[1:]), "178 rows, but y has 177"),
        (lambda: Inductive().fit(X, Y).calibrate(X[:, :2], Y), "expecting 13 features"),
        (lambda: Inductive().fit(X, Y).calibrate(X, Y.astype(str)), "labels like '0'"),
        (lambda: Inductive().fit(X, Y, range(3)).calibrate(X, Y + 1), "declared classes"),
        (lambda: Cross().fit(LINE, PAIR), "4 rows cannot fill 5 folds"),
        (lambda: Cross(folds=1).fit(X, Y), "folds must be a whole number of at least 2"),
        (lambda: Cross(seed=None).fit(X, Y), "seed must be"),
        (lambda: Cross(LogisticRegression(), 2).fit(LINE, PAIR), "no sample has the label 1"),
        (lambda: Cross(GaussianNB).fit(X, Y), r"pass GaussianNB\(\)"),
        (lambda: Cross("ratio").fit(X, Y), "must have a fit method"),
        (lambda: Cross(NearestNeighbours()).fit(X, Y), "neither predict_proba nor"),
        (lambda: Cross(SVC(decision_function_shape="ovo")).fit(X, Y), "pairs of labels"),
        (lambda: Cross(GaussianNB(), measure="same").fit(X, Y), "leave out measure"),
        (lambda: Cross(Fixed()).fit(X, Y), "a score for each sample and label"),
        (lambda: Cross(Fixed()).fit(X[:, :3], Y).p_values([[0, np.nan, 1]]), "NaN for 1 of 1"),
        (lambda: Cross(GaussianNB()).fit(X, Y).explain(X[:2]), "one sample"),
        (lambda: Cross(GaussianNB()).fit(X, Y).explain(X[0]).neighbours(1), "no neighbours"),
        (lambda: Cross(label_conditional="no").fit(X, Y), "label_conditional must be"),
        (lambda: Cross(measure=lambda d: d).fit(X, Y).p_values(X), r"\(different, same\)"),
        (lambda: Cross(measure=lambda d, s: np.log(d - s)).fit(X, Y).p_values(X), "gives NaN"),
    ],
)
def test_bad_settings_get_a_clear_message(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_a_failed_calibration_changes_nothing():
    predictor = calibrated(Inductive(Fixed()), X[:, :3])
    before = predictor.p_values(X[:4, :3])
    with pytest.raises(ValueError, match="NaN"):
        predictor.calibrate([[np.nan] * 3], [7])
    np.testing.assert_array_equal(pickle.loads(pickle.dumps(predictor)).p_values(X[:4, :3]), before)
