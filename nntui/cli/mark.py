"""`nntui mark`: a verdict on every number of a class, and the files that carry the marks back."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nntui.cli import output
from nntui.cli.data_files import data_files
from nntui.errors import InputError
from nntui.files import keep_older, write_atomically
from nntui.options import flag
from nntui.report.summary import FORMATS
from nntui.text import printable

if TYPE_CHECKING:  # `nntui --help` needs nothing of the marking
    from nntui.assignment.scheme import Assignment


def _file(name: str, help: str) -> click.Option:
    return click.Option([name], type=output.FILE, metavar="FILE", help=help)


def _column(name: str, metavar: str, help: str) -> click.Option:
    return click.Option([flag(name)], metavar=metavar, help=help)


def _parameters(assignment: "Assignment") -> list[click.Parameter]:
    formats = click.Choice([*FORMATS, "gradescope"], case_sensitive=False)
    return [
        click.Argument(["paths"], nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]..."),
        output.assignment_option,
        _file("--book", "Apply the decisions that `nntui review` kept here."),
        _file("--worksheet", "Output this Moodle worksheet, filled in."),
        _file("--feedback-zip", "Also write a page for each student, to upload to Moodle."),
        click.Option(["--format"], type=formats, help="[default: text, or as --output ends]"),
        output.output_option,
        _column("id", "TEXT", "The submission's name."),
        _column("seed", "DDMM", "Its seed."),
        *(_column(each.column, "NUMBER", f"Its {each.title}.") for each in assignment.numbers),
        _column("test_size", "SHARE", "Its test size, if it states one."),
        click.Option(["--stratify/--no-stratify"], default=None, help="Whether it stratifies."),
    ]


class MarkCommand(click.Command):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """The assignment is read first, since each of its results is an option."""
        from nntui.assignment.file import load_assignment

        first = click.Command("", params=[output.assignment_option], add_help_option=False)
        found = first.make_context("", [*args], ignore_unknown_options=True, allow_extra_args=True)
        ctx.obj = load_assignment(found.params["assignment"])
        self.params = _parameters(ctx.obj)
        return super().parse_args(ctx, args)


@click.pass_obj
def _mark(
    asked: "Assignment",
    /,
    paths: tuple[Path, ...],
    assignment: Path | None,
    book: Path | None,
    worksheet: Path | None,
    feedback_zip: Path | None,
    format: str | None,
    **given: Any,
) -> None:
    from nntui.marking import pages, sources
    from nntui.marking.book import default_path, graded
    from nntui.marking.sheets import submission_of
    from nntui.marking.summary import class_report, passed_over_lines
    from nntui.marking.verdicts import mark
    from nntui.marking.whole_class import flag_seed, whole_class
    from nntui.marking.worksheet import filled, read_worksheet

    target = given.pop("output")
    values = _one_submission(asked, paths, given)
    if worksheet and format not in (None, "csv"):
        raise InputError("with --worksheet the output is the worksheet; leave out --format")
    format = output.format_of(format, None if worksheet else target)
    if target and feedback_zip and target.resolve() == feedback_zip.resolve():
        raise InputError("--output and --feedback-zip need different files")
    if paths and not book and (kept := default_path(paths)).exists():
        if worksheet or feedback_zip or format == "gradescope":  # these go to students
            book = kept
        output.remark([f"Applying {kept}." if book else f"For your decisions, add --book {kept}."])
    data = data_files(asked.datasets.values())
    inputs = [*sources.inputs(paths), *data, *filter(None, [assignment, book, worksheet])]
    output.protect_inputs(target, inputs)
    output.protect_inputs(feedback_zip, inputs, "--feedback-zip")
    sheet = read_worksheet(worksheet) if worksheet else None
    with output.progress_bar("Marking"):
        if paths:
            marks, passed_over = whole_class(paths, asked, one_student=format == "gradescope")
        else:
            flag_seed(submission := submission_of(values, assignment=asked))
            marks, passed_over = [mark(submission)], []
        grades = graded(marks, book)
    text, remarks = (
        filled(sheet, grades) if sheet else (class_report(grades, format, passed_over), [])
    )
    if sheet or format == "csv":  # they have no place for it
        remarks += passed_over_lines(passed_over)
    if feedback_zip:
        _write(feedback_zip, pages.feedback_zip(grades))
        waiting = sum(each.mark is None for each in grades)
        remarks += [f"{feedback_zip} leaves out the {waiting} with no mark."] * bool(waiting)
    if target:
        _write(target, text)
    else:
        output.deliver(text)
    output.remark(remarks)


def _one_submission(
    assignment: "Assignment", paths: tuple[Path, ...], given: dict[str, Any]
) -> dict[str, str]:
    values = {
        name: printable(str(value)).strip() for name, value in given.items() if value is not None
    }
    if paths and values:
        raise InputError(f"{flag(next(iter(values)))} describes one submission; give it no PATH")
    columns = assignment.columns
    if not paths and not ("seed" in values and values.keys() & set(columns)):
        raise InputError(
            "name a table of claims, a notebook, a folder or a zip; or give --seed and a number, "
            f"such as {flag(columns[0])} 0.0263"
        )
    return values


def _write(path: Path, content: str | bytes) -> None:
    """A marker may have typed into the file that is there."""
    if copy := keep_older(path, content):
        output.remark([f"The older {path} differs, and is kept as {copy}."])
    write_atomically(path, content)


command = MarkCommand(
    "mark",
    callback=_mark,
    short_help="Check a class's numbers, and name their mistakes.",
    help="Check a class's numbers, and name their mistakes.\n\n"
    "A PATH is a table of claims, a notebook, or a folder or zip of notebooks. Notebooks are read, "
    "never run. For one submission, give its seed and numbers as options instead. A number may be "
    "0.0263, 0,0263, 2.63% or 1/38.",
)
