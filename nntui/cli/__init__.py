"""The `nntui` command: options in, then the app or a report."""

import gc
import io
import os
import sys
from collections.abc import Sequence

import click

from nntui.cli.commands import nntui
from nntui.cli.output import remark
from nntui.errors import InputError

BAD_INPUT, INTERRUPTED = 2, 130


def run(arguments: Sequence[str] | None = None) -> int:
    """Run one command and return its exit code. A failure is told on stderr."""
    details: list[str] = []
    try:
        return int(nntui.main(arguments, "nntui", standalone_mode=False) or 0)
    except click.ClickException as error:
        message = error.format_message()
    except InputError as error:
        message, *details = error.lines()
    except OSError as error:  # only a stream has no name
        attempt = f"use {error.filename}" if error.filename else "write the output"
        message = f"cannot {attempt}: {error.strerror}"
    except MemoryError:
        message = "there is not enough memory for data this large"
    except click.Abort:
        return INTERRUPTED
    remark([f"nntui: {message}", *details])
    return BAD_INPUT


def main() -> None:
    gc.freeze()  # spares the collector a walk through numpy, here and on the way out
    if isinstance(raw := getattr(sys.stdout, "buffer", None), io.RawIOBase):
        # Under PYTHONUNBUFFERED, what a short write leaves over is dropped without an error.
        sys.stdout = io.TextIOWrapper(io.BufferedWriter(raw), sys.stdout.encoding)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A report is the same bytes in any locale; a terminal gets what it can show.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    code = run()
    if code:  # output that could not be written must not be tried again at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.exit(code)
