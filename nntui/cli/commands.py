"""The tree of commands. Each is imported only when it is called."""

from importlib import import_module
from typing import Any, cast

import click

from nntui.cli import experiment
from nntui.cli.experiment_options import parameters
from nntui.cli.short_help import write_options
from nntui.errors import InputError
from nntui.methods.method import MAIN
from nntui.methods.registry import METHODS, method_named

CONFORMAL = method_named(MAIN)
# Each of these has a `command`.
OWN_MODULES = ("lessons", "exercises", "check", "mark", "review", "assignment")


class Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*OWN_MODULES, *(name for name in METHODS if name != MAIN)]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        write_options(ctx, formatter, ("method", "epsilon", "walk"))

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in OWN_MODULES:
            return cast(click.Command, import_module(f"nntui.cli.{cmd_name}").command)
        if cmd_name in self.list_commands(ctx):
            return experiment.command(method_named(cmd_name))
        return None


@click.group(
    cls=Commands,
    params=parameters(CONFORMAL),
    invoke_without_command=True,
    subcommand_metavar="[COMMAND]",
    help=f"{CONFORMAL.about}\n\nTry: nntui --seed 2512, or nntui --report --seed 2512.",
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="nntui")
@click.pass_context
def nntui(context: click.Context, /, **given: Any) -> None:
    if context.invoked_subcommand is None:
        experiment.start(CONFORMAL, **given)
    elif any(value not in (None, ()) and value is not False for value in given.values()):
        raise InputError(f"put the options after the command: nntui {context.invoked_subcommand} …")
