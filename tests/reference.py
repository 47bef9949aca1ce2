"""The definitions, followed to the letter, in exact arithmetic. Shares no code with nntui.

Features are read as the decimals they print as. Distances are compared as integers or fractions.
Scores hold square roots, so they are taken to 400 digits and compared at 250 decimals.
"""

from collections import Counter
from decimal import Context, Decimal, localcontext
from fractions import Fraction
from functools import cache
from math import lcm

import numpy as np

INF = Decimal("Infinity")
DIGITS = Context(prec=400)


class Exact:
    def __init__(self, features, distance="euclidean"):
        rows = [[Fraction(repr(value)) for value in row] for row in np.asarray(features).tolist()]
        unit = lcm(*(value.denominator for row in rows for value in row))
        whole = np.array([[int(value * unit) for value in row] for row in rows], dtype=object)
        if np.abs(whole).max() < 1e7:
            whole = whole.astype(np.int64)
        if distance == "cosine":  # -cos·|cos| is rational, and rises with the distance
            dots = (whole @ whole.T).tolist()
            keys = [
                [Fraction(-dot * abs(dot), dots[i][i] * dots[j][j]) for j, dot in enumerate(row)]
                for i, row in enumerate(dots)
            ]
        else:
            power = 2 if distance == "euclidean" else 1
            keys = [(abs(whole - row) ** power).sum(axis=1).tolist() for row in whole]
        self.distance, self.keys = distance, sorted({key for row in keys for key in row})
        place = {key: index for index, key in enumerate(self.keys)}
        self.order = np.array([[place[key] for key in row] for row in keys])
        self.none = len(self.keys)
        self.score = cache(self._score)

    def _length(self, place):
        if place == self.none:
            return INF
        key = self.keys[place]
        if self.distance == "cosine":
            return 1 + (Decimal(abs(key.numerator)) / key.denominator).sqrt().copy_sign(
                key.numerator
            )
        return Decimal(key).sqrt() if self.distance == "euclidean" else Decimal(key)

    def _score(self, different, same, measure, zero_over_zero):
        with localcontext(DIGITS):
            d, s = self._length(different), self._length(same)
            if measure == "different":
                score = d
            elif measure == "same":
                score = 1 / s if s else INF
            elif d == s == INF:
                score = Decimal(0)
            elif measure == "difference":
                score = d - s
            else:
                score = d / s if s else INF if d else Decimal(zero_over_zero)
            return round(score, 250) if score.is_finite() else score

    def counts(self, labels, train, row, label, measure="ratio", zero_over_zero=0, by_label=False):
        """(below, equal): add the row with this label, and score all n + 1 samples afresh."""
        rows, own = np.append(train, row), np.append(labels[train], label)
        between = self.order[np.ix_(rows, rows)]
        np.fill_diagonal(between, self.none)
        classmates = own[:, None] == own
        different = np.where(classmates, self.none, between).min(axis=1).tolist()
        same = np.where(classmates, between, self.none).min(axis=1).tolist()
        scores = [
            self.score(*pair, measure, zero_over_zero) for pair in zip(different, same, strict=True)
        ]
        scores = [score for score, k in zip(scores, own, strict=True) if k == label or not by_label]
        return sum(score < scores[-1] for score in scores), scores.count(scores[-1])

    def ranks(
        self, labels, train, test, n_classes, measure="ratio", zero_over_zero=0, by_label=False
    ):
        """(below, equal), each of shape (test samples, classes)."""
        rules = measure, zero_over_zero, by_label
        counts = [
            [self.counts(labels, train, row, k, *rules) for k in range(n_classes)] for row in test
        ]
        return np.moveaxis(np.array(counts), 2, 0)

    def score_against(self, labels, proper, row, label, measure="ratio", zero_over_zero=0):
        places, classmates = self.order[row, proper], labels[proper] == label
        nearest = (int(places[each].min(initial=self.none)) for each in (~classmates, classmates))
        return self.score(*nearest, measure, zero_over_zero)

    def held_out_ranks(self, labels, splits, test, n_classes, *measure, by_label=False):
        """(below, equal) over pairs of rows to score against and rows held out.

        One pair is the inductive predictor, and one for each fold is the cross predictor.
        """
        below, equal = np.zeros((len(test), n_classes), int), np.ones((len(test), n_classes), int)
        for proper, held in splits:
            theirs = [(self.score_against(labels, proper, i, labels[i], *measure), i) for i in held]
            for at, label in np.ndindex(below.shape):
                own = self.score_against(labels, proper, test[at], label, *measure)
                scores = [score for score, i in theirs if labels[i] == label or not by_label]
                below[at, label] += sum(score < own for score in scores)
                equal[at, label] += scores.count(own)
        return below, equal

    def predict(self, labels, train, row, k):
        voters = labels[train][np.argsort(self.order[row, train], kind="stable")[:k]].tolist()
        votes = Counter(voters)
        return next(label for label in voters if votes[label] == max(votes.values()))


# Each turns a column of the whole numbers 1 to 4 into values that floats find hard.
COLUMNS = [
    lambda steps: (steps * 0.1).round(1),
    lambda steps: (steps * 0.1 + 4.3).round(1),
    lambda steps: (steps * 0.1 + 1013).round(1),
    lambda steps: (steps * 0.01 + 1e9).round(2),
    lambda steps: steps * 86_400_000 + 1_700_000_000_000,
    lambda steps: [float(f"{1_700_000_000_123 + 1001 * step}e6") for step in steps],
    lambda steps: [float(f"{step}e-12") for step in steps],
    lambda steps: [float(f"1.{step}e23") for step in steps],
    lambda steps: steps / 3,
    lambda steps: 1 + steps * 2.0**-52,
]


def awkward_data(seed, kinds=2):
    """Few distinct values: ties, duplicates across classes, one-member and absent classes.

    The columns are of the first so many `kinds`. Beyond two, they mix offsets and scales.
    """
    random = np.random.RandomState(seed)
    count, width, n_classes = random.randint(4, 26), random.randint(1, 4), random.randint(1, 6)
    makers = [COLUMNS[each] for each in random.randint(kinds, size=width)]
    features = np.array([make(random.randint(1, 5, count)) for make in makers], dtype=float).T
    labels = random.choice(n_classes, count, p=random.dirichlet(np.ones(n_classes)))
    n_train = random.randint(1, count)
    return features, labels, np.arange(n_train), np.arange(n_train, count), n_classes


def kinds_for(distance, seed):
    """Cosine distance is exact only to within rounding, so it gets the mild columns."""
    return 2 if distance == "cosine" or seed % 3 == 0 else len(COLUMNS)
