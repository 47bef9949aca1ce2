"""The right working and a mistaken one side by side."""

import numpy as np
from rich.text import Text

from nntui.assignment.setups import Setup
from nntui.datasets import Dataset
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.differences import Differences, LabelWorking, Recount, Side
from nntui.diagnosis.mistakes import MISTAKES, Stack, ids, in_order
from nntui.diagnosis.program import CARRIED, EPSILON
from nntui.diagnosis.wording import lesson_command, what_code_does
from nntui.diagnosis.working import Working
from nntui.plots.chart import Chart, Series
from nntui.report.blocks import both, fraction
from nntui.text import counted, number
from nntui.views.lines import Piece, badge, clickable, line
from nntui.views.panel import Body, Grid, Panel, Prose, chart_panel, prose

MOST_RECOUNTS = 200


def _title(stack: Stack) -> str:
    return " + ".join(ids(stack)).replace("_", " ")


def shown_mistakes(dataset: Dataset, setup: Setup) -> list[Mistake]:
    """Without those that take a second data set to show."""
    return [
        each
        for each in MISTAKES
        if each.concerns(dataset) and each.suits(setup.method) and each.rule not in CARRIED
    ]


class MistakesView:
    """One test sample under one entry of the catalogue, which a diagnosis may head."""

    def __init__(self, dataset: Dataset, setup: Setup, position: int, first: Stack | None) -> None:
        singles = [frozenset([each]) for each in shown_mistakes(dataset, setup)]
        self.stacks = [first, *singles] if first and first not in singles else singles
        self.dataset, self.working, self.position = dataset, Working(dataset, setup), position
        self.choose(self.stacks.index(first) if first else 0)

    def choose(self, index: int) -> None:
        index %= len(self.stacks)
        self.differences, self.index = Differences(self.working, self.stacks[index]), index
        self.go_to(self.position)

    def go_to(self, position: int) -> None:
        self.position = min(max(position, 0), self.differences.count - 1)

    def titles(self) -> list[str]:
        return [_title(stack) for stack in self.stacks]

    def description(self) -> Panel:
        stack = self.stacks[self.index]
        remedies = " ".join(mistake.remedy for mistake in in_order(stack))
        text = prose(
            f"Mistake {self.index + 1} of {len(self.stacks)}: {_title(stack)}",
            line(("Code that ", "strong"), (f"{what_code_does(stack)}.", "strong")),
            line((remedies, "muted")),
        )
        return text._replace(note=lesson_command(in_order(stack)[0]))

    def side(self, mistaken: bool) -> Panel:
        pair = self.differences.right, self.differences.mistaken
        own, other = pair[mistaken], pair[not mistaken]
        role, at = "callout" if mistaken else "good", self.position

        def marked(text: str, others: str) -> Piece:
            return text if text == others else (text, role)

        def draw(width: int, height: int) -> Body:
            roomy = width >= 46
            rows = [
                [badge(self.dataset, label, 10 * roomy), *map(marked, _cells(mine), _cells(theirs))]
                for label, (mine, theirs) in enumerate(
                    zip(own.lines(at), other.lines(at), strict=True)
                )
            ]
            header = ["", "d", "s", "score", "share", "p", ""]
            table = Grid(header, rows, "<>>>>><", gap=None)
            facts = [
                [(name, "muted"), marked(text, others)]
                for (name, text), (_, others) in zip(
                    self._facts(own), self._facts(other), strict=True
                )
            ]
            return [table, line(), Grid((), facts, "<<", gap=1)]

        name = "✗ With the mistake" if mistaken else "✓ Right"
        note = "" if mistaken else "+ goes into the average"
        return Panel(f"{name}: row {own.parts.split.test[at]}", draw, note)

    def _facts(self, side: Side) -> list[tuple[str, str]]:
        at, names = self.position, (*self.dataset.class_names, "no label")
        counted_as = "an error" if side.errors[at] else "no error"
        return [
            (
                f"{self.working.setup.method.k}-NN says",
                f"{names[side.predicted[at]]}: {counted_as}",
            ),
            ("compared with", names[side.answers[at]]),
            ("total errors", both(side.error_rate)),
            ("avg false p", both(side.false_p_value)),
        ]

    def effect(self) -> Panel:
        differences, at = self.differences, self.position
        affected, recounts = differences.anywhere, differences.recounts(at)

        def mark(sample: int) -> Text:
            glyph, role = ("◆", "warning") if sample in affected else ("·", "muted")
            return clickable(
                line((glyph, "test" if sample == at else role)), f"step({sample - at})"
            )

        def strip(width: int) -> Text:
            first = max(0, min(at - width // 2, differences.count - width))
            return line(*map(mark, range(first, min(first + width, differences.count))))

        def draw(width: int, height: int) -> Body:
            sentence = Prose(self._sentence(len(recounts)))
            if not recounts:
                return [strip(width), sentence]
            header = ["supposing", "row", "right score", "mistaken", "in the rank?"]
            table = Grid(header, [*map(self._recount, recounts[:MOST_RECOUNTS])], "<>>><")
            roomy = height >= 3 + min(len(recounts), 3)  # otherwise the table alone says it
            return [strip(width), *[sentence] * roomy, table]

        title = f"It changes {len(affected)} of {counted(differences.count, 'test sample')}"
        return Panel(title, draw)

    def chart(self) -> Panel:
        differences, at = self.differences, self.position
        right, mistaken = differences.right.p_values, differences.mistaken.p_values
        if not differences.same_split:
            return prose("All p-values", line(("Other rows are tested, so none pair up.", "muted")))
        change = mistaken - right
        samples, changed = np.asarray(np.indices(change.shape)[0]) + 1, change != 0
        series = [
            Series("points", samples[~changed], change[~changed], "muted", "·", "the same"),
            Series("points", samples[changed], change[changed], "warning", "◆", "changed"),
            Series("marks", samples[at], change[at], "test", "◎", "this sample"),
        ]
        chart = Chart("All p-values", "test sample", "mistaken − right", series, whole_x=True)
        return chart_panel(chart)

    def _recount(self, each: Recount) -> list[Piece]:
        counts = "should be, but is not" if each.belongs else "is, but should not be"
        scores = (
            number(each.right),
            (number(each.mistaken), "callout" * (each.right != each.mistaken)),
        )
        return [badge(self.dataset, each.label), str(each.row), *scores, counts]

    def _sentence(self, recounts: int) -> str:
        differences = self.differences
        right, mistaken = differences.right, differences.mistaken
        if not differences.same_split:
            sizes = [f"{len(s.parts.labels)} and {len(s.ranks)}" for s in (mistaken, right)]
            return (
                f"The split itself changes, so other rows are tested. It has {sizes[0]} training "
                f"and test samples, where the right one has {sizes[1]}."
            )
        if any(mistake.rule in CARRIED for mistake in mistaken.stack):
            return "It brings in the previous data set's result, which this screen leaves out."
        if not differences.anywhere and right.error_rate != mistaken.error_rate:
            rates = f"{fraction(mistaken.error_rate)}, not {fraction(right.error_rate)}"
            return f"Every prediction is as it should be, but the error rate is given as {rates}."
        if not differences.anywhere:
            return "On this split it changes nothing: right numbers do not prove right code."
        if self.position not in differences.anywhere:
            return "It makes no difference to this test sample. Press e for one where it does."
        if recounts:
            scores = counted(recounts, "training score is", "training scores are")
            return f"Here {scores} on the wrong side of the test sample's:"
        if mistaken.rules.ranked_among:
            return f"Its score is ranked among {mistaken.total} test scores, and no training score."
        if mistaken.rules.below_epsilon:
            return f"Each p-value with a + adds 1 if it is under {EPSILON}, and otherwise 0."
        if right.divisor != mistaken.divisor:
            return f"The sum of p-values is divided by {mistaken.divisor}, not by {right.divisor}."
        return "The highlighted figures differ for this test sample."


def _cells(each: LabelWorking) -> list[str]:
    values = each.different, each.same, each.score
    # Large figures lose decimals, so that two tables still fit side by side.
    figures = [number(v, 3 - sum(abs(v) >= size for size in (10, 100, 1000))) for v in values]
    return [*figures, fraction(each.p_value), number(each.p_value.value), "+" * each.averaged]
