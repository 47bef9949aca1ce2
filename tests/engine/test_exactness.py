"""The engine against the definitions in exact arithmetic, and against scikit-learn."""

import csv
import math
import subprocess
import sys
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_breast_cancer, load_iris
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

from nntui import ConformalPredictor, NearestNeighbours, datasets, split_rows
from nntui.datasets.examples import example
from nntui.engine.conformal.online import online_p_values
from nntui.engine.distances import DISTANCES, Points
from nntui.engine.measures import MEASURES, Measure
from nntui.methods.conformal.experiment import run
from nntui.methods.conformal.settings import SETTINGS
from nntui.report.blocks import fraction
from tests.reference import Exact, awkward_data, kinds_for

with Path(__file__).with_name("assignment.csv").open() as file:
    EXPECTED = list(csv.DictReader(file))


@cache
def exact(name):
    return Exact(datasets.load(name).features)


@pytest.mark.parametrize("row", EXPECTED, ids=lambda row: "-".join([*row.values()][:4]))
def test_the_known_results_of_the_assignment_hold(row):
    chosen = {
        "seed": row["seed"],
        "test_size": row["test_size"],
        "stratify": row["stratify"] == "true",
    }
    errors, _, false_p = run(datasets.load(row["dataset"]), SETTINGS.updated(chosen)).final
    assert errors == (int(row["errors"]), int(row["n_test"]))
    assert fraction(false_p) == row["average_false_p_value_exact"]
    assert false_p.value == pytest.approx(float(row["average_false_p_value"]), rel=1e-14)


@pytest.mark.parametrize("measure", MEASURES)
@pytest.mark.parametrize(
    ("name", "seeds"),
    [("iris", [102, 501, 1804, 2512, 2902, 705, 3112, 1407]), ("ionosphere", [2512, 101, 1804])],
)
def test_every_p_value_is_exact_on_the_course_data(name, seeds, measure):
    dataset = datasets.load(name)
    for seed in seeds:
        found = run(dataset, SETTINGS.updated({"seed": seed, "measure": measure}))
        below, equal = exact(name).ranks(
            dataset.labels, *found.split, len(dataset.classes), measure
        )
        np.testing.assert_array_equal(found.ranking.ranks.below, below)
        np.testing.assert_array_equal(
            found.predictions.p_values, (below + equal) / (len(found.split.train) + 1)
        )
        train, test = found.split
        assert found.predicted.tolist() == [
            exact(name).predict(dataset.labels, train, row, 1) for row in test
        ]


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize(
    ("measure", "zero_over_zero"),
    [*((each, 0) for each in MEASURES), ("ratio", 1), ("ratio", math.inf)],
)
def test_every_p_value_is_exact_on_awkward_data(distance, measure, zero_over_zero):
    for seed in range(40):
        X, y, train, test, n_classes = awkward_data(seed, kinds_for(distance, seed))
        below, equal = Exact(X, distance).ranks(y, train, test, n_classes, measure, zero_over_zero)
        predictor = ConformalPredictor(measure, distance, zero_over_zero)
        predictor.fit(X[train], y[train], classes=range(n_classes))
        np.testing.assert_array_equal(
            predictor.p_values(X[test]), (below + equal) / (len(train) + 1)
        )
        for each in predictor.explain(X[test[0]]).postulates:
            assert (each.below, each.equal) == (below[0, each.label], equal[0, each.label])
            assert each.rescoring.counted.sum() + 1 == each.rank
            assert sum(each.histogram(10)[0]) + 1 == each.rank


@pytest.mark.parametrize("distance", DISTANCES)
def test_tied_neighbours_and_votes_follow_the_rules(distance):
    for seed in range(60):
        X, y, train, test, _ = awkward_data(seed, kinds_for(distance, seed))
        k, reference = 1 + seed % len(train), Exact(X, distance)
        predicted = NearestNeighbours(k, distance).fit(X[train], y[train]).predict(X[test])
        assert predicted.tolist() == [reference.predict(y, train, row, k) for row in test]


@pytest.mark.parametrize("measure", MEASURES)
def test_online_p_values_are_exact(measure):
    for seed in range(15):
        X, y, *_ = awkward_data(seed, kinds_for("euclidean", seed))
        reference = Exact(X)
        counts = [reference.counts(y, np.arange(t), t, y[t], measure) for t in range(len(y))]
        found = online_p_values(Points.of(X, "euclidean"), y, Measure(measure), None)
        assert found.tolist() == [sum(each) / (t + 1) for t, each in enumerate(counts)]


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("k", [1, 3, 11])
def test_predictions_equal_scikit_learns_away_from_ties(k, distance):
    random = np.random.RandomState(k)
    X, y = random.normal(size=(400, 5)), random.randint(2, size=400)
    theirs = KNeighborsClassifier(k, metric=distance).fit(X[:300], y[:300]).predict(X[300:])
    ours = NearestNeighbours(k, distance).fit(X[:300], y[:300]).predict(X[300:])
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize("stratified", [False, True])
def test_the_split_equals_scikit_learns(stratified):
    for seed in range(150):
        random = np.random.RandomState(seed)
        y = random.permutation(np.repeat(np.arange(3), random.choice([7, 10, 11, 50], 3)))
        size, strata = random.choice([0.2, 0.25, 0.3, 0.33, 0.5]), y if stratified else None
        theirs = train_test_split(
            np.arange(len(y)), test_size=size, random_state=seed, stratify=strata
        )
        ours = split_rows(len(y), seed, size, strata)
        assert [part.tolist() for part in ours] == [part.tolist() for part in theirs]


def test_bundled_data_equal_their_sources():
    for name, source in (("iris", load_iris()), ("breast-cancer", load_breast_cancer())):
        np.testing.assert_array_equal(datasets.load(name).features, source.data[:, :5])
        np.testing.assert_array_equal(datasets.load(name).labels, source.target)


@pytest.mark.parametrize(
    ("name", "errors", "false_p"),
    [("timestamps", 17, "3171/7550"), ("pressure", None, "2555/7550")],
)
def test_large_offsets_neither_invent_ties_nor_lose_them(name, errors, false_p):
    data = datasets.load(str(Path(__file__).with_name(f"{name}.csv")))
    found = run(data, SETTINGS).final
    assert fraction(found.false_p_value) == false_p
    assert errors in (None, found.errors.part)


@pytest.mark.parametrize("distance", ["euclidean", "manhattan"])
@pytest.mark.parametrize("offset", [0, 1013, 1e6])
def test_ties_survive_scaling(distance, offset):
    """Columns that span 0.4 scale to quarters, which floats hold exactly."""
    for seed in range(10):
        random = np.random.RandomState(seed)
        steps, y = np.r_[[[0, 0], [4, 4]], random.randint(5, size=(22, 2))], np.arange(24) % 2
        data = example(
            "grid",
            [[*row, k] for row, k in zip((steps / 10 + offset).round(1).tolist(), y, strict=True)],
        )
        found = run(data, SETTINGS.updated({"seed": seed, "scale": "minmax", "distance": distance}))
        exact = Exact(steps, distance)
        np.testing.assert_array_equal(found.ranking.ranks[:2], exact.ranks(y, *found.split, 2))
        train, test = found.split
        assert found.predicted.tolist() == [exact.predict(y, train, row, 1) for row in test]


def test_a_significance_level_means_what_was_written():
    predictor = ConformalPredictor().fit(np.c_[[1, 2, 3, 4, 5, 21, 22, 23, 24]], [0] * 5 + [1] * 4)
    assert predictor.p_values([[0]])[0, 1] == 0.1
    for epsilon in (0.1, 1 - 0.9):
        assert predictor.predict_set([[0]], epsilon).tolist() == [[True, False]]


def test_a_matrix_product_never_warns_the_user():
    code = """if True:
        import numpy as np
        from nntui.engine.linear import Hyperplane
        print(Hyperplane(np.full(2, 1e200), 0).scores(np.full((2, 2), 1e200)))"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("[inf inf]\n", "")
