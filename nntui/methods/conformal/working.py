"""The working for one test sample as blocks, for `explain` and for the report."""

from collections.abc import Sequence

import numpy as np

from nntui.engine.arrays import Ints
from nntui.engine.conformal.explanation import Explanation, FullPostulate, Postulate
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.wording import FORMULAS, certainty, edge_case, nearness, standing
from nntui.methods.shared.typed_points import braced
from nntui.plots.chart import class_role
from nntui.plots.neighbourhood import distance_rings, neighbourhood_chart
from nntui.report.blocks import Block, Charts, Heading, Paragraph, Table
from nntui.report.common import sample_heading, vote_sentence
from nntui.text import brief, counted, number, printable, shortened

MOST_LABELS, MOST_CHANGES, MOST_FOLDS = 5, 5, 10  # whose working is written out
MOST_MARKED = 60  # changed scores, in the picture
EACH_SIDE = 2  # calibration scores shown below the test sample's, and above it


class Working:
    """`labels` are in the order of the postulates, and `rows` number the training samples."""

    def __init__(
        self, explanation: Explanation, labels: Sequence[object], rows: Ints | None = None
    ) -> None:
        self.explanation, self.rows = explanation, rows
        self.names = [shortened(printable(str(label))) for label in labels]
        self.postulates, self.folds = explanation.postulates, explanation.folds
        self._measure = self.postulates[0]._measure  # None where the scores come from a model
        self._is_full = isinstance(self.postulates[0], FullPostulate)
        self._likeliest = sorted(self.postulates, key=lambda each: -each.p_value)[:MOST_LABELS]

    def picture(self) -> list[Block]:
        """Under the label with the largest p-value. A model's scores have no distances to draw."""
        own = self._likeliest[0]
        if own._surroundings is None:
            return []
        chart = neighbourhood_chart(
            self.explanation.neighbourhood,
            own._surroundings.training.labels,
            self.names,
            distance_rings(own.different, own.same, own.nearest_different, own.nearest_same),
            own.rescoring.changed[:MOST_MARKED],
            centre=("◎", f"on_{class_role(own._code)}"),
        )
        caption = (
            f"◎ is the test sample. The rings are its s and d if its label is {self._name(own)}."
        )
        if self.folds:
            caption += " They are for the whole training set; each fold has its own."
        return [Charts([chart], caption)]

    def table(self) -> Table:
        # Under cross each fold has its own scores, which come below.
        header = ["label", *([] if self.folds else self._score_header()), "rank", "p-value"]
        rows = [
            [
                self._name(each),
                *([] if self.folds else self._score_cells(each)),
                f"{each.rank} of {each.total}",
                number(each.p_value, 4),
            ]
            for each in self.postulates
        ]
        return Table(header, rows)

    def each_label(self) -> list[Block]:
        blocks: list[Block] = []
        for each in self.postulates:
            if each in self._likeliest:
                working = self._folds(each) if self.folds else self._working(each)
                blocks += [Heading(f"If its label is {self._name(each)}", minor=True), *working]
        return blocks

    def _score_header(self) -> list[str]:
        if self._measure is None:
            return ["score"]
        return ["d (row)", "s (row)", f"score {FORMULAS.get(self._measure.name, 'f(d, s)')}"]

    def _score_cells(self, each: Postulate) -> list[str]:
        nearest = (each.different, each.nearest_different), (each.same, each.nearest_same)
        return [*(self._distance(*pair) for pair in nearest if self._measure), number(each.score)]

    def legend(self) -> str:
        if self._measure is None:
            text = "A score is the model's for that label: the higher, the more typical."
        else:
            text = (
                "d is the distance to the nearest training sample with a different label, and s "
                "to the nearest with the same label. "
            )
            text += f"{'Training rows' if self.rows is None else 'Rows'} count from 0."
        if self.folds:
            text += " Each fold, and the test sample, are scored against the other folds."
        elif not self._is_full:
            text += " It is ranked among the calibration scores, which never change."
        return (
            text
            + " Each label is ranked only among samples that have it."
            * self.explanation.label_conditional
        )

    def _standing(self, postulate: Postulate) -> str:
        if postulate.total == 1 and self.explanation.tau is None:
            return "No other sample has this label to be ranked among, so it cannot be ruled out."
        return standing(postulate, self.explanation.tau)

    def _working(self, postulate: Postulate) -> list[Block]:
        name, text = self._name(postulate), self._standing(postulate)
        if self._measure and postulate.edge_case:
            text = "{}: {} {}".format(*edge_case(postulate, self._measure, name), text)
        elif self._measure:
            text = f"{nearness(postulate, name)} {text}"
        return self._changes(postulate, text) if self._is_full else self._place(postulate, text)

    def _folds(self, postulate: Postulate) -> list[Block]:
        folds = postulate.folds[:MOST_FOLDS]
        rows = [
            [str(at), *self._score_cells(fold), f"{fold.count} of {fold.total - 1}"]
            for at, fold in enumerate(folds, 1)
        ]
        text = self._standing(postulate)
        if self.explanation.tau is None:
            cut = len(folds) < len(postulate.folds)
            counts = postulate.count if cut else " + ".join(str(fold.count) for fold in folds)
            text += f" p = ({counts} + 1)/{postulate.total}."
        if len(folds) < len(postulate.folds):
            text += f" Here are {len(folds)} of the {len(postulate.folds)} folds."
        return [Paragraph(text), Table(["fold", *self._score_header(), "at most its own"], rows)]

    def _changes(self, postulate: Postulate, text: str) -> list[Block]:
        rescoring = postulate.rescoring
        shown, count = rescoring.changed[:MOST_CHANGES], len(rescoring.changed)
        changes = counted(count, "training score") if count else "no training score"
        changes += f"; here are {len(shown)}" * (count > len(shown))
        rows = [
            [
                self._row(row),
                number(rescoring.before.score[row]),
                number(rescoring.after.score[row]),
                "yes" if rescoring.counted[row] else "no",
            ]
            for row in shown
        ]
        return [
            Paragraph(f"{text} Adding it changes {changes}."),
            *[Table(["row", "score before", "after", "in the rank"], rows)] * bool(rows),
        ]

    def _place(self, postulate: Postulate, text: str) -> list[Block]:
        """The test sample between the calibration scores next to its own."""
        among, count = postulate.among, postulate.count
        order = among.in_order()

        def rows(shown: slice) -> list[list[str]]:
            verdicts = np.where(among.tied, "tie", np.where(among.counted, "yes", "no"))
            return [
                [
                    self._row(among.positions[at]),
                    number(among.scores.score[at], 4),
                    str(verdicts[at]),
                ]
                for at in order[shown]
            ]

        own = ["test sample", number(postulate.score, 4), "itself"]
        table = [
            *rows(np.s_[max(count - EACH_SIDE, 0) : count]),
            own,
            *rows(np.s_[count : count + EACH_SIDE]),
        ]
        return [Paragraph(text), Table(["calibration row", "score", "in the rank"], table)]

    def _name(self, postulate: Postulate) -> str:
        return self.names[postulate._code]

    def _row(self, position: int) -> str:
        return str(position if self.rows is None else self.rows[position])

    def _distance(self, distance: float, position: int | None) -> str:
        return number(distance) + ("" if position is None else f" ({self._row(position)})")


def sample_blocks(run: ConformalRun, at: int, with_picture: bool) -> list[Block]:
    """One test sample of a report."""
    dataset, explanation, epsilon = run.dataset, run.explain(at), run.settings.epsilon
    working = Working(explanation, dataset.class_names, run.split.train)
    kept = braced(working.names[label] for label in explanation.prediction_set(epsilon))
    outcome = vote_sentence(run, int(run.split.test[at]), run.settings.k, int(run.predicted[at]))
    return [
        *[Paragraph(working.legend())] * (at == 0),
        sample_heading(run, at, int(run.split.test[at])),
        Paragraph(
            f"{outcome} The set at ε {brief(epsilon, 6)} is {kept}; {certainty(explanation)}."
        ),
        *(working.picture() if with_picture else []),
        working.table(),
        *working.each_label(),
    ]
