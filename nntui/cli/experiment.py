"""The command of one algorithm: its options, then the stepper or a report."""

import os
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from nntui import datasets
from nntui.cli import output
from nntui.cli.data_files import data_files
from nntui.cli.short_help import ShortHelp, help_all_option
from nntui.datasets import Dataset
from nntui.datasets.read_options import DECIMAL_MARKS, DETECT, SEPARATORS, FileProblems, ReadOptions
from nntui.errors import InputError
from nntui.methods.conformal import assigned
from nntui.methods.method import MAIN, Method
from nntui.methods.request import Request
from nntui.options import SWITCH, as_text, flag
from nntui.progress import tracked
from nntui.report.summary import Layout, write_up
from nntui.runs import BIRTHDAYS
from nntui.text import counted, printable, shell_command

if TYPE_CHECKING:
    from nntui.views.base import Place

SECOND_FILES = ("labels", "test_dataset", "test_labels")


def parameters(method: Method) -> list[click.Parameter]:
    defaults = method.settings
    bundled = [
        name for name, labels in datasets.BUNDLED.items() if bool(labels) != method.regression
    ]
    own: list[click.Parameter] = []
    for name, (_, help, kind) in defaults.declared().items():
        if kind is SWITCH:
            # An assignment can turn this one on.
            words = "--stratify/--no-stratify" if name == "stratify" else flag(name)
            own.append(click.Option([words], is_flag=True, default=None, help=help))
            continue
        default = as_text(getattr(defaults, name))
        metavar = "DDMM|all" if name == "seed" else "|".join(kind.choices) or "VALUE"
        help += f" [default: {default}]" if default else ""
        own.append(click.Option([flag(name)], metavar=metavar, help=help))
    return [
        *own,
        click.Option(
            ["--dataset"],
            multiple=True,
            metavar="NAME|FILE",
            help=f"{', '.join(bundled)}, or your own table. Repeatable. "
            f"[default: {' and '.join(method.datasets)}]",
        ),
        *[output.assignment_option] * (method.name == MAIN),
        click.Option(
            ["--test-point"],
            multiple=True,
            metavar="X,Y,…",
            callback=_unbroken,
            help="Predict a point, such as 1,-2.5, from all the rows of --dataset. Repeatable. "
            "For the conformal predictor and knn.",
        ),
        *_reading_options(),
        click.Option(["--sample"], type=int, metavar="N", help="Open or draw this step, from 1."),
        click.Option(
            ["--focus"], type=int, metavar="N", help="Open it on this label, fold or start, from 1."
        ),
        click.Option(
            ["--walk"],
            type=int,
            is_flag=False,
            flag_value=1,
            metavar="[N]",
            help="Open the walk through that sample, at stage N.",
        ),
        click.Option(["--plain"], is_flag=True, help="Draw with signs that any font has."),
        click.Option(["--report"], is_flag=True, help="Print the results; needs no terminal."),
        output.format_option,
        click.Option(["--samples"], is_flag=True, help="Add each sample's result to the report."),
        click.Option(["--plots"], is_flag=True, help="Add the plots to a text or Markdown report."),
        output.output_option,
        click.Option(
            ["--figures"],
            type=output.FILE,
            metavar="DIR",
            help="Write each plot into this folder; needs matplotlib, and no terminal.",
        ),
        click.Option(
            ["--figure-format"],
            type=click.Choice(["svg", "png", "pdf"], case_sensitive=False),
            help="[default: svg]",
        ),
        help_all_option,
    ]


def _unbroken(
    context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]
) -> tuple[str, ...]:
    """The shell cuts `1, 1` at the space, and the rest would be taken for a command."""
    if any(text.endswith(",") for text in texts):
        raise InputError("--test-point ends in a comma; write it with no spaces, or in quotes")
    return texts


def _reading_options() -> list[click.Parameter]:
    def column(name: str, help: str, multiple: bool = True) -> click.Option:
        return click.Option([name], metavar="COLUMN", multiple=multiple, help=help)

    return [
        column(
            "--label-column", "A name, or a position from 0. [default: found, or the last]", False
        ),
        column("--ignore-column", "Leave this column of the file out. Repeatable."),
        column("--keep-column", "Use it although it looks wrong; text goes one-hot. Repeatable."),
        click.Option(
            ["--header/--no-header"], default=None, help="Whether the first row names the columns."
        ),
        click.Option(
            ["--separator"], metavar="S", help=f"{', '.join(SEPARATORS)}, or one character."
        ),
        click.Option(
            ["--decimal"],
            type=click.Choice(list(DECIMAL_MARKS), case_sensitive=False),
            help="The decimal mark, for numbers such as 1,234.",
        ),
        click.Option(["--drop-incomplete"], is_flag=True, help="Skip rows with missing cells."),
        click.Option(["--labels"], metavar="FILE", help="The labels, if they have their own file."),
        click.Option(
            ["--test-dataset"], metavar="FILE", help="Test on this file; train on all of --dataset."
        ),
        click.Option(["--test-labels"], metavar="FILE", help="As --labels, for that file."),
    ]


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
    layout = Layout(given["format"] or "text", given["samples"], given["plots"], title)
    _check_usage(given, layout, every_seed)
    if layout.format == "html" and not every_seed:
        layout = layout._replace(plots=True)
    sources = list(dict.fromkeys(given["dataset"] or method.datasets))
    _check_second_files(method, given)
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
    reading = {"dataset", *(each.name for each in _reading_options())}
    for each in context.command.params:
        value = context.params.get(each.name or "")
        if each.name not in reading and value is not None and value is not False:
            name = max(each.opts, key=len)
            for one in value if isinstance(value, tuple) else [value]:
                words += [name] if one is True else [name, str(one)]
    return words


def _check_second_files(method: Method, given: dict[str, Any]) -> None:
    for name in SECOND_FILES:
        if given[name] is not None and len(given["dataset"]) != 1:
            raise InputError(f"{flag(name)} goes with exactly one --dataset FILE")
    if given["test_dataset"] is None:
        if given["test_labels"] is not None:
            raise InputError("--test-labels goes with --test-dataset FILE")
        return
    splitting = ("test_size", "stratify", *["epochs"] * (method.name == "knn"))
    if unused := [flag(name) for name in splitting if given.get(name)]:
        raise InputError(f"--test-dataset fixes the split, so leave out {unused[0]}")


def _check_usage(given: dict[str, Any], layout: Layout, every_seed: bool) -> None:
    if given["sample"] is not None and given["sample"] < 1:
        raise InputError(f"--sample counts from 1, so it cannot be {given['sample']}")
    if not given["report"]:
        for name in ("format", "samples", "plots", "output"):
            if given[name]:
                raise InputError(f"{flag(name)} shapes a report; add --report")
        if every_seed:
            raise InputError("--seed all makes an answer key; add --report")
    if given["figure_format"] and not given["figures"]:
        raise InputError("--figure-format goes with --figures DIR")
    if given["figures"] and every_seed:
        raise InputError("--figures needs one seed")
    if layout.plots and (every_seed or layout.format in ("json", "csv")):
        raise InputError("--plots needs one seed, and the text, markdown or html format")
