"""Sets and averages follow from any predictor's ranks, whatever each label's total."""

from fractions import Fraction

import numpy as np
import pytest

from nntui.engine.conformal.predictions import Predictions
from nntui.engine.conformal.ranks import Ranks


@pytest.mark.parametrize("labels", [2, 3, 60])
def test_the_average_is_exact_with_a_total_for_each_label(labels):
    random = np.random.RandomState(labels)
    totals, truth = random.randint(5, 900, labels), random.randint(labels, size=9)
    below = random.randint(totals - 2, size=(9, labels))
    found = Predictions(Ranks(below, np.full_like(below, 2), totals), truth)
    p = [
        [Fraction(b + 2, t) for b, t in zip(row, totals.tolist(), strict=True)]
        for row in below.tolist()
    ]
    false = [
        each for row, true in zip(p, truth, strict=True) for each in row[:true] + row[true + 1 :]
    ]
    assert Fraction(*found.average_false_p_value(9)) == sum(false) / len(false)
    missed = sum(row[true] <= 0.5 for row, true in zip(p, truth, strict=True))
    assert found.set_errors(0.5, 9) == (missed, 9)
