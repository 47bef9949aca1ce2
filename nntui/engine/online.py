"""The online protocol: each sample is predicted from those before it, then joins them."""

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal import count_scores, nearest_distances, with_test_sample
from nntui.engine.distances import Points
from nntui.engine.measures import Measure


def online_p_values(points: Points, labels: Ints, measure: Measure, taus: Floats | None) -> Floats:
    """The p-value of each sample's true label, in the order of arrival."""
    count = len(points)
    different, same = np.full(count, np.inf), np.full(count, np.inf)
    p_values = np.empty(count)
    for seen in range(count):
        progress.report((seen / count) ** 2)
        new, old = slice(seen, seen + 1), slice(seen)
        distances = points[new].distances_to(points[old])
        different[new], same[new] = nearest_distances(distances, labels[new], labels[old])
        different[old], same[old] = with_test_sample(
            different[old], same[old], distances[0], labels[old] == labels[seen]
        )
        below, equal = count_scores(
            measure.score(different[old], same[old])[None],
            *measure.tie_range(different[new], same[new]),
        )
        p_values[new] = (below + equal * (1 if taus is None else taus[seen])) / (seen + 1)
    return p_values
