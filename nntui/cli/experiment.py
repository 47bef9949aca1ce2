"""The command of one algorithm: its data, then the stepper, a report or figures."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nntui import datasets
from nntui.cli import output
from nntui.cli.data_files import data_files
from nntui.cli.experiment_options import (
    SECOND_FILES,
    check_second_files,
    check_usage,
    parameters,
    reading_options,
)
from nntui.cli.short_help import ShortHelp
from nntui.datasets import Dataset
from nntui.datasets.read_options import DETECT, FileProblems, ReadOptions
from nntui.errors import InputError
from nntui.methods.conformal import assigned
from nntui.methods.method import MAIN, Method
from nntui.methods.request import Request
from nntui.progress import tracked
from nntui.report.summary import Layout, write_up
from nntui.runs import BIRTHDAYS
from nntui.text import counted, printable, shell_command

if TYPE_CHECKING:
    from nntui.views.base import Place


def command(method: Method) -> click.Command:
    made = ShortHelp(
        method.name,
        params=parameters(method),
        callback=partial(start, method),
        help=method.about,
        short_help=f"{method.title}, one step at a time.",
    )
    made.settings = method.settings.declared()
    return made


def start(method: Method, /, **given: Any) -> None:
    every_seed = (given["seed"] or "").lower() == "all"
    if every_seed:
        given["seed"] = None
    if given["plain"]:
        os.environ["NNTUI_PLAIN"] = "1"
    if given.get("assignment"):
        from nntui.assignment.file import load_assignment

        method = assigned(load_assignment(given["assignment"]))
    defaults = method.settings
    chosen = {name: given[name] for name in defaults.declared() if given[name] is not None}
    settings = defaults.updated(chosen)
    title = f"nntui: {method.title}"
    format = output.format_of(given["format"], given["output"])
    layout = Layout(format, given["samples"], given["plots"], title)
    check_usage(given, layout, every_seed)
    if layout.format == "html" and not every_seed:
        layout = layout._replace(plots=True)
    sources = list(dict.fromkeys(given["dataset"] or method.datasets))
    check_second_files(method, given)
    others = [given[name] for name in (*SECOND_FILES, "assignment") if given.get(name)]
    others += data_files(map(method.load, method.datasets))
    if given["figures"]:
        from nntui.cli import figures

        figures.prepare(given["figures"])
    output.protect_inputs(given["output"], map(Path, [*sources, *others]))
    if not (given["report"] or given["figures"]):
        output.require_terminal("use --report to print the results instead")
    try:
        loaded = _load(method, sources, given)
    except FileProblems as found:
        output.remark(_explanation(method, found))
        raise click.exceptions.Exit(2) from None
    if given["test_point"] or loaded[0].saved_point:
        from nntui.cli import typed_points

        loaded = typed_points.applied(method, loaded, given, every_seed)
    request = Request(method, loaded, settings)
    if loaded[0].typed_points and layout.format == "csv":  # the points are all its results
        layout = layout._replace(samples=True)
    if not (given["report"] or given["figures"]):
        from nntui.ui.app import launch  # Textual is slow to import, and a report never needs it

        launch(request, _place(given), recall_birthday=given["seed"] is None)
        return
    if layout.format == "csv" or not given["report"]:  # there is no place for them
        output.remark(note for dataset in request.datasets for note in dataset.notes)
    if given["figures"]:
        _write_figures(request, layout, given)
        return
    with output.progress_bar("Working"):
        text = request.report(layout, BIRTHDAYS if every_seed else None)
    output.deliver(text, given["output"])


def _place(given: dict[str, Any]) -> "Place":
    from nntui.views.base import Place

    return Place(given["sample"] or 1, given["focus"], given["walk"])


def _write_figures(request: Request, layout: Layout, given: dict[str, Any]) -> None:
    """With a report, that alone goes to stdout."""
    from nntui.cli import figures

    with output.progress_bar("Working"):
        runs = request.runs()
    folder, format = given["figures"], given["figure_format"] or "svg"
    paths = figures.write(request.method, runs, _place(given), folder, format)
    if not given["report"]:
        output.deliver("".join(f"{printable(str(path))}\n" for path in paths))
        return
    output.remark([f"Wrote {counted(len(paths), 'figure')} in {folder}."])
    with output.progress_bar("Working"):
        text = write_up(request.method.summary, runs, layout, every_seed=False)
    output.deliver(text, given["output"])


def _load(method: Method, sources: list[str], given: dict[str, Any]) -> tuple[Dataset, ...]:
    options = ReadOptions(
        given["label_column"],
        tuple(dict.fromkeys(given["ignore_column"])),
        tuple(dict.fromkeys(given["keep_column"])),
        *(given[name] for name in ("header", "separator", "decimal", "drop_incomplete")),
        *(given[name] for name in SECOND_FILES),
    )
    if options != DETECT and all(
        source.lower() in (*datasets.BUNDLED, *method.datasets) for source in sources
    ):
        raise InputError(f"{options.arguments()[0]} is for your own file; add --dataset FILE")

    options = replace(options, regression=method.regression)

    def load(source: str) -> Dataset:
        return method.load(source) if source in method.datasets else datasets.load(source, options)

    with output.progress_bar("Reading"):
        loaded = tracked(load, sources)
    names = [dataset.name for dataset in loaded]
    return tuple(
        replace(dataset, name=printable(source)) if names.count(dataset.name) > 1 else dataset
        for dataset, source in zip(loaded, sources, strict=True)
    )


def _explanation(method: Method, found: FileProblems) -> list[str]:
    """Every problem, then the user's command with the options that get past them."""
    lines = [f"nntui: {found}"]
    if len(found.problems) > 1:
        lines = [f"nntui: {found.source} has {len(found.problems)} problems."]
        lines += [f"  {n}. {cause}." for n, cause in enumerate(found.causes(), start=1)]
    if not found.working or (found.needs_editing and len(lines) == 1):
        return lines
    words = ["nntui"] if method.name == MAIN else ["nntui", method.name]
    words += ["--dataset", found.source, *found.working.arguments(), *_other_words()]
    start = "Once those lines are corrected, this" if found.needs_editing else "This"
    if len(lines) == 1:
        return [f"{lines[0]}. {start} reads the file: {shell_command(words)}"]
    return [*lines, f"{start} reads the file:", f"  {shell_command(words)}"]


def _other_words() -> list[str]:
    """The options that were given, apart from those about reading."""
    context, words = click.get_current_context(), []
    reading = {"dataset", *(each.name for each in reading_options())}
    for each in context.command.params:
        value = context.params.get(each.name or "")
        if each.name not in reading and value is not None and value is not False:
            name = max(each.opts, key=len)
            for one in value if isinstance(value, tuple) else [value]:
                words += [name] if one is True else [name, str(one)]
    return words
