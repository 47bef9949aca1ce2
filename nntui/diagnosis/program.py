"""A student's program, as the small rules that a mistake can swap. The defaults are right."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from nntui.datasets import Dataset
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.splits import Split

Anything = TypeVar("Anything")


def unchanged(value: Anything) -> Anything:
    return value


class Average(NamedTuple):
    """Which p-values are added up, and how many the sum is taken to hold for each test sample."""

    cells: Callable[[Ints, Bools], Bools]  # from the ranks and the cells of the true labels
    each: Callable[[int], int]  # from the number of labels


def false_cells(ranks: Ints, true: Bools) -> Bools:
    return ~true


def all_but_one(n_classes: int) -> int:
    return n_classes - 1


FALSE_P_VALUES = Average(false_cells, all_but_one)


@dataclass(frozen=True)
class Program:
    # load
    rows: Callable[[Dataset], Dataset] = unchanged
    values: Callable[[Dataset], Dataset] = unchanged
    columns: Callable[[Dataset], Dataset] = unchanged
    # split
    split: Callable[[Split], Split] = unchanged
    # neighbours
    usable: Callable[[Floats], Floats] = unchanged
    scored_as: Callable[[Ints, int], Ints] = lambda labels, postulated: labels
    reaching_training: Callable[[Floats], Floats] = unchanged  # the test sample's distances
    # score
    operands: Callable[[Floats, Floats], tuple[Floats, Floats]] = lambda d, s: (d, s)
    edge_cases: Callable[[Floats, Floats], Floats] = lambda scores, same: scores
    # rank
    counts_ties: bool = True
    counts_itself: bool = True
    total: Callable[[int], int] = lambda n: n + 1
    # average
    average: Average = FALSE_P_VALUES
    answers: Callable[[Split], Ints] = lambda split: split.test  # rows with the true labels
    reported: Callable[[Bools], Bools] = unchanged  # from which predictions are wrong


# The rules that each result rests on. Stacks of mistakes that agree on them share that result.
LOAD = ("rows", "values", "columns")
SPLIT = (*LOAD, "split")
NEIGHBOURS = (*SPLIT, "usable", "scored_as")
SCORE = (*NEIGHBOURS, "reaching_training", "operands", "edge_cases")
COUNT = (*SCORE, "counts_ties", "counts_itself")
RANK = (*COUNT, "total")
FALSE_P = (*RANK, "average")
ERROR_RATE = (*SPLIT, "answers", "reported")
