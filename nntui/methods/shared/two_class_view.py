"""What the views of the two-class methods share: the choice of fold, the errors and the plot."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import Generic, NamedTuple

import numpy as np
from rich.text import Text

from nntui.engine.arrays import Ints
from nntui.engine.linear import Hyperplane, errors_of
from nntui.engine.projection import telling_features
from nntui.engine.shares import Share
from nntui.methods.shared.two_class import Model, Scores, TwoClassRun
from nntui.plots.chart import FADED, Limits, Series, class_role
from nntui.plots.plane import Plane
from nntui.plots.shapes import corners_of, level_line, shading
from nntui.report.blocks import fraction_first
from nntui.text import number
from nntui.views.base import View
from nntui.views.facts import Fact, Facts, data_facts
from nntui.views.formulas import signed
from nntui.views.lines import badge, line, wrap
from nntui.views.panel import Body, Panel
from nntui.views.scatter import Mark, Solid, scatter


class Level(NamedTuple):
    """The line on which a hyperplane's score has this value."""

    hyperplane: Hyperplane
    value: float
    role: str
    label: str = ""


class TwoClassView(View, Generic[Model]):
    run: TwoClassRun[Model]
    text_width = 45

    def __init__(self, run: TwoClassRun[Model]) -> None:
        super().__init__(run)
        self.focus_name = "fold" * bool(run.folds)
        if self.plane.width > 2:  # the model decides what runs across; the runner-up goes up
            pair = telling_features(self.plane.features[run.rows], self.dataset.labels[run.rows])
            self.plane = replace(self.plane, pair=pair)
        self.focus_on(0)

    @property
    def focus(self) -> int | None:
        return self.fold or None

    def focus_on(self, index: int) -> None:
        """The folds come first, then the fit on all rows."""
        fits = [*self.run.folds, self.run.whole]
        self.fold = self._among(index, len(fits))
        self.fit = fits[self.fold]
        self.model, self.rows = self.fit.model, self.fit.split.train
        self.plane = replace(self.plane, features=self.run.features(self.fit))
        self.features, self.signs = self.plane.features[self.rows], self.run.signs[self.rows]
        self.prepare()

    @abstractmethod
    def prepare(self) -> None:
        """Get ready to step through `self.fit`."""

    def move_focus(self, by: int) -> None:
        if self.run.folds:
            at_end = self.position == self.count - 1
            self.focus_on((self.fold + by) % (len(self.run.folds) + 1))
            self.go_to(self.count if at_end else self.position)

    def titled(self, *words: str) -> str:
        folds = len(self.run.folds)
        which = f"fold {self.fold + 1} of {folds}" if self.fold < folds else "all rows"
        return " · ".join([*words, *[which] * bool(folds)])

    def side(self, sign: float, width: int = 14) -> Text:
        return badge(self.dataset, self.run.pair[int(sign > 0)], width)

    def sides(self) -> Text:
        if [self.dataset.class_names[label] for label in self.run.pair] == ["-1", "+1"]:
            return line()
        return line(*(line(self.side(s), f" is y = {signed(s)}  ") for s in (-1, 1)))

    def errors(self, scores: Scores, rows: Ints | None = None) -> Share:
        if rows is None:
            return errors_of(scores(self.features), self.signs)
        return errors_of(scores(self.plane.features[rows]), self.run.signs[rows])

    def outcome_panel(self, scores: Scores, state: Text, *more: Text) -> Panel:
        """The errors at this step, then `state`. `more` is for a taller panel."""
        parts = [("Training error ", self.errors(scores))]
        if self.fit.validation_error:
            parts.append(("On this fold ", self.errors(scores, self.fit.split.test)))
        elif len(self.run.test_rows):
            parts.append(("Test error ", self.errors(scores, self.run.test_rows)))
        figures = [
            line((name, "muted"), self.result("errors", fraction_first(s))) for name, s in parts
        ]
        mean = line(
            (f"Final mean error on the {len(self.run.folds)} folds ", "muted"),
            self.part("errors", number(self.run.validation_error, 4)),
        )

        def draw(width: int, height: int) -> Body:
            together = Text("   ").join(figures)
            head = [together] if together.cell_len <= width else [*figures]
            head += wrap(self.part("state", state), width)
            rest = [*[mean] * bool(self.run.folds), self.sides(), *more]
            return [*head, *filter(None, rest)][: max(height, len(head))]

        return Panel("Outcome", draw)

    def regions(self, plane: Plane, scores: Scores, across: Limits, up: Limits) -> list[Series]:
        """Shade each side in its class's colour. Only for a plane that shows every feature."""
        roles = [FADED + class_role(label) for label in self.run.pair]
        return shading(lambda grid: scores(plane.samples_at(grid)) > 0, roles, across, up)

    def hyperplane_plot(
        self, levels: Sequence[Level], marks: Sequence[Mark] = (), solid: Solid | None = None
    ) -> Panel:
        """The last level is the boundary.

        Two features out of many would show a line that does not divide the samples as the
        hyperplane does. So with more than two, the score itself runs across the plot.
        """
        plane, hyperplane = self.plane, levels[-1].hyperplane
        flat = plane.width <= 2
        if not flat:
            name = "component 2" if plane.principal else plane.names[plane.pair[1]]
            both = np.column_stack([hyperplane.scores(plane.features), plane.coordinates[:, 1]])
            plane = Plane(both, ("w·x + b", name), (0, 1))
            upright = Hyperplane(np.array([1.0, 0.0]), 0.0)
            levels = [e._replace(hyperplane=upright) for e in levels if e.hyperplane is hyperplane]

        def backdrop(across: Limits, up: Limits) -> list[Series]:
            series = self.regions(plane, levels[-1].hyperplane.scores, across, up)
            corners = plane.samples_at(corners_of(across, up))
            for each, value, role, label in levels:
                ends = level_line(each.scores(corners) - value, across, up)
                series.append(Series("line", *ends, role, label=label * bool(len(ends[0]))))
            return series

        panel = scatter(self, self.rows, marks, (), (), None, plane, backdrop, solid, flat)
        return panel if flat else panel._replace(note=f"score from all {self.plane.width} features")


def error_facts(view: TwoClassView[Model], scores: Scores) -> Facts:
    def validation() -> Fact:
        return Fact(float(view.run.validation_error or 0), ("errors",))

    return {
        **data_facts(view.run),
        "n_rows": lambda: Fact(len(view.run.rows)),
        "n_classes": lambda: Fact(len(set(view.run.pair))),
        "errors": lambda: Fact(int(view.errors(scores).part), ("errors",)),
        "error_rate": lambda: Fact(view.errors(scores), ("errors",)),
        "training_error": lambda: Fact(view.run.training_error, ("errors",)),
        **({"validation_error": validation} if view.run.folds else {}),
    }
