"""The right working for a failing case, beside what the function returned. Never any code."""

import math
from dataclasses import replace
from functools import singledispatch

import numpy as np

from nntui.diagnosis.code.attempts import Attempt
from nntui.diagnosis.code.picture import place_of, used_features
from nntui.diagnosis.code.stages import (
    AverageFalsePValue,
    Distance,
    Predict,
    PValues,
    RowScores,
    Stage,
)
from nntui.diagnosis.mistakes import Stack, program_with
from nntui.engine.conformal.predictions import true_cells
from nntui.report.blocks import Block, Paragraph, Table
from nntui.text import brief, counted, listing

Steps = tuple[list[Block], str]  # the right working, and where the function parts from it
MOST_ROWS_LISTED = 15
# The step of the working at which each rule of a `Program` first shows.
STEPS = {
    **dict.fromkeys(("columns", "distances", "from_test"), "the distances"),
    "voters": "choosing the neighbours",
    "returned": "turning the vote into a label",
    "postulated": "the choice of labels to suppose",
    **dict.fromkeys(("usable", "own_distance", "scored_as"), "finding d and s"),
    **dict.fromkeys(
        ("reaching_training", "keeps_changes"),
        "the training samples' d and s, once the test sample has joined",
    ),
    **dict.fromkeys(("operands", "edge_cases"), "turning d and s into a score"),
    "ranked_among": "which scores the test sample's is compared with",
    **dict.fromkeys(("counts_ties", "counts_higher", "counts_itself"), "counting the scores"),
    "total": "dividing the rank",
    "true_columns": "finding each true label's column",
    "average": "which p-values are added, and what divides their sum",
    "below_epsilon": "what is added for each p-value",
}


def first_wrong(found: Attempt) -> tuple[int, ...]:
    return () if found.wrong is None else tuple(np.argwhere(found.wrong)[0].tolist())


@singledispatch
def steps_of(stage: Stage, found: Attempt, stack: Stack) -> Steps:
    """Each stage registers its own."""
    raise NotImplementedError(stage.name)


def working_of(stage: Stage, found: Attempt, stack: Stack) -> list[Block]:
    assert found.got is not None
    blocks, step = steps_of(stage, found, stack)
    if stack:
        rules = {mistake.rule for mistake in stack}
        step = next(
            (f"The first step that differs is {STEPS[r]}." for r in STEPS if r in rules), ""
        )
    return [*blocks, *[Paragraph(step)] * bool(step)]


def listed(header: list[str], rows: list[list[str]], text_columns: int) -> list[Block]:
    more = [Paragraph(f"That is the first {MOST_ROWS_LISTED} of {len(rows)} rows.")]
    return [
        Table(header, rows[:MOST_ROWS_LISTED], text_columns),
        *more * (len(rows) > MOST_ROWS_LISTED),
    ]


def versus(right: str, got: object) -> list[Block]:
    return [Paragraph(f"✓ {right}"), Paragraph(f"✗ Yours is {brief(float(np.asarray(got)), 6)}.")]


@steps_of.register
def _distance(stage: Distance, found: Attempt, stack: Stack) -> Steps:
    a, b = stage.arguments(found.case)
    right, name = brief(float(stage.answer(found.case)), 6), stage.settings.distance
    if name == "cosine":
        return [*versus(f"1 − cos(the angle between them) is {right}.", found.got)], ""
    parts = (a - b) ** 2 if name == "euclidean" else abs(a - b)
    rows = [
        [str(at), *map(brief, (a[at], b[at], a[at] - b[at], parts[at]))]
        for at in used_features(found.case)
    ]
    header = ["feature", "a", "b", "a − b", "squared" if name == "euclidean" else "its size"]
    root = f", and its square root is {right}" * (name == "euclidean")
    return [
        *listed(header, rows, 1),
        *versus(f"The last column adds up to {brief(parts.sum(), 6)}{root}.", found.got),
    ], ""


@steps_of.register
def _predict(stage: Predict, found: Attempt, stack: Stack) -> Steps:
    case, (sample,), k = found.case, first_wrong(found), stage.settings.k
    distances = stage.distances(case)[len(case.rows) + sample, : len(case.rows)]
    order, got = np.argsort(distances, kind="stable").tolist(), float(np.asarray(found.got)[sample])
    rows = [
        [
            str(row),
            place_of(case, case.rows[row]),
            str(case.y[row]),
            brief(distances[row]),
            "votes" * (place < k),
        ]
        for place, row in enumerate(order)
    ]
    right = listing(
        [str(each) for each in np.array(case.labels)[stage.possible(case)[sample]]], "or"
    )
    step = (
        f"{brief(got)} is none of the labels {listing([*map(str, case.labels)])}: is it a "
        "position, or a mean?"
    )
    if got in case.labels:
        among = got in case.y[order[:k]]
        step = "The first step that differs is " + (
            "the vote, or who takes part in it."
            if among
            else "finding the nearest rows, or the distances before that."
        )
    intro = Paragraph(
        f"Test row {sample} is at {place_of(case, case.test[sample])}. The training rows, "
        "nearest first:"
    )
    return [
        intro,
        *listed(["row", "at", "label", "distance", ""], rows, 2),
        *versus(f"{k}-NN predicts {right}.", got),
    ], step


@steps_of.register
def _scores(stage: RowScores, found: Attempt, stack: Stack) -> Steps:
    case, (row,), got = found.case, first_wrong(found), np.asarray(found.got)
    (different, same), scores = stage.nearest(case), stage.answer(case)
    marks = np.where(np.asarray(found.wrong), "✗", "✓").tolist()
    rows = [
        [
            str(at),
            place_of(case, case.rows[at]),
            str(case.y[at]),
            *map(brief, (different[at], same[at], scores[at], got[at])),
            marks[at],
        ]
        for at in range(len(got))
    ]
    others, guesses = stage.distances(case)[row], []
    for name, d, s in (
        ("s", np.full_like(others, different[row]), others),
        ("d", others, np.full_like(others, same[row])),
    ):
        guesses += [
            f"{name} were its distance to row {at}"
            for at in np.flatnonzero(np.isclose(stage.measure.score(d, s), got[row]))[:1]
        ]
    step = f"Row {row} would get your score if {listing(guesses, 'or')}." if guesses else ""
    return listed(["row", "at", "label", "d", "s", "score", "yours", ""], rows, 2), step


@steps_of.register
def _p_values(stage: PValues, found: Attempt, stack: Stack) -> Steps:
    case, (sample, column), got = found.case, first_wrong(found), np.asarray(found.got)
    right, total, own = stage.answer(case), len(case.rows) + 1, float(got[sample, column])
    different, same, scores = (each[sample, column].tolist() for each in stage.joined(case))
    before = np.append(
        RowScores(stage.settings).answer(replace(case, test=case.test[:0])), scores[-1]
    )
    below, tied, _ = (each[sample, column] for each in stage.ties(case))
    places, labels = [*case.rows, case.test[sample]], [*case.y, case.labels[column]]
    header, rows = ["row", "at", "label", "d", "s", "score", "≤ ◎'s?"], []
    for at, name in enumerate([*map(str, range(total - 1)), "◎"]):
        was = "" if np.isclose(before[at], scores[at]) else f" (was {brief(before[at])})"
        counts = "itself" if name == "◎" else "tie" if tied[at] else "yes" if below[at] else "no"
        rows.append(
            [
                name,
                place_of(case, places[at]),
                str(labels[at]),
                brief(different[at]),
                brief(same[at]),
                brief(scores[at]) + was,
                counts,
            ]
        )
    if stack and not program_with(stack).ranked_among:
        mistaken = stage.working(case).scoring(stack, column)
        theirs = np.append(mistaken.training[sample], mistaken.score[sample])
        if not np.allclose(theirs, scores):
            header.append("with the mistake")
            rows = [[*row, brief(score)] for row, score in zip(rows, theirs.tolist(), strict=True)]
    rank = round(right[sample, column] * total)
    marks = np.where(np.asarray(found.wrong), "✗", "✓")
    cells = [
        [
            str(at),
            str(case.labels[k]),
            brief(float(right[at, k]), 4),
            brief(float(got[at, k]), 4),
            str(marks[at, k]),
        ]
        for at, k in np.ndindex(got.shape)
    ]
    step = (
        f"Yours is no whole number over n + 1 = {total}, so the last step differs: what is "
        "counted, or what divides it."
    )
    if math.isfinite(own) and math.isclose(own * total, round(own * total), abs_tol=1e-4):
        step = (
            f"Yours is {round(own * total)}/{total}, so the division is right and the count is "
            "not. Print your "
            f"{total} scores for this case: the first that is not as above is where it goes "
            "wrong. If all agree, it is the counting."
        )
    return [
        *listed(["test row", "label", "right p-value", "yours", ""], cells, 0),
        Paragraph(
            f"Test row {sample}, ◎, joins with the label {case.labels[column]}, and all {total} "
            "samples are scored:"
        ),
        *listed(header, rows, 2),
        *versus(
            f"{rank} of the {total} scores {'is' if rank == 1 else 'are'} at most ◎'s, so p = "
            f"{rank}/{total} = {brief(rank / total, 6)}.",
            own,
        ),
    ], step


@steps_of.register
def _average(stage: AverageFalsePValue, found: Attempt, stack: Stack) -> Steps:
    case, got = found.case, float(np.asarray(found.got))
    true = true_cells(case.codes, len(case.labels))
    rows = [
        [
            str(at),
            str(label),
            *(
                f"({brief(p, 4)})" if is_true else brief(p, 4)
                for p, is_true in zip(case.rows[at], true[at], strict=True)
            ),
        ]
        for at, label in enumerate(case.y)
    ]
    false = case.rows[~true]
    divisor, step = false.sum() / got if got else 0.0, ""
    if divisor >= 1 and math.isclose(divisor, round(divisor)):
        step = (
            f"That sum divided by {round(divisor)} gives yours, so the division may be what "
            "differs."
        )
    right = (
        "Leave out the true labels' p-values, in brackets. The rest add up to "
        f"{brief(false.sum(), 6)}, so the mean of {counted(len(false), 'false p-value')} is "
        f"{brief(false.mean(), 6)}."
    )
    return [
        *listed(["test row", "true label", *(f"p({label})" for label in case.labels)], rows, 0),
        *versus(right, got),
    ], step
