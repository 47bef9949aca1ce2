"""K-NN trials, one test sample at a time."""

from dataclasses import replace
from functools import cache, partial

import numpy as np
from rich.text import Text

from nntui.errors import InputError
from nntui.methods.knn.experiment import KnnRun, Nearby, ScaledTrial
from nntui.methods.knn.report import accuracy_chart
from nntui.methods.shared.neighbourhood import (
    neighbourhood_panel,
    short_names,
    tied_with_voter,
    voters_ring,
)
from nntui.methods.shared.neighbours import LISTED, neighbours_panel
from nntui.methods.shared.typed_panels import typed_outcome, typed_so_far
from nntui.plots.neighbourhood import neighbourhood_chart
from nntui.report.blocks import fraction_first
from nntui.text import brief, counted, number, percent, shortened
from nntui.views.base import Jump, View
from nntui.views.formulas import fitted, labelled, term, vector, worked
from nntui.views.lines import Piece, badge, bar, line, verdict
from nntui.views.panel import Body, Grid, Panel, Prose
from nntui.views.scatter import Mark, Solid, scatter
from nntui.views.trend import trend_panel

MOST_FEATURES = 20
SCALINGS = {"minmax": "(x − min)/range", "zscore": "(x − mean)/sd"}


class KnnView(View):
    run: KnnRun
    unit = "test sample"
    detail_name = "scaling"
    focus_name = "epoch"
    has_neighbourhood = True
    text_width = 45
    more_panels = ("neighbourhood",)
    parts = ("nearest", "distances", "prediction", "scaled", "truth", "accuracy")
    about = (
        "Each epoch splits the rows 80/20 with a new seed, and scales them by the training rows "
        "alone. The K nearest training samples, inside the ring, vote on each test sample "
        "◎. The panel on scaling shows which features decide the distances, with scaling and "
        "without. The result is the mean accuracy over all the epochs."
    )

    def __init__(self, run: KnnRun) -> None:
        super().__init__(run)
        self.k, self.scale = run.settings.k, run.settings.scale
        self.other_scale = "minmax" if self.scale == "none" else "none"
        self.size = len(run.trials[0].split.test)
        self.epoch = -1
        self.go_to(0)

    @property
    def count(self) -> int:
        return self.size * len(self.run.trials)

    def go_to(self, position: int) -> None:
        super().go_to(position)
        epoch, self.sample = divmod(self.position, self.size)
        if epoch != self.epoch:
            self.epoch, self.trial = epoch, self.run.trials[epoch]
            self.scaled = ScaledTrial(self.run, self.trial, self.scale)
            self.plane = replace(self.plane, features=self.scaled.features)
            self._other_scaled = cache(partial(ScaledTrial, self.run, self.trial, self.other_scale))
        self.row = int(self.trial.split.test[self.sample])
        self._near = cache(partial(self.scaled.nearby, self.row, LISTED))

    def move_focus(self, by: int) -> None:
        self.go_to((self.position + by * self.size) % self.count)

    @property
    def near(self) -> Nearby:
        return self._near()

    @property
    def near_otherwise(self) -> Nearby:
        return self._other_scaled().nearby(self.row, self.k)

    def heading(self) -> str:
        return f"{self.k}-NN · epoch {self.epoch + 1} of {len(self.run.trials)}"

    def jumps(self) -> tuple[Jump, Jump]:
        errors = [] if self.dataset.typed_points else np.flatnonzero(~self.run.right).tolist()
        return (
            Jump("error", errors),
            Jump("epoch's end", range(self.size - 1, self.count, self.size)),
        )

    def neighbourhood(self) -> Panel:
        found, secret = self.near.neighbours, {"nearest", "prediction"} & {*self.hidden}
        chart = neighbourhood_chart(
            self.scaled.neighbourhood(self.row),
            self.dataset.labels[self.trial.split.train],
            short_names(self),
            [] if secret else [voters_ring(found, self.k)._replace(role="accent")],
            solid=None if secret else found.positions[0, : self.k],
            tied=tied_with_voter(found, self.k)[: 0 if secret else None],
            zoomed=self.zoomed,
        )
        return neighbourhood_panel(self, chart)

    def plot(self) -> Panel:
        if self.centred:
            return self.neighbourhood()
        secret = {"nearest", "prediction"} & {*self.hidden}
        solid = None if secret else Solid(self.near.voters, "voters")
        marks = [Mark(self.row, "◎", "test", "test")]
        return scatter(self, self.trial.split.train, marks, solid=solid)

    def table(self) -> Panel:
        return neighbours_panel(
            self, self.row, self.trial.split.train, self.near.neighbours, self.k
        )

    def _formula(self, room: int) -> str:
        distance, gaps = self.run.settings.distance, self.near.gaps
        if distance == "cosine":
            return "1 − cos(the angle between them)"
        power = "²" * (distance == "euclidean")
        total = fitted([brief(gap) + power for gap in gaps[:12]], " + ", room - 3, len(gaps))
        return f"√({total})" if power else total

    def working(self) -> Panel:
        near, scaled = self.near, self.scaled
        raw, own, nearest = (
            self.dataset.features[self.row],
            scaled.features[self.row],
            near.voters[0],
        )
        votes = [line(f"{n} for ", badge(self.dataset, label, 12)) for label, n in near.tally]
        vote = self.part("prediction", Text(", ").join(votes[:3]), ", …" * (len(votes) > 3))
        distance = number(near.neighbours.distances[0, 0]), "strong"

        def steps(room: int) -> list[Text]:
            scaling = [labelled("scaling", "none: each feature counts in its own units")]
            if self.scale != "none":
                numbers = f"({brief(raw[0])} − {term(scaled.offset)})/{brief(scaled.spread)}"
                first = (
                    self.part("scaled", brief(own[0])),
                    (", and so on" * (len(raw) > 1), "muted"),
                )
                scaling = [
                    labelled("scaling", f"{SCALINGS[self.scale]} = {numbers} = ", *first),
                    labelled("scaled", self.part("scaled", vector(own, room))),
                ]
            place, formula = vector(scaled.features[nearest], room - 14), self._formula(room - 11)
            return [
                labelled("sample", vector(raw, room)),
                *scaling,
                labelled("nearest", self.part("nearest", f"row {nearest}, at {place}")),
                labelled("distance", self.part("distances", formula, " = ", distance)),
                labelled("vote", vote),
            ]

        title = f"Row {self.row}: sample {self.sample + 1} of this epoch's {self.size}"
        return Panel(title, worked(steps))

    def detail(self) -> Panel:
        def draw(width: int, height: int) -> Body:
            try:
                both = {self.scale: self.near, self.other_scale: self.near_otherwise}
            except InputError as error:
                return Prose(f"With --scale {self.other_scale}, {error}")
            unscaled, scaled = both.pop("none"), both.popitem()[1]
            room = max(2, (width - 34) // 2)
            winners = [
                self.part(
                    "prediction",
                    badge(self.dataset, each.tally[0][0], room + 4),
                )
                for each in (unscaled, scaled)
            ]
            rows: list[list[Piece]] = [[("predicts", "muted"), *winners]]
            for at in np.argsort(-unscaled.shares, kind="stable")[:MOST_FEATURES]:
                shares = [float(each.shares[at]) for each in (unscaled, scaled)]
                cells = [
                    line(f"{percent(s, 0):>4} ", (bar(s, room).ljust(room), "accent"))
                    for s in shares
                ]
                rows.append([shortened(self.dataset.feature_names[at], 16), *cells])
            return Grid(["", "unscaled", "scaled"], rows, "<<<")

        return Panel("Features' shares of the voters' distances", draw, pinned=2)

    @property
    def epochs_done(self) -> int:
        return (self.position + 1) // self.size

    def outcome(self) -> Panel:
        if self.dataset.typed_points:
            winner = badge(self.dataset, self.trial.predicted[self.sample])
            return typed_outcome(self, [line((f"{self.k}-NN predicts  ", "muted"), winner)])
        right, done = bool(self.run.right[self.epoch, self.sample]), self.epochs_done
        truth = badge(self.dataset, self.dataset.labels[self.row])
        judged = verdict(right, f"{self.k}-NN is {'right' if right else 'wrong'}")
        accuracy = fraction_first(self.run.accuracy_so_far(self.epoch, self.sample + 1))
        lines = [
            line(("True label  ", "muted"), self.part("truth", truth, "  ", judged)),
            line(("Accuracy in this epoch so far  ", "muted"), self.result("accuracy", accuracy)),
        ]
        if done:
            mean = self.result("accuracy", number(self.run.mean_accuracy(done), 4))
            lines.append(
                line((f"Mean accuracy of {counted(done, 'epoch')}".ljust(31), "muted"), mean)
            )
        return Panel("Outcome", lines)

    def trend(self) -> Panel:
        if self.dataset.typed_points:
            return typed_so_far(self, self.trial.predicted)
        chart = accuracy_chart("Accuracy of each epoch", self.run)
        chart = chart._replace(series=[each for each in chart.series if each.kind == "points"])
        return trend_panel(self, chart, self.epochs_done, self.epoch + 1)
