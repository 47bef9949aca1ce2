"""The signals that ask a program to end. Unhandled, they leave the terminal as it is just then."""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager

ENDINGS = [each for each in signal.Signals if each.name in ("SIGINT", "SIGTERM", "SIGHUP")]


@contextmanager
def ending_with(end: Callable[[int], object]) -> Iterator[None]:
    """Call `end` with the exit code that a shell expects. What `nohup` ignores stays ignored."""
    before = {
        each: signal.signal(each, lambda number, _: end(128 + number))
        for each in ENDINGS
        if signal.getsignal(each) is not signal.SIG_IGN
    }
    try:
        yield
    finally:
        for each, handler in before.items():
            signal.signal(each, handler)
