"""The search for the nearest samples. Small data measures every pair, as the textbook does."""

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.fast.search.tuning import is_small, suits_one_product
from nntui.engine.ordering import Order


def nearest(queries: Points, samples: Points, k: int) -> tuple[Ints, Floats]:
    """The positions and distances of each query's k nearest samples, both of shape (m, k)."""
    if suits_one_product(queries, samples):
        from nntui.engine.fast.search.single import nearest_to_one

        return nearest_to_one(queries, samples, k)
    if is_small(queries, samples):
        return Order(queries, samples).select(queries.distances_to(samples), k)
    from nntui.engine.fast.search.shortlists import choose_nearest

    return choose_nearest(queries, samples, k, Order.decide)
