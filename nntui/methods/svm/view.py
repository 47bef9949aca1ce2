"""The support vector machine, one step of its solver at a time."""

import numpy as np
from rich.text import Text

from nntui.engine.svm import ON_MARGIN, Iterate, Solution
from nntui.methods.shared.two_class_view import Level, TwoClassView
from nntui.methods.svm.experiment import Margins, cost_of, margins_of
from nntui.plots.chart import Chart, Series
from nntui.text import brief, number, percent
from nntui.views.base import Jump
from nntui.views.formulas import labelled, vector, worked
from nntui.views.lines import Piece, line, verdict
from nntui.views.panel import Body, Grid, Panel
from nntui.views.scatter import Solid
from nntui.views.trend import trend_panel

MOST_LISTED = 40
DECIMALS = 5  # of a margin; beyond them lies the solver's dust


def _gap(step: Iterate) -> str:
    return percent(step.gap) if step.gap >= 0.001 else f"{step.gap:.0e}" if step.gap else "0"


class SvmView(TwoClassView[Solution]):
    unit = "step"
    detail_name = "steps"
    parts = ("width", "hinge", "objective", "support", "errors", "state")
    about = (
        "The margin is the strip where the score w·x + b is between −1 and +1. The SVM wants it "
        "wide, and pays C for each unit by which a sample's y × score falls short of 1. The "
        "solver, an interior-point method, lowers the objective towards a proven bound under it; "
        "when the two meet, this is the optimum. The support vectors, solid in the plot, have "
        "y × score ≤ 1. With more than two features, the plot has the score across."
    )

    def prepare(self) -> None:
        self.c = cost_of(self.run)

    @property
    def count(self) -> int:
        return len(self.model.steps)

    @property
    def step(self) -> Iterate:
        return self.model.steps[self.position]

    @property
    def finished(self) -> bool:
        return self.position == self.count - 1

    @property
    def where(self) -> Margins:
        return margins_of(self.step.hyperplane, self.features, self.signs)

    def heading(self) -> str:
        return self.titled("SVM", f"C {brief(self.c, 6)}")

    def jumps(self) -> tuple[Jump, Jump]:
        near = next(at for at, step in enumerate(self.model.steps) if step.gap <= 0.01)
        return Jump("optimum", [self.count - 1]), Jump("gap under 1%", [near])

    def plot(self) -> Panel:
        plane = self.step.hyperplane
        margins = Level(plane, -1, "muted", "margin"), Level(plane, 1, "muted")
        levels = [*margins, Level(plane, 0, "key")]
        meaning = "support" if self.finished else "in margin"
        solid = Solid(self.rows[self.where.supports], meaning)
        return self.hyperplane_plot(levels, solid=None if "support" in self.hidden else solid)

    def table(self) -> Panel:
        where = self.where
        margins, hinges = where.margins.round(DECIMALS), where.hinges.round(DECIMALS)
        order = np.argsort(margins, kind="stable")[:MOST_LISTED]

        def place(at: int) -> Piece:
            if margins[at] <= 0:
                return ("wrong side", "bad") if margins[at] else ("boundary", "bad")
            if margins[at] < 1 - ON_MARGIN:
                return "inside", "warning"
            return ("on edge", "accent") if where.supports[at] else ("clear", "muted")

        def draw(width: int, height: int) -> Body:
            rows: list[list[Piece]] = [
                [
                    str(self.rows[at]),
                    self.side(self.signs[at], 0 if width < 50 else 12),
                    number(margins[at]),
                    self.part("hinge", number(hinges[at])),
                    self.part("support", place(at)),
                ]
                for at in (order if len(self.rows) <= MOST_LISTED else order[: height - 1])
            ]
            return Grid(["row", "", "y×score", "hinge", ""], rows, "><>><", 1 + (width > 44))

        return Panel("The lowest y × score first", draw, pinned=1)

    def working(self) -> Panel:
        step, where = self.step, self.where
        (weights, bias), length = step.hyperplane, brief(step.hyperplane.length)
        loss = brief(round(where.hinges.sum(), DECIMALS))
        half = brief(step.hyperplane.length**2 / 2)

        b = f"  b = {brief(round(bias, DECIMALS))}"
        margin = "width 2/‖w‖ = " + f"2/{length} = " * ("width" not in self.hidden)
        cost = f"{half} + {brief(self.c, 6)} × {loss} = ", (brief(step.objective), "strong")
        bound = (
            self.part("objective", brief(step.bound)),
            (": no objective is lower", "muted"),
        )

        def steps(room: int) -> list[Text]:
            return [
                labelled("plane", f"w = {vector(weights, room - 4 - len(b))}{b}"),
                labelled("margin", margin, self.result("width", brief(step.width))),
                labelled("hinge", "Σ max(0, 1 − y(w·x + b)) = ", self.part("hinge", loss)),
                labelled("objective", "½‖w‖² + C·Σ hinge = ", self.part("objective", *cost)),
                labelled("bound", "proven so far, ", *bound),
                labelled("gap", f"1 − bound/objective = {_gap(step)}"),
            ]

        title = "The optimum" if self.finished else f"Step {self.position + 1} of the solver"
        return Panel(title, worked(steps))

    def detail(self) -> Panel:
        rows: list[list[Piece]] = [
            [
                str(at + 1),
                self.part("objective", number(step.objective)),
                self.part("objective", number(step.bound)),
                _gap(step),
                self.part("width", number(step.width)),
            ]
            for at, step in enumerate(self.model.steps[: self.position + 1])
        ]
        table = Grid(["step", "objective", "bound", "gap", "width"], rows[::-1], ">>>>>")
        return Panel("The solver's steps, the latest first", table, pinned=1)

    def outcome(self) -> Panel:
        where = self.where
        kinds = f"{where.on_margin} on the edge, {where.inside} inside, {where.wrong_side} wrong"
        state = line(
            f"Not the optimum yet: the objective may fall by up to {_gap(self.step)} of itself."
        )
        if self.finished:
            counts = self.part("support", f"{where.support_count} support vectors: {kinds}.")
            state = line(verdict(True, "Optimal."), " ", counts)
        return self.outcome_panel(self.step.hyperplane.scores, state)

    def trend(self) -> Panel:
        steps = self.model.steps
        at, top = np.arange(1, len(steps) + 1), 3 * self.model.steps[-1].objective
        series = [
            Series("line", at, [step.objective for step in steps], label="objective"),
            Series("points", at, [step.bound for step in steps], "class1", "▴", "bound"),
        ]
        top = max(top, 1.05 * self.step.objective)
        title = "The objective falls to meet its bound"
        chart = Chart(title, "step", "objective", series, (1, self.count), (0, top), True)
        return trend_panel(self, chart, self.position + 1, self.position + 1)
