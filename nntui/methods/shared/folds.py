"""Cross-validation, for any kind of model."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np

from nntui.engine.arrays import Floats, Ints
from nntui.engine.shares import Share
from nntui.engine.splits import Split, fold_rows
from nntui.options import option, whole
from nntui.report.blocks import Block, Table, both
from nntui.runs import Run

Model = TypeVar("Model", covariant=True)


def folds_option(default: int) -> Any:
    return option(default, "Folds", "How many folds cross-validation uses.", whole(2, 100))


def folds_among(rows: Ints, count: int, seed: int) -> list[Split]:
    return [Split(rows[train], rows[test]) for train, test in fold_rows(len(rows), count, seed)]


@dataclass(frozen=True, eq=False)
class Fit(Generic[Model]):
    """One model, with the rows of the data set that it learned from and those held out."""

    split: Split
    model: Model
    training_error: Share
    held_out_scores: Floats
    validation_error: Share | None


@dataclass(frozen=True, eq=False)
class FoldedRun(Run, Generic[Model]):
    """A fit on all the rows, and one for each fold if there are any."""

    whole: Fit[Model]
    folds: Sequence[Fit[Model]]

    @property
    def rows(self) -> Ints:
        return self.whole.split.train

    @property
    def judged(self) -> Sequence[Fit[Model]]:
        """The fits whose errors are reported."""
        return self.folds or [self.whole]

    @property
    def training_error(self) -> float:
        return float(np.mean([fit.training_error.value for fit in self.judged]))

    @property
    def validation_error(self) -> float | None:
        errors = [fit.validation_error.value for fit in self.folds if fit.validation_error]
        return float(np.mean(errors)) if errors else None


def folds_table(run: FoldedRun[Model], title: str, own: Callable[[Fit[Model]], str]) -> list[Block]:
    """With one column of the method's own."""
    rows = [
        [str(at), both(fit.training_error), both(fit.validation_error), own(fit)]
        for at, fit in enumerate(run.folds, start=1)
    ]
    return [Table(["fold", "training error", "validation error", title], rows)] if rows else []
