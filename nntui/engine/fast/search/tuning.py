"""Sizes that change the speed of the search, never its answers. The tests shrink them.

A *cell* is one feature of one pair of rows.
"""

from nntui.engine.distances import Points

# A job up to this size ends sooner than the rest of this package could be imported.
SMALL_CELLS = 1 << 23
# Within a larger job, measuring every pair is quickest up to this size, or with this few rows.
DIRECT_CELLS = 1 << 19
DIRECT_ROWS = 4
# From this size, a single query is quicker by one product with samples that stay packed.
SINGLE_CELLS = 1 << 16

# Bounds worked out at once: they should stay in a core's own cache.
TILE_CELLS = 1 << 18
# The share of a usual Manhattan distance that rounding to 16 bits may take up.
GRID_BLUR = 0.03

# Below this size, starting threads takes longer than they save.
THREADED_CELLS = 1 << 24
# Searches up to this size are quick enough to run on one thread each.
BRIEF_CELLS = 1 << 30
# The most queries and cells in one task for a thread, so that it ends soon.
TASK_QUERIES = 2048
TASK_CELLS = 1 << 34
# Queries far from the rest get a centre of their own, if there are this many of them.
GROUP_QUERIES = 16
# Pairs that a thread may hold at once, however many rows tie.
HELD_PAIRS = 1 << 20

# A k-d tree beats matrix products from TREE_SAMPLES × TREE_GROWTH ^ features × √k samples.
TREE_SAMPLES = 50
TREE_GROWTH = 2.7
TREE_LEAF = 16
TREE_QUERIES = 4096
# Samples to look at for each neighbour, for a first guess at the distance.
TREE_HOME = 12

# Up to this many samples for each feature, one search by boxes beats a tree for each class.
BOX_SAMPLES = 13_000
# A box holds this many times the root of a class's size.
BOX_LEAF = 2
BOX_QUERIES = 8192

# One search serves all the folds if each has this many samples for a class, on average.
FOLD_SAMPLES = 50

# The first block of the online protocol, in which every pair is measured.
FIRST_ARRIVALS = 128


def is_small(queries: Points, samples: Points) -> bool:
    """Whether to measure every pair, as the textbook does."""
    tabulated = samples.table is not None and samples.table is queries.table
    return tabulated or cells(len(queries), samples) <= SMALL_CELLS


def cells(n_queries: int, samples: Points) -> int:
    """The work of measuring every pair. A pair's upkeep costs as much as a few features."""
    return n_queries * len(samples) * (samples.width + 8)


def suits_one_product(queries: Points, samples: Points) -> bool:
    return (
        len(queries) == 1 and samples.distance != "manhattan" and cells(1, samples) > SINGLE_CELLS
    )
