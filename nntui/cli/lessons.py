"""`nntui lessons`: take the lessons, practise, play in the sandbox, or write a pack."""

from pathlib import Path

import click

from nntui.cli.output import deliver, require_terminal
from nntui.course.check import check_pack
from nntui.course.lesson import Pack
from nntui.course.pack import load_pack, new_pack
from nntui.course.saved import Saved
from nntui.errors import InputError, unknown
from nntui.text import counted, printable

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


def _tell(saved: Saved) -> None:
    for problem in saved.news():
        click.echo(printable(problem), err=True)


def _open(pack: Pack, name: str | None) -> None:
    names = [lesson.name for lesson in pack.lessons]
    by_name = {key: at for at, each in enumerate(names) for key in (str(at + 1), each.lower())}
    if name is not None and name.lower() not in by_name:
        raise unknown("lesson", name, names)
    require_terminal(NO_TERMINAL)
    from nntui.ui.app import run_app
    from nntui.ui.screens.course import CourseScreen

    run_app(lambda: CourseScreen(pack, None if name is None else by_name[name.lower()]))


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
    """Print each lesson with the steps finished."""
    loaded, saved = _sound_pack(pack), Saved()
    width = max(len(lesson.name) for lesson in loaded.lessons)
    for lesson in loaded.lessons:
        done = f"{len(saved.finished(loaded.name, lesson))}/{len(lesson.steps)}"
        deliver(f"{lesson.name:<{width}}  {done:>5}  {lesson.title}\n")
    _tell(saved)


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
    faults = check_pack(loaded)
    steps = counted(sum(len(lesson.steps) for lesson in loaded.lessons), "step")
    total = f"{counted(len(loaded.lessons), 'lesson')}, {steps}, {counted(len(faults), 'fault')}."
    deliver("".join(f"{printable(str(line))}\n" for line in (*faults, total)))
    return int(bool(faults))


@command.command()
@pack_option
@click.confirmation_option(prompt="Forget which steps you have finished?")
def reset(pack: Path | None) -> None:
    """Forget your progress in a pack."""
    saved = Saved()
    if not saved.reset(load_pack(_folder(pack)).name):
        raise InputError(saved.news()[-1])
    _tell(saved)


@command.command()
@click.option(
    "--seed", type=click.IntRange(0, 2**32 - 1), help="The same seed asks the same questions."
)
def practice(seed: int | None) -> None:
    """Answer endless questions, small enough for paper."""
    require_terminal(NO_TERMINAL)
    from nntui.ui.app import run_app
    from nntui.ui.screens.player import PracticeScreen

    run_app(lambda: PracticeScreen(seed))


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
