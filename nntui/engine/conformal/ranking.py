"""The working for one test sample in regression: a supposed y among the others' scores."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.full_ridge import Refit
from nntui.engine.conformal.intervals import Calibration
from nntui.engine.shares import Share


class Ranking(NamedTuple):
    scores: Floats  # the others', from the smallest
    order: Ints  # where each came from, in the calibration set or the training set
    own: float
    as_strange: int  # how many of `scores` are at least `own`

    @property
    def p_value(self) -> Share:
        return Share(self.as_strange + 1, len(self.scores) + 1)


def inductive_ranking(calibration: Calibration, predicted: float, supposed: float) -> Ranking:
    count = int(calibration.as_strange(predicted, np.array(supposed)))
    return Ranking(calibration.scores, calibration.order, abs(supposed - predicted), count)


def full_ranking(refit: Refit, supposed: float) -> Ranking:
    residuals, own = refit.residuals_at(supposed)
    order = np.argsort(scores := np.abs(residuals))
    return Ranking(scores[order], order, abs(own), int(refit.as_strange(np.array(supposed))))
