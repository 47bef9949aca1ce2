"""AdaBoost on a data set: its errors round by round, and any one round in full."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.adaboost import Ensemble, boost, sample_weights
from nntui.engine.arrays import Bools, Floats, Ints
from nntui.engine.linear import errors_of
from nntui.methods.shared.folds import Fit
from nntui.methods.shared.two_class import TwoClassRun, TwoClassSettings, mode_option, run_with
from nntui.options import option, whole
from nntui.progress import tracked
from nntui.runs import require_within

MOST_CELLS = 25_000_000


@dataclass(frozen=True)
class AdaBoostSettings(TwoClassSettings):
    mode: str = mode_option("plot")
    rounds: int = option(20, "Rounds", "The most stumps to add.", whole(1, 1000))


AdaBoostRun = TwoClassRun[Ensemble]


class Curve(NamedTuple):
    """The error rates after each round."""

    training: Floats
    validation: Floats | None


class Reweighting(NamedTuple):
    """One round, with an entry for each training row."""

    wrong: Bools
    before: Floats
    after: Floats
    heaviest: Ints  # positions, by the weight after the round


def curve_of(run: AdaBoostRun, fit: Fit[Ensemble]) -> Curve:
    features = run.features(fit)

    def rates(rows: Ints) -> Floats:
        signs, stages = run.signs[rows], fit.model.staged_scores(features[rows])
        return np.array([errors_of(scores, signs).value for scores in stages])

    return Curve(rates(fit.split.train), rates(fit.split.test) if fit.validation_error else None)


def mean_curve(run: AdaBoostRun) -> Curve:
    """A fold that stopped early keeps its last errors."""
    curves = tracked(lambda fit: curve_of(run, fit), run.judged)
    longest = max(len(curve.training) for curve in curves)

    def mean(parts: list[Floats]) -> Floats:
        padded = [np.pad(part, (0, longest - len(part)), mode="edge") for part in parts]
        return np.asarray(np.mean(padded, axis=0))

    validation = [curve.validation for curve in curves if curve.validation is not None]
    return Curve(mean([each.training for each in curves]), mean(validation) if validation else None)


def reweighting(ensemble: Ensemble, index: int, features: Floats, signs: Floats) -> Reweighting:
    stump, _, vote = ensemble.rounds[index]
    margins, agrees = signs * ensemble.scores(features, index), signs * stump.predict(features)
    after = sample_weights(margins + vote * agrees)
    heaviest = np.argsort(-after.round(12), kind="stable")
    return Reweighting(agrees < 0, sample_weights(margins), after, heaviest)


def _train(features: Floats, signs: Floats, settings: AdaBoostSettings) -> Ensemble:
    require_within(features.size, MOST_CELLS, "rows × features", "use fewer rows or features")
    return boost(features, signs, settings.rounds)


def run(dataset: Dataset, settings: AdaBoostSettings) -> AdaBoostRun:
    return run_with(_train, dataset, settings)
