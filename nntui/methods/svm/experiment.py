"""The support vector machine on a data set, and what other values of C would give."""

from dataclasses import dataclass, replace
from typing import NamedTuple, cast

import numpy as np

from nntui.datasets import Dataset
from nntui.engine import svm
from nntui.engine.arrays import Bools, Floats
from nntui.engine.linear import Hyperplane
from nntui.engine.svm import Solution
from nntui.methods.shared.two_class import TwoClassRun, TwoClassSettings, run_with
from nntui.options import checked, decimal, option
from nntui.progress import tracked
from nntui.runs import require_within, scale_option

MOST_WORK = 20_000_000_000
OTHER_COSTS = (0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1000.0)
COST = checked(decimal, lambda c: 1e-6 <= c <= 1e6, "a number from 0.000001 to 1000000")


@dataclass(frozen=True)
class SvmSettings(TwoClassSettings):
    scale: str = scale_option("zscore")
    c: float = option(1.0, "C", "What a sample pays for each unit inside the margin.", COST)


SvmRun = TwoClassRun[Solution]


class Margins(NamedTuple):
    """Where the training rows lie against one hyperplane."""

    margins: Floats
    hinges: Floats
    supports: Bools
    on_margin: int
    inside: int  # on the right side, but within the margin
    wrong_side: int

    @property
    def support_count(self) -> int:
        return self.on_margin + self.inside + self.wrong_side


def margins_of(hyperplane: Hyperplane, features: Floats, signs: Floats) -> Margins:
    margins = signs * hyperplane.scores(features)
    supports = svm.supports(margins)
    short = int(np.count_nonzero(margins < 1 - svm.ON_MARGIN))
    wrong = int(np.count_nonzero(margins <= 0))
    on_margin = int(supports.sum()) - short
    return Margins(margins, svm.hinge(margins), supports, on_margin, short - wrong, wrong)


def final_margins(run: SvmRun) -> Margins:
    features = run.features(run.whole)[run.rows]
    return margins_of(run.whole.model.hyperplane, features, run.signs[run.rows])


def cost_of(run: SvmRun) -> float:
    return cast(SvmSettings, run.settings).c


def under_each_cost(base: SvmRun) -> list[SvmRun]:
    settings, costs = cast(SvmSettings, base.settings), sorted({*OTHER_COSTS, cost_of(base)})
    return tracked(lambda c: run(base.dataset, replace(settings, c=c)), costs)


def _train(features: Floats, signs: Floats, settings: SvmSettings) -> Solution:
    work, what = features.size * min(features.shape), "rows × features × the smaller of the two"
    require_within(work, MOST_WORK, what, "use fewer rows or features")
    return svm.solve(features, signs, settings.c)


def run(dataset: Dataset, settings: SvmSettings) -> SvmRun:
    return run_with(_train, dataset, settings)
