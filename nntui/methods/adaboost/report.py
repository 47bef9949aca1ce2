"""AdaBoost's summary: its stumps, and its errors round by round."""

import math
from collections.abc import Sequence

from nntui.engine.adaboost import Stump
from nntui.methods.adaboost.experiment import AdaBoostRun, Curve, mean_curve
from nntui.methods.shared import two_class_report as two_class
from nntui.methods.shared.folds import folds_table
from nntui.plots.chart import Chart
from nntui.report.blocks import Block, Charts, Figure, Page, Paragraph, Table
from nntui.report.common import counted_chart, counted_line, page, settings_line
from nntui.report.summary import Record
from nntui.text import number

samples, every_seed = two_class.samples, two_class.every_seed
MEANINGS = {
    "perfect_stump": "One stump gets every training row right, so there is nothing to boost.",
    "no_better_than_chance": "The best stump is no better than chance, so it gets no vote and "
    "the weights can never change again.",
}


def threshold_text(stump: Stump) -> str:
    return f"{stump.threshold:.12g}" if abs(stump.threshold) >= 1e4 else f"{stump.threshold:.6g}"


def fields(run: AdaBoostRun) -> Record:
    training, validation = mean_curve(run)
    ensemble = run.whole.model
    return {
        **two_class.shared_fields(run),
        "stopped": ensemble.stopped,
        "curve": {
            "round": list(range(1, len(training) + 1)),
            "training_error": training.tolist(),
            "validation_error": None if validation is None else validation.tolist(),
        },
        "stumps": [
            stump._asdict() | {"error": error, "vote": vote}
            for stump, error, vote in ensemble.rounds
        ],
    }


def curve_chart(title: str, curve: Curve) -> Chart:
    series = [counted_line(curve.training, "class0", "training")]
    if curve.validation is not None:
        series.append(counted_line(curve.validation, "class1", "validation")._replace(glyph="•"))
    return counted_chart(title, "round", "error rate", *series)


def pages(runs: Sequence[AdaBoostRun]) -> list[Page]:
    def charts() -> list[Block]:
        caption = "More rounds tend to fit the training rows better. " + (
            "They help only while the validation error falls. If it rises, they overfit."
            if runs[0].folds
            else "To see whether that helps on unseen rows, use the mode kfold or plot."
        )
        return [Charts([curve_chart(run.dataset.name, mean_curve(run)) for run in runs], caption)]

    plotting = runs[0].settings.mode == "plot"
    results, errors = page("Results", runs, _results, plots=False), Page("Errors", charts)
    return [errors._replace(plots=False), results] if plotting else [results, errors]


def _results(run: AdaBoostRun) -> list[Block]:
    ensemble, names = run.whole.model, run.dataset.class_names

    def rule(stump: Stump) -> str:
        if math.isinf(stump.threshold):
            return f"always {names[run.pair[stump.sign < 0]]}"
        feature = run.dataset.feature_names[stump.feature]
        return f"{names[run.pair[stump.sign > 0]]} if {feature} > {threshold_text(stump)}"

    rows = [
        [str(at), rule(stump), number(error, 4), number(vote, 4)]
        for at, (stump, error, vote) in enumerate(ensemble.rounds, start=1)
    ]
    notes = [f"stopped: {ensemble.stopped.replace('_', ' ')}"]
    rounds = Figure(run.dataset.name, "rounds", str(len(rows)), "", notes)
    return [
        *two_class.headline(run, *[rounds] * (not run.folds)),
        *([Paragraph(MEANINGS[ensemble.stopped])] if ensemble.stopped in MEANINGS else []),
        *folds_table(run, "rounds", lambda fit: str(len(fit.model.rounds))),
        Table(["round", "stump" + ", from all rows" * bool(run.folds), "error", "vote"], rows, 2),
        settings_line(run),
    ]
