"""The assignment on one split, as a program with any stack of mistakes would work it.

Results come as ranges. Right or mistaken, a program may break a tie either way, and its floats may
put two scores that are equal on paper in either order.
"""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import Any, NamedTuple, TypeVar

import numpy as np

from nntui.assignment.setups import Setup, as_in_old_iris
from nntui.datasets import Dataset
from nntui.diagnosis import program
from nntui.diagnosis.mistakes import BY_ID, Stack, program_with, swapping
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import nearest_distances, with_test_sample
from nntui.engine.conformal.predictions import true_cells
from nntui.engine.conformal.ranks import count_scores
from nntui.engine.distances import Points
from nntui.engine.neighbours import neighbours_at, require_enough
from nntui.engine.scaling import scaled
from nntui.engine.shares import Share
from nntui.engine.splits import Split
from nntui.engine.ties import TOLERANCE
from nntui.engine.voting import Vote
from nntui.methods.conformal.experiment import run
from nntui.methods.conformal.settings import ConformalSettings

Result = TypeVar("Result")
Stage = Callable[["Working", Stack], Result]
LOW, EXACT, HIGH = range(3)
_SUMMED = (*program.COUNT, "ranked_among", "true_columns")


class Span(NamedTuple):
    """A result is `exact`/`whole`. Other tie-breaks give numerators from `low` to `high`."""

    low: int
    exact: int
    high: int
    whole: int

    @property
    def share(self) -> Share:
        return Share(self.exact, self.whole)


class Parts(NamedTuple):
    dataset: Dataset
    split: Split
    train: Points
    test: Points
    labels: Ints  # of the training samples
    true: Bools  # (m, classes): each test sample's label
    distances: Floats  # (m, n)


class Scoring(NamedTuple):
    """The m test samples under one postulated label."""

    different: Floats
    same: Floats
    score: Floats
    low: Floats  # the scores that tie with it
    high: Floats
    training: Floats  # (m, n): the training scores beside each


class Counts(NamedTuple):
    """Training scores against the test score. Shapes are (m, classes)."""

    below: Ints
    tied: Ints
    fragile: Ints  # the ties that floats can round apart: all but those at 0 and ∞
    among: int  # how many scores each is set against


@lru_cache(maxsize=64)
def _loaded(
    dataset: Dataset, old_iris: bool, stack: Stack, scale: str, distance: str
) -> tuple[Dataset, Points]:
    rules = program_with(stack)
    data = rules.columns(rules.values(rules.rows(as_in_old_iris(dataset) if old_iris else dataset)))
    return data, rules.distances(Points.of(scaled(data.features, scale), distance, data.features))


def _shared(rules: tuple[str, ...]) -> Callable[[Stage[Result]], Stage[Result]]:
    """Work a stage once for all the stacks that agree on the rules that it rests on."""

    def decorate(stage: Stage[Result]) -> Stage[Result]:
        @wraps(stage)
        def remembered(self: "Working", stack: Stack) -> Result:
            relevant = stack & swapping(rules, self.dataset)
            if (stage, relevant) not in self.known:
                self.known[stage, relevant] = stage(self, relevant)
            result: Result = self.known[stage, relevant]
            return result

        return remembered

    return decorate


def _nearest_of_each_class(distances: Floats, labels: Ints, classes: Ints) -> Floats:
    """(samples, classes), from distances (training samples, samples)."""
    return np.array([distances[labels == each].min(axis=0, initial=np.inf) for each in classes]).T


def possible_predictions(
    distances: Floats, labels: Ints, n_classes: int, k: int, tie: float = TOLERANCE
) -> Bools:
    """(m, classes): the labels that win under some choice among tied neighbours and tied votes."""
    last = (distances.min(axis=1) if k == 1 else np.partition(distances, k - 1)[:, k - 1])[:, None]
    members = true_cells(labels, n_classes).astype(np.float32)
    certain = (distances * (1 + tie) < last) @ members
    within_reach = (distances <= last * (1 + tie)) @ members
    # A label can win if, at its most votes, the rest of the K can be shared out with none above it.
    most = np.minimum(within_reach, k - certain.sum(axis=1, keepdims=True) + certain)
    room = np.minimum(within_reach[:, None], most[:, :, None]).sum(axis=2)
    return np.asarray((most >= certain.max(axis=1, keepdims=True)) & (room >= k))


class Working:
    def __init__(
        self, dataset: Dataset, setup: Setup, method: ConformalSettings | None = None
    ) -> None:
        """`setup` gives the split, and the scaling, distance and measure unless `method` does."""
        method = method or setup.method
        self.dataset, self.setup, self.measure = dataset, setup, method.conformity
        self.metric = method.scale, method.distance
        self.classes = np.arange(len(dataset.classes))
        self.known: dict[object, Any] = {}

    @_shared(program.SPLIT)
    def parts(self, stack: Stack) -> Parts:
        loading = stack & swapping(program.MEASURED, self.dataset)
        data, points = _loaded(self.dataset, self.setup.old_iris, loading, *self.metric)
        split = program_with(stack).split(self.setup.split(data))
        train, true = points[split.train], true_cells(data.labels[split.test], len(self.classes))
        test, labels = points[split.test], data.labels[split.train]
        return Parts(data, split, train, test, labels, true, test.distances_to(train))

    @_shared((*program.SPLIT, "usable"))
    def _nearest(self, stack: Stack) -> tuple[Floats, Floats, Floats]:
        """The test samples' distances, then theirs and the training samples' to each class."""
        parts, usable = self.parts(stack), program_with(stack).usable
        within = parts.train.distances_to(parts.train)
        np.fill_diagonal(within, np.inf)
        across = usable(parts.distances)
        return (
            across,
            _nearest_of_each_class(across.T, parts.labels, self.classes),
            _nearest_of_each_class(usable(within), parts.labels, self.classes),
        )

    @_shared(program.NEIGHBOURS)
    def _neighbours(self, stack: Stack) -> list[tuple[tuple[Floats, Floats], ...]]:
        """For each column's label, (d, s) of the test samples and of the training samples."""
        _, test, training = self._nearest(stack)
        labels, rules = self.parts(stack).labels, program_with(stack)

        def nearest(to_classes: Floats, own: Ints, itself: float) -> tuple[Floats, Floats]:
            different, same = nearest_distances(to_classes, own, self.classes)
            return different, np.minimum(same, itself)

        return [
            (
                nearest(test, np.array([label]), rules.own_distance[1]),
                nearest(training, rules.scored_as(labels, label), rules.own_distance[0]),
            )
            for label in rules.postulated(self.dataset).tolist()
        ]

    def _joined(self, stack: Stack, column: int) -> tuple[Floats, Floats]:
        """Shapes (m, n): the training samples' d and s, beside each test sample."""
        rules, labels = program_with(stack), self.parts(stack).labels
        before = self._neighbours(stack)[column][1]
        distances = rules.reaching_training(self._nearest(stack)[0])

        def under(label: int) -> tuple[Floats, Floats]:
            return with_test_sample(*before, distances, rules.scored_as(labels, label) == label)

        postulated = rules.postulated(self.dataset).tolist()
        if not rules.keeps_changes:
            return under(postulated[column])
        in_turn = np.array([*map(under, postulated)]).transpose(1, 2, 0, 3)
        kept = np.minimum.accumulate(in_turn.reshape(2, -1, len(labels)), axis=1)
        different, same = kept[:, column :: len(postulated)]
        return different, same

    def _score(self, stack: Stack, different: Floats, same: Floats) -> Floats:
        rules = program_with(stack)
        return rules.edge_cases(self.measure.score(*rules.operands(different, same)), same)

    def training_scores(self, stack: Stack) -> Floats:
        """Without any test sample."""
        return self._score(stack, *self._neighbours(stack)[0][1])

    @_shared((*program.NEIGHBOURS, "operands", "edge_cases"))
    def _test_scores(self, stack: Stack) -> Floats:
        """Shape (5, m, classes): the fields of a `Scoring` that are the test samples' own."""
        rules = program_with(stack)
        different, same = np.stack([own for own, _ in self._neighbours(stack)], axis=-1)
        operands = rules.operands(different, same)
        scores = self.measure.score(*operands), *self.measure.near(*operands)
        return np.array([different, same, *(rules.edge_cases(each, same) for each in scores)])

    def scoring(self, stack: Stack, column: int) -> Scoring:
        different, same, score, low, high = self._test_scores(stack)
        if among := program_with(stack).ranked_among:
            others = among(score, self.parts(stack).true, column)
        else:
            others = self._score(stack, *self._joined(stack, column))
        return Scoring._make(
            [*(own[:, column] for own in (different, same, score, low, high)), others]
        )

    @_shared((*program.SCORE, "ranked_among"))
    def _counts(self, stack: Stack) -> Counts:
        made_whole = BY_ID["integer_dtype"] in stack

        def counted(scoring: Scoring) -> tuple[Ints, Ints, Ints]:
            below, equal = count_scores(scoring.training, scoring.low, scoring.high)
            fragile = (equal - 1) * (scoring.low < scoring.high)
            if made_whole:  # then distances are exact, and the same floats arise in any program
                fragile = equal - 1 - (scoring.training == scoring.score[:, None]).sum(axis=1)
            return below, equal - 1, fragile

        scorings = [self.scoring(stack, column) for column in self.classes.tolist()]
        below, tied, fragile = np.stack([*map(counted, scorings)], axis=-1)
        return Counts(below, tied, fragile, scorings[0].training.shape[1])

    @_shared(program.TABLE)
    def ranks(self, stack: Stack) -> tuple[Ints, int]:
        """The LOW, EXACT and HIGH ranks, of shape (3, m, classes), and what divides them."""
        rules, (below, tied, fragile, among) = program_with(stack), self._counts(stack)
        exact = below + rules.counts_itself + tied * rules.counts_ties
        low = exact - fragile * rules.counts_ties
        return np.array([low, exact, low + fragile]), max(rules.total(among), 1)

    def is_exact(self) -> bool:
        """Whether floats give the right ranks here, as they may not on numbers like timestamps."""
        exact = run(self.dataset, self.setup.settings).ranking.ranks.counted()
        return np.array_equal(self.ranks(frozenset())[0][EXACT], exact)

    @_shared((*program.SPLIT, "postulated", "true_columns"))
    def taken_as_true(self, stack: Stack) -> Bools:
        parts = self.parts(stack)
        return program_with(stack).taken_as_true(parts.dataset, parts.true.argmax(axis=1))

    def false_p(self, stack: Stack) -> Span:
        rules, true = program_with(stack), self.taken_as_true(stack)
        ranks, total = self.ranks(stack)
        if rules.below_epsilon:  # the lowest ranks give the highest count
            counts = rules.summands(ranks / total) * rules.averaging.cells(ranks, true)
            high, exact, low = map(int, counts.sum(axis=(1, 2)))
            return Span(low, exact, high, rules.divisor(true))
        key = rules.average.cells, stack & swapping(_SUMMED, self.dataset)
        if key not in self.known:  # many ways to average differ only in what divides this sum
            added = ranks * (rules.average.cells(ranks, true) * rules.times_added)
            self.known[key] = added.sum(axis=(1, 2)).tolist()
        low, exact, high = self.known[key]
        return Span(low, exact, high, rules.divisor(true) * total)

    def predicted(self, stack: Stack, k: int) -> Ints:
        parts = self.parts(stack)
        found = neighbours_at(parts.distances, parts.test, parts.train, k)
        return Vote.among(found, parts.labels, k).winners

    def answers(self, stack: Stack) -> Ints:
        """The labels that the predictions are compared with."""
        parts = self.parts(stack)
        return parts.dataset.labels[program_with(stack).answers(parts.split)]

    def errors(self, stack: Stack, k: int) -> Span:
        parts, key = self.parts(stack), (k, stack & swapping(program.SPLIT, self.dataset))
        if key not in self.known:
            require_enough(k, len(parts.labels))
            self.known[key] = possible_predictions(
                parts.distances, parts.labels, len(self.classes), k
            )
        possible = self.known[key]
        counted = program_with(stack).reported(~true_cells(self.answers(stack), len(self.classes)))
        low = len(possible) - int((possible & ~counted).any(axis=1).sum())
        exact = high = int((possible & counted).any(axis=1).sum())
        if low < high:
            exact = int(counted[np.arange(len(counted)), self.predicted(stack, k)].sum())
        return Span(low, exact, high, len(possible))
