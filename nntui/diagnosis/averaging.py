"""A student's average against their own table, which tests the averaging apart from the rest."""

from nntui.diagnosis.checking import Checked
from nntui.diagnosis.claims import NOISE, Claim
from nntui.diagnosis.mistakes import (
    NO_MISTAKES,
    Stack,
    ids,
    in_order,
    offered,
    program_with,
    stacks_of,
)
from nntui.diagnosis.program import AVERAGE
from nntui.diagnosis.search import likeliest_first
from nntui.diagnosis.wording import (
    MOST_RIVALS,
    commands,
    lesson_command,
    python_call,
    what_code_does,
)
from nntui.report.blocks import Block, Code, Paragraph

RULES = AVERAGE


def _gives(checked: Checked, stack: Stack, claim: Claim) -> bool:
    """Whether averaging the student's table with these mistakes gives their number."""
    stack |= checked.explanations[0] if checked.explanations else NO_MISTAKES
    (values, slack), rules = checked.match.matrix, program_with(stack)
    true = checked.match.working.taken_as_true(stack)
    cells = rules.added(values, true)
    average, room = (
        each[cells].sum() / rules.divisor(true) for each in (rules.summands(values), slack)
    )
    return bool(abs(average - claim.value) <= room + claim.unit / 2 + NOISE)


def averagings(checked: Checked, claim: Claim) -> list[Stack]:
    """The simplest ways to get the number from the table. The right way is the empty stack."""
    working = checked.match.working
    suspects = offered(RULES, working.dataset, working.setup.method)
    for size in range(len(RULES) + 1):
        if found := [each for each in stacks_of(suspects, size) if _gives(checked, each, claim)]:
            return likeliest_first(found)
    return []


def averaging_report(checked: Checked, claim: Claim, verdict: str) -> list[Block]:
    if verdict != "wrong":
        return []
    stacks = averagings(checked, claim)
    if stacks == [NO_MISTAKES]:
        remedy = "Round only when you print." if checked.right else "Mend the p-values."
        return [Paragraph(f"It is the right average of the table that you gave. {remedy}")]
    if not (stacks or checked.right or checked.explanations):
        return []  # the true labels may be those of another split
    lead = (
        "The p-values are right, so the bug is in the averaging."
        if checked.right
        else "It is not the average of your own table, so there is a second bug, in the averaging."
    )
    if not stacks:
        return [
            Paragraph(f"{lead} No known mistake gives your number. In Python, test that function:"),
            Code(python_call("check_code", "your_function", '"average_false_p_value"')),
        ]
    likeliest, *rivals = stacks
    named = f"{what_code_does(likeliest)} ({' + '.join(ids(likeliest))})"
    return [
        Paragraph(f"{lead} Your number is consistent with code that {named}."),
        *(Paragraph(mistake.remedy) for mistake in in_order(likeliest)),
        *(
            Paragraph(f"It fits equally well code that {what_code_does(each)}.")
            for each in rivals[:MOST_RIVALS]
        ),
        commands({f"a lesson on {m.id}": lesson_command(m) for m in in_order(likeliest)}),
    ]
