"""Conformal regression beside crepes, MAPIE and online-cp: python -m tests.benchmarks.regression

Each side goes from the rows to the intervals, on the same splits. The inductive peers wrap
scikit-learn's 3-NN, and must give our intervals. online-cp's ridge ranks signed residuals on each
side, so its intervals differ a little, and are compared by their width.
"""

from functools import partial
from types import SimpleNamespace

import numpy as np

from nntui import ConformalRidge, InductiveConformalRegressor, NeighboursRegressor
from nntui.engine.splits import calibration_split
from tests.benchmarks.timing import alone, best_times, duration, print_table

EPSILON, K, WIDTHS = 0.1, 3, (34, 10, 4)


def data(rows, width, tested=None):
    """A linear target with noise. The first quarter is the test set."""
    random = np.random.default_rng(0)
    X = random.normal(size=(rows, width))
    y = X @ random.normal(size=width) + random.normal(size=rows)
    cut = tested or rows // 4
    proper, held = ((X[cut:][p], y[cut:][p]) for p in calibration_split(rows - cut, 0, 0.33))
    return SimpleNamespace(train=(X[cut:], y[cut:]), proper=proper, held=held, test=X[:cut])


def our_inductive(d):
    regressor = InductiveConformalRegressor(NeighboursRegressor(K)).fit(*d.proper)
    return regressor.calibrate(*d.held).predict_interval(d.test, EPSILON)


def our_full(d):
    return ConformalRidge(1).fit(*d.train).predict_interval(d.test, EPSILON)


# The peers are imported where they are used, to keep them out of the figures for memory.
def neighbours():
    from sklearn.neighbors import KNeighborsRegressor

    return KNeighborsRegressor(K)


def crepes_inductive(d):
    from crepes import WrapRegressor

    peer = WrapRegressor(neighbours())
    peer.fit(*d.proper)
    peer.calibrate(*d.held)
    return peer.predict_int(d.test, confidence=1 - EPSILON)


def mapie_inductive(d):
    from mapie.regression import SplitConformalRegressor

    peer = SplitConformalRegressor(neighbours(), 1 - EPSILON, prefit=False)
    return peer.fit(*d.proper).conformalize(*d.held).predict_interval(d.test)[1][..., 0]


def online_cp_full(d):
    from online_cp import ConformalRidgeRegressor

    peer = ConformalRidgeRegressor(a=1)
    peer.learn_initial_training_set(*d.train)
    found = [peer.predict(x, epsilon=EPSILON, bounds="both") for x in d.test]
    return np.array([(each.lower, each.upper) for each in found])


def race(title, d, ours, peer, theirs, target, tolerance):
    widths = [np.diff(job(d)).mean() for job in (ours, theirs)]
    np.testing.assert_allclose(*widths, rtol=tolerance)
    mine, other = best_times(partial(ours, d), partial(theirs, d), repeats=3)
    times = [duration(mine), duration(other), f"{other / mine:.1f}×", target]
    return [title, peer, *times, "{:.3f}, {:.3f}".format(*widths)]


def race_rows():
    for width in WIDTHS:
        d, title = data(20_000, width), f"Inductive, 20,000 rows, {width} features"
        for peer, theirs in (("crepes", crepes_inductive), ("MAPIE", mapie_inductive)):
            yield race(title, d, our_inductive, peer, theirs, "2×", 1e-3)
    for width in WIDTHS:
        title = f"Full ridge, 1,500 + 100 rows, {width} features"
        yield race(title, data(1600, width, 100), our_full, "online-cp", online_cp_full, "5×", 0.05)


def memory_rows():
    for width in WIDTHS:
        for name, job in (("Inductive", "our_inductive"), ("Full ridge", "our_full")):
            yield [f"{name}, {width} features", *alone("regression", job, 100_000, width), "500 MB"]


def main():
    header = ["Case", "Peer", "nntui", "Peer's time", "Speed-up", "Target", "Mean widths"]
    print_table(header, race_rows())
    print_table(["100,000 rows", "Time", "Peak memory", "Target"], memory_rows())


if __name__ == "__main__":
    main()
