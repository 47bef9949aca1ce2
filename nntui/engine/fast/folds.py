"""One search for all the folds of the cross predictor, where they share their points."""

from collections.abc import Sequence

import numpy as np

from nntui.engine.arrays import Floats
from nntui.engine.class_distances import Labelled, nearest_of_the_others
from nntui.engine.distances import Points
from nntui.engine.fast.search import tuning
from nntui.engine.splits import Split


def nearest_outside(
    folds: Sequence[tuple[Labelled, Split]], tests: Sequence[Points]
) -> Floats | None:
    """Each test sample's nearest of each class outside each fold: (folds, m, classes).

    Each class of each fold is searched once. None where that is impossible, or saves nothing.
    """
    training, test, count = folds[0][0], tests[0], len(folds)
    points, groups = training.points, count * training.n_classes
    shared = all(each.points is points for each, _ in folds) and all(t is test for t in tests)
    large = not tuning.is_small(test, points) and len(points) >= tuning.FOLD_SAMPLES * groups
    if not (shared and large and count > 2 and len(test) > 1):
        return None
    from nntui.engine.fast.nearby import nearest_of_each_class

    group = training.labels * count
    for fold, (_, split) in enumerate(folds):
        group[split.test] += fold
    inside = nearest_of_each_class(Labelled(points, group, groups), test)
    outside = nearest_of_the_others(inside.reshape(-1, count))
    return np.moveaxis(outside.reshape(len(test), -1, count), 2, 0)
