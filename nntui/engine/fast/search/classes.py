"""Searches among classmates, and among the samples of the other classes."""

from collections.abc import Callable, Iterator
from threading import Lock
from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.engine.fast.search import tuning
from nntui.engine.fast.search.copies import find_copies
from nntui.engine.fast.search.shortlists import kth_distances, visit_within
from nntui.engine.fast.search.sweep import sweep_different_and_same
from nntui.engine.fast.search.threads import THREADS, side_by_side
from nntui.engine.ordering import Shortlist
from nntui.progress import portion


class Subsearch(NamedTuple):
    """Some queries and some samples: either all of one class, or with no class in common."""

    classmates: bool
    queries: Ints
    samples: Ints

    @property
    def pairs(self) -> int:
        return len(self.queries) * len(self.samples)


def subsearches(query_labels: Ints, sample_labels: Ints) -> list[Subsearch]:
    """Cover every pair once. Halving the classes puts each row in about log₂(classes) parts."""

    def cover(queries: Ints, samples: Ints, low: int, high: int) -> Iterator[Subsearch]:
        if len(queries) == 0 or len(samples) == 0:
            return
        if low == high:
            yield Subsearch(True, queries, samples)
            return
        middle = (low + high) // 2
        lower_queries = query_labels[queries] <= middle
        lower_samples = sample_labels[samples] <= middle
        yield Subsearch(False, queries[lower_queries], samples[~lower_samples])
        yield Subsearch(False, queries[~lower_queries], samples[lower_samples])
        yield from cover(queries[lower_queries], samples[lower_samples], low, middle)
        yield from cover(queries[~lower_queries], samples[~lower_samples], middle + 1, high)

    highest = int(max(query_labels.max(initial=0), sample_labels.max(initial=0)))
    found = cover(np.arange(len(query_labels)), np.arange(len(sample_labels)), 0, highest)
    return [each for each in found if each.pairs]


def run_each(parts: list[Subsearch], work: Callable[[Subsearch], None], width: int) -> None:
    """Short parts get a thread each; a long one gets all the threads."""
    total, finished, turn = sum(each.pairs for each in parts), 0, Lock()

    def run(part: Subsearch) -> None:
        nonlocal finished
        with portion(finished / total, (finished + part.pairs) / total):
            work(part)
        with turn:
            finished += part.pairs

    parts = sorted(parts, key=lambda each: -each.pairs)
    short = min(tuning.BRIEF_CELLS // width, total // THREADS)
    for part in (each for each in parts if each.pairs > short):
        run(part)
    rest = [each for each in parts if each.pairs <= short]
    side_by_side(run, rest, (total - finished) * width, lambda: finished / total)


def different_and_same(
    queries: Points, query_labels: Ints, samples: Points, sample_labels: Ints
) -> tuple[Floats, Floats]:
    """Each query's two nearest distances. Searched among themselves, each leaves itself out."""
    alone = queries is samples
    asked = find_copies(queries.rows, query_labels)
    useful = asked.originals if alone else find_copies(samples.rows, sample_labels).originals
    samples, sample_labels = samples[useful], sample_labels[useful]
    queries = samples if alone else queries[asked.originals]
    query_labels = query_labels[asked.originals]
    nearest, turn = np.full((2, len(queries)), np.inf), Lock()  # different, then same

    def record(found: Shortlist) -> None:
        asking = found.queries[found.owners]
        classmates = query_labels[asking] == sample_labels[found.positions]
        distances = np.where(alone & (asking == found.positions), np.inf, found.distances)
        np.minimum.at(nearest.ravel(), classmates * len(queries) + asking, distances)

    left = sweep_different_and_same(queries, query_labels, samples, sample_labels, record)

    def measure(part: Subsearch) -> None:
        asking, kind = left[part.queries], int(part.classmates)
        # A sample's smallest distance is the 0 to itself, so the second is to its nearest other.
        k = 2 if part.classmates and alone else 1
        found = kth_distances(queries[asking], samples[part.samples], k)
        with turn:
            nearest[kind, asking] = np.minimum(nearest[kind, asking], found)

    with portion(1 - len(left) / len(queries), 1):
        run_each(subsearches(query_labels[left], sample_labels), measure, samples.width)
    if alone:
        nearest[1, asked.counts > 1] = 0
    different, same = nearest.take(asked.sets, axis=1)
    return different, same


def pairs_within(
    queries: Points,
    samples: Points,
    parts: list[Subsearch],
    radii: tuple[Floats, Floats],
    visit: Callable[[Ints, Ints, Floats], None],
) -> None:
    """Like `visit_within`, with radii for (other classes, classmates). Below 0 means none."""

    turn = Lock()

    def look(part: Subsearch) -> None:
        classmates, asking, among = part
        asking = asking[radii[classmates][asking] >= 0]

        def relay(owners: Ints, positions: Ints, distances: Floats) -> None:
            with turn:
                visit(asking[owners], among[positions], distances)

        visit_within(queries[asking], samples[among], radii[classmates][asking], relay)

    run_each(parts, look, samples.width)
