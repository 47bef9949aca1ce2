"""Nearest Neighbour, its conformal predictor and five more algorithms, in plain numpy."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nntui.engine.estimators import ConformalPredictor, NearestNeighbours
    from nntui.engine.models import AdaBoost, KMeans, LinearSVM, NeighbourTrials, Perceptron
    from nntui.engine.splits import split_rows

__all__ = [
    "AdaBoost",
    "ConformalPredictor",
    "KMeans",
    "LinearSVM",
    "NearestNeighbours",
    "NeighbourTrials",
    "Perceptron",
    "split_rows",
]
_HOMES = {
    "ConformalPredictor": "estimators",
    "NearestNeighbours": "estimators",
    "split_rows": "splits",
}


def __getattr__(name: str) -> object:
    """Import on first use, so that a command pays only for its own algorithm."""
    if name not in __all__:
        raise AttributeError(f"module 'nntui' has no attribute {name!r}")
    return getattr(import_module(f"nntui.engine.{_HOMES.get(name, 'models')}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
