"""Nearest Neighbour and its conformal predictor, exact and in plain numpy."""

from nntui.engine.estimators import ConformalPredictor, NearestNeighbours
from nntui.engine.splits import split_rows

__all__ = ["ConformalPredictor", "NearestNeighbours", "split_rows"]
