"""Examples on a line, for working a conformal predictor from its raw points."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from nntui.course.revision.example import (
    Example,
    Random,
    across,
    data_of,
    distinct,
    pick,
    require,
    scene_of,
    shown,
)
from nntui.course.scene import Scene
from nntui.engine.conformal.explanation import Postulate
from nntui.engine.shares import Share
from nntui.methods.conformal.step import ConformalStep
from nntui.report.blocks import Table
from nntui.text import listing
from nntui.views.facts import Fact, Value

Sample = tuple[int, str]
LEVELS = (0.2, 0.25, 0.3, 0.4)
REVERSED = "You counted the low scores. With a nonconformity score, count those at least its own."


def on_a_line(random: Random, labels: str, length: int) -> tuple[list[Sample], Sample]:
    """Samples at different whole numbers, from left to right. The labels overlap a little."""
    test, *places = distinct(random, len(labels) + 1, length)
    require(min(places) < test < max(places))
    blurred = sorted(places, key=lambda x: x + random.randint(length // 3))
    in_order = labels[:: pick(random, [1, -1])]
    return sorted(zip(blurred, in_order, strict=True)), (test, labels[0])


def view_of(scene: Scene) -> ConformalStep:
    assert isinstance(scene.view, ConformalStep)
    return scene.view


def postulates(scene: Scene) -> dict[str, Postulate]:
    view = view_of(scene)
    return dict(zip(view.dataset.class_names, view.explanation.postulates, strict=True))


def nonconformity_p_value(each: Postulate) -> Fact:
    """The engine ranks conformity scores. Their reciprocals, counted from the top, agree."""
    slips: list[tuple[Value, str]] = [
        (Share(each.rank - 1, each.total), "The test sample counts itself."),
        (Share(each.total - each.below, each.total), REVERSED),
        (Share(each.rank - 1, each.total - 1), "Count the test sample, above and below the line."),
        (Share(each.below + 1, each.total), "Equal scores count too."),
    ]
    return Fact(Share(each.rank, each.total), (), slips)


def _given(train: Sequence[Sample], name: str = "x", **more: Sequence[Any]) -> Table:
    places, labels = zip(*train, strict=True)
    return across({name: places, "label": labels, **more})


def _scores(train: Sequence[Sample], label: str, each: Postulate, score: str = "d/s") -> Table:
    """Every score that the test sample's is ranked among, and which of them count."""
    among = each.among
    order = sorted(range(len(among.positions)), key=lambda at: among.positions[at])
    d, s, ratio = ([*column[order].tolist()] for column in among.scores)
    d, s, ratio = [*d, each.different], [*s, each.same], [*ratio, each.score]
    names = ["{1} at {0}".format(*train[at]) for at in among.positions[order]]
    rows: dict[str, list[Any]] = {f"as {label}": [*names, "test"]}
    if score == "d/s":
        rows |= {"d": d, "s": s, score: ratio}
    elif score == "α = s/d":
        rows |= {"s": s, "d": d, score: [1 / each for each in ratio]}
    else:
        rows |= {score: s}
    return across(rows | {"counts": ["✓" * bool(c) for c in (*among.counted[order], True)]})


def _ranked(random: Random, labels: str, score: str = "d/s", **settings: Any) -> Example:
    """The p-values differ, and ε is high enough to rule a label out."""
    train, test = on_a_line(random, labels, 2 * len(labels) + 3)
    epsilon = pick(random, LEVELS)
    scene = scene_of(data_of(train, [test]), epsilon=epsilon, **settings)
    a, b = (found := postulates(scene)).values()
    require(a.p_value != b.p_value, any(1 < each.rank < each.total for each in (a, b)))
    require(epsilon >= 1 / min(a.total, b.total))
    facts: dict[str, Value | Fact] = {}
    if score != "d/s":
        facts = {f"p_value label={key}": nonconformity_p_value(found[key]) for key in found}
        facts |= {f"alpha label={key}": 1 / found[key].score for key in found}
    working = {key: _scores(train, key, each, score) for key, each in found.items()}
    return Example(scene, [_given(train)], facts, working)


def _samples(scene: Scene) -> list[Sample]:
    data = view_of(scene).dataset
    labels = (data.class_names[each] for each in data.labels)
    return [(int(x), label) for (x,), label in zip(data.features, labels, strict=True)][:-1]


def _rescoring_matters(example: Example) -> Example:
    found = postulates(example.scene).values()
    require(any(each.rescoring.stale_rank != each.rank for each in found))
    return example


def scores(random: Random) -> Example:
    train, test = on_a_line(random, "AAABBB", 15)
    scene, (label, other) = scene_of(data_of(train, [test])), pick(random, [("A", "B"), ("B", "A")])
    own, rival = (postulates(scene)[each] for each in (label, other))
    require(len(own.rescoring.changed), own.score != 1)
    row = int(pick(random, own.rescoring.changed.tolist()))
    facts: dict[str, Value] = {
        "label": label,
        "other": other,
        "row": row,
    }
    facts |= {"alpha": rival.same - rival.different, "conformity": rival.different - rival.same}
    return Example(scene, [_given(train)], facts | {"sample": "{1} at {0}".format(*train[row])})


def edge_cases(random: Random) -> Example:
    """Twins with one label, twins with two, and a label with one sample."""
    a, b, c, d = distinct(random, 4, 12)
    one, two, lone = ("ABC"[at] for at in distinct(random, 3, 3))
    odd = [(a, one), (b, pick(random, [one, two])), (c, lone)]
    train = sorted([(a, one), (a, one), (b, one), (b, two), (c, lone), (d, two)])
    label = pick(random, "ABC")
    scene = scene_of(data_of(train, [(pick(random, [a, b, c]), label)]))
    own, facts = postulates(scene)[label], dict[str, Value](label=label)
    require(own.rank < own.total)
    for name, at in zip(("first", "second"), distinct(random, 2, 3), strict=True):
        article = "either" if train.count(odd[at]) > 1 else "the"
        facts |= {
            name: train.index(odd[at]),
            f"{name}_is": f"{article} {odd[at][1]} at {odd[at][0]}",
        }
    working = {"scores": _scores(train, label, own)}
    return Example(scene, [_given(train)], facts, working)


def same_label_distance(random: Random) -> Example:
    return _ranked(random, pick(random, ["AAABBB", "AABBB"]), "α = s", measure="same")


def transductive(random: Random) -> Example:
    return _rescoring_matters(_ranked(random, pick(random, ["AAABBB", "AABBB"])))


def transductive_nonconformity(random: Random) -> Example:
    return _rescoring_matters(_ranked(random, pick(random, ["AAABBB", "AABBB"]), "α = s/d"))


def label_conditional(random: Random) -> Example:
    example = _ranked(random, pick(random, ["AAAABBB", "AAABBBB"]), label_conditional=True)
    plain = example.scene.fact("p_value label=A label_conditional=no").value
    require(isinstance(plain, Share) and plain.value != postulates(example.scene)["A"].p_value)
    return example


def inductive(random: Random) -> Example:
    seed = random.randint(1000)
    example = _ranked(random, "AAAAABBBB", method="inductive", calibration_size=5, seed=seed)
    train, (split,) = _samples(example.scene), view_of(example.scene).run.predictor.splits
    proper, held_out = ([train[at] for at in sorted(part)] for part in split)
    require([label for _, label in proper].count("A") == 2)
    row = int(pick(random, split.test.tolist()))
    return replace(
        example,
        given=[_given(proper, "training set proper: x"), _given(held_out, "calibration set: x")],
        facts={"row": row, "sample": "{1} at {0}".format(*train[row])},
    )


def cross(random: Random) -> Example:
    example = _ranked(random, "AAABBB", method="cross", folds=3, seed=random.randint(1000))
    train, splits = _samples(example.scene), view_of(example.scene).run.predictor.splits
    fold_of = {int(row): fold for fold, split in enumerate(splits) for row in split.test}
    folds = [fold_of[row] for row in range(len(train))]
    first, working = postulates(example.scene)["A"].folds[0], {}
    facts = dict[str, Value](row=int(splits[0].test[0]), fold_d=first.different, fold_s=first.same)
    for label, each in postulates(example.scene).items():
        table = example.working[label]
        header, *rows, counts = (row[:-1] for row in (table.header, *table.rows))
        own = [f"{shown(each.folds[at].different)}/{shown(each.folds[at].same)}" for at in folds]
        fold_row = ["fold", *(str(at + 1) for at in folds)]
        working[label] = Table(header, [fold_row, *rows, ["test's d/s", *own], counts])
        facts[f"counts label={label}"] = listing([str(fold.count) for fold in each.folds])
    given = [_given(train, fold=[at + 1 for at in folds])]
    return Example(example.scene, given, facts, working)


GENERATORS = (
    scores,
    edge_cases,
    same_label_distance,
    transductive,
    transductive_nonconformity,
    label_conditional,
    inductive,
    cross,
)
