"""Inductive intervals, from any model's predictions."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.code.advice import PATIENCE
from nntui.diagnosis.code.attempts import Attempt, attempt
from nntui.diagnosis.code.calibrated import Calibrated, swaps
from nntui.diagnosis.code.cases import Case, Random, Shape
from nntui.diagnosis.code.interval_mistakes import (
    ASSIGNMENT_EPSILONS,
    ASSIGNMENT_ROWS,
    MISTAKES,
    ROUND_FIRST,
    IntervalRules,
)
from nntui.diagnosis.code.running import Arguments, Function
from nntui.diagnosis.code.simpler import parts_kept
from nntui.diagnosis.code.stages import Answer
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack
from nntui.engine.arrays import Floats
from nntui.engine.conformal.intervals import Calibration, rank_of

EPSILONS = (*ASSIGNMENT_EPSILONS, 0.1, 0.25, 0.4, 0.3, 0.01, 0.18, 0.45)
ON_PAPER, MOST_ROWS = 12, 150
ENDLESS = 1e6  # no case has a value above 1,000, so an end this far off stands for ∞


class IntervalCase(Case):
    """Rows hold y and ŷ; test rows, 0 and ŷ. `number` picks ε."""

    @staticmethod
    def of(residuals: Answer, predicted: Answer, test: Answer, number: int) -> "IntervalCase":
        rows = np.column_stack([(predicted + residuals).round(2), predicted]).astype(float)
        tests = np.column_stack([np.zeros(len(test)), test])
        return IntervalCase(rows, np.zeros(len(rows), int), tests, (0,), number)

    @staticmethod
    def plain(count: int, number: int) -> "IntervalCase":
        """The scores are 1 to c, so that a half-width is its own rank."""
        scores, test = np.arange(1, count + 1), np.array([20])
        if count > ON_PAPER:
            return IntervalCase.of(scores, np.zeros(count), 0 * test, number)
        residuals = np.roll(scores * (-1) ** (count - scores + 1), 1)
        return IntervalCase.of(residuals, np.full(count, 10), test, number)

    @property
    def is_edge_case(self) -> bool:
        return k_of(self) > len(self.rows)


def epsilon_of(case: Case) -> float:
    return EPSILONS[case.number]


def k_of(case: Case) -> int:
    return rank_of(epsilon_of(case), len(case.rows))


def _is_set(case: Case) -> bool:
    """Whether it has the assignment's sizes."""
    return len(case.rows) == ASSIGNMENT_ROWS and epsilon_of(case) in ASSIGNMENT_EPSILONS


def _floats_may_tip(epsilon: float, count: int) -> bool:
    """Whether a right formula, worked in floats, may be one place off."""
    k = rank_of(epsilon, count)
    if math.isclose(k, (1 - epsilon) * (count + 1)):
        return not (epsilon == 0.25 and count < 8)  # these are exact in binary
    return k / count * count != k  # as in a quantile at the level k/c


class Intervals(Calibrated):
    name, parameters = "intervals", ("y_cal", "predicted_cal", "predicted_test", "epsilon")
    returns, lesson, mistakes = "a low end and a high end for each test row", "intervals", MISTAKES
    holds_samples, each = False, 0

    def arguments(self, case: Case) -> Arguments:
        return case.rows[:, 0], case.rows[:, 1], case.test[:, 1], epsilon_of(case)

    def shape(self, case: Case) -> tuple[int, ...]:
        return len(case.test), 2

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        targets, predicted, test, epsilon = self.arguments(case)
        if not stack:
            return Calibration.of(targets, predicted).intervals(test, epsilon)
        half_width = IntervalRules(**swaps(stack)).half_width(targets - predicted, epsilon)
        return np.column_stack([test - half_width, test + half_width])

    def understood(self, case: Case, got: Floats) -> Floats:
        """Also the pair (lows, highs), and the whole line given once for all the test rows."""
        got = np.where(np.abs(got) >= ENDLESS, np.copysign(np.inf, got), got)
        if got.shape == (2,) and np.isinf(got).all():
            return np.tile(got, (len(case.test), 1))
        got = got[..., 0] if got.shape[2:] == (1,) else got
        return got.T if got.shape == (2, len(case.test)) else got

    def random(self, number: int, shape: Shape) -> Case:
        random = Random(number)
        count = random.randint(2, ON_PAPER if number % 3 else 45)
        choice = random.randint(len(EPSILONS))
        if number % 10 == 9:
            count, choice = ASSIGNMENT_ROWS, number // 10 % len(ASSIGNMENT_EPSILONS)
        unit = random.choice([1, 1, 0.01])
        sizes = random.permutation(3 * count)[:count] + 1
        if number % 4 == 0:  # ties, and perfect predictions
            sizes = random.randint(4, size=count)
        predicted = (random.randint(-20, 100, count + random.choice([1, 3, 4])) * unit).round(2)
        residuals = sizes * random.choice([-1, 1], count) * unit
        return IntervalCase.of(residuals, predicted[:count], predicted[count:], choice)

    def real(self, name: str, count: int, tests: int) -> None:
        return None

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        for count in (*range(2, min(len(case.rows), ON_PAPER)), len(case.rows)):
            yield from (IntervalCase.plain(count, number) for number in range(len(EPSILONS)))
        yield from (replace(case, test=row[None]) for row in case.test)
        yield from map(case.with_rows, parts_kept(len(case.rows)))

    def is_fair(self, case: Case) -> bool:
        """With two test rows, (lows, highs) could not be told from two intervals."""
        count = len(case.rows)
        if count < 2 or len(case.test) == 2:
            return False
        return _is_set(case) or not _floats_may_tip(epsilon_of(case), count)

    def shows(self, found: Attempt) -> bool:
        return found.fault in ("value", "raised")

    def gives(self, stack: Sequence[Mistake], found: Attempt) -> bool:
        rules, count = IntervalRules(**swaps(stack)), len(found.case.rows)
        if rules.shift and rules.place(rules.level(epsilon_of(found.case)), count) == count:
            return True  # the index is past the end but k is not, so a guard may go either way
        if rules.level is not float and _is_set(found.case):
            return True  # 1 − (1 − ε) is not quite ε, which may tip k
        if found.fault == "raised":
            return bool(np.isnan(self.answer(found.case, frozenset(stack))).all())
        return super().gives(stack, found)

    def remarks(self, attempts: Sequence[Attempt]) -> list[str]:
        faults = [each.fault for each in attempts if _is_set(each.case)]
        return [
            f"With {ASSIGNMENT_ROWS} calibration rows and ε of 5% or 20% its intervals are right, "
            "so your numbers for those sizes may not show this."
        ] * (bool(faults) and not any(faults))

    def advice(self, function: Function, shape: Shape) -> Iterator[str]:
        for count, number in np.ndindex(MOST_ROWS, len(EPSILONS)):
            if count < 2 or not _floats_may_tip(EPSILONS[number], count):
                continue
            case = IntervalCase.plain(count, number)
            if attempt(function, self, case, PATIENCE).fault:
                yield (
                    f"With {count} calibration rows and ε = {epsilon_of(case)}, k is exactly "
                    f"{k_of(case)}, but it does not take that score. Floats can land just beside "
                    f"a whole number: 1 - 0.18 is 0.8200000000000001. {ROUND_FIRST} With "
                    f"{ASSIGNMENT_ROWS} rows and ε of 5% or 20% it is right."
                )
                return
