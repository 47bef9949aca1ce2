"""The perceptron on a data set, and any one of its updates in full."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nntui.datasets import Dataset
from nntui.engine import perceptron
from nntui.engine.arrays import Floats
from nntui.engine.fast.perceptron import MistakeFinder
from nntui.engine.linear import Hyperplane
from nntui.engine.perceptron import Training
from nntui.methods.shared.folds import Fit
from nntui.methods.shared.two_class import TwoClassRun, TwoClassSettings, run_with
from nntui.options import option, optional, whole
from nntui.runs import require_within, scale_option

MOST_VISITS = 100_000_000


@dataclass(frozen=True)
class PerceptronSettings(TwoClassSettings):
    scale: str = scale_option("minmax")
    epochs: int = option(1000, "Epochs", "The most passes through the rows.", whole(1, 10_000))
    patience: int | None = option(
        None,
        "Patience",
        "Also stop once the training error has stood still for this many epochs.",
        optional(whole(1, 10_000)),
    )


PerceptronRun = TwoClassRun[Training]


class Update(NamedTuple):
    epoch: int  # from 0
    number: int  # within its epoch, from 1
    row: int
    passed: int  # rows found right since the last mistake of this epoch
    before: Hyperplane
    after: Hyperplane


class Updates:
    """Every update of one fit. Only the epoch that is being looked at is held."""

    def __init__(self, fit: Fit[Training], features: Floats, signs: Floats) -> None:
        self._rows, self._training = fit.split.train, fit.model
        self._samples = MistakeFinder(features[self._rows], signs[self._rows])
        self._held: dict[int, tuple[list[int], Floats]] = {}
        self.ends = np.cumsum(fit.model.updates)  # how many there are by the end of each epoch

    def __len__(self) -> int:
        return int(self.ends[-1])

    def __getitem__(self, position: int) -> Update:
        epoch = int(self.ends.searchsorted(position, side="right"))
        if epoch not in self._held:
            self._held = {epoch: self._training.replay(self._samples, epoch)}
        mistakes, vectors = self._held[epoch]
        at = position - int(self.ends[epoch]) + len(mistakes)
        passed = mistakes[at] - (mistakes[at - 1] + 1 if at else 0)
        before, after = map(Hyperplane.of, vectors[at : at + 2])
        return Update(epoch, at + 1, int(self._rows[mistakes[at]]), passed, before, after)


def _train(features: Floats, signs: Floats, settings: PerceptronSettings) -> Training:
    require_within(len(signs) * settings.epochs, MOST_VISITS, "rows × epochs", "lower --epochs")
    return perceptron.train(features, signs, settings.epochs, settings.patience)


def run(dataset: Dataset, settings: PerceptronSettings) -> PerceptronRun:
    return run_with(_train, dataset, settings)
