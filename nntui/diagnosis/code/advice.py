"""What a right function could still do better: the edge cases, and its speed."""

import math
import time
from collections.abc import Iterator

import numpy as np

from nntui.diagnosis.code.attempts import attempt
from nntui.diagnosis.code.cases import Case, Random, Shape
from nntui.diagnosis.code.running import Function, call
from nntui.diagnosis.code.stages import Stage
from nntui.engine.arrays import Floats
from nntui.text import brief

LONG_ENOUGH, MOST_ROWS, SEVERAL = 0.05, 1300, 6  # seconds; training rows; test rows
PATIENCE, MOST_CALLS = 2.0, 200
GROWTH = {
    0.5: "hardly grows with n",
    1.3: "grows about as n",
    1.6: "grows between n and n²",
    2.7: "grows about as n²",
    math.inf: "grows as n³, or faster",
}


def edge_case_advice(function: Function, stage: Stage, shape: Shape) -> Iterator[str]:
    """The course's data never meet these, so they fail nothing."""
    if stage.name not in ("scores", "p_values"):
        return
    labels = shape.label_sets[0]
    y, places = np.repeat(labels, 3), np.arange(1.0, 3 * len(labels) + 1) ** 2

    def handles(kept: slice, places: Floats) -> bool:
        values = np.ones((len(places) + 1, shape.width or 2))
        values[:, 0] = [*places, 2]
        case = Case(
            values[:-1][kept], y[kept], values[len(y) : len(y) + (stage.name == "p_values")], labels
        )
        return not attempt(function, stage, case, PATIENCE).fault

    if not handles(np.s_[2:], places):
        yield (
            "A class with one member has no other of its own, so s is ∞. Your function does not "
            "treat it so. Iris and ionosphere never have such a class."
        )
    places[[1, 3]] = places[0]
    if stage.measure.name == "ratio" and not handles(np.s_[:], places):
        yield zero_over_zero_advice(stage)


def zero_over_zero_advice(stage: Stage) -> str:
    return (
        "Where copies of a sample have two labels, d/s is 0/0. Your function does not score "
        f"that as {brief(stage.measure.zero_over_zero)}. Any fixed choice is valid, but nan "
        "is not: decide on one and give your reason. zero_over_zero= tells check_code."
    )


def speed_advice(function: Function, stage: Stage, shape: Shape) -> Iterator[str]:
    if not stage.each:
        return
    tested, labels = "X_test" in stage.parameters, shape.label_sets[-1]

    def seconds(count: int, tests: int = 1, least: float = 0.0) -> float:
        """The processor's time, which other programs do not disturb, over enough calls to tell."""
        values = Random(count).normal(size=(count + tests * tested, shape.width or 4))
        arguments = stage.arguments(
            Case(values[:count], np.resize(labels, count), values[count:], labels)
        )
        start = time.thread_time()
        for calls in range(1, MOST_CALLS):  # noqa: B007 - it divides below
            if call(function, arguments, PATIENCE).error:
                return math.nan
            if (spent := time.thread_time() - start) >= least:
                break
        return spent / calls

    count = 4 * max(10, stage.settings.k + 1)
    while seconds(count) < LONG_ENOUGH / 2 and 2 * count <= MOST_ROWS:
        count *= 2
    before, now = (seconds(each, 1, LONG_ENOUGH) for each in (count // 4, count))
    if not (before > 0 and now > 0):
        return
    power = math.log(now / before, 4)
    yield (
        f"Its time {next(words for most, words in GROWTH.items() if power < most)}: "
        f"{brief(1000 * before, 1)} ms on {count // 4:,} rows, and {brief(1000 * now, 1)} ms on "
        f"{count:,}."
    )
    if stage.name != "p_values":
        return
    if (several := seconds(count, SEVERAL, LONG_ENOUGH) / now) < SEVERAL / 2:
        yield "Further test rows cost it little, which is what an efficient predictor does."
    elif several > SEVERAL / 2 and power > 1.2:
        yield (
            "Each test row costs about as much as the first, so it starts again for each. The "
            "distances within the training set can be measured once, which earns the extra "
            "mark for efficiency: nntui lessons open efficiency"
        )
