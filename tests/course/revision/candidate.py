"""Sits a paper from its printed Markdown alone, in exact arithmetic. Shares no code with nntui.

Each function takes a question and returns the answers to its parts, but for the multiple choices.
"""

import math
import re
from fractions import Fraction as F
from itertools import count, pairwise

import numpy as np

from tests import regression_reference
from tests.reference import Exact

NUMBER = r"[-+]?\d+(?:[./]\d+)?"


def value(text):
    if text.startswith("("):
        return tuple(map(value, text[1:-1].split(", ")))
    if text.startswith("{"):
        return set(re.findall("[ABC]", text))
    return F(text) if re.fullmatch(NUMBER, text) else math.inf if text == "∞" else text


class Question:
    def __init__(self, markdown):
        self.text = markdown.replace("−", "-")
        self.title = re.match(r"\d+\. (.*) \(", self.text)[1]
        self.tables = []
        for table in re.findall(r"(?:^\|.*\n)+", self.text, re.MULTILINE):
            rows = [line[2:-2].split(" | ") for line in table.splitlines() if "---" not in line]
            self.tables.append({name: [*map(value, cells)] for name, *cells in rows})
        self.table = self.tables[0] if self.tables else {}

    def all(self, pattern):
        """`#` stands for a number or a point."""
        pattern = pattern.replace("#", rf"({NUMBER}|\([-\d, ]+\))")
        return [*map(value, re.findall(pattern, self.text))]

    def one(self, pattern):
        return self.all(pattern)[0]


def least(values, count=1):
    """The positions of the least values. There must be only one way to choose them."""
    order = sorted(range(len(values)), key=values.__getitem__)
    assert values[order[count - 1]] < values[order[count]]
    return order[:count]


def manhattan(a, b):
    return sum(abs(p - q) for p, q in zip(a, b, strict=True))


def euclidean(a, b):
    squared = sum((p - q) ** 2 for p, q in zip(a, b, strict=True))
    assert math.isqrt(int(squared)) ** 2 == squared
    return math.isqrt(int(squared))


def kept(p_values, epsilon):
    return {label for label, p in p_values.items() if p > epsilon}


def nearest(q):
    test, row = q.one("sample is at #"), int(q.one("to row #"))
    both = [[each(x, test) for x in q.table["x"]] for each in (euclidean, manhattan)]
    return [each[row] for each in both] + [least(each)[0] for each in both]


def vote(q):
    distances = [euclidean(x, q.one("sample is at #")) for x in q.table["x"]]
    one, three, five = ([q.table["label"][at] for at in least(distances, k)] for k in (1, 3, 5))
    return [one[0], max("AB", key=three.count), five.count("A")]


def scaling(q):
    columns, test = (q.table["x1"], q.table["x2"]), q.one(r"x2\) = #")
    rows = list(zip(*columns, strict=True))

    def scaled(row):
        return [(x - min(c)) / (max(c) - min(c)) for x, c in zip(row, columns, strict=True)]

    after = [manhattan(scaled(row), scaled(test)) for row in rows]
    return [least([manhattan(row, test) for row in rows])[0], scaled(test)[1], least(after)[0]]


def samples(table, name="x"):
    return list(zip(table[name], table["label"], strict=True))


def d_and_s(sample, others):
    return [
        min((abs(x - sample[0]) for x, y in others if (y == sample[1]) == same), default=math.inf)
        for same in (False, True)
    ]


def ratio(sample, others):
    d, s = d_and_s(sample, others)
    return 0 if d == 0 or s == math.inf else d / s if s else math.inf


def others(sample, everyone):
    at = everyone.index(sample)
    return everyone[:at] + everyone[at + 1 :]


def named(q, before):
    return [(F(x), label) for label, x in re.findall(before + r" ([ABC]) at (\d+)", q.text)]


def reference(train, test):
    """The arguments for tests/reference.py: the test sample is the last row."""
    features = [[float(x)] for x in (*(x for x, _ in train), test)]
    return Exact(features), np.array(["ABC".index(label) for _, label in train] + [0])


def full_p_value(q, label, **rules):
    train = samples(q.table)
    exact, labels = reference(train, q.one("sample is at #"))
    counts = exact.counts(labels, np.arange(len(train)), len(train), "ABC".index(label), **rules)
    return F(sum(counts), 1 + (q.table["label"].count(label) if rules else len(train)))


def scores(q):
    train, test, (one, two) = samples(q.table), q.one("sample is at #"), q.all("label is ([AB])")
    (d, s), sample = d_and_s((test, two), train), named(q, "of the")[0]
    rest, joined = others(sample, train), (test, q.one("with the label ([AB])"))
    return [ratio((test, one), train), s - d, ratio(sample, rest), ratio(sample, [*rest, joined])]


def edge_cases(q):
    train, label = samples(q.table), q.one("label is ([ABC])")
    odd = [ratio(each, others(each, train)) for each in named(q, "of (?:the|either)")]
    return [*odd, ratio((q.one("sample is at #"), label), train), full_p_value(q, label)]


def with_set(q, p):
    return [p["A"], p["B"], kept(p, q.one("ε = #"))]


def from_the_top(alphas):
    return F(sum(each >= alphas[-1] for each in alphas), len(alphas))


def given_scores(q):
    return with_set(q, {label: from_the_top(q.table[f"α, as {label}"]) for label in "AB"})


def nonconformity(q, alpha):
    joined = {label: [*samples(q.table), (q.one("sample is at #"), label)] for label in "AB"}
    return {
        label: from_the_top([alpha(*d_and_s(each, others(each, bag))) for each in bag])
        for label, bag in joined.items()
    }


def transductive(q):
    if "α = s/d" in q.text:
        p = nonconformity(q, lambda d, s: s / d)
        return [*with_set(q, p), max(p.values())]
    p = {label: full_p_value(q, label) for label in "AB"}
    return [*with_set(q, p), 1 - min(p.values())]


def sets(q):
    p = dict(zip(q.table["label"], q.table["p-value"], strict=True))
    _, second, first = sorted(p.values())
    return [*(kept(p, epsilon) for epsilon in q.all("ε = #")), 1 - second, first]


def false_p_value(q):
    rows = [
        (truth, {label: q.table[f"p({label})"][at] for label in "ABC"})
        for at, truth in enumerate(q.table["true label"])
    ]
    false = [p[label] for truth, p in rows for label in p if label != truth]
    found = [(truth, kept(p, q.one("ε = #"))) for truth, p in rows]
    errors, sizes = sum(t not in s for t, s in found), sum(len(s) for _, s in found)
    return [sum(false) / len(false), F(errors, len(rows)), F(sizes, len(rows))]


def validity(q):
    total, epsilon = q.one("# training") + 1, q.one("ε = #")
    return [1 / total, epsilon * q.one("# test samples"), math.floor(epsilon * total) / total]


def smoothing(q):
    every = q.table["score"]
    lower, equal = sum(each < every[-1] for each in every), every.count(every[-1])
    return [F(lower + equal, len(every)), (lower + q.one("τ = #") * equal) / len(every)]


def held_out(q, train, splits):
    exact, labels = reference(train, q.one("sample is at #"))
    below, equal = exact.held_out_ranks(labels, splits, [len(train)], 2)
    total = 1 + sum(len(held) for _, held in splits)
    return {label: F(int((below + equal)[0, at]), total) for at, label in enumerate("AB")}


def inductive(q):
    proper, held = (samples(table, next(iter(table))) for table in q.tables)
    rows = np.arange(len(proper + held))
    p = held_out(q, proper + held, [(rows[: len(proper)], rows[len(proper) :])])
    return [ratio(named(q, "calibration sample")[0], proper), *with_set(q, p)]


def cross(q):
    train, folds = samples(q.table), np.array(q.table["fold"])
    splits = [(np.flatnonzero(folds != k), np.flatnonzero(folds == k)) for k in (1, 2, 3)]
    first = ratio((q.one("sample is at #"), "A"), [train[at] for at in splits[0][0]])
    return [first, *held_out(q, train, splits).values()]


def perceptron(q):
    w1, w2, b, seen, mistakes = 0, 0, 0, [], 0
    for (x1, x2), y in zip(q.table["x"], q.table["y"], strict=True):
        seen.append(w1 * x1 + w2 * x2 + b)
        if y * seen[-1] <= 0:
            w1, w2, b, mistakes = w1 + y * x1, w2 + y * x2, b + y, mistakes + 1
    return [seen[1], mistakes, w1, w2, b]


def adaboost(q):
    xs, ys = q.table["x"], q.table["y"]
    stumps = [((a + b) / 2, sign) for a, b in pairwise(xs) for sign in (1, -1)]
    wrong = [[(s if x > t else -s) != y for x, y in zip(xs, ys, strict=True)] for t, s in stumps]
    errors = [F(sum(each), len(xs)) for each in wrong]
    (best,) = least(errors)
    odds = (1 - errors[best]) / errors[best]
    weights = [odds if missed else 1 for missed in wrong[best]]  # exp(v)/exp(−v) is the odds
    second = min(regression_reference.dot(weights, each) for each in wrong) / sum(weights)
    return [stumps[best][0], odds, odds / sum(weights), second]


def kmeans(q):
    centres, epochs = [q.one("start at #"), q.one(r"start at \d+ and #")], []
    while len(epochs) < 2 or epochs[-1] != epochs[-2]:
        own = {x: least([abs(x - each) for each in centres])[0] for x in q.table["x"]}
        clusters = [[x for x in own if own[x] == k] for k in (0, 1)]
        centres = [sum(each) / len(each) for each in clusters]
        epochs.append((len(clusters[0]), centres))
    return [epochs[0][0], epochs[0][1][1], centres[0], sum((x - centres[own[x]]) ** 2 for x in own)]


def widest_margin(q):
    rows = zip(q.table["x"], q.table["y"], strict=True)
    [((low, y), (high, _))] = [(a, b) for a, b in pairwise(rows) if a[1] != b[1]]
    w = -2 * y / (high - low)
    return [(low + high) / 2, high - low, w, y - w * low]


def hinge_loss(q):
    w, b, rows = q.one("w = #"), q.one("b = #"), zip(q.table["x"], q.table["y"], strict=True)
    losses = [max(0, 1 - y * (regression_reference.dot(w, x) + b)) for x, y in rows]
    length = F(euclidean(w, (0, 0)))
    objective = length**2 / 2 + q.one("C = #") * sum(losses)
    return [2 / length, losses[int(q.one("of row #"))], objective]


def knn_regression(q):
    (xs, ys), (tests, truth) = (table.values() for table in q.tables)
    predicted = {t: sum(ys[at] for at in least([abs(x - t) for x in xs], 2)) / 2 for t in tests}
    rss = sum((y - predicted[t]) ** 2 for t, y in zip(tests, truth, strict=True))
    tss = sum((y - sum(truth) / len(truth)) ** 2 for y in truth)
    return [predicted[q.one("at x = #")], rss, 1 - rss / tss]


def ridge(q):
    xs, ys = q.table.values()
    residuals = regression_reference.ridge_residuals([[x] for x in xs], ys, q.one("α = #"))
    w = (ys[1] - residuals[1] - ys[0] + residuals[0]) / (xs[1] - xs[0])
    b = ys[0] - residuals[0] - w * xs[0]
    return [w, b, w * q.one("at x = #") + b]


def intervals(q):
    alphas = [abs(y - guess) for y, guess in zip(q.table["y"], q.table["ŷ"], strict=True)]
    predicted, (epsilon, _, strict) = q.one("predicts ŷ = #"), q.all("ε = #")
    low, high = regression_reference.inductive_interval(alphas, predicted, epsilon)
    p = regression_reference.p_value(alphas, abs(q.one("of y = #") - predicted))
    return [p, high, low, next(c for c in count() if math.ceil((1 - strict) * (c + 1)) <= c)]


METHODS = {
    "The nearest neighbour": nearest,
    "The vote": vote,
    "Scaling": scaling,
    "Scores": scores,
    "P-values from nonconformity scores": given_scores,
    "P-values from a distance": lambda q: with_set(q, nonconformity(q, lambda d, s: s)),
    "Edge cases": edge_cases,
    "Prediction sets": sets,
    "From the points to the set": transductive,
    "The average false p-value": false_p_value,
    "Validity": validity,
    "Smoothing": smoothing,
    "The inductive predictor": inductive,
    "The label-conditional predictor": lambda q: with_set(
        q, {label: full_p_value(q, label, by_label=True) for label in "AB"}
    ),
    "The cross-conformal predictor": cross,
    "The perceptron": perceptron,
    "AdaBoost": adaboost,
    "k-means": kmeans,
    "The widest margin": widest_margin,
    "The soft margin": hinge_loss,
    "K-NN regression": knn_regression,
    "Ridge regression": ridge,
    "Prediction intervals": intervals,
}
