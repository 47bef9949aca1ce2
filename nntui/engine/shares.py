"""Results that are a count out of a total."""

from typing import NamedTuple

import numpy as np

from nntui.engine.arrays import Ints


class Share(NamedTuple):
    """A fraction that keeps its denominator: 2/38 says more than 1/19."""

    part: float
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole


def error_rate(predicted: Ints, truth: Ints) -> Share:
    return Share(int(np.count_nonzero(predicted != truth)), len(truth))
