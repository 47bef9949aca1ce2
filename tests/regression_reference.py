"""Regression from its definitions, in exact arithmetic. Nothing here is shared with the engine."""

from fractions import Fraction
from itertools import pairwise

INF = float("inf")


def exact(values):
    return [exact(each) if hasattr(each, "__len__") else Fraction(str(each)) for each in values]


def dot(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True))


def neighbours_mean(X, y, x, k):
    order = sorted(
        range(len(X)), key=lambda i: sum((a - b) ** 2 for a, b in zip(X[i], x, strict=True))
    )
    return sum(y[i] for i in order[:k]) / k


def ridge_residuals(X, y, alpha):
    """Solves the normal equations. Where they have many solutions, all give these residuals."""
    rows = [[Fraction(1), *x] for x in X]
    columns = list(zip(*rows, strict=True))
    system = [
        [*(dot(a, b) + alpha * (i == j > 0) for j, b in enumerate(columns)), dot(a, y)]
        for i, a in enumerate(columns)
    ]
    for i in range(len(system)):  # the matrix is semi-definite, so a zero pivot has a zero row
        if system[i][i]:
            pivot = [each / system[i][i] for each in system[i]]
            system = [[a - row[i] * b for a, b in zip(row, pivot, strict=True)] for row in system]
            system[i] = pivot
    weights = [row[-1] for row in system]
    return [target - dot(weights, row) for target, row in zip(y, rows, strict=True)]


def p_value(scores, own):
    return Fraction(sum(each >= own for each in scores) + 1, len(scores) + 1)


def hull(p, changes, epsilon):
    """Of {y : p(y) > ε}, where p is constant between the points in `changes`."""
    points = sorted(set(changes))
    tried = [points[0] - 1, *points, *((a + b) / 2 for a, b in pairwise(points)), points[-1] + 1]
    kept = [y for y in tried if p(y) > epsilon]
    low, high = min(kept), max(kept)
    return [-INF if low < points[0] else float(low), INF if high > points[-1] else float(high)]


def inductive_interval(scores, predicted, epsilon):
    changes = [predicted + sign * each for each in [0, *scores] for sign in (-1, 1)]
    return hull(lambda y: p_value(scores, abs(y - predicted)), changes, epsilon)


def full_p_value(X, y, x, supposed, alpha):
    *others, own = map(abs, ridge_residuals([*X, x], [*y, supposed], alpha))
    return p_value(others, own)


def full_changes(X, y, x, alpha):
    """Each residual is a + by, so two refits give every y at which two are of one size."""
    at_0, at_1 = (ridge_residuals([*X, x], [*y, supposed], alpha) for supposed in (0, 1))
    *lines, (a, b) = [(first, second - first) for first, second in zip(at_0, at_1, strict=True)]
    found = {(s * a - c) / (d - s * b) for c, d in lines for s in (-1, 1) if d != s * b}
    return sorted(found | {Fraction(0)})


def full_interval(X, y, x, alpha, epsilon):
    changes = full_changes(X, y, x, alpha)
    return hull(lambda supposed: full_p_value(X, y, x, supposed, alpha), changes, epsilon)
