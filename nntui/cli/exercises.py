"""`nntui exercises`: write the stubs, work through them, or check them all."""

from pathlib import Path

import click

from nntui.cli.output import deliver, progress_bar, remark, require_terminal
from nntui.errors import InputError
from nntui.exercises.catalogue import EXERCISES
from nntui.exercises.folder import Folder, write_stubs
from nntui.exercises.runner import run
from nntui.report.blocks import Heading
from nntui.report.text import as_text
from nntui.text import counted, printable

SIGNS = {"passed": "✓", "failed": "✗", "unwritten": "○"}


@click.command("exercises", short_help="Write the predictor yourself, a function at a time.")
@click.argument("words", nargs=-1, metavar="[new] DIR")
@click.option(
    "--check", is_flag=True, help="Check them all, with no screen. Exits with 1 if any fails."
)
def command(words: tuple[str, ...], check: bool) -> int:
    """Write the predictor yourself, a function at a time.

    `nntui exercises new DIR` writes the files that are missing from DIR. `nntui exercises DIR`
    checks the current one each time that you save it.
    """
    match words:
        case ["new", name] if not check:
            _new(Path(name))
        case [name] if name != "new" or Path(name).is_dir():
            folder = Folder(Path(name))
            if check:
                return _check(folder)
            require_terminal("--check works without one")
            from nntui.ui.app import run_app
            from nntui.ui.screens.exercises import ExercisesScreen

            run_app(lambda: ExercisesScreen(folder))
        case _:
            raise InputError(
                "name one folder: `nntui exercises new DIR` to start, then `nntui exercises DIR`"
            )
    return 0


def _new(path: Path) -> None:
    written = len(write_stubs(path))
    kept = f" Left {counted(len(EXERCISES) - written, 'file')} unchanged."
    said = f"Wrote {counted(written, 'exercise')} in {path}.{kept * (written < len(EXERCISES))}"
    deliver(printable(f"{said} Next: {Folder(path).command()}") + "\n")


def _check(folder: Folder) -> int:
    failures, problems = [], {}
    for exercise in EXERCISES:
        digest = folder.digest(exercise)
        with progress_bar(exercise.file):
            result = run(exercise, folder)
        deliver(f"{SIGNS[result.state]} {exercise.number:>2}  {printable(result.headline)}\n")
        failures += [(exercise, result)] * (not result.passed)
        try:
            folder.record(exercise, digest, result.passed)
        except InputError as error:
            problems[f"Progress is not saved: {error}."] = True
    for exercise, result in failures[:1]:  # the later ones may only follow from it
        deliver("\n" + as_text([Heading(f"{exercise.file}: {result.headline}"), *result.blocks]))
    deliver(f"\n{len(EXERCISES) - len(failures)} of {len(EXERCISES)} pass.\n")
    remark(problems)
    return int(bool(failures))
