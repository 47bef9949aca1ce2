"""Functions as students write them, right and wrong. A model wrote and labelled them, without
sight of the checker.
"""

import math
from collections import Counter

import numpy as np
import pandas as pd
from scipy.spatial.distance import cdist


# ---------------- correct ----------------
def euclid(a, b):
    total = 0
    for i in range(len(a)):
        total += (a[i] - b[i]) ** 2
    return math.sqrt(total)


def norm_dist(a, b):
    return np.linalg.norm(a - b)


def city_block(a, b):
    return sum(abs(u - v) for u, v in zip(a, b))


def nn_loop(X_train, y_train, X_test):
    out = []
    for x in X_test:
        best = math.inf
        for i in range(len(X_train)):
            d = euclid(x, X_train[i])
            if d <= best:
                best, label = d, y_train[i]
        out.append(label)
    return out


def nn_squared(X_train, y_train, X_test):
    return y_train[((X_test[:, None] - X_train[None]) ** 2).sum(2).argmin(1)]


class KNN:
    def __init__(self, k):
        self.k = k

    def fit(self, X, y):
        self.X, self.y = X, y
        return self

    def predict(self, T):
        return [
            Counter(self.y[np.argsort(r)[: self.k]]).most_common(1)[0][0] for r in cdist(T, self.X)
        ]


knn3 = lambda X, y, T: KNN(3).fit(X, y).predict(T)


def nn_sign(X_train, y_train, X_test):
    D = cdist(X_test, X_train)
    return np.where(D[:, y_train == 1].min(1) < D[:, y_train == -1].min(1), 1, -1)


def divide(d, s):
    if s == 0:
        return math.inf if d > 0 else 0.0
    return d / s


def nearest(X, y, i):
    d = s = math.inf
    for j in range(len(X)):
        if j == i:
            continue
        t = euclid(X[i], X[j])
        if y[j] == y[i]:
            s = min(s, t)
        else:
            d = min(d, t)
    return d, s


def scores_loop(X, y):
    return [divide(*nearest(X, y, i)) for i in range(len(X))]


def both(X, y):
    D = cdist(X, X)
    np.fill_diagonal(D, np.inf)
    same = y[:, None] == y[None, :]
    return np.where(same, np.inf, D).min(1), np.where(same, D, np.inf).min(1)


def conformity(X, y):
    d, s = both(X, y)
    return np.array([divide(u, v) for u, v in zip(d, s)])


def scores_difference(X, y):
    d, s = both(X, y)
    return pd.Series(d - s)


def p_naive(X_train, y_train, X_test):
    P = []
    for x in X_test:
        row = []
        for label in sorted(set(y_train)):
            a = scores_loop(list(X_train) + [x], list(y_train) + [label])
            row.append(len([v for v in a if v <= a[-1]]) / len(a))
        P.append(row)
    return P


def added(X, y, x, label):
    return conformity(np.vstack([X, x]), np.append(y, label))


def p_frame(X_train, y_train, X_test):
    columns = {}
    for label in np.unique(y_train):
        print("label", label)
        columns[label] = []
        for x in X_test:
            a = added(X_train, y_train, x, label)
            columns[label].append(np.mean(a <= a[-1]))
    return pd.DataFrame(columns)


def p_cached(X, y, T):
    d0, s0 = both(X, y)
    P = np.zeros((len(T), len(set(y))))
    for i, t in enumerate(cdist(T, X)):
        for j, c in enumerate(np.unique(y)):
            d = np.where(y != c, np.minimum(d0, t), d0)
            s = np.where(y == c, np.minimum(s0, t), s0)
            own = divide(t[y != c].min(), t[y == c].min())
            P[i, j] = (sum(divide(u, v) <= own for u, v in zip(d, s)) + 1) / (len(y) + 1)
    return P


def p_iris(X, y, T):
    P = np.zeros((len(T), 3), dtype=np.float32)
    for i in range(len(T)):
        for c in range(3):
            a = added(X, y, T[i].reshape(1, 4), c)
            P[i, c] = np.searchsorted(np.sort(a), a[-1], side="right") / len(a)
    return P


def p_different(X, y, T):
    P = []
    for x in T:
        for c in np.unique(y):
            d, _ = both(np.vstack([X, x]), np.append(y, c))
            P.append((d <= d[-1]).mean())
    return np.reshape(P, (len(T), -1))


def p_iono(X, y, T):
    def p(x, c):
        a = added(X, y, x, c)
        return 1 - np.sum(a > a[-1]) / len(a)

    return [(p(x, -1), p(x, 1)) for x in T]


def afp_loop(P, y_test, labels):
    false = [P[i][j] for i in range(len(y_test)) for j, c in enumerate(labels) if c != y_test[i]]
    return sum(false) / len(false)


def afp_mask(P, y_test, labels):
    return P[y_test[:, None] != labels].mean()


# ---------------- buggy ----------------
def dist_a(a, b):
    """Leaves out the last feature."""
    return math.sqrt(sum((a[i] - b[i]) ** 2 for i in range(len(a) - 1)))


def dist_b(a, b):
    """Squares the sum instead of summing the squares."""
    return np.sqrt(np.sum(a - b) ** 2)


def dist_c(a, b):
    """Uses ^ for a power, raising TypeError."""
    return math.sqrt(sum((a - b) ^ 2))


def dist_d(a, b):
    """Subtracts in place, changing the caller's a."""
    a -= b
    return math.sqrt(np.dot(a, a))


def dist_e(a, b):
    """** 1/2 halves instead of taking the root."""
    return np.sum((a - b) ** 2) ** 1 / 2


def dist_f(a, b):
    """Four features built in, though used on ionosphere."""
    return math.sqrt(sum((a[i] - b[i]) ** 2 for i in range(4)))


def nn_a(X, y, T):
    """The best distance is not reset between test rows."""
    best, out = math.inf, []
    for x in T:
        for i in range(len(X)):
            d = euclid(x, X[i])
            if d < best:
                best, label = d, y[i]
        out.append(label)
    return out


def nn_b(X, y, T):
    """Returns the neighbour's index, not its label."""
    return cdist(T, X).argmin(axis=1)


def nn_c(X, y, T):
    """Starts with a best distance of 1000, too small for large values."""
    out = []
    for x in T:
        best, label = 1000, y[0]
        for row, c in zip(X, y):
            if euclid(x, row) < best:
                best, label = euclid(x, row), c
        out.append(label)
    return out


def nn_d(X, y, T):
    """bincount raises on negative labels."""
    return [np.bincount(y[np.argsort(r)[:3]]).argmax() for r in cdist(T, X)]


def nn_e(X, y, T):
    """Skips training rows at distance zero."""
    D = cdist(T, X)
    D[D == 0] = np.inf
    return y[D.argmin(1)]


def nn_f(X, y, T):
    """Distances are stored in an integer array."""
    out = []
    for x in T:
        d = np.zeros_like(y)
        for i in range(len(X)):
            d[i] = euclid(x, X[i])
        out.append(y[np.argmin(d)])
    return out


def nn_g(X, y, T, out=[]):
    """A mutable default keeps predictions from earlier calls."""
    for x in T:
        out.append(y[np.argmin(np.linalg.norm(X - x, axis=1))])
    return out


def nn_h(X, y, T):
    """Takes the largest neighbouring label instead of the commonest."""
    return [max(Counter(y[np.argsort(r)[:3]])) for r in cdist(T, X)]


def nn_i(X, y, T):
    """The row counter is never increased: an endless loop."""
    out = np.zeros(len(T), dtype=int)
    i = 0
    while i < len(T):
        out[i] = y[np.argmin(np.linalg.norm(X - T[i], axis=1))]
    return out


def sc_a(X, y):
    """The ratio is upside down."""
    d, s = both(X, y)
    return [divide(v, u) for u, v in zip(d, s)]


def sc_b(X, y):
    """Excludes self by distance > 0, so loses same-class duplicates."""
    out = []
    for i, r in enumerate(cdist(X, X)):
        out.append(r[y != y[i]].min() / r[(y == y[i]) & (r > 0)].min())
    return out


def sc_c(X, y):
    """Gives 0 when the same-class distance is 0."""
    return [d / s if s else 0 for d, s in zip(*both(X, y))]


def sc_d(X, y):
    """The sample is its own nearest same-class neighbour."""
    return [divide(r[y != c].min(), r[y == c].min()) for r, c in zip(cdist(X, X), y)]


def sc_e(X, y):
    """Division by zero raises on duplicates."""
    out = []
    for i in range(len(X)):
        d, s = nearest(X, y, i)
        out.append(d / s)
    return out


def sc_f(X, y):
    """Returns the ratio of squared distances."""
    D = cdist(X, X, "sqeuclidean")
    np.fill_diagonal(D, np.inf)
    return [divide(r[y != c].min(), r[y == c].min()) for r, c in zip(D, y)]


def sc_g(X, y):
    """Takes the different class to be only the next class."""
    D = cdist(X, X)
    np.fill_diagonal(D, np.inf)
    return [divide(r[y == (c + 1) % 3].min(), r[y == c].min()) for r, c in zip(D, y)]


def pv_a(X, y, T):
    """Counts with < and adds one, so misses ties."""
    P = np.zeros((len(T), len(set(y))))
    for i, x in enumerate(T):
        for j, c in enumerate(np.unique(y)):
            a = added(X, y, x, c)
            P[i, j] = (np.sum(a < a[-1]) + 1) / len(a)
    return P


def rank(a):
    return np.sum(np.asarray(a) <= a[-1])


def pv_b(X, y, T):
    """Divides by n rather than n + 1."""
    return [[rank(added(X, y, x, c)) / len(X) for c in np.unique(y)] for x in T]


def pv_c(X, y, T):
    """Counts the test sample twice."""
    return [[(rank(added(X, y, x, c)) + 1) / (len(X) + 1) for c in np.unique(y)] for x in T]


def pv_d(X, y, T):
    """Training scores are not updated for the added sample."""
    a = conformity(X, y)
    P = []
    for t in cdist(T, X):
        P.append(
            [
                (np.sum(a <= divide(t[y != c].min(), t[y == c].min())) + 1) / (len(y) + 1)
                for c in np.unique(y)
            ]
        )
    return P


def pv_e(X, y, T):
    """Uses the label as a column index, so -1 and +1 share a column."""
    P = np.zeros((len(T), len(set(y))))
    for i, x in enumerate(T):
        for c in np.unique(y):
            P[i, c] = rank(added(X, y, x, c)) / (len(y) + 1)
    return P


def pv_f(X, y, T):
    """Columns follow the order in which labels first appear."""
    return [[rank(added(X, y, x, c)) / (len(y) + 1) for c in pd.unique(y)] for x in T]


def pv_g(X, y, T):
    """Every row of the result is the same list."""
    P = [[0] * len(set(y))] * len(T)
    for i, x in enumerate(T):
        for j, c in enumerate(np.unique(y)):
            P[i][j] = rank(added(X, y, x, c)) / (len(y) + 1)
    return P


def pv_h(X, y, T):
    """Earlier test samples stay in the training set."""
    P = []
    for x in T:
        X = np.vstack([X, x])
        row = []
        for c in np.unique(y):
            y_new = np.append(y, c)
            row.append(rank(conformity(X, y_new)) / len(X))
        y = y_new
        P.append(row)
    return P


def pv_i(X, y, T):
    """Cached distances are updated without a copy."""
    d, s = both(X, y)
    P = np.zeros((len(T), len(set(y))))
    for i, t in enumerate(cdist(T, X)):
        for j, c in enumerate(np.unique(y)):
            dd, ss = d[:], s[:]
            dd[y != c] = np.minimum(dd, t)[y != c]
            ss[y == c] = np.minimum(ss, t)[y == c]
            own = divide(t[y != c].min(), t[y == c].min())
            P[i, j] = (sum(divide(u, v) <= own for u, v in zip(dd, ss)) + 1) / (len(y) + 1)
    return P


def pv_j(X, y, T):
    """Returns labels by samples instead of samples by labels."""
    return np.array([[rank(added(X, y, x, c)) / (len(y) + 1) for x in T] for c in np.unique(y)])


def pv_k(X, y, T):
    """Counts scores >= its own."""

    def p(x, c):
        a = added(X, y, x, c)
        return np.mean(a >= a[-1])

    return [[p(x, c) for c in np.unique(y)] for x in T]


def pv_l(X, y, T):
    """Rounds p-values to two decimals."""
    return [[round(rank(added(X, y, x, c)) / (len(y) + 1), 2) for c in np.unique(y)] for x in T]


def pv_m(X, y, T):
    """np.append without an axis flattens the data."""
    return [
        [rank(conformity(np.append(X, x), np.append(y, c))) / (len(y) + 1) for c in np.unique(y)]
        for x in T
    ]


def pv_n(X, y, T):
    """Infinite scores are replaced by 0."""

    def p(x, c):
        a = added(X, y, x, c)
        a[np.isinf(a)] = 0
        return rank(a) / len(a)

    return [[p(x, c) for c in np.unique(y)] for x in T]


def pv_o(X, y, T):
    """Ranks only among samples with the postulated label."""

    def p(x, c):
        a = added(X, y, x, c)[np.append(y, c) == c]
        return rank(a) / len(a)

    return [[p(x, c) for c in np.unique(y)] for x in T]


def pv_p(X, y, T):
    """Postulates 0 and 1 for ionosphere."""
    return [[rank(added(X, y, x, c)) / (len(y) + 1) for c in range(2)] for x in T]


def pv_q(X, y, T):
    """The return is inside the loop over test rows."""
    P = np.zeros((len(T), len(set(y))))
    for i, x in enumerate(T):
        for j, c in enumerate(np.unique(y)):
            P[i, j] = rank(added(X, y, x, c)) / (len(y) + 1)
        return P


def pv_r(X, y, T):
    """The cache updates same-class distances only."""
    d, s0 = both(X, y)
    P = np.zeros((len(T), len(set(y))))
    for i, t in enumerate(cdist(T, X)):
        for j, c in enumerate(np.unique(y)):
            s = np.where(y == c, np.minimum(s0, t), s0)
            own = divide(t[y != c].min(), t[y == c].min())
            P[i, j] = (sum(divide(u, v) <= own for u, v in zip(d, s)) + 1) / (len(y) + 1)
    return P


def afp_a(P, y_test, labels):
    """Divides by the number of test samples, not of false pairs."""
    return P[y_test[:, None] != labels].sum() / len(y_test)


def afp_b(P, y_test, labels):
    """Compares the column number with the label."""
    return np.mean([P[i, j] for i in range(len(P)) for j in range(len(labels)) if j != y_test[i]])


def afp_c(P, y_test, labels):
    """Takes the largest p-value to be the true label's."""
    return np.sort(P, axis=1)[:, :-1].mean()


def afp_d(P, y_test, labels):
    """Zeroes true-label entries in the caller's P."""
    P[y_test[:, None] == labels] = 0
    return P.sum() / (P.size - len(P))


def afp_e(P, y_test, labels):
    """Drops the true p-value by value, losing equal false ones."""
    false = []
    for row, c in zip(P, y_test):
        true = row[list(labels).index(c)]
        false += [p for p in row if p != true]
    return np.mean(false)


IRIS, IONO = {"like": "iris"}, {"like": "ionosphere"}
BUGGY = (
    [(f, "distance", {}) for f in (dist_a, dist_b, dist_c, dist_d, dist_e)]
    + [(dist_f, "distance", IONO)]
    + [(f, "predict", {}) for f in (nn_a, nn_b, nn_c, nn_e, nn_f, nn_g, nn_i)]
    + [(f, "predict", {"k": 3}) for f in (nn_d, nn_h)]
    + [(f, "scores", {}) for f in (sc_a, sc_b, sc_c, sc_d, sc_e, sc_f)]
    + [(sc_g, "scores", IRIS), (pv_p, "p_values", IONO)]
    + [
        (f, "p_values", {})
        for f in (
            pv_a,
            pv_b,
            pv_c,
            pv_d,
            pv_e,
            pv_f,
            pv_g,
            pv_h,
            pv_i,
            pv_j,
            pv_k,
            pv_l,
            pv_m,
            pv_n,
            pv_o,
            pv_q,
            pv_r,
        )
    ]
    + [(f, "average_false_p_value", {}) for f in (afp_a, afp_b, afp_c, afp_d, afp_e)]
)
CORRECT = [
    (euclid, "distance", {}),
    (norm_dist, "distance", {}),
    (city_block, "distance", {"distance": "manhattan"}),
    (nn_loop, "predict", {}),
    (nn_squared, "predict", {}),
    (knn3, "predict", {"k": 3}),
    (nn_sign, "predict", IONO),
    (scores_loop, "scores", {}),
    (conformity, "scores", {}),
    (scores_difference, "scores", {"measure": "difference"}),
    (p_naive, "p_values", {}),
    (p_frame, "p_values", {}),
    (p_cached, "p_values", {}),
    (p_iris, "p_values", IRIS),
    (p_different, "p_values", {"measure": "different"}),
    (p_iono, "p_values", IONO),
    (afp_loop, "average_false_p_value", {}),
    (afp_mask, "average_false_p_value", {}),
]
