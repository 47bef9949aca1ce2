"""`nntui lessons`: take the lessons, practise, play in the sandbox, or write a pack."""

import sys
from pathlib import Path

import click

from nntui.cli.output import FILE, deliver, format_of, is_terminal, remark, require_terminal
from nntui.cli.revision import paper, practice
from nntui.course.check import check_pack
from nntui.course.glossary import load_glossary, used_too_early
from nntui.course.lesson import Pack
from nntui.course.pack import load_pack, new_pack
from nntui.course.saved import Saved
from nntui.errors import InputError, unknown
from nntui.text import aligned, cells, counted, printable

NO_TERMINAL = "`nntui lessons list` and `nntui lessons check` work without one"
FOLDER = click.Path(path_type=Path)
pack_option = click.option(
    "--pack", type=FOLDER, metavar="DIR", help="Use the lessons in this folder."
)


def _folder(given: Path | None) -> Path | None:
    """--pack may come before the subcommand or after it."""
    parent = click.get_current_context().parent
    return given or (parent.params.get("pack") if parent else None)


def _sound_pack(given: Path | None) -> Pack:
    folder = _folder(given)
    pack = load_pack(folder)
    if pack.faults:
        raise InputError(f"{pack.faults[0]} (`nntui lessons check {folder}` lists every fault)")
    return pack


def _position(pack: Pack, name: str) -> int:
    names = [lesson.name for lesson in pack.lessons]
    by_name = {key: at for at, each in enumerate(names) for key in (str(at + 1), each.lower())}
    if name.lower() not in by_name:
        raise unknown("lesson", name, names)
    return by_name[name.lower()]


def _open(pack: Pack, name: str | None) -> None:
    first = None if name is None else _position(pack, name)
    require_terminal(NO_TERMINAL)
    from nntui.ui.app import run_app
    from nntui.ui.screens.course import CourseScreen

    run_app(lambda: CourseScreen(pack, first))


@click.group("lessons", invoke_without_command=True)
@pack_option
@click.pass_context
def command(context: click.Context, pack: Path | None) -> None:
    """Learn the methods from nothing, a question at a time."""
    if context.invoked_subcommand is None:
        _open(_sound_pack(pack), None)


@command.command("open")
@click.argument("name")
@pack_option
def open_lesson(name: str, pack: Path | None) -> None:
    """Open one lesson, by its name or number."""
    _open(_sound_pack(pack), name)


@command.command("list")
@pack_option
def list_lessons(pack: Path | None) -> None:
    """Print each lesson, and how it went."""
    loaded, saved = _sound_pack(pack), Saved()
    starts = {positions[0]: f"{part}\n" for part, positions in loaded.parts if part}
    rows = []
    for each in saved.standings(loaded.name, loaded.lessons):
        done, lesson = f"{len(each.done)}/{len(each.outcomes)}", each.lesson
        how = ", ".join(filter(None, ["finished" * each.is_finished, each.score()]))
        rows.append([lesson.name, f"{done:>5}", lesson.title, how])
    lines = ["".join(row).rstrip() + "\n" for row in aligned(rows, "<><<", cells)]
    if is_terminal(sys.stdout):  # a script gets one lesson on each line, and nothing else
        lines = [f"{starts.get(at, '')}  {line}" for at, line in enumerate(lines)]
    deliver("".join(lines))
    remark(saved.news())


@command.command()
@click.argument("records", type=FOLDER, required=False, metavar="[DIR|ZIP]")
@click.option("--name", default="", help="Put this name in your record.")
@click.option("--steps", is_flag=True, help="For a class: every question, the hardest first.")
@click.option(
    "--format",
    type=click.Choice(["text", "csv"], case_sensitive=False),
    help="[default: csv if --output ends in .csv, else text]",
)
@click.option("--output", type=FILE, metavar="FILE", help="Write it here.")
@pack_option
def progress(
    records: Path | None,
    name: str,
    steps: bool,
    format: str | None,
    output: Path | None,
    pack: Path | None,
) -> None:
    """Print your record, or a class's table.

    Hand your record in as CSV. Given a folder or a zip of such records, this prints a row for each
    student, and the hardest steps.
    """
    from nntui.cli.lesson_progress import print_class, print_record

    csv = format_of(format, output) == "csv"
    if records is None:
        if steps:
            raise InputError("--steps is for a class; name the folder or zip of its records")
        print_record(_sound_pack(pack), name, csv, output)
    elif name or _folder(pack):
        raise InputError("--name and --pack are for your own record; leave them out for a class")
    else:
        print_class(records, steps, csv, output)


@command.command()
@click.argument("folder", type=FOLDER, metavar="DIR")
def new(folder: Path) -> None:
    """Start a pack of your own."""
    deliver(
        printable(f"Wrote {new_pack(folder)}. Edit it, then: nntui lessons check {folder}") + "\n"
    )


@command.command()
@click.argument("folder", type=FOLDER, required=False, metavar="[DIR]")
@pack_option
def check(folder: Path | None, pack: Path | None) -> int:
    """Play every step of a pack, and report its faults."""
    loaded = load_pack(_folder(folder or pack))
    faults, warnings = check_pack(loaded), used_too_early(loaded)
    steps = counted(sum(len(lesson.steps) for lesson in loaded.lessons), "step")
    total = f"{counted(len(loaded.lessons), 'lesson')}, {steps}, {counted(len(faults), 'fault')}"
    total += f", {counted(len(warnings), 'warning')}." if warnings else "."
    deliver("".join(f"{printable(str(line))}\n" for line in (*faults, *warnings, total)))
    return int(bool(faults))


@command.command()
@click.option(
    "--format",
    "kind",
    type=click.Choice(["text", "markdown", "html"], case_sensitive=False),
    default="text",
    help="The default is text.",
)
def glossary(kind: str) -> None:
    """Print the glossary and the formula sheet."""
    from nntui.course.glossary_sheet import sheet

    deliver(sheet(load_glossary(), kind))


@command.command()
@click.argument("name", required=False)
@pack_option
@click.option("--yes", is_flag=True, help="Do not ask first.")
def reset(name: str | None, pack: Path | None, yes: bool) -> None:
    """Forget your progress in one lesson, or in all."""
    loaded = load_pack(_folder(pack)) if name is None else _sound_pack(pack)
    lesson, saved = None if name is None else loaded.lessons[_position(loaded, name)], Saved()
    if not yes:
        which = repr(lesson.title) if lesson else "every lesson"
        click.confirm(f"Forget your progress in {which}?", abort=True)
    if not saved.reset(loaded.name, lesson):
        raise InputError(saved.news()[-1])
    remark(saved.news())


command.add_command(practice)
command.add_command(paper)


@command.command()
@click.argument("file", type=click.Path(path_type=Path), required=False)
def sandbox(file: Path | None) -> None:
    """Move points about, and watch the p-values follow."""
    from nntui.sandbox.sketch import read_sketch
    from nntui.sandbox.view import Sandbox

    drawing = Sandbox(read_sketch(file)) if file else None
    require_terminal(NO_TERMINAL)
    from nntui.ui.app import run_app
    from nntui.ui.screens.sandbox import SandboxScreen

    run_app(lambda: SandboxScreen(drawing))
