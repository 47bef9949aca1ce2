"""The algorithms on offer. Each has a module of its name in `experiments`, `report` and `views`.

They are imported by name when needed, so that a command pays only for its own.
"""

from importlib import import_module
from typing import Any, NamedTuple


class Algorithm(NamedTuple):
    name: str
    title: str
    about: str
    datasets: tuple[str, ...]

    def module(self, layer: str) -> Any:
        return import_module(f"nntui.{layer}.{self.name}")


MAIN = Algorithm(
    "conformal",
    "Conformal predictor",
    "Step through Nearest Neighbour and its conformal predictor, one test sample at a time.",
    ("iris", "ionosphere"),
)
OTHERS = (
    Algorithm(
        "knn",
        "K-NN trials",
        "K Nearest Neighbours on scaled features, over repeated 80/20 splits.",
        ("breast-cancer",),
    ),
    Algorithm(
        "perceptron",
        "Perceptron",
        "Step through the perceptron, one mistake and its update at a time.",
        ("separable", "breast-cancer"),
    ),
    Algorithm(
        "adaboost",
        "AdaBoost",
        "Step through AdaBoost on decision stumps, one round at a time.",
        ("breast-cancer",),
    ),
    Algorithm(
        "kmeans",
        "k-means",
        "Step through k-means, as it assigns the samples and moves the centres in turn.",
        ("breast-cancer",),
    ),
    Algorithm(
        "svm",
        "Support vector machine",
        "Step through the solver of a linear soft-margin support vector machine.",
        ("breast-cancer",),
    ),
)
ALGORITHMS = {algorithm.name: algorithm for algorithm in (MAIN, *OTHERS)}
