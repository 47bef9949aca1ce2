"""The five other engines, against scikit-learn, brute force and their own invariants."""

import subprocess
import sys
from itertools import pairwise, product

import numpy as np
import pandas as pd
import pytest
from sklearn import cluster, linear_model, model_selection, neighbors, preprocessing
from sklearn.svm import SVC

from nntui import AdaBoost, KMeans, LinearSVM, NeighbourTrials, Perceptron, datasets
from nntui.engine import adaboost, kmeans, knn, perceptron, svm
from nntui.engine.distances import DISTANCES, Points
from nntui.engine.fast.kmeans import Samples
from nntui.engine.fast.perceptron import MistakeFinder
from nntui.engine.scaling import scaled, scaled_by
from nntui.engine.splits import fold_rows

TWO_CLASS = [Perceptron, AdaBoost, LinearSVM]
SOURCES = ["breast-cancer", "ionosphere", "separable", "moons", 0, 1, 2]
XOR = [[0, 0], [1, 1], [0, 1], [1, 0]], [0, 0, 1, 1]


def table(source, scale="none"):
    """A bundled set, or one generated from a seed. The labels are −1 and +1."""
    if isinstance(source, str):
        data = datasets.load(source)
        return scaled(data.features, scale), 2.0 * data.labels - 1
    random = np.random.RandomState(source)
    X = random.standard_normal((random.randint(30, 400), random.randint(1, 9)))
    return scaled(X, scale), np.sign(X.sum(axis=1) + random.standard_normal(len(X)))


@pytest.mark.parametrize(("count", "folds", "seed"), [(569, 10, 0), (7, 7, 2512), (23, 4, 705)])
def test_folds_are_scikit_learns(count, folds, seed):
    theirs = model_selection.KFold(folds, shuffle=True, random_state=seed).split(range(count))
    for ours, expected in zip(fold_rows(count, folds, seed), theirs, strict=True):
        assert [part.tolist() for part in ours] == [part.tolist() for part in expected]


@pytest.mark.parametrize(("source", "distance"), [*product(["breast-cancer", 0], DISTANCES)])
def test_knn_predicts_as_scikit_learn_does(source, distance):
    X, y = table(source)
    labels = (y > 0).astype(int)
    for epoch, split in enumerate(knn.splits(len(y), 7, 3)):
        A, B, a, _ = model_selection.train_test_split(
            X, labels, test_size=0.2, random_state=7 + epoch
        )
        scaler = preprocessing.MinMaxScaler().fit(A)
        peer = neighbors.KNeighborsClassifier(5, metric=distance).fit(scaler.transform(A), a)
        ours = knn.trial(X, labels, split, 5, distance, "minmax")
        assert ours.predicted.tolist() == peer.predict(scaler.transform(B)).tolist()


def test_scaling_helps_knn_on_breast_cancer():
    X, y = table("breast-cancer")
    trials = NeighbourTrials().fit(X, y)
    assert 0.89 < trials.accuracy_ < 0.93
    assert trials.accuracy_ == pytest.approx(trials.accuracies_.mean())
    assert NeighbourTrials(scale="none").fit(X, y).accuracy_ < trials.accuracy_


def test_a_row_that_scaling_would_overflow_is_refused():
    with pytest.raises(ValueError, match="row 2 lies too far"):
        scaled_by(np.array([[0], [1e-100], [1e100]]), np.array([0, 1]), "minmax")


@pytest.mark.parametrize("source", SOURCES)
def test_perceptron_has_scikit_learns_weights(source):
    X, y = table(source, "minmax")
    epochs = 1000 if source == "breast-cancer" else 40
    ours = Perceptron(epochs).fit(X, y)
    peer = linear_model.Perceptron(shuffle=False, tol=None, max_iter=epochs).fit(X, y)
    assert ours.weights_ == pytest.approx(peer.coef_[0], abs=1e-9)
    assert ours.bias_ == peer.intercept_[0]
    assert ours.predict(X).tolist() == peer.predict(X).tolist()
    assert (ours.stopped_ == "converged") == (ours.score(X, y) == 1)


def test_replayed_updates_are_those_of_the_plain_rule():
    X, y = table("moons")
    training, epoch = perceptron.train(X, y, 3), MistakeFinder(X, y)
    vector = np.zeros(3)
    for index in range(3):
        mistakes, vectors = [], [vector]
        for at, (x, sign) in enumerate(zip(X, y, strict=True)):
            if sign * (x @ vector[:2] + vector[2]) <= 0:
                vector = vector + sign * np.append(x, 1)
                mistakes.append(at)
                vectors.append(vector)
        rows, replayed = training.replay(epoch, index)
        assert rows == mistakes
        assert np.array_equal(replayed, vectors)


def test_a_plateau_is_not_convergence_even_on_separable_data():
    X, y = table("separable", "minmax")
    paused = Perceptron(patience=2).fit(X, y)
    assert (paused.stopped_, paused.errors_[-3:].tolist()) == ("plateau", [1, 1, 1])
    assert Perceptron().fit(X, y).stopped_ == "converged"
    assert len(Perceptron(patience=4).fit(*XOR).errors_) == 5


def test_a_row_on_the_boundary_is_not_converged():
    once = Perceptron(epochs=1).fit([[0], [1]], [-1, 1])
    assert (once.errors_[0], once.stopped_) == (0, "epoch_limit")


def test_a_tie_that_floats_blur_does_not_stall_the_perceptron():
    for seed in range(2640, 2660):
        X = np.random.RandomState(seed).randint(0, 8, (8, 2)).astype(float)
        y = np.where(X @ [1, -1.3] + 1.1 > 0, 1.0, -1.0)
        assert perceptron.train(scaled(X, "minmax"), y, 1000).stopped == "converged"


def least_stump_error(X, y, weights):
    errors = [
        weights[np.where(column > cut, sign, -sign) != y].sum()
        for column in X.T
        for cut in np.unique(column)
        for sign in (-1, 1)
    ]
    return min(errors)


@pytest.mark.parametrize("source", ["breast-cancer", "separable", "moons", 0, 1, 2])
def test_adaboost_against_a_search_of_every_stump(source):
    X, y = table(source)
    X = X if isinstance(source, str) else X.round(1)  # so that many values repeat
    ensemble, weights, bound = adaboost.boost(X, y, 6), np.full(len(y), 1 / len(y)), 1.0
    for done, (stump, error, vote) in enumerate(ensemble.rounds, start=1):
        says = stump.predict(X)
        assert error == pytest.approx(least_stump_error(X, y, weights))
        assert error == pytest.approx(weights[says != y].sum())
        assert vote == pytest.approx(np.log((1 - error) / error) / 2)
        weights = weights * np.exp(-vote * y * says)
        weights /= weights.sum()
        scores, bound = ensemble.scores(X, done), bound * 2 * np.sqrt(error * (1 - error))
        assert adaboost.sample_weights(y * scores) == pytest.approx(weights)
        assert np.mean(y * scores <= 0) <= bound


def test_adaboost_ends_cleanly():
    perfect = AdaBoost().fit([[1], [2], [3]], list("aab"))
    assert (perfect.stopped_, perfect.rounds_[0].stump.threshold) == ("perfect_stump", 2.5)
    assert perfect.predict([[0], [9]]).tolist() == ["a", "b"]
    chance = AdaBoost().fit(*XOR)
    assert (chance.stopped_, len(chance.rounds_)) == ("no_better_than_chance", 1)
    assert not chance.decision_function(XOR[0]).any()


def test_a_stump_fits_between_neighbouring_floats():
    low = np.nextafter(1.0, 2)
    X = [[low], [np.nextafter(low, 2)]]
    assert AdaBoost().fit(X, [0, 1]).score(X, [0, 1]) == 1


def objective(X, y, weights, bias, c):
    return weights @ weights / 2 + c * np.maximum(0, 1 - y * (X @ weights + bias)).sum()


@pytest.mark.parametrize(("source", "c"), [*product(SOURCES, [0.01, 1, 10])])
def test_svm_reaches_scikit_learns_objective(source, c):
    X, y = table(source, "zscore")
    steps, peer = svm.solve(X, y, c).steps, SVC(kernel="linear", C=c, tol=1e-6).fit(X, y)
    theirs = objective(X, y, peer.coef_[0], peer.intercept_[0], c)
    assert steps[-1].objective == pytest.approx(theirs, rel=1e-4)
    assert steps[-1].bound <= theirs
    for before, after in pairwise(steps):
        assert after.objective < before.objective
        assert after.bound >= before.bound
        assert after.objective == pytest.approx(objective(X, y, *after.hyperplane, c))


def test_svm_on_breast_cancer():
    X, y = table("breast-cancer", "zscore")
    ours = LinearSVM().fit(X, y)
    assert round(ours.objective_, 3) == 97.034
    assert set(ours.support_) == set(SVC(kernel="linear", tol=1e-6).fit(X, y).support_)


def test_svm_on_paper():
    ours = LinearSVM(c=100).fit([[1, 1], [0, 1], [3, 3], [5, 4]], [-1, -1, 1, 1])
    assert [*ours.weights_, ours.bias_, ours.objective_] == pytest.approx([0.5, 0.5, -2, 0.25])
    assert ours.support_.tolist() == [0, 2]


@pytest.mark.parametrize("seed", range(40))
def test_svm_closes_its_gap_on_awkward_tables(seed):
    """Few or many features, repeated rows and columns, a rare class, and any size of feature."""
    random = np.random.RandomState(seed)
    X = random.randint(0, 4, (random.randint(2, 60), random.choice([1, 2, 5, 80]))).astype(float)
    X = np.column_stack([X, X[:, 0]]) * 10.0 ** random.randint(-3, 3)
    y = np.append([-1, 1], np.where(random.rand(len(X) - 2) < random.rand(), 1.0, -1.0))
    c = 10.0 ** random.randint(-4, 3)
    last = svm.solve(X, y, c).steps[-1]
    assert last.gap < 1e-6
    assert objective(X, y, *last.hyperplane, c) == pytest.approx(last.objective, rel=1e-6)


def test_svm_refuses_what_floats_cannot_solve():
    X, y = table("separable")
    with pytest.raises(ValueError, match="scale them"):
        LinearSVM().fit(np.column_stack([X, X]) * 1e90, y)


@pytest.mark.parametrize(("source", "k"), [*product(SOURCES, [2, 5])])
def test_kmeans_follows_scikit_learn_from_the_same_start(source, k):
    X = table(source, "zscore")[0]
    start = X[np.random.RandomState(k).choice(len(X), k, replace=False)]
    ours = KMeans(k, init=start).fit(X)
    peer = cluster.KMeans(k, init=start, n_init=1, tol=0).fit(X)
    assert ours.labels_.tolist() == peer.labels_.tolist() == ours.predict(X).tolist()
    assert ours.centres_ == pytest.approx(peer.cluster_centers_)
    assert ours.objective_ == pytest.approx(peer.inertia_)


@pytest.mark.parametrize(
    ("distance", "init", "seed"), [*product(DISTANCES, kmeans.STARTS, range(4))]
)
def test_kmeans_never_raises_its_objective_and_its_centres_are_the_best(distance, init, seed):
    random = np.random.RandomState(seed)
    samples = Samples(Points.of(random.randint(1, 5, (60, 3)).astype(float), distance))
    (run,) = kmeans.restart(samples, 7, init, 1, seed)
    power, costs = 1 + (distance == "euclidean"), []

    def cost(centres, members):
        own = centres[members.argmax(axis=0)]
        return (DISTANCES[distance](samples.rows, own) ** power).sum()

    for centres, moved in pairwise(run.centres):
        members = kmeans.assign(samples, centres)[0]
        assert members.any(axis=1).all()
        assert (members.sum(axis=0) == 1).all()
        costs += [cost(centres, samples.nearest(centres)), cost(moved, members)]
        nudged = Points.of(moved + random.normal(0, 0.01, moved.shape), distance).rows
        assert cost(nudged, members) >= costs[-1] - 1e-9
    assert (np.diff(costs) <= 1e-9).all()
    assert run.converged
    assert run.objective == pytest.approx(costs[-1])


def test_an_empty_cluster_takes_the_farthest_sample():
    ours = KMeans(3, init=[[0], [100], [200]]).fit([[0], [1], [5], [9]])
    assert ours.labels_.tolist() == [0, 0, 2, 1]


def test_kmeans_tells_near_centres_apart_beside_a_far_sample():
    X = [[0], [1], [3], [4], [1e12]]
    assert KMeans(3, init=[[0], [4], [1e12]]).fit(X).labels_.tolist() == [0, 0, 1, 1, 2]


def test_restarts_get_out_of_a_bad_start():
    X = [[0, 0], [0, 1], [9, 0], [9, 1]]
    assert KMeans(init=X[:2]).fit(X).objective_ == 81
    assert KMeans(init="random").fit(X).objective_ == 1


def test_an_offset_of_1e8_changes_nothing():
    X, y = table("moons")
    X = (64 * X).round() / 64  # exact in floats, with the offset or without
    assert LinearSVM().fit(X + 1e8, y).objective_ == pytest.approx(LinearSVM().fit(X, y).objective_)
    for model in (LinearSVM(), AdaBoost(), KMeans(4)):
        assert np.array_equal(model.fit(X, y).predict(X), model.fit(X + 1e8, y).predict(X + 1e8))


@pytest.mark.parametrize("model", TWO_CLASS)
def test_two_class_models_take_frames_and_any_labels(model):
    X, y = pd.DataFrame({"a": [0, 1, 5, 6], "b": 7}), ["no", "no", "yes", "yes"]
    assert model().fit(X, y).predict(X).tolist() == y
    with pytest.raises(ValueError, match="not fitted"):
        model().predict(X)
    for labels in ([1] * 4, [1, 2, 3, 3]):
        with pytest.raises(ValueError, match="exactly two classes"):
            model().fit(X, labels)


@pytest.mark.parametrize(
    ("model", "cause"),
    [
        (Perceptron(epochs=0), "epochs must"),
        (Perceptron(patience=1.5), "patience must"),
        (AdaBoost(rounds=-1), "rounds must"),
        (LinearSVM(c=0), "c must"),
        (LinearSVM(c=float("nan")), "c must"),
        (KMeans(k=5), "only 4 distinct rows"),
        (KMeans(init="best"), "init must"),
        (KMeans(init=[[0, 0]]), "shape"),
        (KMeans(distance="cosine"), "row 0 is all zeros"),
        (NeighbourTrials(), "only 3 training samples"),
        (NeighbourTrials(k=1, scale="log"), "scale must"),
    ],
)
def test_bad_settings_name_their_cause(model, cause):
    with pytest.raises(ValueError, match=cause):
        model.fit(*XOR)


def test_importing_nntui_loads_no_algorithm_until_it_is_used():
    code = "import sys, nntui; assert 'nntui.engine.svm' not in sys.modules; nntui.LinearSVM()"
    subprocess.run([sys.executable, "-c", code], check=True)
