"""What to tell a student about their numbers."""

from collections.abc import Sequence
from dataclasses import replace

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import CHOICES, Setup
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import Stack
from nntui.diagnosis.search import Partial
from nntui.diagnosis.wording import (
    MOST_RIVALS,
    NO_PROOF,
    code_check,
    commands,
    exactly,
    lesson_command,
    what_code_does,
)
from nntui.marking.verdicts import Marked
from nntui.report.blocks import Block, Paragraph, Table
from nntui.text import listing, shell_command


def located(claim: Claim) -> str:
    return f"{claim.text} ({claim.source})" if claim.source else claim.text


def feedback(marked: Marked) -> list[Paragraph | Table]:
    """The verdicts, then their cause and what to do about it."""
    if marked.submission.problem:
        return [Paragraph(f"This could not be marked: {marked.submission.problem}.")]
    blocks: list[Paragraph | Table] = [Paragraph(" ".join(_verdicts(marked)))]
    if marked.having("wrong"):
        blocks.append(Paragraph(cause(marked)))
        blocks += remedies(marked)
        if unsettled(marked):
            blocks.append(_next_step(marked))
    return blocks


def feedback_lines(blocks: Sequence[Block]) -> list[str]:
    """For a cell or a page that wraps text by itself."""
    lines = []
    for block in blocks:
        if isinstance(block, Paragraph):
            lines.append(block.text)
        elif isinstance(block, Table):
            lines += [f"For {purpose}, run: {command}" for purpose, command in block.rows]
    return lines


def _titles(numbers: list[Quantity], singular: str, plural: str) -> str:
    verb = singular if len(numbers) == 1 else plural
    return f"The {listing([number.title for number in numbers])} {verb}"


def _worth_more(marked: Marked) -> list[str]:
    """Why right numbers can fall short of full marks: they are for a lesser alternative."""
    assignment = marked.submission.assignment
    usual = assignment.asked([])
    others = [number for number in usual if number not in marked.asked]
    if not others or sum(map(assignment.worth, usual)) <= sum(map(assignment.worth, marked.asked)):
        return []
    return [f"{_titles(others, 'earns', 'earn')} more marks, and none was found."]


def _verdicts(marked: Marked) -> list[str]:
    correct = marked.having("correct")
    missing = [number for number in marked.having("missing") if number in marked.asked]
    if len(missing) == len(marked.asked) and not marked.withheld:
        return ["None of the assignment's numbers was found."]
    sentences = []
    if correct == marked.asked:
        sentences.append(f"All the numbers are correct. {NO_PROOF}")
        sentences += _worth_more(marked)
    elif correct:
        sentences.append(f"{_titles(correct, 'is', 'are')} correct.")
    for number in marked.having("wrong"):
        _, claim, expected, *_ = marked.numbers[number]
        assert claim
        sentences.append(f"The {number.title} should be {exactly(expected)}, not {claim.text}.")
    if missing and marked.withheld:
        unread = listing([number.title for number in missing])
        sentences.append(f"The {unread} could not be read automatically. Your marker decides.")
    elif missing:
        sentences.append(f"{_titles(missing, 'is', 'are')} missing.")
    return [*sentences, *remarks(marked)]


def remarks(marked: Marked) -> list[str]:
    """Ties, doubts and a split that had to be guessed."""
    alike: dict[tuple[bool, str], list[Quantity]] = {}
    for number, each in marked.numbers.items():
        if each.remark:
            candidates = listing([located(claim) for claim in each.candidates], "or", most=5)
            remark = f"{each.remark}: {candidates}" if candidates else each.remark
            alike.setdefault((each.verdict == "correct", remark), []).append(number)
    sentences = [
        f"{_titles(numbers, 'has', 'have')} a tie at stake: {remark}."
        if correct
        else f"{_titles(numbers, 'is', 'are')} unclear: {remark}."
        for (correct, remark), numbers in alike.items()
    ]
    if marked.guessed:
        setup = max(marked.setups.values(), key=lambda each: each.old_iris)
        sentences.append(
            f"The numbers fit {setup.description()}. If that was used, it is no mistake."
        )
    return sentences


def unexplained(marked: Marked, doubtful_too: bool = False) -> list[Quantity]:
    causes = [each for each in marked.causes if each.confident or not doubtful_too]
    explained = {number for each in causes for number in each.numbers}
    return [number for number in marked.having("wrong") if number not in explained]


def unsettled(marked: Marked) -> list[Quantity]:
    """The wrong numbers that have no cause to be trusted."""
    return unexplained(marked, doubtful_too=True)


def cause(marked: Marked) -> str:
    if marked.explanations:
        return _consistent("The numbers are", marked.explanations, marked.confident)
    if not marked.causes:
        return f"No known mistake, alone or with others, gives these numbers. {_where(marked)}"
    sentences = [_partly(each, marked) for each in marked.causes]
    if left := unexplained(marked):
        sentences.append(f"{_titles(left, 'has', 'have')} some further cause that we do not know.")
    return " ".join(sentences)


def _partly(partial: Partial, marked: Marked) -> str:
    stacks = [each.stack for each in marked.partial_explanations if each.numbers == partial.numbers]
    subject = _titles([*partial.numbers], "is", "are")
    return _consistent(subject, stacks, partial.confident)


def _consistent(subject: str, stacks: list[Stack], confident: bool) -> str:
    likeliest, *rivals = stacks
    text = f"{subject} consistent with code that {what_code_does(likeliest)}."
    if rivals:
        others = " Or it ".join(f"{what_code_does(each)}." for each in rivals[:MOST_RIVALS])
        return f"{text} But {len(rivals) + 1} explanations fit equally well. Perhaps it {others}"
    chance = " That could be a match by chance, so take it only as a place to look."
    return text if confident else text + chance


def _where(marked: Marked) -> str:
    """Another seed would change every number, so right ones speak for the split."""
    correct, wrong = marked.having("correct"), marked.having("wrong")
    if any(each.k for each in correct) and not any(each.k for each in wrong):
        return (
            "No error rate is wrong, which speaks for your split and your distances. Look at the "
            "scores, the p-values and their average."
        )
    if any(not each.k for each in correct):
        return "An average false p-value is right, so your split is too. Compare sample by sample."
    return "Check the seed and the split, then compare sample by sample."


def suspect_stage(marked: Marked) -> str:
    """The call that tests the function behind the first number that lacks a sure cause."""
    number = unsettled(marked)[0]
    return code_check("predict" if number.k else "p_values", _setup_for(number, marked))


def _setup_for(number: Quantity, marked: Marked) -> Setup:
    setup = marked.setups[number.dataset]
    return setup._replace(method=replace(setup.method, k=number.k or setup.method.k))


def remedies(marked: Marked) -> list[Paragraph | Table]:
    blocks: list[Paragraph | Table] = []
    for mistake in marked.mistakes:
        steps = {"the lesson": lesson_command(mistake)}
        if example := marked.examples.get(mistake):
            steps[f"an example (m, then {mistake.id.replace('_', ' ')})"] = example.command
        blocks += [Paragraph(mistake.remedy), commands(steps)]
    return blocks


def _next_step(marked: Marked) -> Table:
    number = unsettled(marked)[0]
    setup = _setup_for(number, marked)
    choices = setup.settings.arguments(CHOICES)
    dataset = marked.submission.assignment.datasets[number.dataset]
    words = shell_command([*dataset.arguments, "--seed", str(setup.seed), *choices])
    steps = {"our predictions": f"nntui --report --samples {words}"}
    if not number.k:
        steps = {"your p-values, saved by np.save": f"nntui check p.npy {words}"}
    return commands(steps | {"your function, in Python": suspect_stage(marked)})
