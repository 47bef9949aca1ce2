"""The fast search against the definition, with sizes so small that little data takes every path."""

import subprocess
import sys
import threading
import time
import tracemalloc
from fractions import Fraction

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors
from threadpoolctl import threadpool_info, threadpool_limits

from nntui import ConformalPredictor, NearestNeighbours, progress
from nntui.engine.conformal import full
from nntui.engine.conformal.online import count_in_turn, online_p_values
from nntui.engine.distances import DISTANCES, Points
from nntui.engine.fast.online import count_online
from nntui.engine.fast.search import copies, threads, tuning
from nntui.engine.fast.search.bounds import SquareBounds
from nntui.engine.fast.search.manhattan import AbsoluteBounds, GridBounds
from nntui.engine.fast.search.shortlists import visit_within
from nntui.engine.measures import MEASURES, Measure
from nntui.engine.neighbours import find_neighbours
from nntui.engine.ordering import Order
from nntui.engine.search import nearest
from nntui.engine.voting import Vote
from tests.reference import Exact, awkward_data, kinds_for

TINY = {
    "SMALL_CELLS": 0,
    "DIRECT_CELLS": 0,
    "DIRECT_ROWS": 0,
    "TILE_CELLS": 1 << 10,
    "TASK_QUERIES": 40,
    "HELD_PAIRS": 1 << 9,
    "TREE_SAMPLES": 0.1,
    "TREE_HOME": 1,
    "TREE_LEAF": 2,
    "TREE_QUERIES": 40,
    "BOX_LEAF": 1,
    "BOX_QUERIES": 40,
    "THREADED_CELLS": 1 << 15,
    "GRID_BLUR": np.inf,
    "BRIEF_CELLS": 1 << 14,
    "FIRST_ARRIVALS": 4,
    "GROUP_QUERIES": 3,
    "SINGLE_CELLS": 0,
    "FOLD_SAMPLES": 0,
}
CONVENTIONS = [(name, 0.0) for name in MEASURES] + [("ratio", 1.0), ("ratio", np.inf)]


def spoiled(rows, *values):
    rows[[3, -3][: len(values)], 0] = values
    return rows


# Each takes a generator, labels and a shape.
KINDS = {
    "normal": lambda r, y, shape: r.normal(size=shape),
    "duplicates": lambda r, y, shape: r.normal(size=shape)[r.integers(9, size=len(y))],
    "one row": lambda r, y, shape: np.full(shape, 0.1),
    "integers": lambda r, y, shape: r.integers(1, 4, shape) * 1.0,
    "decimals": lambda r, y, shape: (r.integers(1, 9, shape) * 0.1 + 4.3).round(1),
    "near ties": lambda r, y, shape: r.integers(1, 4, shape) + r.integers(9, size=shape) * 3e-13,
    "float32 ties": lambda r, y, shape: r.integers(1, 4, shape) + r.normal(size=shape) * 1e-7,
    "clusters": lambda r, y, shape: r.normal(size=shape) + 30 * y[:, None],
    "far clusters": lambda r, y, shape: r.normal(size=shape) + 1e5 * y[:, None],
    "remote clusters": lambda r, y, shape: (
        r.normal(size=shape) + 1e12 * r.integers(2, size=(len(y), 1))
    ),
    "offset": lambda r, y, shape: r.integers(50, size=shape) + 1e8,
    "outliers": lambda r, y, shape: spoiled(r.normal(size=shape), 1e9, -1e11),
    "extreme outlier": lambda r, y, shape: spoiled(r.normal(size=shape), 1, 1e100),
    "extreme outliers": lambda r, y, shape: spoiled(r.normal(size=shape), 1e100, -1e100),
    "tiny": lambda r, y, shape: r.normal(size=shape) * 10.0 ** r.choice([-20, -22, -40, -90]),
    "huge": lambda r, y, shape: r.normal(size=shape) * 10.0 ** r.choice([17, 18, 19, 38, 90]),
    "heavy tails": lambda r, y, shape: np.exp(8 * r.normal(size=shape)),
    "drifting": lambda r, y, shape: np.cumsum(r.random(shape), axis=0),
    "one direction": lambda r, y, shape: r.random((len(y), 1)) * r.random(shape[1]),
}


@pytest.fixture
def tiny(monkeypatch):
    for name, size in TINY.items():
        monkeypatch.setattr(tuning, name, size)


def cases(kind, distance, count=200, seed=0):
    """Points and labels with few features, for the tree, and with more, for the tiles."""
    random = np.random.default_rng([list(KINDS).index(kind), len(distance), seed])
    for width in (random.integers(1, 4), random.integers(8, 20)):
        n_classes = random.choice([1, 2, 3, 3, 7])
        labels = random.choice(n_classes, count, p=random.dirichlet(np.ones(n_classes)))
        labels = np.sort(labels) if random.random() < 0.3 else labels
        rows = KINDS[kind](random, labels, (count, width))
        yield Points.of(rows, distance), labels, Measure(*CONVENTIONS[random.integers(6)])


def assert_same(found, expected):
    for mine, theirs in zip(found, expected, strict=True):
        np.testing.assert_array_equal(mine, theirs)


def everything(points, labels, measure, n_train):
    training = full.prepare(points[:n_train], labels[:n_train], labels.max() + 2)
    ranking = full.rank(training, points[n_train:], measure)
    return training.different, training.same, *ranking[:2], *ranking.ranks


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("kind", KINDS)
def test_the_search_gives_every_bit_that_measuring_every_pair_gives(tiny, kind, distance):
    for points, labels, measure in cases(kind, distance):
        table = points.tabulated()  # which always takes the textbook path
        distances = table[150:].distances_to(table[:150])
        for k in (1, 5, 40):
            assert_same(
                nearest(points[150:], points[:150], k),
                Order(table[150:], table[:150]).select(distances, k),
            )
            one = Order(table[150:151], table[:150]).select(distances[:1], k)
            assert_same(nearest(points[150:151], points[:150], k), one)
        assert_same(
            everything(points, labels, measure, 150), everything(table, labels, measure, 150)
        )
        assert_same(
            count_online(points, labels, measure, full.count_directly),
            count_in_turn(table, labels, measure),
        )


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("kind", ["normal", "decimals", "far clusters", "outliers"])
def test_within_finds_each_pair_once_even_on_the_boundary(tiny, kind, distance):
    for points, _, _ in cases(kind, distance):
        distances = points[150:].distances_to(points[:150])
        radii = np.append(distances[2:, 7], [0, np.inf])[np.arange(-2, 48)]
        batches = []
        visit_within(points[150:], points[:150], radii, lambda *batch, to=batches: to.append(batch))
        found = sorted(zip(*map(np.concatenate, zip(*batches, strict=True)), strict=True))
        pairs = np.argwhere(distances <= radii[:, None])
        assert found == [(query, sample, distances[query, sample]) for query, sample in pairs]


@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize(("measure", "zero_over_zero"), CONVENTIONS)
def test_the_fast_path_equals_exact_arithmetic(
    tiny, monkeypatch, distance, measure, zero_over_zero
):
    for seed in range(first := 8 * CONVENTIONS.index((measure, zero_over_zero)), first + 14):
        monkeypatch.setattr(tuning, "TREE_SAMPLES", 0.01 if seed % 2 else 1000)
        features, labels, train, test, n_classes = awkward_data(seed, kinds_for(distance, seed))
        exact, points = Exact(features, distance), Points.of(features, distance)
        conformity = Measure(measure, zero_over_zero)
        training = full.prepare(points[train], labels[train], n_classes)
        ranking = full.rank(training, points[test], conformity)
        expected = exact.ranks(labels, train, test, n_classes, measure, zero_over_zero)
        assert_same(ranking.ranks[:2], expected)
        k = min(1 + seed % 4, len(train))
        found = find_neighbours(points[test], points[train], k)
        predicted = Vote.among(found, labels[train], k).winners
        assert predicted.tolist() == [exact.predict(labels, train, row, k) for row in test]
        online = [
            exact.counts(labels, np.arange(row), row, label, measure, zero_over_zero)
            for row, label in enumerate(labels)
        ]
        assert_same(
            count_online(points, labels, conformity, full.count_directly), np.transpose(online)
        )


@pytest.mark.parametrize("kind", ["normal", "offset", "outliers", "tiny", "huge", "heavy tails"])
@pytest.mark.parametrize(
    ("make", "power"),
    [
        (lambda rows: SquareBounds(rows[0], np.float32), 2),
        (lambda rows: SquareBounds(rows[0], np.float64), 2),
        (lambda rows: AbsoluteBounds(rows[0], np.float32), 1),
        (lambda rows: AbsoluteBounds(rows[0], np.float64), 1),
        (GridBounds, 1),
    ],
)
def test_the_rounding_bounds_hold_in_exact_arithmetic(kind, make, power):
    for points, _, _ in cases(kind, "euclidean", count=24):
        samples, queries = points.rows[:12], points.rows[10:]
        exact = np.vectorize(Fraction)(points.rows)
        gaps = (abs(exact[10:, None] - exact[:12]) ** power).sum(axis=2)
        bounds = make(samples)
        leaves, packed = (np.empty((n, bounds.columns), bounds.precision) for n in (12, 14))
        with np.errstate(over="ignore"):
            largest = bounds.pack_samples(samples, leaves).max()
            sizes = bounds.pack_queries(queries, packed)[:, None]
            if not bounds.holds_for(np.append(sizes, largest)).all():
                assert bounds.precision is np.float32
                continue
            limits = bounds.limits(np.nextafter(gaps.astype(float), np.inf), sizes)
        for found in (
            bounds.floors(leaves[:, None], packed).T,
            bounds.between(leaves[None], packed[None])[0],
        ):
            assert (found <= limits).all()
            assert (gaps <= bounds.reach(found, sizes, largest) * (1 + 1e-13)).all()


def test_rows_that_only_share_a_hash_are_not_copies(monkeypatch):
    monkeypatch.setattr(copies, "_hashes", lambda rows: np.zeros(len(rows), dtype=np.uint64))
    rows, labels = np.array([[1.0], [1], [2], [2], [2], [1]]), np.array([0, 0, 0, 0, 1, 1])
    found = copies.find_copies(rows, labels)
    assert found.originals[found.sets].tolist() == [0, 0, 2, 2, 4, 5]


@pytest.mark.parametrize(("width", "distance"), [(4, "euclidean"), *((34, d) for d in DISTANCES)])
def test_neighbours_equal_scikit_learns_at_the_usual_sizes(width, distance):
    rows = np.random.default_rng(width).normal(size=(6000, width))
    found = NearestNeighbours(5, distance).fit(rows[1000:], np.zeros(5000)).kneighbors(rows[:1000])
    expected = NearestNeighbors(metric=distance).fit(rows[1000:]).kneighbors(rows[:1000])
    np.testing.assert_array_equal(found[1], expected[1])
    np.testing.assert_allclose(found[0], expected[0])


def test_memory_stays_bounded_when_every_pair_ties(monkeypatch):
    monkeypatch.setattr(tuning, "HELD_PAIRS", 1 << 12)
    count, signs = 500, np.arange(2000)[:, None] >> np.arange(11) & 1
    ring = np.column_stack([2.0 * signs - 1, np.zeros(2000)])  # corners of a cube
    axis = np.column_stack([np.zeros((count, 11)), np.arange(count) / 100])
    model = NearestNeighbours(2).fit(ring, np.zeros(2000))
    tracemalloc.start()
    positions = model.kneighbors(axis)[1]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (positions == [0, 1]).all()
    assert peak < 8 * len(ring) * count  # less than one number a pair


def long_jobs():
    random = np.random.default_rng(0)
    rows, labels = random.normal(size=(3000, 34)), random.integers(3, size=3000)
    predictor = ConformalPredictor().fit(rows, labels)
    return [
        lambda: NearestNeighbours().fit(rows, labels).predict(rows),
        lambda: ConformalPredictor().fit(rows, labels),
        lambda: predictor.p_values(rows),
        lambda: online_p_values(Points.of(rows, "euclidean"), labels, Measure(), None),
    ]


@pytest.mark.parametrize("count", [1, 2])
def test_long_work_reports_steady_progress_from_the_calling_thread(monkeypatch, count):
    monkeypatch.setattr(threads, "THREADS", count)
    monkeypatch.setattr(threads, "PATIENCE", 0.001)
    for job in long_jobs():
        seen = []
        with progress.watching(lambda done, to=seen: to.append((done, threading.get_ident()))):
            job()
        shares, reporters = zip(*seen, strict=True)
        assert set(reporters) == {threading.get_ident()}
        assert (np.diff(shares) > -1e-9).all()
        assert len(shares) >= 3 or count > 1  # with threads, the clock decides how many there are
        assert shares[0] >= 0 and shares[-1] == pytest.approx(1)


def test_cancelling_leaves_no_threads_and_gives_blas_its_own_back():
    def cancel(done):
        if done > 0.3:
            raise KeyboardInterrupt

    with threadpool_limits(2):
        before = threading.active_count(), threadpool_info()
        for job in long_jobs():
            with pytest.raises(KeyboardInterrupt), progress.watching(cancel):
                job()
            assert (threading.active_count(), threadpool_info()) == before


def test_a_failure_stops_the_tasks_that_are_running(monkeypatch):
    monkeypatch.setattr(threads, "THREADS", 2)
    begun = threading.Event()

    def work(fails):
        if fails:
            begun.wait(5)
            raise MemoryError
        begun.set()
        for _ in range(5000):
            progress.report(0)
            time.sleep(0.001)
        finished.append(True)

    finished = []
    with pytest.raises(MemoryError):
        threads.side_by_side(work, [False, True, False], tuning.THREADED_CELLS + 1)
    assert not finished


def test_the_assignment_needs_none_of_the_machinery():
    code = """if True:
        import sys, nntui.cli, nntui.datasets
        nntui.cli.run(["--report"])
        data = nntui.datasets.load("ionosphere")
        nntui.ConformalPredictor().fit(data.features, data.labels).p_values(data.features)
        print(*sys.modules)"""
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout
    assert "nntui.engine.search" in modules.split()
    assert not {"threadpoolctl", "nntui.engine.fast.search.tiles"} & set(modules.split())
