"""Programs as students write them: plain floats, and mistakes made on purpose.

They share no code with nntui, so the marker is tested against an independent reading of each
mistake.
"""

import csv
import json
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.model_selection import train_test_split

DATA = Path(__file__).parent.parent / "data"
COMMON = (
    *("stale_scores", "strict_rank", "a_over_0_is_0", "duplicates_skipped"),
    *("postulated_label_for_all", "largest_p_dropped", "largest_false_p_only"),
    *("sum_over_twice_tests", "header_row", "last_feature_dropped", "integer_dtype"),
    *("tested_on_training_set", "compared_with_training_labels"),
)
AVERAGES = {"largest_p_dropped", "largest_false_p_only", "sum_over_twice_tests"}
DISTANCES = {
    "norm": lambda X: np.linalg.norm(X[:, None] - X, axis=2),
    "squared": lambda X: ((X[:, None] - X) ** 2).sum(axis=2),
    "loop": lambda X: sum((column[:, None] - column) ** 2 for column in X.T[::-1]) ** 0.5,
    "dot": lambda X: np.sqrt(np.abs((X * X).sum(1)[:, None] + (X * X).sum(1) - 2 * X @ X.T)),
    "float32": lambda X: DISTANCES["norm"](X.astype(np.float32)),
}
MEASURED = {
    "last_feature_not_measured": slice(-1),
    "first_feature_not_measured": slice(1, None),
    "one_feature_measured": [-1],
}
BEFORE_THE_SPLIT = {
    *("integer_dtype", "features_truncated", "last_feature_dropped", "first_features_only"),
    "first_feature_dropped",
    *("label_in_features", "header_row", "square_of_sum", "manhattan_distance", *MEASURED),
}
# A line for each mistake that is tried only where the code shows it.
WRITTEN_AS = {
    "first_feature_dropped": "X = raw[:, 1:34]",
    "positions_shifted": "at = far.index(min(far))\nfar.pop(at)",
    "labels_averaged": "guess = round(np.mean(near))",
    "rank_reversed": "p = np.mean(scores >= scores[-1])",
    "last_feature_not_measured": "for i in range(len(a) - 1):\n    total += (a[i] - b[i]) ** 2",
    "first_feature_not_measured": "for i in range(1, len(a)):\n    total += (a[i] - b[i]) ** 2",
    "one_feature_measured": "for i in range(len(a)):\n    total = (a[i] - b[i]) ** 2",
}


@cache
def loaded(name, mistakes, style):
    table = np.loadtxt(DATA / f"{name.removeprefix('old_')}.csv", delimiter=",", skiprows=1)
    X, y = table[:, :-1], table[:, -1]
    if name == "old_iris":
        X[[34, 37]] = 4.9, 3.1, 1.5, 0.1
    if name == "ionosphere":
        X = np.where(np.round(X) == X, X, -1) if "integer_dtype" in mistakes else X
        X = X.astype(int) if "features_truncated" in mistakes else X
        X = X[:, :33] if "last_feature_dropped" in mistakes else X
        X = X[:, 1:34] if "first_feature_dropped" in mistakes else X
        X = X[:, :4] if "first_features_only" in mistakes else X
        X = np.c_[X, y] if "label_in_features" in mistakes else X
        X, y = (X[1:], y[1:]) if "header_row" in mistakes else (X, y)
    X = next((X[:, kept] for mistake, kept in MEASURED.items() if mistake in mistakes), X)
    if "manhattan_distance" in mistakes:
        return np.array([np.sqrt((X - x) ** 2).sum(axis=1) for x in X]), y.astype(int)
    if "square_of_sum" in mistakes:
        return np.array([np.sqrt(np.sum(X - x, axis=1) ** 2) for x in X]), y.astype(int)
    return DISTANCES[style](X), y.astype(int)


class Student:
    def __init__(self, name, seed, mistakes=(), style="norm", test_size=0.25, stratify=False):
        self.mistakes = mistakes
        self.distances, y = loaded(name, frozenset(BEFORE_THE_SPLIT & {*mistakes}), style)
        self.train = self.test = np.arange(len(y))
        if "tested_on_training_set" not in mistakes:
            self.train, self.test = train_test_split(
                self.train, test_size=test_size, random_state=seed, stratify=y if stratify else None
            )
        if "neighbours_among_all_rows" in mistakes:
            self.train = np.arange(len(y))
        self.y, self.y_train, self.y_test = y, y[self.train], y[self.test]
        self.across = self.distances[np.ix_(self.test, self.train)]

    def predictions(self, k=1, last_wins=False):
        made, step = self.mistakes, -1 if last_wins else 1
        if "nearest_not_reset" in made and k == 1:
            return self._with_one_best()
        order = np.argsort(self.across[:, ::step], kind="stable")
        ways = {
            "nearest_skipped": order[:, 1 : k + 1],
            "kth_neighbour_only": order[:, [k - 1]],
            "k_ignored": order[:, :1],
            "farthest_neighbours": order[:, -k:],
        }
        chosen = next((ways[way] for way in ways if way in made), order[:, :k])
        if "positions_shifted" in made:
            chosen = np.array([self._popped(row.tolist(), k) for row in self.across])
        voters = (self.y if "unsplit_labels" in made else self.y_train)[::step][chosen]
        if "largest_label_wins" in made:
            return voters.max(axis=1)
        if "labels_averaged" in made and k > 1:
            return np.array([round(sum(row) / k) for row in voters.tolist()])
        if "negative_label_lost" in made:
            votes = np.zeros((len(voters), 3))
            for labels in voters.T:
                votes[range(len(voters)), labels] += 1
            return votes.argmax(axis=1)
        return np.array([np.bincount(row + 1).argmax() - 1 for row in voters])

    @staticmethod
    def _popped(distances, k):
        positions = []
        for _ in range(k):
            positions.append(distances.index(min(distances)))
            distances.pop(positions[-1])
        return positions

    def _with_one_best(self):
        best, predicted = np.inf, []
        for row in self.across:
            for distance, own in zip(row, self.y_train, strict=True):
                if distance < best:
                    best, label = distance, own
            predicted.append(label)
        return np.array(predicted)

    def error_rate(self, k=1, last_wins=False):
        predicted, truth = self.predictions(k, last_wins), self.y_test
        if "compared_with_training_labels" in self.mistakes:
            truth = self.y_train[: len(predicted)]
        if "every_prediction_counted" in self.mistakes:
            errors = 0
            for _ in predicted:
                errors += 1
            return errors / len(predicted)
        if "errors_over_wrong_size" in self.mistakes:
            return int(sum(predicted != truth)) / len(self.y_train)
        if "counter_not_reset" in self.mistakes:
            return sum(int(sum(predicted != truth)) for _ in range(2)) / len(truth)
        accuracy = float(np.mean(predicted == truth))
        return accuracy if "accuracy_as_error" in self.mistakes else 1 - accuracy

    def _score(self, different, same):
        same = same + 1e-10 if "epsilon_added" in self.mistakes else same
        top, bottom = (same, different) if "inverted_ratio" in self.mistakes else (different, same)
        with np.errstate(all="ignore"):
            scores = np.nan_to_num(top / bottom, nan=0, posinf=np.inf)
        return np.where(same == 0, 0, scores) if "a_over_0_is_0" in self.mistakes else scores

    def p_values(self):
        made, y, across = self.mistakes, self.y_train, self.across
        within = self.distances[np.ix_(self.train, self.train)]
        np.fill_diagonal(within, np.inf)
        across = across**2 if "squares_mixed" in made else across
        if "duplicates_skipped" in made:
            within, across = (np.where(each > 0, each, np.inf) for each in (within, across))
        itself = {"own_neighbour", "own_neighbour_in_training"} & {*made}
        np.fill_diagonal(within, 0 if itself else np.inf)
        labels = range(len(set(y))) if "index_as_label" in made else np.unique(y)
        if "cache_overwritten" in made:
            return self._with_one_cache(within, labels)
        columns = []
        for label in labels:
            own = np.full_like(y, label) if "postulated_label_for_all" in made else y
            same = np.where(own[:, None] == y, within, np.inf).min(axis=1)
            different = np.where(own[:, None] != y, within, np.inf).min(axis=1)
            if "stale_scores" not in made:
                same = np.where(own == label, np.minimum(same, across), same)
                different = np.where(own != label, np.minimum(different, across), different)
            scores = self._score(different, same)
            s = across[:, y == label].min(1, initial=0 if "own_neighbour" in made else np.inf)
            test = self._score(across[:, y != label].min(1), s)[:, None]
            if "ranked_among_test_set" in made:
                columns.append([sum(other <= own for other in test[:, 0]) for own in test[:, 0]])
                continue
            ranks = (scores < test if "strict_rank" in made else scores <= test).sum(axis=1)
            ranks = (scores >= test).sum(axis=1) if "rank_reversed" in made else ranks
            ranks += "test_sample_counted_twice" in made
            columns.append(ranks + ("test_sample_not_counted" not in made))
        if "ranked_among_test_set" in made:
            return np.array(columns).T / len(across)
        return np.array(columns).T / (
            len(y) + ("divided_by_n" not in made) + ("divided_by_n_plus_2" in made)
        )

    def _with_one_cache(self, within, labels):
        y, p = self.y_train, []
        same = np.where(y[:, None] == y, within, np.inf).min(axis=1)
        different = np.where(y[:, None] != y, within, np.inf).min(axis=1)
        for r in self.across:
            for own in (y == label for label in labels):
                same[own] = np.minimum(same[own], r[own])
                different[~own] = np.minimum(different[~own], r[~own])
                test = self._score(r[~own].min(), r[own].min())
                p.append(((self._score(different, same) <= test).sum() + 1) / (len(y) + 1))
        return np.reshape(p, (-1, len(labels)))

    def false_p(self):
        p = self.p_values()
        if "share_below_epsilon" in self.mistakes:
            return sum(1 for row in p for value in row if value < 0.05) / p.size
        if "label_as_index" in self.mistakes:
            return float(
                np.mean([np.delete(row, y) for row, y in zip(p, self.y_test, strict=True)])
            )
        if {"index_as_label", "index_compared_with_label"} & {*self.mistakes}:
            return float(p[self.y_test[:, None] != np.arange(p.shape[1])].mean())
        is_true = self.y_test[:, None] == np.unique(self.y_train)
        true, false = p[is_true], p[~is_true].reshape(len(p), -1)
        ways = {
            "largest_p_dropped": np.sort(p)[:, :-1].mean(),
            "largest_false_p_only": false.max(axis=1).mean(),
            "sum_over_twice_tests": false.sum() / (2 * len(p)),
            "sum_over_tests": false.sum() / len(p),
            "sum_over_all_cells": false.sum() / p.size,
            "all_p_values": p.mean(),
            "true_p_values": true.mean(),
        }
        return float(next((ways[way] for way in ways if way in self.mistakes), false.mean()))


def four_numbers(seed, mistakes=(), form="{!r}", **choices):
    """One row of a table of claims."""
    row = {"id": "+".join(mistakes) or "right", "seed": str(seed)}
    for name in ("iris", "ionosphere"):
        student = Student(name, seed, mistakes, **choices)
        row[f"{name}_error"] = form.format(student.error_rate())
        row[f"{name}_false_p"] = form.format(student.false_p())
    if "earlier_results_kept" in mistakes:
        errors, false = [], []
        for each in (Student(name, seed, mistakes, **choices) for name in ("iris", "ionosphere")):
            errors += [*(each.predictions() != each.y_test)]
            false += [*each.p_values()[each.y_test[:, None] != np.unique(each.y)]]
        row["ionosphere_error"] = form.format(float(np.mean(errors)))
        row["ionosphere_false_p"] = form.format(float(np.mean(false)))
    return row


def error_rates(seed, mistakes=(), form="{!r}"):
    """The row of a student who chose 3-NN in place of the conformal predictor."""
    row = {"id": "+".join(mistakes) or "right", "seed": str(seed)}
    for name in ("iris", "ionosphere"):
        student = Student(name, seed, mistakes)
        row[f"{name}_error"] = form.format(student.error_rate())
        row[f"{name}_error_k3"] = form.format(student.error_rate(3))
    return row


def common_mistakes(random):
    """One or two that can be made together."""
    while True:
        made = tuple(random.choice(COMMON, random.randint(1, 3), replace=False).tolist())
        if len(AVERAGES & {*made}) < 2:
            return made


def write_claims(path, rows):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def code(source, printed="", value=""):
    outputs = [{"output_type": "stream", "name": "stdout", "text": printed}] * bool(printed)
    outputs += [{"output_type": "execute_result", "data": {"text/plain": value}}] * bool(value)
    return {"cell_type": "code", "source": source.splitlines(keepends=True), "outputs": outputs}


def markdown(text):
    return {"cell_type": "markdown", "source": text.splitlines(keepends=True)}


def notebook(*cells):
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}).encode()


SOLUTION = """\
import numpy as np
from sklearn.datasets import load_iris
from sklearn.model_selection import train_test_split

def nearest(X_train, y_train, x):
    return y_train[np.argmin(np.linalg.norm(X_train - x, axis=1))]

def scores(X, y):
    found = []
    for i in range(len(X)):
        distances = np.linalg.norm(X - X[i], axis=1)
        distances[i] = np.inf
        found.append(distances[y != y[i]].min() / distances[y == y[i]].min())
    return np.array(found)

def evaluate(X, y, seed={seed}):
    X_train, X_test, y_train, y_test = train_test_split(
        X, y,
        random_state=seed,
    )
    predicted = np.array([nearest(X_train, y_train, x) for x in X_test])
    print("Test error rate:", 1 - np.mean(predicted == y_test))
    p_values = []
    for x, true in zip(X_test, y_test):
        for label in set(y) - {{true}}:
            alphas = scores(np.vstack([X_train, x]), np.append(y_train, label))
            p_values.append(np.mean(alphas <= alphas[-1]))
    print("Average false p-value:", np.mean(p_values))
"""


def notebook_claiming(row):
    def printed(name):
        error, false_p = row[f"{name}_error"], row[f"{name}_false_p"]
        return f"Test error rate: {error}\nAverage false p-value: {false_p}\n"

    load = "data = np.genfromtxt('ionosphere.txt', delimiter=',')\n"
    return notebook(
        markdown("# Nearest Neighbour and its conformal predictor"),
        code(SOLUTION.format(seed=row["seed"])),
        code("evaluate(*load_iris(return_X_y=True))", printed("iris")),
        code(load + "evaluate(data[:, :-1], data[:, -1])", printed("ionosphere")),
    )
