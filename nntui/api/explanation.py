"""The working for one test sample, able to display itself."""

from dataclasses import dataclass

import numpy as np

from nntui.engine.conformal.explanation import Explanation, FullPostulate, Postulate
from nntui.engine.measures import Measure
from nntui.methods.conformal.wording import FORMULAS, certainty, edge_case, nearness, standing
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.report.shown import Shown
from nntui.text import counted, number, printable, shortened

MOST_LABELS, MOST_CHANGES, MOST_FOLDS = 5, 5, 10  # whose working is written out
EACH_SIDE = 2  # calibration scores shown below the test sample's, and above it


@dataclass(frozen=True, eq=False, repr=False)
class ShownExplanation(Shown, Explanation):
    @property
    def _measure(self) -> Measure | None:
        """None where the scores come from a model."""
        return self.postulates[0]._measure

    @property
    def _is_full(self) -> bool:
        return isinstance(self.postulates[0], FullPostulate)

    def blocks(self) -> list[Block]:
        # Under cross each fold has its own scores, which come below.
        header = ["label", *([] if self.folds else self._score_header()), "rank", "p-value"]
        rows = [
            [
                _name(each),
                *([] if self.folds else self._score_cells(each)),
                f"{each.rank} of {each.total}",
                number(each.p_value, 4),
            ]
            for each in self.postulates
        ]
        blocks: list[Block] = [
            Heading(f"One test sample: {certainty(self)}"),
            Table(header, rows),
            Paragraph(self._legend()),
        ]
        likeliest = sorted(self.postulates, key=lambda each: -each.p_value)[:MOST_LABELS]
        for each in self.postulates:
            if each in likeliest:
                working = self._folds(each) if self.folds else self._working(each)
                blocks += [Heading(f"If its label is {_name(each)}"), *working]
        return blocks

    def _score_header(self) -> list[str]:
        if self._measure is None:
            return ["score"]
        return ["d (row)", "s (row)", f"score {FORMULAS.get(self._measure.name, 'f(d, s)')}"]

    def _score_cells(self, each: Postulate) -> list[str]:
        nearest = (each.different, each.nearest_different), (each.same, each.nearest_same)
        return [*(_distance(*pair) for pair in nearest if self._measure), number(each.score)]

    def _legend(self) -> str:
        if self._measure is None:
            text = "A score is the model's for that label: the higher, the more typical."
        else:
            text = (
                "d is the distance to the nearest training sample of a different class, and s to "
                "the nearest of the same class. Training rows count from 0."
            )
        if self.folds:
            text += " Each fold, and the test sample, are scored against the other folds."
        elif not self._is_full:
            text += " It is ranked among the calibration scores, which never change."
        return (
            text + " Each label is ranked only among samples that have it." * self.label_conditional
        )

    def _standing(self, postulate: Postulate) -> str:
        if postulate.total == 1 and self.tau is None:
            return "No other sample has this label to be ranked among, so it cannot be ruled out."
        return standing(postulate, self.tau)

    def _working(self, postulate: Postulate) -> list[Block]:
        name, text = _name(postulate), self._standing(postulate)
        if self._measure and postulate.edge_case:
            text = "{}: {} {}".format(*edge_case(postulate, self._measure, name), text)
        elif self._measure:
            text = f"{nearness(postulate, name)} {text}"
        return _changes(postulate, text) if self._is_full else _place(postulate, text)

    def _folds(self, postulate: Postulate) -> list[Block]:
        folds = postulate.folds[:MOST_FOLDS]
        rows = [
            [str(at), *self._score_cells(fold), f"{fold.count} of {fold.total - 1}"]
            for at, fold in enumerate(folds, 1)
        ]
        text = self._standing(postulate)
        if self.tau is None:
            cut = len(folds) < len(postulate.folds)
            counts = postulate.count if cut else " + ".join(str(fold.count) for fold in folds)
            text += f" p = ({counts} + 1)/{postulate.total}."
        if len(folds) < len(postulate.folds):
            text += f" Here are {len(folds)} of the {len(postulate.folds)} folds."
        return [Paragraph(text), Table(["fold", *self._score_header(), "at most its own"], rows)]


def _changes(postulate: Postulate, text: str) -> list[Block]:
    rescoring = postulate.rescoring
    shown, count = rescoring.changed[:MOST_CHANGES], len(rescoring.changed)
    changes = counted(count, "training score") if count else "no training score"
    changes += f"; here are {len(shown)}" * (count > len(shown))
    rows = [
        [
            str(row),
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


def _place(postulate: Postulate, text: str) -> list[Block]:
    """The test sample between the calibration scores next to its own."""
    among, count = postulate.among, postulate.count
    order = among.in_order()

    def rows(shown: slice) -> list[list[str]]:
        verdicts = np.where(among.tied, "tie", np.where(among.counted, "yes", "no"))
        return [
            [str(among.positions[at]), number(among.scores.score[at], 4), str(verdicts[at])]
            for at in order[shown]
        ]

    own = ["test sample", number(postulate.score, 4), "itself"]
    table = [
        *rows(np.s_[max(count - EACH_SIDE, 0) : count]),
        own,
        *rows(np.s_[count : count + EACH_SIDE]),
    ]
    return [Paragraph(text), Table(["calibration row", "score", "in the rank"], table)]


def _name(postulate: Postulate) -> str:
    return shortened(printable(str(postulate.label)))


def _distance(distance: float, row: int | None) -> str:
    return number(distance) + ("" if row is None else f" ({row})")
