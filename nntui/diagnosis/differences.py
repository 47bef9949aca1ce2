"""The right working and a mistaken one, test sample by test sample."""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from nntui.diagnosis.mistakes import NO_MISTAKES, Stack, program_with
from nntui.diagnosis.working import EXACT, Scoring, Working
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.shares import Share


class LabelWorking(NamedTuple):
    """One test sample under one postulated label."""

    different: float
    same: float
    score: float
    p_value: Share
    averaged: bool


class Recount(NamedTuple):
    """A training score that is in one working's rank and not in the other's."""

    label: int
    row: int
    right: float
    mistaken: float
    belongs: bool  # in the right rank


class Side:
    """What one program makes of each test sample."""

    def __init__(self, working: Working, stack: Stack) -> None:
        self.working, self.stack, self.rules = working, stack, program_with(stack)
        self.parts, k = working.parts(stack), working.setup.method.k
        self.bounds, self.total = working.ranks(stack)
        self.ranks: Ints = self.bounds[EXACT]
        self.p_values: Floats = self.ranks / self.total
        self.averaged = self.rules.averaging.cells(self.ranks, working.taken_as_true(stack))
        self.divisor = self.rules.divisor(working.taken_as_true(stack))
        self.predicted, self.answers = working.predicted(stack, k), working.answers(stack)
        self.errors = self.rules.reported(self.predicted != self.answers)
        self.error_rate = working.errors(stack, k).share
        self.false_p_value = working.false_p(stack).share

    @cached_property
    def scorings(self) -> list[Scoring]:
        return [self.working.scoring(self.stack, label) for label in self.working.classes.tolist()]

    def lines(self, sample: int) -> list[LabelWorking]:
        return [
            LabelWorking(
                float(each.different[sample]),
                float(each.same[sample]),
                float(each.score[sample]),
                Share(int(self.ranks[sample, label]), self.total),
                bool(self.averaged[sample, label]),
            )
            for label, each in enumerate(self.scorings)
        ]

    def in_rank(self, sample: int, label: int) -> Bools:
        scoring = self.scorings[label]
        scores, low, high = scoring.training[sample], scoring.low[sample], scoring.high[sample]
        if self.rules.counts_higher:
            return np.asarray(scores >= low if self.rules.counts_ties else scores > high)
        return np.asarray(scores <= high if self.rules.counts_ties else scores < low)


class Differences:
    def __init__(self, working: Working, stack: Stack) -> None:
        self.right, self.mistaken = Side(working, NO_MISTAKES), Side(working, stack)
        self.same_split = all(
            map(np.array_equal, self.right.parts.split, self.mistaken.parts.split)
        )
        self.count = min(len(self.right.ranks), len(self.mistaken.ranks))

    @cached_property
    def in_results(self) -> list[int]:
        """The test samples that add something else to the error rate or to the average."""
        if not self.same_split:
            return list(range(self.count))
        right, mistaken = (
            side.rules.summands(side.p_values) * side.averaged / side.divisor
            for side in (self.right, self.mistaken)
        )
        differs = (right != mistaken).any(axis=1) | (self.right.errors != self.mistaken.errors)
        return np.flatnonzero(differs).tolist()

    @cached_property
    def anywhere(self) -> list[int]:
        """Those, and the test samples with any other p-value."""
        if not self.same_split:
            return self.in_results
        differs = (self.right.p_values != self.mistaken.p_values).any(axis=1)
        return sorted({*self.in_results, *np.flatnonzero(differs).tolist()})

    def recounts(self, sample: int) -> list[Recount]:
        if not self.same_split or self.mistaken.rules.ranked_among:
            return []
        rows, found = self.right.parts.split.train, []
        for label in np.flatnonzero(
            self.right.ranks[sample] != self.mistaken.ranks[sample]
        ).tolist():
            right, mistaken = (
                s.scorings[label].training[sample] for s in (self.right, self.mistaken)
            )
            belongs = self.right.in_rank(sample, label)
            for at in np.flatnonzero(belongs != self.mistaken.in_rank(sample, label)):
                scores = float(right[at]), float(mistaken[at])
                found.append(Recount(label, int(rows[at]), *scores, bool(belongs[at])))
        return found
