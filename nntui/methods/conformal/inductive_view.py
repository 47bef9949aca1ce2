"""The inductive predictor: scores against the training set proper, ranks among calibration."""

from functools import partial

import numpy as np
from rich.text import Text

from nntui.methods.conformal.postulates import working_panel
from nntui.methods.conformal.view import ConformalView
from nntui.methods.conformal.walk import Walk
from nntui.methods.shared.neighbours import coordinates
from nntui.plots.chart import class_role, class_shape
from nntui.plots.sorted_scores import sorted_heights, sorted_scores_chart
from nntui.text import number
from nntui.views.lines import Piece, badge, line, sparkline
from nntui.views.panel import Body, Grid, Panel, Prose, chart_panel
from nntui.views.walk import Slide, Stage

EACH_SIDE = 3  # calibration scores listed below the test sample's, and above it
PARTS = (("proper", "━", "muted"), ("calibration", "═", "accent"), ("test", "─", "warning"))


class InductiveView(ConformalView):
    detail_name = "calibration"
    fold = 0
    about = (
        "The training set is split in two. ◎ and the hollow calibration samples are all scored "
        "against the solid ones, the training set proper, so the calibration scores never change. "
        "The key k explains the rest, and j sets the full predictor beside this one."
    )

    def walk(self) -> list[Stage]:
        return InductiveWalk(self).stages()

    @property
    def sizes(self) -> list[int]:
        return [*map(len, self.run.predictor.splits[0]), self.count]

    def three_parts(self, width: int) -> list[Text]:
        ends = np.maximum(np.round(np.cumsum(self.sizes) * width / sum(self.sizes)), [1, 2, 3])
        lengths = np.diff(ends, prepend=0).astype(int).tolist()
        bar = [(glyph * n, role) for (_, glyph, role), n in zip(PARTS, lengths, strict=True)]
        key = [
            line((glyph, role), f" {size:,} {name}  ")
            for (name, glyph, role), size in zip(PARTS, self.sizes, strict=True)
        ]
        return [line(*bar), line(*key)]

    def strip(self, width: int) -> list[Text]:
        """The sorted calibration scores, and under them where each label's score falls."""
        chosen, among = self.chosen, self.chosen.among
        count, room = len(among.counted), max(width - len("strange  typical"), 1)
        repeats, cells = max(1, min(3, room // max(count, 1))), min(count, room)
        shown = np.linspace(0, count - 1, cells).round().astype(int).repeat(repeats)
        heights, top, _ = sorted_heights(np.sort(among.scores.score))
        signs = sparkline(heights[shown].tolist(), top)
        lit = int(np.count_nonzero(shown < chosen.count))
        marks: list[Piece] = [" "] * (len(shown) + 1)
        others = () if self.run.settings.label_conditional else self.explanation.postulates
        for each in (chosen, *(each for each in others if each is not chosen)):
            at = int(np.count_nonzero(shown < each.count))
            free = sorted(range(len(marks)), key=lambda n: (marks[n] != " ", abs(n - at)))[0]
            if marks[free] == " ":
                role = "on_" * (each is chosen) + class_role(each.label)
                marks[free] = class_shape(each.label), role
        strip = (signs[:lit], "accent"), (signs[lit:], "muted")
        return [line(("strange ", "muted"), *strip, (" typical", "muted")), line(" " * 8, *marks)]

    def own_working(self) -> Panel:
        return working_panel(self, self.strip)._replace(note="▁▃▅ the sorted calibration scores")

    def detail(self) -> Panel:
        chosen, among, train = self.chosen, self.chosen.among, self.run.split.train
        solved, order = "rank" not in self.hidden, among.in_order()

        def entry(at: int) -> list[Piece]:
            position = among.positions[at]
            counts = "tie" if among.tied[at] else "yes" if among.counted[at] else "no"
            return [
                (str(train[position]), "highlight" if train[position] == self.training_row else ""),
                badge(self.dataset, self.run.training.labels[position], 0),
                coordinates(self, train[position]),
                *(self.part("changes", number(each[at])) for each in among.scores),
                counts * solved,
            ]

        def draw(width: int, height: int) -> Body:
            side = len(order) if len(order) <= 12 else EACH_SIDE
            lower = [entry(at) for at in order[: chosen.count][-side:]]
            higher = [entry(at) for at in order[chosen.count :][:side]]
            parts = ("d", chosen.different), ("s", chosen.same), ("score", chosen.score)
            own: list[Piece] = [("◎", "test"), badge(self.dataset, chosen.label, 0)]
            own.append(coordinates(self, self.row))
            own += [*(self.result(name, number(value)) for name, value in parts), "itself" * solved]
            rows = [*lower, own, *higher] if solved else [*lower, *higher, own]
            at = "at" * (self.plane.width <= 2)
            header = ["row", "", at, "d", "s", "score", "≤ ◎'s?" * solved]
            table = Grid(header, rows, "><>>>><", None)
            return [*self.three_parts(width), table]

        return Panel("The three parts, and the calibration scores", draw)


class InductiveWalk(Walk):
    view: InductiveView

    def ranking(self) -> list[Stage]:
        proper, calibration, _ = self.view.sizes
        suppose, score, _, rank = super().ranking()
        return [
            Stage("The parts", f"{proper:,} + {calibration:,}", self.parts),
            suppose,
            score,
            Stage("Calibration", f"{self.postulate.total - 1:,} scores", self.calibration, True),
            rank,
        ]

    def parts(self) -> Slide:
        proper, calibration, _ = self.view.sizes
        sentence = (
            f"To say how sure, set {calibration:,} training samples aside at random (hollow, the "
            "calibration set) to compare ◎ with; only the other "
            f"{proper:,} (solid, the training set proper) will count as anyone's neighbours."
        )
        bar, key = self.view.three_parts(30)
        return Slide(sentence, self.picture(fold=0), [bar, Prose(key)])

    def calibration(self) -> Slide:
        sentence = line(
            f"The {self.postulate.total - 1:,} calibration scores",
            self.only_label,
            " come from the solid samples in the same way; ◎ plays no part, so they are worked "
            "out once and never change, which is what makes this predictor quick.",
        )
        chart = partial(sorted_scores_chart, self.postulate.among.scores.score)
        return Slide(sentence, lambda: chart_panel(chart()._replace(title="Calibration scores")))
