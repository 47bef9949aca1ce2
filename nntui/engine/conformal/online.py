"""The online protocol: each sample is predicted from those before it, then joins them."""

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import TrainingSet, with_test_sample
from nntui.engine.conformal.full import count_directly
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.measures import Measure


def online_p_values(points: Points, labels: Ints, measure: Measure, taus: Floats | None) -> Floats:
    """The p-value of each sample's true label, in the order of arrival."""
    if is_small(points, points):
        below, equal = count_in_turn(points, labels, measure)
    else:
        from nntui.engine.fast.online import count_online

        below, equal = count_online(points, labels, measure, count_directly)
    return (below + equal * (1.0 if taus is None else taus)) / np.arange(1, len(points) + 1)


def count_in_turn(points: Points, labels: Ints, measure: Measure) -> tuple[Ints, Ints]:
    """(below, equal) for each sample, among the scores at the time of its arrival."""
    different, same = np.full((2, len(points)), np.inf)
    below, equal = np.zeros(len(points), dtype=np.intp), np.ones(len(points), dtype=np.intp)
    everyone = TrainingSet(points, labels, labels.max() + 1, different, same)
    for seen in range(1, len(points)):
        new, old = slice(seen, seen + 1), slice(seen)
        counts = count_directly(everyone.take(old), points[new], measure, labels[new])
        different[new], same[new], below[new], equal[new] = (each[0] for each in counts)
        distances = points[new].distances_to(points[old])[0]
        different[old], same[old] = with_test_sample(
            different[old], same[old], distances, labels[old] == labels[seen]
        )
    return below, equal
