"""The right working and a mistaken one side by side, and the verdicts on a student's numbers."""

import numpy as np
from rich.text import Text

from nntui.datasets import Dataset
from nntui.marking.differences import Differences, Line, Recount, Side
from nntui.marking.feedback import NO_PROOF, cause, doings, lesson_command, remarks
from nntui.marking.mistakes import MISTAKES, Stack, ids, in_order
from nntui.marking.setups import Setup
from nntui.marking.verdicts import Judgement, Marked
from nntui.marking.working import Working
from nntui.plots.chart import Chart, Series
from nntui.report.blocks import both, fraction
from nntui.text import counted, number
from nntui.views.lines import (
    Panel,
    Piece,
    badge,
    chart_panel,
    clickable,
    columns,
    line,
    prose,
    verdict,
    wrap,
)

MOST_RECOUNTS = 200


def _title(stack: Stack) -> str:
    return " + ".join(ids(stack)).replace("_", " ")


class MistakesView:
    """One test sample under one entry of the catalogue, which a diagnosis may head."""

    def __init__(self, dataset: Dataset, setup: Setup, position: int, first: Stack | None) -> None:
        singles = [frozenset([each]) for each in MISTAKES if each.concerns(dataset)]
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

    def catalogue(self) -> Panel:
        def draw(width: int, height: int) -> list[Text]:
            first = max(0, min(self.index - height // 2, len(self.stacks) - height))
            rows = [
                line((f"▸ {title}", "key") if index == self.index else f"  {title}")
                for index, title in enumerate(self.titles())
            ]
            moves = (f"choose({index - self.index})" for index in range(len(rows)))
            return [*map(clickable, rows, moves)][first : first + height]

        return Panel("Mistakes", draw)

    def description(self) -> Panel:
        stack = self.stacks[self.index]
        remedies = " ".join(mistake.remedy for mistake in in_order(stack))
        text = prose(
            f"Mistake {self.index + 1} of {len(self.stacks)}: {_title(stack)}",
            line(("Code that ", "strong"), (f"{doings(stack)}.", "strong")),
            line((remedies, "muted")),
        )
        return text._replace(note=lesson_command(in_order(stack)[0]))

    def side(self, mistaken: bool) -> Panel:
        pair = self.differences.right, self.differences.mistaken
        own, other = pair[mistaken], pair[not mistaken]
        role, at = "callout" if mistaken else "good", self.position

        def marked(text: str, others: str) -> Piece:
            return text if text == others else (text, role)

        def draw(width: int, height: int) -> list[Text]:
            roomy = width >= 46
            rows = [
                [badge(self.dataset, label, 10 * roomy), *map(marked, _cells(mine), _cells(theirs))]
                for label, (mine, theirs) in enumerate(
                    zip(own.lines(at), other.lines(at), strict=True)
                )
            ]
            header = ["", "d", "s", "score", "rank", "p", ""]
            table = columns([header, *rows], "<>>>>><", within=width)
            facts = [
                [(name, "muted"), marked(text, others)]
                for (name, text), (_, others) in zip(
                    self._facts(own), self._facts(other), strict=True
                )
            ]
            return [*table, line(), *columns([["", ""], *facts], "<<", gap=1)[1:]]

        name = "✗ With the mistake" if mistaken else "✓ Right"
        note = "" if mistaken else "+ goes into the average"
        return Panel(f"{name}: row {own.parts.split.test[at]}", draw, note)

    def _facts(self, side: Side) -> list[tuple[str, str]]:
        at, names = self.position, self.dataset.class_names
        counted_as = "an error" if side.errors[at] else "no error"
        return [
            ("1-NN says", f"{names[side.predicted[at]]}: {counted_as}"),
            ("compared with", names[side.answers[at]]),
            ("total errors", both(side.error_rate)),
            ("avg false p", both(side.false_p_value)),
        ]

    def effect(self) -> Panel:
        differences, at = self.differences, self.position
        affected, recounts = differences.anywhere, differences.recounts(at)

        def strip(width: int) -> Text:
            first = max(0, min(at - width // 2, differences.count - width))
            marks = (
                clickable(
                    line(
                        (
                            "◆" if each in affected else "·",
                            "test" if each == at else "warning" if each in affected else "muted",
                        )
                    ),
                    f"step({each - at})",
                )
                for each in range(first, min(first + width, differences.count))
            )
            return line(*marks)

        def draw(width: int, height: int) -> list[Text]:
            lines = [strip(width), *wrap(self._sentence(len(recounts)), width)]
            if recounts:
                if height < 3 + min(len(recounts), 3):  # the table says it too
                    del lines[1:]
                header = ["supposing", "row", "right score", "mistaken", "in the rank?"]
                rows = map(self._recount, recounts[:MOST_RECOUNTS])
                lines += columns([header, *rows], "<>>><")
            return lines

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
        if not differences.anywhere:
            return "On this split it changes nothing: right numbers do not prove right code."
        if self.position not in differences.anywhere:
            return "It makes no difference to this test sample. Press e for one where it does."
        if recounts:
            scores = counted(recounts, "training score is", "training scores are")
            return f"Here {scores} on the wrong side of the test sample's:"
        if right.divisor != mistaken.divisor:
            return f"The sum of p-values is divided by {mistaken.divisor}, not by {right.divisor}."
        return "The highlighted figures differ for this test sample."


def _cells(each: Line) -> list[str]:
    figures = [number(value) for value in (each.different, each.same, each.score)]
    return [*figures, fraction(each.p_value), number(each.p_value.value), "+" * each.averaged]


def judgement_line(judgement: Judgement) -> Text:
    """It keeps the right value back until there is an answer to compare with it."""
    match judgement.verdict:
        case "correct":
            return verdict(True, "correct")
        case "wrong":
            return verdict(
                False, f"should be {number(judgement.expected and judgement.expected.value, 6)}"
            )
        case "unclear":
            why = "give more digits" if judgement.claim else "not a number"
            return line((f"? {why}", "warning"))
    return line()


def diagnosis_panel(marked: Marked | None) -> Panel:
    if marked is None or not marked.having("correct", "wrong", "unclear"):
        return prose(
            "Diagnosis",
            "Type the numbers that your program printed, with all their digits, and press Enter "
            "after each. 0.0263, 2.63% and 1/38 are all fine.",
            "",
            line(("The more numbers and digits you give, the surer the diagnosis.", "muted")),
        )
    paragraphs: list[Text | str] = []
    if marked.having("wrong"):
        paragraphs.append(line((cause(marked), "strong")))
    elif marked.having("correct"):
        count = counted(len(marked.having("correct")), "number is", "numbers are")
        paragraphs.append(line(verdict(True, f"{count} correct. "), NO_PROOF))
    paragraphs += [line((remark, "warning")) for remark in remarks(marked)]
    for mistake in in_order(marked.explanations[0]) if marked.explanations else ():
        lesson = line(("Lesson: ", "muted"), (lesson_command(mistake), "accent"))
        paragraphs += ["", mistake.remedy, lesson]
    if marked.explanations:
        offer = line(("m", "key"), " shows the right and the mistaken working side by side.")
        paragraphs[1:1] = [clickable(offer, "mistakes")]
    elif marked.having("wrong"):
        paragraphs += [
            "",
            line("A whole table of p-values shows more: see ", ("nntui check --help", "accent")),
        ]
    return prose("Diagnosis", *paragraphs)
