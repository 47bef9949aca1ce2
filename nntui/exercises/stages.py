"""The steps that are too small for `check_code` to offer."""

import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from nntui.diagnosis.code.cases import Case, Random, Shape, random_case, real_case
from nntui.diagnosis.code.running import Arguments
from nntui.diagnosis.code.simpler import parts_kept
from nntui.diagnosis.code.stages import CLOSE, Answer, RowScores, Stage
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack
from nntui.engine.arrays import Bools, Floats


class SmallStep(Stage):
    """No mistake in the catalogue is about these."""

    rules, cases, answers_by_row, returns = (), 200, False, "one number"

    def shape(self, case: Case) -> tuple[int, ...]:
        return np.shape(self.answer(case))

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        for each in (case, *super().simpler(case, shape)):
            if each.values.any() and len(each.rows) > 1:  # any less would teach nothing
                yield from (replace(each, number=number) for number in range(case.number + 1))


class KNearest(SmallStep):
    name, lesson, returns = "k_nearest", "k-neighbours", "k positions"
    parameters: ClassVar[tuple[str, ...]] = ("X_train", "x", "k")
    most = 5

    def arguments(self, case: Case) -> Arguments:
        return (case.rows, case.test[0], case.number)[: len(self.parameters)]

    def across(self, case: Case) -> Floats:
        return self.distances(case)[-1, :-1]

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.argsort(self.across(case), kind="stable")[: case.number]

    def wrong(self, case: Case, got: Floats) -> Bools:
        """Any choice among equally near rows is right."""
        if len(np.intersect1d(got, np.arange(len(case.rows)))) < got.size:
            return np.ones(got.shape, bool)
        across = self.across(case)
        chosen, least = np.sort(across[got.ravel().astype(int)]), np.sort(across)[: got.size]
        return np.asarray(~np.isclose(chosen, least, CLOSE, CLOSE / 10)).reshape(got.shape)

    def _unlabelled(self, case: Case, k: int) -> Case:
        return Case(case.rows, 0 * case.y, case.test[-1:], (0,), min(k, len(case.rows)))

    def random(self, number: int, shape: Shape) -> Case:
        return self._unlabelled(random_case(number, shape, 1, 2, True), number % self.most + 1)

    def real(self, name: str, count: int, tests: int) -> Case:
        return self._unlabelled(real_case(name, count, tests), self.most)

    def is_fair(self, case: Case) -> bool:
        return 1 <= case.number <= len(case.rows)


class Nearest(KNearest):
    name, parameters, lesson, returns = "nearest", ("X_train", "x"), "distance", "one position"
    most = 1

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return super().answer(case).reshape(())


class DAndS(SmallStep):
    name, parameters, lesson, returns = "d_and_s", ("X", "y", "i"), "ratio", "two numbers, d and s"

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y, case.number

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.array(RowScores(self.settings).nearest(case))[:, case.number]

    def random(self, number: int, shape: Shape) -> Case:
        case = super().random(number, shape)
        case = replace(case, number=Random(number).randint(len(case.rows)))
        return replace(case, y=case.y * 0 + 1) if number % 20 == 19 else case  # no other label

    def is_fair(self, case: Case) -> bool:
        return len(case.rows) > max(case.number, 1)


class OnNumbers(SmallStep):
    """Its case holds a column of numbers, and no samples."""

    holds_samples, each = False, 0

    def case_of(self, numbers: Answer, y: Answer | None = None) -> Case:
        rows = np.array(numbers, float)[:, None]
        return Case(rows, np.zeros(len(rows), int) if y is None else y, rows[:0], (0,))

    def real(self, name: str, count: int, tests: int) -> None:
        return None

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        return map(case.with_rows, parts_kept(len(case.rows)))

    def is_fair(self, case: Case) -> bool:
        return len(case.rows) >= 2


class ErrorRate(OnNumbers):
    name, parameters, lesson = "error_rate", ("predicted", "y_test"), "error-rate"

    def arguments(self, case: Case) -> Arguments:
        return case.rows[:, 0].astype(int), case.y

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.asarray(np.mean(case.rows[:, 0] != case.y))

    def random(self, number: int, shape: Shape) -> Case:
        labels = shape.label_sets[number % len(shape.label_sets)]
        return self.case_of(*Random(number).choice(labels, (2, 2 + number // 5)))


class Ratio(OnNumbers):
    name, parameters, lesson = "ratio", ("d", "s"), "edge-cases"
    PAIRS = (*itertools.product((3.0, 2.0, 0.0, np.inf, 0.001, 0.75, 5000.0), repeat=2),)
    cases = len(PAIRS)

    def arguments(self, case: Case) -> Arguments:
        return (*case.rows[:, 0].tolist(),)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return self.measure.score(*case.rows).reshape(())

    def wrong(self, case: Case, got: Floats) -> Bools:
        return ~np.isclose(got, self.answer(case), CLOSE, 0)

    def random(self, number: int, shape: Shape) -> Case:
        return self.case_of(np.array(self.PAIRS[number]))


class PValue(OnNumbers):
    name, parameters, lesson = "p_value", ("scores",), "p-values"

    def arguments(self, case: Case) -> Arguments:
        return (case.rows[:, 0],)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.asarray(np.mean(case.rows <= case.rows[-1]))

    def random(self, number: int, shape: Shape) -> Case:
        scores = [*range(6)] if number % 2 else [0, 0.25, 0.5, 1, 1.5, 40, np.inf]
        return self.case_of(Random(number).choice(np.array(scores), 2 + number // 10))
