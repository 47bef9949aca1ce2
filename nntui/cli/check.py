"""`nntui check`: a student's p-values against ours."""

from pathlib import Path

import click

from nntui import datasets
from nntui.cli import output
from nntui.report.summary import as_document

DIFFERENT = 1


@click.command("check", short_help="Compare your p-values with ours, and name the mistake.")
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--dataset",
    required=True,
    type=click.Choice([*datasets.BUNDLED], case_sensitive=False),
    metavar="NAME",
    help="iris, ionosphere or another bundled data set.",
)
@click.option("--seed", required=True, metavar="DDMM", help="The seed of your split.")
@click.option("--test-size", metavar="SHARE", help="[default: 0.25, or a usual one that fits]")
@click.option("--stratify/--no-stratify", default=None, help="[default: whichever fits]")
@click.option("--open", "step", is_flag=True, help="Open the stepper at the first difference.")
def command(
    file: Path, dataset: str, seed: str, test_size: str | None, stratify: bool | None, step: bool
) -> int:
    """Compare your p-values with ours, and name the mistake.

    FILE has a row for each test sample and a column for each label, as text or saved by np.save.
    The exit code is 1 if they differ.
    """
    from nntui.assignment.setups import Stated
    from nntui.diagnosis.check_report import check_report, first_difference
    from nntui.diagnosis.checking import check
    from nntui.diagnosis.matrices import read_matrix
    from nntui.methods.conformal.experiment import SETTINGS

    settings = SETTINGS.updated({"seed": seed} | ({"test_size": test_size} if test_size else {}))
    if step:
        output.require_terminal("leave out --open")
    stated = Stated(settings.seed, settings.test_size if test_size else None, stratify)
    checked = check(read_matrix(file), datasets.load(dataset), stated)
    output.deliver(as_document(check_report(checked), "text"))
    if step and (sample := first_difference(checked)) is not None:
        from nntui.ui.app import launch

        working = checked.match.working
        launch(working.setup.request(working.dataset), sample + 1)
    return 0 if checked.right and checked.as_stated else DIFFERENT
