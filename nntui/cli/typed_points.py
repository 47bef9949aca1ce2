"""The points that --test-point gives, and what it cannot go with."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from nntui.datasets import Dataset
from nntui.datasets.typed_points import NO_POINT, read_point, with_points
from nntui.errors import InputError
from nntui.methods.method import PREDICTING, Method
from nntui.options import flag
from nntui.text import printable, shortened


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
