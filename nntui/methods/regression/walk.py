"""The walk through one test sample. No stage uses a word or a number before it is revealed."""

from collections.abc import Callable

from nntui.methods.regression import charts, wording
from nntui.methods.regression.model_panels import prediction_panel
from nntui.methods.regression.step import RegressionStep
from nntui.methods.regression.wording import amount
from nntui.plots.chart import Chart
from nntui.report.blocks import fraction
from nntui.text import brief, counted, number, shortened
from nntui.views.formulas import vector
from nntui.views.lines import line, verdict
from nntui.views.panel import Grid, Panel, Prose, chart_panel
from nntui.views.walk import Slide, Stage

DETAIL_WIDTH = 31


def picture(chart: Callable[[], Chart]) -> Callable[[], Panel]:
    return lambda: chart_panel(chart())


class Walk:
    def __init__(self, view: RegressionStep) -> None:
        self.view, self.run, self.sample = view, view.run, view.sample
        self.ranking, self.count = view.ranking, len(view.run.ranked)
        self.y, self.guess = amount(view.supposed), amount(self.sample.predicted)
        self.epsilon = brief(self.run.settings.epsilon, 6)

    def stages(self) -> list[Stage]:
        view, sample, ranking = self.view, self.sample, self.ranking
        suppose = Stage("Suppose", f"y = {self.y}", self.suppose, True)
        scores = Stage("The scores", f"{self.count:,} residuals", self.scores, view.is_full)
        return [
            Stage("The sample", f"row {sample.row}", self.the_sample),
            Stage("Predict", f"ŷ = {self.guess}", self.predict),
            *([suppose, scores] if view.is_full else [scores, suppose]),
            Stage("Its p-value", number(ranking.p_value.value), self.p_value, True),
            Stage("Every y", "a p-value each", self.every_y, True),
            Stage("The interval", wording.interval(sample.interval), self.interval),
            *[Stage("The short way", f"k = {self.run.rank:,}", self.short_way)]
            * (not view.is_full),
            Stage("The truth", amount(sample.truth), self.truth),
        ]

    def _model(self, *ys: float) -> Callable[[], Panel]:
        run, feature = self.run, self.view.plane.pair[0]
        return picture(lambda: charts.model_chart(run, run.model, feature, self.sample.row, *ys))

    def the_sample(self) -> Slide:
        dataset = self.run.dataset
        aside = f", keeping {self.count:,} more aside for later" * (not self.view.is_full)
        sentence = (
            f"We must predict a number, the {shortened(dataset.numbers.name, 24)} of ◎, and we "
            f"learn from {counted(len(self.run.model.rows), 'training sample')}{aside}."
        )
        features = Prose(f"features {vector(dataset.features[self.sample.row], 60)}")
        return Slide(sentence, self._model(), [features])

    def predict(self) -> Slide:
        settings = self.run.settings
        how = "Ridge fits a linear function to them, which at ◎ gives "
        if settings.model == "knn":
            how = f"The mean y of its {counted(settings.k, 'nearest neighbour')} is "
        sentence = line(
            how,
            (f"ŷ = {self.guess}", "strong"),
            ", but one number does not say how far off it may be.",
        )
        working = prediction_panel(self.view, self.run.model, self.sample.predicted)
        return Slide(sentence, self._model(self.sample.predicted), working.parts(DETAIL_WIDTH, 0))

    def scores(self) -> Slide:
        scores, ranking = self.ranking.scores, self.ranking
        sentence = (
            f"In the same way, predict the {counted(self.count, 'calibration sample')} that we "
            "kept aside: each one's residual |y − ŷ| is its nonconformity score, and high means "
            "strange."
        )
        if self.view.is_full:
            sentence = (
                "After that refit, each sample's residual |y − ŷ| is its nonconformity score, "
                f"where high means strange, and that of ◎ is {amount(ranking.own)}."
            )
        detail = Prose(f"from {amount(scores[0])} to {amount(scores[-1])}")
        return Slide(sentence, picture(lambda: charts.scores_chart(scores)), [detail])

    def suppose(self) -> Slide:
        end = f": it would then be {amount(self.ranking.own)} from ŷ, and that would be its score."
        if self.view.is_full:
            end = (
                f": add it to the training samples, and fit ridge again to all {self.count + 1:,}."
            )
        sentence = line("Suppose that ◎ has ", (f"y = {self.y}", "key"), end)
        return Slide(sentence, self._model(self.sample.predicted, self.view.supposed))

    def p_value(self) -> Slide:
        ranking, share = self.ranking, self.ranking.p_value
        sentence = line(
            f"Count the scores that are at least its {amount(ranking.own)}, itself included: "
            "their share, ",
            (f"{fraction(share)} = {number(share.value)}", "strong"),
            f", is the p-value of y = {self.y}.",
        )
        detail = Prose(
            f"{ranking.as_strange:,} + itself. It is not the chance that this y is right."
        )
        return Slide(
            sentence, picture(lambda: charts.scores_chart(ranking.scores, None, ranking)), [detail]
        )

    def every_y(self) -> Slide:
        sentence = (
            "Every other y gets a p-value in the same way, and the further it is from ŷ, the "
            "stranger ◎ looks."
        )
        if self.view.is_full:
            sentence = (
                "Every other y needs its own refit, but ridge's residuals are linear in y, so all "
                "of their p-values can be worked out exactly."
            )
        supposed = self.view.supposed
        return Slide(sentence, picture(lambda: self.sample.p_value_chart(False, supposed, False)))

    def interval(self) -> Slide:
        sentence = line(
            f"Keep each y whose p-value is above ε = {self.epsilon}, which spans ",
            (wording.interval(self.sample.interval), "strong"),
            ": with IID data, the true y's p-value is that low at most "
            f"{brief(100 * self.run.settings.epsilon)}% of the time.",
        )
        least = f"No p-value is below 1/{self.count + 1:,}, so there are too few rows for this ε."
        chart = picture(lambda: self.sample.p_value_chart(True, None, False))
        return Slide(sentence, chart, [Prose(least)] * self.run.too_few)

    def short_way(self) -> Slide:
        run, scores = self.run, self.ranking.scores
        start = line(
            "There is no need to try every y: with ",
            (f"k = {wording.rank_sum(run.settings.epsilon, self.count)} = {run.rank:,}", "strong"),
        )
        if run.too_few:
            end = f" and only {counted(self.count, 'score')}, there is no k-th, so none limits y."
        else:
            end = f", the interval is ŷ ± the k-th smallest score, {amount(scores[run.rank - 1])}."
        return Slide(line(start, end), picture(lambda: charts.scores_chart(scores, run.rank)))

    def truth(self) -> Slide:
        sample, seen = self.sample, self.view.position + 1
        sentence = line(
            f"The true y is {amount(sample.truth)}, so ",
            verdict(not sample.missed, f"the interval {'misses' if sample.missed else 'holds'} it"),
            "; the promise is about the rate of misses over many samples, not about this one.",
        )
        errors, width = self.run.after(seen)
        rows = [["missed", fraction(errors)], ["mean width", amount(width)]]
        table = Grid([f"after {counted(seen, 'sample')}", ""], rows, "<>")
        return Slide(sentence, picture(lambda: sample.p_value_chart(True, None, True)), [table])
