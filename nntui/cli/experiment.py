"""The command of one algorithm: its options, then the stepper or a report."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from nntui import datasets
from nntui.algorithms import Algorithm
from nntui.cli import output
from nntui.errors import InputError
from nntui.experiments.base import BIRTHDAYS, Request, default_settings
from nntui.options import SWITCH, as_text, flag
from nntui.report import Layout, report


def parameters(algorithm: Algorithm) -> list[click.Parameter]:
    defaults = default_settings(algorithm)
    own: list[click.Parameter] = []
    for name, (_, help, kind) in defaults.declared().items():
        if kind is SWITCH:
            own.append(click.Option([flag(name)], is_flag=True, default=None, help=help))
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
            help=f"{', '.join(datasets.BUNDLED)}, or your own table. Repeatable. "
            f"[default: {' and '.join(algorithm.datasets)}]",
        ),
        click.Option(
            ["--sample"], type=int, metavar="N", help="Open the app at this step, from 1."
        ),
        click.Option(["--report"], is_flag=True, help="Print the results; needs no terminal."),
        output.format_option,
        click.Option(["--samples"], is_flag=True, help="Add each sample's result to the report."),
        click.Option(["--plots"], is_flag=True, help="Add the plots to a text or Markdown report."),
        output.output_option,
    ]


def command(algorithm: Algorithm) -> click.Command:
    return click.Command(
        algorithm.name,
        params=parameters(algorithm),
        callback=partial(start, algorithm),
        help=algorithm.about,
    )


def start(algorithm: Algorithm, **given: Any) -> None:
    every_seed = (given["seed"] or "").lower() == "all"
    if every_seed:
        given["seed"] = None
    defaults = default_settings(algorithm)
    chosen = {name: given[name] for name in defaults.declared() if given[name] is not None}
    settings = defaults.updated(chosen)
    layout = Layout(given["format"] or "text", given["samples"], given["plots"])
    _check_usage(given, layout, every_seed)
    sources = list(dict.fromkeys(given["dataset"] or algorithm.datasets))
    output.protect_inputs(given["output"], map(Path, sources))
    request = Request(algorithm, tuple(map(datasets.load, sources)), settings)
    if given["report"]:
        with output.progress_bar("Working"):
            text = report(request, layout, BIRTHDAYS if every_seed else None)
        output.deliver(text, given["output"])
        return
    output.require_terminal("use --report to print the results instead")
    from nntui.ui.app import launch  # Textual is slow to import, and a report never needs it

    launch(request, given["sample"] or 1)


def _check_usage(given: dict[str, Any], layout: Layout, every_seed: bool) -> None:
    if given["sample"] is not None and given["sample"] < 1:
        raise InputError(f"--sample counts from 1, so it cannot be {given['sample']}")
    if not given["report"]:
        for name in ("format", "samples", "plots", "output"):
            if given[name]:
                raise InputError(f"{flag(name)} shapes a report; add --report")
        if every_seed:
            raise InputError("--seed all makes an answer key; add --report")
    if layout.plots and (every_seed or layout.format in ("json", "csv")):
        raise InputError("--plots needs one seed, and the text or markdown format")
