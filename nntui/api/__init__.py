"""The public classes and functions, in scikit-learn's manner. `nntui` offers them by name."""

from nntui.api.code import check_code
from nntui.api.conformal import ConformalPredictor
from nntui.api.kmeans import KMeans
from nntui.api.neighbours import NearestNeighbours, NeighbourTrials
from nntui.api.two_class import AdaBoost, LinearSVM, Perceptron
from nntui.engine.splits import split_rows

__all__ = [
    "AdaBoost",
    "ConformalPredictor",
    "KMeans",
    "LinearSVM",
    "NearestNeighbours",
    "NeighbourTrials",
    "Perceptron",
    "check_code",
    "split_rows",
]
