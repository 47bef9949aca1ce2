"""Why a function fails: a known mistake, another setting, or what its failures have in common."""

import math
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.code.attempts import Attempt, Fault
from nntui.diagnosis.code.calibrated import Calibrated
from nntui.diagnosis.code.cases import Case
from nntui.diagnosis.code.stages import (
    AS_GOOD_AS_INFINITE,
    CLOSE,
    AverageFalsePValue,
    Predict,
    PValues,
    RowScores,
    Stage,
)
from nntui.diagnosis.mistakes import ALL_FORMS, Stack, in_order, program_with, stacks_of
from nntui.diagnosis.search import likeliest_first
from nntui.engine.arrays import Floats
from nntui.engine.distances import DISTANCES
from nntui.engine.measures import MEASURES
from nntui.errors import InputError

MOST_COMPARED, DEEPEST_STACK = 8, 2
BY_CHANCE = 0.01
OTHER_SETTINGS: dict[str, Iterable[object]] = {
    "distance": DISTANCES,
    "measure": MEASURES,
    "k": (1, 3, 5),
}
# Beside a stage's own rules.
MORE_RULES = {
    "distance": ("columns",),
    "predict": ("columns", "voters", "returned"),
    "scores": ("columns",),
    "p_values": ("columns", "ranked_among"),
    "average_false_p_value": ("below_epsilon",),
}
SOME_FEATURES = {
    "the first feature alone": np.s_[:1],
    "the last feature alone": np.s_[-1:],
    "all the features but the last": np.s_[:-1],
    "all the features but the first": np.s_[1:],
}


def _gives(stage: Stage, stack: Stack, each: Attempt) -> bool:
    assert each.got is not None
    stack = frozenset(mistake for mistake in stack if mistake.concerns(each.case.dataset))
    if stage.name == "predict":  # a tie may have gone either way
        possible = stage.working(each.case).predictable(stack, stage.settings.k)
        given = each.got[:, None] == each.case.labels
        return bool((possible & np.c_[given, ~given.any(axis=1)]).any(axis=1).all())
    if (rules := program_with(stack)).below_epsilon:
        table, true = each.case.rows, rules.taken_as_true(each.case.dataset, each.case.codes)
        answer = rules.summands(table)[rules.added(table, true)].sum() / rules.divisor(true)
    else:
        answer = stage.answer(each.case, stack)
    infinite = (answer == np.inf) & (each.got >= AS_GOOD_AS_INFINITE)
    return bool((np.isclose(each.got, answer, 10 * CLOSE, CLOSE) | infinite).all())


def _evidence(stage: Stage, attempts: Sequence[Attempt]) -> list[Attempt]:
    """Failures, then some passes, on which floats leave no doubt of what a program would give."""
    usable = [
        each
        for each in attempts
        if each.got is not None and (not stage.holds_samples or each.case.is_plain)
    ]
    failed, passed = (
        [each for each in usable if (each.fault == "value") is wanted] for wanted in (True, False)
    )
    return [*failed[:2], *failed[2:][-MOST_COMPARED:], *passed[-MOST_COMPARED:]] if failed else []


def _is_tried(mistake: Mistake) -> bool:
    """`other_job` tells of the Manhattan distance, and of the setting that allows it."""
    return not mistake.needs_sign and mistake.id != "manhattan_distance"


def known_mistakes(stage: Stage, attempts: Sequence[Attempt]) -> list[Mistake]:
    """The fewest that give exactly what the function returned."""
    if isinstance(stage, Calibrated):
        return stage.known_mistakes(attempts)
    evidence = _evidence(stage, attempts)
    rules = *stage.rules, *MORE_RULES.get(stage.name, ())
    suspects = frozenset(each for each in ALL_FORMS if each.rule in rules and _is_tried(each))
    if stage.measure.name != "ratio":  # their wording is about d/s
        suspects = frozenset(each for each in suspects if each.rule != "operands")
    for size in range(1, DEEPEST_STACK + 1) if evidence else ():
        for stack in likeliest_first(stacks_of(suspects, size)):
            if all(_gives(stage, stack, each) for each in evidence):
                return in_order(stack)
    return []


def other_job(stage: Stage, attempts: Sequence[Attempt]) -> str:
    """A sentence, if the function is right for other settings or on only some of the features."""
    failed = [each for each in attempts if each.fault == "value"]
    passed = [each for each in attempts if not each.fault]
    evidence = [*failed[:2], *failed[2:][-MOST_COMPARED:], *passed[-3 * MOST_COMPARED :]]

    def fits(other: Stage, change: Callable[[Attempt], tuple[Case, Floats]]) -> bool:
        with suppress(InputError):
            pairs = [(case, got) for case, got in map(change, evidence) if other.is_fair(case)]
            return len(pairs) > len(evidence) / 2 and not any(
                other.wrong(*each).any() for each in pairs
            )
        return False

    def returned(each: Attempt) -> Floats:
        return np.asarray(each.got)

    if not stage.holds_samples or len(failed) < 3:
        return ""
    for name, values in OTHER_SETTINGS.items():
        for value in values:
            if fits(
                type(stage)(stage.settings.updated({name: value})),
                lambda each: (each.case, returned(each)),
            ):
                remedy = "" if stage.fixed else " If you meant that, pass it to check_code."
                return f"It returns just what {name}={value!r} would.{remedy}"
    for which, columns in SOME_FEATURES.items():

        def narrowed(each: Attempt, columns: slice = columns) -> tuple[Case, Floats]:
            kept = np.zeros(each.case.rows.shape[1])
            kept[columns] = 1
            return each.case.with_values(each.case.values * kept), returned(each)

        if fits(stage, narrowed):
            return f"It returns just what {which} would give."
    if stage.name in ("distance", "scores") and fits(
        stage, lambda each: (each.case, np.sqrt(np.abs(returned(each))))
    ):
        return "It returns the square of the right answer, so a square root is missing."
    if isinstance(stage, PValues) and fits(stage, lambda each: (each.case, _by_label(each))):
        order = f"np.unique({stage.parameters[1]})"
        return f"The p-values are right, but their columns are not in the order of {order}."
    return ""


def _by_label(each: Attempt) -> Floats:
    """The columns put in order, as if they had been in order of their labels' first appearance."""
    return np.asarray(each.got)[:, np.argsort([*dict.fromkeys(each.case.y.tolist())])]


def _traits(stage: Stage, case: Case) -> dict[str, Any]:
    """Each holds of a whole case, or of single entries of its answer."""
    values, shape = case.values, stage.shape(case)
    traits: dict[str, Any] = {}
    if shape and stage.answers_by_row:
        rows = np.indices(shape)[0]
        what = "test row" if len(case.test) else "row"
        traits[f"It is right for the first {what} only."] = rows > 0
        traits[f"It is right for the last {what} only."] = rows < shape[0] - 1
        traits[f"It goes wrong only for the last {what}."] = rows == shape[0] - 1
        traits[f"It goes wrong only for the first {what}."] = rows == 0
    if isinstance(stage, PValues) and not isinstance(stage, Calibrated):
        before = RowScores(stage.settings).answer(replace(case, test=case.test[:0]))
        changed = ~np.isclose(stage.joined(case).scores[..., :-1], before)
        traits["It is right until a training score changes."] = changed.any(axis=2)
    if isinstance(stage, PValues):
        traits["It goes wrong only where scores tie."] = stage.ties(case)[1].sum(axis=2) > 1
        traits["It is right for the first label only."] = np.indices(shape)[1] > 0
    if isinstance(stage, Predict):
        across = np.sort(stage.distances(case)[len(case.rows) :, : len(case.rows)])
        ties = np.isclose(np.diff(across[:, : stage.settings.k + 1]), 0).any(axis=1)
        traits["It goes wrong only where neighbours are equally near."] = ties
    only = {"several test rows": len(case.test if stage.holds_samples else case.y) > 1}
    if stage.name != "distance":
        only |= {
            "the labels −1 and +1": case.labels == (-1, 1),
            "three labels": len(case.labels) == 3,
        }
    if isinstance(stage, AverageFalsePValue):
        only["a label that no test row has"] = len({*case.y.tolist()}) < len(case.labels)
        only["equal p-values in a row"] = any(len({*row}) < len(row) for row in values.tolist())
    elif not stage.holds_samples:
        return {}
    else:
        only |= {
            "duplicates": case.duplicates > 0,
            "several features": values.shape[1] > 1,
            "fractional values": bool((values % 1).any()),
            "large values": bool(np.abs(values).max() > 100),
            "negative values": bool((values < 0).any()),
        }
    return traits | {f"It goes wrong only with {what}.": holds for what, holds in only.items()}


def shared_traits(stage: Stage, attempts: Sequence[Attempt], fault: Fault) -> list[str]:
    """What every failure has, where so many would hardly have it by chance. The rarest first."""
    shares: dict[str, list[float]] = {}
    chances: dict[str, float] = {}
    for each in attempts:
        wrong = each.wrong if fault == "value" else None
        for trait, holds in _traits(stage, each.case).items():
            if wrong is None and np.ndim(holds):
                continue
            shares.setdefault(trait, []).append(float(np.mean(holds)))
            if each.fault == fault:
                always = np.all(holds if wrong is None else holds | ~wrong)
                chances[trait] = chances.get(trait, 0) + (1 if always else -math.inf)
    share = {trait: float(np.mean(found)) for trait, found in shares.items()}
    telling = [
        trait for trait, count in chances.items() if count > 0 and share[trait] ** count < BY_CHANCE
    ]
    if any("test row only" in each for each in telling):
        telling = [each for each in telling if "several test rows" not in each]
    return sorted(telling, key=share.__getitem__)[:2]
