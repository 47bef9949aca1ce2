"""What a check of a function tells the student."""

import re
from traceback import FrameSummary

import numpy as np

from nntui.diagnosis.code.attempts import Attempt, as_numbers
from nntui.diagnosis.code.check import CodeFindings, Failure
from nntui.diagnosis.code.inductive_stage import SplitCase
from nntui.diagnosis.code.picture import picture, written
from nntui.diagnosis.code.running import failing_line
from nntui.diagnosis.code.stages import Stage
from nntui.diagnosis.code.workings import first_wrong, working_of
from nntui.plots.chart import Chart
from nntui.report.blocks import Block, Charts, Code, Heading, Paragraph
from nntui.text import listing, printable, shortened

UNNAMED = "f"  # stands for a lambda


def code_report(name: str, findings: CodeFindings) -> list[Block]:
    stage, tried, real, failure, advice = findings
    if failure is None:
        on_real = f", and on {listing(real)}" * bool(real)
        return [
            Heading(f"✓ {name} passes as {stage.name}"),
            Paragraph(f"It is right on {tried} small cases{on_real}."),
            *(Paragraph(f"Advice: {each}") for each in advice),
        ]
    found = failure.attempt
    return [
        Heading(f"✗ {name} {verdict_on(found)}" + f" as {stage.name}" * (name == UNNAMED)),
        *case_blocks(name, stage, found),
        *fault_blocks(stage, failure),
        *cause_blocks(stage, failure),
        *[Paragraph("What it printed was hidden; the line above shows it.")]
        * bool(found.call.printed),
    ]


def verdict_on(found: Attempt) -> str:
    return {
        "endless": "does not finish",
        "raised": f"raises {type(found.call.error).__name__}",
        "shape": "returns the wrong kind of thing",
        "value": "gives a wrong answer",
        "changed": "changes its arguments",
    }[found.fault]


def case_picture(stage: Stage, found: Attempt) -> Chart | None:
    focus = (
        first_wrong(found)[0]
        if found.fault == "value" and stage.each and len(found.case.test) > 1
        else 0
    )
    return picture(found.case, focus) if stage.each else None


def case_blocks(name: str, stage: Stage, found: Attempt) -> list[Block]:
    chart = case_picture(stage, found)
    whose = f", with your function for {UNNAMED}" if name == UNNAMED else " yourself"
    where = "above" if chart and chart.flat else "beside"
    caption = f"Row numbers stand {where} the training rows."
    if isinstance(found.case, SplitCase):
        caption += f" Those from {found.case.number} on are the calibration set."
    return [
        Paragraph(f"This is the smallest case that shows it. Paste the line to try it{whose}:"),
        Code(pasted(name, stage, found)),
        *([Charts([chart], caption)] if chart else []),
    ]


def pasted(name: str, stage: Stage, found: Attempt) -> str:
    return f"{name}({', '.join(map(written, stage.arguments(found.case)))})"


def fault_blocks(stage: Stage, failure: Failure) -> list[Block]:
    found = failure.attempt
    if found.fault == "value":
        return working_of(stage, found, frozenset(failure.mistakes))
    if found.fault == "changed":
        names = listing([stage.parameters[at] for at in found.call.changed])
        return [
            Paragraph(
                f"Its answer is right, but it alters {names} in place, so whatever uses the data "
                "next gets other values. Work on a copy."
            )
        ]
    right = Paragraph(f"The right answer is {np.round(stage.answer(found.case), 4).tolist()}.")
    if (error := found.call.error) is None:
        return [Paragraph(_misshapen(stage, found)), right]
    said = Paragraph("It was stopped here. Does every path through the loop move towards its end?")
    if found.fault == "raised":
        power = " In Python a power is **, not ^." * bool(
            re.search(r"bitwise_xor|for \^", str(error))
        )
        said = Paragraph(printable(shortened(f"{type(error).__name__}: {error}", 300)) + power)
    if not (frame := failing_line(error)):
        return [
            said,
            Paragraph(
                f"It is called as f({', '.join(stage.parameters)}). A lambda can adapt any other "
                "signature."
            ),
        ]
    return [said, quoted(frame), right]


def quoted(frame: FrameSummary) -> Code:
    return Code(printable(f"{frame.name}, line {frame.lineno}:  {frame.line or ''}".rstrip(": ")))


def _misshapen(stage: Stage, found: Attempt) -> str:
    value, wanted = found.call.value, stage.shape(found.case)
    got, hint = as_numbers(value), ""
    if value is None:
        what, hint = "None", " Is there a return, and does every path reach it?"
    elif isinstance(value, tuple) and (got is None or got.shape[1:] == wanted):
        what, hint = (
            f"a tuple of {len(value)} things",
            "" if stage.fixed else " A lambda can pick one: lambda *a: f(*a)[0]",
        )
    elif got is None:
        what = (
            f"a {type(value).__name__} that is no table of numbers: "
            f"{printable(shortened(repr(value), 80))}"
        )
    else:
        what = f"the shape {got.shape}" if got.shape else "one number"
        if got.shape == wanted[::-1]:
            hint = " Its rows and columns are the other way round."
        elif stage.answers_by_row and got.shape[1:] == wanted[1:] and got.shape[:1] == (1,):
            hint = " Does the loop end after its first round, or keep only its last?"
    shape = f", which here is the shape {wanted}" * bool(wanted)
    return f"It should return {stage.returns}{shape}, but it returned {what}.{hint}"


def cause_blocks(stage: Stage, failure: Failure) -> list[Block]:
    found, mistakes = failure.attempt, failure.mistakes
    blocks: list[Block] = [Heading("Why")] * bool(mistakes or failure.clues)
    if mistakes:
        does = "; and that ".join(mistake.does for mistake in mistakes)
        blocks.append(Paragraph(f"Its answers are exactly those of code that {does}."))
    blocks += [
        Paragraph(each) for each in (*(mistake.remedy for mistake in mistakes), *failure.clues)
    ]
    if found.fault == "value" or mistakes:
        lessons = dict.fromkeys([mistake.lesson for mistake in mistakes] or [stage.lesson])
        blocks += [Paragraph(f"The lesson: nntui lessons open {each}") for each in lessons]
    return blocks
