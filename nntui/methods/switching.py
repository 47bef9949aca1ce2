"""What is kept when the app changes to another data set or method."""

from dataclasses import replace
from typing import NamedTuple

from nntui.datasets import Dataset
from nntui.methods.method import MAIN, PREDICTING, Method
from nntui.methods.registry import method_named
from nntui.methods.request import Request


class Switch(NamedTuple):
    request: Request
    notice: str = ""  # of anything else that had to change


def to_dataset(request: Request, dataset: Dataset, first_method: Method) -> Switch:
    """`first_method` stands in for the one of its name, since it may carry an assignment."""
    if dataset.for_regression == request.method.regression:
        return Switch(request.including(dataset))
    method = method_named("regression" if dataset.for_regression else MAIN)
    method = first_method if first_method.name == method.name else method
    request = Request(method, (), replace(method.settings, seed=request.settings.seed))
    holds = "a number" if dataset.for_regression else "classes"
    notice = f"These data have {holds} to predict, so the algorithm is now: {method.title}."
    return Switch(request.including(dataset), notice)


def to_method(request: Request, dataset: Dataset, method: Method) -> Switch:
    """A data set that the user chose stays; one that was only a default gives way."""
    with_points = dataset.typed_points and method.name in PREDICTING
    usual, notice = dataset.name in request.method.datasets and not with_points, ""
    if not usual and dataset.for_regression != method.regression:
        usual, needs = True, "a number" if method.regression else "classes"
        notice = f"{method.title} needs {needs} to predict, so it opens on its own data."
    chosen = tuple(map(method.load, method.datasets)) if usual else (dataset,)
    old = request.settings.values()
    kept = {"seed", *["classes"] * (not usual)} & {*old} & {*vars(method.settings)}
    settings = replace(method.settings, **{name: old[name] for name in kept})
    return Switch(Request(method, chosen, settings), notice)
