"""One thread a core. numpy lets go of the interpreter while it works, so they run side by side."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from nntui.engine.search import tuning

Task = TypeVar("Task")
Result = TypeVar("Result")

MOST_THREADS = 8  # more would only queue for the interpreter
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
THREADS = min(CORES, MOST_THREADS)


@cache
def _blas() -> Any:
    return ThreadpoolController().select(user_api="blas")


class _SerialBlas:
    """Holds BLAS to one thread. That is process-wide, so the last one out resets it."""

    def __init__(self) -> None:
        self.lock, self.users, self.limit = Lock(), 0, ExitStack()

    def __enter__(self) -> None:
        with self.lock:
            if self.users == 0:
                self.limit.enter_context(_blas().limit(limits=1))
            self.users += 1

    def __exit__(self, *_: object) -> None:
        with self.lock:
            self.users -= 1
            if self.users == 0:
                self.limit.close()


_serial_blas = _SerialBlas()


@contextmanager
def side_by_side(
    work: Callable[[Task], Result], tasks: Sequence[Task], cells: int
) -> Iterator[Iterator[Result]]:
    """Give the results in order. Leaving early drops the tasks that have not begun.

    `cells` is the size of the whole job.
    """
    with _serial_blas:
        if min(len(tasks), THREADS) <= 1 or cells <= tuning.THREADED_CELLS:
            yield map(work, tasks)
            return
        pool = ThreadPoolExecutor(THREADS, "search")
        try:
            yield pool.map(work, tasks)
        finally:
            pool.shutdown(cancel_futures=True)
