"""AdaBoost: each round takes the stump with the least weighted error, gives it a vote, and
shifts the weight towards the samples that it got wrong."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntui import progress
from nntui.engine.arrays import Floats
from nntui.engine.ties import TOLERANCE


class Stump(NamedTuple):
    """Says `sign` where the feature is above the threshold, and the opposite elsewhere."""

    feature: int
    threshold: float  # ∞ for the stump that says the same of every sample
    sign: float

    def predict(self, features: Floats) -> Floats:
        return np.where(features[:, self.feature] > self.threshold, self.sign, -self.sign)


class Stumps:
    """Every stump worth trying: one between each pair of neighbouring values of each feature."""

    def __init__(self, features: Floats) -> None:
        self.features = features
        self.order = np.argsort(np.ascontiguousarray(features.T), axis=1)
        values = np.take_along_axis(features.T, self.order, axis=1)
        self.can_cut = np.zeros(self.order.shape, dtype=bool)
        self.can_cut[:, :-1] = values[:, :-1] < values[:, 1:]
        self.can_cut[-1, -1] = True  # the constant stump comes last, so any other wins a tie

    def best(self, signed_weights: Floats) -> Stump:
        """Of equally good stumps, the first feature and then the lowest threshold."""
        # A stump's edge, Σ weight·y·h(x), is 1 − 2·error. One running sum gives every edge.
        edges = signed_weights.sum() - 2 * signed_weights.take(self.order).cumsum(axis=1)
        merit = np.where(self.can_cut, np.abs(edges), -1)
        feature, cut = divmod(int(np.argmax(merit >= merit.max() - TOLERANCE)), len(merit[0]))
        low, high = [*self.features[self.order[feature, cut : cut + 2], feature], math.inf][:2]
        middle = (low + high) / 2
        threshold = low if middle == high < math.inf else middle  # no float lies between them
        return Stump(feature, float(threshold), 1.0 if edges[feature, cut] > 0 else -1.0)


class Round(NamedTuple):
    stump: Stump
    error: float
    vote: float


@dataclass(frozen=True, eq=False)
class Ensemble:
    rounds: tuple[Round, ...]
    stopped: str  # round_limit, perfect_stump or no_better_than_chance

    def staged_scores(self, features: Floats) -> Iterator[Floats]:
        """The weighted vote after each round."""
        scores = np.zeros(len(features))
        for stump, _, vote in self.rounds:
            scores = scores + vote * stump.predict(features)
            yield scores

    def scores(self, features: Floats, rounds: int | None = None) -> Floats:
        scores = np.zeros(len(features))
        for stump, _, vote in self.rounds[:rounds]:
            scores += vote * stump.predict(features)
        return scores


def sample_weights(margins: Floats) -> Floats:
    """All the updates so far in one: a weight is proportional to exp(−y · weighted vote)."""
    weights: Floats = np.exp(margins.min() - margins)
    return weights / float(weights.sum())


def boost(features: Floats, signs: Floats, rounds: int) -> Ensemble:
    chosen: list[Round] = []
    stumps, weights = Stumps(features), np.full(len(signs), 1 / len(signs))
    for done in range(rounds):
        progress.report(done / rounds)
        stump = stumps.best(weights * signs)
        wrong = stump.predict(features) != signs
        error = float(weights[wrong].sum())
        if error == 0:  # its vote would be ∞, but it stands alone, so any vote says the same
            return Ensemble((Round(stump, 0.0, 1.0),), "perfect_stump")
        if error >= 0.5 - TOLERANCE:  # the weights would never change again
            return Ensemble((*chosen, Round(stump, 0.5, 0.0)), "no_better_than_chance")
        chosen.append(Round(stump, error, math.log((1 - error) / error) / 2))
        # The same as multiplying by exp(±vote) and normalising: the wrong now hold half.
        weights = weights / np.where(wrong, 2 * error, 2 * (1 - error))
        weights /= weights.sum()
    return Ensemble(tuple(chosen), "round_limit")
