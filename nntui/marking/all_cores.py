"""Shares a large class among the cores, first to read it and then to mark it."""

import io
import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from typing import Any

from nntui.progress import Item, Result, tracked, watching

LEAST_EACH, MOST_WORKERS = 20, 8  # fewer submissions would not repay a worker's start

_inherited: dict[str, Any] = {}  # in a worker


def on_all_cores(
    work: Callable[[Item], Result], items: Sequence[Item], shared: Sequence[object]
) -> list[Result]:
    """`work(item)` for each. Where a result holds one of `shared`, it is that object, not a copy.

    Workers are forked, to share the notebooks and data sets, and that is safe only on Linux.
    """
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (workers := min(cores, len(items) // LEAST_EACH, MOST_WORKERS)) < 2:
        return tracked(work, items)

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, place: int) -> object:
            return shared[place]

    places = {id(each): at for at, each in enumerate(shared)}
    with multiprocessing.get_context("fork").Pool(workers, _start, [work, items, places]) as pool:
        results = pool.imap(_work_at, range(len(items)), chunksize=4)
        return tracked(lambda _: Unpickler(io.BytesIO(next(results))).load(), items)


def _start(work: Callable[[Any], object], items: Sequence[object], places: dict[int, int]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _inherited.update(work=work, items=items, places=places)


class _Pickler(pickle.Pickler):
    def persistent_id(self, value: object) -> int | None:
        place: int | None = _inherited["places"].get(id(value))
        return place


def _work_at(index: int) -> bytes:
    with watching(None):  # the parent tells the progress
        result = _inherited["work"](_inherited["items"][index])
    _Pickler(pickled := io.BytesIO()).dump(result)
    return pickled.getvalue()
