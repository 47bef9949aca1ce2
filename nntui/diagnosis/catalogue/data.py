"""Mistakes in loading the samples, measuring between them and splitting them."""

from functools import partial

import numpy as np

from nntui.datasets import Dataset
from nntui.diagnosis.catalogue import wrong_rules as wrong
from nntui.diagnosis.catalogue.mistake import Mistake

IN_SCIKIT_LEARN = ("iris", "wine", "breast-cancer", "digits")
USUAL_WIDTH = 4  # code is first written for iris
MOST_FEATURES = 32


def is_read_from_file(dataset: Dataset) -> bool:
    """By the student's own code. A library's data set comes ready to use."""
    return dataset.name not in IN_SCIKIT_LEARN and not dataset.split and is_wider(1, dataset)


def is_wider(count: int, dataset: Dataset) -> bool:
    return len(dataset.feature_names) > count


def _first_features(count: int) -> Mistake:
    return Mistake(
        "first_features_only", 1, "assignment",
        f"uses only the first {count} features",
        "Data sets differ in their number of features. Print the shape of what you load, and "
        "measure over all of its columns.",
        {"columns": partial(wrong.first_features, count)}, most=3,
        concerns=partial(is_wider, max(count, USUAL_WIDTH)),
        needs_sign=abs(count - USUAL_WIDTH) > 1,
    )  # fmt: skip


FIRST_FEATURES = {count: _first_features(count) for count in range(1, MOST_FEATURES + 1)}

MISTAKES = (
    Mistake(
        "square_of_sum", 0, "distance",
        "adds up the features' differences and then squares the sum",
        "Square each difference first, then add. Otherwise +2 in one feature cancels −2 in "
        "another. Check where your brackets close.",
        {"distances": wrong.by_summed_differences}, most=2,
    ),
    Mistake(
        "manhattan_distance", 0, "distance",
        "adds up the sizes of the differences, as when the square root is inside the sum",
        "That is the Manhattan distance. Add up the squares first, and take the root of the total.",
        {"distances": wrong.by_manhattan}, most=1,
    ),
    Mistake(
        "last_feature_not_measured", 0, "distance",
        "stops one feature short when it measures a distance",
        "A row of X holds no label, so there is nothing to leave out. Loop over all of it.",
        {"distances": partial(wrong.by_features, np.s_[:-1])}, most=2, needs_sign=True,
    ),
    Mistake(
        "first_feature_not_measured", 0, "distance",
        "starts at the second feature when it measures a distance",
        "Python counts from 0, so the loop over the features must start there.",
        {"distances": partial(wrong.by_features, np.s_[1:])}, most=2, needs_sign=True,
    ),
    Mistake(
        "one_feature_measured", 0, "distance",
        "keeps only the last feature's difference when it measures a distance",
        "Add each squared difference to the total with +=, and return only after the loop.",
        {"distances": partial(wrong.by_features, np.s_[-1:])}, most=1, needs_sign=True,
    ),
    Mistake(
        "header_row", 2, "assignment",
        "reads the file's first sample as a header, and so splits one row too few",
        "Compare the rows that you load with the file's. If it has no header, pandas needs "
        "header=None.",
        {"rows": wrong.without_first_row}, concerns=is_read_from_file,
    ),
    Mistake(
        "last_feature_dropped", 1, "assignment",
        "leaves out the file's last feature",
        "A slice stops before its end: the features are [:, :-1] and the label is [:, -1].",
        {"columns": partial(wrong.first_features, -1)}, concerns=is_read_from_file,
    ),
    Mistake(
        "first_feature_dropped", 0, "assignment",
        "leaves out the file's first feature",
        "Columns count from 0, and the first is a feature like the rest: take [:, :-1].",
        {"columns": wrong.without_first_feature}, concerns=is_read_from_file, needs_sign=True,
    ),
    FIRST_FEATURES[USUAL_WIDTH],
    Mistake(
        "integer_dtype", 1, "assignment",
        "reads the file's features as integers, which turns every other value into −1",
        "Read the features as floats. Only the labels are whole numbers.",
        {"values": wrong.as_integers}, concerns=is_read_from_file,
    ),
    Mistake(
        "features_truncated", 0, "assignment",
        "casts the file's features to integers, which cuts off their fractions",
        "Keep the features as floats. Cast the labels alone, after you have taken them out.",
        {"values": wrong.truncated}, most=3, concerns=is_read_from_file,
    ),
    Mistake(
        "label_in_features", 0, "assignment",
        "leaves the file's label among the features",
        "That gives the answer away. The features are all the columns but the label's.",
        {"columns": wrong.with_label}, concerns=is_read_from_file,
    ),
    Mistake(
        "tested_on_training_set", 1, "error-rate",
        "trains and tests on all the rows",
        "Then each sample is its own nearest neighbour. Train on one part and test on the other.",
        {"split": wrong.all_rows},
    ),
    Mistake(
        "neighbours_among_all_rows", 0, "error-rate",
        "looks for a test sample's neighbours among all the rows, so that it finds itself",
        "Search X_train, not the X that you split.",
        {"split": wrong.trained_on_all_rows}, most=1,
    ),
)  # fmt: skip

FORMS = (
    *FIRST_FEATURES.values(),
    next(each for each in MISTAKES if each.id == "one_feature_measured").form(
        partial(wrong.by_features, np.s_[:1]),
        "returns after the first feature when it measures a distance",
    ),
)
