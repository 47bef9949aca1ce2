"""k-means: the start, then assigning and updating in turn."""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from rich.text import Text

from nntui.engine.arrays import Floats
from nntui.methods.kmeans.experiment import KMeansRun, Stage, commonest
from nntui.methods.kmeans.report import OBJECTIVES, cluster_name, reassigned_chart
from nntui.plots.chart import Series, class_role, class_shape
from nntui.report.blocks import fraction_first
from nntui.text import brief, number, percent
from nntui.views.base import Jump, View
from nntui.views.formulas import fitted, hanging, labelled, term, vector, worked
from nntui.views.lines import Piece, line, name_of, verdict
from nntui.views.panel import Body, Grid, Panel, Prose
from nntui.views.scatter import NUMBERED, Mark, scatter
from nntui.views.trend import trend_panel

MIDDLES = {
    "euclidean": "the mean of its samples",
    "manhattan": "the median of its samples, feature by feature",
    "cosine": "its samples' mean, stretched to length 1",
}
STARTS = {
    "random": "The centres start on rows drawn at random.",
    "k-means++": "k-means++ draws the first centre at random, and favours far rows for the others.",
}
MOST_TRAILS, MOST_LISTED = 26, 4


def cluster_badge(cluster: int) -> Text:
    return line((f"{class_shape(cluster)} {cluster_name(cluster)}", class_role(cluster)))


class KMeansView(View):
    run: KMeansRun
    unit = "step"
    detail_name = "labels"
    text_width = 45
    parts = ("cluster", "centres", "objective", "reassigned", "purity", "state")
    about = (
        "k-means never sees the labels. An assign step gives each sample to its nearest centre, "
        "and an update step moves each centre, shown as a letter with its trail, to the middle of "
        "its samples. Neither can raise the objective. It stops when no assignment changes. The "
        "best start is shown first; ↑ and ↓ show the others."
    )

    def __init__(self, run: KMeansRun) -> None:
        super().__init__(run)
        self.k, self.distance = run.settings.k, run.settings.distance
        self.focus_name = "start" * (len(run.starts) > 1)
        self.plane = replace(self.plane, features=run.samples.rows)
        self.start, self.start_number = run.best, run.best_start
        self._stage = lru_cache(1)(lambda start, epoch: run.stage(run.starts[start], epoch))

    @property
    def count(self) -> int:
        """The start, then each epoch's assignment and update. The last epoch has no update."""
        return 2 * len(self.start.reassigned)

    @property
    def epoch(self) -> int:
        return max(0, self.position - 1) // 2

    @property
    def assigning(self) -> bool:
        return self.position % 2 == 1

    @property
    def trails(self) -> Floats:
        """Shape (places so far, k, features)."""
        return self.start.centres[: self.position // 2 + 1]

    @property
    def stage(self) -> Stage:
        return self._stage(self.start_number, self.epoch)

    @property
    def costs(self) -> Floats:
        return self.stage.costs if self.assigning else self.stage.updated_costs

    @property
    def objective(self) -> float:
        return float(self.costs.sum())

    @property
    def row(self) -> int:
        """The sample whose assignment is worked."""
        return self.stage.costliest

    @property
    def marks_a_row(self) -> bool:
        return self.assigning and len(self.stage.changed) > 0

    @property
    def focus(self) -> int | None:
        return None if self.start is self.run.best else self.start_number

    def focus_on(self, index: int) -> None:
        self.start_number = self._among(index, len(self.run.starts))
        self.start = self.run.starts[self.start_number]

    def move_focus(self, by: int) -> None:
        at_end = self.position == self.count - 1
        self.focus_on((self.start_number + by) % len(self.run.starts))
        self.go_to(self.count if at_end else self.position)

    def heading(self) -> str:
        which = f"start {self.start_number + 1}" + ", the best" * (self.start is self.run.best)
        return " · ".join([f"{self.k}-means", *[which] * bool(self.focus_name)])

    def jumps(self) -> tuple[Jump, Jump]:
        return Jump("assign", range(1, self.count, 2)), Jump("update", range(2, self.count, 2))

    def plot(self) -> Panel:
        trails = self.trails[:-1] if "centres" in self.hidden and self.position > 1 else self.trails
        places = self.plane.project(trails.reshape(-1, self.plane.width)).reshape(-1, self.k, 2)
        across, up = places[..., 0].T, places[..., 1].T
        lines = [Series("line", across[at], up[at], "strong") for at in range(self.k)]
        letters = [
            Series("marks", [x], [y], f"on_{class_role(at)}", cluster_name(at)[-1])
            for at, (x, y) in enumerate(places[-1])
        ]
        key = Series("marks", [], [], "test", "A", "centre")
        rows = np.arange(len(self.dataset))
        ungrouped = not self.position or "cluster" in self.hidden
        groups = np.full(len(rows), -1) if ungrouped else self.stage.clusters
        marks = [Mark(self.row, "◎", "test", "worked")] * self.marks_a_row
        trailing = lines[: MOST_TRAILS * (len(places) > 1)]
        behind, above = (trailing, []) if len(rows) <= NUMBERED else ([], trailing)
        return scatter(self, rows, marks, behind, [*above, *letters, key], groups)

    def table(self) -> Panel:
        sizes = self.stage.sizes if self.position else [""] * self.k

        def draw(width: int, height: int) -> Body:
            rows: list[list[Piece]] = [
                [
                    cluster_badge(at),
                    self.part("cluster", str(size)),
                    self.part("centres", vector(centre, width - 11)),
                ]
                for at, (size, centre) in enumerate(zip(sizes, self.trails[-1], strict=True))
            ]
            return Grid(["", "size", "centre"], rows, "<><")

        return Panel("Clusters", draw, pinned=1)

    def working(self) -> Panel:
        if self.position == 0:
            text = f"{STARTS[self.run.settings.init]} Next, each sample joins its nearest centre."
            return Panel("Start", Prose(text))
        what, lines = ("assign", self._assigning) if self.assigning else ("update", self._updating)
        return Panel(f"Epoch {self.epoch + 1}: {what}", worked(lines))

    def _assigning(self, room: int) -> list[Text]:
        stage, row = self.stage, self.row
        distances = self.run.distances(row, self.trails[-1])
        nearest = np.sort(np.argsort(distances, kind="stable")[:MOST_LISTED])
        listed = [line("to ", cluster_badge(at), f" {number(distances[at])}   ") for at in nearest]
        own = int(stage.clusters[row])
        old = own if stage.previous is None else int(stage.previous[row])
        move = "it stays in " if old == own and self.epoch else "it joins "
        leaves = line(", and leaves ", cluster_badge(old)) if old != own else ""
        changed = self.result("reassigned", f"{len(stage.changed):,}")
        place = vector(self.plane.features[row], room - 16)
        lines = [
            labelled("rule", "each sample joins its nearest centre; in a tie, the first"),
            labelled("such as", "◎ " * self.marks_a_row, f"row {row}, at {place}"),
            labelled("distance", self.part("cluster", *listed)),
            labelled("so", self.part("cluster", move, cluster_badge(own), leaves)),
            labelled("in all", changed, f" of {len(stage.clusters):,} samples have a new cluster"),
        ]
        for rescued in stage.rescued[:1]:
            takes = f" had no sample, so it takes row {rescued}, the worst served"
            lines.append(labelled("empty", cluster_badge(int(stage.clusters[rescued])), takes))
        return lines

    def _updating(self, room: int) -> list[Text]:
        old, new = self.trails[-2:]
        own = self.plane.features[self.stage.clusters == 0, 0]
        values = [term(value) for value in own[:12]]
        formulas = {
            "euclidean": f"({fitted(values, ' + ', room - 36, len(own))})/{len(own)}",
            "manhattan": f"median({fitted(values, ', ', room - 38, len(own))})",
            "cosine": f"({fitted(values, ' + ', room - 44, len(own))})/‖their sum‖",
        }
        first = self.part("centres", formulas[self.distance], " = ", (brief(new[0, 0]), "strong"))
        half = (room - 8) // 2
        moves = [
            labelled(
                "moves" * (at == 0),
                cluster_badge(at),
                f" {vector(old[at], half)} → ",
                self.result("centres", vector(new[at], half)),
            )
            for at in range(self.k)
        ]
        return [
            labelled("rule", f"each centre moves to {MIDDLES[self.distance]}"),
            labelled("such as", cluster_badge(0), "'s first value: ", first),
            *moves,
        ]

    def detail(self) -> Panel:
        def draw(width: int, height: int) -> Body:
            if self.position == 0:
                return [line(("No sample has a cluster yet.", "muted"))]
            rows: list[list[Piece]] = []
            for at, own in enumerate(self.run.label_counts(self.stage.clusters)):
                labels = commonest(own, max(1, width // 24))
                shares = [f"{percent(s):>6} {name_of(self.dataset, k, 12)}" for k, s in labels]
                rows.append([cluster_badge(at), str(own.sum()), "  ".join(shares)])
            return Grid(["", "size", "labels, the commonest first"], rows, "<><")

        return Panel("The labels within each cluster", draw, "k-means never sees them", 1)

    def _state(self) -> Text:
        if self.position < self.count - 1:
            following = "move the centres" if self.assigning else "assign the samples"
            return line(f"Next: {following}.")
        if not self.start.converged:
            return verdict(False, "Still moving at the limit of epochs.")
        stuck = self.start.objective > self.run.best.objective * (1 + 1e-9)
        better = f" But it is stuck: another start reaches {number(self.run.best.objective)}."
        return line(
            verdict(True, "No assignment changed, so it stops."), (better * stuck, "warning")
        )

    def outcome(self) -> Panel:
        state = self.part("state", self._state())
        if not self.position:
            return Panel("Outcome", state)
        objective = self.result("objective", number(self.objective))
        purity = self.part("purity", fraction_first(self.run.purity(self.stage.clusters)))
        lines = [
            labelled("Objective", objective, (f"  {OBJECTIVES[self.distance]}", "muted")),
            labelled("Purity", purity, ("  have their cluster's commonest label", "muted")),
        ]

        def draw(width: int, height: int) -> Body:
            return [*(row for each in lines for row in hanging(each, width)), Prose(state)]

        return Panel("Outcome", draw)

    def trend(self) -> Panel:
        title, done = "Reassignments after the first epoch", (self.position + 1) // 2
        chart = reassigned_chart(title, self.start)
        chart = chart._replace(x_limits=(0.5, len(self.start.reassigned) + 0.5))
        return trend_panel(self, chart, done, self.epoch + 1)
