"""One test sample and one supposed y: what the panels, the walk and the lessons' facts share."""

from functools import cached_property, lru_cache

from nntui.engine.arrays import Floats
from nntui.engine.conformal.full_ridge import Refit
from nntui.engine.conformal.ranking import Ranking, full_ranking, inductive_ranking
from nntui.methods.regression import charts
from nntui.methods.regression.experiment import RegressionRun
from nntui.methods.regression.models import RidgeModel
from nntui.plots.axes import round_ticks
from nntui.plots.chart import Chart
from nntui.views.base import View

CHOICES = 24  # of the supposed y, at most


class Sample:
    def __init__(self, run: RegressionRun, position: int) -> None:
        self.run, self.row = run, int(run.split.test[position])
        self.predicted, self.truth = float(run.predicted[position]), float(run.truth[position])
        self.interval, self.missed = run.intervals[position], bool(run.missed[position])
        self._rankings: dict[float, Ranking] = {}

    @cached_property
    def refit(self) -> Refit:
        model = self.run.model
        assert isinstance(model, RidgeModel)
        return Refit(model.full, model.features[self.row])

    def p_values(self, supposed: Floats) -> Floats:
        if self.run.calibration is None:
            return self.refit.p_values(supposed)
        return self.run.calibration.p_values(self.predicted, supposed)

    def ranking(self, supposed: float) -> Ranking:
        if self.run.calibration is not None:
            return inductive_ranking(self.run.calibration, self.predicted, supposed)
        if supposed not in self._rankings:
            self._rankings = {supposed: full_ranking(self.refit, supposed)}
        return self._rankings[supposed]

    @cached_property
    def limits(self) -> tuple[float, float]:
        residuals = self.run.dataset.numbers.values[self.run.ranked] - self.run.fitted
        return charts.supposed_limits(self.predicted, self.interval, residuals)

    @cached_property
    def choices(self) -> list[float]:
        return [float(f"{value:.15g}") for value in round_ticks(self.limits, CHOICES)]

    def p_value_chart(self, cut: bool, supposed: float | None, truth: bool) -> Chart:
        epsilon = (self.run.settings.epsilon, self.interval) if cut else None
        true_y = self.truth if truth else None
        return charts.p_value_chart(self.p_values, self.limits, epsilon, supposed, true_y)


sample_of = lru_cache(maxsize=2)(Sample)


class RegressionStep(View):
    run: RegressionRun
    _choice: int | None = None
    _supposed: float | None = None  # by a lesson

    @property
    def count(self) -> int:
        return len(self.run.split.test)

    @property
    def sample(self) -> Sample:
        return sample_of(self.run, self.position)

    @property
    def is_full(self) -> bool:
        return self.run.calibration is None

    @property
    def ranked_part(self) -> str:
        return "training" if self.is_full else "calibration"

    @property
    def _chosen(self) -> int:
        last = len(self.sample.choices) - 1
        return round(0.72 * last) if self._choice is None else min(self._choice, last)

    @property
    def supposed(self) -> float:
        return self.sample.choices[self._chosen] if self._supposed is None else self._supposed

    @property
    def ranking(self) -> Ranking:
        return self.sample.ranking(self.supposed)

    @property
    def focus(self) -> int | None:
        return None if self._choice is None else self._chosen

    def focus_on(self, index: int) -> None:
        self._choice = self._among(index, CHOICES)

    def move_focus(self, by: int) -> None:
        """↑ supposes a larger y."""
        self._choice = min(max(self._chosen - by, 0), len(self.sample.choices) - 1)
        self._supposed = None

    def point_at(self, label: int | None, row: int | None) -> None:
        self._supposed = None if label is None else float(label)

    def shows(self, *parts: str) -> bool:
        return not any(part in self.hidden for part in parts)
