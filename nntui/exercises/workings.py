"""The right working for each of the small steps, beside what the function returned."""

import math

import numpy as np

from nntui.diagnosis.code.attempts import Attempt
from nntui.diagnosis.code.cases import Case
from nntui.diagnosis.code.picture import place_of
from nntui.diagnosis.code.workings import Steps, listed, steps_of, versus
from nntui.diagnosis.mistakes import Stack
from nntui.engine.arrays import Floats
from nntui.exercises.stages import DAndS, ErrorRate, KNearest, PValue, Ratio
from nntui.report.blocks import Block, Paragraph
from nntui.text import brief, counted, listing


def _neighbours(case: Case, distances: Floats, notes: dict[int, str]) -> list[Block]:
    labelled = len(case.labels) > 1
    rows = [
        [
            *(str(at), place_of(case, case.rows[at])),
            *(str(case.y[at]) * labelled, brief(distances[at]), notes.get(at, "")),
        ]
        for at in range(len(case.rows))
    ]
    return listed(["row", "at", "label" * labelled, "distance", ""], rows, 2)


@steps_of.register
def _k_nearest(stage: KNearest, found: Attempt, stack: Stack) -> Steps:
    case, got = found.case, np.ravel(np.asarray(found.got))
    across, right = stage.across(case), stage.answer(case).ravel().tolist()
    step = ""
    if len({*got.tolist()}) < len(got):
        step = "A row can be chosen only once."
    elif np.allclose(np.sort(got), across[right]):
        step = "Yours equals the distance. The answer is the row's position in X_train."
    return [
        *_neighbours(case, across, dict.fromkeys(right, "← nearest")),
        Paragraph(f"✓ The answer is {listing([*map(str, right)])}."),
        Paragraph(f"✗ Yours is {listing([*map(brief, got)])}."),
    ], step


@steps_of.register
def _d_and_s(stage: DAndS, found: Attempt, stack: Stack) -> Steps:
    case, got, right = found.case, np.asarray(found.got), stage.answer(found.case)
    across, step = stage.distances(case)[case.number], ""
    same = (case.y == case.y[case.number]).astype(int)
    notes = {
        at: f"← {'ds'[side]}" for at, side in enumerate(same) if np.isclose(across[at], right[side])
    }
    if np.allclose(got[::-1], right):
        step = "They are the other way round: d comes first."
    elif got[1] == 0 < right[1]:
        step = "An s of 0 suggests that the row was taken as its own neighbour."
    elif right[1] == 0 < got[1]:
        step = "A duplicate is a real neighbour, at distance 0."
    return [
        *_neighbours(case, across, notes | {case.number: "row i"}),
        Paragraph(f"✓ d is {brief(right[0])} and s is {brief(right[1])}."),
        Paragraph(f"✗ Your d is {brief(got[0])} and your s is {brief(got[1])}."),
    ], step


@steps_of.register
def _error_rate(stage: ErrorRate, found: Attempt, stack: Stack) -> Steps:
    pairs = [*zip(*stage.arguments(found.case), strict=True)]
    rate, got = float(stage.answer(found.case)), float(np.asarray(found.got))
    errors = round(rate * len(pairs))
    slips = {1 - rate: "the accuracy", 100 * rate: "a percentage", errors: "the number of errors"}
    alike = [name for value, name in slips.items() if math.isclose(value, got)]
    rows = [[str(ours), str(true), "error" * bool(ours != true)] for ours, true in pairs]
    right = f"{counted(errors, 'error')} in {len(pairs)} is a rate of {brief(rate, 6)}."
    blocks = [*listed(["predicted", "true", ""], rows, 0), *versus(right, got)]
    return blocks, f"Is yours {listing(alike, 'or')}?" if alike else ""


@steps_of.register
def _ratio(stage: Ratio, found: Attempt, stack: Stack) -> Steps:
    (d, s), right = stage.arguments(found.case), float(stage.answer(found.case))
    why = ""
    if s == 0:
        why = "Nothing is more typical than an exact match in its own class alone."
    if d == s and right == 0:
        why = "Arithmetic gives no answer here, so we agree on 0."
    return versus(f"{brief(d)}/{brief(s)} scores {brief(right, 6)}.", found.got), why


@steps_of.register
def _p_value(stage: PValue, found: Attempt, stack: Stack) -> Steps:
    scores, right = found.case.rows[:, 0], float(stage.answer(found.case))
    rows = [[brief(each), "yes" if each <= scores[-1] else "no"] for each in scores]
    rows[-1][1], rank = "itself", round(right * len(scores))
    return [
        *listed(["score", "at most the last?"], rows, 0),
        *versus(f"p = {rank}/{len(scores)} = {brief(right, 6)}.", found.got),
    ], ""
