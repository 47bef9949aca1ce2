"""The inductive and cross predictors beside crepes and MAPIE: python -m tests.benchmarks.family

Each side goes from the rows to prediction sets, on the same splits. The peers wrap scikit-learn's
5-NN. Their scores are votes and ours are d/s, so the answers are compared by their error rates.

With the word `shapes`, it races on other numbers of features and classes, for some minutes.
"""

import sys
from functools import partial
from itertools import product
from types import SimpleNamespace

import numpy as np

from nntui import CrossConformalPredictor, InductiveConformalPredictor
from nntui.engine.splits import calibration_split
from tests.benchmarks.timing import alone, best_times, duration, print_table

EPSILON, FOLDS, CLASSES, WIDTHS = 0.1, 5, 3, (34, 4)
OVERLAPPING, SEPARATED = 0.5, 10  # the spread of the classes' centres


def data(rows, width, classes=CLASSES, spread=OVERLAPPING):
    """Normal classes. The first quarter is the test set."""
    random = np.random.default_rng(0)
    y = random.integers(classes, size=rows)
    X = random.normal(size=(rows, width)) + spread * random.normal(size=(classes, width))[y]
    cut = rows // 4
    proper, held = ((X[cut:][p], y[cut:][p]) for p in calibration_split(rows - cut, 0, 0.33))
    train = X[cut:], y[cut:]
    return SimpleNamespace(train=train, proper=proper, held=held, test=X[:cut], truth=y[:cut])


def our_inductive(d):
    predictor = InductiveConformalPredictor().fit(*d.proper).calibrate(*d.held)
    return predictor.predict_set(d.test, EPSILON)


def our_cross(d):
    return CrossConformalPredictor(folds=FOLDS).fit(*d.train).predict_set(d.test, EPSILON)


# The peers are imported where they are used, to keep them out of the figures for memory.
def neighbours():
    from sklearn.neighbors import KNeighborsClassifier

    return KNeighborsClassifier()


def crepes_inductive(d):
    from crepes import WrapClassifier

    peer = WrapClassifier(neighbours())
    peer.fit(*d.proper)
    peer.calibrate(*d.held)
    return peer.predict_set(d.test, labels=False, confidence=1 - EPSILON, smoothing=False)


def mapie_inductive(d):
    from mapie.classification import SplitConformalClassifier

    peer = SplitConformalClassifier(neighbours(), 1 - EPSILON, prefit=False)
    return peer.fit(*d.proper).conformalize(*d.held).predict_set(d.test)[1][..., 0]


def mapie_cross(d, scores="crossval"):
    """`crossval` is the cross-conformal predictor. `mean` averages the folds' models instead."""
    from mapie.classification import CrossConformalClassifier
    from sklearn.model_selection import KFold

    folds = KFold(FOLDS, shuffle=True, random_state=0)
    peer = CrossConformalClassifier(neighbours(), 1 - EPSILON, cv=folds).fit_conformalize(*d.train)
    return peer.predict_set(d.test, agg_scores=scores)[1][..., 0]


RACES = [
    ("Inductive", our_inductive, "crepes", crepes_inductive, "2×"),
    ("Inductive", our_inductive, "MAPIE", mapie_inductive, "2×"),
    ("Cross", our_cross, "MAPIE", mapie_cross, "10×"),
    ("Cross", our_cross, "MAPIE, mean of the folds", partial(mapie_cross, scores="mean"), ""),
]


def race_rows(rows=20_000):
    for width in WIDTHS:
        d = data(rows, width)
        for name, ours, peer, theirs, target in RACES:
            missed = [1 - job(d)[np.arange(len(d.truth)), d.truth].mean() for job in (ours, theirs)]
            assert EPSILON / 3 < missed[0] < EPSILON + 0.02
            mine, other = best_times(partial(ours, d), partial(theirs, d), repeats=3)
            times = [duration(mine), duration(other), f"{other / mine:.1f}×", target]
            yield [f"{name}, {width} features", peer, *times, "{:.1%}, {:.1%}".format(*missed)]


def shape_rows(rows=20_000):
    for shape in product((2, 4, 8, 16), (2, 3, 10), (OVERLAPPING, SEPARATED)):
        d = data(rows, *shape)
        jobs = our_inductive, our_cross, crepes_inductive, mapie_inductive
        inductive, cross, *peers = best_times(*(partial(job, d) for job in jobs), repeats=3)
        (slow,) = best_times(partial(mapie_cross, d), repeats=1)
        times = [duration(inductive), f"{min(peers) / inductive:.1f}×"]
        yield [*map(str, shape), *times, duration(cross), f"{slow / cross:.1f}×"]


def memory_rows(rows=100_000):
    for width in WIDTHS:
        for name, job in (("Inductive", "our_inductive"), ("Cross", "our_cross")):
            yield [f"{name}, {width} features", *alone("family", job, rows, width), "500 MB"]


def main(*words):
    if "shapes" in words:
        header = ["Features", "Classes", "Spread", "Inductive", "Speed-up", "Cross", "Speed-up"]
        print_table(header, shape_rows())
        return
    header = ["Peer", "nntui", "Peer's time", "Speed-up", "Target", f"Missed at ε = {EPSILON}"]
    print_table(["20,000 rows", *header], race_rows())
    print_table(["100,000 rows", "Time", "Peak memory", "Target"], memory_rows())


if __name__ == "__main__":
    main(*sys.argv[1:])
