"""The summary of the assignment: its four numbers, and the pages that back them up."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from nntui.engine.shares import Share
from nntui.methods.conformal import charts
from nntui.methods.conformal.brief import is_asked_for
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.studies import validity_of
from nntui.methods.conformal.wording import CROSS_VALIDITY, too_few_warning
from nntui.report.blocks import (
    Block,
    Figure,
    Figures,
    Heading,
    Page,
    Paragraph,
    Table,
    both,
    decimal,
    fraction,
)
from nntui.report.common import page, sample_records, settings_line
from nntui.report.summary import Record
from nntui.runs import BIRTHDAYS
from nntui.text import brief, listing, number, percent, shortened

BY_LABEL = "ε bounds the rate over all labels together; --label-conditional bounds it for each."
EPSILONS = (0.01, 0.05, 0.1, 0.2)
Runs = Sequence[ConformalRun]


def fields(run: ConformalRun) -> Record:
    if run.dataset.typed_points:
        from nntui.methods.conformal import typed_report

        return typed_report.fields(run)
    errors, _, false_p = run.final
    with_1, with_3 = run.errors_with(1), run.errors_with(3)
    checked = validity_of(run, _epsilons(run))
    return {
        "n_train": len(run.split.train),
        "n_test": len(run.split.test),
        "errors": errors.part,
        "error_rate": errors.value,
        "average_false_p_value": false_p and false_p.value,
        "average_false_p_value_exact": fraction(false_p) if false_p and run.taus is None else None,
        "error_rate_k1": with_1 and with_1.value,
        "error_rate_k3": with_3 and with_3.value,
        "error_rate_by_label": {
            label: share and share.value
            for label, share in zip(run.dataset.classes, _errors_by_label(run), strict=True)
        },
        "assignment_settings": not _departures([run]),
        "departures": _departures([run]),
        "labels": list(run.dataset.classes),
        "validity": {
            "epsilon": checked.epsilons.tolist(),
            "error_rate": checked.error_rate.tolist(),
            "mean_set_size": checked.mean_set_size.tolist(),
        },
    }


def samples(run: ConformalRun) -> list[Record]:
    if run.dataset.typed_points:
        from nntui.methods.conformal import typed_report

        return typed_report.records(run, flat=True)
    records = sample_records(run, run.split.test.tolist(), run.predicted.tolist())
    p_values = run.predictions.p_values.tolist()
    return [record | {"p_values": row} for record, row in zip(records, p_values, strict=True)]


def working(run: ConformalRun, with_pictures: bool) -> Iterator[list[Block]]:
    from nntui.methods.conformal.working import sample_blocks

    return (sample_blocks(run, at, with_pictures) for at in range(len(run.split.test)))


def pages(runs: Runs) -> list[Page]:
    if runs[0].dataset.typed_points:
        from nntui.methods.conformal import typed_report

        return [page("Points", runs, typed_report.blocks, plots=False)]
    first = Page("Numbers", lambda: _numbers(runs) + _validity_table(runs), plots=False)
    return [first, *charts.pages(runs)]


def every_seed(runs: Runs) -> list[Block]:
    """The marker's answer key: one row for each birthday."""
    by_seed = [list(group) for _, group in groupby(runs, lambda run: run.settings.seed)]
    header = ["seed"]
    for run in by_seed[0]:
        header += [f"{run.dataset.name} error", "K = 3", f"{run.dataset.name} false p"]
    rows = [[f"{group[0].settings.seed:04d}"] for group in by_seed]
    for row, group in zip(rows, by_seed, strict=True):
        for run in group:
            row += map(decimal, (run.final.errors, run.errors_with(3), run.final.false_p_value))
    return [*_warning(runs), Heading("Answer key for every birthday"), Table(header, rows)]


def _errors_by_label(run: ConformalRun) -> list[Share | None]:
    sums = run.predictions.by_label(run.settings.epsilon)
    return [sums.errors(label) for label in range(len(run.dataset.classes))]


def _epsilons(run: ConformalRun) -> list[float]:
    return sorted({*EPSILONS, run.settings.epsilon})


def _departures(runs: Runs) -> list[str]:
    datasets = dict.fromkeys(run.dataset for run in runs)
    others = [
        f"--dataset {each.name}" for each in datasets if not is_asked_for(each, runs[0].brief)
    ]
    others += ["--test-dataset" for each in datasets if each.has_test_file]
    return [*runs[0].brief.departures(runs[0].settings), *others]


def _warning(runs: Runs) -> list[Block]:
    if not (departures := _departures(runs)):
        return []
    text = f"Not the assignment's numbers: it does not use {listing(departures, 'or')}."
    return [Paragraph(text, warning=True)]


def _figures(run: ConformalRun) -> list[Figure]:
    errors, _, false_p = run.final
    notes = [
        f"{percent(1 - errors.value, 2)} correct",
        f"K = 1: {decimal(run.errors_with(1))}   K = 3: {decimal(run.errors_with(3))}",
    ]
    name, pairs = run.dataset.name, run.predictions.false_pairs
    meaning = [f"the mean of {pairs:,} p-values", "of wrong labels; lower is better"]
    meaning = meaning if false_p else ["there is only one label"]
    return [
        Figure.of(name, "test error rate", errors, notes),
        Figure.of(name, "average false p-value", false_p, meaning),
    ]


def _numbers(runs: Runs) -> list[Block]:
    seed, blocks = runs[0].settings.seed, _warning(runs)
    four = not blocks and len(runs) == 2
    if not blocks and runs[0].brief.birthdays and seed not in BIRTHDAYS:
        text = f"Seed {seed} is not a birthday. Give yours as DDMM: --seed, or b in the stepper."
        blocks.append(Paragraph(text, warning=True))
    return [
        *blocks,
        Heading(f"{'The four numbers' if four else 'Results'} for seed {seed}"),
        Figures([figure for run in runs for figure in _figures(run)]),
        *(warning for run in runs for warning in too_few_warning(run)),
        settings_line(runs[0], ["test_size", "stratify"]),
    ]


def _validity_table(runs: Runs) -> list[Block]:
    sizes = [
        [
            run.dataset.name,
            str(len(run.split.train)),
            str(len(run.split.test)),
            percent(1 - run.final.errors.value, 2),
            both(run.errors_with(1)),
            both(run.errors_with(3)),
        ]
        for run in runs
    ]
    validity = [
        [run.dataset.name, brief(epsilon, 6), number(errors, 4), number(size, 2)]
        + [percent(share) for share in shares]
        for run in runs
        for epsilon, errors, size, *shares in zip(*validity_of(run, _epsilons(run)), strict=True)
    ]
    by_label = [
        [run.dataset.name, shortened(name), both(share) if share else "no test sample"]
        for run in runs
        for name, share in zip(run.dataset.class_names, _errors_by_label(run), strict=True)
    ]
    epsilon_text = brief(runs[0].settings.epsilon, 6)
    header = ["data set", "ε", "error rate", "mean set size", "empty", "single", "many"]
    return [
        Table(["data set", "train", "test", "correct", "error, K = 1", "error, K = 3"], sizes),
        Heading("Validity: sets should miss the true label at a rate of about ε or less"),
        Table(header, validity),
        *[Paragraph(CROSS_VALIDITY)] * (runs[0].settings.method == "cross"),
        Heading(f"The sets' error rate for each true label, at ε {epsilon_text}"),
        Table(["data set", "true label", "error rate"], by_label, 2),
        *[Paragraph(BY_LABEL)] * (not runs[0].settings.label_conditional),
    ]
