"""The band for chance, against scipy's distribution and against simulated ranks."""

import numpy as np
import pytest
from scipy.stats import betabinom

from nntui.engine.conformal.validity import TAIL, chance_band

EPSILONS = np.linspace(0, 1, 101)


@pytest.mark.parametrize(("total", "m"), [(3, 1), (113, 38), (100, 88), (10, 2000), (7501, 2500)])
def test_its_edges_are_quantiles_of_the_number_of_errors(total, m):
    low, high = chance_band(EPSILONS, np.array([total]), np.array([m]))
    for at in (0, 1, 5, 29, 50, 99, 100):
        rejected = at * total // 100
        if rejected in (0, total):
            assert low[at] == high[at] == rejected / total
            continue
        at_most = betabinom(m, rejected, total - rejected).pmf(np.arange(m + 1)).cumsum()
        assert (np.array([low[at], high[at]]) * m).round().tolist() == [
            *at_most.searchsorted([TAIL, 1 - TAIL])
        ]


@pytest.mark.parametrize(
    ("totals", "tested"),
    [([20], [500]), ([113], [38]), ([75001], [25000]), ([11, 900], [300, 20]), ([40] * 9, [9] * 9)],
)
def test_it_holds_the_whole_curve(totals, tested):
    random, errors = np.random.default_rng(0), 0
    for total, m in zip(totals, tested, strict=True):
        # Uniform scores cut 0 to 1 into gaps, and the test scores fall into the gaps.
        gaps = random.gamma(np.diff(np.arange(101) * total // 100), size=(10_000, 100))
        errors += random.multinomial(m, gaps / gaps.sum(axis=1, keepdims=True)).cumsum(axis=1)
    low, high = (edge[1:] for edge in chance_band(EPSILONS, np.array(totals), np.array(tested)))
    rates = errors / sum(tested)
    assert 0.005 < ((rates < low) | (rates > high)).any(axis=1).mean() <= 0.055
