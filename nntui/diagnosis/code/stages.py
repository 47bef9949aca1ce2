"""What each stage's function is given, and which of its answers are right."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nntui.assignment.setups import Setup
from nntui.diagnosis.code.cases import Case, Random, Shape, random_case, real_case
from nntui.diagnosis.code.running import Arguments
from nntui.diagnosis.code.simpler import simpler_p_values, simpler_samples
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack, program_with
from nntui.diagnosis.program import RANK, SPLIT
from nntui.diagnosis.working import EXACT, Working
from nntui.engine.arrays import Bools, Floats
from nntui.engine.class_distances import nearest_distances, with_test_sample
from nntui.engine.conformal import full
from nntui.engine.distances import Points
from nntui.engine.measures import Measure
from nntui.engine.voting import possible_predictions
from nntui.methods.conformal.settings import ConformalSettings

Answer = NDArray[Any]
CLOSE = 1e-5  # leaves room for float32
AS_GOOD_AS_INFINITE = 999


class Stage(ABC):
    name: ClassVar[str]
    parameters: ClassVar[tuple[str, ...]]
    returns: ClassVar[str]
    lesson: ClassVar[str]
    rules: ClassVar[tuple[str, ...]]  # those of a `Program` that the function holds
    cases: ClassVar[int] = 320
    each: ClassVar[int] = 1  # the fewest rows of every label that the assignment can give
    holds_samples: ClassVar[bool] = True  # whether a case's rows are points
    answers_by_row: ClassVar[bool] = True  # whether an answer's first axis runs over the rows

    def __init__(self, settings: ConformalSettings, fixed: bool = False) -> None:
        self.settings, self.measure = settings, settings.conformity
        self.fixed = fixed  # the student can choose neither the settings nor the signature

    @abstractmethod
    def arguments(self, case: Case) -> Arguments: ...

    @abstractmethod
    def shape(self, case: Case) -> tuple[int, ...]: ...

    @abstractmethod
    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        """What a program with these mistakes returns."""

    def understood(self, case: Case, got: Floats) -> Floats:
        """What the function returned, in the layout of `answer` if it clearly means that."""
        return got

    def wrong(self, case: Case, got: Floats) -> Bools:
        return ~np.isclose(got, self.answer(case), CLOSE, CLOSE / 10)

    def random(self, number: int, shape: Shape) -> Case:
        return random_case(
            number, shape, self.each, self.settings.k + 1, "X_test" in self.parameters
        )

    def real(self, name: str, count: int, tests: int) -> Case | None:
        return real_case(name, count, tests * ("X_test" in self.parameters))

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        return simpler_samples(case, shape)

    def is_fair(self, case: Case) -> bool:
        """Whether the assignment could ask for this, so that a wrong answer is a bug."""
        if self.settings.distance == "cosine" and not case.values.any(axis=1).all():
            return False
        return bool(np.bincount(case.codes, minlength=len(case.labels)).min() >= self.each)

    def distances(self, case: Case) -> Floats:
        """Between all the rows, the test rows last."""
        points = Points.of(case.values, self.settings.distance)
        return points.distances_to(points)

    def working(self, case: Case) -> Working:
        return Working(case.dataset, Setup(0), self.settings)


class Distance(Stage):
    name, parameters, returns, lesson = "distance", ("a", "b"), "one number", "distance"
    rules, each = ("distances",), 0

    def arguments(self, case: Case) -> Arguments:
        return case.rows[0], case.test[0]

    def shape(self, case: Case) -> tuple[int, ...]:
        return ()

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.asarray(self.working(case).parts(stack).distances[0, 0])

    def random(self, number: int, shape: Shape) -> Case:
        case = random_case(number, shape, 1, 2, True)
        return replace(case.with_rows(np.arange(1)), test=case.test[-1:])

    def real(self, name: str, count: int, tests: int) -> Case:
        case = real_case(name, count, tests)
        return replace(case.with_rows(np.array([-1])), test=case.test[-1:])


class Predict(Stage):
    name, parameters = "predict", ("X_train", "y_train", "X_test")
    returns, lesson, rules = "a label for each test row", "k-neighbours", ("distances",)

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y, case.test

    def shape(self, case: Case) -> tuple[int, ...]:
        return (len(case.test),)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return np.array(case.labels)[self.working(case).predicted(stack, self.settings.k)]

    def possible(self, case: Case) -> Bools:
        """Shape (m, labels): what any choice among tied neighbours or votes may predict."""
        across = self.distances(case)[len(case.rows) :, : len(case.rows)]
        return possible_predictions(
            across + CLOSE / 10, case.codes, len(case.labels), self.settings.k, CLOSE
        )

    def wrong(self, case: Case, got: Floats) -> Bools:
        return np.asarray(~np.any(self.possible(case) & (got[:, None] == case.labels), axis=1))

    def is_fair(self, case: Case) -> bool:
        return super().is_fair(case) and len(case.rows) > self.settings.k


class RowScores(Stage):
    name, parameters, returns, lesson = "scores", ("X", "y"), "a score for each row", "ratio"
    rules, each = ("distances", "usable", "own_distance", "operands", "edge_cases"), 2

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y

    def shape(self, case: Case) -> tuple[int, ...]:
        return (len(case.rows),)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        return self.working(case).training_scores(stack)

    def nearest(self, case: Case) -> tuple[Floats, Floats]:
        distances = self.distances(case)
        np.fill_diagonal(distances, np.inf)
        return nearest_distances(distances, case.codes, case.codes)

    def wrong(self, case: Case, got: Floats) -> Bools:
        nearest = self.nearest(case)
        scores = self.measure.score(*nearest)
        scale = self.distances(case).max() if self.measure.name == "difference" else 0.1
        large = max(AS_GOOD_AS_INFINITE, scores.max(where=scores < np.inf, initial=0))
        close = np.isclose(got, scores, 10 * CLOSE, CLOSE * scale)
        return ~np.where(scores == np.inf, got >= large, close)

    def is_fair(self, case: Case) -> bool:
        return super().is_fair(case) and not _meets_zero_over_zero(
            self.measure, *self.nearest(case)
        )


class JoinedScores(NamedTuple):
    """Shapes (m, labels, n + 1): all the samples under each postulate, the test sample last."""

    different: Floats
    same: Floats
    scores: Floats


class PValues(Stage):
    name, lesson = "p_values", "p-values"
    parameters: ClassVar[tuple[str, ...]] = ("X_train", "y_train", "X_test")
    returns = "a row for each test sample and a column for each label"
    rules, cases, each = ("distances", *RANK[len(SPLIT) :]), 160, 2

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y, case.test

    def shape(self, case: Case) -> tuple[int, ...]:
        return len(case.test), len(case.labels)

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        if stack:
            ranks, total = self.working(case).ranks(stack)
            return np.asarray(ranks[EXACT] / total)
        train, test = (Points.of(each, self.settings.distance) for each in (case.rows, case.test))
        training = full.prepare(train, case.codes, len(case.labels))
        return full.rank(training, test, self.measure).ranks.p_values()

    def joined(self, case: Case) -> JoinedScores:
        count, distances = len(case.rows), self.distances(case)
        np.fill_diagonal(distances, np.inf)
        before = nearest_distances(distances[:count, :count], case.codes, case.codes)
        across, found = distances[count:, :count], []
        for label in range(len(case.labels)):
            own = np.array(nearest_distances(across, np.array([label]), case.codes))
            after = with_test_sample(*before, across, case.codes == label)
            found.append(np.concatenate([after, own[..., None]], axis=2))
        different, same = np.stack(found, axis=2)
        return JoinedScores(different, same, self.measure.score(different, same))

    def ties(self, case: Case) -> tuple[Bools, Bools, Bools]:
        """The scores that are lower, that tie, and that tie in any program's floats."""
        different, same, scores = self.joined(case)
        scale = self.distances(case).max() if self.measure.name == "difference" else 0.1
        tied = np.isclose(scores, scores[..., -1:], CLOSE, CLOSE * scale)
        same_d = (different == different[..., -1:]) | (self.measure.name == "same")
        same_s = (same == same[..., -1:]) | (self.measure.name == "different")
        zero = (scores == 0) & (self.measure.name == "ratio")
        certain = (
            tied & (same_d & same_s | zero) & (case.is_plain and self.settings.distance != "cosine")
        )
        certain[..., -1] = True
        return (scores < scores[..., -1:]) & ~tied, tied, certain

    def wrong(self, case: Case, got: Floats) -> Bools:
        ties = self.ties(case)
        (below, tied, certain), total = np.sum(ties, axis=3), ties[0].shape[2]
        nearest = np.clip(np.rint(got * total), below + certain, below + tied)
        return np.asarray(~np.isclose(got, nearest / total, 0, CLOSE / 10))

    def is_fair(self, case: Case) -> bool:
        return super().is_fair(case) and not _meets_zero_over_zero(
            self.measure, *self.joined(case)[:2]
        )


class AverageFalsePValue(Stage):
    name, parameters = "average_false_p_value", ("P", "y_test", "labels")
    returns, lesson, rules, each = "one number", "false-p-value", ("true_columns", "average"), 0
    holds_samples = False

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y, np.array(case.labels)

    def shape(self, case: Case) -> tuple[int, ...]:
        return ()

    def answer(self, case: Case, stack: Stack = NO_MISTAKES) -> Answer:
        rules = program_with(stack)
        true = rules.taken_as_true(case.dataset, case.codes)
        ranks = np.unique(case.rows, return_inverse=True)[1].reshape(case.rows.shape)
        return np.asarray(case.rows[rules.average.cells(ranks, true)].sum() / rules.divisor(true))

    def random(self, number: int, shape: Shape) -> Case:
        random, labels = Random(number), shape.label_sets[number % len(shape.label_sets)]
        count, total = (
            random.randint(1, 8 if number % 50 < 49 else 60),
            random.choice([10, 10, 113]),
        )
        highest = random.choice([total, total, 4])  # small p-values tie, and fall below ε
        table = random.randint(1, highest + 1, (count, len(labels))) / total
        return Case(table, random.choice(labels, count), table[:0], labels)

    def real(self, name: str, count: int, tests: int) -> Case:
        case = real_case(name, count, tests)
        table = PValues(self.settings).answer(case)
        truth = Predict(self.settings).answer(case)
        return Case(table, truth, table[:0], case.labels)

    def simpler(self, case: Case, shape: Shape) -> Iterator[Case]:
        return simpler_p_values(case)

    def is_fair(self, case: Case) -> bool:
        return bool((case.rows > 0).all() and (case.rows <= 1).all())


class AverageOverListedLabels(AverageFalsePValue):
    """For code that takes the labels as a list, and so may call `labels.index`."""

    def arguments(self, case: Case) -> Arguments:
        return case.rows, case.y, [*case.labels]


def _meets_zero_over_zero(measure: Measure, different: Floats, same: Floats) -> bool:
    return measure.name == "ratio" and bool(((different == 0) & (same == 0)).any())
