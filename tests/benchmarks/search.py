"""The neighbour search and the conformal predictor against their peers, with answers checked.

python -m tests.benchmarks.search [WORD ...] runs only the jobs whose names hold every word.
"""

import sys
import time
import tracemalloc
from types import SimpleNamespace

import numpy as np
from online_cp import ConformalNearestNeighboursClassifier
from scipy.spatial.distance import cdist
from sklearn.neighbors import KNeighborsClassifier

from nntui import ConformalPredictor, NearestNeighbours
from nntui.engine.class_distances import nearest_distances
from nntui.engine.conformal import full
from nntui.engine.conformal.online import count_in_turn, online_p_values
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.engine.ordering import Order
from tests.benchmarks.timing import best_times, duration, print_table

SECONDS_EACH, MOST_REPEATS, SPOT_CHECKS = 2, 9, 20


def data(rows, width=34, classes=3, spread=0.5, change=None):
    """Normal classes that overlap. The first quarter is the test set."""
    random = np.random.default_rng(0)
    y = random.integers(classes, size=rows)
    X = random.normal(size=(rows, width)) + spread * random.normal(size=(classes, width))[y]
    if change:
        X, y = change(X, y, random)
    cut = rows // 4
    return SimpleNamespace(X=X[cut:], y=y[cut:], test=X[:cut], classes=classes, every=(X, y))


def duplicated(X, y, random):
    chosen = random.integers(200, size=len(y))
    return X[chosen], y[chosen]


def with_outlier(X, y, _):
    X[-1] = 1e12
    return X, y


def with_timestamps(X, y, random):
    return np.c_[1.7e12 + 2.6e9 * random.integers(5, size=len(y)), X], y


def our_labels(d, k=1, distance="euclidean"):
    return NearestNeighbours(k, distance).fit(d.X, d.y).predict(d.test)


def our_p_values(d, measure="ratio", distance="euclidean"):
    return ConformalPredictor(measure, distance).fit(d.X, d.y).p_values(d.test)


def sklearn_labels(d, k=1, distance="euclidean"):
    return KNeighborsClassifier(k, metric=distance).fit(d.X, d.y).predict(d.test)


def faiss_neighbours(d, k):
    import faiss  # loaded before scikit-learn, it would hold that to one thread

    index = faiss.IndexFlatL2(d.X.shape[1])
    index.add(d.X)
    return index.search(d.test, k)[1]


def online_cp_p_values(d):
    never_smooth = SimpleNamespace(uniform=lambda *_: 1.0)
    peer = ConformalNearestNeighboursClassifier(k=1)
    peer.rnd_gen = never_smooth
    peer.learn_initial_training_set(d.X, d.y)
    found = [peer.predict(x, return_p_values=True)[1] for x in d.test]
    return np.array([[each[label] for label in range(d.classes)] for each in found])


def cdist_p_values(d, block=64):
    """What a good student would write: nearest distances once, then one update a label."""
    X, y = d.X[np.argsort(d.y)], np.sort(d.y)
    starts = np.searchsorted(y, np.arange(d.classes))
    nearest = np.empty((len(X), d.classes))
    for at in range(0, len(X), block):
        distances = cdist(X[at : at + block], X)
        np.fill_diagonal(distances[:, at:], np.inf)
        nearest[at : at + block] = np.minimum.reduceat(distances, starts, axis=1)
    own = y[:, None] == np.arange(d.classes)
    same, different = nearest[own], np.where(own, np.inf, nearest).min(axis=1)
    ranks = np.empty((len(d.test), d.classes))
    for at in range(0, len(d.test), block):
        distances = cdist(d.test[at : at + block], X)
        nearest = np.minimum.reduceat(distances, starts, axis=1)
        as_classmate = different / np.minimum(same, distances)
        as_stranger = np.minimum(different, distances) / same
        for label in range(d.classes):
            score = np.delete(nearest, label, axis=1).min(axis=1) / nearest[:, label]
            scores = np.where(y == label, as_classmate, as_stranger)
            ranks[at : at + block, label] = 1 + np.count_nonzero(scores <= score[:, None], axis=1)
    return ranks / (len(X) + 1)


def race(ours, peer):
    """The best time and the answer of each. They take turns, and a slow one takes fewer."""
    times, answers = ([], []), [None, None]
    for _ in range(MOST_REPEATS):
        for side, job in enumerate((ours, peer)):
            if sum(times[side]) < SECONDS_EACH:
                time.sleep(0.15)  # the other's idle threads spin for a while
                start = time.perf_counter()
                answers[side] = job()
                times[side].append(time.perf_counter() - start)
    return min(times[0]), min(times[1]), *answers


def row(name, peer, mine, theirs, *rest):
    return [name, peer, duration(mine), duration(theirs), f"{theirs / mine:,.1f}×", *rest]


def check_neighbours(d, k, distance):
    """Compare with measuring every pair, for some of the test samples."""
    found = NearestNeighbours(k, distance).fit(d.X, d.y).kneighbors(d.test)[1]
    test, train = Points.of(d.test[:SPOT_CHECKS], distance), Points.of(d.X, distance)
    expected = Order(test, train).select(test.distances_to(train), k)[0]
    np.testing.assert_array_equal(found[:SPOT_CHECKS], expected)
    return found


def check_p_values(d, p_values, measure, distance):
    """Score all n + 1 samples, for some of the test samples."""
    points, measure = Points.of(d.X, distance), Measure(measure)
    training, some = full.prepare(points, d.y, d.classes), slice(SPOT_CHECKS)
    distances = points[some].distances_to(points)
    np.fill_diagonal(distances, np.inf)
    expected = nearest_distances(distances, d.y[some], d.y)
    np.testing.assert_array_equal((training.different[some], training.same[some]), expected)
    *_, below, equal = full.count_directly(
        training, Points.of(d.test[some], distance), measure, np.arange(d.classes)
    )
    np.testing.assert_array_equal(p_values[some], (below + equal) / (len(d.y) + 1))


def p_values_against(name, peer_name, peer, d, target):
    mine, theirs, found, expected = race(lambda: our_p_values(d), lambda: peer(d))
    np.testing.assert_array_equal(found, expected)
    return row(name, peer_name, mine, theirs, target, "all equal")


def p_values_against_1nn(name, d, target):
    mine, theirs, found, _ = race(lambda: our_p_values(d), lambda: sklearn_labels(d))
    check_p_values(d, found, "ratio", "euclidean")
    tracemalloc.start()
    our_p_values(d)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    name += f" (allocates at most {peak / 1e6:.0f} MB)"
    return row(name, "scikit-learn's 1-NN", mine, theirs, target, f"{SPOT_CHECKS} rows checked")


def against_sklearn(name, d, k, target):
    mine, theirs, _, _ = race(lambda: our_labels(d, k), lambda: sklearn_labels(d, k))
    expected = KNeighborsClassifier(k).fit(d.X, d.y).kneighbors(d.test)[1]
    np.testing.assert_array_equal(check_neighbours(d, k, "euclidean"), expected)
    return row(name, "scikit-learn", mine, theirs, target, "all equal")


def one_row_at_a_time(name, d, k):
    def loop(model):
        model.fit(d.X, d.y)
        return lambda: [model.predict(row[None])[0] for row in d.test[:200]]

    mine, theirs, found, expected = race(loop(NearestNeighbours(k)), loop(KNeighborsClassifier(k)))
    assert k > 1 or found == expected  # a tied vote may go either way
    return row(name, "scikit-learn", mine, theirs, "2×", "all equal" * (k == 1))


def against_faiss(name, d, k):
    mine, theirs, _, inexact = race(lambda: our_labels(d, k), lambda: faiss_neighbours(d, k))
    wrong = np.count_nonzero((check_neighbours(d, k, "euclidean") != inexact).any(axis=1))
    assert wrong < len(inexact) / 100
    return row(
        name, "faiss", mine, theirs, "1×", f"faiss differs on {wrong}" if wrong else "all equal"
    )


def searches(wanted):
    for rows, width in (10_000, 34), (100_000, 34), (20_000, 784):
        for k in (1, 5):
            if wanted(name := f"{k}-NN, {rows:,} rows of {width} features"):
                yield name, data(rows, width), k


def targets(wanted):
    if wanted(name := "All p-values, 2,000 rows"):
        yield p_values_against(name, "online-cp", online_cp_p_values, data(2000), "500×")
    if wanted(name := "All p-values, 10,000 rows"):
        yield p_values_against(name, "SciPy's `cdist`", cdist_p_values, data(10_000), "10×")
    if wanted(name := "All p-values, 100,000 rows"):
        yield p_values_against_1nn(name, data(100_000), "0.25×, 500 MB")
    for name, d, k in searches(wanted):
        yield against_sklearn(name, d, k, "2×")
    if wanted(name := "1-NN, 100,000 rows of 4 features"):
        yield against_sklearn(name, data(100_000, 4), 1, "1×")
    for k in (1, 5):
        if wanted(name := f"{k}-NN, 200 single rows against 15,000"):
            yield one_row_at_a_time(name, data(20_000), k)


UNTUNED_ROWS = 20_000
UNTUNED = {
    "As above": {},
    "200 distinct rows": {"change": duplicated},
    "Integer features": {"change": lambda X, y, _: (X.round(), y)},
    "Sparse 0/1 features": {"change": lambda X, y, _: (1.0 * (X > 1.5), y)},
    "Well-separated clusters": {"spread": 10},
    "Clusters 10,000 times their width apart": {"spread": 1e4},
    "One outlier at 10¹²": {"change": with_outlier},
    "A column of five timestamps": {"change": with_timestamps},
    "Heavy tails": {"change": lambda X, y, _: (np.exp(2 * X), y)},
    "100 classes": {"classes": 100},
    "2 features": {"width": 2},
    "4 features, well separated": {"width": 4, "spread": 10},
    "8 features": {"width": 8},
    "Manhattan": {"distance": "manhattan"},
    "Manhattan, one outlier": {"distance": "manhattan", "change": with_outlier},
    "Cosine": {"distance": "cosine"},
    "Measure `different`": {"measure": "different"},
    "Measure `same`": {"measure": "same"},
    "Measure `difference`": {"measure": "difference"},
}


def untuned(name, measure="ratio", distance="euclidean", **shape):
    d = data(UNTUNED_ROWS, **shape)
    check_neighbours(d, 1, distance)
    mine, theirs, _, _ = race(
        lambda: our_labels(d, 1, distance), lambda: sklearn_labels(d, 1, distance)
    )
    check_p_values(d, our_p_values(d, measure, distance), measure, distance)
    (whole,) = best_times(lambda: our_p_values(d, measure, distance), repeats=2)
    return [name, duration(mine), duration(theirs), f"{theirs / mine:.1f}×", duration(whole)]


def online(name, rows, change=None):
    X, y = data(rows, change=change).every
    points, some = Points.of(X, "euclidean"), slice(10_000)

    def in_turn():
        return np.add(*count_in_turn(points[some], y[some], Measure())) / np.arange(1, 10_001)

    mine, theirs, found, expected = race(
        lambda: online_p_values(points, y, Measure(), None), in_turn
    )
    np.testing.assert_array_equal(found[some], expected)
    same_job = rows == some.stop
    return [
        name,
        duration(mine),
        *([duration(theirs), f"{theirs / mine:.1f}×"] if same_job else ["", ""]),
    ]


ONLINE = {
    "Online, 10,000 rows": (10_000,),
    "Online, 10,000 rows sorted by class": (10_000, lambda X, y, _: (X[y.argsort()], np.sort(y))),
    "Online, 10,000 rows, 200 distinct": (10_000, duplicated),
    "Online, 100,000 rows": (100_000,),
}


def main(*words):
    def wanted(name):
        return all(word in name for word in words)

    header = ["Job", "Peer", "nntui", "Peer's time", "Speed-up", "Target", "Answers"]
    print_table(header, targets(wanted))
    print_table(
        [f"{UNTUNED_ROWS:,} rows", "1-NN", "scikit-learn's 1-NN", "Speed-up", "All p-values"],
        (untuned(name, **how) for name, how in UNTUNED.items() if wanted(f"untuned {name}")),
    )
    print_table(
        ["Job", "nntui", "One sample at a time", "Speed-up"],
        (online(name, *how) for name, how in ONLINE.items() if wanted(name)),
    )
    print_table(header, (against_faiss(*each) for each in searches(wanted)))


if __name__ == "__main__":
    main(*sys.argv[1:])
