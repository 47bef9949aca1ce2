"""The cross-conformal predictor.

The training set is split into folds. Each fold in turn is the calibration set of an inductive
predictor, whose training set proper is the other folds. So every training sample gets one score,
and the test sample gets one for each fold.

Count each fold's scores that are at most the test sample's. The p-value is the sum of the counts,
plus 1, over n + 1. Its validity is empirical: what is proven is an error rate of about 2ε at most.
"""

from collections.abc import Sequence

import numpy as np

from nntui.engine.arrays import Ints
from nntui.engine.conformal import inductive
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.inductive import Calibration
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.distances import Points
from nntui.engine.fast.folds import nearest_outside
from nntui.engine.measures import Measure
from nntui.engine.splits import Split
from nntui.progress import portion, tracked


def calibrate(
    points: Sequence[Points], labels: Ints, n_classes: int, splits: Sequence[Split]
) -> list[Calibration]:
    """`points` has the training set once for each fold, which may scale it in its own way."""
    return tracked(
        lambda fold: inductive.calibrate(points[fold], labels, n_classes, splits[fold]),
        range(len(splits)),
    )


def rank(
    folds: Sequence[Calibration],
    test: Sequence[Points],
    measure: Measure,
    label_conditional: bool = False,
) -> Ranking:
    """`test` has the test set once for each fold. The d and s given are the least of any fold."""
    with portion(0, 0.5):
        known = nearest_outside([(each.training, each.split) for each in folds], test)

    def rank_in(fold: int) -> Ranking:
        same = None if known is None else known[fold]
        return inductive.rank(folds[fold], test[fold], measure, label_conditional, same)

    with portion(0 if known is None else 0.5, 1):
        different, same, ranks = zip(*tracked(rank_in, range(len(folds))), strict=True)
    return Ranking(np.min(different, axis=0), np.min(same, axis=0), pooled(ranks))


def pooled(folds: Sequence[Ranks]) -> Ranks:
    """Add up the folds' counts. Each has counted the test sample, which must count only once."""
    below, equal, totals = (np.sum(each, axis=0) for each in zip(*folds, strict=True))
    return Ranks(below, equal - (len(folds) - 1), totals - (len(folds) - 1))
