"""The known ways to get an inductive or a cross-conformal p-value wrong."""

from typing import Literal, NamedTuple

import numpy as np

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.engine.arrays import Bools, Floats

Part = Literal["proper", "calibration", "all"]


class CountingRules(NamedTuple):
    """A program for p-values from held-out scores. The defaults are right."""

    counts_ties: bool = True
    counts_higher: bool = False
    counts_itself: int = 1
    total: int = 1  # what is added to the number of scores
    folds: Literal["added", "averaged", "pooled", "one each"] = "added"
    # For nearest neighbours: the rows whose scores are counted, and what each is scored against.
    ranked: Part = "calibration"
    against: Part = "proper"
    test_against: Part = "proper"
    own_neighbour: bool = False
    test_joins: bool = False
    postulated_for_all: bool = False
    label_conditional: bool = False

    def p_values(self, others: Floats, own: Floats, among: Bools | bool = True) -> Floats:
        """The last axis runs over the other scores."""
        beyond = others > own if self.counts_higher else others < own
        counted = np.where(others == own, self.counts_ties, beyond) & among
        size = np.broadcast_to(among, counted.shape).sum(axis=-1)
        return np.asarray((counted.sum(axis=-1) + self.counts_itself) / (size + self.total))


def _mistake(
    name: str, does: str, remedy: str, lesson: str = "inductive", **swap: object
) -> Mistake:
    return Mistake(name, 0, lesson, does, remedy, swap)


def counting(reversed_remedy: str) -> tuple[Mistake, ...]:
    # fmt: off
    return (
        _mistake(
            "rank_reversed", "counts the high scores, as if they were nonconformity scores",
            reversed_remedy, counts_higher=True,
        ),
        _mistake(
            "strict_rank", "leaves out the scores that equal the test score",
            "A tie counts. Use ≤, or np.searchsorted with side=\"right\".", counts_ties=False,
        ),
        _mistake(
            "test_sample_not_counted", "leaves the test sample out of its own rank",
            "Add 1 to the count, for the test sample itself. A p-value is never 0.",
            counts_itself=0,
        ),
        _mistake(
            "test_sample_counted_twice", "counts the test sample twice",
            "Add 1 only if the test score is not already among those that you count.",
            counts_itself=2,
        ),
        _mistake(
            "divided_by_n", "divides by the number of the other scores",
            "The test score is ranked with them, so divide by their number + 1.", total=0,
        ),
    )
    # fmt: on


def negated(call: str) -> str:
    return (
        "That is right for nonconformity scores, where high means strange. These are conformity "
        f"scores, like predict_proba. If yours is meant for the other kind, check {call}."
    )


# fmt: off
FOLD_MISTAKES = (
    _mistake(
        "fold_p_values_averaged", "finds a p-value in each fold, and averages them",
        "That counts the test sample once in every fold. Add up the folds' counts, add 1 once, "
        "and divide by n + 1.", "cross", folds="averaged",
    ),
    _mistake(
        "one_added_in_each_fold", "adds 1 for the test sample in every fold",
        "Add up the folds' counts first, and add 1 once.", "cross", folds="one each",
    ),
    _mistake(
        "test_scores_averaged", "averages the test sample's scores, and ranks that among all n",
        "Each fold has its own model. Compare a fold's scores only with the test score from the "
        "same model.", "cross", folds="pooled",
    ),
)
_PROPER_ALONE = (
    "Score the calibration samples and the test sample alike, against the training set proper "
    "alone. Only then are their scores comparable."
)
_THEMSELVES = _mistake(
    "calibration_among_themselves", "scores the calibration samples against each other",
    _PROPER_ALONE, against="calibration",
)
_WHOLE = _mistake(
    "whole_training_set", "looks for neighbours in the calibration set too",
    _PROPER_ALONE, against="all", test_against="all",
)
_RESCORED = _mistake(
    "calibration_rescored", "lets the test sample be a neighbour of the calibration samples",
    "That belongs to the full predictor. Here the calibration scores are found once, against the "
    "training set proper, and never change.", test_joins=True,
)
SCORING_MISTAKES = (
    _THEMSELVES,
    _THEMSELVES.form(
        None, "looks for neighbours in the calibration set, not in the training set proper",
        swap={"against": "calibration", "test_against": "calibration"},
    ),
    _WHOLE,
    _WHOLE.form(
        None, "scores the calibration samples against the whole training set",
        swap={"against": "all"},
    ),
    _WHOLE.form(
        None, "scores the test sample against the whole training set",
        swap={"against": "proper", "test_against": "all"},
    ),
    _WHOLE.form(
        None, "scores against the whole training set, where a calibration sample finds itself",
        swap={"against": "all", "test_against": "all", "own_neighbour": True},
    ),
    _RESCORED,
    _RESCORED.form(
        None, "runs the full predictor on the whole training set",
        swap={"against": "all", "test_against": "all", "ranked": "all", "test_joins": True},
    ),
    _mistake(
        "ranked_among_proper", "ranks the test score among those of the training set proper",
        "Rank it among the calibration scores. The training set proper only supplies neighbours.",
        ranked="proper",
    ),
    _mistake(
        "postulated_label_for_all", "scores each calibration sample with the postulated label",
        "Only the test sample takes the postulated label. Score the others with their own.",
        postulated_for_all=True,
    ),
    _mistake(
        "label_conditional", "counts only the calibration samples that have the postulated label",
        "That is the label-conditional predictor, which is valid too. The plain one, which is "
        "checked here, counts among all the calibration scores.",
        "label-conditional", label_conditional=True,
    ),
)
# fmt: on
