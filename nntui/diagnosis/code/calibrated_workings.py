"""The right working for a failing case that has a calibration set."""

import math

import numpy as np

from nntui.diagnosis.code.attempts import Attempt
from nntui.diagnosis.code.inductive_stage import InductivePValues
from nntui.diagnosis.code.interval_stage import ON_PAPER, Intervals, k_of
from nntui.diagnosis.code.picture import place_of
from nntui.diagnosis.code.score_stages import FromScores, scores_of
from nntui.diagnosis.code.workings import Steps, first_wrong, listed, steps_of, versus
from nntui.diagnosis.mistakes import Stack
from nntui.engine.arrays import Bools
from nntui.engine.conformal.intervals import Calibration
from nntui.report.blocks import Block, Paragraph
from nntui.text import brief


def _answers(below: Bools, tied: Bools) -> list[str]:
    return [*np.where(tied, "tie", np.where(below, "yes", "no")).tolist()]


def _counted(answers: list[str], got: float) -> list[Block]:
    count, size = len(answers) - answers.count("no"), len(answers)
    p_value = brief((count + 1) / (size + 1), 6)
    return versus(
        f"{count} of the {size} scores {'is' if count == 1 else 'are'} at most the test score. "
        f"With 1 for itself, p = ({count} + 1)/({size} + 1) = {p_value}.",
        got,
    )


@steps_of.register
def _inductive(stage: InductivePValues, found: Attempt, stack: Stack) -> Steps:
    case, at = found.case, first_wrong(found)
    sample, label = at[0], case.labels[at[1]]
    below, tied, _ = (each[at][:-1] for each in stage.ties(case))
    answers = _answers(below, tied)
    columns = (
        [*map(str, range(case.number, len(case.rows))), "◎"],
        [place_of(case, row) for row in (*case.rows[case.number :], case.test[sample])],
        [*map(str, case.y[case.number :]), str(label)],
        *([*map(brief, each[at].tolist())] for each in stage.joined(case)),
        [*answers, "itself"],
    )
    rows = [[*row] for row in zip(*columns, strict=True)]
    return [
        Paragraph(
            f"The calibration samples, and test row {sample}, ◎, with the label {label}, are each "
            "scored against the training set proper alone:"
        ),
        *listed(["row", "at", "label", "d", "s", "score", "≤ ◎'s?"], rows, 2),
        *_counted(answers, np.asarray(found.got)[at]),
    ], ""


@steps_of.register
def _from_scores(stage: FromScores, found: Attempt, stack: Stack) -> Steps:
    case, (sample,) = found.case, first_wrong(found)
    scores, own = scores_of(case), case.test[sample, case.y]
    answers, has_folds = _answers(scores < own, scores == own), len(case.labels) > 1
    header = ["fold", "score", "test score", "≤ the test score?"]
    rows = [
        [str(case.y[at]), brief(scores[at]), brief(own[at]), answers[at]]
        for at in np.lexsort((scores, case.y))
    ]
    first = 0 if has_folds else 1
    whose = "the test score from its own fold" if has_folds else "the test score"
    return [
        Paragraph(f"For test row {sample}, each score is compared with {whose}:"),
        *listed(header[first:], [row[first:] for row in rows], 0),
        *_counted(answers, np.asarray(found.got)[sample]),
    ], ""


@steps_of.register
def _intervals(stage: Intervals, found: Attempt, stack: Stack) -> Steps:
    case, (sample, _) = found.case, first_wrong(found)
    targets, predicted, test, epsilon = stage.arguments(case)
    calibration, count, k = Calibration.of(targets, predicted), len(targets), k_of(case)
    got, right = np.asarray(found.got)[sample], stage.answer(case)[sample]
    yours = np.isclose(calibration.scores, got[1] - test[sample]) & ~np.isclose(got, right).any()
    rows = [
        [
            str(place + 1),
            *map(brief, (targets[at], predicted[at], calibration.scores[place])),
            "← the k-th" if place + 1 == k else "← yours" * bool(yours[place]),
        ]
        for place, at in enumerate(calibration.order)
    ]
    near = count > ON_PAPER
    rank = (
        f"With c = {count} and ε = {epsilon}, k = ⌈(1 − ε)(c + 1)⌉ = ⌈{brief(1 - epsilon)} × "
        f"{count + 1}⌉ = ⌈{brief((1 - epsilon) * (count + 1))}⌉ = {k}."
    )
    half_width = calibration.half_width(epsilon)
    interval = (
        f"There are only {count} scores, so the interval is the whole line"
        if math.isinf(half_width)
        else f"Test row {sample} has ŷ = {brief(test[sample])}, so its interval is "
        f"{brief(test[sample])} ± {brief(half_width)}"
    )
    return [
        Paragraph(f"{rank} The calibration scores{' near there' * near}, from the smallest:"),
        *listed(
            ["rank", "y", "ŷ", "|y − ŷ|", ""], rows[max(k - 4, 0) : k + 3] if near else rows, 0
        ),
        Paragraph(f"✓ {interval}: from {brief(right[0])} to {brief(right[1])}."),
        Paragraph(f"✗ Yours is from {brief(got[0], 6)} to {brief(got[1], 6)}."),
    ], "The low end comes first." * bool(np.allclose(got[::-1], right))
