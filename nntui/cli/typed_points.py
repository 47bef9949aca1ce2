"""The option that predicts typed points, and what it cannot go with."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

import click

from nntui.datasets import Dataset
from nntui.errors import InputError
from nntui.methods.method import Method
from nntui.options import flag
from nntui.text import printable, shortened

PREDICTING = ("conformal", "knn")


def option(method: Method) -> click.Option:
    return click.Option(
        ["--test-point"],
        multiple=True,
        metavar="X,Y,…",
        hidden=method.name not in PREDICTING,
        callback=_unbroken,
        help="Predict a point, such as 1,-2.5, from all the rows of --dataset. Repeatable.",
    )


def _unbroken(
    context: click.Context, parameter: click.Parameter, texts: tuple[str, ...]
) -> tuple[str, ...]:
    """The shell cuts `1, 1` at the space, and the rest would be taken for a command."""
    if any(text.endswith(",") for text in texts):
        raise InputError("--test-point ends in a comma; write it with no spaces, or in quotes")
    return texts


def _obstacle(method: Method, given: Mapping[str, Any], every_seed: bool) -> str | None:
    if method.name not in PREDICTING:
        return f"--test-point is for the conformal predictor and knn, not for {method.name}"
    if len({*(given["dataset"] or method.datasets)}) != 1:
        return "--test-point goes with exactly one --dataset"
    splitting = ("test_dataset", "test_size", "stratify", "epochs")
    unused = [flag(name) for name in splitting if given.get(name)] + ["--seed all"] * every_seed
    return f"--test-point fixes the split, so leave out {unused[0]}" if unused else None


def applied(
    method: Method, loaded: tuple[Dataset, ...], given: Mapping[str, Any], every_seed: bool
) -> tuple[Dataset, ...]:
    """With the typed points; or else with a sandbox file's ◎, unless something else is asked."""
    texts, dataset = given["test_point"], loaded[0]
    if not texts and not dataset.saved_point:
        return loaded
    from nntui.datasets.typed_points import NO_POINT, read_point, with_points

    obstacle = _obstacle(method, given, every_seed)
    if not texts and dataset.saved_point and given["dataset"] and not obstacle:
        note = f"Its comment gives the test point. --test-point {NO_POINT} splits the rows instead."
        noted = replace(dataset, notes=(*dataset.notes, note))
        return (with_points(noted, [dataset.saved_point]),)
    if all(text.lower() == NO_POINT for text in texts):
        return loaded
    if obstacle:
        raise InputError(obstacle)
    points = []
    for text in texts:
        try:
            points.append(read_point(text, dataset.columns))
        except InputError as error:
            point = f"--test-point {shortened(printable(text))!r}"
            raise InputError(f"{point} does not fit {dataset.name}: {error}") from None
    return (with_points(dataset, points),)
