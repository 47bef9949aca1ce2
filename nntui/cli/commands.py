"""The tree of commands. Each is imported only when it is called."""

from importlib import import_module
from typing import Any

import click

from nntui.algorithms import ALGORITHMS, MAIN
from nntui.cli import experiment
from nntui.errors import InputError

TOOLS = ("lessons", "mark", "check")  # each is the `command` of a module in this package


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*TOOLS, *(name for name in ALGORITHMS if name != MAIN.name)]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in TOOLS:
            tool: click.Command = import_module(f"nntui.cli.{cmd_name}").command
            return tool
        if cmd_name in self.list_commands(ctx):
            return experiment.command(ALGORITHMS[cmd_name])
        return None


@click.group(
    cls=Commands,
    params=experiment.parameters(MAIN),
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    help=f"{MAIN.about}\n\nTry: nntui --seed 2512, or nntui --report --seed 2512.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="nntui")
@click.pass_context
def nntui(context: click.Context, /, **given: Any) -> None:
    if context.invoked_subcommand is None:
        experiment.start(MAIN, **given)
    elif any(value not in (None, ()) and value is not False for value in given.values()):
        raise InputError(f"put the options after the command: nntui {context.invoked_subcommand} …")
