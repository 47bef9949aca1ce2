"""A student's program, as the small rules that a mistake can swap. The defaults are right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.conformal.predictions import true_cells
from nntui.engine.distances import Points
from nntui.engine.shares import Share
from nntui.engine.splits import Split

Anything = TypeVar("Anything")


def unchanged(value: Anything) -> Anything:
    return value


class Span(NamedTuple):
    """A result is `exact`/`whole`. Other tie-breaks give numerators from `low` to `high`."""

    low: int
    exact: int
    high: int
    whole: int
    terms: int  # how many values it is taken to be the mean of

    @property
    def share(self) -> Share:
        return Share(self.exact, self.whole)

    def over(self, terms: int) -> "Span":
        """The same sum, divided by another count."""
        return self._replace(whole=self.whole // self.terms * terms, terms=terms)

    def in_parts(self, parts: int) -> "Span":
        """The same value, with a denominator that is so many times as large."""
        low, exact, high, whole = (each * parts for each in self[:4])
        return Span(low, exact, high, whole, self.terms)


class Voters(NamedTuple):
    """The k nearest of these vote."""

    distances: Floats  # (m, n)
    labels: Ints
    k: int
    unsplit: Ints  # the first n labels of the whole data set
    classes: tuple[str, ...]  # as they are written. A label past the last is no class at all.


class Average(NamedTuple):
    """Which p-values are added up, and how many the sum is taken to hold for each test sample."""

    cells: Callable[[Ints, Bools], Bools]  # from the ranks and the cells of the true labels
    each: Callable[[int], int]  # from the number of labels


def false_cells(ranks: Ints, true: Bools) -> Bools:
    return ~true


def all_but_one(n_classes: int) -> int:
    return n_classes - 1


def each_class(dataset: Dataset) -> Ints:
    return np.arange(len(dataset.classes))


FALSE_P_VALUES = Average(false_cells, all_but_one)
EPSILON = 0.05


@dataclass(frozen=True)
class Program:
    # load
    rows: Callable[[Dataset], Dataset] = unchanged
    values: Callable[[Dataset], Dataset] = unchanged
    columns: Callable[[Dataset], Dataset] = unchanged
    distances: Callable[[Points], Points] = Points.tabulated
    # split
    split: Callable[[Split], Split] = unchanged
    # neighbours
    postulated: Callable[[Dataset], Ints] = each_class  # for each column; −1 is no class at all
    own_distance: tuple[float, float] = (np.inf, np.inf)  # of a training and of a test sample
    usable: Callable[[Floats], Floats] = unchanged
    from_test: Callable[[Floats], Floats] = unchanged  # the test samples' distances
    scored_as: Callable[[Ints, int], Ints] = lambda labels, postulated: labels
    reaching_training: Callable[[Floats], Floats] = unchanged  # the test sample's distances
    keeps_changes: bool = False  # from one postulate to the next
    # score
    operands: Callable[[Floats, Floats], tuple[Floats, Floats]] = lambda d, s: (d, s)
    edge_cases: Callable[[Floats, Floats], Floats] = lambda scores, same: scores
    # rank
    # In place of the training scores: from all test scores (m, classes), the true cells, a column.
    ranked_among: Callable[[Floats, Bools, int], Floats] | None = None
    counts_ties: bool = True
    counts_higher: bool = False
    counts_itself: int = 1  # times
    total: Callable[[int], int] = lambda n: n + 1
    # average
    true_columns: Callable[[Dataset, Ints], Ints] | None = None  # unless found by their labels
    average: Average = FALSE_P_VALUES
    times_added: tuple[int, ...] = (1,)  # for each column
    below_epsilon: Average | None = None  # in its place: the cells that count if under EPSILON
    # predict
    voters: Callable[[Voters], Voters] = unchanged
    returned: tuple[int, ...] | None = None  # the class for each winner; −1 is no class at all
    answers: Callable[[Split], Ints] = lambda split: split.test  # rows with the true labels
    reported: Callable[[Bools], Bools] = unchanged  # from which predictions are wrong
    times_counted: int = 1
    tested: Callable[[Split], int] = lambda split: len(split.test)  # what divides the errors
    # report: from a result and the previous data set's
    carried: Callable[[Span, Span], Span] | None = None
    carried_errors: Callable[[Span, Span], Span] | None = None  # for error rates only
    carried_false_p: Callable[[Span, Span], Span] | None = None

    def taken_as_true(self, dataset: Dataset, truth: Ints) -> Bools:
        """Shape (m, classes): the p-values that it takes for those of the true labels."""
        if self.true_columns is None:
            return np.asarray(truth[:, None] == self.postulated(dataset))
        return true_cells(self.true_columns(dataset, truth), len(dataset.classes))

    @property
    def averaging(self) -> Average:
        return self.below_epsilon or self.average

    def summands(self, p_values: Floats) -> Floats:
        return (p_values < EPSILON).astype(float) if self.below_epsilon else p_values

    def divisor(self, true: Bools) -> int:
        """How many p-values it takes the sum to hold."""
        if self.averaging is FALSE_P_VALUES:
            return int(np.sum(~true * self.times_added))
        return len(true) * self.averaging.each(true.shape[1])

    def added(self, p_values: Floats, true: Bools) -> Bools:
        """The cells of a table that go into its sum."""
        ranks = np.unique(p_values, return_inverse=True)[1].reshape(p_values.shape)
        return self.averaging.cells(ranks, true)


# The rules that each result rests on. Stacks of mistakes that agree on them share that result.
LOAD = ("rows", "values", "columns")
MEASURED = (*LOAD, "distances")
SPLIT = (*MEASURED, "split")
NEIGHBOURS = (*SPLIT, "usable", "from_test", "scored_as", "postulated", "own_distance")
SCORE = (*NEIGHBOURS, "reaching_training", "keeps_changes", "operands", "edge_cases")
COUNT = (*SCORE, "counts_ties", "counts_higher", "counts_itself")
RANK = (*COUNT, "total")
TABLE = (*RANK, "ranked_among")  # which takes a whole test set to show
AVERAGE = ("true_columns", "average", "below_epsilon")
FALSE_P = (*TABLE, *AVERAGE)
VOTE = (*SPLIT, "voters")
CARRIED = ("carried", "carried_errors", "carried_false_p")  # which take two data sets to show
ERROR_RATE = (*VOTE, "returned", "answers", "reported", "times_counted", "tested")
