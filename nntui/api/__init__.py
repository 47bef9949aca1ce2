"""The public classes and functions, in scikit-learn's manner. `nntui` offers them by name."""

from nntui.api.checks import check_numbers, check_p_values
from nntui.api.code import check_code
from nntui.api.conformal import ConformalPredictor
from nntui.api.held_out import CrossConformalPredictor, InductiveConformalPredictor
from nntui.api.intervals import ConformalRidge, InductiveConformalRegressor
from nntui.api.kmeans import KMeans
from nntui.api.loading import load
from nntui.api.neighbours import NearestNeighbours, NeighbourTrials
from nntui.api.regression import NeighboursRegressor, Ridge
from nntui.api.two_class import AdaBoost, LinearSVM, Perceptron
from nntui.engine.splits import split_rows

__all__ = [
    "AdaBoost",
    "ConformalPredictor",
    "ConformalRidge",
    "CrossConformalPredictor",
    "InductiveConformalPredictor",
    "InductiveConformalRegressor",
    "KMeans",
    "LinearSVM",
    "NearestNeighbours",
    "NeighbourTrials",
    "NeighboursRegressor",
    "Perceptron",
    "Ridge",
    "check_code",
    "check_numbers",
    "check_p_values",
    "load",
    "split_rows",
]
