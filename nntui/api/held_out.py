"""The inductive and the cross-conformal predictor, on nearest distances or around any model."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.conformal import ConformalClassifier
from nntui.api.models import FittedClassifier, one_row, rows_of, shape_of, with_columns
from nntui.engine.arrays import Floats, Ints, Labels, encode_labels
from nntui.engine.conformal import cross, held_out, inductive
from nntui.engine.conformal.explanation import Explanation
from nntui.engine.conformal.ranks import Ranks
from nntui.engine.distances import Points
from nntui.engine.function_measure import Function, measure_of
from nntui.engine.splits import Split, fold_rows
from nntui.errors import InputError

NO_ROWS = np.empty(0, dtype=np.intp)


class ModelFold(NamedTuple):
    """A fitted model, and the scores that it gives the held-out samples for their own labels."""

    model: FittedClassifier
    scores: Floats
    labels: Ints
    positions: Ints

    @staticmethod
    def of(
        model: FittedClassifier, X: Any, labels: Ints, classes: Labels, positions: Ints
    ) -> "ModelFold":
        scores = model.scores(X, classes)[np.arange(len(labels)), labels]
        return ModelFold(model, scores, labels, positions)


class HeldOutClassifier(ConformalClassifier):
    """Ranks among held-out samples. The inductive predictor is the case of one fold."""

    model: Any
    measure: str | Function
    distance: str
    zero_over_zero: float
    _folds: list[inductive.Calibration]  # one of these two is empty
    _models: list[ModelFold]

    @contextmanager
    def _fitting_any(
        self, X: Any, y: ArrayLike, classes: ArrayLike | None, needs_two: bool = False
    ) -> Iterator[tuple[Any, Ints]]:
        """Gives the training samples, as points or as the model takes them, and their labels."""
        with self._all_or_nothing():
            self._start_counting()
            self._folds, self._models = [], []
            self._measure = measure_of(self.measure, self.zero_over_zero)
            if self.model is None:
                with self._fitting(X, needs_two) as features:
                    X = Points.of(features, self.distance)
                self._shape: tuple[int, ...] = features.shape
            elif (self.measure, self.distance, self.zero_over_zero) != ("ratio", "euclidean", 0):
                raise InputError(
                    "a model gives its own scores, so leave out measure, distance and "
                    "zero_over_zero, or leave out the model"
                )
            else:
                self._shape = shape_of(X)
                self._note_training(X, self._shape, needs_two)
            yield X, self._training_labels(y, self._shape[0], classes)

    def _samples(self, X: ArrayLike) -> Any:
        if self._models:
            return with_columns(X, self._columns)
        return Points.of(self._matched_features(X), self._folds[0].training.points.distance)

    def _one_sample(self, x: Any) -> Any:
        if not self._models:
            return super()._one_sample(x)
        return self._samples(one_row(x, self._shape))

    def _rank(self, X: ArrayLike) -> tuple[Ranks, Floats]:
        test = self._samples(X)
        if self._folds:
            tests = [test] * len(self._folds)
            ranking = cross.rank(self._folds, tests, self._measure, self._by_label)
            return ranking.ranks, ranking.same
        scores = [fold.model.scores(test, self.classes_) for fold in self._models]
        ranks = [
            inductive.rank_scores((own, own), (others, others), labels, self._by_label)
            for own, (_, others, labels, _) in zip(scores, self._models, strict=True)
        ]
        return cross.pooled(ranks), -held_out.mean_score(scores)

    def _compare(self, sample: Any) -> list[held_out.Comparison]:
        if self._folds:
            return held_out.compare_folds(self._folds, [sample] * len(self._folds), self._measure)
        return [
            held_out.compare_scores(model.scores(sample, self.classes_)[0], others, labels, rows)
            for model, others, labels, rows in self._models
        ]


@dataclass(eq=False, repr=False)
class InductiveConformalPredictor(HeldOutClassifier):
    """`fit` takes the training set proper, and `calibrate` other rows, the calibration set.

    The score is the `model`'s, or with no model the `measure` of the nearest distances.
    """

    model: Any = None
    label_conditional: bool = False
    measure: str | Function = "ratio"
    distance: str = "euclidean"
    zero_over_zero: float = 0.0
    smoothed: bool = False
    seed: int = 0

    def fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """`classes` declares all the labels. Any earlier calibration is forgotten."""
        with self._fitting_any(X, y, classes) as (samples, labels):
            self._fitted_labels, self._declared = self.classes_[labels], None
            if classes is not None:
                self._declared = self.classes_
            self.calibration_scores_: Floats | None = None
            self.model_: Any = None
            # With no calibration samples every p-value is 1, which is enough for `predict`.
            if self.model is None:
                split = Split(np.arange(len(labels)), NO_ROWS)
                self._folds = [inductive.calibrate(samples, labels, len(self.classes_), split)]
            else:
                job = samples, self._fitted_labels, self.classes_, "the training set proper"
                fitted = FittedClassifier.of(self.model, *job)
                self._models = [ModelFold(fitted, np.empty(0), NO_ROWS, NO_ROWS)]
                self.model_ = fitted.model
        return self

    def calibrate(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Replaces any earlier calibration set. A label that `fit` lacked joins `classes_`."""
        self._require_fitted()
        count, before = shape_of(X)[0], len(self._fitted_labels)
        if count == 0:
            raise InputError("the calibration set is empty; keep some rows out of fit for it")
        with self._all_or_nothing():
            samples, labels = self._samples(X), self._with_labels(y, count)
            if self._models:
                job = samples, labels[before:], self.classes_, np.arange(count)
                self._models = [ModelFold.of(self._models[0].model, *job)]
                self.calibration_scores_ = self._models[0].scores
            else:
                points = self._folds[0].proper.points.followed_by(samples)
                split = Split(np.arange(before), before + np.arange(count))
                found = inductive.calibrate(points, labels, len(self.classes_), split)
                self._folds = [found]
                self.calibration_scores_ = self._measure.score(found.different, found.same)
        return self

    def _with_labels(self, y: ArrayLike, count: int) -> Ints:
        """The labels of the training set proper, and then of the calibration set."""
        classes, codes = encode_labels(y, count, None)
        self._require_alike(classes)
        both = [self._fitted_labels, classes[codes]]
        if both[0].dtype.kind != both[1].dtype.kind:  # numpy might turn them all into text
            both = [each.astype(object) for each in both]
        labels = self._training_labels(np.hstack(both), sum(map(len, both)), self._declared)
        if {*self.classes_.tolist()} == {*self._fitted_labels.tolist()}:
            self.classes_ = self.classes_.astype(self._fitted_labels.dtype)
        return labels

    def _require_ready(self) -> None:
        self._require_fitted()
        if self.calibration_scores_ is None:
            raise InputError(
                f"this {type(self).__name__} is not calibrated yet; call calibrate, with rows "
                "that fit was not given"
            )

    def _explain(self, sample: Any, taus: Floats | None) -> Explanation:
        (found,) = self._compare(sample)
        # The user gave two sets, so each counts its rows from 0.
        found = found._replace(positions=np.arange(len(found.positions)))
        working = held_out.explain_inductive(found, taus, self.classes_, self._by_label)
        return replace(working, distances=working.distances[: len(self._fitted_labels)])


@dataclass(eq=False, repr=False)
class CrossConformalPredictor(HeldOutClassifier):
    """`seed` shuffles the folds as `KFold` does, and fixes the τ of smoothing.

    Its validity is empirical: what is proven is an error rate of about 2ε at most.
    """

    model: Any = None
    folds: int = 5
    seed: int = 0
    label_conditional: bool = False
    measure: str | Function = "ratio"
    distance: str = "euclidean"
    zero_over_zero: float = 0.0
    smoothed: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """`classes` declares all the labels, including any that `y` lacks."""
        with self._fitting_any(X, y, classes, needs_two=True) as (samples, labels):
            splits, known = fold_rows(len(labels), self.folds, self.seed), self.classes_
            if self.model is None:
                self._folds = cross.calibrate([samples] * len(splits), labels, len(known), splits)
            else:
                for number, (rest, fold) in enumerate(splits, 1):
                    job = rows_of(samples, rest), known[labels[rest]], known
                    fitted = FittedClassifier.of(self.model, *job, f"the folds other than {number}")
                    own = rows_of(samples, fold), labels[fold]
                    self._models.append(ModelFold.of(fitted, *own, known, fold))
            self.models_ = [each.model.model for each in self._models] or None
        return self

    def _explain(self, sample: Any, taus: Floats | None) -> Explanation:
        return held_out.explain_cross(self._compare(sample), taus, self.classes_, self._by_label)
