"""K-NN trials, one test sample at a time."""

from dataclasses import replace

import numpy as np
from rich.text import Text

from nntui.errors import InputError
from nntui.experiments.knn import KnnRun, Neighbourhood, ScaledTrial
from nntui.report.blocks import fraction_first
from nntui.report.knn import accuracy_chart
from nntui.text import brief, counted, number, percent, shortened
from nntui.views.base import Fact, Facts, Jump, View
from nntui.views.formulas import LABEL_WIDTH, fitted, labelled, term, vector
from nntui.views.lines import Panel, Piece, badge, bar, chart_panel, columns, line, verdict, wrap
from nntui.views.neighbours import LISTED, neighbours_panel
from nntui.views.scatter import Mark, Solid, scatter

MOST_FEATURES = 20
SCALINGS = {"minmax": "(x − min)/range", "zscore": "(x − mean)/sd"}


class KnnView(View):
    run: KnnRun
    unit = "test sample"
    detail_name = "scaling"
    focus_name = "epoch"
    parts = ("nearest", "distances", "prediction", "scaled", "truth", "accuracy")
    about = (
        "Each epoch splits the rows 80/20 with a new seed, and scales them by the training rows "
        "alone. The K nearest training samples, solid in the plot, vote on each test sample "
        "◎. The panel on scaling shows which features decide the distances, with scaling and "
        "without. The result is the mean accuracy over all the epochs."
    )

    def __init__(self, run: KnnRun) -> None:
        super().__init__(run)
        self.k, self.scale = run.settings.k, run.settings.scale
        self.other_scale = "minmax" if self.scale == "none" else "none"
        self.size: int = run.right.shape[1]
        self.epoch = -1
        self.go_to(0)

    @property
    def count(self) -> int:
        return self.run.right.size

    def go_to(self, position: int) -> None:
        super().go_to(position)
        epoch, self.sample = divmod(self.position, self.size)
        if epoch != self.epoch:
            self.epoch, self.trial = epoch, self.run.trials[epoch]
            self.scaled = ScaledTrial(self.run, self.trial, self.scale)
            self.plane = replace(self.plane, features=self.scaled.features)
            self._other_scaled: ScaledTrial | None = None
        self.row = int(self.trial.split.test[self.sample])
        self._near: Neighbourhood | None = None

    def move_focus(self, by: int) -> None:
        self.go_to((self.position + by * self.size) % self.count)

    @property
    def near(self) -> Neighbourhood:
        self._near = self._near or self.scaled.neighbourhood(self.row, LISTED)
        return self._near

    @property
    def near_otherwise(self) -> Neighbourhood:
        self._other_scaled = self._other_scaled or ScaledTrial(
            self.run, self.trial, self.other_scale
        )
        return self._other_scaled.neighbourhood(self.row, self.k)

    def heading(self) -> str:
        return f"{self.k}-NN · epoch {self.epoch + 1} of {len(self.run.trials)}"

    def jumps(self) -> tuple[Jump, Jump]:
        return (
            Jump("error", np.flatnonzero(~self.run.right).tolist()),
            Jump("epoch's end", range(self.size - 1, self.count, self.size)),
        )

    def plot(self) -> Panel:
        secret = {"nearest", "prediction"} & {*self.hidden}
        solid = None if secret else Solid(self.near.voters, "voters")
        marks = [Mark(self.row, "◎", "test", "test")]
        return scatter(self, self.trial.split.train, marks, solid=solid)

    def table(self) -> Panel:
        return neighbours_panel(
            self, self.row, self.trial.split.train, self.near.neighbours, self.k
        )

    def _distance_formula(self, room: int) -> str:
        distance, gaps = self.run.settings.distance, self.near.gaps
        if distance == "cosine":
            return "1 − cos(the angle between them)"
        power = "²" * (distance == "euclidean")
        total = fitted([brief(gap) + power for gap in gaps[:12]], " + ", room - 3, len(gaps))
        return f"√({total})" if power else total

    def working(self) -> Panel:
        raw, scaled = self.dataset.features[self.row], self.scaled.features[self.row]
        offset, spread = self.scaled.offset, self.scaled.spread
        tally = self.near.tally
        votes = Text(", ").join(
            line(f"{n} for ", badge(self.dataset, label, 12)) for label, n in tally[:3]
        )

        def draw(width: int, height: int) -> list[Text]:
            room = width - LABEL_WIDTH
            lines = [labelled("sample", vector(raw, room))]
            if self.scale == "none":
                lines.append(labelled("scaling", "none: each feature counts in its own units"))
            else:
                numbers = f"({brief(raw[0])} − {term(offset)})/{brief(spread)}"
                first = f"{SCALINGS[self.scale]} = {numbers} = "
                lines += [
                    labelled(
                        "scaling",
                        first,
                        self.part("scaled", brief(scaled[0])),
                        (", and so on" * (len(raw) > 1), "muted"),
                    ),
                    labelled("scaled", self.part("scaled", vector(scaled, room))),
                ]
            nearest = line(
                f"row {self.near.voters[0]}, at ",
                vector(self.scaled.features[self.near.voters[0]], room - 14),
            )
            distance = line(
                self._distance_formula(room - 11),
                " = ",
                (number(self.near.neighbours.distances[0, 0]), "strong"),
            )
            return [
                *lines,
                labelled("nearest", self.part("nearest", nearest)),
                labelled("distance", self.part("distances", distance)),
                labelled("vote", self.part("prediction", votes, ", …" * (len(tally) > 3))),
            ]

        return Panel(
            f"Row {self.row}: test sample {self.sample + 1} of this epoch's {self.size}", draw
        )

    def detail(self) -> Panel:
        def draw(width: int, height: int) -> list[Text]:
            try:
                both = {self.scale: self.near, self.other_scale: self.near_otherwise}
            except InputError as error:
                return wrap(f"With --scale {self.other_scale}, {error}", width)
            unscaled, scaled = both.pop("none"), both.popitem()[1]
            room = max(2, (width - 34) // 2)
            winners = [
                self.part(
                    "prediction",
                    badge(self.dataset, each.tally[0][0], room + 4),
                )
                for each in (unscaled, scaled)
            ]
            rows: list[list[Piece]] = [
                ["", "unscaled", "scaled"],
                [("predicts", "muted"), *winners],
            ]
            for at in np.argsort(-unscaled.shares, kind="stable")[:MOST_FEATURES]:
                shares = [float(each.shares[at]) for each in (unscaled, scaled)]
                cells = [
                    line(f"{percent(s, 0):>4} ", (bar(s, room).ljust(room), "accent"))
                    for s in shares
                ]
                rows.append([shortened(self.dataset.feature_names[at], 16), *cells])
            return columns(rows, "<<<")

        return Panel("Each feature's share of the distances to the voters", draw, pinned=2)

    @property
    def epochs_done(self) -> int:
        return (self.position + 1) // self.size

    def outcome(self) -> Panel:
        right, done = bool(self.run.right[self.epoch, self.sample]), self.epochs_done
        truth = badge(self.dataset, self.dataset.labels[self.row])
        judged = verdict(right, f"{self.k}-NN is {'right' if right else 'wrong'}")
        accuracy = fraction_first(self.run.accuracy_so_far(self.epoch, self.sample + 1))
        lines = [
            line(("True label  ", "muted"), self.part("truth", truth, "  ", judged)),
            line(
                ("Accuracy in this epoch so far  ", "muted"),
                self.part("accuracy", (accuracy, "strong")),
            ),
        ]
        if done:
            mean = self.part("accuracy", (number(self.run.mean_accuracy(done), 4), "strong"))
            lines.append(
                line((f"Mean accuracy of {counted(done, 'epoch')}".ljust(31), "muted"), mean)
            )
        return Panel("Outcome", lambda width, height: lines)

    def trend(self) -> Panel:
        return chart_panel(accuracy_chart("Accuracy of each epoch", self.run, self.epochs_done))

    def facts(self) -> Facts:
        run, names = self.run, self.dataset.class_names
        raw, (offset, spread) = (
            float(self.dataset.features[self.row, 0]),
            (self.scaled.offset, self.scaled.spread),
        )
        tally = self.near.tally
        vote_slips = [(names[label], f"{names[label]} has {n} of the votes.") for label, n in tally]
        scale_slips = [
            (raw - offset, "Now divide by the spread."),
            (raw / spread, "Subtract first, then divide."),
            (raw / ((offset + spread) or 1), "Subtract the minimum, and divide by the range."),
        ]
        unseen = ("nearest", "distances", "prediction")
        return {
            **super().facts(),
            "n_train": lambda: Fact(len(self.trial.split.train)),
            "n_test": lambda: Fact(self.size),
            "test_row": lambda: Fact(self.row),
            "first_scaled": lambda: Fact(
                float(self.scaled.features[self.row, 0]), ("scaled", *unseen), scale_slips
            ),
            "nearest_row": lambda: Fact(int(self.near.voters[0]), unseen),
            "nearest_distance": lambda: Fact(float(self.near.neighbours.distances[0, 0]), unseen),
            "prediction": lambda: Fact(
                names[tally[0][0]], ("prediction", "truth", "accuracy"), vote_slips, names
            ),
            "truth": lambda: Fact(names[self.dataset.labels[self.row]], ("truth",), choices=names),
            "largest_share": lambda: Fact(float(self.near.shares.max())),
            "accuracy": lambda: Fact(self.trial.accuracy, ("accuracy",)),
            "mean_accuracy": lambda: Fact(run.accuracy.value, ("accuracy",)),
            "least_accuracy": lambda: Fact(float(run.accuracies.min())),
            "most_accuracy": lambda: Fact(float(run.accuracies.max())),
        }


VIEW = KnnView
