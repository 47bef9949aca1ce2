"""The assignment on one split, as a program with any stack of mistakes would work it.

Results come as ranges. Right or mistaken, a program may break a tie either way, and its floats may
put two scores that are equal on paper in either order.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nntui.diagnosis import program
from nntui.diagnosis.mistakes import Stack, program_with, swapping
from nntui.diagnosis.neighbour_working import NeighbourWorking, shared
from nntui.diagnosis.program import Span
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.class_distances import nearest_distances, with_test_sample
from nntui.engine.conformal.ranks import count_scores
from nntui.methods.conformal.experiment import run

LOW, EXACT, HIGH = range(3)
_SUMMED = (*program.COUNT, "ranked_among", "true_columns")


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


@lru_cache(maxsize=4096)
def _right_results(*split_and_method: object) -> dict[int | None, Span]:
    """By K. Reading a notebook and marking it both need them, and so may other students."""
    return {}


def _nearest_of_each_class(distances: Floats, labels: Ints, classes: Ints) -> Floats:
    """(samples, classes), from distances (training samples, samples)."""
    return np.array([distances[labels == each].min(axis=0, initial=np.inf) for each in classes]).T


class Working(NeighbourWorking):
    """It adds the conformal predictor."""

    @shared((*program.SPLIT, "usable", "from_test"))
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

    @shared(program.NEIGHBOURS)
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

    @shared((*program.NEIGHBOURS, "operands", "edge_cases"))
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

    @shared((*program.SCORE, "ranked_among"))
    def _counts(self, stack: Stack) -> Counts:
        _, _, score, low, high, others = self._scorings(stack)
        counts = count_scores(others.reshape(score.size, -1), low.ravel(), high.ravel())
        below, equal = (each.reshape(score.shape) for each in counts)
        fragile = (equal - 1) * (low < high)
        if program_with(stack).values is not program.unchanged:
            # Whole numbers give exact distances, and so the same floats in any program.
            fragile = equal - 1 - (others == score[..., None]).sum(axis=2)
        return Counts(below.T, equal.T - 1, fragile.T, others.shape[2])

    @shared(program.TABLE)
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

    @shared((*program.SPLIT, "postulated", "true_columns"))
    def taken_as_true(self, stack: Stack) -> Bools:
        parts = self.parts(stack)
        return program_with(stack).taken_as_true(parts.dataset, parts.true.argmax(axis=1))

    @shared((*program.SPLIT, "postulated", *program.AVERAGE))
    def _terms(self, stack: Stack) -> int:
        return program_with(stack).divisor(self.taken_as_true(stack))

    def result(self, stack: Stack, k: int | None) -> Span:
        """The error rate for this K, or with none, the average false p-value."""
        known = {} if stack else _right_results(self.dataset, self.setup, self.metric, self.measure)
        if k not in known:
            known[k] = self.errors(stack, k) if k else self.false_p(stack)
        return known[k]

    def false_p(self, stack: Stack) -> Span:
        rules, (ranks, total), terms = program_with(stack), self.ranks(stack), self._terms(stack)
        if rules.below_epsilon:  # the lowest ranks give the highest count
            cells = rules.averaging.cells(ranks, self.taken_as_true(stack))
            counts = rules.summands(ranks / total) * cells
            high, exact, low = map(int, counts.sum(axis=(1, 2)))
            return Span(low, exact, high, terms, terms)
        key = rules.average.cells, stack & swapping(_SUMMED, self.dataset)
        if key not in self.known:  # many ways to average differ only in what divides this sum
            cells = rules.average.cells(ranks, self.taken_as_true(stack))
            self.known[key] = (ranks * (cells * rules.times_added)).sum(axis=(1, 2)).tolist()
        low, exact, high = self.known[key]
        return Span(low, exact, high, terms * total, terms)
