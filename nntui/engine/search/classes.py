"""Searches among classmates, and among the samples of the other classes."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from nntui.engine import search
from nntui.engine.arrays import Floats, Ints
from nntui.engine.distances import Points
from nntui.progress import portion


class Meeting(NamedTuple):
    """Some queries and some samples: either all of one class, or with no class in common."""

    classmates: bool
    queries: Ints
    samples: Ints


def meetings(query_labels: Ints, sample_labels: Ints) -> list[Meeting]:
    """Cover every pair once. Halving the classes puts each row in about log₂(classes) meetings."""

    def cover(queries: Ints, samples: Ints, low: int, high: int) -> Iterator[Meeting]:
        if len(queries) == 0 or len(samples) == 0:
            return
        if low == high:
            yield Meeting(True, queries, samples)
            return
        middle = (low + high) // 2
        lower_queries, lower_samples = (
            query_labels[queries] <= middle,
            sample_labels[samples] <= middle,
        )
        yield Meeting(False, queries[lower_queries], samples[~lower_samples])
        yield Meeting(False, queries[~lower_queries], samples[lower_samples])
        yield from cover(queries[lower_queries], samples[lower_samples], low, middle)
        yield from cover(queries[~lower_queries], samples[~lower_samples], middle + 1, high)

    highest = int(max(query_labels.max(initial=0), sample_labels.max(initial=0)))
    found = cover(np.arange(len(query_labels)), np.arange(len(sample_labels)), 0, highest)
    return [each for each in found if len(each.queries) and len(each.samples)]


def hold(agenda: list[Meeting], work: Callable[[Meeting], None]) -> None:
    """Work through the meetings, giving each a share of the progress to match its size."""
    ends = np.cumsum([0, *(len(each.queries) * len(each.samples) for each in agenda)]).tolist()
    for index, meeting in enumerate(agenda):
        with portion(ends[index] / ends[-1], ends[index + 1] / ends[-1]):
            work(meeting)


def different_and_same(
    queries: Points, query_labels: Ints, samples: Points, sample_labels: Ints
) -> tuple[Floats, Floats]:
    """Each query's two nearest distances. Searched among themselves, each leaves itself out."""
    different, same = np.full((2, len(queries)), np.inf)

    def measure(meeting: Meeting) -> None:
        classmates, asking, among = meeting
        # A sample's smallest distance is the 0 to itself, so the second is to its nearest other.
        k = 2 if classmates and queries is samples else 1
        nearest = same if classmates else different
        found = search.kth_distances(queries[asking], samples[among], k)
        nearest[asking] = np.minimum(nearest[asking], found)

    hold(meetings(query_labels, sample_labels), measure)
    return different, same


def pairs_within(
    queries: Points,
    samples: Points,
    agenda: list[Meeting],
    radii: tuple[Floats, Floats],
    visit: Callable[[Ints, Ints, Floats], None],
) -> None:
    """Like `search.within`, with radii for (other classes, classmates). Below 0 means none."""

    def look(meeting: Meeting) -> None:
        classmates, asking, among = meeting
        asking = asking[radii[classmates][asking] >= 0]
        search.within(
            queries[asking],
            samples[among],
            radii[classmates][asking],
            lambda owners, positions, distances: visit(asking[owners], among[positions], distances),
        )

    hold(agenda, look)
