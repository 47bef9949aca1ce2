"""The search for the nearest samples. Small data measures every pair, as the textbook does."""

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small
from nntui.engine.ordering import select


def nearest(queries: Points, samples: Points, k: int) -> tuple[Ints, Floats]:
    """The positions and distances of each query's k nearest samples, both of shape (m, k)."""
    if is_small(queries, samples):
        return select(queries.distances_to(samples), k)
    from nntui.engine.fast.search.shortlists import nearest_by_shortlists

    return nearest_by_shortlists(queries, samples, k)
