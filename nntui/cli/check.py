"""`nntui check`: a student's p-values against ours."""

from collections.abc import Callable
from pathlib import Path

import click

from nntui import datasets
from nntui.cli import output
from nntui.errors import unknown
from nntui.methods.conformal.settings import SETTINGS
from nntui.options import as_text, flag
from nntui.report.summary import as_document

DIFFERENT = 1


def _setting(name: str) -> Callable[[Callable[..., int]], Callable[..., int]]:
    _, help, kind = SETTINGS.declared()[name]
    help += f" [default: {as_text(getattr(SETTINGS, name))}]"
    return click.option(flag(name), metavar="|".join(kind.choices) or "VALUE", help=help)


@click.command(
    "check",
    params=[output.assignment_option],
    short_help="Compare your p-values with ours, and name the mistake.",
)
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--dataset", required=True, metavar="NAME", help="One of the assignment's, or a bundled one."
)
@click.option("--seed", required=True, metavar="DDMM", help="The seed of your split.")
@click.option("--test-size", metavar="SHARE", help="[default: 0.25, or a usual one that fits]")
@click.option("--stratify/--no-stratify", default=None, help="[default: whichever fits]")
@click.option("--average", metavar="NUMBER", help="Your average false p-value, to check it too.")
@click.option("--error", metavar="NUMBER", help="Your test error rate, to check it too.")
@_setting("k")
@_setting("distance")
@_setting("scale")
@_setting("measure")
@_setting("zero_over_zero")
@click.option("--open", "step", is_flag=True, help="Open the stepper at the first difference.")
def command(
    file: Path,
    dataset: str,
    average: str | None,
    error: str | None,
    step: bool,
    assignment: Path | None,
    **given: object,
) -> int:
    """Compare your p-values with ours, and name the mistake.

    FILE has a row for each test sample and a column for each label, as text or saved by np.save.
    The exit code is 1 if they differ.
    """
    from nntui.assignment.file import load_assignment
    from nntui.diagnosis.check_report import check_report, first_difference
    from nntui.diagnosis.checking import check
    from nntui.diagnosis.claims import claim_of
    from nntui.diagnosis.matrices import read_matrix

    asked = load_assignment(assignment)
    stated, name = asked.stated(given), dataset.lower()
    if name not in (known := [*dict.fromkeys([*asked.datasets, *datasets.BUNDLED])]):
        raise unknown("data set", dataset, known)
    if step:
        output.require_terminal("leave out --open")
    checked = check(
        read_matrix(file),
        asked.datasets.get(name) or datasets.load(name),
        stated,
        error=None if error is None else claim_of(error, "--error"),
        average=None if average is None else claim_of(average, "--average"),
    )
    output.deliver(as_document(check_report(checked), "text"))
    if step and (sample := first_difference(checked)) is not None:
        from nntui.ui.app import launch
        from nntui.views.base import Place

        working = checked.match.working
        launch(working.setup.request(working.dataset), Place(sample + 1))
    return DIFFERENT if checked.differs else 0
