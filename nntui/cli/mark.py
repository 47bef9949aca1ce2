"""`nntui mark`: a verdict on every number of a class."""

from pathlib import Path
from typing import Any

import click

from nntui.assignment.file import default_assignment
from nntui.cli import output
from nntui.errors import InputError
from nntui.options import flag
from nntui.text import printable


def _column(name: str, metavar: str, help: str) -> click.Option:
    return click.Option([flag(name)], metavar=metavar, help=help)


def _mark(paths: tuple[Path, ...], format: str | None, **given: Any) -> None:
    from nntui.marking import sources  # `nntui --help` needs none of these
    from nntui.marking.sheets import RESULTS, submission_of
    from nntui.marking.summary import class_report
    from nntui.marking.verdicts import mark
    from nntui.marking.whole_class import mark_class

    target = given.pop("output")
    values = {
        name: printable(str(value)).strip() for name, value in given.items() if value is not None
    }
    if paths and values:
        raise InputError(f"{flag(next(iter(values)))} describes one submission; give it no PATH")
    if not paths and not ("seed" in values and values.keys() & set(RESULTS)):
        raise InputError(
            "name a table of claims, a notebook, a folder or a zip; or give --seed and a number, "
            "such as --iris-error 0.0263"
        )
    output.protect_inputs(target, sources.inputs(paths))
    with output.progress_bar("Marking"):
        marks = mark_class(paths, default_assignment()) if paths else [mark(submission_of(values))]
    output.deliver(class_report(marks, format or "text"), target)


command = click.Command(
    "mark",
    callback=_mark,
    short_help="Check a class's numbers, and name the mistakes behind wrong ones.",
    help="Check a class's numbers, and name the mistakes behind wrong ones.\n\n"
    "A PATH is a table of claims, a notebook, or a folder or zip of notebooks. Notebooks are read, "
    "never run. For one submission, give its seed and numbers as options instead. A number may be "
    "0.0263, 0,0263, 2.63% or 1/38.",
    params=[
        click.Argument(["paths"], nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]..."),
        output.format_option,
        output.output_option,
        _column("id", "TEXT", "The submission's name."),
        _column("seed", "DDMM", "Its seed."),
        *(
            _column(number.column, "NUMBER", f"Its {number.title}.")
            for number in default_assignment().numbers
        ),
        _column("test_size", "SHARE", "Its test size, if it states one."),
        click.Option(["--stratify/--no-stratify"], default=None, help="Whether it stratifies."),
    ],
)
