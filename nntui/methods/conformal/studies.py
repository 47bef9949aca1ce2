"""Further experiments around one conformal run: online, other measures, other K, other seeds."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.conformal.cost import Cost, incremental_cost, naive_cost
from nntui.engine.conformal.online import online_p_values
from nntui.engine.conformal.predictions import ByLabel, prediction_sets
from nntui.engine.conformal.ranks import draw_taus
from nntui.engine.conformal.validity import Validity, chance_band, spared_by_ties, validity
from nntui.engine.measures import MEASURES
from nntui.engine.neighbours import find_neighbours
from nntui.engine.shares import error_rate
from nntui.engine.voting import Vote
from nntui.methods.conformal.experiment import ConformalRun, Running, run
from nntui.methods.conformal.settings import ConformalSettings
from nntui.progress import tracked
from nntui.runs import BIRTHDAYS

LARGEST_K = 25


def validity_of(base: ConformalRun, epsilons: list[float]) -> Validity:
    return validity(base.predictions.p_values, base.truth, np.array(epsilons))


def band_of(base: ConformalRun, epsilons: Floats) -> tuple[Floats, Floats]:
    """Where chance may take the error rates of a valid predictor."""
    ranks, settings, tested = base.ranking.ranks, base.settings, np.array([len(base.truth)])
    if settings.label_conditional:
        tested = np.bincount(base.truth, minlength=len(ranks.totals))
    low, high = chance_band(epsilons, ranks.totals[: len(tested)], tested, settings.smoothed)
    if not settings.smoothed:
        low = np.maximum(low - spared_by_ties(epsilons, ranks, base.truth), 0)
    return low, high


def online_errors(base: ConformalRun, shuffled: bool = True) -> Ints:
    """The running count of sets that missed the true label, as all the rows arrive in turn."""
    settings, count = base.settings, len(base.dataset)
    order = np.random.RandomState(settings.seed).permutation(count)
    order = order if shuffled else np.arange(count)
    taus = draw_taus(settings.seed, count) if settings.smoothed else None
    labels = base.dataset.labels[order]
    p_values = online_p_values(base.points[order], labels, settings.conformity, taus)
    return np.cumsum(~prediction_sets(p_values, settings.epsilon))


def under_each_measure(base: ConformalRun) -> list[ConformalRun]:
    return tracked(lambda measure: base.under(measure=measure), list(MEASURES))


def error_rates_by_k(base: ConformalRun) -> Floats:
    """For K = 1, 2, … up to `LARGEST_K` or the size of the training set."""
    training = base.training
    found = find_neighbours(base.predictor.test, training.points, LARGEST_K)
    votes = (Vote.among(found, training.labels, k + 1) for k in range(found.positions.shape[1]))
    return np.array([error_rate(vote.winners, base.truth).value for vote in votes])


class Standing(NamedTuple):
    """One run's figure among those of all birthdays."""

    own: float
    all: Floats

    @property
    def lower(self) -> int:
        return int(np.count_nonzero(self.all < self.own))

    @property
    def higher(self) -> int:
        return int(np.count_nonzero(self.all > self.own))

    @property
    def spread(self) -> tuple[float, float, float]:
        return float(self.all.min()), float(self.all.mean()), float(self.all.max())


def by_label(base: ConformalRun) -> tuple[ByLabel, ByLabel]:
    """Without and with label-conditional counting."""
    plain, conditional = (
        base.under(label_conditional=each).predictions.by_label(base.settings.epsilon)
        for each in (False, True)
    )
    return plain, conditional


@lru_cache(maxsize=4)  # two pages and their lessons share this slow work
def _on_birthdays(
    dataset: Dataset, settings: ConformalSettings
) -> list[tuple[Running, tuple[ByLabel, ByLabel]]]:
    def figures(seed: int) -> tuple[Running, tuple[ByLabel, ByLabel]]:
        own = run(dataset, replace(settings, seed=seed))
        return own.final, by_label(own)

    return tracked(figures, BIRTHDAYS)


def by_label_on_all_birthdays(base: ConformalRun) -> tuple[ByLabel, ByLabel]:
    found = _on_birthdays(base.dataset, replace(base.settings, seed=0, label_conditional=False))
    plain, conditional = np.sum([each for _, each in found], axis=0)
    return ByLabel._make(plain), ByLabel._make(conditional)


def among_birthdays(base: ConformalRun) -> tuple[Standing, Standing | None]:
    """Where the error rate and the average false p-value stand among all 366."""
    results = [each for each, _ in _on_birthdays(base.dataset, replace(base.settings, seed=0))]
    own = base.final
    errors = Standing(own.errors.value, np.array([each.errors.value for each in results]))
    false_p = np.array([each.false_p_value.value for each in results if each.false_p_value])
    return errors, own.false_p_value and Standing(own.false_p_value.value, false_p)


@lru_cache(maxsize=2)
def costs(base: ConformalRun) -> tuple[Cost, Cost]:
    """The distances that the naive and the incremental predictor measure."""
    job = base.points, base.dataset.labels, base.split, base.training.n_classes
    measure = base.settings.conformity
    return naive_cost(*job, measure), incremental_cost(*job, measure)
