"""The inductive and the cross predictor on one split of a data set."""

from dataclasses import dataclass

import numpy as np

from nntui.datasets import Dataset
from nntui.engine.arrays import Floats, Ints
from nntui.engine.class_distances import Labelled
from nntui.engine.conformal import cross, held_out
from nntui.engine.conformal.explanation import Explanation
from nntui.engine.conformal.full import Ranking
from nntui.engine.conformal.inductive import Calibration
from nntui.engine.distances import Points
from nntui.engine.scaling import scaled_by
from nntui.engine.splits import Split, calibration_split, fold_rows
from nntui.methods.conformal.predictors import points_of
from nntui.methods.conformal.settings import ConformalSettings
from nntui.runs import require_within

MOST_PLACES, MOST_VALUES = 3_000_000, 40_000_000  # that all the folds together may hold


@dataclass(frozen=True, eq=False)
class HeldOut:
    """The inductive predictor is the case of one fold."""

    training: Labelled
    test: Points
    folds: list[Calibration]
    tests: list[Points]  # as each fold scales them

    @property
    def splits(self) -> list[Split]:
        return [fold.split for fold in self.folds]

    def rank(self, settings: ConformalSettings) -> Ranking:
        return cross.rank(self.folds, self.tests, settings.conformity, settings.label_conditional)

    def explain(
        self, one: slice, settings: ConformalSettings, ranking: Ranking, taus: Floats | None
    ) -> Explanation:
        samples = [test[one] for test in self.tests]
        found = held_out.compare_folds(self.folds, samples, settings.conformity)
        rest = taus, np.arange(self.training.n_classes), settings.label_conditional
        if settings.method == "cross":
            return held_out.explain_cross(found, *rest)
        return held_out.explain_inductive(found[0], *rest)


def held_out_predictor(dataset: Dataset, settings: ConformalSettings, split: Split) -> HeldOut:
    count, is_scaled = len(split.train), settings.scale != "none"
    if settings.method == "cross":
        fewer = "use fewer folds"
        require_within(settings.folds * count, MOST_PLACES, "folds × training rows", fewer)
        values = settings.folds * dataset.features.size * is_scaled
        require_within(values, MOST_VALUES, "folds × the values to scale", fewer)
        parts = fold_rows(count, settings.folds, settings.seed)
    else:
        parts = [calibration_split(count, settings.seed, settings.calibration_size)]

    def scaled_on(rows: Ints) -> tuple[Points, Points]:
        """No row that is scored has a say in the scaling."""
        if is_scaled:
            features = scaled_by(dataset.features, rows, settings.scale)
            points = Points.of(features, settings.distance, dataset.features)
        else:
            points = points_of(dataset, "none", settings.distance)
        return points[split.train], points[split.test]

    labels, n_classes = dataset.labels[split.train], len(dataset.classes)
    known = split.train[parts[0].train] if len(parts) == 1 else split.train
    train, test = shared = scaled_on(known)
    own = is_scaled and len(parts) > 1
    pairs = [scaled_on(split.train[part.train]) if own else shared for part in parts]
    folds = cross.calibrate([each for each, _ in pairs], labels, n_classes, parts)
    return HeldOut(Labelled(train, labels, n_classes), test, folds, [each for _, each in pairs])
