"""Runs a large search: each query goes to the cheapest screen that can narrow it down."""

from collections.abc import Callable, Iterator
from threading import Event, Lock

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import Points
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.fast.search.screen import Candidates, Screen, gaps_at
from nntui.engine.fast.search.threads import THREADS, side_by_side, worth_threads
from nntui.engine.fast.search.tiles import Tiles, bounds_among, far_groups, quick_bounds
from nntui.engine.fast.search.tree import Tree, suits_a_tree
from nntui.engine.fast.search.tuning import cells
from nntui.engine.ordering import Order, Shortlist, entries_within, firsts
from nntui.engine.ties import by_distance


def choose_nearest(
    queries: Points,
    samples: Points,
    k: int,
    choose: Callable[[Order, Shortlist, int], tuple[Ints, Floats]],
) -> tuple[Ints, Floats]:
    """Let `choose` pick k samples from each shortlist. It may run on several threads at once."""
    asked = find_copies(queries.rows)
    useful = find_copies(samples.rows).first(k)  # a later copy loses the tie to k earlier ones
    if len(useful) < len(samples):
        samples = samples[useful]
    if repeated := not asked.starts.all():
        queries = queries[asked.originals]
    positions, distances = np.empty((len(queries), k), dtype=np.intp), np.empty((len(queries), k))

    order = Order(queries, samples)

    def record(found: Shortlist) -> None:
        positions[found.queries], distances[found.queries] = choose(order, found, k)

    _search(Backlog(order, record), k, None)
    rows = asked.sets if repeated else slice(None)
    return useful[positions[rows]], distances[rows]


def visit_within(
    queries: Points, samples: Points, radii: Floats, visit: Callable[[Ints, Ints, Floats], None]
) -> None:
    """Call `visit(queries, positions, distances)` on the pairs at most a query's radius apart.

    The pairs come in batches of bounded size, one at a time, in no set order and from any thread.
    """
    turn = Lock()

    def record(found: Shortlist) -> None:
        owners = found.queries[found.owners]
        inside = found.distances <= radii[owners]
        with turn:
            visit(owners[inside], found.positions[inside], found.distances[inside])

    if len(samples):
        _search(Backlog(Order(queries, samples), record), 1, radii)


def is_direct(n_queries: int, samples: Points, k: int) -> bool:
    """Whether measuring every pair beats arranging the samples."""
    few = min(n_queries, len(samples) // k) <= tuning.DIRECT_ROWS
    return few or cells(n_queries, samples) <= tuning.DIRECT_CELLS


def _search(backlog: "Backlog", k: int, radii: Floats | None) -> None:
    """Shortlist each query's k nearest samples, or those within its radius."""
    order, queries, samples = backlog.order, backlog.queries, backlog.samples

    def screens() -> Iterator[tuple[Screen, Ints]]:
        if suits_a_tree(samples, k):
            yield Tree(order, k), backlog.waiting
        for bounds in quick_bounds(samples):
            yield Tiles(order, k, bounds, last_resort=False), backlog.waiting
        waiting = backlog.waiting
        for group in (waiting[each] for each in far_groups(queries.rows[waiting])):
            yield Tiles(order, k, bounds_among(queries[group], np.float32), False), group
        bounds = bounds_among(queries[backlog.waiting], np.float64)
        yield Tiles(order, k, bounds, last_resort=True), backlog.waiting

    def candidates(task: Ints, rows: Floats) -> Iterator[Candidates]:
        gaps = None if radii is None else gaps_at(radii[task], samples.distance)
        return screen.candidates(rows, order.query_blur[task], gaps)

    def limits(task: Ints, distances: Floats) -> Floats:
        return order.kth_limits(task, distances, k) if radii is None else radii[task]

    untried = screens()
    while count := len(backlog.waiting):
        if is_direct(count, samples, k):
            backlog.measure_every_pair(limits)
        else:
            screen, chosen = next(untried)
            backlog.screen(candidates, screen.task_size, chosen)


class Backlog:
    """The queries that have yet to get a shortlist. `record` is given each, on any thread."""

    def __init__(self, order: Order, record: Callable[[Shortlist], None]) -> None:
        self.queries, self.samples, self.record = order.queries, order.samples, record
        self.order, self.settled = order, np.zeros(len(self.queries), dtype=bool)

    @property
    def waiting(self) -> Ints:
        return np.flatnonzero(~self.settled)

    def screen(
        self,
        candidates: Callable[[Ints, Floats], Iterator[Candidates]],
        task_size: int,
        waiting: Ints,
    ) -> None:
        hopeless = Event()

        def work(task: Ints) -> None:
            if hopeless.is_set():
                return
            queries = self.queries[task]
            with np.errstate(over="ignore"):  # a row that overflows is left for the next screen
                for rows, owners, positions in candidates(task, queries.rows):
                    distances = queries.paired_distances(rows[owners], self.samples, positions)
                    self._settle(Shortlist(task[rows], owners, positions, distances))
            if self.settled[task].mean() < 0.25:
                hopeless.set()

        count = -(-len(waiting) // max(task_size, 1))
        if worth_threads(cells(len(waiting), self.samples)):
            count = min(-(-count // THREADS) * THREADS, len(waiting))  # an even share for each
        # Every task draws on the whole file, so the first shows how the others would fare.
        self._run(work, [waiting[start::count] for start in range(count)])

    def measure_every_pair(self, limits: Callable[[Ints, Floats], Floats]) -> None:
        def work(task: Ints) -> None:
            distances = self.queries[task].distances_to(self.samples)
            owners, positions = entries_within(distances, limits(task, distances))
            self._settle(Shortlist(task, owners, positions, distances[owners, positions]))

        waiting = self.waiting
        self._run(work, [waiting[part] for part in blocks(len(waiting), len(self.samples))])

    def _settle(self, found: Shortlist) -> None:
        self.record(found)
        self.settled[found.queries] = True
        progress.report(self._done())

    def _done(self) -> float:
        return int(np.count_nonzero(self.settled)) / len(self.settled)

    def _run(self, work: Callable[[Ints], None], tasks: list[Ints]) -> None:
        side_by_side(work, tasks, cells(sum(map(len, tasks)), self.samples), self._done)


def kth_distances(queries: Points, samples: Points, k: int) -> Floats:
    """Each query's k-th smallest distance, to the last bit; ∞ with fewer than k samples."""

    def choose(_: Order, found: Shortlist, k: int) -> tuple[Ints, Floats]:
        order = by_distance(found.owners, found.distances)
        chosen = firsts(found.owners, order, len(found.queries), k)
        return found.positions[chosen], found.distances[chosen]

    if len(samples) < k:
        return np.full(len(queries), np.inf)
    if cells(len(queries), samples) > tuning.DIRECT_CELLS:
        return choose_nearest(queries, samples, k, choose)[1][:, -1]
    return np.partition(queries.distances_to(samples), k - 1, axis=1)[:, k - 1]
