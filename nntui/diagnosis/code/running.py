"""Calls a student's function: on fresh arrays, with its prints hidden, and for a limited time."""

import ctypes
import dis
import inspect
import io
import os
import sysconfig
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from copy import deepcopy
from pathlib import Path
from types import CodeType
from typing import Any, NamedTuple

import numpy as np

Function = Callable[..., Any]
Arguments = tuple[Any, ...]  # arrays, or single numbers
MOST_PRINTED = 2000  # characters


class TookTooLong(BaseException):
    """No `Exception`, so that the student's own `except Exception` lets it through."""


class Call(NamedTuple):
    value: Any
    error: BaseException | None
    changed: list[int]  # the arguments that it altered
    printed: str  # the start of it
    seconds: float


class _Hidden(io.StringIO):
    kept = ""

    def write(self, text: str) -> int:
        self.kept += text[: MOST_PRINTED - len(self.kept)]
        return len(text)


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Signals would not do: Windows has no alarm, and only the main thread gets them."""
    caller, done, turn = ctypes.c_ulong(threading.get_ident()), threading.Event(), threading.Lock()

    def watch() -> None:
        wait = seconds
        while not done.wait(wait):
            with turn:
                if not done.is_set():
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(
                        caller, ctypes.py_object(TookTooLong)
                    )
            wait = 0.2  # and again, in case a bare `except` swallows it

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        with turn:
            done.set()


def call(function: Function, arguments: Arguments, limit: float) -> Call:
    given = [each.copy() if isinstance(each, np.ndarray | list) else each for each in arguments]
    hidden, value, error = _Hidden(), None, None
    start = time.perf_counter()
    with redirect_stdout(hidden), redirect_stderr(hidden), warnings.catch_warnings(action="ignore"):
        try:
            with _time_limit(limit):
                value = function(*given)
        except (Exception, SystemExit, TookTooLong) as raised:
            error = raised
    seconds = time.perf_counter() - start
    changed = [at for at, each in enumerate(given) if not np.array_equal(each, arguments[at])]
    if isinstance(value, list | np.ndarray):  # it may be a buffer that the next call fills again
        with suppress(Exception):
            value = deepcopy(value)
    return Call(value, error, changed, hidden.kept, seconds)


def failing_line(error: BaseException) -> traceback.FrameSummary | None:
    """The last line of the student's own code that the error passed through."""
    libraries = (*(sysconfig.get_path(each) for each in ("stdlib", "purelib")), "<frozen")
    ours = str(Path(__file__).parents[2]) + os.sep
    frames = traceback.extract_tb(error.__traceback__)
    own = [
        f
        for f in frames
        if not f.filename.startswith((*libraries, ours)) and "site-packages" not in f.filename
    ]
    return own[-1] if own else None


def outside_data(function: Function) -> list[str]:
    """The arrays and lists that a function, or one that it calls, keeps outside itself."""
    found: dict[str, None] = {}
    waiting, seen, home = [function], set(), getattr(function, "__globals__", None)
    while waiting:
        each = waiting.pop()
        if not inspect.isfunction(each) or each in seen or each.__globals__ is not home:
            continue
        seen.add(each)
        defaults = {name: p.default for name, p in inspect.signature(each).parameters.items()}
        for name, value in (_globals_of(each.__code__, each.__globals__) | defaults).items():
            waiting.append(value)
            if isinstance(value, np.ndarray | list | dict):
                found[name] = None
    return [*found]


def _globals_of(code: CodeType, known: dict[str, Any]) -> dict[str, Any]:
    names = (each.argval for each in dis.get_instructions(code) if each.opname == "LOAD_GLOBAL")
    found = {name: known[name] for name in names if name in known}
    for inner in code.co_consts:
        found |= _globals_of(inner, known) if isinstance(inner, CodeType) else {}
    return found
