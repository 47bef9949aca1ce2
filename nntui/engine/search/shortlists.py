"""Runs a large search: each query goes to the cheapest screen that can narrow it down."""

from collections.abc import Callable, Iterator
from threading import Event, Lock

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats, Ints, blocks
from nntui.engine.distances import Points, manhattan
from nntui.engine.search import Shortlist, cells, entries_within, kth_limits, tuning
from nntui.engine.search.bounds import SquareBounds
from nntui.engine.search.copies import find_copies
from nntui.engine.search.manhattan import AbsoluteBounds, GridBounds
from nntui.engine.search.screen import Screen, gaps_at
from nntui.engine.search.threads import THREADS, side_by_side, worth_threads
from nntui.engine.search.tiles import Tiles
from nntui.engine.search.tree import Tree, suits_a_tree

ROWS_FOR_A_CENTRE = 63


def choose_nearest(
    queries: Points, samples: Points, k: int, choose: Callable[[Shortlist], tuple[Ints, Floats]]
) -> tuple[Ints, Floats]:
    """Let `choose` pick k samples from each shortlist. It may run on several threads at once."""
    asked = find_copies(queries.rows)
    useful = find_copies(samples.rows).first(k)  # a later copy loses the tie to k earlier ones
    if len(useful) < len(samples):
        samples = samples[useful]
    if repeated := not asked.starts.all():
        queries = queries[asked.originals]
    positions, distances = np.empty((len(queries), k), dtype=np.intp), np.empty((len(queries), k))

    def record(found: Shortlist) -> None:
        positions[found.queries], distances[found.queries] = choose(found)

    _Search(queries, samples, k, None, record).run()
    rows = asked.sets if repeated else slice(None)
    return useful[positions[rows]], distances[rows]


def visit_within(
    queries: Points, samples: Points, radii: Floats, visit: Callable[[Ints, Ints, Floats], None]
) -> None:
    turn = Lock()

    def record(found: Shortlist) -> None:
        owners = found.queries[found.owners]
        inside = found.distances <= radii[owners]
        with turn:
            visit(owners[inside], found.positions[inside], found.distances[inside])

    if len(samples):
        _Search(queries, samples, 1, radii, record).run()


class _Search:
    """Passes `record` a shortlist for each query: its k nearest, or those within its radius."""

    def __init__(
        self,
        queries: Points,
        samples: Points,
        k: int,
        radii: Floats | None,
        record: Callable[[Shortlist], None],
    ) -> None:
        self.queries, self.samples = queries, samples
        self.k, self.radii, self.record = k, radii, record
        self.waiting = np.ones(len(queries), dtype=bool)

    def run(self) -> None:
        screens = self._screens()
        while len(waiting := np.flatnonzero(self.waiting)):
            few = min(len(waiting), len(self.samples) // self.k) <= tuning.DIRECT_ROWS
            if few or cells(len(waiting), self.samples) <= tuning.DIRECT_CELLS:
                self._measure_every_pair(waiting)
            else:
                self._use(next(screens), waiting)

    def _screens(self) -> Iterator[Screen]:
        samples, k = self.samples, self.k
        if suits_a_tree(samples, k):
            yield Tree(samples, k)
        kind = AbsoluteBounds if samples.distance == "manhattan" else SquareBounds
        centre = _centre(samples.rows)
        if samples.distance == "manhattan":
            grid = GridBounds(samples.rows)
            if grid.resolves(np.median(manhattan(_some(samples.rows), centre))):
                yield Tiles(samples, k, grid, last_resort=False)
        yield Tiles(samples, k, kind(centre, np.float32), last_resort=False)
        # Rounding grows with the distance from the centre, so move it to where it is needed.
        centre = _centre(self.queries.rows[self.waiting])
        yield Tiles(samples, k, kind(centre, np.float64), last_resort=True)

    def _use(self, screen: Screen, waiting: Ints) -> None:
        hopeless = Event()

        def work(task: Ints) -> None:
            if hopeless.is_set():
                return
            queries = self.queries[task]
            with np.errstate(over="ignore"):  # a row that overflows is left for the next screen
                gaps = None if self.radii is None else gaps_at(self.radii[task], queries.distance)
                for rows, owners, positions in screen.candidates(queries.rows, gaps):
                    distances = queries.paired_distances(rows[owners], self.samples, positions)
                    self._settle(Shortlist(task[rows], owners, positions, distances))
            if self.waiting[task].mean() > 0.75:
                hopeless.set()

        count = -(-len(waiting) // max(screen.task_size, 1))
        if worth_threads(cells(len(waiting), self.samples)):
            count = min(-(-count // THREADS) * THREADS, len(waiting))  # an even share for each
        # Every task draws on the whole file, so the first shows how the others would fare.
        self._run(work, [waiting[start::count] for start in range(count)])

    def _measure_every_pair(self, waiting: Ints) -> None:
        def work(task: Ints) -> None:
            distances = self.queries[task].distances_to(self.samples)
            limits = kth_limits(distances, self.k) if self.radii is None else self.radii[task]
            owners, positions = entries_within(distances, limits)
            self._settle(Shortlist(task, owners, positions, distances[owners, positions]))

        self._run(work, [waiting[part] for part in blocks(len(waiting), len(self.samples))])

    def _settle(self, found: Shortlist) -> None:
        self.record(found)
        self.waiting[found.queries] = False
        progress.report(self._done())

    def _done(self) -> float:
        return 1 - int(np.count_nonzero(self.waiting)) / len(self.waiting)

    def _run(self, work: Callable[[Ints], None], tasks: list[Ints]) -> None:
        side_by_side(work, tasks, cells(sum(map(len, tasks)), self.samples), self._done)


def _centre(rows: Floats) -> Floats:
    """A median, which no outlier can drag away from the rest."""
    some = np.sort(_some(rows), axis=0)
    return np.asarray(some[len(some) // 2])


def _some(rows: Floats) -> Floats:
    return rows[:: max(1, len(rows) // ROWS_FOR_A_CENTRE)]
