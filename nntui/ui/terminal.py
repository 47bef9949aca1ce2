"""Where the app draws."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO


class _Display:
    """Textual waits for ever on its writer once a write has failed, as in a closed window."""

    def __init__(self, stream: TextIO) -> None:
        self.stream, self.fileno = stream, stream.fileno

    def write(self, text: str) -> None:
        with suppress(OSError):
            self.stream.write(text)

    def flush(self) -> None:
        with suppress(OSError):
            self.stream.flush()


@contextmanager
def drawing_on_stdout() -> Iterator[None]:
    """Textual draws on `sys.__stderr__`, which `2>log` would take off the screen."""
    original = sys.__stderr__
    vars(sys)["__stderr__"] = _Display(sys.stdout)
    try:
        yield
    finally:
        vars(sys)["__stderr__"] = original
