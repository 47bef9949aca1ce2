"""The working for one test sample, able to display itself."""

from dataclasses import dataclass

from nntui.engine.conformal.explanation import Explanation, Postulate
from nntui.engine.measures import Measure
from nntui.methods.conformal.wording import FORMULAS, certainty, edge_case, nearness, standing
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.report.shown import Shown
from nntui.text import counted, number, printable, shortened

MOST_LABELS, MOST_CHANGES = 5, 5  # whose working is written out


@dataclass(frozen=True, eq=False, repr=False)
class ShownExplanation(Shown, Explanation):
    _measure: Measure

    def blocks(self) -> list[Block]:
        score = f"score {FORMULAS[self._measure.name]}"
        rows = [
            [
                _name(each),
                _distance(each.different, each.nearest_different),
                _distance(each.same, each.nearest_same),
                number(each.score),
                f"{each.rank} of {each.total}",
                number(each.p_value, 4),
            ]
            for each in self.postulates
        ]
        blocks: list[Block] = [
            Heading(f"One test sample: {certainty(self)}"),
            Table(["label", "d (row)", "s (row)", score, "rank", "p-value"], rows),
            Paragraph(
                "d is the distance to the nearest training sample of a different class, and s to "
                "the nearest of the same class. Training rows count from 0."
            ),
        ]
        likeliest = sorted(self.postulates, key=lambda each: -each.p_value)[:MOST_LABELS]
        for each in self.postulates:
            blocks += self._working(each) if each in likeliest else []
        return blocks

    def _working(self, postulate: Postulate) -> list[Block]:
        name, rescoring = _name(postulate), postulate.rescoring
        where = nearness(postulate, name)
        if postulate.edge_case:
            where = "{}: {}".format(*edge_case(postulate, self._measure, name))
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
            Heading(f"If its label is {name}"),
            Paragraph(f"{where} {standing(postulate, self.tau)} Adding it changes {changes}."),
            *[Table(["row", "score before", "after", "in the rank"], rows)] * bool(rows),
        ]


def _name(postulate: Postulate) -> str:
    return shortened(printable(str(postulate.label)))


def _distance(distance: float, row: int | None) -> str:
    return number(distance) + ("" if row is None else f" ({row})")
