"""Where results and progress go."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import TextIO

import click

from nntui.errors import InputError
from nntui.files import require_writable, write_atomically
from nntui.progress import watching
from nntui.report.summary import FORMATS
from nntui.text import printable

PATIENCE = 0.3  # seconds
SUFFIXES = {".html": "html", ".htm": "html", ".csv": "csv", ".json": "json"}

FILE = click.Path(path_type=Path, readable=False)
format_option = click.Option(
    ["--format"],
    metavar="FORMAT",
    type=click.Choice(FORMATS, case_sensitive=False),
    help=f"{', '.join(FORMATS)}. [default: text, or as --output ends]",
)
assignment_option = click.Option(
    ["--assignment"],
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The data sets, settings and marks of another assignment.",
)
output_option = click.Option(
    ["--output"],
    type=FILE,
    metavar="FILE",
    help="Write the report here.",
)


def format_of(format: str | None, output: Path | None) -> str:
    """The format that was asked for, or else the one that the file's name promises."""
    return format or SUFFIXES.get(output.suffix.lower() if output else "", "text")


def protect_inputs(output: Path | None, inputs: Iterable[Path], option: str = "--output") -> None:
    """Check --output before the work starts, so that no long run is wasted."""
    if output is None:
        return
    for each in inputs:
        with suppress(OSError):  # one of the two does not exist
            if each.samefile(output):
                raise InputError(f"{option} {output} would overwrite an input; choose another name")
    require_writable(output)


def deliver(text: str, output: Path | None = None) -> None:
    if output:
        write_atomically(output, text)
        return
    if not sys.stdout:
        raise InputError("cannot write the output: stdout is closed")
    if is_terminal(sys.stdout):  # a file or a pipe has no font
        from nntui.plots.signs import PLAIN, USUAL, wants_plain

        text = text.translate(PLAIN if wants_plain() else USUAL)
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except BrokenPipeError:  # as in `nntui --report | head`
        raise click.exceptions.Exit(141) from None


def remark(lines: Iterable[str]) -> None:
    """Tell the user something beside the results. A stderr that is closed or full is no failure."""
    with suppress(OSError):
        for line in lines:
            click.echo(printable(line), err=True)


def require_terminal(instead: str) -> None:
    if not (is_terminal(sys.stdin) and is_terminal(sys.stdout)):
        raise InputError(f"the app needs a terminal; {instead}")


def is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty()


@contextmanager
def progress_bar(label: str) -> Iterator[None]:
    """Show a bar on a terminal, once the work has gone on long enough to need one."""
    due = time.monotonic() + PATIENCE

    @cache
    def started() -> Callable[..., None]:
        from rich.console import Console  # most reports never need these
        from rich.progress import Progress

        from nntui.signals import ending_with

        shown.enter_context(ending_with(sys.exit))  # the bar hides the cursor until it is closed
        bar = shown.enter_context(Progress(console=Console(stderr=True), transient=True))
        return partial(bar.update, bar.add_task(label, total=1))

    def show(done: float) -> None:
        if time.monotonic() >= due:
            started()(completed=done)

    with ExitStack() as shown, watching(show if is_terminal(sys.stderr) else None):
        yield
