"""The verdicts on a student's own numbers, as panels."""

from rich.text import Text

from nntui.diagnosis.wording import NO_PROOF, lesson_command
from nntui.marking.feedback import cause, remarks, suspect_stage, unexplained
from nntui.marking.verdicts import Judgement, Marked
from nntui.text import counted, number
from nntui.views.lines import clickable, line, verdict
from nntui.views.panel import Panel, prose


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
    for mistake in marked.mistakes:
        lesson = line(("Lesson: ", "muted"), (lesson_command(mistake), "accent"))
        paragraphs += ["", mistake.remedy, lesson]
    if marked.causes:
        offer = line(("m", "key"), " shows the right and the mistaken working side by side.")
        paragraphs[1:1] = [clickable(offer, "mistakes")]
    if unexplained(marked):
        paragraphs += [
            "",
            line("A whole table of p-values shows more: see ", ("nntui check --help", "accent")),
            line("Test your function in Python: ", (suspect_stage(marked), "accent")),
        ]
    return prose("Diagnosis", *paragraphs)
