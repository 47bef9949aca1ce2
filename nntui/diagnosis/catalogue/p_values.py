"""Mistakes in the scores and their ranks."""

import numpy as np

from nntui.diagnosis.catalogue import wrong_rules as wrong
from nntui.diagnosis.catalogue.mistake import Mistake, has_signed_labels
from nntui.diagnosis.program import unchanged

MISTAKES = (
    Mistake(
        "stale_scores", 4, "p-values",
        "scores the training samples once, without the test sample",
        "Add the test sample with its postulated label first, then take all n + 1 scores: it may "
        "be some training sample's new nearest neighbour.",
        {"reaching_training": lambda distances: np.full_like(distances[:1], np.inf)},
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
        {"counts_itself": 0},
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
        "second name does not copy it, so make a copy before you change it.",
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
        {"postulated": wrong.labelled_by_column}, most=3, concerns=has_signed_labels,
    ),
    Mistake(
        "rank_reversed", 0, "p-values",
        "counts the scores that are at least the test score",
        "A conformity score is low for a strange sample, so count the scores that are ≤ its own.",
        {"counts_higher": True}, most=3, needs_sign=True,  # its numbers are inverted_ratio's
    ),
    Mistake(
        "test_sample_counted_twice", 0, "p-values",
        "counts the test sample among the n + 1 scores, and then adds one for it again",
        "Count among all n + 1 scores, or count among the n training scores and add one.",
        {"counts_itself": 2}, most=2,
    ),
    Mistake(
        "divided_by_n_plus_2", 0, "p-values",
        "divides the rank by n + 2",
        "A list that already holds the test sample's score has the length n + 1. Add no more.",
        {"total": lambda n: n + 2}, most=2,
    ),
    Mistake(
        "squares_mixed", 0, "distance",
        "squares the test sample's distances, but not those between training samples",
        "Distances that are compared must be measured alike. Use one function for all of them.",
        {"from_test": np.square}, most=1,
    ),
)  # fmt: skip
_BY_ID = {mistake.id: mistake for mistake in MISTAKES}

FORMS = (
    _BY_ID["ranked_among_test_set"].form(
        wrong.all_test_scores, "ranks each test score among the test scores, and counts it twice"
    ),
    _BY_ID["ranked_among_test_set"].form(
        wrong.true_test_scores,
        "ranks each test score among the test samples' scores for their true labels",
    ),
    _BY_ID["own_neighbour"].form(
        None,
        "lets each sample be its own nearest neighbour, and divides by a tiny number in place of 0",
        swap={"operands": lambda different, same: (different, np.ones_like(same))},
        needs_sign=True,
    ),
    _BY_ID["squares_mixed"].form(
        np.sqrt, "squares the distances between training samples, but not the test sample's"
    ),
    # No sample has the label 2, any more than 0, so its p-values are those of 0 again.
    _BY_ID["index_as_label"].form(
        None,
        "postulates the labels 0, 1 and 2, although they are −1 and +1",
        swap=_BY_ID["index_as_label"].swap | {"times_added": (2, 1)},
        needs_sign=True,
    ),
)
