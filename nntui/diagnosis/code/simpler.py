"""The cases that are one step simpler than a given one."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from nntui.diagnosis.code.cases import Case, Random, Shape
from nntui.engine.arrays import Bools

FRESH_TRIES = 15


def parts_kept(count: int) -> Iterator[Bools]:
    """Leaving out a half, then a quarter, and so on down to one."""
    size = count
    while size > 1:
        size = (size + 1) // 2
        yield from (np.arange(count) // size != part for part in range(-(-count // size)))


def simpler_samples(case: Case, shape: Shape) -> Iterator[Case]:
    """The boldest steps first."""
    values = case.values
    yield from (replace(case, test=case.test[kept]) for kept in parts_kept(len(case.test)))
    yield from map(case.with_rows, parts_kept(len(case.rows)))
    if len(case.labels) == 3 and (-1, 1) in shape.label_sets:
        for label in case.labels:
            rest = case.with_rows(case.y != label)
            if len(rest.y):
                yield replace(rest, y=np.where(rest.y == rest.y.max(), 1, -1), labels=(-1, 1))
    for kept in parts_kept(values.shape[1]):
        yield case.with_values(values * kept + 0.0 if shape.width else values[:, kept])
    yield case.with_values(values[:, np.argsort(~values.any(axis=0), kind="stable")])
    for step in (16, 4, 1):  # with a fixed number of features, the same in earlier columns
        yield case.with_values(np.roll(values, -step, axis=1))
    random = Random(len(values))
    for _ in range(FRESH_TRIES):  # other values altogether, all different, in one feature
        fresh = np.zeros((len(values), shape.width or 1))
        fresh[:, 0] = random.permutation(len(values) + 4)[: len(values)]
        yield case.with_values(fresh)
    in_order = np.array([np.unique(column, return_inverse=True)[1] for column in values.T]).T
    plainer = [
        in_order * 1.0,
        *((values * factor).round() for factor in (1, 10, 100, 0.001, 0.1, 0.5)),
    ]
    plainer += [values.round(1), values - values.min(axis=0)]
    yield from (case.with_values(each + 0.0) for each in plainer)
    yield case.with_rows(np.lexsort((case.rows[:, 0], case.y)))
    for column, value in {
        (at, each) for row in values.tolist() for at, each in enumerate(row) if each
    }:
        for smaller in _smaller(value):
            moved = values.copy()
            moved[values[:, column] == value, column] = smaller  # equal values move together
            yield case.with_values(moved)
    for place in map(tuple, np.argwhere(values)):
        for smaller in _smaller(float(values[place])):
            moved = values.copy()
            moved[place] = smaller
            yield case.with_values(moved)


def _smaller(value: float) -> list[float]:
    whole = float(math.trunc(value))
    rounder = float(f"{value:.1g}")
    return [*dict.fromkeys([0.0, 1.0, whole // 2, whole, rounder, whole - np.sign(whole), -value])]


def simpler_p_values(case: Case) -> Iterator[Case]:
    yield from map(case.with_rows, parts_kept(len(case.rows)))
    yield from (case.with_values(np.ceil(case.rows * each) / each) for each in (10, 100, 1000))
