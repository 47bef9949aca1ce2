"""`nntui review`: the marker's screen."""

from pathlib import Path

import click

from nntui.cli import output
from nntui.cli.output import FILE
from nntui.files import require_writable
from nntui.text import counted, shell_command


@click.command(
    "review",
    params=[output.assignment_option],
    short_help="Go through a class, and settle each student's mark.",
)
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="PATH...")
@click.option("--book", type=FILE, metavar="FILE", help="Your decisions. [default: beside PATH]")
def command(paths: tuple[Path, ...], assignment: Path | None, book: Path | None) -> None:
    """Go through a class, and settle each student's mark.

    A PATH is anything that `nntui mark` takes. Each decision is saved at once in the mark book,
    which `nntui mark --book` applies.
    """
    from nntui.assignment.file import load_assignment
    from nntui.marking.book import Book, default_path
    from nntui.marking.review import Review
    from nntui.marking.summary import passed_over_lines
    from nntui.marking.whole_class import whole_class
    from nntui.ui.app import run_app
    from nntui.ui.screens.review import ReviewScreen

    output.require_terminal("`nntui mark` needs none")
    scheme, book = load_assignment(assignment), book or default_path(paths)
    require_writable(book)
    opened = Book(book)
    with output.progress_bar("Marking"):
        marks, passed_over = whole_class(paths, scheme)
        review = Review(marks, opened)
    run_app(lambda: ReviewScreen(review))

    waiting = sum(each.mark is None for each in review.grades)
    lines = [f"{counted(len(review.grades), 'student')}: {waiting or 'none'} without a mark."]
    lines += passed_over_lines(passed_over)
    words = ["nntui", "mark", *map(str, paths), *scheme.arguments]
    if book.exists():
        lines.append(f"Your decisions are in {book}.")
        words += ["--book", str(book)]
    if review.absent:
        lines.append(f"It keeps those on {counted(review.absent, 'student')} not in this run.")
    words += ["--worksheet", "WORKSHEET.csv", "--output", "filled.csv"]
    output.remark([*lines, "To fill in Moodle's worksheet:", f"  {shell_command(words)}"])
