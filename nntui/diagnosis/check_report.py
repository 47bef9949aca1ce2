"""What `nntui check` and `check_p_values` tell a student."""

import numpy as np

from nntui.diagnosis.averaging import averaging_report
from nntui.diagnosis.checking import Checked
from nntui.diagnosis.differences import Side
from nntui.diagnosis.mistakes import NO_MISTAKES, ids, in_order
from nntui.diagnosis.wording import (
    MOST_RIVALS,
    NO_PROOF,
    SCALED_TOGETHER,
    SIGNS,
    TOO_FEW_DIGITS,
    code_check,
    commands,
    exactly,
    lesson_command,
    what_code_does,
)
from nntui.diagnosis.working import EXACT
from nntui.report.blocks import Block, Code, Heading, Paragraph, Table
from nntui.text import counted, listing, number

MANY_CELLS, MOST_ROWS = 0.4, 0.75


def first_difference(checked: Checked) -> int | None:
    if checked.right:
        return None
    if not checked.match.has_shape(NO_MISTAKES):
        return 0
    return int(np.argmin(checked.match.agreeing().all(axis=1)))


def check_report(checked: Checked) -> list[Block]:
    match, sample = checked.match, first_difference(checked)
    where = f"{match.working.dataset.name}, {match.working.setup.description()}"
    blocks: list[Block] = [Heading(f"{_verdict(checked)}: {where}")]
    blocks += map(Paragraph, _layout(checked))
    if sample is None:
        return [*blocks, *map(Paragraph, _agreement(checked)), *_numbers(checked)]
    return [*blocks, *_cause(checked), *_working(checked, sample), *_numbers(checked)]


def _verdict(checked: Checked) -> str:
    match, cells = checked.match, checked.match.matrix.values.size
    if not match.has_shape(NO_MISTAKES) and not checked.right:
        return f"✗ Your table has {len(match.matrix.values)} test samples, unlike ours"
    if not checked.right:
        return f"✗ Differences in {(~match.agreeing()).sum()} of {cells} p-values"
    if not checked.as_stated:
        return "✗ Your p-values fit other settings"
    if wrong := [each for each, verdict in checked.verdicts.items() if verdict == "wrong"]:
        names = listing([each.what if each.k else "average" for each in wrong])
        return f"✗ Right p-values, wrong {names}"
    if not checked.passed:
        return "? Right so far, but more digits are needed"
    return f"✓ All {cells} p-values agree with ours"


def _layout(checked: Checked) -> list[str]:
    working, (transposed, labels), _ = checked.match
    names, notes = [working.dataset.class_names[label] for label in labels], []
    if transposed:
        notes.append("Your table is transposed: it has a row for each label. It was turned round.")
    if list(labels) != sorted(labels):
        classes = ", ".join(working.dataset.classes[label] for label in labels)
        notes.append(f"Your labels are in another order: {classes} ({listing(names)}).")
    if working.setup.method != checked.stated.method:
        notes.append(
            f"Your table fits another method: {working.setup.description()}. If you meant to use "
            "it, state it and check again."
        )
    elif working.setup != checked.stated.setups()[0]:
        what = "another edition of the data" if working.setup.old_iris else "another split"
        stated = "That is no mistake." if checked.as_stated else "That is not the one you stated."
        notes.append(f"Your table fits {what}: {working.setup.description()}. {stated}")
    if working.setup.method.k != 1:
        notes.append("K changes only the error rate. Each score uses the single nearest d and s.")
    return notes


def _agreement(checked: Checked) -> list[str]:
    notes = []
    if ties := checked.rounded_ties:
        notes.append(
            f"A tie is at stake in {counted(ties, 'p-value')}: scores that are equal on paper came "
            "out a few bits apart in your floats. That is no mistake."
        )
    if checked.too_coarse:
        notes.append("They have too few digits to show a rank that is out by one; give at least 4.")
    if all(each.k for each in checked.claims):
        average = exactly(checked.match.working.false_p(NO_MISTAKES).share)
        notes.append(
            f"The average false p-value is {average}. If yours is not, the bug must be in your "
            "averaging; give your average too, and a known mistake will be named."
        )
    return notes + [NO_PROOF] * checked.passed


def _numbers(checked: Checked) -> list[Block]:
    """The error rate and the average that came with the table."""
    blocks: list[Block] = []
    for each, verdict in checked.verdicts.items():
        claim, ours = checked.claims[each], exactly(checked.span(each).share)
        says = "needs more digits" if verdict == "unclear" else f"is {verdict}"
        blocks.append(Heading(f"{SIGNS[verdict]} The {each.what} {says}"))
        blocks.append(Paragraph(f"Yours is {claim.text}, and ours {ours}."))
        if not each.k:
            blocks += averaging_report(checked, claim, verdict)
        elif verdict == "wrong":
            call = code_check("predict", checked.match.working.setup)
            blocks += [Paragraph("In Python, test the function that predicts:"), Code(call)]
        blocks += [Paragraph(TOO_FEW_DIGITS)] * (verdict == "unclear" and checked.right)
    return blocks


def _where(checked: Checked) -> str:
    """The seed is suspected only if nothing speaks for the split."""
    match, first = checked.match, first_difference(checked)
    many = (~match.agreeing()).mean() > MANY_CELLS
    if first:
        rows = "test sample agrees" if first == 1 else f"{first} test samples agree"
        carried = " Look for something that one test sample leaves behind for the next."
        return f"The first {rows}, which speaks for your split." + carried * int(many)
    if any(each.k and verdict == "correct" for each, verdict in checked.verdicts.items()):
        return "The error rate is right, which speaks for your split."
    favoured = match.working.ranks(NO_MISTAKES)[0][EXACT].argmax(axis=1)
    if (match.matrix.values.argmax(axis=1) == favoured).mean() > MOST_ROWS:
        return "Most rows favour the same label as ours, which speaks for your split."
    return "So many differ that the seed or the order of the rows may be the cause." * int(many)


def _cause(checked: Checked) -> list[Block]:
    if not checked.explanations:
        setup = checked.match.working.setup
        unknown = f"No known mistake, alone or with others, gives this table. {_where(checked)}"
        return [
            Paragraph(unknown.strip()),
            *[Paragraph(SCALED_TOGETHER)] * (setup.method.scale != "none"),
            Paragraph("In Python, this finds a small case on which your function goes wrong:"),
            Code(code_check("p_values", setup)),
        ]
    likeliest, *rivals = checked.explanations
    sentences = [
        f"Every p-value is consistent with code that {what_code_does(likeliest)} "
        f"({' + '.join(ids(likeliest))}).",
        *(mistake.remedy for mistake in in_order(likeliest)),
        *(
            f"It fits equally well code that {what_code_does(each)}."
            for each in rivals[:MOST_RIVALS]
        ),
    ]
    return [*map(Paragraph, sentences)]


def _working(checked: Checked, sample: int) -> list[Block]:
    match = checked.match
    dataset, side = match.working.dataset, Side(match.working, NO_MISTAKES)
    agrees = match.agreeing()[sample] if match.has_shape(NO_MISTAKES) else None
    rows = [
        [
            name,
            f"{number(line.different)} / {number(line.same)}",
            number(line.score),
            exactly(line.p_value),
            number(float(match.matrix.values[sample, label]), 6),
            "✓" if agrees is not None and agrees[label] else "✗",
        ]
        for label, (name, line) in enumerate(
            zip(dataset.class_names, side.lines(sample), strict=True)
        )
    ]
    row, truth = side.parts.split.test[sample], dataset.class_names[side.answers[sample]]
    command = match.working.setup.request(dataset).command("--sample", str(sample + 1))
    steps = {"the stepper there": command}
    for mistake in in_order(checked.explanations[0]) if checked.explanations else ():
        steps[f"a lesson on {mistake.id}"] = lesson_command(mistake)
    return [
        Heading(f"The first difference: test sample {sample + 1} (row {row}, {truth})"),
        Table(["label", "d / s", "score", "our p-value", "yours", ""], rows),
        Paragraph(
            "d is the distance to the nearest sample of a different class, and s to the nearest "
            "of the same class. A p-value is the share of all n + 1 scores that are at most the "
            "test sample's."
        ),
        commands(steps),
        Paragraph("The stepper runs in a terminal. There, m shows each mistake's working."),
    ]
