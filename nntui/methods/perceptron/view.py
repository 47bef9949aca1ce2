"""The perceptron, one mistake and its update at a time."""

from rich.text import Text

from nntui.engine.linear import Hyperplane
from nntui.engine.perceptron import Training
from nntui.methods.perceptron.experiment import Update, Updates
from nntui.methods.perceptron.report import ending, error_chart
from nntui.methods.shared.two_class_view import Level, TwoClassView
from nntui.text import brief, counted, number, shortened
from nntui.views.base import Jump
from nntui.views.formulas import dot_product, labelled, signed, term, vector, worked
from nntui.views.lines import Piece, bar, line, verdict
from nntui.views.panel import Body, Grid, Panel
from nntui.views.scatter import Mark
from nntui.views.trend import trend_panel

MOST_LISTED = 50
ENDINGS = {
    "converged": "Every row is on its own side, so the rows are separable.",
    "plateau": "The error stood still. That is not convergence, and it happens on separable "
    "data too.",
    "epoch_limit": "That does not prove that no hyperplane separates the rows: more epochs might "
    "find one.",
}


class PerceptronView(TwoClassView[Training]):
    unit = "update"
    detail_name = "epochs"
    parts = ("score", "update", "errors", "state")
    about = (
        "The perceptron goes through the rows in order and stops at each mistake, ◎: a row whose "
        "score w·x + b does not have the sign of its label y. It adds y·x to w and y to b, which "
        "moves the line towards putting that row right. One pass through the rows is an epoch. "
        "With more than two features, the plot has the score across, so the boundary is at 0."
    )

    def prepare(self) -> None:
        self.updates = Updates(self.fit, self.plane.features, self.run.signs)

    @property
    def count(self) -> int:
        return len(self.updates)

    @property
    def update(self) -> Update:
        return self.updates[self.position]

    @property
    def epochs_done(self) -> int:
        return int(self.updates.ends.searchsorted(self.position + 1, side="right"))

    def heading(self) -> str:
        return self.titled("perceptron")

    def jumps(self) -> tuple[Jump, Jump]:
        ends = self.updates.ends - 1
        fewest = ends[self.model.errors == self.model.errors.min()]
        return Jump("epoch's end", ends.tolist()), Jump("best epoch", fewest.tolist())

    def score_under(self, hyperplane: Hyperplane) -> float:
        return float(hyperplane.scores(self.plane.features[self.update.row]))

    def plot(self) -> Panel:
        update = self.update
        levels = [Level(update.before, 0, "muted", "before")]
        if "update" not in self.hidden:
            levels.append(Level(update.after, 0, "key", "after"))
        return self.hyperplane_plot(levels, [Mark(update.row, "◎", "test", "mistake")])

    def table(self) -> Panel:
        update = self.update
        sign = self.run.signs[update.row]
        names = [*self.dataset.feature_names[:MOST_LISTED], "bias b"]
        steps = [*(sign * self.plane.features[update.row, :MOST_LISTED]), sign]
        before, after = ([*h.weights[:MOST_LISTED], h.bias] for h in (update.before, update.after))

        def draw(width: int, height: int) -> Body:
            rows: list[list[Piece]] = [
                [
                    shortened(name, max(6, width - 25)),
                    number(old),
                    self.part("update", (number(step), "accent")),
                    self.result("update", number(new)),
                ]
                for name, old, step, new in zip(names, before, steps, after, strict=True)
            ]
            return Grid(["", "before", "+ y·x", "after"], rows, "<>>>", 1 + (width > 44))

        cut = f"the first {MOST_LISTED}" * (self.plane.width > MOST_LISTED)
        return Panel("Weights", draw, cut, pinned=1)

    def working(self) -> Panel:
        update = self.update
        (old, old_bias), (new, new_bias) = update.before, update.after
        x, sign = self.plane.features[update.row], self.run.signs[update.row]
        score, later = self.score_under(update.before), self.score_under(update.after)
        why = "on the boundary" if score == 0 else "on the wrong side"
        mended = verdict(sign * later > 0, "right" if sign * later > 0 else "still a mistake")

        def steps(room: int) -> list[Text]:
            sample = line(self.side(sign), f", so y = {signed(sign)}   x = ")
            total = f" + {term(old_bias)} = "
            product = dot_product(old, x, room - len(total + brief(score)) - 10)
            third = (room - 20) // 3
            added = f"{vector(old, third)} {'+' if sign > 0 else '−'} {vector(x, third)} = "
            added *= third > 11 * min(len(x), 2) - 8
            rest = third if added else room - 14
            check = self.part("score", f"{brief(sign * score)} ≤ 0  ", verdict(False, why))
            w, b = self.result("update", vector(new, rest)), self.result("update", brief(new_bias))
            return [
                labelled("sample", sample, vector(x, room - sample.cell_len)),
                labelled(
                    "score", f"w·x + b = {product}{total}", self.result("score", brief(score))
                ),
                labelled("check", "y × score = ", check),
                labelled("update", f"w ← w + y·x = {added}", w),
                labelled("", f"b ← b + y   = {brief(old_bias)} + {term(sign)} = ", b),
                labelled(
                    "after", "its score is ", self.part("update", f"{brief(later)}  ", mended)
                ),
            ]

        passed = f"{counted(update.passed, 'row')} passed before it" * bool(update.passed)
        title = f"Epoch {update.epoch + 1}, mistake {update.number}: row {update.row}"
        return Panel(title, worked(steps), passed)

    def detail(self) -> Panel:
        done, model = self.epochs_done, self.model
        shown = range(done - 1, max(-1, done - 1 - MOST_LISTED), -1)
        top = max(1, int(model.errors.max()))

        def draw(width: int, height: int) -> Body:
            if not done:
                return [line(("The first epoch is still under way.", "muted"))]
            rows: list[list[Piece]] = [
                [
                    str(at + 1),
                    str(model.updates[at]),
                    self.part("errors", str(model.errors[at])),
                    (bar(model.errors[at] / top, width - 32) if model.errors[at] else "", "faint"),
                ]
                for at in shown
            ]
            return Grid(["epoch", "updates", "errors after", ""], rows, ">>><")

        return Panel("Epochs, the latest first", draw, pinned=1)

    def outcome(self) -> Panel:
        if self.position < self.count - 1:
            left = self.model.updates[self.update.epoch] - self.update.number
            state = line(f"Epoch {self.update.epoch + 1} ")
            state += f"has {counted(left, 'more mistake')}." if left else "ends here."
        else:
            stop = verdict(self.model.stopped == "converged", f"{ending(self.model).capitalize()}.")
            state = line(stop, " ", ENDINGS[self.model.stopped])
        length = line(("‖w‖ ", "muted"), self.part("update", number(self.update.after.length)))
        return self.outcome_panel(self.update.after.scores, state, length)

    def trend(self) -> Panel:
        update, chart = self.update, error_chart("Errors after each epoch", self.model)
        now = update.epoch + update.number / self.model.updates[update.epoch]
        return trend_panel(self, chart, self.epochs_done, now)
