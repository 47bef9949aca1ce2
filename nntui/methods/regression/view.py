"""Conformal regression, one test sample at a time."""

from copy import copy

import numpy as np
from rich.text import Text

from nntui.methods.regression import charts, wording
from nntui.methods.regression.model_panels import PLAIN_PANELS, prediction_panel
from nntui.methods.regression.step import RegressionStep
from nntui.methods.regression.walk import Walk
from nntui.methods.regression.wording import amount
from nntui.plots.chart import Chart
from nntui.report.blocks import fraction_first
from nntui.text import brief, number
from nntui.views.base import Jump
from nntui.views.formulas import hanging, labelled
from nntui.views.lines import Piece, bar, line, verdict
from nntui.views.panel import Body, Grid, Panel, Part, Prose, chart_panel, lines_of
from nntui.views.walk import Stage

MOST_LISTED, LEAST_CHART = 40, 8  # lines
TABLE_WIDTH, LEAST_BAR = 44, 8  # columns


class RegressionView(RegressionStep):
    unit = "test sample"
    detail_name = "model"
    focus_name = "supposed y"
    has_walk = True
    text_width = 40
    more_panels = ("p_values", "band", *PLAIN_PANELS)
    parts = (
        *("prediction", "weights", "rss", "tss", "r2"),
        *("score", "p_value", "rank", "interval", "truth"),
    )
    about = (
        "◎ is a test sample, at its prediction ŷ. A nonconformity score is a residual |y − ŷ|, so "
        "high means strange. Suppose a value of y: its p-value is the share of scores that are at "
        "least as high as its own. The interval holds every y with p > ε, and misses the true "
        "value ◆ at most ε of the time, on average. Inductive ranks among calibration rows that "
        "the model never saw. Full refits ridge with the supposed y, and ranks among all the "
        "training rows."
    )

    def panel(self, slot: str) -> Panel:
        return PLAIN_PANELS[slot](copy(self)) if slot in PLAIN_PANELS else super().panel(slot)

    def heading(self) -> str:
        settings = self.run.settings
        return f"{settings.model_name} · {settings.method} · ε {brief(settings.epsilon, 6)}"

    def jumps(self) -> tuple[Jump, Jump]:
        worst = int(np.abs(self.run.truth - self.run.predicted).argmax())
        return Jump("miss", np.flatnonzero(self.run.missed).tolist()), Jump("worst ŷ", [worst])

    def walk(self) -> list[Stage]:
        return Walk(self).stages()

    def _band(self) -> Chart:
        seen = self.position + self.shows("truth", "interval")
        return charts.band_chart(self.run, seen, self.position, self.shows("interval"))

    def _p_values(self) -> Chart:
        cut = self.shows("interval")
        return self.sample.p_value_chart(cut, self.supposed, cut and self.shows("truth"))

    def band(self) -> Panel:
        return chart_panel(self._band())

    def p_values(self) -> Panel:
        return chart_panel(self._p_values())

    def plot(self) -> Panel:
        band, p_values = self._band(), self._p_values()

        def draw(width: int, height: int) -> Body:
            if height < 2 * LEAST_CHART:
                return band
            lower = max(LEAST_CHART, int(0.42 * height))
            return [*lines_of(band, width, height - lower), *lines_of(p_values, width, lower)]

        return Panel("Intervals and p-values", draw, stacked=(band, p_values))

    def table(self) -> Panel:
        run, (scores, order, _, _) = self.run, self.ranking
        k = run.rank if self.shows("rank") else 0

        def row(at: int, room: int, top: float) -> list[Piece]:
            ranked = run.ranked[order[at]]
            cells = [f"{at + 1:,}", str(ranked), amount(self.dataset.numbers.values[ranked])]
            cells += [amount(run.fitted[order[at]])] * (not self.is_full) + [amount(scores[at])]
            cells += [bar(scores[at] / (top or 1), room)] * (room >= LEAST_BAR)
            role = "callout" if at + 1 == k else "muted" if at >= k > 0 else ""
            return [(cell, role) for cell in ("k ▸" * (at + 1 == k), *cells)]

        def draw(width: int, height: int) -> Body:
            """The rows around the k-th. The layout asks what is wanted with the screen's height."""
            size = min(max(height - 1, 1), MOST_LISTED)
            first = max(min(run.rank - 1 - size // 2, len(scores) - size), 0)
            header = ["", "rank", "row", "y", *["ŷ"] * (not self.is_full), "|y − ŷ|"]
            listed, room = range(first, min(first + size, len(scores))), width - TABLE_WIDTH
            rows = [row(at, room, scores[listed[-1]]) for at in listed]
            bars = room >= LEAST_BAR
            return Grid(header + [""] * bars, rows, ">" * len(header) + "<" * bars, None)

        refitted = f"Scores, refitted with y = {amount(self.supposed)}"
        title = refitted if self.is_full else "Calibration scores"
        return Panel(title, draw, f"{len(scores):,}, sorted", pinned=1)

    def _interval_lines(self) -> list[Text]:
        run, count = self.run, len(self.run.ranked)
        rank = self.part(
            "rank",
            f"{wording.rank_sum(run.settings.epsilon, count)} = ",
            (f"{run.rank:,}", "strong"),
        )
        how = "p > ε: "
        if run.too_few:
            how = f"k > {count:,}, so "
        elif run.calibration is not None:
            how = f"ŷ ± {amount(run.calibration.half_width(run.settings.epsilon))}: "
        ends = self.part("interval", how, (wording.interval(self.sample.interval), "strong"))
        return [labelled("k", rank), labelled("Interval", ends)]

    def working(self) -> Panel:
        sample, ranking, run = self.sample, self.ranking, self.run
        y, guess, share = amount(self.supposed), amount(sample.predicted), ranking.p_value
        gap = "after the refit, " if self.is_full else f"|{y} − {guess}| = ".replace("− -", "+ ")
        kept = share.value > run.settings.epsilon
        p_value = self.part(
            "p_value",
            f"({ranking.as_strange:,} + 1)/{share.whole:,} = ",
            (number(share.value), "strong"),
            (" > ε", "good") if kept else (" ≤ ε", "bad"),
        )
        rows = [
            labelled("Predict", "ŷ = ", self.result("prediction", guess)),
            labelled("Suppose", "y = ", (y, "key")),
            labelled("Its score", self.part("score", gap, (amount(ranking.own), "strong"))),
            labelled("p-value", p_value),
            *self._interval_lines(),
        ]

        def draw(width: int, height: int) -> Body:
            parts: list[Part] = [each for row in rows for each in hanging(row, width)]
            if run.too_few and self.shows("rank", "interval"):
                reason = wording.too_few(run.settings.epsilon, len(run.ranked), self.ranked_part)
                parts.append(Prose(line((reason, "warning"))))
            return parts

        return Panel(f"Working for row {sample.row}", draw)

    def detail(self) -> Panel:
        return prediction_panel(self, self.run.model, self.sample.predicted)

    def outcome(self) -> Panel:
        sample, (errors, width) = self.sample, self.run.after(self.position + 1)
        held = verdict(
            not sample.missed, f"the interval {'misses' if sample.missed else 'holds'} it"
        )
        truth = self.part("truth", (f"◆ {amount(sample.truth)}", "warning"), "  ", held)
        return Panel(
            "Outcome",
            [
                line(("True y  ", "muted"), truth),
                line(
                    ("Missed so far  ", "muted"),
                    self.result("truth", fraction_first(errors)),
                    ("   Mean width  ", "muted"),
                    self.result("interval", amount(width)),
                ),
            ],
        )

    def trend(self) -> Panel:
        k = self.run.rank if self.shows("rank", "interval") else None
        return chart_panel(charts.scores_chart(self.ranking.scores, k))
