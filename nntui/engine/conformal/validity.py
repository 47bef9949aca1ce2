"""Is the predictor valid? Its sets should miss the true label at a rate of at most ε."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.predictions import prediction_sets, true_cells


class Validity(NamedTuple):
    """One entry for each ε."""

    epsilons: Floats
    error_rate: Floats
    mean_set_size: Floats
    empty: Floats
    single: Floats
    many: Floats


def validity(p_values: Floats, truth: Ints, epsilons: Floats) -> Validity:
    by_label = np.ascontiguousarray(p_values.T)
    sizes = np.array([prediction_sets(by_label, epsilon).sum(axis=0) for epsilon in epsilons])
    true_p_values = p_values[np.arange(len(truth)), truth]
    missed = ~prediction_sets(true_p_values, epsilons[:, None])
    per_sample = np.array([missed, sizes == 0, sizes == 1, sizes > 1])
    errors, empty, single, many = per_sample.mean(axis=2)
    return Validity(epsilons, errors, sizes.mean(axis=1), empty, single, many)


def chance_band(epsilons: Floats, n_train: int, n_test: int) -> tuple[Floats, Floats]:
    """About 95% of error rates fall in this band around ε.

    The test samples share one training set, so its luck adds to theirs.
    """
    spread = 1.96 * np.sqrt(epsilons * (1 - epsilons) * (1 / n_test + 1 / (n_train + 2)))
    return np.maximum(epsilons - spread, 0), np.minimum(epsilons + spread, 1)


def p_value_shares(p_values: Floats, truth: Ints, bins: int) -> tuple[Floats, Floats]:
    """The share of true-label and of false-label p-values in each of `bins` equal bins."""
    true = true_cells(truth, p_values.shape[1])

    def shares(values: Floats) -> Floats:
        return np.asarray(np.histogram(values, bins, range=(0, 1))[0] / max(len(values), 1))

    return shares(p_values[true]), shares(p_values[~true])
