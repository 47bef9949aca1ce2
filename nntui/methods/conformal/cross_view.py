"""The cross predictor: each fold's count, and how the counts add up."""

from functools import partial
from itertools import accumulate

from rich.text import Text

from nntui.engine.conformal.explanation import Postulate
from nntui.methods.conformal import pictures, wording
from nntui.methods.conformal.postulates import working_panel
from nntui.methods.conformal.view import ConformalView
from nntui.methods.conformal.walk import Walk
from nntui.plots.chart import Chart, Series
from nntui.text import counted, number
from nntui.views.formulas import fitted
from nntui.views.lines import Piece, badge, bar, line, name_of
from nntui.views.panel import Body, Grid, Panel, Prose, chart_panel
from nntui.views.walk import Slide, Stage

OWN_STAGES, MOST_LISTED = 5, 60  # folds


def sum_of_counts(postulate: Postulate, room: int) -> str:
    counts = [str(fold.count) for fold in postulate.folds]
    return fitted(counts[:MOST_LISTED], "+" if room < 30 else " + ", room, len(counts))


class CrossView(ConformalView):
    detail_name = "folds"
    about = (
        "The training set is split into folds. Each fold's samples, and ◎, are scored against the "
        "other folds, and the counts are added up. The rings are for the whole training set; the "
        f"key k shows each fold's. {wording.CROSS_VALIDITY}"
    )

    def walk(self) -> list[Stage]:
        return CrossWalk(self).stages()

    def point_at(self, label: int | None, row: int | None) -> None:
        """A lesson turns to a fold by one of its rows."""
        super().point_at(label, row)
        if row is not None:
            held = [self.training_position in split.test for split in self.run.predictor.splits]
            self.fold = held.index(True)

    def own_working(self) -> Panel:
        def summed(width: int) -> list[Text]:
            chosen = self.chosen
            total = f" + itself = {chosen.rank}"
            return [
                line(("counts ", "muted"), sum_of_counts(chosen, width - 7 - len(total)), total)
            ]

        panel = working_panel(self, summed, ("the folds' counts", sum_of_counts))
        return panel._replace(note="p = (the counts + 1)/(n + 1)")

    def detail(self) -> Panel:
        folds = self.chosen.folds[:MOST_LISTED]
        sums = [*accumulate(fold.count for fold in folds)]

        def draw(width: int, height: int) -> Body:
            rows: list[list[Piece]] = [
                [
                    str(at),
                    self.part("d", number(fold.different)),
                    self.part("s", number(fold.same)),
                    self.part("score", number(fold.score)),
                    self.part("rank", f"{fold.count} of {fold.total - 1}"),
                    self.result("rank", str(total)),
                    (
                        bar(total / self.chosen.total, width - 50)
                        * (width > 54 and not self.hidden),
                        "accent",
                    ),
                ]
                for at, (fold, total) in enumerate(zip(folds, sums, strict=True), 1)
            ]
            return Grid(["fold", "d", "s", "score", "no higher", "sum", ""], rows, ">>>>>><", None)

        name = name_of(self.dataset, self.chosen.label)
        return Panel(f"As {name}, against the other folds", draw, pinned=1)


class CrossWalk(Walk):
    about = "about "

    def ranking(self) -> list[Stage]:
        own = self.postulate
        folds, first = own.folds, own.folds[0]
        shown = len(folds) if len(folds) <= OWN_STAGES + 1 else OWN_STAGES
        stages = [
            Stage("The folds", str(len(folds)), self.folds),
            Stage("Suppose", badge(self.dataset, own.label, 12), self.suppose, True),
            Stage("First score", number(first.score), self.first_score, True),
        ]
        for at, fold in enumerate(folds[:shown]):
            found = f"{fold.count} of {fold.total - 1}"
            stages.append(Stage(f"Fold {at + 1}", found, partial(self.count, at), True))
        return [*stages, Stage("The sum", f"{own.rank} of {own.total}", self.sum, True)]

    def folds(self) -> Slide:
        count = len(self.postulate.folds)
        sentence = (
            f"To say how sure, split the training samples at random into {count} folds; each in "
            "turn is set aside (hollow) to compare ◎ with, while only the others (solid) count as "
            "neighbours, so every sample gets both jobs."
        )
        return Slide(sentence, self.picture(fold=0))

    def first_score(self) -> Slide:
        return self.score_of(self.postulate.folds[0], 0)

    def count(self, at: int) -> Slide:
        folds = self.postulate.folds
        fold, so_far = folds[at], " + ".join(str(each.count) for each in folds[: at + 1])
        sentence = line(
            f"Against the other folds ◎ scores {number(fold.score)}, and of fold {at + 1}'s own "
            f"{counted(fold.total - 1, 'score')}",
            self.only_label,
            ", found in the same way, ",
            (f"{fold.count:,}", "strong"),
            f" {'is' if fold.count == 1 else 'are'} no higher",
            f": so far {so_far} = {sum(each.count for each in folds[: at + 1])}." if at else ".",
        )
        picture = partial(pictures.among_scores, fold, f"Fold {at + 1}")
        return Slide(
            sentence, picture, [Prose(f"d {number(fold.different)}, s {number(fold.same)}")]
        )

    def sum(self) -> Slide:
        own = self.postulate
        sentence = line(
            f"Add up the counts of all {len(own.folds)} folds, and 1 for ◎ itself: ",
            (f"{sum_of_counts(own, 60)} + 1 = {own.rank:,}", "strong"),
            f" of the {own.total:,} samples are at least as strange as ◎.",
        )
        return Slide(sentence, self.share_picture)

    def prediction_set(self) -> Slide:
        slide = super().prediction_set()
        return slide._replace(detail=[Prose(wording.CROSS_VALIDITY)])

    def share_picture(self) -> Panel:
        own = self.postulate
        at, counts = range(1, len(own.folds) + 1), [fold.count for fold in own.folds]
        sizes = [fold.total - 1 for fold in own.folds]
        series = [
            Series("bars", at, sizes, "faint", "", "the fold's scores", 0.6),
            Series("bars", at, counts, "accent", "", "no higher than ◎'s", 0.6),
        ]
        limits = (0.4, len(at) + 0.6), (0, max(sizes))
        title = f"{own.count} + 1 of {own.total - 1} + 1"
        return chart_panel(Chart(title, "fold", "scores", series, *limits, True, True))
