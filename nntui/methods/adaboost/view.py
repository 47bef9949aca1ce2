"""AdaBoost, one round at a time."""

import math
from dataclasses import replace
from functools import lru_cache

import numpy as np
from rich.text import Text

from nntui.engine.adaboost import Ensemble, Round, Stump
from nntui.engine.arrays import Floats
from nntui.methods.adaboost.experiment import Reweighting, curve_of, reweighting
from nntui.methods.adaboost.report import MEANINGS, curve_chart, threshold_text
from nntui.methods.shared.two_class_view import TwoClassView
from nntui.plots.chart import Limits, Series
from nntui.text import brief, counted, number, shortened
from nntui.views.base import Jump
from nntui.views.formulas import labelled, worked
from nntui.views.lines import Piece, bar, line
from nntui.views.panel import Body, Grid, Panel
from nntui.views.scatter import Solid, scatter
from nntui.views.trend import trend_panel

MOST_LISTED = 40
CROWD = 100  # so many samples would hide the stump
DOWN_TO_CHANCE = "the wrong rows now hold half the weight, and this stump is down to chance"
HEAVY = 1.5  # times an even share


class AdaBoostView(TwoClassView[Ensemble]):
    unit = "round"
    detail_name = "stumps"
    parts = ("misses", "error", "vote", "weights", "errors", "state")
    about = (
        "A stump asks one question: is this feature above that threshold? Each round takes the "
        "stump whose mistakes weigh least and gives it a vote. The samples that it got wrong then "
        "gain weight, so the next stump must attend to them; heavy ones are solid in the plot. "
        "With two features the dots show what the weighted vote of all the stumps so far says. "
        "With more, the stump's own feature runs across the plot."
    )

    def prepare(self) -> None:
        self.curve = curve_of(self.run, self.fit)
        model, features, signs = self.model, self.features, self.signs
        self._weights = lru_cache(1)(lambda at: reweighting(model, at, features, signs))

    @property
    def count(self) -> int:
        return len(self.model.rounds)

    @property
    def round(self) -> Round:
        return self.model.rounds[self.position]

    @property
    def weights(self) -> Reweighting:
        return self._weights(self.position)

    def scores(self, features: Floats) -> Floats:
        return self.model.scores(features, self.position + 1)

    def heading(self) -> str:
        return self.titled("AdaBoost")

    def jumps(self) -> tuple[Jump, Jump]:
        changes = np.diff(self.curve.training, prepend=self.curve.training[0])
        return (
            Jump("fall in error", np.flatnonzero(changes < 0).tolist()),
            Jump("rise in error", np.flatnonzero(changes > 0).tolist()),
        )

    def rule(self, stump: Stump, width: int, name_width: int = 14) -> Text:
        if math.isinf(stump.threshold):
            return line("always ", self.side(-stump.sign, name_width))
        feature = shortened(self.dataset.feature_names[stump.feature], width)
        return line(self.side(stump.sign, name_width), f" if {feature} > {threshold_text(stump)}")

    def plot(self) -> Panel:
        stump, plane = self.round.stump, replace(self.plane, principal=False)
        if plane.width > 2:
            other = plane.pair[plane.pair[1] != stump.feature]
            plane = replace(plane, pair=(stump.feature, other))

        def backdrop(across: Limits, up: Limits) -> list[Series]:
            return self.regions(plane, self.scores, across, up) if plane.width <= 2 else []

        across, up = plane.limits_around(plane.coordinates, margin=0.5)  # past the edges
        cut = [stump.threshold] * 2
        upright = plane.pair[0] == stump.feature
        xs, ys, glyph = (cut, up, "│") if upright else (across, cut, "─")
        lines = [Series("line", xs, ys, "key", glyph, "stump")] * math.isfinite(stump.threshold)
        behind, above = ([], lines) if len(self.rows) > CROWD else (lines, [])
        heavy = self.rows[self.weights.after > HEAVY / len(self.rows)]
        solid = Solid(heavy, "heavy") if len(heavy) and "weights" not in self.hidden else None
        return scatter(self, self.rows, (), behind, above, None, plane, backdrop, solid, False)

    def table(self) -> Panel:
        wrong, before, after, heaviest = self.weights
        hidden, listed = "weights" in self.hidden, heaviest[:MOST_LISTED]
        decimals = 3 if len(self.rows) <= 100 else 4

        def draw(width: int, height: int) -> Body:
            shown = listed if len(self.rows) <= MOST_LISTED else listed[: height - 1]
            rows: list[list[Piece]] = [
                [
                    str(self.rows[at]),
                    self.side(self.signs[at], 0),
                    ("✗", "bad") if wrong[at] else ("✓", "good"),
                    number(before[at], decimals),
                    self.result("weights", number(after[at], decimals)),
                    ("" if hidden else bar(after[at] / after.max(), max(1, width - 28)), "faint"),
                ]
                for at in (np.sort(shown) if hidden else shown)
            ]
            return Grid(["row", "", "", "before", "after", ""], rows, "><<>><", 1 + (width > 44))

        title = "Sample weights" + ", heaviest first" * (not hidden)
        return Panel(title, draw, "✗ stump is wrong", 1)

    def working(self) -> Panel:
        stump, error, vote = self.round
        misses = self.part("misses", counted(int(self.weights.wrong.sum()), "row"))
        shown = self.result("error", brief(error, 4))
        otherwise = line(", else ", self.side(-stump.sign, 10))
        lines = [
            labelled(
                "stump", self.rule(stump, 18, 10), otherwise if stump.threshold < math.inf else ""
            ),
            labelled("error", "ε = weight of the ", misses, " it gets wrong = ", shown),
        ]
        if error == 0:
            lines.append(labelled("vote", "½ ln((1 − ε)/ε) = ∞. It stands alone, so 1 will do."))
        else:
            ratio = self.part("error", f"{brief(1 - error, 4)}/{brief(error, 4)}")
            grow, shrink = (self.part("weights", brief(0.5 / part)) for part in (error, 1 - error))
            alpha = self.result("vote", brief(vote))
            wrong, right = ("wrong:", "bad"), ("right:", "good")
            lines += [
                labelled("vote", "α = ½ ln((1 − ε)/ε) = ½ ln(", ratio, ") = ", alpha),
                labelled("weights", wrong, " × exp(α), normalised: × 1/(2ε) = ", grow),
                labelled("", right, " × exp(−α), normalised: × 1/(2 − 2ε) = ", shrink),
            ]
        so = [labelled("so", (DOWN_TO_CHANCE, "muted"))] * bool(error and vote and not self.hidden)
        body = worked(lambda room: lines + so * (room >= len(DOWN_TO_CHANCE)))
        return Panel(f"Round {self.position + 1}", body)

    def detail(self) -> Panel:
        shown = range(self.position, max(-1, self.position - MOST_LISTED), -1)

        def draw(width: int, height: int) -> Body:
            rows: list[list[Piece]] = [
                [
                    str(at + 1),
                    self.rule(each.stump, max(6, width - 35), 0),
                    self.part("error", number(each.error)),
                    self.part("vote", number(each.vote)),
                ]
                for at, each in ((at, self.model.rounds[at]) for at in shown)
            ]
            return Grid(["round", "stump", "error", "vote"], rows, "><>>", None)

        return Panel("The stumps so far, the latest first", draw, pinned=1)

    def outcome(self) -> Panel:
        stumps = counted(self.position + 1, "stump")
        state = f"It predicts the sign of the weighted vote of {stumps}."
        if self.position == self.count - 1:
            state = MEANINGS.get(self.model.stopped, state)
        return self.outcome_panel(self.scores, line(state))

    def trend(self) -> Panel:
        chart = curve_chart("Error after each round", self.curve)
        return trend_panel(self, chart, self.position + 1, self.position + 1)
