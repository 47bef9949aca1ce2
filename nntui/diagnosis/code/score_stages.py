"""Inductive and cross-conformal p-values from any model's scores: the counting alone."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

import numpy as np

from nntui.diagnosis.code.calibrated import Calibrated, swaps
from nntui.diagnosis.code.cases import Case, Random, Shape, random_labels
from nntui.diagnosis.code.counting_mistakes import FOLD_MISTAKES, CountingRules, counting, negated
from nntui.diagnosis.code.running import Arguments
from nntui.diagnosis.code.simpler import parts_kept
from nntui.diagnosis.code.stages import Answer
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack
from nntui.engine.arrays import Floats, Ints


def _case_of(scores: Floats, folds: Ints, test: Floats) -> Case:
    """A column for each fold. A row has its score in its own fold's column, and 0 elsewhere."""
    labels = (*range(test.shape[1]),)
    return Case(np.where(folds[:, None] == labels, scores[:, None], 0.0), folds, test, labels)


def scores_of(case: Case) -> Floats:
    return np.asarray(case.rows.sum(axis=1))


class FromScores(Calibrated):
    """The inductive predictor counts as the cross-conformal one would with a single fold."""

    returns, holds_samples, each = "a p-value for each test row", False, 0
    fold_counts: ClassVar[tuple[int, ...]]

    def shape(self, case: Case) -> tuple[int, ...]:
        return (len(case.test),)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        rules, scores, own = CountingRules(**swaps(stack)), scores_of(case), case.test[:, case.y]
        if rules.folds == "averaged":
            each = [rules.p_values(scores, own, case.y == fold) for fold in case.labels]
            return np.asarray(np.mean(each, axis=0))
        if rules.folds == "pooled":
            own = case.test.mean(axis=1, keepdims=True)
        if rules.folds == "one each":
            rules = rules._replace(counts_itself=len(case.labels))
        return rules.p_values(scores, own)

    def random(self, number: int, shape: Shape) -> Case:
        random, folds = Random(number), self.fold_counts[number % len(self.fold_counts)]
        count = 99 if number % 50 == 49 else folds + random.randint(1, 9)
        tests = random.randint(1, 5)
        # Like probabilities, with many ties or few, and like a decision function.
        low, high, over = ((0, 11, 10), (0, 101, 100), (-9, 10, 1))[random.randint(3)]
        scores, test = (random.randint(low, high, size) / over for size in (count, (tests, folds)))
        return _case_of(
            scores, random_labels(random, (*range(folds),), count, count // folds), test
        )

    def real(self, name: str, count: int, tests: int) -> None:
        return None

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        yield from (replace(case, test=case.test[kept]) for kept in parts_kept(len(case.test)))
        if len(case.labels) > min(self.fold_counts):
            rest = case.with_rows(case.y < case.labels[-1])
            yield _case_of(scores_of(rest), rest.y, case.test[:, :-1])
        yield from map(case.with_rows, parts_kept(len(case.rows)))
        places = np.unique(np.append(scores_of(case), case.test), return_inverse=True)[1] + 1.0
        scores, test = np.split(places, [len(case.rows)])
        yield _case_of(scores, case.y, test.reshape(case.test.shape))
        yield case.with_rows(np.argsort(case.y, kind="stable"))

    def is_fair(self, case: Case) -> bool:
        return len(case.rows) >= 2 and len({*case.y.tolist()}) == len(case.labels)


class InductiveFromScores(FromScores):
    name, parameters = "inductive_from_scores", ("calibration_scores", "test_scores")
    lesson, fold_counts = "inductive", (1,)
    mistakes = counting(negated("lambda scores, test: f(-scores, -test)"))

    def arguments(self, case: Case) -> Arguments:
        return scores_of(case), case.test[:, 0]


class CrossFromScores(FromScores):
    name, parameters = "cross_from_scores", ("scores", "folds", "test_scores")
    lesson, fold_counts = "cross", (2, 2, 3, 5)
    mistakes = (
        *FOLD_MISTAKES,
        *counting(negated("lambda scores, folds, test: f(-scores, folds, -test)")),
    )

    def arguments(self, case: Case) -> Arguments:
        return scores_of(case), case.y, case.test
