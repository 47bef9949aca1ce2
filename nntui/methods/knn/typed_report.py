"""The report on typed points: each one's prediction, and the vote behind it."""

from nntui.methods.knn.experiment import KnnRun, Nearby, ScaledTrial
from nntui.methods.shared import typed_points
from nntui.report.blocks import Block, Table
from nntui.report.common import settings_line
from nntui.report.summary import Record
from nntui.text import listing, shortened


def _neighbourhoods(run: KnnRun) -> list[Nearby]:
    (trial,) = run.trials
    scaled = ScaledTrial(run, trial, run.settings.scale)
    return [scaled.nearby(row, run.settings.k) for row in trial.split.test.tolist()]


def _votes(near: Nearby, names: tuple[str, ...]) -> str:
    return ", ".join(f"{shortened(names[label], 16)}: {count}" for label, count in near.tally)


def records(run: KnnRun, flat: bool) -> list[Record]:
    classes = run.dataset.classes
    found = typed_points.point_records(run.dataset, run.trials[0].predicted, flat)
    for record, near in zip(found, _neighbourhoods(run), strict=True):
        votes = {name: dict(near.tally).get(label, 0) for label, name in enumerate(classes)}
        if flat:
            record |= {f"votes({name})": count for name, count in votes.items()}
        else:
            record |= {"votes": votes, "voters": near.voters.tolist()}
    return found


def fields(run: KnnRun) -> Record:
    unknown = dict.fromkeys(["accuracy", "accuracies"])
    return {**typed_points.sizes(run.dataset), **unknown, "points": records(run, flat=False)}


def blocks(run: KnnRun) -> list[Block]:
    names, points = run.dataset.class_names, typed_points.point_cells(run.dataset)
    rows = [
        [
            *point,
            shortened(names[near.tally[0][0]], 16),
            _votes(near, names),
            listing([*map(str, near.voters)], most=5),
        ]
        for point, near in zip(points, _neighbourhoods(run), strict=True)
    ]
    return [
        typed_points.heading(run.dataset),
        Table(["row", "point", f"{run.settings.k}-NN", "votes", "voters"], rows, 5),
        typed_points.no_truth("accuracy"),
        settings_line(run, ["epochs"]),
    ]
