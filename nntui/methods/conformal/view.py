"""The conformal predictor, one test sample at a time."""

from copy import copy

import numpy as np
from rich.text import Text

from nntui.methods.conformal import pictures, wording
from nntui.methods.conformal.comparison import rerun
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.overviews import OVERVIEWS
from nntui.methods.conformal.postulates import beside_panel, changes_panel, working_panel
from nntui.methods.conformal.step import WORKING, ConformalStep
from nntui.methods.conformal.walk import Walk
from nntui.methods.shared.neighbours import neighbours_panel
from nntui.methods.shared.typed_panels import typed_outcome, typed_so_far
from nntui.plots.chart import Chart, Series, class_role
from nntui.plots.neighbourhood import distance_rings
from nntui.report.blocks import decimal, fraction, fraction_first
from nntui.text import brief
from nntui.views.base import Jump
from nntui.views.lines import badge, flowed, line, sparkline, verdict
from nntui.views.panel import Body, Panel, chart_panel
from nntui.views.scatter import NUMBERED, Mark, Solid, scatter
from nntui.views.walk import Stage


class ConformalView(ConformalStep):
    unit = "test sample"
    detail_name = "changes"
    focus_name = "label"
    has_neighbourhood = has_walk = True
    text_width = 45
    more_panels = ("neighbourhood", *OVERVIEWS)
    parts = (
        *("nearest", "distances", "prediction", "marks", "changes", *WORKING),
        *("truth", "errors", "false_p_value", "naive", "incremental"),
    )
    about = (
        "◎ is a test sample, with each training sample at its true distance. The ring s passes "
        "through the nearest with the supposed label, and d through the nearest with another. "
        "The key k explains the rest, one stage at a time."
    )

    def panel(self, slot: str) -> Panel:
        return OVERVIEWS[slot](copy(self)) if slot in OVERVIEWS else super().panel(slot)

    def heading(self) -> str:
        settings = self.run.settings
        changed = [
            each.removeprefix("--").removeprefix("method ")
            for each in self.run.brief.departures(settings)
        ]
        others = [each for each in changed if not each.startswith("k ")]
        return " · ".join([f"{settings.k}-NN", f"ε {brief(settings.epsilon, 6)}", *others])

    def jumps(self) -> tuple[Jump, Jump]:
        return (
            Jump("error", [] if self.dataset.typed_points else self.run.mistakes.tolist()),
            Jump("∞, 0/0 or tie", self.run.special_cases.tolist()),
        )

    def walk(self) -> list[Stage]:
        return Walk(self).stages()

    def neighbourhood(self) -> Panel:
        hidden = {*self.hidden}
        if {"nearest", "marks"} & hidden:
            voters = "nearest" not in hidden and self.fold is None
            return pictures.neighbourhood(self, voters=voters, fold=self.fold)
        rings, voters = not {"d", "s"} & hidden, self.run.settings.k > 1
        return pictures.neighbourhood(self, self.chosen, rings, not hidden, voters, self.fold)

    def plot(self) -> Panel:
        if self.centred:
            return self.neighbourhood()
        train, labels, chosen = self.run.split.train, self.run.training.labels, self.chosen
        marks, rings = [Mark(self.row, "◎", "test", "test")], self._rings()
        for glyph, meaning, at in (
            ("s", "same", chosen.nearest_same),
            ("d", "different", chosen.nearest_different),
        ):
            if at is not None and not {glyph, "nearest", "marks"} & {*self.hidden}:
                role = f"on_{class_role(labels[at])}"
                marks.append(Mark(train[at], glyph, role, meaning * (not rings)))
        if self.training_row is not None:
            marks.append(Mark(self.training_row, "▸", "highlight", f"row {self.training_row}"))
        solid = None
        if self.fold is not None:
            solid = Solid(train[self.run.predictor.splits[self.fold].train], "scored against")
        return scatter(self, train, marks, rings, solid=solid)

    def _rings(self) -> list[Series]:
        """Only where the feature plot shows true distances, and has room for them."""
        settings = self.run.settings  # the other predictors measure from only some of the rows
        is_true = (self.plane.width, settings.distance, settings.method) == (2, "euclidean", "full")
        secret = {"d", "s", "nearest", "marks"} & {*self.hidden}
        if secret or not is_true or len(self.dataset) > NUMBERED:
            return []
        rings = distance_rings(self.chosen.different, self.chosen.same, None, None)
        return [ring.series(self.plane.coordinates[self.row]) for ring in rings]

    def table(self) -> Panel:
        train, k = self.run.split.train, self.run.settings.k
        return neighbours_panel(self, self.row, train, self.neighbours, k)

    def working(self) -> Panel:
        return beside_panel(self, self.beside) if self.beside else self.own_working()

    def own_working(self) -> Panel:
        return working_panel(self)

    def other_predictor(self) -> ConformalRun:
        return rerun(self.run, method="inductive" if self.run.settings.method == "full" else "full")

    def detail(self) -> Panel:
        return changes_panel(self)

    def set_phrases(self) -> list[Text]:
        name = f"Set at ε {brief(self.run.settings.epsilon, 6)}  ", "muted"
        meaning = "" if "set" in self.hidden else self.set_meaning()
        return [line(name, self.part("set", self.members())), line(meaning)]

    def prediction_set(self) -> Text:
        return Text("  ").join(self.set_phrases())

    def outcome(self) -> Panel:
        if self.dataset.typed_points:
            certainty = line(wording.certainty(self.explanation))
            return typed_outcome(self, [self.prediction_set(), certainty])
        run, at = self.run, self.position
        truth, so_far = int(run.truth[at]), run.after(at + 1)
        right = run.predicted[at] == truth
        held = truth in self.explanation.prediction_set(run.settings.epsilon)
        of_vote = verdict(right, f"{run.settings.k}-NN is {'right' if right else 'wrong'}")
        of_set = verdict(held, f"the set {'holds' if held else 'misses'} it")
        revealed = [line(("True label  ", "muted"), self.part("truth", badge(self.dataset, truth)))]
        revealed += [line(of_vote, "  ", of_set)] * ("truth" not in self.hidden)
        errors = self.result("errors", fraction_first(so_far.errors))
        false_p = self.result("false_p_value", decimal(so_far.false_p_value))
        recent = run.predictions.true_p_values[max(0, at - 59) : at + 1].tolist()

        def draw(width: int, height: int) -> Body:
            certainty = "" if "set" in self.hidden else wording.certainty(self.explanation)
            head = [
                *flowed(self.set_phrases(), width),
                *[line((certainty, "muted"))] * (height > 3),
                *flowed(revealed, width),
            ]
            if height < 6:
                figures = line((f"{run.settings.k}-NN errors ", "muted"), errors)
                figures = line(figures, ("  Avg false p ", "muted"), false_p)
                room = width - figures.cell_len - 10
                spark = line(("  True p ", "muted"), (sparkline(recent[-room:], 1), "accent"))
                return [*head, line(figures, spark if room > 3 and not self.hidden else "")]
            return [
                *head,
                line(("Error rate so far              ", "muted"), errors),
                line(("Average false p-value so far   ", "muted"), false_p),
                line(("Sets that missed the label     ", "muted"), fraction(so_far.set_errors)),
            ]

        return Panel("Outcome", draw)

    def trend(self) -> Panel:
        if self.dataset.typed_points:
            return typed_so_far(self, self.run.predicted)
        seen = self.position + 1
        steps, averages = np.arange(1, seen + 1), self.run.predictions.running_false_p_values[:seen]
        series = [
            Series(
                "points",
                steps,
                self.run.predictions.true_p_values[:seen],
                "class0",
                "●",
                "true label",
            ),
            Series("line", steps[: len(averages)], averages, "class1", label="average false"),
        ]
        title = "p-values so far"
        limits = (0, min(self.count, max(10, seen)))
        return chart_panel(Chart(title, "sample", "p", series, limits, (0, 1), whole_x=True))
