"""Nearest Neighbour on one split, as a program with any stack of mistakes would work it."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from nntui.assignment.setups import Setup, as_in_old_iris
from nntui.datasets import Dataset
from nntui.diagnosis import program
from nntui.diagnosis.mistakes import Stack, program_with, swapping
from nntui.diagnosis.program import Span, Voters
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.conformal.predictions import true_cells
from nntui.engine.distances import Points
from nntui.engine.neighbours import neighbours_at, require_enough
from nntui.engine.scaling import scaled
from nntui.engine.splits import Split
from nntui.engine.voting import Vote, possible_predictions
from nntui.methods.conformal.settings import ConformalSettings

Result = TypeVar("Result")
Worker = TypeVar("Worker", bound="NeighbourWorking")
Stage = Callable[[Worker, Stack], Result]


class Parts(NamedTuple):
    dataset: Dataset
    split: Split
    train: Points
    test: Points
    labels: Ints  # of the training samples
    true: Bools  # (m, classes): each test sample's label
    distances: Floats  # (m, n)


@lru_cache(maxsize=128)
def _loaded(
    dataset: Dataset, old_iris: bool, stack: Stack, scale: str, distance: str
) -> tuple[Dataset, Points]:
    rules = program_with(stack)
    data = rules.columns(rules.values(rules.rows(as_in_old_iris(dataset) if old_iris else dataset)))
    return data, rules.distances(Points.of(scaled(data.features, scale), distance, data.features))


def shared(rules: tuple[str, ...]) -> Callable[[Stage[Worker, Result]], Stage[Worker, Result]]:
    """Work a stage once for all the stacks that agree on the rules that it rests on."""

    def decorate(stage: Stage[Worker, Result]) -> Stage[Worker, Result]:
        @wraps(stage)
        def remembered(self: Worker, stack: Stack) -> Result:
            relevant = stack & swapping(rules, self.dataset)
            if (stage, relevant) not in self.known:
                self.known[stage, relevant] = stage(self, relevant)
            result: Result = self.known[stage, relevant]
            return result

        return remembered

    return decorate


class NeighbourWorking:
    def __init__(
        self, dataset: Dataset, setup: Setup, method: ConformalSettings | None = None
    ) -> None:
        """`setup` gives the split, and the scaling, distance and measure unless `method` does."""
        method = method or setup.method
        self.dataset, self.setup, self.measure = dataset, setup, method.conformity
        self.metric = method.scale, method.distance
        self.classes = np.arange(len(dataset.classes))
        self.known: dict[object, Any] = {}

    @shared(program.SPLIT)
    def parts(self, stack: Stack) -> Parts:
        loading = stack & swapping(program.MEASURED, self.dataset)
        data, points = _loaded(self.dataset, self.setup.old_iris, loading, *self.metric)
        if (key := ("split", len(data))) not in self.known:  # other features are split alike
            self.known[key] = self.setup.split(data)
        split = program_with(stack).split(self.known[key])
        train, true = points[split.train], true_cells(data.labels[split.test], len(self.classes))
        test, labels = points[split.test], data.labels[split.train]
        return Parts(data, split, train, test, labels, true, test.distances_to(train))

    def _possible(self, stack: Stack, k: int) -> Bools:
        """(m, classes + 1): the labels that can win, and last, anything else."""
        if (key := (k, stack & swapping(program.VOTE, self.dataset))) not in self.known:
            parts = self.parts(stack)
            require_enough(k, len(parts.labels))
            unsplit = parts.dataset.labels[: len(parts.labels)]
            usual = Voters(parts.distances, parts.labels, k, unsplit, self.dataset.classes)
            voters = program_with(stack).voters(usual)
            self.known[key] = possible_predictions(
                voters.distances, voters.labels, len(self.classes) + 1, voters.k
            )
        return np.asarray(self.known[key])

    def _returned(self, stack: Stack) -> Ints:
        return np.array([*(program_with(stack).returned or self.classes), -1])

    def predictable(self, stack: Stack, k: int) -> Bools:
        """(m, classes + 1): the labels that it may predict, and last, anything else."""
        returned = self._returned(stack)[:, None] == np.append(self.classes, -1)
        return np.asarray(self._possible(stack, k) @ returned)

    def _winners(self, stack: Stack, k: int) -> Ints:
        if program_with(stack).voters is not program.unchanged:
            return np.asarray(self._possible(stack, k).argmax(axis=1))
        parts = self.parts(stack)
        if k == 1 and stack & swapping(program.MEASURED, self.dataset):  # as `argmin` would
            return np.asarray(parts.labels[parts.distances.argmin(axis=1)])
        found = neighbours_at(parts.distances, parts.test, parts.train, k)
        return Vote.among(found, parts.labels, k).winners

    def predicted(self, stack: Stack, k: int) -> Ints:
        return self._returned(stack)[self._winners(stack, k)]

    def answers(self, stack: Stack) -> Ints:
        """The labels that the predictions are compared with."""
        parts = self.parts(stack)
        return parts.dataset.labels[program_with(stack).answers(parts.split)]

    def errors(self, stack: Stack, k: int) -> Span:
        rules, possible = program_with(stack), self._possible(stack, k)
        counted = rules.reported(self.answers(stack)[:, None] != self._returned(stack))
        low = len(possible) - int(np.count_nonzero((possible & ~counted).any(axis=1)))
        exact = high = int(np.count_nonzero((possible & counted).any(axis=1)))
        if low < high:
            exact = int(counted[np.arange(len(counted)), self._winners(stack, k)].sum())
        times, tested = rules.times_counted, rules.tested(self.parts(stack).split)
        return Span(low * times, exact * times, high * times, tested, tested)
