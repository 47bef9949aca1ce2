"""Mistakes in averaging the false p-values."""

from nntui.diagnosis.catalogue import wrong_rules as wrong
from nntui.diagnosis.catalogue.mistake import Mistake, has_signed_labels
from nntui.diagnosis.program import Average, all_but_one, false_cells, unchanged

_AVERAGE = "Average the p-values of all labels but the true one: m × (K − 1) of them."

MISTAKES = (
    Mistake(
        "label_as_index", 3, "false-p-value",
        "uses the true label as a column's index, so that −1 and +1 both pick the last column",
        "A label is not a position. Look up where the true label stands among the labels.",
        {"true_columns": lambda data, truth: wrong.as_columns(data, truth) % len(data.classes)},
        most=3, concerns=has_signed_labels,
    ),
    Mistake(
        "index_compared_with_label", 0, "false-p-value",
        "compares each column's index with the true label, so that no column is true for −1",
        "A label is not a position. Compare the true label with the column's label.",
        {"true_columns": wrong.as_columns}, most=2, concerns=has_signed_labels,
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
    _SHARE := Mistake(
        "share_below_epsilon", 1, "false-p-value",
        "reports the share of p-values under 0.05",
        "No ε comes into it. Add up the false labels' p-values themselves, and take their mean.",
        {"below_epsilon": Average(wrong.all_cells, unchanged)}, most=2,
    ),
)  # fmt: skip

FORMS = (
    _SHARE.form(
        Average(false_cells, all_but_one),
        "reports the share of the false labels' p-values under 0.05",
    ),
    _SHARE.form(
        Average(wrong.true_cells_only, lambda _: 1),
        "reports the share of the true labels' p-values under 0.05",
    ),
)
