"""The report on typed points: each one's prediction, p-values, set, confidence and credibility."""

from itertools import compress
from typing import NamedTuple

from nntui.engine.conformal.predictions import confidence, credibility, prediction_sets
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.wording import too_few_warning
from nntui.methods.shared import typed_points
from nntui.methods.shared.typed_points import braced
from nntui.report.blocks import Block, Table
from nntui.report.common import settings_line
from nntui.report.summary import Record
from nntui.text import brief, number, shortened

WITHOUT_TRUTH = (
    *("errors", "error_rate", "average_false_p_value", "average_false_p_value_exact"),
    *("error_rate_k1", "error_rate_k3", "error_rate_by_label", "validity"),
)


class Answer(NamedTuple):
    p_values: list[float]
    kept: list[bool]
    confidence: float | None
    credibility: float


def answers(run: ConformalRun) -> list[Answer]:
    p_values = run.ranking.ranks.p_values(run.taus)
    kept, sure = prediction_sets(p_values, run.settings.epsilon), confidence(p_values)
    confidences = [None] * len(p_values) if sure is None else sure.tolist()
    columns = p_values.tolist(), kept.tolist(), confidences, credibility(p_values).tolist()
    return list(map(Answer, *columns))


def records(run: ConformalRun, flat: bool) -> list[Record]:
    found = typed_points.point_records(run.dataset, run.predicted, flat)
    for record, each in zip(found, answers(run), strict=True):
        members = list(compress(run.dataset.classes, each.kept))
        record |= {
            "p_values": each.p_values,
            "epsilon": run.settings.epsilon,
            "set": braced(members) if flat else members,
            "confidence": each.confidence,
            "credibility": each.credibility,
        }
    return found


def fields(run: ConformalRun) -> Record:
    return {
        **typed_points.sizes(run.dataset),
        **dict.fromkeys(WITHOUT_TRUTH),
        "assignment_settings": False,
        "departures": [*run.brief.departures(run.settings), "--test-point"],
        "labels": list(run.dataset.classes),
        "points": records(run, flat=False),
    }


def blocks(run: ConformalRun) -> list[Block]:
    dataset, ranks, epsilon = run.dataset, run.ranking.ranks, brief(run.settings.epsilon, 6)
    names = [shortened(name, 16) for name in dataset.class_names]
    results, p_values = [], []
    for at, (point, each) in enumerate(
        zip(typed_points.point_cells(dataset), answers(run), strict=True)
    ):
        figures = number(each.confidence, 4), number(each.credibility, 4)
        results.append(
            [*point, names[run.predicted[at]], braced(compress(names, each.kept)), *figures]
        )
        for label, name in enumerate(names):
            rank = f"{ranks.below[at, label] + ranks.equal[at, label]}/{ranks.totals[label]}"
            value = number(each.p_values[label], 4)
            p_values.append(
                [*(["", ""] if label else point), name, value + f" = {rank}" * (run.taus is None)]
            )
    header = [
        "row",
        "point",
        f"{run.settings.k}-NN",
        f"set at ε {epsilon}",
        "confidence",
        "credibility",
    ]
    return [
        typed_points.heading(dataset),
        Table(header, results, 4),
        *too_few_warning(run),
        Table(["row", "point", "label", "p-value"], p_values, 4),
        typed_points.no_truth("error rate or false p-value"),
        settings_line(run, ["test_size", "stratify"]),
    ]
