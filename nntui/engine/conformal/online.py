"""The online protocol: each sample is predicted from those before it, then joins them."""

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import nearest_distances, with_test_sample
from nntui.engine.conformal.ranks import count_scores
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.measures import Measure


def online_p_values(points: Points, labels: Ints, measure: Measure, taus: Floats | None) -> Floats:
    """The p-value of each sample's true label, in the order of arrival."""
    if is_small(points, points):
        below, equal = count_in_turn(points, labels, measure)
    else:
        from nntui.engine.fast.online import count_online

        below, equal = count_online(points, labels, measure)
    return (below + equal * (1.0 if taus is None else taus)) / np.arange(1, len(points) + 1)


def count_in_turn(points: Points, labels: Ints, measure: Measure) -> tuple[Ints, Ints]:
    """(below, equal) for each sample, among the scores at the time of its arrival."""
    different, same = np.full((2, len(points)), np.inf)
    below, equal = np.empty((2, len(points)), dtype=np.intp)
    for seen in range(len(points)):
        new, old = slice(seen, seen + 1), slice(seen)
        distances = points[new].distances_to(points[old])
        different[new], same[new] = nearest_distances(distances, labels[new], labels[old])
        different[old], same[old] = with_test_sample(
            different[old], same[old], distances[0], labels[old] == labels[seen]
        )
        below[new], equal[new] = count_scores(
            measure.score(different[old], same[old])[None],
            *measure.tie_range(different[new], same[new]),
        )
    return below, equal
