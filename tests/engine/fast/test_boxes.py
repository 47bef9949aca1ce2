"""The search by boxes against measuring every pair."""

import numpy as np
import pytest

from nntui.engine.class_distances import Labelled, nearest_distances
from nntui.engine.conformal.inductive import least_by_label
from nntui.engine.distances import Points
from nntui.engine.fast.nearby import nearest_of_each_class
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.classes import different_and_same
from nntui.engine.fast.search.sweep import sweep_different_and_same, sweep_every_class
from tests.engine.fast.test_search import KINDS, TINY, assert_same


def check(points, labels, count):
    """The first `count` rows are the queries."""
    queries, samples, own, theirs = points[:count], points[count:], labels[:count], labels[count:]
    distances, training = queries.distances_to(samples), Labelled(samples, theirs, labels.max() + 2)
    assert_same(
        different_and_same(queries, own, samples, theirs), nearest_distances(distances, own, theirs)
    )
    assert_same([nearest_of_each_class(training, queries)], [least_by_label(distances, training)])


@pytest.mark.parametrize("distance", ["euclidean", "cosine"])
@pytest.mark.parametrize("kind", KINDS)
def test_boxes_give_every_bit_on_awkward_data(monkeypatch, kind, distance):
    for name, size in TINY.items():
        monkeypatch.setattr(tuning, name, size)
    random = np.random.default_rng([list(KINDS).index(kind), len(distance)])
    for width, n_classes in (1, 3), (2, 1), (2, 10), (3, 2), (5, 3):
        labels = random.choice(n_classes, 400, p=random.dirichlet(np.ones(n_classes)))
        labels[0] = n_classes  # a class that no sample has
        check(Points.of(KINDS[kind](random, labels, (400, width)), distance), labels, 80)


@pytest.mark.parametrize("spread", [0.5, 10, 1000])
@pytest.mark.parametrize(("width", "n_classes"), [(2, 10), (4, 3)])
def test_boxes_settle_usual_data_with_short_shortlists(width, n_classes, spread):
    random = np.random.default_rng(0)
    labels = random.integers(n_classes, size=4400)
    centres = spread * random.normal(size=(n_classes, width))
    points = Points.of(random.normal(size=(4400, width)) + centres[labels], "euclidean")
    check(points, labels, 400)
    queries, samples, own, theirs = points[:400], points[400:], labels[:400], labels[400:]
    found = []
    left = [
        *sweep_different_and_same(queries, own, samples, theirs, found.append),
        *sweep_every_class(queries, samples, theirs, None, found.append),
    ]
    assert len(left) < 40
    assert sum(len(each.owners) for each in found) < 2 * 400 * (2 + n_classes)
