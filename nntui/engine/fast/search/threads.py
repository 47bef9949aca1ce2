"""One thread a core. numpy lets go of the interpreter while it works, so they run side by side."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack
from contextvars import ContextVar
from functools import cache
from threading import Event, Lock
from typing import Any, TypeVar

from threadpoolctl import ThreadpoolController

from nntui import progress
from nntui.engine.fast.search import tuning

Task = TypeVar("Task")

MOST_THREADS = 8  # more would only queue for the interpreter
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
THREADS = min(CORES, MOST_THREADS)
PATIENCE = 0.05  # seconds between reports

_on_a_thread = ContextVar("on_a_thread", default=False)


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


def worth_threads(cells: int) -> bool:
    """For a job of this size. A task that is already on a thread starts none of its own."""
    return THREADS > 1 and cells > tuning.THREADED_CELLS and not _on_a_thread.get()


def side_by_side(
    work: Callable[[Task], None],
    tasks: Sequence[Task],
    cells: int,
    done: Callable[[], float] | None = None,
) -> None:
    """Do a job of `cells` cells, and report the share that is `done` while waiting.

    If a task fails or the watcher cancels, the others stop at their next `progress.report`.
    """
    with _serial_blas:
        if len(tasks) < 2 or not worth_threads(cells):
            for task in tasks:
                work(task)
                _report(done)
            return
        stopping = Event()

        def check(_: float) -> None:
            if stopping.is_set():
                raise CancelledError

        def run(task: Task) -> None:
            _on_a_thread.set(True)
            with progress.watching(check):
                work(task)

        pool = ThreadPoolExecutor(THREADS, "search")
        try:
            running = {pool.submit(run, task) for task in tasks}
            while running:
                finished, running = wait(running, PATIENCE, FIRST_EXCEPTION)
                for future in finished:
                    future.result()
                _report(done)
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)


def _report(done: Callable[[], float] | None) -> None:
    if done:
        progress.report(done())
