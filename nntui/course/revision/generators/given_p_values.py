"""Examples that start from scores or p-values. The engine makes them, from data that stay unseen.

With 9 or 19 training samples, every p-value is a short decimal.
"""

import numpy as np

from nntui.course.revision.example import (
    Example,
    Random,
    across,
    data_of,
    pick,
    require,
    scene_of,
    shown,
)
from nntui.course.revision.generators.by_hand import (
    nonconformity_p_value,
    on_a_line,
    postulates,
    view_of,
)
from nntui.datasets import Dataset
from nntui.engine.conformal.predictions import prediction_sets, true_cells
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.shares import Share
from nntui.views.facts import Fact, Value

NINE = "AAAAABBBB"
SAMPLES = [*range(1, len(NINE) + 1), "test"]


def given_scores(random: Random) -> Example:
    train, test = on_a_line(random, NINE, 60)
    scene = scene_of(data_of(train, [test]), measure="same", epsilon=pick(random, [0.1, 0.2, 0.3]))
    a, b = (found := postulates(scene)).values()
    require(a.rank != b.rank, a.equal + b.equal > 2, max(a.rank, b.rank) < a.total)
    alphas = {f"α, as {key}": [*each.among.scores.same, each.same] for key, each in found.items()}
    facts: dict[str, Value | Fact] = {}
    for key, each in found.items():
        facts[f"p_value label={key}"] = nonconformity_p_value(each)
    return Example(scene, [across({"sample": SAMPLES, **alphas})], facts, decimals=True)


def smoothing(random: Random) -> Example:
    train, test = on_a_line(random, NINE, 24)
    scene, tau = scene_of(data_of(train, [test]), measure="different"), random.randint(1, 10) / 10
    own = postulates(scene)["A"]
    require(own.below, own.equal > 1, own.rank < own.total)

    def smoothed(equal: int) -> float:
        ranks = Ranks(np.array([[own.below]]), np.array([[equal]]), np.array([own.total]))
        return float(ranks.p_values(np.array([tau]))[0, 0])

    given = across({"sample": SAMPLES, "score": [*own.among.scores.score, own.score]})
    facts = {"tau": tau, "smoothed": smoothed(own.equal), "without_own": smoothed(own.equal - 1)}
    return Example(scene, [given], facts, decimals=True)


def _three_labels(random: Random, n_train: int, n_test: int) -> Dataset:
    codes = [*(at % 3 for at in range(n_train)), *random.randint(3, size=n_test).tolist()]
    samples = [(7 * code + random.randint(11), random.randint(8), "ABC"[code]) for code in codes]
    return data_of(samples[:n_train], samples[n_train:])


def sets(random: Random) -> Example:
    epsilon = pick(random, [0.05, 0.1, 0.2, 0.25])
    scene = scene_of(_three_labels(random, 19, 1), epsilon=epsilon)
    p_values = view_of(scene).explanation.p_values.tolist()
    level = pick(random, p_values)  # a p-value that equals ε
    require(len(set(p_values)) == 3, epsilon != level <= 0.5)
    given = across({"label": "ABC", "p-value": p_values}, decimals=True)
    return Example(scene, [given], {"level": level, "second": sorted(p_values)[1]}, decimals=True)


def false_p_value(random: Random) -> Example:
    epsilon = pick(random, [0.1, 0.2, 0.3])
    scene = scene_of(_three_labels(random, 9, 5), epsilon=epsilon)
    predictions = view_of(scene).run.predictions
    p_values, truth, totals = predictions.p_values, predictions.truth, predictions.by_label(epsilon)
    errors, size = totals.errors(), totals.mean_set_size()
    assert errors and size
    require(len(set(truth)) == 3, 0 < errors.part < 3)
    false = np.where(true_cells(truth, 3), 0, p_values).sum(axis=1)
    kept = [frozenset(np.array([*"ABC"])[row]) for row in prediction_sets(p_values, epsilon)]
    head = {"test sample": range(1, 6), "true label": ["ABC"[each] for each in truth]}
    rows = {f"p({label})": column for label, column in zip("ABC", p_values.T, strict=True)}
    return Example(
        scene,
        [across({**head, **rows}, decimals=True)],
        {
            "false_sum": float(false.sum()),
            "over_samples": float(false.mean()),
            "over_all": float(p_values.mean()),
            "missed": int(errors.part),
            "miss_rate": errors,
            "labels_kept": int(size.part),
            "mean_size": size,
        },
        {
            "false": across({**head, "sum of its false p-values": false}, decimals=True),
            "sets": across({**head, "set": [shown(each) if each else "{}" for each in kept]}),
        },
        decimals=True,
    )


def validity(random: Random) -> Example:
    count, one_in = pick(random, [9, 14, 24, 29, 34, 44, 49, 69]), pick(random, [4, 5, 10, 20])
    require(one_in <= count, (count + 1) % one_in)
    epsilon, tests = 1 / one_in, 20 * random.randint(1, 5)
    scene = scene_of(_three_labels(random, count, tests), epsilon=epsilon)
    missing = ~prediction_sets(np.arange(1, count + 2) / (count + 1), epsilon)
    low = int(missing.sum())
    return Example(scene, [], {"low_ranks": low, "chance": Share(low, count + 1)})


GENERATORS = (given_scores, smoothing, sets, false_p_value, validity)
