"""Mistakes in choosing the neighbours, in their vote and in counting the errors."""

from functools import partial

import numpy as np

from nntui.diagnosis.catalogue import wrong_rules as wrong
from nntui.diagnosis.catalogue.mistake import Mistake, has_signed_labels

MISTAKES = (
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
    Mistake(
        "nearest_skipped", 0, "k-neighbours",
        "skips the nearest neighbour, as if it were the test sample itself",
        "A test sample is not in the training set, so there is nothing to skip. Take [:k].",
        {"voters": wrong.without_nearest}, most=2,
    ),
    Mistake(
        "kth_neighbour_only", 0, "k-neighbours",
        "takes the label of the K-th nearest neighbour, with no vote",
        "Take all K nearest, [:k], and predict the label that most of them have.",
        {"voters": wrong.kth_only}, most=2, needs_vote=True,
    ),
    Mistake(
        "positions_shifted", 0, "k-neighbours",
        "removes each neighbour from the distances but not from the labels, so positions shift",
        "Once an entry is removed, later positions no longer match y_train. Set it to ∞ instead.",
        {"voters": wrong.removed_in_turn}, most=1, needs_vote=True, needs_sign=True,
    ),
    Mistake(
        "k_ignored", 0, "k-neighbours",
        "uses the nearest neighbour alone, whatever K is",
        "Check that K reaches the function that predicts, and that all K neighbours vote.",
        {"voters": lambda voters: voters._replace(k=1)}, most=1, needs_vote=True,
    ),
    Mistake(
        "largest_label_wins", 0, "k-neighbours",
        "predicts the largest of the neighbours' labels, not the commonest",
        "Take the maximum of the counts, not of the labels: max(votes, key=votes.get).",
        {"voters": wrong.largest_label}, most=1, needs_vote=True,
    ),
    _MEAN := Mistake(
        "labels_averaged", 0, "k-neighbours",
        "rounds the mean of the neighbours' labels, in place of a vote",
        "Labels are names, not amounts: −1, +1 and +1 round to 0. Predict the commonest label.",
        {"voters": partial(wrong.mean_label, np.round)}, most=1, needs_vote=True, needs_sign=True,
    ),
    Mistake(
        "farthest_neighbours", 0, "k-neighbours",
        "takes the farthest training samples for the nearest",
        "The nearest has the smallest distance: use argmin, or sort upwards and take the first.",
        {"voters": wrong.farthest}, most=1,
    ),
    Mistake(
        "nearest_not_reset", 0, "k-neighbours",
        "keeps the smallest distance so far from one test sample to the next",
        "Start each test sample's search afresh: set the best distance to ∞ inside that loop.",
        {"voters": wrong.nearest_so_far}, most=1,
    ),
    Mistake(
        "unsplit_labels", 0, "error-rate",
        "looks a neighbour's label up in the labels from before the split",
        "The split shuffles the rows. A position in X_train belongs with y_train, not with y.",
        {"voters": lambda voters: voters._replace(labels=voters.unsplit)}, most=1,
    ),
    _NEGATIVE := Mistake(
        "negative_label_lost", 0, "k-neighbours",
        "counts the votes by position and returns the position, so that −1 is never predicted",
        "A label is not a position. Count the votes by label, as Counter does, and return a label.",
        {"returned": (-1, 1)}, most=1, concerns=has_signed_labels,
    ),
    _DIVIDED := Mistake(
        "errors_over_wrong_size", 0, "error-rate",
        "divides the number of errors by the size of the training set",
        "The errors were counted on this data set's test set, so divide by its size.",
        {"tested": lambda split: len(split.train)}, most=2,
    ),
    _COUNTER := Mistake(
        "counter_not_reset", 0, "error-rate",
        "counts every error twice, as when a cell is run again and its counter is not reset",
        "Set the counter to 0 in the cell that counts. Then restart the kernel and run all cells.",
        {"times_counted": 2}, most=2,
    ),
    _KEPT := Mistake(
        "earlier_results_kept", 0, "assignment",
        "averages in the previous data set's results too",
        "Give each data set its own variables and empty lists. A function does both.",
        {"carried": wrong.pooled}, most=1,
    ),
)  # fmt: skip

FORMS = (
    _MEAN.form(
        partial(wrong.mean_label, np.trunc),
        "cuts the mean of the neighbours' labels to a whole number, in place of a vote",
    ),
    _NEGATIVE.form((1, 1), "drops the labels' signs to count the votes, so it always predicts +1"),
    _DIVIDED.form(
        lambda split: len(split.train) + len(split.test),
        "divides the number of errors by the number of all the rows",
    ),
    _DIVIDED.form(
        None,
        "divides the number of errors by the size of the previous data set's test set",
        swap={"carried_errors": wrong.over_earlier_size},
    ),
    _COUNTER.form(
        None,
        "goes on counting from the previous data set's errors",
        swap={"carried_errors": wrong.added_to_earlier},
    ),
    _COUNTER.form(
        3,
        "counts every error three times, as when a cell is rerun and its counter is not reset",
        needs_sign=True,
    ),
    _COUNTER.form(
        None,
        "goes on counting from the previous data set's errors, in a cell that was run twice",
        swap={"carried_errors": wrong.added_to_earlier, "times_counted": 2},
        most=1,
        needs_sign=True,
    ),
    _KEPT.form(
        None,
        "averages in the previous data set's false p-values too",
        swap={"carried_false_p": wrong.pooled},
    ),
    _KEPT.form(lambda own, earlier: earlier, "reports the previous data set's result again"),
)
