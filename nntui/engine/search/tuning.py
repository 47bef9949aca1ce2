"""Sizes that change the speed of the search, never its answers. The tests shrink them.

A *cell* is one feature of one pair of rows.
"""

# A job up to this size ends sooner than the rest of this package could be imported.
SMALL_CELLS = 1 << 23
# Within a larger job, measuring every pair is quickest up to this size, or with this few rows.
DIRECT_CELLS = 1 << 19
DIRECT_ROWS = 4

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
# Pairs that a thread may hold at once, however many rows tie.
HELD_PAIRS = 1 << 20

# A k-d tree beats matrix products from TREE_SAMPLES × TREE_GROWTH ^ features × √k samples.
TREE_SAMPLES = 50
TREE_GROWTH = 2.7
TREE_LEAF = 16
TREE_QUERIES = 4096
# Samples to look at for each neighbour, for a first guess at the distance.
TREE_HOME = 12

# The first block of the online protocol, in which every pair is measured.
FIRST_ARRIVALS = 128
