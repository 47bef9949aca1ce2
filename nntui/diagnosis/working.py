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
from nntui.diagnosis.mistakes import Stack, program_with, swapping
from nntui.diagnosis.program import Span, Voters
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import nearest_distances, with_test_sample
from nntui.engine.conformal.predictions import true_cells
from nntui.engine.conformal.ranks import count_scores
from nntui.engine.distances import Points
from nntui.engine.neighbours import neighbours_at, require_enough
from nntui.engine.scaling import scaled
from nntui.engine.splits import Split
from nntui.engine.voting import Vote, possible_predictions
from nntui.methods.conformal.experiment import run
from nntui.methods.conformal.settings import ConformalSettings

Result = TypeVar("Result")
Stage = Callable[["Working", Stack], Result]
LOW, EXACT, HIGH = range(3)
_SUMMED = (*program.COUNT, "ranked_among", "true_columns")


class Parts(NamedTuple):
    dataset: Dataset
    split: Split
    train: Points
    test: Points
    labels: Ints  # of the training samples
    true: Bools  # (m, classes): each test sample's label
    distances: Floats  # (m, n)


class Nearest(NamedTuple):
    """d and s under each postulated label, before a test sample joins the training set."""

    test: Floats  # (2, classes, m)
    training: Floats  # (2, classes, n)
    classmates: Bools  # (classes, n): the training samples taken to have that label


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


@lru_cache(maxsize=128)
def _loaded(
    dataset: Dataset, old_iris: bool, stack: Stack, scale: str, distance: str
) -> tuple[Dataset, Points]:
    rules = program_with(stack)
    data = rules.columns(rules.values(rules.rows(as_in_old_iris(dataset) if old_iris else dataset)))
    return data, rules.distances(Points.of(scaled(data.features, scale), distance, data.features))


@lru_cache(maxsize=4096)
def _right_results(*split_and_method: object) -> dict[int | None, Span]:
    """By K. Reading a notebook and marking it both need them, and so may other students."""
    return {}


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
        if (key := ("split", len(data))) not in self.known:  # other features are split alike
            self.known[key] = self.setup.split(data)
        split = program_with(stack).split(self.known[key])
        train, true = points[split.train], true_cells(data.labels[split.test], len(self.classes))
        test, labels = points[split.test], data.labels[split.train]
        return Parts(data, split, train, test, labels, true, test.distances_to(train))

    @_shared((*program.SPLIT, "usable", "from_test"))
    def _nearest(self, stack: Stack) -> tuple[Floats, Floats, Floats]:
        """The test samples' distances, then theirs and the training samples' to each class."""
        parts, usable = self.parts(stack), program_with(stack).usable
        within = parts.train.distances_to(parts.train)
        np.fill_diagonal(within, np.inf)
        across = usable(program_with(stack).from_test(parts.distances))
        return (
            across,
            _nearest_of_each_class(across.T, parts.labels, self.classes),
            _nearest_of_each_class(usable(within), parts.labels, self.classes),
        )

    @_shared(program.NEIGHBOURS)
    def _neighbours(self, stack: Stack) -> Nearest:
        _, test, training = self._nearest(stack)
        labels, rules = self.parts(stack).labels, program_with(stack)
        postulated = rules.postulated(self.dataset)
        scored_as = np.array([rules.scored_as(labels, label) for label in postulated.tolist()])

        def nearest(to_classes: Floats, own: Ints, itself: float) -> Floats:
            stacked = np.tile(to_classes, (len(own), 1))
            different, same = nearest_distances(stacked, own.ravel(), self.classes)
            return np.array([different, np.minimum(same, itself)]).reshape(2, *own.shape)

        return Nearest(
            nearest(test, postulated[:, None].repeat(len(test), axis=1), rules.own_distance[1]),
            nearest(training, scored_as, rules.own_distance[0]),
            scored_as == postulated[:, None],
        )

    def _joined(self, stack: Stack) -> Floats | tuple[Floats, Floats]:
        """Shapes (classes, m, n): the training samples' d and s, beside each test sample."""
        rules, (_, (different, same), classmates) = program_with(stack), self._neighbours(stack)
        distances = rules.reaching_training(self._nearest(stack)[0])
        joined = with_test_sample(different[:, None], same[:, None], distances, classmates[:, None])
        if not rules.keeps_changes:
            return joined
        in_turn = np.swapaxes(joined, 1, 2)  # each test sample tries all its labels
        kept = np.minimum.accumulate(in_turn.reshape(2, -1, distances.shape[1]), axis=1)
        return kept.reshape(in_turn.shape).swapaxes(1, 2)

    def _score(self, stack: Stack, different: Floats, same: Floats) -> Floats:
        rules = program_with(stack)
        return rules.edge_cases(self.measure.score(*rules.operands(different, same)), same)

    def training_scores(self, stack: Stack) -> Floats:
        """Without any test sample."""
        return self._score(stack, *self._neighbours(stack).training[:, 0])

    @_shared((*program.NEIGHBOURS, "operands", "edge_cases"))
    def _test_scores(self, stack: Stack) -> list[Floats]:
        """Shapes (classes, m): the fields of a `Scoring` that are the test samples' own."""
        rules, (different, same) = program_with(stack), self._neighbours(stack).test
        operands = rules.operands(different, same)
        scores = self.measure.score(*operands), *self.measure.near(*operands)
        return [different, same, *(rules.edge_cases(each, same) for each in scores)]

    def _scorings(self, stack: Stack) -> Scoring:
        """Of all the labels at once, on a first axis."""
        different, same, score, low, high = self._test_scores(stack)
        if among := program_with(stack).ranked_among:
            true = self.parts(stack).true
            others = np.array([among(score.T, true, column) for column in self.classes.tolist()])
        else:
            others = self._score(stack, *self._joined(stack))
        shape = *score.shape, others.shape[-1]
        return Scoring(different, same, score, low, high, np.broadcast_to(others, shape))

    def scoring(self, stack: Stack, column: int) -> Scoring:
        return Scoring._make(each[column] for each in self._scorings(stack))

    @_shared((*program.SCORE, "ranked_among"))
    def _counts(self, stack: Stack) -> Counts:
        _, _, score, low, high, others = self._scorings(stack)
        counts = count_scores(others.reshape(score.size, -1), low.ravel(), high.ravel())
        below, equal = (each.reshape(score.shape) for each in counts)
        fragile = (equal - 1) * (low < high)
        if program_with(stack).values is not program.unchanged:
            # Whole numbers give exact distances, and so the same floats in any program.
            fragile = equal - 1 - (others == score[..., None]).sum(axis=2)
        return Counts(below.T, equal.T - 1, fragile.T, others.shape[2])

    @_shared(program.TABLE)
    def ranks(self, stack: Stack) -> tuple[Ints, int]:
        """The LOW, EXACT and HIGH ranks, of shape (3, m, classes), and what divides them."""
        rules, (below, tied, fragile, among) = program_with(stack), self._counts(stack)
        below = among - below - tied if rules.counts_higher else below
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

    def result(self, stack: Stack, k: int | None) -> Span:
        """The error rate for this K, or with none, the average false p-value."""
        known = {} if stack else _right_results(self.dataset, self.setup, self.metric, self.measure)
        if k not in known:
            known[k] = self.errors(stack, k) if k else self.false_p(stack)
        return known[k]

    def false_p(self, stack: Stack) -> Span:
        rules, true = program_with(stack), self.taken_as_true(stack)
        (ranks, total), terms = self.ranks(stack), rules.divisor(true)
        if rules.below_epsilon:  # the lowest ranks give the highest count
            counts = rules.summands(ranks / total) * rules.averaging.cells(ranks, true)
            high, exact, low = map(int, counts.sum(axis=(1, 2)))
            return Span(low, exact, high, terms, terms)
        key = rules.average.cells, stack & swapping(_SUMMED, self.dataset)
        if key not in self.known:  # many ways to average differ only in what divides this sum
            added = ranks * (rules.average.cells(ranks, true) * rules.times_added)
            self.known[key] = added.sum(axis=(1, 2)).tolist()
        low, exact, high = self.known[key]
        return Span(low, exact, high, terms * total, terms)

    def _possible(self, stack: Stack, k: int) -> Bools:
        """(m, classes): the labels that can win."""
        if (key := (k, stack & swapping(program.VOTE, self.dataset))) not in self.known:
            parts = self.parts(stack)
            require_enough(k, len(parts.labels))
            unsplit = parts.dataset.labels[: len(parts.labels)]
            voters = program_with(stack).voters(Voters(parts.distances, parts.labels, k, unsplit))
            self.known[key] = possible_predictions(
                voters.distances, voters.labels, len(self.classes), voters.k
            )
        return np.asarray(self.known[key])

    def _returned(self, stack: Stack) -> Ints:
        return np.asarray(program_with(stack).returned or self.classes)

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
