"""What every conformal classifier offers, and the full predictor."""

from dataclasses import dataclass
from numbers import Real
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from nntui.api.base import Classifier
from nntui.api.explanation import ShownExplanation
from nntui.engine.arrays import Bools, Floats, Labels, require_choice, require_count
from nntui.engine.conformal import full, predictions
from nntui.engine.conformal.explanation import Explanation, explain
from nntui.engine.conformal.ranks import Ranks, tau_stream
from nntui.engine.distances import Points
from nntui.engine.function_measure import Function, measure_of
from nntui.errors import InputError


class ConformalClassifier(Classifier):
    """A predictor gives ranks and their working. All the rest follows from those."""

    smoothed: bool
    seed: int
    label_conditional: bool

    def p_values(self, X: ArrayLike) -> Floats:
        """Shape (m, len(classes_)). Smoothing draws a new τ for each row, and keeps it in taus_."""
        self._require_ready()
        ranks, _ = self._rank(X)
        return ranks.p_values(self._draw_taus(len(ranks.below)))

    def predict_set(self, X: ArrayLike, epsilon: float = 0.05) -> Bools:
        """Shape (m, len(classes_)): whether each label's p-value is above `epsilon`."""
        _require_share("epsilon", epsilon)
        return predictions.prediction_sets(self.p_values(X), epsilon)

    def predict(self, X: ArrayLike) -> Labels:
        """The label with the largest unsmoothed p-value.

        Of several, that of the nearest sample, or the one that the model scores highest.
        """
        self._require_fitted()
        ranks, tie_breaks = self._rank(X)
        return self.classes_[np.lexsort((tie_breaks, -ranks.p_values()))[:, 0]]

    def explain(self, x: ArrayLike, tau: float | None = None) -> ShownExplanation:
        """The working behind one sample's p-values. Smoothing draws a new τ, unless given `tau`."""
        if tau is not None:
            _require_share("tau", tau)
        self._require_ready()
        sample = self._one_sample(x)
        taus = self._draw_taus(1) if tau is None else np.array([tau], dtype=float)
        return ShownExplanation(**vars(self._explain(sample, taus)))

    def _rank(self, X: ArrayLike) -> tuple[Ranks, Floats]:
        """With a number for each sample and label: of equal p-values, the least is predicted."""
        raise NotImplementedError

    def _explain(self, sample: Any, taus: Floats | None) -> Explanation:
        raise NotImplementedError

    def _require_ready(self) -> None:
        self._require_fitted()

    def _one_sample(self, x: ArrayLike) -> Any:
        shape = np.shape(x)
        if len(shape) != 1 and shape[:-1] != (1,):
            raise InputError(f"x must be one sample, of the shape (features,), not {shape}")
        rows: Any = [x] if len(shape) == 1 else x
        return self._samples(rows)

    def _samples(self, X: ArrayLike) -> Any:
        """Test samples, checked, in the form that the predictor scores."""
        raise NotImplementedError

    def _start_counting(self) -> None:
        require_choice("label_conditional", self.label_conditional, (False, True))
        if self.smoothed:
            require_count("seed", self.seed, 0)
        self._by_label = bool(self.label_conditional)
        self._stream = tau_stream(self.seed) if self.smoothed else None
        self.taus_: Floats | None = None

    def _draw_taus(self, count: int) -> Floats | None:
        if self._stream is not None:
            self.taus_ = self._stream.random_sample(count)
        return self.taus_


@dataclass(eq=False, repr=False)
class ConformalPredictor(ConformalClassifier):
    """The full conformal predictor on nearest distances. `seed` fixes the τ of smoothing."""

    measure: str | Function = "ratio"
    distance: str = "euclidean"
    zero_over_zero: float = 0.0
    smoothed: bool = False
    seed: int = 0
    label_conditional: bool = False

    def fit(self, X: ArrayLike, y: ArrayLike, classes: ArrayLike | None = None) -> Self:
        """`classes` declares all the labels, including any that `y` lacks."""
        with self._fitting(X) as features:
            self._start_counting()
            self._measure = measure_of(self.measure, self.zero_over_zero)
            labels = self._training_labels(y, len(features), classes)
            points = Points.of(features, self.distance)
            self._training = full.prepare(points, labels, len(self.classes_))
        return self

    def _samples(self, X: ArrayLike) -> Points:
        return Points.of(self._matched_features(X), self._training.points.distance)

    def _rank(self, X: ArrayLike) -> tuple[Ranks, Floats]:
        ranking = full.rank(self._training, self._samples(X), self._measure, self._by_label)
        return ranking.ranks, ranking.same

    def _explain(self, sample: Points, taus: Floats | None) -> Explanation:
        job = self._training, sample, self._measure
        return explain(*job, full.rank(*job, self._by_label), taus, self.classes_, self._by_label)


def _require_share(name: str, value: float) -> None:
    if not (isinstance(value, Real) and 0 <= value <= 1):
        raise InputError(f"{name} must be from 0 to 1, not {value!r}")
