"""Inductive and cross-conformal code as students write it. A model wrote and labelled it."""

import math
from fractions import Fraction

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist


def k_of(eps, n):
    return math.ceil((1 - eps) * (n + 1))


def kth(a, eps):
    k = k_of(eps, len(a))
    return np.inf if k > len(a) else a[k - 1]


def around(width, score=lambda r: np.sort(np.abs(r))):
    def intervals(y_cal, pred_cal, pred_test, eps):
        c = width(score(y_cal - pred_cal), eps)
        return np.column_stack([pred_test - c, pred_test + c])

    return intervals


def guarded(width):
    return around(lambda a, eps: np.inf if k_of(eps, len(a)) > len(a) else width(a, eps))


def with_lists(y_cal, pred_cal, pred_test, eps):
    alphas = sorted(abs(y - p) for y, p in zip(y_cal, pred_cal))
    alphas.append(float("inf"))
    k = math.ceil((1 - Fraction(str(eps))) * len(alphas))
    return [(p - alphas[k - 1], p + alphas[k - 1]) for p in pred_test]


def lows_and_highs(y_cal, pred_cal, pred_test, eps):
    k = int(np.ceil(round((1 - eps) * (len(y_cal) + 1), 9)))
    if k > len(y_cal):
        return -np.inf, np.inf
    c = np.partition(np.abs(y_cal - pred_cal), k - 1)[k - 1]
    return pred_test - c, pred_test + c


def with_pandas(y_cal, pred_cal, pred_test, eps):
    alphas = pd.Series(y_cal - pred_cal).abs().sort_values(ascending=False)
    above = int(eps * (len(alphas) + 1))
    c = alphas.iloc[above - 1] if above else 1e9
    return pd.DataFrame({"lower": pred_test - c, "upper": pred_test + c})


def by_p_value(a, eps):
    if 1 / (len(a) + 1) > eps:
        return np.inf
    return max(c for c in a if (np.sum(a >= c) + 1) / (len(a) + 1) > eps)


def from_confidence(a, eps):
    confidence = 1 - eps
    above = int((1 - confidence) * (len(a) + 1))
    return a[-above] if above else np.inf


RIGHT_INTERVALS = {
    "plain": around(kth),
    "lists": with_lists,
    "lows and highs": lows_and_highs,
    "pandas": with_pandas,
    "p-value": around(by_p_value),
    "float32": lambda *given: around(kth)(*given).astype(np.float32),
    "a third axis": lambda *given: around(kth)(*given)[..., None],
    "inverted cdf with inf": around(
        lambda a, e: np.quantile(np.append(a, np.inf), 1 - e, method="inverted_cdf")
    ),
    "inverted cdf at k/c": guarded(
        lambda a, e: np.quantile(a, k_of(e, len(a)) / len(a), method="inverted_cdf")
    ),
}
WRONG_INTERVALS = [
    ("k_without_plus_one", around(lambda a, e: a[math.ceil((1 - e) * len(a)) - 1])),
    ("k_without_plus_one", around(lambda a, e: np.quantile(a, 1 - e, method="inverted_cdf"))),
    ("interpolated_quantile", around(lambda a, e: np.percentile(a, 100 * (1 - e)))),
    ("interpolated_quantile", guarded(lambda a, e: np.quantile(a, k_of(e, len(a)) / len(a)))),
    (
        "interpolated_quantile k_clamped",
        around(lambda a, e: np.quantile(a, min(1, (1 - e) * (1 + 1 / len(a))))),
    ),
    ("quantile_off_by_one", around(lambda a, e: np.quantile(a, 1 - e, method="higher"))),
    (
        "quantile_off_by_one no_whole_line",
        around(lambda a, e: np.quantile(a, k_of(e, len(a)) / len(a), method="higher")),
    ),
    ("index_k", guarded(lambda a, e: a[k_of(e, len(a))])),
    ("index_k no_whole_line", around(lambda a, e: a[k_of(e, len(a))])),
    ("quantile_off_by_one k_clamped", around(lambda a, e: a[min(k_of(e, len(a)), len(a) - 1)])),
    ("k_rounded_down", around(lambda a, e: a[int((1 - e) * (len(a) + 1)) - 1])),
    ("k_rounded_down", around(lambda a, e: a[int((1 - e) * len(a))])),
    ("k_rounded_down index_k", around(lambda a, e: a[int((1 - e) * (len(a) + 1))])),
    (
        "k_rounded_to_nearest no_whole_line",
        around(lambda a, e: a[round((1 - e) * (len(a) + 1)) - 1]),
    ),
    ("k_clamped", around(lambda a, e: a[min(k_of(e, len(a)), len(a)) - 1])),
    ("no_whole_line", around(lambda a, e: a[k_of(e, len(a)) - 1])),
    ("signed_residuals", around(kth, np.sort)),
    ("signed_residuals", around(kth, lambda r: sorted(-r))),
    ("squared_residuals", around(kth, lambda r: np.sort(r**2))),
    ("scores_not_sorted", around(kth, np.abs)),
    ("epsilon_swapped", around(lambda a, e: a[math.ceil(e * (len(a) + 1)) - 1])),
    ("epsilon_swapped", around(lambda a, e: kth(a, 1 - e))),
    ("interpolated_quantile epsilon_swapped", around(np.quantile)),
    ("epsilon_halved", around(lambda a, e: kth(a, e / 2))),
]


def each(p_value):
    return lambda scores, test: [p_value(scores, t) for t in test]


def cross(count=np.less_equal, combine=lambda counts, sizes: (sum(counts) + 1) / (sum(sizes) + 1)):
    def p_values(scores, folds, test_scores):
        parts = [scores[folds == k] for k in range(test_scores.shape[1])]
        sizes = np.array([len(part) for part in parts])
        return [
            combine(np.array([count(part, t).sum() for part, t in zip(parts, row)]), sizes)
            for row in test_scores
        ]

    return p_values


def ratio(x, label, X, y):
    gaps = np.linalg.norm(X - x, axis=1)
    d, s = min(gaps[y != label], default=np.inf), min(gaps[y == label], default=np.inf)
    return 0 if d == 0 else np.inf if s == 0 else d / s


def inductive(bug=None, p_value=lambda a, t: (np.sum(a <= t) + 1) / (len(a) + 1)):
    def p_values(X, y, X_cal, y_cal, X_test):
        X_all, y_all = np.vstack([X_cal, X]), np.append(y_cal, y)
        if bug in ("whole", "finds itself"):
            X, y = X_all, y_all

        def calibration_score(i, x, label):
            X_seen, y_seen = (X_cal, y_cal) if bug == "themselves" else (X, y)
            if bug in ("themselves", "whole"):
                X_seen, y_seen = np.delete(X_seen, i, axis=0), np.delete(y_seen, i)
            if bug == "rescored":
                X_seen, y_seen = np.vstack([X, x]), np.append(y, label)
            return ratio(X_cal[i], label if bug == "postulated" else y_cal[i], X_seen, y_seen)

        table = []
        for x in X_test:
            table.append([])
            for label in np.unique(y):
                alphas = np.array([calibration_score(i, x, label) for i in range(len(y_cal))])
                alphas = alphas[y_cal == label] if bug == "by label" else alphas
                table[-1].append(p_value(alphas, ratio(x, label, X, y)))
        return table

    return p_values


def with_nonconformity(X, y, X_cal, y_cal, X_test):
    def alphas(points, labels):
        gaps, same = cdist(points, X), labels[:, None] == y
        return np.where(same, gaps, np.inf).min(1) / np.where(same, np.inf, gaps).min(1)

    calibration, columns = alphas(X_cal, y_cal), {}
    for label in sorted(set(y_cal)):
        own = alphas(X_test, np.full(len(X_test), label))
        columns[label] = ((calibration >= own[:, None]).sum(1) + 1) / (len(y_cal) + 1)
    return pd.DataFrame(columns)


RIGHT_P_VALUES = [
    ("inductive_p_values", inductive()),
    ("inductive_p_values", with_nonconformity),
    ("inductive_from_scores", each(lambda a, t: np.mean(np.append(a, t) <= t))),
    (
        "inductive_from_scores",
        lambda a, t: (np.searchsorted(sorted(a), t, "right") + 1) / (len(a) + 1),
    ),
    (
        "inductive_from_scores",
        each(lambda a, t: pd.Series([*a, t]).rank(method="max", pct=True).iloc[-1]),
    ),
    ("cross_from_scores", cross()),
    ("cross_from_scores", lambda a, f, T: ((a <= T[:, f]).sum(1) + 1) / (len(a) + 1)),
]
COUNTING = [
    ("strict_rank", lambda a, t: (np.searchsorted(np.sort(a), t) + 1) / (len(a) + 1)),
    ("test_sample_not_counted", lambda a, t: np.sum(a <= t) / (len(a) + 1)),
    ("test_sample_counted_twice", lambda a, t: (np.sum(np.append(a, t) <= t) + 1) / (len(a) + 1)),
    ("divided_by_n", lambda a, t: (np.sum(a <= t) + 1) / len(a)),
    ("test_sample_not_counted divided_by_n", lambda a, t: np.mean(a <= t)),
    ("rank_reversed", lambda a, t: (np.sum(a >= t) + 1) / (len(a) + 1)),
]
WRONG_P_VALUES = [
    *((names, "inductive_from_scores", each(count)) for names, count in COUNTING),
    *((names, "inductive_p_values", inductive(None, count)) for names, count in COUNTING),
    ("calibration_among_themselves", "inductive_p_values", inductive("themselves")),
    ("whole_training_set", "inductive_p_values", inductive("whole")),
    ("whole_training_set", "inductive_p_values", inductive("finds itself")),
    ("calibration_rescored", "inductive_p_values", inductive("rescored")),
    ("postulated_label_for_all", "inductive_p_values", inductive("postulated")),
    ("label_conditional", "inductive_p_values", inductive("by label")),
    (
        "ranked_among_proper",
        "inductive_p_values",
        lambda X, y, X_cal, y_cal, T: inductive("themselves")(X, y, X, y, T),
    ),
    ("strict_rank", "cross_from_scores", cross(np.less)),
    ("rank_reversed", "cross_from_scores", cross(np.greater_equal)),
    (
        "fold_p_values_averaged",
        "cross_from_scores",
        cross(combine=lambda counts, sizes: np.mean((counts + 1) / (sizes + 1))),
    ),
    (
        "one_added_in_each_fold",
        "cross_from_scores",
        cross(combine=lambda counts, sizes: sum(counts + 1) / (sum(sizes) + 1)),
    ),
    (
        "test_scores_averaged",
        "cross_from_scores",
        lambda a, f, T: [(np.sum(a <= t.mean()) + 1) / (len(a) + 1) for t in T],
    ),
]
