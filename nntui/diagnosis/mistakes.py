"""The catalogue of mistakes. Each swaps one rule of a `Program` for a wrong one."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from itertools import combinations
from typing import Any

import numpy as np

from nntui.datasets import Dataset
from nntui.datasets.bundled import bundled
from nntui.diagnosis import wrong_rules as wrong
from nntui.diagnosis.program import LOAD, Average, Program, all_but_one, false_cells, unchanged
from nntui.methods.conformal.settings import ConformalSettings


@dataclass(frozen=True, eq=False)
class Mistake:
    id: str
    seen: int  # in how many public solutions; it orders explanations that fit equally well
    lesson: str
    does: str  # finishes "The code …"
    remedy: str
    swap: dict[str, Any]  # by rule; two mistakes with the same first rule exclude each other
    slip: str = ""  # what a lesson says to an answer that this mistake gives
    most: int = 5  # the most mistakes, with it, that a search tries together

    def __reduce__(self) -> tuple[object, ...]:
        """Between processes it goes by its place in the catalogue, as its rules are functions."""
        return _form_at, (ALL_FORMS.index(self),)

    @property
    def rule(self) -> str:
        return next(iter(self.swap))

    def concerns(self, dataset: Dataset) -> bool:
        """Students load ionosphere from a file themselves; iris comes ready from a library."""
        if self.rule in ("postulated", "true_columns"):
            return dataset.classes == ("-1", "1")
        return self.rule not in LOAD or dataset is bundled("ionosphere")

    def suits(self, method: ConformalSettings) -> bool:
        """Whether a program for this measure and distance has the step that it spoils."""
        return {
            "operands": method.measure == "ratio",
            "edge_cases": method.measure in ("ratio", "same"),
            "own_distance": method.measure != "different",
            "distances": method.distance == "euclidean",
        }.get(self.rule, True)


Stack = frozenset[Mistake]
NO_MISTAKES: Stack = frozenset()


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
        {"distances": wrong.by_summed_differences}, most=2,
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
        "ranked_among_test_set", 2, "p-values",
        "ranks each test score among the test scores",
        "Rank it among the n training scores and itself. The other test samples play no part.",
        {"ranked_among": wrong.other_test_scores}, most=2,
    ),
    Mistake(
        "index_as_label", 3, "assignment",
        "postulates the labels 0 to K − 1, although they are −1 and +1",
        "Loop over the labels that the training set has, not over their positions.",
        {"postulated": wrong.labelled_by_column}, most=3,
    ),
    Mistake(
        "label_as_index", 3, "false-p-value",
        "uses the true label as a column's index, so that −1 and +1 both pick the last column",
        "A label is not a position. Look up where the true label stands among the labels.",
        {"true_columns": lambda data, truth: wrong.as_columns(data, truth) % len(data.classes)},
        most=3,
    ),
    Mistake(
        "index_compared_with_label", 0, "false-p-value",
        "compares each column's index with the true label, so that no column is true for −1",
        "A label is not a position. Compare the true label with the column's label.",
        {"true_columns": wrong.as_columns}, most=2,
    ),
    Mistake(
        "largest_p_dropped", 2, "false-p-value",
        "leaves out each test sample's largest p-value, not its true label's",
        "The two differ where the prediction is wrong. Choose what to leave out by the true label.",
        {"average": Average(lambda ranks, true: ~wrong.largest(ranks), all_but_one)},
        "You left out each row's largest p-value. Leave out the true label's.",
    ),
    Mistake(
        "largest_false_p_only", 1, "false-p-value",
        "averages only each test sample's largest false p-value", _AVERAGE,
        {"average": Average(wrong.largest_false, lambda _: 1)},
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
        {"average": Average(wrong.all_cells, unchanged)},
        "That is the mean of all of them. Leave out the true labels.",
    ),
    Mistake(
        "true_p_values", 0, "false-p-value",
        "averages the p-values of the true labels", _AVERAGE,
        {"average": Average(wrong.true_cells_only, lambda _: 1)},
        "Those are the true labels' p-values. Average the others.",
    ),
    Mistake(
        "share_below_epsilon", 1, "false-p-value",
        "reports the share of p-values under 0.05",
        "No ε comes into it. Add up the false labels' p-values themselves, and take their mean.",
        {"below_epsilon": Average(wrong.all_cells, unchanged)}, most=2,
    ),
    Mistake(
        "header_row", 2, "assignment",
        "reads ionosphere's first row as a header, and so splits 350 rows",
        "The file has no header. Check for 351 rows; with pandas, pass header=None.",
        {"rows": wrong.without_first_row},
    ),
    Mistake(
        "last_feature_dropped", 1, "assignment",
        "uses 33 of ionosphere's 34 features",
        "A slice stops before its end: the features are [:, :34] and the label is [:, 34].",
        {"columns": partial(wrong.first_features, -1)},
    ),
    Mistake(
        "first_features_only", 1, "assignment",
        "uses only the first 4 of ionosphere's 34 features",
        "Ionosphere has 34 features, then the label. Print the shape of what you load.",
        {"columns": partial(wrong.first_features, 4)}, most=3,
    ),
    Mistake(
        "integer_dtype", 1, "assignment",
        "reads ionosphere's features as integers, which turns every other value into −1",
        "Read the features as floats. Only the labels are whole numbers.",
        {"values": wrong.as_integers},
    ),
    Mistake(
        "label_in_features", 0, "assignment",
        "leaves ionosphere's label among the features",
        "That gives the answer away. The features are the first 34 columns only.",
        {"columns": wrong.with_label},
    ),
    Mistake(
        "tested_on_training_set", 1, "error-rate",
        "trains and tests on all the rows",
        "Then each sample is its own nearest neighbour. Train on one part and test on the other.",
        {"split": wrong.all_rows},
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
    Mistake(
        "every_prediction_counted", 1, "error-rate",
        "counts every prediction as an error, so that the rate is 1",
        "Count a prediction only if it differs from the true label. Check the indentation.",
        {"reported": np.ones_like}, most=3,
    ),
)  # fmt: skip
BY_ID = {mistake.id: mistake for mistake in MISTAKES}


def _form(id: str, rule: object, does: str) -> Mistake:
    """Another way to make the same mistake."""
    return replace(BY_ID[id], swap={BY_ID[id].rule: rule}, does=does)


FIRST_FEATURES = {
    count: _form(
        "first_features_only",
        partial(wrong.first_features, count),
        f"uses only the first {count} of ionosphere's 34 features",
    )
    for count in range(1, 33)
} | {4: BY_ID["first_features_only"]}
# Every form is one more chance of a match by luck, so the rest wait until the code shows them.
USUAL_FORMS = (
    *MISTAKES,
    *(FIRST_FEATURES[count] for count in (3, 5)),
    _form(
        "ranked_among_test_set",
        wrong.all_test_scores,
        "ranks each test score among the test scores, and counts it twice",
    ),
    _form(
        "ranked_among_test_set",
        wrong.true_test_scores,
        "ranks each test score among the test samples' scores for their true labels",
    ),
    _form(
        "share_below_epsilon",
        Average(false_cells, all_but_one),
        "reports the share of the false labels' p-values under 0.05",
    ),
    _form(
        "share_below_epsilon",
        Average(wrong.true_cells_only, lambda _: 1),
        "reports the share of the true labels' p-values under 0.05",
    ),
)
# The label 2 is no more ionosphere's than 0 is, so its p-values are those of 0 again.
_THREE_LABELS = replace(
    BY_ID["index_as_label"],
    swap=BY_ID["index_as_label"].swap | {"times_added": (2, 1)},
    does="postulates the labels 0, 1 and 2, although they are −1 and +1",
)
ALL_FORMS = tuple(dict.fromkeys([*USUAL_FORMS, *FIRST_FEATURES.values(), _THREE_LABELS]))
_PLACES = {form: ([*BY_ID].index(form.id), at) for at, form in enumerate(ALL_FORMS)}


def in_order(stack: Iterable[Mistake]) -> list[Mistake]:
    return sorted(stack, key=_PLACES.__getitem__)


def ids(stack: Stack) -> list[str]:
    return [mistake.id for mistake in in_order(stack)]


@cache
def program_with(stack: Stack) -> Program:
    return Program(**{rule: swap for mistake in stack for rule, swap in mistake.swap.items()})


@lru_cache(maxsize=256)
def swapping(rules: tuple[str, ...], dataset: Dataset) -> Stack:
    """The mistakes that can change, on this data set, a result that rests on these rules."""
    return frozenset(each for each in ALL_FORMS if each.rule in rules and each.concerns(dataset))


@lru_cache(maxsize=256)
def offered(rules: tuple[str, ...], dataset: Dataset, method: ConformalSettings) -> Stack:
    """Those of them that are worth trying on anyone's results."""
    return swapping(rules, dataset) & {each for each in USUAL_FORMS if each.suits(method)}


def _form_at(place: int) -> Mistake:
    return ALL_FORMS[place]


def is_tried(stack: Collection[Mistake]) -> bool:
    """Gross mistakes hide the effect of others, so they are tried with few."""
    return all(len(stack) <= mistake.most for mistake in stack)


@lru_cache(maxsize=1024)
def stacks_of(mistakes: Stack, size: int) -> list[Stack]:
    """Every way to make `size` of these mistakes at once."""
    return [
        frozenset(chosen)
        for chosen in combinations(in_order(mistakes), size)
        if len({mistake.rule for mistake in chosen}) == size and is_tried(chosen)
    ]
