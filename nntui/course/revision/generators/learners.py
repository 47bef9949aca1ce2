"""Examples for the perceptron, AdaBoost, k-means and the SVM."""

import math
from itertools import pairwise
from typing import Any

import numpy as np

from nntui.course.revision.example import (
    Example,
    Random,
    across,
    data_of,
    distinct,
    exact,
    pick,
    point,
    require,
    scene_of,
    shown,
)
from nntui.course.scene import Scene
from nntui.engine import adaboost as boosting
from nntui.engine import kmeans as clustering
from nntui.engine import perceptron as training
from nntui.engine import svm
from nntui.engine.arrays import Floats
from nntui.engine.distances import Points
from nntui.engine.fast.kmeans import Samples
from nntui.engine.fast.perceptron import MistakeFinder
from nntui.engine.linear import Hyperplane, signed_rows
from nntui.views.facts import Value


def _signs(signs: Floats) -> list[str]:
    return ["+1" if each > 0 else "−1" for each in signs]


def _scene(algorithm: str, features: Floats, signs: Floats, **settings: Any) -> Scene:
    train = [[*row, f"{sign:+.0f}"] for row, sign in zip(features.tolist(), signs, strict=True)]
    return scene_of(data_of(train), algorithm, scale="none", **settings)


def _in_the_plane(random: Random, count: int) -> tuple[Floats, Floats, dict[str, Any]]:
    """Small whole coordinates, both labels, and the rows of their table."""
    features = np.array([divmod(each, 7) for each in distinct(random, count, 49)], float) - 3
    signs = random.permutation(np.resize([1.0, -1.0], count))
    return features, signs, {"row": range(count), "x": [*map(point, features)], "y": _signs(signs)}


def perceptron(random: Random) -> Example:
    features, signs, given = _in_the_plane(random, 4)
    mistakes, vectors = training.train(features, signs, 1).replay(MistakeFinder(features, signs), 0)
    require(features.any(axis=1).all(), len(mistakes) in (2, 3))
    held = [Hyperplane.of(vectors[np.searchsorted(mistakes, row)]) for row in range(5)]
    scores = [float(plane.scores(row)) for plane, row in zip(held, features, strict=False)]
    steps: dict[str, Any] = {
        "w·x + b": scores,
        "mistake": ["yes" if row in mistakes else "no" for row in range(4)],
        "w after": [point(each.weights) for each in held[1:]],
        "b after": [each.bias for each in held[1:]],
    }
    (w1, w2), bias = held[-1].weights.tolist(), held[-1].bias
    return Example(
        _scene("perceptron", features, signs, epochs=1),
        [across(given)],
        {
            "first_w": point(held[1].weights),
            "first_b": held[1].bias,
            "second_x": point(features[1]),
            "second_score": scores[1],
            "without_bias": scores[1] - held[1].bias,
            "updates": len(mistakes),
            "w": point([w1, w2]),
            "w1": w1,
            "w2": w2,
            "b": bias,
        },
        {"epoch": across(given | steps)},
    )


def adaboost(random: Random) -> Example:
    """One stump is best in the first round, and no round is won by a constant."""
    count = random.randint(6, 9)
    places = 2.0 * np.sort(distinct(random, count, 10)) + 1
    features, signs = places[:, None], 2.0 * random.randint(2, size=count) - 1
    rounds = boosting.boost(features, signs, 2).rounds
    require(len(rounds) == 2 and all(each.stump.threshold < math.inf for each in rounds))
    first, second = rounds
    said, cuts = first.stump.predict(features), [(a + b) / 2 for a, b in pairwise(places)]
    wrong, after = said != signs, boosting.sample_weights(first.vote * said * signs)

    def errors(weights: Floats) -> dict[str, list[float]]:
        return {
            f"error, {name} above": [
                weights[boosting.Stump(0, cut, sign).predict(features) != signs].sum()
                for cut in cuts
            ]
            for name, sign in (("+1", 1), ("−1", -1))
        }

    before = errors(np.full(count, 1 / count))
    require(np.isclose([*before.values()], first.error).sum() == 1, wrong.sum() < 3)
    given = {"x": places, "y": _signs(signs)}
    return Example(
        _scene("adaboost", features, signs, rounds=2),
        [across(given)],
        {
            "threshold": first.stump.threshold,
            "above": _signs(np.array([first.stump.sign]))[0],
            "error": first.error,
            "ratio": math.exp(2 * first.vote),
            "misses": int(wrong.sum()),
            "wrong_weight": float(after[wrong][0]),
            "right_weight": float(after[~wrong][0]),
            "second_threshold": second.stump.threshold,
            "second_error": second.error,
        },
        {
            "first": across({"round 1: t": cuts, **before}),
            "weights": across(given | {"stump says": _signs(said), "new weight": after}),
            "second": across({"round 2: t": cuts, **errors(after)}),
        },
    )


def kmeans(random: Random) -> Example:
    """A sample changes cluster, none is ever halfway, and the last centres are whole."""
    places = distinct(random, 6, 21)
    require(any(_whole_means(sorted(places), size) for size in (2, 3, 4)))
    samples = Samples(Points.of(np.array(places, float)[:, None], "euclidean"))
    (run,) = clustering.restart(samples, 2, "random", 1, 0)
    centres, order = np.sort(run.centres[:, :, 0]), np.argsort(places)
    require(len(centres) == 3, not (centres[-1] % 1).any(), not (2 * centres % 1).any())
    require(not np.isin(centres.mean(axis=1), places).any())
    rows: dict[str, Any] = {"x": sorted(places)}
    for epoch, pair in enumerate(centres, start=1):
        members = clustering.assign(samples, pair[:, None])[0]
        name = f"epoch {epoch}: nearer of {shown(pair[0])} and {shown(pair[1])}"
        rows[name] = (pair @ members)[order]
    costs = samples.own_costs(centres[-1][:, None], members)[order]
    facts: dict[str, Value] = {"objective": run.objective, "unsquared": np.sqrt(costs).sum()}
    for name, (low, high) in zip(("start", "next", "last"), centres.tolist(), strict=True):
        left = [each for each in sorted(places) if each < (low + high) / 2]
        facts |= {f"{name}_low": low, f"{name}_high": high, f"{name}_size": len(left)}
    settings = {"k": 2, "init": "random", "restarts": 1, "seed": 0, "scale": "none"}
    data = data_of([(each, "A") for each in places])
    return Example(
        scene_of(data, "kmeans", **settings),
        [across({"sample": range(1, 7), "x": sorted(places)})],
        facts,
        {"epochs": across(rows), "costs": across({"x": sorted(places), "squared distance": costs})},
    )


def _whole_means(places: list[int], size: int) -> bool:
    return all(sum(part) % len(part) == 0 for part in (places[:size], places[size:]))


def widest_margin(random: Random) -> Example:
    places, cut = np.sort(distinct(random, 6, 16)) - 4.0, random.randint(2, 5)
    low, high = places[cut - 1 : cut + 1].tolist()
    require(high - low in (1, 2, 4, 6), low + high)
    signs = np.where(places > low, 1.0, -1.0) * pick(random, [1, -1])
    hard = 100  # a C at which no sample gives way
    best = svm.solve(places[:, None], signs, hard).steps[-1]
    w, b = (float(exact(each)) for each in (best.hyperplane.weights[0], best.hyperplane.bias))
    solution = {"w": w, "b": b, "boundary": -b / w, "width": best.width}
    low_y, high_y = _signs(signs[cut - 1 : cut + 1])
    return Example(
        _scene("svm", places[:, None], signs, c=hard),
        [across({"x": places, "y": _signs(signs)})],
        {"low": low, "high": high, "low_y": low_y, "high_y": high_y, **solution},
    )


def hinge_loss(random: Random) -> Example:
    """‖w‖ is whole, and one row lies on the wrong side."""
    features, signs, given = _in_the_plane(random, 4)
    weights = np.array(pick(random, [(3, 4), (4, 3), (0, 2), (4, 0)])) * random.choice([-1, 1], 2)
    vector, c = (
        np.array([*weights, pick(random, [-3, -2, -1, 1, 2, 3])], float),
        random.randint(2, 6),
    )
    rows, plane = signed_rows(features, signs), Hyperplane.of(vector)
    margins = rows @ vector
    losses, worst = svm.hinge(margins), int(margins.argmin())
    require(-7 < margins[worst] < 0, np.count_nonzero(losses) < 3)
    steps = {"w·x + b": plane.scores(features), "y(w·x + b)": margins, "hinge loss": losses}
    step = svm.Iterate(plane, svm.objective(vector, rows, c), 0)
    return Example(
        _scene("svm", features, signs, c=c),
        [across(given)],
        {
            "w": point(plane.weights),
            "b": plane.bias,
            "c": c,
            "length": plane.length,
            "row": worst,
            "margin": margins[worst],
            "hinge": losses[worst],
            "hinge_sum": losses.sum(),
            "width": step.width,
            "half_width": step.width / 2,
            "objective": step.objective,
        },
        {"losses": across(given | steps)},
    )


GENERATORS = (perceptron, adaboost, kmeans, widest_margin, hinge_loss)
