"""Is the predictor valid? Its sets should miss the true label at a rate of at most ε."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.predictions import prediction_sets, true_cells
from nntui.engine.conformal.ranks import Ranks

# The chance of passing each edge of the band at one ε. A curve drawn at every hundredth has many
# tries, though not independent ones: they add up to under 5% at any size.
TAIL = 0.001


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


def chance_band(
    epsilons: Floats, totals: Ints, tested: Ints, smoothed: bool = False
) -> tuple[Floats, Floats]:
    """A valid predictor's whole curve of error rates lies in this band on 95% of splits or more.

    `tested[g]` test samples are each ranked among `totals[g]` scores. There is one such group, or
    one for each label if the predictor is label-conditional.
    """
    m, weights = int(tested.sum()), tested / tested.sum()
    # Several groups vary about as much as one group with this many scores.
    total = float(1 / np.sum(weights**2 / totals))
    # p-values come in steps of 1/total. Smoothing also rejects a part of the next rank.
    rejected = np.round(np.outer(epsilons, totals), 9)
    fewest, most = np.floor(rejected), np.ceil(rejected) if smoothed else np.floor(rejected)
    low = [_least_errors(m, share, total) for share in fewest / totals @ weights]
    high = [m - _least_errors(m, share, total) for share in (totals - most) / totals @ weights]
    return np.array(low) / m, np.array(high) / m


def _least_errors(m: int, share: float, total: float) -> int:
    """The `TAIL` quantile of the errors in m tests, when this share of the ranks is rejected.

    The test samples share the scores that they are ranked among, so the count is beta-binomial.
    """
    a, b = round(share * total, 9), round((1 - share) * total, 9)
    if a == 0 or b == 0:
        return m if a else 0
    # Counts further than this from the mean have no chance to speak of.
    reach = 12 * (1 + np.sqrt(m * share * (1 - share) * (1 + m / total)))
    first = max(0, int(m * share - reach))
    k = np.arange(first, min(m, m * share + reach))
    log_ratios = np.log((m - k) * (k + a) / ((k + 1) * (m - k - 1 + b)))  # P(k + 1)/P(k)
    log_chances = np.concatenate([[0], log_ratios.cumsum()])
    at_most = np.exp(log_chances - log_chances.max()).cumsum()
    return first + int(at_most.searchsorted(TAIL * at_most[-1]))


def spared_by_ties(epsilons: Floats, ranks: Ranks, truth: Ints) -> Floats:
    """The share of true labels that are kept only because ties count. The curve may lose these."""
    own, totals = (np.arange(len(truth)), truth), ranks.totals[truth]
    tied = ranks.equal[own] > 1
    counted, uncounted = (
        prediction_sets(((ranks.below[own] + equal) / totals)[tied], epsilons[:, None])
        for equal in (ranks.equal[own], 1)
    )
    return np.asarray((counted & ~uncounted).sum(axis=1) / len(truth))


def p_value_shares(p_values: Floats, truth: Ints, bins: int) -> tuple[Floats, Floats]:
    """The share of true-label and of false-label p-values in each of `bins` equal bins."""
    true = true_cells(truth, p_values.shape[1])

    def shares(values: Floats) -> Floats:
        return np.asarray(np.histogram(values, bins, range=(0, 1))[0] / max(len(values), 1))

    return shares(p_values[true]), shares(p_values[~true])
