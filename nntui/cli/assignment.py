"""`nntui assignment`: start an assignment file, and check one."""

from pathlib import Path

import click

from nntui.cli import output
from nntui.text import shell_command

FILE = click.argument("file", type=click.Path(path_type=Path))


@click.group("assignment")
def command() -> None:
    """Set another assignment: its data, settings and marks."""


@command.command()
@FILE
def new(file: Path) -> None:
    """Write the bundled assignment to FILE, for you to edit."""
    from nntui.assignment.file import new_assignment

    new_assignment(file)
    following = shell_command(["nntui", "assignment", "check", str(file)])
    output.remark([f"Wrote {file}. Edit it, then run: {following}"])


@command.command()
@FILE
def check(file: Path) -> None:
    """Name each fault in FILE, or show what it asks for."""
    from nntui.assignment.file import load_assignment
    from nntui.assignment.outline import outline
    from nntui.report.summary import as_document

    output.deliver(as_document(outline(load_assignment(file)), "text"))
