"""The perceptron's summary: why it stopped, and what that does and does not prove."""

from collections.abc import Sequence

from nntui.engine.perceptron import Training
from nntui.methods.perceptron.experiment import PerceptronRun
from nntui.methods.shared import two_class_report as two_class
from nntui.methods.shared.folds import folds_table
from nntui.plots.chart import Chart
from nntui.report.blocks import Block, Charts, Figure, Page, Paragraph
from nntui.report.common import counted_line, page, settings_line
from nntui.report.summary import Record
from nntui.text import counted

samples, every_seed = two_class.samples, two_class.every_seed
MOST_DOTTED = 25
MEANINGS = {
    "converged": "Every training row is on its own side, which proves that a hyperplane separates "
    "them. It says nothing yet about rows that it has not seen.",
    "plateau": "The error stood still, which is not convergence. It does not prove that no "
    "hyperplane separates the rows: the error can pause on separable data too.",
    "epoch_limit": "It did not converge. That does not prove that no hyperplane separates the "
    "rows: with a narrow margin it can take far longer. The last weights need not be the best.",
}


def ending(training: Training) -> str:
    how = {"converged": "converged", "plateau": "plateau", "epoch_limit": "epoch limit"}
    return f"{how[training.stopped]} after {counted(len(training.errors), 'epoch')}"


def fields(run: PerceptronRun) -> Record:
    training = run.whole.model
    return {
        **two_class.shared_fields(run),
        "stopped": training.stopped,
        "epochs_run": len(training.errors),
        "updates": int(training.updates.sum()),
        **two_class.hyperplane_fields(training.hyperplane),
    }


def error_chart(title: str, training: Training) -> Chart:
    errors = training.errors
    series = [counted_line(errors)]
    series += [series[0]._replace(kind="points", glyph="●")] * (len(errors) <= MOST_DOTTED)
    limits = (0, max(len(errors), 5)), (0, max(1.05 * training.errors.max(), 1))
    return Chart(title, "epoch", "training errors", series, *limits, whole_x=True, whole_y=True)


def pages(runs: Sequence[PerceptronRun]) -> list[Page]:
    def charts() -> list[Block]:
        caption = (
            "An update helps one row and may break others, so the errors need not fall. If a "
            "hyperplane separates the rows, they reach 0 in the end."
        )
        return [Charts([error_chart(run.dataset.name, run.whole.model) for run in runs], caption)]

    return [page("Results", runs, _results, plots=False), Page("Epochs", charts)]


def _results(run: PerceptronRun) -> list[Block]:
    training = run.whole.model
    fewest = f"the best epoch had {counted(int(training.errors.min()), 'error')}"
    updates = Figure(
        run.dataset.name, "updates", str(training.updates.sum()), "", [ending(training), fewest]
    )
    fitted = "On all rows" if run.folds else "Stopped"
    return [
        *two_class.headline(run, *[updates] * (not run.folds)),
        Paragraph(f"{fitted}: {ending(training)}. {MEANINGS[training.stopped]}"),
        *folds_table(run, "stopped", lambda fit: fit.model.stopped.replace("_", " ")),
        *two_class.weights_table(run, training.hyperplane),
        settings_line(run),
    ]
