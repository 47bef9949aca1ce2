"""Examples for distances, K-NN and scaling."""

import math
from typing import Any

import numpy as np

from nntui.course.revision.example import (
    Example,
    Random,
    across,
    data_of,
    distinct,
    pick,
    point,
    require,
    scene_of,
)
from nntui.engine.distances import Points
from nntui.engine.scaling import fit_scaling

STEPS = range(-8, 9)
WHOLE = [(a, b) for a in STEPS for b in STEPS if math.hypot(a, b) % 1 == 0 and math.hypot(a, b) > 2]


def _distances(rows: Any, sample: Any, distance: str) -> list[float]:
    test, train = (Points.of(np.array(each, float), distance) for each in ([sample], rows))
    return [round(each, 9) for each in test.distances_to(train)[0].tolist()]


def _no_tie(distances: list[float], *ks: int) -> bool:
    """Whether there is only one way to choose the k nearest."""
    in_order = sorted(distances)
    return all(in_order[k - 1] < in_order[k] for k in ks)


def _plane(random: Random, count: int, *ks: int) -> Example:
    """Every Euclidean distance to the test sample is whole."""
    test = random.randint(8, 13, 2).tolist()
    offsets = [WHOLE[at] for at in distinct(random, count, len(WHOLE))]
    rows = [[test[0] + a, test[1] + b] for a, b in offsets]
    labels = ["AB"[at % 2] for at in distinct(random, count, count)]
    slanting = [at for at, offset in enumerate(offsets) if all(offset)]
    straight, blocks = (_distances(rows, test, each) for each in ("euclidean", "manhattan"))
    require(len(slanting) > 1, _no_tie(straight, *ks), _no_tie(blocks, 1))
    voters = [labels[at] for at in np.argsort(straight, kind="stable")]
    if ks == (1,):  # the distance matters
        require(np.argmin(straight) != np.argmin(blocks))
    else:  # K matters
        require(voters[0] != voters[1] == voters[2] or voters[:5].count(voters[0]) < 3)
    train = [[*row, label] for row, label in zip(rows, labels, strict=True)]
    order, row = np.argsort(straight, kind="stable").tolist(), slanting[0]
    given = {"row": range(count), "x": [*map(point, rows)], "label": labels}
    differences = {"row": range(count), "difference": [*map(point, offsets)]}
    in_order = {"nearest first": [f"row {at}" for at in order]}
    return Example(
        scene_of(data_of(train, [[*test, "A"]])),
        [across(given)],
        {
            "row": row,
            "across": abs(offsets[row][0]),
            "up": abs(offsets[row][1]),
            **{f"voters_{k}": ", ".join(voters[:k]) for k in ks},
            "votes_for_a": voters[: ks[-1]].count("A"),
        },
        {
            "distances": across(differences | {"Euclidean": straight, "Manhattan": blocks}),
            "in_order": across(in_order | {"distance": sorted(straight), "label": voters}),
        },
    )


def nearest(random: Random) -> Example:
    return _plane(random, 5, 1)


def vote(random: Random) -> Example:
    return _plane(random, 6, 1, 3, 5)


def scaling(random: Random) -> Example:
    """The scaled features are tenths, and scaling changes the nearest neighbour."""
    inner = (1 + random.permutation(9)[:3] for _ in range(2))
    tenths = np.array([[*random.permutation([0, 10, a, b]), c] for a, b, c in inner]).T
    step = np.array([pick(random, [1, 2]), pick(random, [10, 20, 50])])
    *rows, test = ((tenths + random.randint(1, 6, 2)) * step).tolist()
    scale = fit_scaling(np.array(rows, float), "minmax")
    *scaled, scaled_test = scale.apply(np.array([*rows, test], float)).tolist()
    raw, after = _distances(rows, test, "manhattan"), _distances(scaled, scaled_test, "manhattan")
    require(_no_tie(raw, 1), _no_tie(after, 1), np.argmin(raw) != np.argmin(after))
    labels = ["AB"[at % 2] for at in distinct(random, 4, 4)]
    train = [[*row, label] for row, label in zip(rows, labels, strict=True)]
    (first, second), names = zip(*rows, strict=True), [*range(4), "test"]
    scaled_first, scaled_second = zip(*scaled, scaled_test, strict=True)
    working = {"row": names, "scaled x1": scaled_first, "scaled x2": scaled_second}
    return Example(
        scene_of(data_of(train, [[*test, "A"]]), scale="minmax", distance="manhattan"),
        [across({"row": range(4), "x1": first, "x2": second, "label": labels})],
        {
            "test_at": point(test),
            "second": test[1],
            "least": float(scale.offset[1]),
            "range": float(scale.spread[1]),
            "scaled_second": scaled_test[1],
            "unshifted": test[1] / scale.spread[1],
        },
        {
            "raw": across({"row": range(4), "unscaled distance": raw}),
            "scaled": across(working | {"distance": [*after, ""]}, decimals=True),
        },
        decimals=True,
    )


GENERATORS = (nearest, vote, scaling)
