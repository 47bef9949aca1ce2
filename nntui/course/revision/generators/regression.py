"""Examples for K-NN regression, ridge regression and prediction intervals."""

from typing import Any

import numpy as np

from nntui.course.revision.example import (
    Example,
    Random,
    across,
    distinct,
    exact,
    pick,
    require,
    scene_of,
)
from nntui.course.scene import Scene
from nntui.datasets.examples import example
from nntui.engine.arrays import Floats
from nntui.methods.regression.experiment import RegressionRun


def _scene(x: Floats, y: Floats, n_test: int, **settings: Any) -> tuple[Scene, RegressionRun]:
    """The last samples are the test set."""
    samples = np.column_stack([x, y]).tolist()
    data = example("practice", samples[:-n_test], samples[-n_test:], ["x"], "y")
    scene = scene_of(data, "regression", scale="none", **{"calibration_size": 1} | settings)
    assert isinstance(scene.run, RegressionRun)
    return scene, scene.run


def knn_regression(random: Random) -> Example:
    """Even targets keep each mean of two whole. No test sample has a tie for second nearest."""
    places = distinct(random, 8, 16)
    x = np.array([*sorted(places[:5]), *sorted(places[5:])], float)
    y = np.array([2 * (each // 3 + random.randint(1, 4)) for each in x])
    distances = np.abs(x[5:, None] - x[:5])
    nearest_first = np.sort(distances)
    require((nearest_first[:, 1] < nearest_first[:, 2]).all(), y[5:].mean() % 1 == 0)
    scene, run = _scene(x, y, 3, k=2)
    require(0 < run.plain.squares.residual < run.plain.squares.total)
    voters = ["{:.0f} and {:.0f}".format(*np.sort(x[row.argsort()[:2]])) for row in distances]
    test, predicted = {"test set: x": x[5:], "y": y[5:]}, run.plain.predicted
    steps = {"neighbours at": voters, "ŷ": predicted, "(y − ŷ)²": (y[5:] - predicted) ** 2}
    return Example(
        scene,
        [across({"training set: x": x[:5], "y": y[:5]}), across(test)],
        {"test_at": x[5], "mean": y[5:].mean()},
        {"residuals": across(test | steps)},
    )


def ridge(random: Random) -> Example:
    """The means are whole, and the slope is a simple fraction."""
    *places, test = distinct(random, 5, 9)
    x = np.array(sorted(places), float)
    y = x * pick(random, [1, 2]) + random.randint(1, 6, 4)
    require(x.mean() % 1 == 0, y.mean() % 1 == 0, test != x.mean())
    alpha, x_off, y_off = random.randint(1, 11), x - x.mean(), y - y.mean()
    scene, _ = _scene(np.append(x, test), np.append(y, 0), 1, model="ridge", alpha=alpha)
    slope = scene.fact("slope").value
    require(isinstance(slope, float) and slope > 0 and exact(slope).denominator < 6)
    steps = {"x − mean": x_off, "y − mean": y_off, "product": x_off * y_off, "square": x_off**2}
    return Example(
        scene,
        [across({"x": x, "y": y})],
        {"test_at": test, "mean_x": x.mean(), "mean_y": y.mean(), "alpha": alpha}
        | {"products": x_off @ y_off, "squares": x_off @ x_off},
        {"sums": across({"x": x, "y": y} | steps)},
    )


def intervals(random: Random) -> Example:
    """The k-th score differs from the one below it, so the + 1 in k matters."""
    count, epsilon = random.randint(7, 10), pick(random, [0.2, 0.25, 0.3, 0.4])
    x = np.array(distinct(random, 20, 40), float)
    y = x + random.randint(10, 20, 20)
    scene, run = _scene(x, y, 1, k=1, calibration_size=count, epsilon=epsilon)
    assert run.calibration
    scores, truth = run.calibration.scores, y[run.ranked]
    require(scores[run.rank - 2] < scores[run.rank - 1] < scores[-1])
    supposed = run.predicted[0] + pick(random, [-1, 1]) * pick(
        random, [*scores[scores > scores[0]]]
    )
    given = {"calibration sample": range(1, count + 1), "y": truth, "ŷ": run.fitted}
    return Example(
        scene,
        [across(given)],
        {"y": supposed, "as_strange": int(run.calibration.as_strange(run.predicted, supposed)[0])}
        | {"strict": pick(random, ["0.01", "0.02", "0.04", "0.05"])},
        {
            "scores": across(given | {"α = |y − ŷ|": np.abs(truth - run.fitted)}),
            "in_order": across({"place": range(1, count + 1), "α, smallest first": scores}),
        },
    )


GENERATORS = (knn_regression, ridge, intervals)
