"""Lets long loops report how far they are without knowing who is watching.

Loops nest: an inner `tracked` call fills the slice of the bar that belongs to the current item
of the outer one. A watcher cancels the work by raising from its callback.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")
Watcher = Callable[[float], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Send the share of the enclosed work that is done, from 0 to 1, to `watcher`."""
    outer = _watcher.get()
    _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.set(outer)


def report(done: float) -> None:
    if watcher := _watcher.get():
        watcher(done)


@contextmanager
def portion(start: float, end: float) -> Iterator[None]:
    """Mark the enclosed work as the stretch from `start` to `end` of the current job."""
    outer = _watcher.get()
    report(start)
    with watching(outer and (lambda done: outer(start + done * (end - start)))):
        yield


def tracked(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Return `work(item)` for each item, giving each an equal portion."""
    if _watcher.get() is None:
        return [work(item) for item in items]
    results = []
    for index, item in enumerate(items):
        with portion(index / len(items), (index + 1) / len(items)):
            results.append(work(item))
    return results
