"""The options of an algorithm's command, and which of them go together."""

from typing import Any

import click

from nntui import datasets
from nntui.cli import output
from nntui.cli.short_help import help_all_option
from nntui.datasets.read_options import DECIMAL_MARKS, SEPARATORS
from nntui.errors import InputError
from nntui.methods.method import MAIN, Method
from nntui.options import SWITCH, as_text, flag
from nntui.report.summary import Layout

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
        *reading_options(),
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


def reading_options() -> list[click.Parameter]:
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


def check_second_files(method: Method, given: dict[str, Any]) -> None:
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


def check_usage(given: dict[str, Any], layout: Layout, every_seed: bool) -> None:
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
