"""One pass for all the classes at once. With each class in leaves of its own, the same floors
tell the nearest sample of every class, and which samples have a query within their radius.

It only tries the quickest bounds, and leaves any query that they fail to a search for each class.
With few features, `boxes.py` does the job if no score can move.
"""

from collections.abc import Callable, Iterator
from math import isqrt

import numpy as np

from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.fast.search.bounds import Packed
from nntui.engine.fast.search.boxes import Boxes, suits_boxes
from nntui.engine.fast.search.leaves import BLANK, FirstPass, Leaves, leaf_size
from nntui.engine.fast.search.screen import Candidates, gaps_at
from nntui.engine.fast.search.shortlists import Backlog, is_direct
from nntui.engine.fast.search.tiles import quick_bounds
from nntui.engine.fast.search.tree import suits_a_tree
from nntui.engine.ordering import Order, Shortlist

Radii = tuple[Floats, Floats]  # each sample's, for (other classes, classmates)


def sweep_different_and_same(
    queries: Points,
    query_labels: Ints,
    samples: Points,
    sample_labels: Ints,
    record: Callable[[Shortlist], None],
) -> Ints:
    """Shortlist each query's nearest classmate and non-classmate. Return the queries left over.

    Searched among themselves, each gets its nearest other classmate, and itself too.
    """
    if queries is not samples and _worth_boxes(queries, samples):
        return _sweep_boxes(Boxes(Order(queries, samples), sample_labels, query_labels), record)
    if not _worth_a_sweep(queries, samples):
        return np.arange(len(queries))
    layout = _ClassLeaves(Order(queries, samples), sample_labels, 2, None)
    leaves = layout.leaves
    leaf, slot = np.nonzero(leaves.positions != BLANK)
    homes = np.empty(len(samples), dtype=np.intp)
    homes[leaves.positions[leaf, slot]] = leaf

    def candidates(task: Ints, first: FirstPass) -> Iterator[Candidates]:
        asking, floors = task[first.queries], first.floors
        if queries is samples:  # a query's own leaf says nothing about the others' distance
            floors = floors.copy()
            floors[homes[asking], np.arange(len(asking))] = layout.highest
        by_class, own = layout.by_class(floors), layout.classes[:, None] == query_labels[asking]
        same, different = (
            layout.limits_from(np.where(among, by_class, layout.highest).min(axis=0), first)
            for among in (own, ~own)
        )
        limits = layout.by_leaf(np.where(own, same, different))
        return leaves.second_pass(first, limits, layout.uncrowded(first, limits))

    return layout.sweep(candidates, record)


def sweep_every_class(
    queries: Points,
    samples: Points,
    labels: Ints,
    radii: Radii | None,
    record: Callable[[Shortlist], None],
) -> Ints:
    """Shortlist each query's nearest of every class, and the samples whose radius reaches it.

    A query counts as a classmate of its nearest sample. Returns the queries left over.
    """
    if radii is None and _worth_boxes(queries, samples):
        return _sweep_boxes(Boxes(Order(queries, samples), labels, None), record)
    if not _worth_a_sweep(queries, samples):
        return np.arange(len(queries))
    layout = _ClassLeaves(Order(queries, samples), labels, len(np.unique(labels)), radii)
    leaves = layout.leaves
    with np.errstate(over="ignore"):
        gaps = [
            gaps_at(np.append(each, 0)[leaves.positions].max(axis=1)[:, None], samples.distance)
            for each in radii or ()
        ]

    def candidates(_: Ints, first: FirstPass) -> Iterator[Candidates]:
        by_class = layout.by_class(first.floors)
        nearest = layout.limits_from(by_class, first)
        limits = layout.by_leaf(nearest)
        kept = layout.uncrowded(first, limits)
        if gaps:
            (wide, narrow), contenders = gaps, by_class <= nearest.min(axis=0)
            surely_nearest = layout.by_leaf(contenders & (contenders.sum(axis=0) == 1))
            reached = leaves.limits(np.where(surely_nearest, narrow, wide), first)
            limits = np.maximum(limits, reached)
        return leaves.second_pass(first, limits, kept)

    return layout.sweep(candidates, record)


def _worth_boxes(queries: Points, samples: Points) -> bool:
    return not is_direct(len(queries), samples, 1) and suits_boxes(samples)


def _sweep_boxes(boxes: Boxes, record: Callable[[Shortlist], None]) -> Ints:
    backlog = Backlog(boxes.order, record)
    backlog.screen(boxes.candidates, boxes.task_size, backlog.waiting)
    return backlog.waiting


def _worth_a_sweep(queries: Points, samples: Points) -> bool:
    return not (is_direct(len(queries), samples, 1) or suits_a_tree(samples, 1))


class _ClassLeaves:
    def __init__(self, order: Order, labels: Ints, wanted: int, radii: Radii | None) -> None:
        self.order, self.wanted, samples = order, wanted, order.samples
        self.classes, members = np.unique(labels, return_counts=True)
        bounds = next(quick_bounds(samples))
        size = leaf_size(len(samples), max(wanted, len(members)), bounds)
        self.spans = -(-members // size)
        self.starts = np.cumsum(self.spans) - self.spans
        rows = np.lexsort([labels] if radii is None else [radii[0], labels])
        owner = np.repeat(np.arange(len(members)), members)
        places = np.arange(len(samples)) - (np.cumsum(members) - members)[owner]
        if radii is not None:  # a leaf takes its largest radii, so make both alike within it
            strips = places // (size * isqrt(self.spans.max()))
            rows = rows[np.lexsort([radii[1][rows], strips, owner])]
        positions = np.full(self.spans.sum() * size, BLANK)
        positions[self.starts[owner] * size + places] = rows
        self.leaves = Leaves(self.order, positions.reshape(-1, size), bounds)
        self.highest = bounds.highest

    def by_class(self, floors: Packed) -> Packed:
        return np.array([each.min(axis=0) for each in np.split(floors, self.starts[1:])])

    def by_leaf(self, by_class: Packed) -> Packed:
        return np.repeat(by_class, self.spans, axis=0)

    def limits_from(self, floors: Packed, first: FirstPass) -> Packed:
        """Limits that take in the nearest sample behind these floors, and its ties."""
        return self.leaves.limits(self.leaves.reach(floors, first.sizes), first)

    def uncrowded(self, first: FirstPass, limits: Packed) -> Bools:
        visits = np.count_nonzero(first.floors <= limits, axis=0)
        return np.asarray(visits <= 2 * self.wanted + 8 + len(first.floors) // 16)

    def sweep(
        self,
        candidates: Callable[[Ints, FirstPass], Iterator[Candidates]],
        record: Callable[[Shortlist], None],
    ) -> Ints:
        def screen(task: Ints, rows: Floats) -> Iterator[Candidates]:
            if first := self.leaves.first_pass(rows, self.order.query_blur[task]):
                yield from candidates(task, first)

        backlog = Backlog(self.order, record)
        backlog.screen(screen, self.leaves.task_size, backlog.waiting)
        return backlog.waiting
