"""For large data: each test sample's nearest of every class, and the scores that it can move.

docs/search.md shows why no other training score can cross a test sample's.
"""

from collections.abc import Callable

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import Labelled, TrainingSet
from nntui.engine.distances import Points
from nntui.engine.fast.search import classes
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.fast.search.shortlists import kth_distances
from nntui.engine.fast.search.sweep import Radii, sweep_every_class
from nntui.engine.measures import Measure
from nntui.engine.ordering import Shortlist
from nntui.engine.rounding import Rounding
from nntui.engine.ties import Pairs
from nntui.progress import portion


def find_nearby(training: TrainingSet, test: Points, measure: Measure) -> tuple[Floats, Pairs]:
    """The distances (m, classes), and pairs of a test sample and a training sample."""
    points, labels, rounding = training.points, training.labels, Rounding(test, training.points)
    blur = rounding.blur(points)
    different, same = (rounding.limit(each, blur) for each in (training.different, training.same))
    radii = np.maximum(different, same), same
    nearest = np.full((len(test), training.n_classes), np.inf)
    found = [(np.empty(0, dtype=np.intp), np.empty(0, dtype=np.intp), np.empty(0))]

    def note(tests: Ints, members: Ints, distances: Floats) -> None:
        near = distances <= radii[0][members]
        found.append((tests[near], members[near], distances[near]))

    def record(shortlist: Shortlist) -> None:
        queries, owners, members, distances = shortlist
        _lower(nearest, labels, shortlist)
        note(queries[owners], members, distances)

    left = sweep_every_class(test, points, labels, radii, record)
    if len(left):
        with portion(1 - len(left) / len(test), 1):
            nearest[left] = _class_by_class(
                training, test[left], measure, radii, lambda rows, *rest: note(left[rows], *rest)
            )
    return nearest, Pairs(*map(np.concatenate, zip(*found, strict=True)))


def nearest_of_each_class(samples: Labelled, test: Points) -> Floats:
    """The distances (m, classes) alone, for the predictors in which no score moves."""
    asked, useful = find_copies(test.rows), find_copies(samples.points.rows, samples.labels)
    points, labels = samples.points[useful.originals], samples.labels[useful.originals]
    test = test[asked.originals]
    nearest = np.full((len(test), samples.n_classes), np.inf)

    def record(shortlist: Shortlist) -> None:
        _lower(nearest, labels, shortlist)

    left = sweep_every_class(test, points, labels, None, record)
    if len(left):
        with portion(1 - len(left) / len(test), 1):
            nearest[left] = _search_each_class(
                Labelled(points, labels, samples.n_classes), test[left]
            )
    return nearest[asked.sets]


def _lower(nearest: Floats, labels: Ints, shortlist: Shortlist) -> None:
    queries, owners, members, distances = shortlist
    cells = queries[owners] * nearest.shape[1] + labels[members]
    np.minimum.at(nearest.ravel(), cells, distances)  # no two threads share a test sample


def _search_each_class(samples: Labelled, test: Points) -> Floats:
    points, labels = samples.points, samples.labels
    same, everyone = np.full((len(test), samples.n_classes), np.inf), np.arange(len(test))

    def measure_class(part: classes.Subsearch) -> None:
        same[:, labels[part.samples[0]]] = kth_distances(test, points[part.samples], 1)

    members = np.split(np.argsort(labels), np.cumsum(np.bincount(labels))[:-1])
    parts = [classes.Subsearch(True, everyone, each) for each in members if len(each)]
    classes.run_each(parts, measure_class, test.width)
    return same


def _class_by_class(
    training: TrainingSet,
    test: Points,
    measure: Measure,
    radii: Radii,
    note: Callable[[Ints, Ints, Floats], None],
) -> Floats:
    points, labels, rounding = training.points, training.labels, Rounding(test, training.points)

    def note_ties(rows: Ints, members: Ints, distances: Floats) -> None:
        new = distances > radii[1][members]
        note(rows[new], members[new], distances[new])

    with portion(0, 0.5):
        same = _search_each_class(training, test)
    nearest = rounding.limit(same.min(axis=1), rounding.blur(test))
    # A test sample whose nearest class is in doubt counts as nobody's classmate.
    is_sure = np.count_nonzero(same <= nearest[:, None], axis=1) == 1
    nearest_labels = np.where(is_sure, same.argmin(axis=1), training.n_classes)
    # Under `different` alone, a test sample's nearest neighbour comes to share its score.
    end = 0.85 if measure.name == "different" else 1
    with portion(0.5, end):
        parts = classes.subsearches(labels, nearest_labels)
        classes.pairs_within(points, test, parts, radii, lambda m, rows, r: note(rows, m, r))
    if end < 1:
        with portion(end, 1):
            parts = [p for p in classes.subsearches(nearest_labels, labels) if p.classmates]
            classes.pairs_within(test, points, parts, (nearest, nearest), note_ties)
    return same
