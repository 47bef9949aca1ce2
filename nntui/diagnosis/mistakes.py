"""The catalogue of mistakes. Each swaps one rule of a `Program` for a wrong one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from nntui.datasets import Dataset
from nntui.datasets.bundled import bundled
from nntui.datasets.dataset import Classes
from nntui.diagnosis.program import LOAD, Average, Program, all_but_one, false_cells, unchanged
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.distances import ROUNDOFF, Points
from nntui.engine.splits import Split


@dataclass(frozen=True, eq=False)
class Mistake:
    id: str
    seen: int  # in how many public solutions; it orders explanations that fit equally well
    lesson: str
    does: str  # finishes "The code …"
    remedy: str
    swap: dict[str, Any]  # one rule; two mistakes that swap the same rule exclude each other
    slip: str = ""  # what a lesson says to an answer that this mistake gives
    most: int = 5  # the most mistakes, with it, that a search tries together

    @property
    def rule(self) -> str:
        return next(iter(self.swap))

    def concerns(self, dataset: Dataset) -> bool:
        """Students load ionosphere from a file themselves; iris comes ready from a library."""
        if self.rule in ("postulated", "true_columns"):
            return dataset.classes == ("-1", "1")
        return self.rule not in LOAD or dataset is bundled("ionosphere")


Stack = frozenset[Mistake]
NO_MISTAKES: Stack = frozenset()


def _with(data: Dataset, features: Floats) -> Dataset:
    return replace(data, features=features)


def _with_label(data: Dataset) -> Dataset:
    return _with(data, np.c_[data.features, np.array(data.classes, dtype=float)[data.labels]])


def _without_first_row(data: Dataset) -> Dataset:
    target = Classes(data.labels[1:], data.classes, data.class_names)
    return replace(data, features=data.features[1:], target=target)


def _as_columns(data: Dataset, truth: Ints) -> Ints:
    return np.array([*map(int, data.classes)])[truth]


def _labelled_by_column(data: Dataset) -> Ints:
    names = map(str, range(len(data.classes)))
    return np.array([data.classes.index(each) if each in data.classes else -1 for each in names])


def _by_summed_differences(points: Points) -> Points:
    """In floats, as a student's are: they leave dust where the differences cancel."""
    table = np.array([np.abs((points.rows - row).sum(axis=1)) for row in points.rows])
    return replace(points, table=table, ids=np.arange(len(points)), error=ROUNDOFF)


def _all_rows(split: Split) -> Split:
    rows = np.arange(len(split.train) + len(split.test))
    return Split(rows, rows)


def _largest(ranks: Ints) -> Bools:
    return np.asarray(ranks.argmax(axis=-1)[..., None] == np.arange(ranks.shape[-1]))


_AVERAGE = "Average the p-values of all labels but the true one: m × (K − 1) of them."

MISTAKES = (
    Mistake(
        "stale_scores", 4, "p-values",
        "scores the training samples once, without the test sample",
        "Add the test sample with its postulated label first, then take all n + 1 scores: it may "
        "be some training sample's new nearest neighbour.",
        {"reaching_training": lambda distances: np.full_like(distances, np.inf)},
        "That uses the training scores from before the test sample was added. Take them again.",
    ),
    Mistake(
        "strict_rank", 2, "p-values",
        "counts only the training scores strictly below the test score, then adds one",
        "Count with ≤, so that equal scores are in the rank too.",
        {"counts_ties": False},
        "Equal scores count too: the rule is ≤, not <.",
    ),
    Mistake(
        "a_over_0_is_0", 2, "edge-cases",
        "gives the score 0 whenever the distance to the same class is 0",
        "A sample that sits on one of its own class is as typical as can be: a/0 is ∞ for a > 0.",
        {"edge_cases": lambda scores, same: np.where(same == 0, 0.0, scores)},
        "0 would call a perfect match strange. What does d/s do as s shrinks?",
    ),
    Mistake(
        "duplicates_skipped", 2, "edge-cases",
        "leaves a sample out of its own neighbours by dropping every zero distance",
        "Leave it out by its index. Another sample at distance 0 is a real neighbour.",
        {"usable": lambda distances: np.where(distances == 0, np.inf, distances)},
    ),
    Mistake(
        "postulated_label_for_all", 2, "p-values",
        "scores every training sample as if it had the postulated label",
        "Only the test sample takes the postulated label. Score the others with their own.",
        {"scored_as": np.full_like},
    ),
    Mistake(
        "test_sample_not_counted", 0, "p-values",
        "leaves the test sample out of its own rank",
        "Its score is one of the n + 1 and equals itself, so a rank is at least 1.",
        {"counts_itself": False},
        "You left the test sample out of the count. Its score is ≤ itself.",
    ),
    Mistake(
        "divided_by_n", 0, "p-values",
        "divides the rank by n",
        "With the test sample there are n + 1 scores, so divide by n + 1.",
        {"total": unchanged},
        "You divided by n = {n_train}. With the test sample there are n + 1.",
    ),
    Mistake(
        "inverted_ratio", 0, "ratio",
        "scores with s/d, but still counts the scores that are at most the test score",
        "Divide the distance to a different class by the distance to the same class: d/s.",
        {"operands": lambda different, same: (same, different)},
        "Upside down. The distance to a different class goes on top.",
    ),
    Mistake(
        "square_of_sum", 0, "distance",
        "adds up the features' differences and then squares the sum",
        "Square each difference first, then add. Otherwise +2 in one feature cancels −2 in "
        "another. Check where your brackets close.",
        {"distances": _by_summed_differences}, most=2,
    ),
    Mistake(
        "own_neighbour", 1, "ratio",
        "lets each sample be its own nearest neighbour, so that s is always 0",
        "Leave the sample itself out, by its index, when you look for its nearest.",
        {"own_distance": (0.0, 0.0)}, most=2,
    ),
    Mistake(
        "own_neighbour_in_training", 0, "ratio",
        "lets each training sample be its own nearest neighbour, so that its s is 0",
        "Leave the sample itself out, by its index, when you look for its nearest.",
        {"own_distance": (0.0, np.inf)}, most=2,
    ),
    Mistake(
        "cache_overwritten", 0, "efficiency",
        "updates its stored d and s in place, so changes carry over to the next label and sample",
        "Each label that you try must start from the training set alone. Giving an array a "
"second name "
        "does not copy it, so make a copy before you change it.",
        {"keeps_changes": True}, most=2,
    ),
    Mistake(
        "index_as_label", 3, "assignment",
        "postulates the labels 0 to K − 1, although they are −1 and +1",
        "Loop over the labels that the training set has, not over their positions.",
        {"postulated": _labelled_by_column}, most=3,
    ),
    Mistake(
        "label_as_index", 3, "false-p-value",
        "uses the true label as a column's index, so that −1 and +1 both pick the last column",
        "A label is not a position. Look up where the true label stands among the labels.",
        {"true_columns": lambda data, truth: _as_columns(data, truth) % len(data.classes)}, most=3,
    ),
    Mistake(
        "index_compared_with_label", 0, "false-p-value",
        "compares each column's index with the true label, so that no column is true for −1",
        "A label is not a position. Compare the true label with the column's label.",
        {"true_columns": _as_columns}, most=2,
    ),
    Mistake(
        "largest_p_dropped", 2, "false-p-value",
        "leaves out each test sample's largest p-value, not its true label's",
        "The two differ where the prediction is wrong. Choose what to leave out by the true label.",
        {"average": Average(lambda ranks, true: ~_largest(ranks), all_but_one)},
        "You left out each row's largest p-value. Leave out the true label's.",
    ),
    Mistake(
        "largest_false_p_only", 1, "false-p-value",
        "averages only each test sample's largest false p-value", _AVERAGE,
        {"average": Average(lambda ranks, true: _largest(np.where(true, -1, ranks)), lambda _: 1)},
    ),
    Mistake(
        "sum_over_twice_tests", 1, "false-p-value",
        "divides the sum of the false p-values by 2m, whatever the number of labels", _AVERAGE,
        {"average": Average(false_cells, lambda _: 2)},
    ),
    Mistake(
        "sum_over_tests", 0, "false-p-value",
        "divides the sum of the false p-values by m, the number of test samples", _AVERAGE,
        {"average": Average(false_cells, lambda _: 1)},
        "You divided by the test samples. Divide by the false p-values.",
    ),
    Mistake(
        "sum_over_all_cells", 0, "false-p-value",
        "divides the sum of the false p-values by m × K, the number of all p-values", _AVERAGE,
        {"average": Average(false_cells, unchanged)},
        "You divided by all the cells, true ones too.",
    ),
    Mistake(
        "all_p_values", 0, "false-p-value",
        "averages all the p-values, those of the true labels too", _AVERAGE,
        {"average": Average(lambda ranks, true: np.ones_like(true), unchanged)},
        "That is the mean of all of them. Leave out the true labels.",
    ),
    Mistake(
        "true_p_values", 0, "false-p-value",
        "averages the p-values of the true labels", _AVERAGE,
        {"average": Average(lambda ranks, true: true, lambda _: 1)},
        "Those are the true labels' p-values. Average the others.",
    ),
    Mistake(
        "header_row", 2, "assignment",
        "reads ionosphere's first row as a header, and so splits 350 rows",
        "The file has no header. Check for 351 rows; with pandas, pass header=None.",
        {"rows": _without_first_row},
    ),
    Mistake(
        "last_feature_dropped", 1, "assignment",
        "uses 33 of ionosphere's 34 features",
        "A slice stops before its end: the features are [:, :34] and the label is [:, 34].",
        {"columns": lambda data: _with(data, data.features[:, :-1])},
    ),
    Mistake(
        "integer_dtype", 1, "assignment",
        "reads ionosphere's features as integers, which turns every other value into −1",
        "Read the features as floats. Only the labels are whole numbers.",
        {"values": lambda data: _with(data, np.where(data.features % 1, -1.0, data.features))},
    ),
    Mistake(
        "label_in_features", 0, "assignment",
        "leaves ionosphere's label among the features",
        "That gives the answer away. The features are the first 34 columns only.",
        {"columns": _with_label},
    ),
    Mistake(
        "tested_on_training_set", 1, "error-rate",
        "trains and tests on all the rows",
        "Then each sample is its own nearest neighbour. Train on one part and test on the other.",
        {"split": _all_rows},
    ),
    Mistake(
        "compared_with_training_labels", 1, "error-rate",
        "compares the predictions with the training labels",
        "Compare prediction t with y_test[t], not with y_train[t].",
        {"answers": lambda split: np.resize(split.train, len(split.test))},
    ),
    Mistake(
        "accuracy_as_error", 0, "error-rate",
        "reports the accuracy as the error rate",
        "The error rate is the share of wrong predictions: one minus the accuracy.",
        {"reported": np.logical_not},
        "That is the accuracy, the share that is right.",
    ),
)  # fmt: skip
BY_ID = {mistake.id: mistake for mistake in MISTAKES}


def in_order(stack: Iterable[Mistake]) -> list[Mistake]:
    return sorted(stack, key=MISTAKES.index)


def ids(stack: Stack) -> list[str]:
    return [mistake.id for mistake in in_order(stack)]


@cache
def program_with(stack: Stack) -> Program:
    return Program(**{mistake.rule: mistake.swap[mistake.rule] for mistake in stack})


@lru_cache(maxsize=256)
def swapping(rules: tuple[str, ...], dataset: Dataset) -> Stack:
    """The mistakes that can change, on this data set, a result that rests on these rules."""
    return frozenset(each for each in MISTAKES if each.rule in rules and each.concerns(dataset))


def is_tried(stack: Collection[Mistake]) -> bool:
    """Gross mistakes hide the effect of others, so they are tried with few."""
    return all(len(stack) <= mistake.most for mistake in stack)


@cache
def stacks_of(mistakes: Stack, size: int) -> list[Stack]:
    """Every way to make `size` of these mistakes at once."""
    return [
        frozenset(chosen)
        for chosen in combinations(in_order(mistakes), size)
        if len({mistake.rule for mistake in chosen}) == size and is_tried(chosen)
    ]
