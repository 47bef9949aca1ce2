"""Functions as students write them, right and wrong. A model wrote and labelled them, without
sight of the checker.
"""

import math

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist
from scipy.stats import rankdata


def lengths(A, x):
    return np.sqrt(((A - x) ** 2).sum(axis=1))


def ratio(top, bottom):
    try:
        return float(top) / float(bottom)
    except ZeroDivisionError:
        return float("inf") if top > 0 else 1.0


def alpha(A, b, x, label):
    r = lengths(A, x)
    return ratio(min(r[b != label], default=np.inf), min(r[b == label], default=np.inf))


def table(one, A, b, tests):
    return np.array([[one(A, b, x, c) for c in np.unique(b)] for x in tests])


def extend(A, b, x, c):
    return np.concatenate([A, [x]]), np.concatenate([b, [c]])


def last_p(a):
    return sum(1 for v in a if v <= a[-1]) / len(a)


# correct
def get_distance(p, q):
    return math.dist(p.tolist(), q.tolist())


def distance32(p, q):
    return np.sqrt(np.sum(np.square((p - q).astype(np.float32))))


def classify_sorted(A, b, tests):
    return [sorted(zip(lengths(A, x), b))[0][1] for x in tests]


def classify_series(A, b, tests):
    print("predicting", len(tests), "samples")
    return pd.Series([float(b[pd.Series(lengths(A, x)).idxmin()]) for x in tests])


def classify_three(A, b, tests):
    return [np.sign(b[np.argsort(lengths(A, x))[:3]].sum()) for x in tests]


def classify_l1(A, b, tests):
    return b[cdist(A, tests, "cityblock").argmin(axis=0)]


def alphas(A, b):
    return np.array([alpha(np.delete(A, i, 0), np.delete(b, i), A[i], b[i]) for i in range(len(b))])


def alphas_same(A, b):
    return [
        ratio(1, min(np.delete(lengths(A, A[i]), i)[np.delete(b, i) == b[i]], default=np.inf))
        for i in range(len(b))
    ]


def alphas_numpy(A, b, metric="euclidean"):
    D = cdist(A, A, metric) + np.diag([np.inf] * len(b))
    eq = np.equal.outer(b, b)
    with np.errstate(all="ignore"):
        a = D.min(1, where=~eq, initial=np.inf) / D.min(1, where=eq, initial=np.inf)
    a[np.isnan(a)] = 0
    return a


def conformal_plain(A, b, tests):
    return table(lambda A, b, x, c: last_p(alphas(*extend(A, b, x, c))), A, b, tests)


def conformal_squared(A, b, tests):
    return [
        [last_p(alphas_numpy(*extend(A, b, x, c), "sqeuclidean")) for c in np.unique(b)]
        for x in tests
    ]


def conformal_rank(A, b, tests):
    out = []
    for x in tests:
        out.append(
            {
                c: rankdata(alphas_numpy(np.vstack([x, A]), np.r_[c, b]), "max")[0] / (len(b) + 1)
                for c in sorted(set(b))
            }
        )
    return pd.DataFrame(out)


def conformal_same(A, b, tests):
    return [[last_p(alphas_same(*extend(A, b, x, c))) for c in np.unique(b)] for x in tests]


def conformal_l1(A, b, tests):
    return [
        [last_p(alphas_numpy(*extend(A, b, x, c), "cityblock")) for c in np.unique(b)]
        for x in tests
    ]


def conformal_iono(A, b, tests):
    Z = np.zeros((len(A) + 1, 34))
    Z[:-1] = A
    out = []
    for x in tests:
        Z[-1] = x
        out.append([last_p(alphas_numpy(Z, np.append(b, c))) for c in (-1, 1)])
    return out


class Conformal:
    def fit(self, A, b):
        self.A, self.b, self.same, self.diff = A, b, [], []
        for i in range(len(b)):
            r = lengths(A, A[i])
            r[i] = np.inf
            self.same.append(r[b == b[i]].min())
            self.diff.append(r[b != b[i]].min())
        return self

    def p(self, x, c):
        own, count = alpha(self.A, self.b, x, c), 1
        for r, label, s, d in zip(lengths(self.A, x), self.b, self.same, self.diff):
            if label == c:
                s = min(s, r)
            else:
                d = min(d, r)
            count += ratio(d, s) <= own
        return count / (len(self.b) + 1)

    def predict(self, tests):
        return [[self.p(x, c) for c in np.unique(self.b)] for x in tests]


conformal_class = lambda A, b, tests: Conformal().fit(A, b).predict(tests)


def false_subtract(P, truth, labels):
    return (P.sum() - P[np.arange(len(P)), np.searchsorted(labels, truth)].sum()) / (
        len(P) * (len(labels) - 1)
    )


def false_iris(P, truth, labels):
    return np.mean([(sum(row) - row[c]) / 2 for row, c in zip(P, truth)])


# buggy
def d01(p, q):
    """Assigns instead of accumulating, so only the last feature counts."""
    for u, v in zip(p, q):
        total = (u - v) ** 2
    return total**0.5


def d02(p, q):
    """Takes the root inside the sum, giving Manhattan distance."""
    return np.sum(np.sqrt((p - q) ** 2))


def d03(p, q):
    """Manhattan distance without the absolute value."""
    return sum(u - v for u, v in zip(p, q))


def d04(p, q):
    """Forgets the sum and returns a vector."""
    return np.sqrt((p - q) ** 2)


def d05(p, q):
    """Takes absolute values of the coordinates before subtracting."""
    return math.sqrt(sum((abs(u) - abs(v)) ** 2 for u, v in zip(p, q)))


def c01(A, b, tests):
    """Never looks at the last training row."""
    return [b[min(range(len(A) - 1), key=lambda i: math.dist(A[i], x))] for x in tests]


def c02(A, b, tests):
    """Takes argmin along the wrong axis."""
    return b[np.argmin(cdist(tests, A), axis=0)]


def c03(A, b, tests):
    """Uses neighbours 2 to 4, as though the first were the sample itself."""
    out = []
    for x in tests:
        votes = list(b[np.argsort(lengths(A, x))[1:4]])
        out.append(max(votes, key=votes.count))
    return out


def c04(A, b, tests):
    """A dict keyed by distance loses equally distant neighbours."""
    out = []
    for x in tests:
        found = dict(zip(lengths(A, x), b))
        votes = [found[r] for r in sorted(found)[:3]]
        out.append(max(votes, key=votes.count))
    return out


def c05(A, b, tests):
    """Returns the winning class's position, not its label."""
    return [np.argmin([lengths(A[b == c], x).min() for c in np.unique(b)]) for x in tests]


def c06(A, b, tests):
    """Never updates the best distance."""
    out = []
    for x in tests:
        best, at = math.dist(A[0], x), 0
        for i in range(1, len(A)):
            if math.dist(A[i], x) < best:
                at = i
        out.append(b[at])
    return out


def c07(A, b, tests):
    """Sorts distances as strings."""
    return [
        int(sorted(np.array([[r, str(c)] for r, c in zip(lengths(A, x), b)]).tolist())[0][1])
        for x in tests
    ]


def c08(A, b, tests):
    """Votes are not cleared between test rows."""
    votes, out = [], []
    for x in tests:
        votes.extend(b[np.argsort(lengths(A, x))[:3]])
        out.append(max(set(votes), key=votes.count))
    return out


def s01(A, b):
    """Deletes the row but not its label, so labels are misaligned."""
    return [alpha(np.delete(A, i, 0), b[:-1], A[i], b[i]) for i in range(len(b))]


def s02(A, b):
    """Removes every row equal to the sample, duplicates included."""
    out = []
    for x, c in zip(A, b):
        keep = ~(x == A).all(axis=1)
        out.append(alpha(A[keep], b[keep], x, c))
    return out


def s03(A, b):
    """Removes every row that shares any one feature value with the sample."""
    out = []
    for x, c in zip(A, b):
        keep = (x != A).all(axis=1)
        out.append(alpha(A[keep], b[keep], x, c))
    return out


def s04(A, b):
    """Adds 0.01 to every denominator."""
    return [r[b != c].min() / (np.sort(r[b == c])[1] + 0.01) for r, c in zip(cdist(A, A), b)]


def s05(A, b):
    """Also skips the nearest different-class sample."""
    return [ratio(np.sort(r[b != c])[1], np.sort(r[b == c])[1]) for r, c in zip(cdist(A, A), b)]


def s06(A, b):
    """Stores scores in an integer array."""
    out = np.array([0] * len(b))
    for i, a in enumerate(alphas(A, b)):
        out[i] = a
    return out


def s07(A, b):
    """The difference has the wrong sign."""
    return [np.sort(r[b == c])[1] - r[b != c].min() for r, c in zip(cdist(A, A), b)]


def s08(A, b):
    """Returns scores grouped by class instead of in row order."""
    return [
        ratio(r[b != c].min(), np.sort(r[b == c])[1])
        for c in np.unique(b)
        for r in cdist(A[b == c], A)
    ]


def p01(A, b, tests):
    """Does not count the test sample itself."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        return np.sum(a[:-1] <= a[-1]) / len(a)

    return table(one, A, b, tests)


def p02(A, b, tests):
    """Missing brackets: count / n + 1."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        return np.sum(a <= a[-1]) / len(b) + 1

    return table(one, A, b, tests)


def p03(A, b, tests):
    """Uses average ranks for tied scores."""
    return [
        [rankdata(alphas_numpy(*extend(A, b, x, c)))[-1] / (len(b) + 1) for c in np.unique(b)]
        for x in tests
    ]


def p04(A, b, tests):
    """Takes the last training row's score as the test score."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        return np.mean(a <= a[len(b) - 1])

    return table(one, A, b, tests)


def p05(A, b, tests):
    """Normalises each row to sum to one."""
    P = conformal_squared(A, b, tests)
    return [[p / sum(row) for p in row] for row in P]


def p06(A, b, tests):
    """Ionosphere columns are in the order +1, -1."""
    return [[last_p(alphas_numpy(*extend(A, b, x, c))) for c in (1, -1)] for x in tests]


def p07(A, b, tests):
    """The count is not reset between labels."""
    out = []
    for x in tests:
        count, row = 0, []
        for c in np.unique(b):
            a = alphas_numpy(*extend(A, b, x, c))
            for v in a:
                if v <= a[-1]:
                    count += 1
            row.append(count / len(a))
        out.append(row)
    return out


models = {}


def p08(A, b, tests):
    """Caches the fitted model by shape, so a second data set gets the old one."""
    if A.shape not in models:
        models[A.shape] = Conformal().fit(A, b)
    return models[A.shape].predict(tests)


def p09(A, b, tests):
    """Overwrites the last training row rather than adding a row."""

    def one(A, b, x, c):
        Z, z = A.copy(), b.copy()
        Z[-1], z[-1] = x, c
        return last_p(alphas_numpy(Z, z))

    return table(one, A, b, tests)


def p10(A, b, tests):
    """Rounds scores to two decimals before ranking."""
    return [
        [last_p(alphas_numpy(*extend(A, b, x, c)).round(2)) for c in np.unique(b)] for x in tests
    ]


def p11(A, b, tests):
    """Fills label by label and reshapes instead of transposing."""
    flat = [last_p(alphas_numpy(*extend(A, b, x, c))) for c in np.unique(b) for x in tests]
    return np.array(flat).reshape(len(tests), -1)


def p12(A, b, tests):
    """Drops infinite scores of training rows, shrinking the denominator."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        return last_p([v for v in a[:-1] if v != np.inf] + [a[-1]])

    return table(one, A, b, tests)


def p13(A, b, tests):
    """Adds the label at the front but the sample at the end."""
    return [
        [last_p(alphas_numpy(np.vstack([A, x]), np.insert(b, 0, c))) for c in np.unique(b)]
        for x in tests
    ]


class Overwriting(Conformal):
    def p(self, x, c):
        own, count = alpha(self.A, self.b, x, c), 1
        for r, label, s, d in zip(lengths(self.A, x), self.b, self.same, self.diff):
            if label == c and r < s:
                s = r
            elif r < d:
                d = r
            count += ratio(d, s) <= own
        return count / (len(self.b) + 1)


def p14(A, b, tests):
    """A faulty elif lets a same-class test sample update the different-class distance."""
    return Overwriting().fit(A, b).predict(tests)


def p15(A, b, tests):
    """Keeps the None that list.append returns."""
    return [
        [last_p(alphas(np.vstack([A, x]), list(b).append(c))) for c in np.unique(b)] for x in tests
    ]


def p16(A, b, tests):
    """range(max label) leaves out the last iris class."""
    return [[last_p(alphas_numpy(*extend(A, b, x, c))) for c in range(max(b))] for x in tests]


def p17(A, b, tests):
    """The search for the rank never advances: an endless loop."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        ordered, k = sorted(a), 0
        while k < len(a) and ordered[k] <= a[-1]:
            k + 1
        return k / len(a)

    return table(one, A, b, tests)


def p18(A, b, tests):
    """Centres the caller's arrays in place."""
    centre = A.mean(axis=0)
    A -= centre
    tests -= centre
    return conformal_squared(A, b, tests)


def p19(A, b, tests):
    """Ranks among distinct scores only."""

    def one(A, b, x, c):
        a = alphas_numpy(*extend(A, b, x, c))
        return np.sum(np.unique(a) <= a[-1]) / len(a)

    return table(one, A, b, tests)


def f01(P, truth, labels):
    """Averages the true labels' p-values."""
    return np.mean([row[labels == c] for row, c in zip(P, truth)])


def f02(P, truth, labels):
    """Divides by all m * K entries."""
    return np.mean(P * np.not_equal.outer(truth, labels))


def f03(P, truth, labels):
    """Stops at the first false label of each row."""
    total = []
    for row, c in zip(P, truth):
        for p, label in zip(row, labels):
            if label != c:
                total.append(p)
                break
    return sum(total) / len(total)


def f04(P, truth, labels):
    """Takes the labels from y_test, which may lack a class."""
    return np.mean(
        [
            row[j]
            for row, c in zip(P, truth)
            for j, label in enumerate(np.unique(truth))
            if label != c
        ]
    )


def f05(P, truth, labels):
    """Deletes by label as an index, wrong for -1."""
    return np.mean([np.delete(row, c) for row, c in zip(P, truth)])


BUGGY = (
    [(f, "distance", {}) for f in (d01, d02, d04, d05)]
    + [(d03, "distance", {"distance": "manhattan"})]
    + [(f, "predict", {}) for f in (c01, c02, c05, c06, c07)]
    + [(f, "predict", {"k": 3}) for f in (c03, c04, c08)]
    + [(f, "scores", {}) for f in (s01, s02, s03, s04, s05, s06, s08)]
    + [(s07, "scores", {"measure": "difference"})]
    + [
        (f, "p_values", {})
        for f in (
            p01,
            p02,
            p03,
            p04,
            p05,
            p07,
            p08,
            p09,
            p10,
            p11,
            p12,
            p13,
            p14,
            p15,
            p17,
            p18,
            p19,
        )
    ]
    + [(p06, "p_values", {"like": "ionosphere"}), (p16, "p_values", {"like": "iris"})]
    + [(f, "average_false_p_value", {}) for f in (f01, f02, f03, f04, f05)]
)
CORRECT = [
    (get_distance, "distance", {}),
    (distance32, "distance", {}),
    (classify_sorted, "predict", {}),
    (classify_series, "predict", {}),
    (classify_three, "predict", {"k": 3, "like": "ionosphere"}),
    (classify_l1, "predict", {"distance": "manhattan"}),
    (alphas, "scores", {}),
    (alphas_same, "scores", {"measure": "same"}),
    (alphas_numpy, "scores", {}),
    (conformal_plain, "p_values", {}),
    (conformal_squared, "p_values", {}),
    (conformal_rank, "p_values", {}),
    (conformal_same, "p_values", {"measure": "same"}),
    (conformal_l1, "p_values", {"distance": "manhattan"}),
    (conformal_iono, "p_values", {"like": "ionosphere"}),
    (conformal_class, "p_values", {}),
    (false_subtract, "average_false_p_value", {}),
    (false_iris, "average_false_p_value", {"like": "iris"}),
]
