"""`--help` lists the options that a newcomer needs, and `--help-all` the rest."""

from collections.abc import Collection

import click

EVERYDAY = ("seed", "dataset", "report", "format", "help_all")
ALL = "nntui.all_options"  # a key of the context's `meta`


def _show_all(context: click.Context, parameter: click.Parameter, asked: bool) -> None:
    if asked:
        context.meta[ALL] = True
        click.echo(context.get_help())
        context.exit()


help_all_option = click.Option(
    ["--help-all"],
    is_flag=True,
    is_eager=True,
    expose_value=False,
    callback=_show_all,
    help="Every option: settings, files, figures…",
)


def write_options(context: click.Context, to: click.HelpFormatter, own: Collection[str]) -> None:
    every = context.command.get_params(context)
    shown = [each for each in every if ALL in context.meta or each.name in (*EVERYDAY, *own)]
    with to.section("Options"):
        to.write_dl([row for each in shown if (row := each.get_help_record(context))])


class ShortHelp(click.Command):
    settings: Collection[str] = ()

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_options(ctx, formatter, self.settings)
