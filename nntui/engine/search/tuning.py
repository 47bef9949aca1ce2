"""Sizes that change the speed of the search, never its answers. The tests shrink them."""

# Up to this many (query, sample, feature) cells, measuring every pair is quickest.
DIRECT_CELLS = 1 << 19
# Arranging the samples costs about as much as measuring them from this many queries.
DIRECT_ROWS = 4
# Bounds in one matrix product: they should stay in a core's own cache.
TILE_CELLS = 1 << 18
# Queries in one task for a thread, and the cells that a task may cover, so that it ends soon.
TASK_QUERIES = 2048
TASK_CELLS = 1 << 33
# Pairs that a thread may hold at once, however many rows tie.
HELD_PAIRS = 1 << 20
# A k-d tree beats matrix products with at most these features and at least these samples.
TREE_FEATURES = 6
TREE_SAMPLES = 4096
TREE_LEAF = 16
TREE_QUERIES = 4096
# The share of a usual Manhattan distance that rounding to 16 bits may take up.
GRID_BLUR = 0.03
# Below this many cells, starting threads takes longer than they save.
THREADED_CELLS = 1 << 24
# Searches up to this size are quick enough to run on a thread each.
BRIEF_CELLS = 1 << 30
# The first block of the online protocol, in which every pair is measured.
FIRST_ARRIVALS = 128
