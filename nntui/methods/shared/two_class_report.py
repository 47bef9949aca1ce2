"""The parts that the summaries of the two-class methods share."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nntui.engine.linear import Hyperplane
from nntui.methods.shared.two_class import TwoClassRun
from nntui.report.blocks import Block, Figure, Figures, Heading, Paragraph, Table, fraction
from nntui.report.common import sample_records, seed_table
from nntui.report.summary import Record
from nntui.text import counted, number, percent

AnyRun = TwoClassRun[Any]
MOST_WEIGHTS = 12


def shared_fields(run: AnyRun) -> Record:
    test = {"n_test": len(run.test_rows), "test_error": run.test_error and run.test_error.value}
    return {
        "n_rows": len(run.rows),
        "labels": [run.dataset.classes[label] for label in run.pair],
        "training_error": run.training_error,
        "validation_error": run.validation_error,
        "validation_errors": [each.value for fit in run.folds if (each := fit.validation_error)],
        **(test if run.dataset.has_test_file else {}),
    }


def hyperplane_fields(hyperplane: Hyperplane) -> Record:
    return {"weights": hyperplane.weights.tolist(), "bias": hyperplane.bias}


def samples(run: AnyRun) -> list[Record]:
    """The rows of a test file, or else those that were learned from."""
    rows, scores = (run.test_rows, run.test_scores) if run.test_error else (run.rows, run.scores)
    predicted = np.where(scores > 0, run.pair[1], run.pair[0])
    records = sample_records(run, rows.tolist(), predicted.tolist())
    return [each | {"score": s} for each, s in zip(records, scores.tolist(), strict=True)]


def every_seed(runs: Sequence[AnyRun]) -> list[Block]:
    def results(run: AnyRun) -> dict[str, str]:
        validation = {"validation error": number(run.validation_error, 4)} if run.folds else {}
        test = {"test error": number(run.test_error.value, 4)} if run.test_error else {}
        return {"training error": number(run.training_error, 4)} | validation | test

    return seed_table(runs, results)


def headline(run: AnyRun, *others: Figure) -> list[Block]:
    """The errors, with other results of the method beside them."""
    name, (minus, plus) = run.dataset.name, (run.dataset.class_names[each] for each in run.pair)
    mean = f"the mean over {len(run.folds)} folds"
    errors = [("training error", run.training_error, mean if run.folds else "on the rows it saw")]
    if run.validation_error is not None:
        errors.append(("validation error", run.validation_error, f"{mean}, on unseen rows"))
    exact = "" if run.folds else fraction(run.whole.training_error)
    figures = [
        Figure(name, what, number(value, 4), exact, [f"{percent(1 - value, 2)} correct", note])
        for what, value, note in errors
    ]
    if run.test_error:
        notes = [f"{percent(1 - run.test_error.value, 2)} correct", "on the test file"]
        figures.append(Figure.of(name, "test error", run.test_error, notes))
    signs = "" if (minus, plus) == ("-1", "+1") else f", with {minus} as −1 and {plus} as +1"
    return [
        Heading(f"{name}: {counted(len(run.rows), 'row')}{signs}"),
        Figures([*figures, *others]),
    ]


def weights_table(run: AnyRun, hyperplane: Hyperplane) -> list[Block]:
    largest = np.sort(np.argsort(-np.abs(hyperplane.weights), kind="stable")[:MOST_WEIGHTS])
    rows = [[run.dataset.feature_names[at], number(hyperplane.weights[at], 4)] for at in largest]
    scaled = "feature" if run.settings.scale == "none" else "scaled feature"
    header = [scaled, "weight, from all rows" if run.folds else "weight"]
    table = Table(header, [*rows, ["bias", number(hyperplane.bias, 4)]])
    if len(largest) == len(hyperplane.weights):
        return [table]
    return [table, Paragraph(f"These are the {len(largest)} largest. --format json lists all.")]
