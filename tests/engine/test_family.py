"""The inductive, cross and label-conditional predictors against their definitions."""

import math

import numpy as np
import pytest
from sklearn.model_selection import KFold

from nntui import datasets
from nntui.engine.conformal import cost, cross, full, held_out, inductive
from nntui.engine.conformal.explanation import explain
from nntui.engine.conformal.predictions import prediction_sets
from nntui.engine.conformal.ranks import draw_taus
from nntui.engine.distances import DISTANCES, Points
from nntui.engine.fast.search import tuning
from nntui.engine.function_measure import measure_of
from nntui.engine.measures import MEASURES, Measure
from nntui.engine.scaling import scaled_by
from nntui.engine.splits import Split, calibration_split, fold_rows, split_rows
from nntui.runs import BIRTHDAYS
from tests.engine.fast.test_search import CONVENTIONS, KINDS, TINY, assert_same, cases
from tests.reference import Exact, awkward_data, kinds_for

METHODS = ("full", "inductive", "cross")


class Fitted:
    """Any of the three predictors, behind one face."""

    def __init__(self, method, points, labels, n_classes, measure, by_label=False, seed=0):
        self.method, self.measure, self.by_label = method, measure, by_label
        self.classes, count = np.arange(n_classes), len(labels)
        if method == "full":
            self.training = full.prepare(points, labels, n_classes)
        elif method == "inductive":
            self.splits = [calibration_split(count, seed, 0.33)]
            self.folds = [inductive.calibrate(points, labels, n_classes, self.splits[0])]
        else:
            self.splits = fold_rows(count, min(count, 2 + seed % 5), seed)
            self.folds = cross.calibrate(
                [points] * len(self.splits), labels, n_classes, self.splits
            )

    def rank(self, test):
        if self.method == "full":
            return full.rank(self.training, test, self.measure, self.by_label)
        if self.method == "inductive":
            return inductive.rank(self.folds[0], test, self.measure, self.by_label)
        return cross.rank(self.folds, [test] * len(self.folds), self.measure, self.by_label)

    def explain(self, sample, taus=None):
        rest = taus, self.classes, self.by_label
        if self.method == "full":
            return explain(self.training, sample, self.measure, self.rank(sample), *rest)
        found = held_out.compare_folds(self.folds, [sample] * len(self.folds), self.measure)
        if self.method == "inductive":
            return held_out.explain_inductive(found[0], *rest)
        return held_out.explain_cross(found, *rest)


def shrink(monkeypatch):
    for name, size in TINY.items():
        monkeypatch.setattr(tuning, name, size)


def check_awkward(method, distance, measure, convention, seeds, kinds=kinds_for):
    for seed in seeds:
        X, y, train, test, n_classes = awkward_data(seed, kinds(distance, seed))
        if len(train) < 2:
            continue
        points, exact, by_label = Points.of(X, distance), Exact(X, distance), seed % 2 == 0
        fitted = Fitted(method, points[train], y[train], n_classes, measure, by_label, seed)
        if method == "full":
            ranked, expected = train, exact.ranks(y, train, test, n_classes, *convention, by_label)
        else:
            ranked = np.concatenate([split.test for split in fitted.splits])
            job = y, fitted.splits, test, n_classes, *convention
            expected = exact.held_out_ranks(*job, by_label=by_label)
        among = [[row for row in ranked if y[row] == k or not by_label] for k in range(n_classes)]
        totals = [len(rows) + 1 for rows in among]
        assert_same(fitted.rank(points[test]).ranks, (*expected, totals))
        below, equal = (each[0] for each in expected)
        working = fitted.explain(points[test[:1]], np.array([0.25]))
        assert working.p_values.tolist() == ((below + 0.25 * equal) / totals).tolist()
        for label, each in enumerate(working.postulates):
            assert each.among.positions.tolist() == among[label]
            assert each.among.tied.sum() + 1 == each.equal == equal[label]
            assert each.among.counted.sum() + 1 == each.rank == below[label] + equal[label]
            assert sum(each.histogram(10)[0]) + 1 == each.rank


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("convention", CONVENTIONS, ids=str)
def test_ranks_and_their_working_are_exact_on_awkward_data(
    method, distance, convention, monkeypatch
):
    check_awkward(method, distance, Measure(*convention), convention, range(14))
    shrink(monkeypatch)
    check_awkward(method, distance, Measure(*convention), convention, range(14, 20))


FUNCTIONS = [
    ("ratio", lambda d, s: d / s),
    ("ratio", lambda d, s: 0 if d == 0 or s == math.inf else d / s),
    ("difference", lambda d, s: d - s),
    ("same", lambda d, s: -s),
]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(("name", "function"), FUNCTIONS)
def test_a_function_keeps_the_ties_of_the_measure_that_it_copies(
    method, name, function, monkeypatch
):
    job = method, "euclidean", measure_of(function, 0), (name, 0)
    check_awkward(*job, range(12), lambda *_: 3)
    shrink(monkeypatch)
    check_awkward(*job, range(12, 16), lambda *_: 3)


def test_a_jump_in_a_function_is_no_tie():
    """At 2 the sample is midway, so it scores 0, as only the two that are mislabelled do."""
    points, labels = Points.of(np.c_[[0.0, 4, -1, 5, 1, 3, 2]], "euclidean"), np.array([0, 1] * 3)
    labels[4:] = 1, 0
    split = Split(np.arange(2), np.arange(2, 6))
    calibration = inductive.calibrate(points[:6], labels, 2, split)
    ranks = inductive.rank(calibration, points[6:], measure_of(lambda d, s: d > s, 0)).ranks
    assert ranks.p_values().tolist() == [[3 / 5, 3 / 5]]


@pytest.mark.parametrize("method", METHODS[1:])
@pytest.mark.parametrize("measure", MEASURES)
def test_ranks_are_exact_on_iris(method, measure):
    iris, (train, test) = datasets.load("iris"), split_rows(150, 2512)
    points, exact = Points.of(iris.features, "euclidean").tabulated(), Exact(iris.features)
    for by_label in (False, True):
        fitted = Fitted(method, points[train], iris.labels[train], 3, Measure(measure), by_label, 3)
        splits = [(train[rest], train[held]) for rest, held in fitted.splits]
        expected = exact.held_out_ranks(iris.labels, splits, test, 3, measure, by_label=by_label)
        assert_same(fitted.rank(points[test]).ranks[:2], expected)


@pytest.mark.parametrize("kind", KINDS)
def test_the_shortcuts_change_nothing(kind, monkeypatch):
    distance = list(DISTANCES)[list(KINDS).index(kind) % 3]

    def everything():
        for points, labels, measure in cases(kind, distance):
            for method in METHODS:
                job = points[:150], labels[:150], labels.max() + 2, measure
                ranking = Fitted(method, *job, by_label=True, seed=1).rank(points[150:])
                yield from (*ranking[:2], *ranking.ranks)

    expected = list(everything())
    shrink(monkeypatch)
    assert_same(everything(), expected)


def test_each_fold_can_be_scaled_without_the_rows_that_it_scores():
    """Each fold's spreads are whole numbers, so its exact points are the rows over those."""
    random = np.random.RandomState(4)
    X, y = random.randint(6, size=(30, 2)) * [1.0, 7.0], np.arange(30) % 3
    X[3], X[8] = [11, 0], [0, -70]
    train, test, splits = np.arange(22), np.arange(22, 30), fold_rows(22, 4, 1)
    points = [Points.of(scaled_by(X, rest, "minmax"), "euclidean", X) for rest, _ in splits]
    folds = cross.calibrate([each[train] for each in points], y[train], 3, splits)
    ranks = cross.rank(folds, [each[test] for each in points], Measure()).ranks
    counts = [
        Exact(X * np.ptp(X[split.train], axis=0)[::-1]).held_out_ranks(y, [split], test, 3)
        for split in splits
    ]
    below, equal = np.sum(counts, axis=0)
    assert_same(ranks[:2], (below, equal - 3))
    assert not np.array_equal(below, Exact(X).held_out_ranks(y, splits, test, 3)[0])
    found = held_out.compare_folds(folds, [each[test[:1]] for each in points], Measure())
    working = held_out.explain_cross(found, None, np.arange(3))
    assert working.p_values.tolist() == ranks.p_values()[0].tolist()


def test_the_folds_are_those_of_k_fold():
    theirs = KFold(7, shuffle=True, random_state=2512).split(range(100))
    for ours, expected in zip(fold_rows(100, 7, 2512), theirs, strict=True):
        assert_same(ours, expected)


def test_the_working_names_neighbours_outside_the_held_out_rows():
    X, y = np.random.RandomState(0).normal(size=(31, 2)), np.arange(30) % 2
    points, distances = Points.of(X, "euclidean"), np.hypot(*(X[:30] - X[30]).T)
    fitted = Fitted("cross", points[:30], y, 2, Measure(), seed=1)
    working = fitted.explain(points[30:])
    assert working.neighbours(40).positions[0].tolist() == distances.argsort().tolist()
    assert working.postulates[0].same == pytest.approx(distances[y == 0].min())
    for at, (rest, _) in enumerate(fitted.splits):
        in_order, fold = rest[distances[rest].argsort()], working.postulates[0].folds[at]
        assert working.folds[at].neighbours(40).positions[0].tolist() == in_order.tolist()
        picture = working.folds[at].neighbourhood
        assert picture.within(picture.reach(40))[0].tolist() == rest.tolist()
        same, different = (in_order[y[in_order] == label][0] for label in (0, 1))
        assert (fold.nearest_same, fold.nearest_different) == (same, different)
        assert fold.score == pytest.approx(distances[different] / distances[same])
        assert len(fold.rescoring.changed) == 0 and fold.rescoring.stale_rank == fold.rank
    assert all(sum(f.count for f in each.folds) + 1 == each.rank for each in working.postulates)


@pytest.mark.parametrize("method", METHODS)
def test_the_distances_needed_are_those_that_a_small_run_measures(method):
    rows = np.random.RandomState(0).normal(size=(50, 2))
    counting = cost._Counting(rows, "euclidean")
    fitted = Fitted(method, counting[:37], np.arange(37) % 3, 3, Measure(), seed=2)
    once = sum(counting.counts)
    fitted.rank(counting[37:])
    if method == "full":
        needed = cost.needed_by_full(37, 13)
    else:
        needed = cost.needed_by_held_out(fitted.splits, 13)
    assert (needed.once, needed.total) == (once, sum(counting.counts))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("by_label", [False, True])
def test_the_sets_miss_at_the_promised_rate(method, by_label):
    """Tied data, a rare label and a fresh training set for each batch."""
    random, plain, smooth, truth = np.random.RandomState(1), [], [], []
    for seed in range(150):
        y = (random.random_sample(110) < 0.25).astype(np.intp)
        points = Points.of((random.normal(size=(110, 2)) + y[:, None]).round(1), "euclidean")
        fitted = Fitted(method, points[:50], y[:50], 2, Measure(), by_label, 5 * seed + 3)
        ranks, true = fitted.rank(points[50:]).ranks, (np.arange(60), y[50:])
        plain.append(ranks.p_values()[true])
        smooth.append(ranks.p_values(draw_taus(seed, 60))[true])
        truth.append(y[50:])
    plain, smooth, truth = map(np.concatenate, (plain, smooth, truth))
    for among in [truth == 0, truth == 1] if by_label else [truth >= 0]:
        for epsilon in (0.1, 0.2):
            assert np.mean(plain[among] <= epsilon) <= epsilon + 0.015
            missed = np.mean(smooth[among] <= epsilon)
            assert epsilon - 0.03 * (1 + (method == "cross")) <= missed <= epsilon + 0.03


def test_ionospheres_bad_returns_are_missed_until_ranks_are_label_conditional():
    data = datasets.load("ionosphere")
    points, labels = Points.of(data.features, "euclidean").tabulated(), data.labels
    bad, truth, missed = np.bincount(labels).argmin(), [], {False: [], True: []}
    for seed in BIRTHDAYS:
        train, test = split_rows(len(labels), seed)
        training = full.prepare(points[train], labels[train], 2)
        truth.extend(labels[test])
        for by_label, found in missed.items():
            p_values = full.rank(training, points[test], Measure(), by_label).ranks.p_values()
            found.extend(~prediction_sets(p_values[np.arange(len(test)), labels[test]], 0.05))

    def percentages(found):
        found, is_bad = np.array(found), np.array(truth) == bad
        return [round(100 * each.mean(), 1) for each in (found, found[is_bad], found[~is_bad])]

    assert percentages(missed[False]) == [5.0, 12.9, 0.6]
    assert all(4 <= each <= 5 for each in percentages(missed[True]))
