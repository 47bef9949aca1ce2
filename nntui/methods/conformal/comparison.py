"""Experiments that set the conformal predictors beside one another."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from nntui.engine.conformal.cost import needed_by_full, needed_by_held_out
from nntui.errors import InputError
from nntui.methods.conformal.experiment import ConformalRun, run
from nntui.progress import tracked
from nntui.runs import BIRTHDAYS

SHARES = (0.1, 0.2, 0.33, 0.5, 0.67, 0.8, 0.9)
FOLDS = (2, 3, 5, 10)
SPLITS, FEW_ROWS = 12, 1000  # one split is too noisy to compare by; on more rows it is not


class Outcome(NamedTuple):
    """Means over some splits."""

    error_rate: float  # of the sets, at ε
    false_p_value: float  # NaN with one label
    set_size: float
    distances: int


def rerun(base: ConformalRun, **changes: Any) -> ConformalRun:
    settings = replace(base.settings, **changes)
    return base if settings == base.settings else run(base.dataset, settings, base.brief)


def seeds_of(base: ConformalRun) -> list[int]:
    """Its own seed, and on small data some birthdays too."""
    others = [seed for seed in BIRTHDAYS[::30] if seed != base.settings.seed]
    return [base.settings.seed, *others][: SPLITS if len(base.dataset) <= FEW_ROWS else 1]


@lru_cache(maxsize=64)
def outcome(base: ConformalRun, **changes: Any) -> Outcome | None:
    """None where there are too few rows for these settings, or too many."""

    def figures(seed: int) -> list[float]:
        own = rerun(base, seed=seed, **changes)
        sums, splits = own.predictions.by_label(own.settings.epsilon), own.predictor.splits
        n, m = map(len, own.split)
        needed = needed_by_held_out(splits, m) if splits else needed_by_full(n, m)
        shares = sums.errors(), own.final.false_p_value, sums.mean_set_size()
        return [*(each.value if each else np.nan for each in shares), needed.total]

    try:
        errors, false_p, size, distances = np.mean(tracked(figures, seeds_of(base)), axis=0)
    except InputError:
        return None
    return Outcome(errors, false_p, size, round(distances))
