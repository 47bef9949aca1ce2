"""`nntui lessons practice` and `nntui lessons paper`."""

from pathlib import Path

import click

from nntui.cli.output import FILE, deliver, format_of, protect_inputs, require_terminal
from nntui.course.revision.templates import Topic, topic_files, topic_named

SEED = click.IntRange(0, 2**32 - 1)
TOPICS = f"Topics: {', '.join(topic_files())}."
topic_option = click.option(
    "--topic",
    metavar="TOPIC",
    callback=lambda context, option, name: None if name is None else topic_named(name),
    help="Ask about this topic alone.",
)


@click.command(epilog=TOPICS)
@click.option("--seed", type=SEED, metavar="N", help="The same seed asks the same questions.")
@topic_option
def practice(seed: int | None, topic: Topic | None) -> None:
    """Answer endless questions, small enough for paper."""
    require_terminal("`nntui lessons paper --seed 1` prints questions without one")
    from nntui.ui.app import run_app
    from nntui.ui.screens.practice import PracticeScreen

    run_app(lambda: PracticeScreen(seed, topic))


@click.command(epilog=TOPICS)
@click.option("--seed", type=SEED, metavar="N", required=True, help="Each gives another paper.")
@topic_option
@click.option("--answers", is_flag=True, help="Add the worked answers.")
@click.option(
    "--format",
    type=click.Choice(["markdown", "html"], case_sensitive=False),
    help="[default: html for a FILE.html, else markdown]",
)
@click.option("--output", type=FILE, metavar="FILE", help="Write the paper here.")
def paper(
    seed: int, topic: Topic | None, answers: bool, format: str | None, output: Path | None
) -> None:
    """Print an exam paper, or its worked answers."""
    from nntui.course.revision.paper import paper_text

    protect_inputs(output, ())
    deliver(paper_text(seed, topic, answers, format_of(format, output) == "html"), output)
