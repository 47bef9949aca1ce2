"""What `check_numbers` tells a student: only about the numbers that they gave, and no mark."""

import json

from nntui.diagnosis.wording import (
    NO_PROOF,
    SCALED_TOGETHER,
    SIGNS,
    TOO_FEW_DIGITS,
    exactly,
    python_call,
)
from nntui.marking.feedback import cause, remarks, remedies, suspect_stage, unsettled
from nntui.marking.verdicts import Marked
from nntui.report.blocks import Block, Code, Heading, Paragraph, Table
from nntui.text import shortened

WORDS = {"correct": "correct", "wrong": "wrong", "unclear": "needs more digits"}


def numbers_report(marked: Marked) -> list[Block]:
    rows = [
        [
            number.title,
            f"{SIGNS[verdict]} {WORDS[verdict]}",
            shortened(claim.text, 12),
            exactly(expected),
        ]
        for number, (verdict, claim, expected, *_) in marked.numbers.items()
        if claim
    ]
    setup = next(iter(marked.setups.values()))
    blocks: list[Block] = [
        Heading(f"{_verdict(marked, len(rows))}: {setup.description()}"),
        Table(["number", "verdict", "yours", "ours"], rows, 4),
        *map(Paragraph, remarks(marked)),
    ]
    if not marked.having("wrong"):
        return [*blocks, Paragraph(TOO_FEW_DIGITS if marked.having("unclear") else NO_PROOF)]
    blocks.append(Paragraph(cause(marked)))
    blocks += [Paragraph(SCALED_TOGETHER)] * (setup.method.scale != "none")
    blocks += remedies(marked)
    return blocks + _next_steps(marked) if unsettled(marked) else blocks


def _verdict(marked: Marked, count: int) -> str:
    if wrong := len(marked.having("wrong")):
        which = "Your number" if count == 1 else f"{wrong} of {count} numbers"
        return f"✗ {which} {'is' if wrong == 1 else 'are'} wrong"
    if marked.having("unclear"):
        return "? Right so far, but more digits are needed"
    few = {1: "✓ Your number is correct", 2: "✓ Both numbers are correct"}
    return few.get(count, f"✓ All {count} numbers are correct")


def _next_steps(marked: Marked) -> list[Block]:
    blocks: list[Block] = [
        Paragraph("This finds a small case on which your function goes wrong:"),
        Code(suspect_stage(marked)),
    ]
    if name := next((each.dataset for each in unsettled(marked) if not each.k), None):
        setup = marked.setups[name]
        source = marked.submission.assignment.datasets[name].arguments[1]
        arguments = (
            "P",
            json.dumps(source, ensure_ascii=False),
            str(setup.seed),
            "average=your_average",
        )
        blocks += [
            Paragraph("And this tells a bug in your table of p-values from one in their average:"),
            Code(python_call("check_p_values", *arguments, **setup.choices())),
        ]
    return blocks
