"""What the two-class experiments share: the choice of classes, the folds and the scaling."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import combinations, islice
from typing import Any, TypeVar

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.linear import Scorer, errors_of
from nntui.engine.scaling import scaled_by
from nntui.engine.shares import Share
from nntui.engine.splits import Split
from nntui.errors import ChoiceNeeded, InputError, Remedy
from nntui.methods.shared.folds import Fit, FoldedRun, folds_among, folds_option
from nntui.options import Kind, one_of, option, optional
from nntui.progress import tracked
from nntui.runs import Settings, scale_option
from nntui.text import listing, printable

MOST_OFFERED = 200
Model = TypeVar("Model", bound=Scorer, covariant=True)
Pair = tuple[int, int]
Scores = Callable[[Floats], Floats]


def mode_option(*more: str) -> Any:
    help = "erm trains and scores on all rows; kfold also cross-validates"
    help += "".join(f"; {mode} also draws the errors" for mode in more)
    return option("erm", "Mode", f"{help}.", one_of(["erm", "kfold", *more]))


@dataclass(frozen=True)
class TwoClassSettings(Settings):
    mode: str = mode_option()
    folds: int = folds_option(10)
    scale: str = scale_option("none")
    classes: str | None = option(
        None,
        "Classes",
        "The two classes to tell apart, as A,B. A counts as −1 and B as +1.",
        optional(Kind(printable, "two classes, as A,B")),
    )


@dataclass(frozen=True, eq=False)
class TwoClassRun(FoldedRun[Model]):
    settings: TwoClassSettings
    pair: Pair  # the labels that count as −1 and as +1

    @cached_property
    def signs(self) -> Floats:
        return signs_of(self.dataset, self.pair)

    def features(self, fit: Fit[Model]) -> Floats:
        """Every row, as this fit sees it. Made afresh, since a copy for each fold would add up."""
        return scaled_by(self.dataset.features, fit.split.train, self.settings.scale)

    @cached_property
    def scores(self) -> Floats:
        """For each of `rows`. With folds, from the one model that did not learn from it."""
        scores = self.whole.model.scores(self.features(self.whole))
        for fit in self.folds:
            scores[fit.split.test] = fit.held_out_scores
        return scores[self.rows]

    @cached_property
    def test_rows(self) -> Ints:
        """Those of a test file that have one of the two classes."""
        split = self.dataset.split
        rows = split.test if split and self.dataset.has_test_file else self.rows[:0]
        return np.asarray(rows[self.signs[rows] != 0])

    @cached_property
    def test_scores(self) -> Floats:
        return self.whole.model.scores(self.features(self.whole)[self.test_rows])

    @property
    def test_error(self) -> Share | None:
        rows = self.test_rows
        return errors_of(self.test_scores, self.signs[rows]) if len(rows) else None


def signs_of(dataset: Dataset, pair: Pair) -> Floats:
    """−1 or +1 for each row, and 0 for a row of any other class."""
    return np.asarray((dataset.labels == pair[1]).astype(float) - (dataset.labels == pair[0]))


def pair_of(dataset: Dataset, typed: str | None) -> Pair:
    names = dataset.class_names
    if len(names) < 2:
        raise InputError(f"this method tells two classes apart, but the only label is {names[0]}")
    if typed is None and len(names) == 2:
        return 0, 1
    text = typed or ""
    for comma in (at for at, letter in enumerate(text) if letter == ","):  # a name may hold one
        first, second = _label(dataset, text[:comma]), _label(dataset, text[comma + 1 :])
        if first is not None and second is not None and first != second:
            return first, second
    choices = [
        Remedy("--classes", ",".join(two)) for two in islice(combinations(names, 2), MOST_OFFERED)
    ]
    problem = (
        f"this method tells two classes apart, and there are {len(names)}: {listing(names)}"
        if typed is None
        else f"{typed!r} does not name two of the classes {listing(names)}"
    )
    raise ChoiceNeeded(f"{problem}; choose two, as in {choices[0]}", *choices)


def _label(dataset: Dataset, text: str) -> int | None:
    for names in (dataset.class_names, dataset.classes):
        if text.strip() in names:
            return names.index(text.strip())
    with suppress(ValueError):  # +1, 1.0 and 1 are one label
        return [float(name) for name in dataset.classes].index(float(text))
    return None


def rows_of(dataset: Dataset, pair: Pair) -> Ints:
    """The rows to learn from. A data set with its own split keeps its test samples back."""
    rows = np.sort(dataset.split.train) if dataset.split else np.arange(len(dataset))
    rows = rows[signs_of(dataset, pair)[rows] != 0]
    if len(rows) == 0:
        raise InputError("no training row has either of the two classes")
    return np.asarray(rows)


def fit_one(
    dataset: Dataset,
    settings: TwoClassSettings,
    train: Callable[[Floats, Floats, Any], Model],
    split: Split,
) -> Fit[Model]:
    features = scaled_by(dataset.features, split.train, settings.scale)
    signs, taught = signs_of(dataset, pair_of(dataset, settings.classes)), features[split.train]
    model = train(taught, signs[split.train], settings)
    held_out = model.scores(features[split.test])
    validation = errors_of(held_out, signs[split.test]) if len(held_out) else None
    training = errors_of(model.scores(taught), signs[split.train])
    return Fit(split, model, training, held_out, validation)


@lru_cache(maxsize=2)
def _fit_all_rows(
    dataset: Dataset, settings: TwoClassSettings, train: Callable[[Floats, Floats, Any], Model]
) -> Fit[Model]:
    rows = rows_of(dataset, pair_of(dataset, settings.classes))
    return fit_one(dataset, settings, train, Split(rows, rows[:0]))


def run_with(
    train: Callable[[Floats, Floats, Any], Model], dataset: Dataset, settings: TwoClassSettings
) -> TwoClassRun[Model]:
    """`train` takes the features, the signs and the settings."""
    pair = pair_of(dataset, settings.classes)
    rows = rows_of(dataset, pair)
    folds = [] if settings.mode == "erm" else folds_among(rows, settings.folds, settings.seed)

    def fit(fold: Split | None) -> Fit[Model]:
        if fold is None:  # this fit is the same for every seed and mode
            return _fit_all_rows(dataset, replace(settings, seed=0, mode="erm"), train)
        return fit_one(dataset, settings, train, fold)

    whole, *rest = tracked(fit, [None, *folds])
    return TwoClassRun(dataset, settings, whole, rest, pair)
