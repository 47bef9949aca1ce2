"""Inductive p-values by nearest neighbours, from the data."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.code.advice import PATIENCE, zero_over_zero_advice
from nntui.diagnosis.code.attempts import Attempt, attempt
from nntui.diagnosis.code.calibrated import Calibrated, swaps
from nntui.diagnosis.code.cases import Case, Random, Shape, random_case, real_case
from nntui.diagnosis.code.counting_mistakes import SCORING_MISTAKES, CountingRules, Part, counting
from nntui.diagnosis.code.running import Arguments, Function
from nntui.diagnosis.code.stages import CLOSE, Answer, JoinedScores, PValues
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack
from nntui.engine.arrays import Bools, Ints
from nntui.engine.class_distances import nearest_distances
from nntui.engine.conformal import inductive
from nntui.engine.distances import Points
from nntui.engine.splits import Split

RIGHT = CountingRules()


class SplitCase(Case):
    """The first `number` rows are the training set proper, and the rest the calibration set."""

    @staticmethod
    def of(case: Case, proper: Bools) -> "SplitCase":
        order = np.argsort(~proper, kind="stable")
        return SplitCase(case.rows[order], case.y[order], case.test, case.labels, int(proper.sum()))

    def with_rows(self, kept: Ints | Bools) -> "SplitCase":
        rest = replace(self, rows=self.rows[kept], y=self.y[kept])
        return SplitCase.of(rest, rows_in(self, "proper")[kept])


def rows_in(case: Case, part: Part) -> Bools:
    proper = np.arange(len(case.rows)) < case.number
    return {"proper": proper, "calibration": ~proper, "all": proper | ~proper}[part]


class InductivePValues(Calibrated, PValues):
    name, lesson = "inductive_p_values", "inductive"
    parameters = ("X_proper", "y_proper", "X_cal", "y_cal", "X_test")
    mistakes = (
        *SCORING_MISTAKES,
        *counting(
            "Count the calibration scores that are ≤ the test score if high means typical, as "
            "with d/s, and those that are ≥ it if high means strange, as with s/d."
        ),
    )

    def arguments(self, case: Case) -> Arguments:
        at = case.number
        return case.rows[:at], case.y[:at], case.rows[at:], case.y[at:], case.test

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        if stack:
            rules = CountingRules(**swaps(stack))
            scores = self.joined(case, rules).scores
            classmates = np.array(case.labels)[:, None] == case.y[rows_in(case, rules.ranked)]
            among = classmates if rules.label_conditional else True
            return rules.p_values(scores[..., :-1], scores[..., -1:], among)
        train, test = (Points.of(each, self.settings.distance) for each in (case.rows, case.test))
        split = Split(*np.split(np.arange(len(case.rows)), [case.number]))
        calibration = inductive.calibrate(train, case.codes, len(case.labels), split)
        return inductive.rank(calibration, test, self.measure).ranks.p_values()

    def joined(self, case: Case, rules: CountingRules = RIGHT) -> JoinedScores:
        """The calibration samples, then the test sample."""
        count, distances = len(case.rows), self.distances(case)
        if not rules.own_neighbour:
            np.fill_diagonal(distances, np.inf)
        ranked = np.flatnonzero(rows_in(case, rules.ranked))
        usable = np.zeros((len(ranked) + 1, count + 1), bool)
        usable[:-1] = np.append(rows_in(case, rules.against), rules.test_joins)
        usable[-1, :-1] = rows_in(case, rules.test_against)
        found = np.empty((2, *self.shape(case), len(ranked) + 1))
        for sample, label in np.ndindex(self.shape(case)):
            rows, columns = (np.append(each, count + sample) for each in (ranked, np.arange(count)))
            own = np.append(np.where(rules.postulated_for_all, label, case.codes[ranked]), label)
            apart = np.where(usable, distances[np.ix_(rows, columns)], np.inf)
            found[:, sample, label] = nearest_distances(apart, own, np.append(case.codes, label))
        return JoinedScores(found[0], found[1], self.measure.score(*found))

    def gives(self, stack: Sequence[Mistake], found: Attempt) -> bool:
        """Where a tie rests on square roots, the function's floats may have broken it."""
        if found.got is None:
            return True
        different, _, scores = self.joined(found.case, CountingRules(**swaps(stack)))
        tied = np.isclose(scores, scores[..., -1:]) & (different != different[..., -1:])
        in_doubt = tied.any(axis=2) & (self.distances(found.case) % 1).any()
        answer = self.answer(found.case, frozenset(stack))
        return bool((np.isclose(found.got, answer, CLOSE, CLOSE) | in_doubt).all())

    def random(self, number: int, shape: Shape) -> Case:
        case = random_case(number, shape, 4, 2, True)
        proper = Random(number).rand(len(case.rows)) < 0.5
        for label in case.labels:  # two in each part, so that even a wrong program finds an s
            proper[np.flatnonzero(case.y == label)[:4]] = True, True, False, False
        return SplitCase.of(case, proper)

    def real(self, name: str, count: int, tests: int) -> Case:
        case = real_case(name, count, tests)
        return SplitCase.of(case, np.arange(len(case.rows)) % 3 > 0)

    def is_fair(self, case: Case) -> bool:
        """Both parts have every label, so either may supply the columns."""
        parts = np.split(case.y, [case.number])
        return all({*part.tolist()} == {*case.labels} for part in parts) and super().is_fair(case)

    def advice(self, function: Function, shape: Shape) -> Iterator[str]:
        labels = shape.label_sets[0]
        count, values = 2 * len(labels), np.ones((4 * len(labels) + 1, shape.width or 2))
        values[:-1, 0] = np.arange(1, len(values)) ** 2
        values[[1, count]] = values[0]  # copies with two labels, under a calibration and a test row
        case = SplitCase(values[:-1], np.tile(labels, 4), values[-1:], labels, count)
        if self.measure.name == "ratio" and attempt(function, self, case, PATIENCE).fault:
            yield zero_over_zero_advice(self)
