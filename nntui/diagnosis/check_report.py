"""What `nntui check` tells a student."""

import numpy as np

from nntui.diagnosis.checking import Checked
from nntui.diagnosis.differences import Side
from nntui.diagnosis.mistakes import NO_MISTAKES, ids, in_order
from nntui.diagnosis.wording import (
    MOST_RIVALS,
    NO_PROOF,
    commands,
    exactly,
    lesson_command,
    what_code_does,
)
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.text import counted, listing, number


def first_difference(checked: Checked) -> int | None:
    if checked.right:
        return None
    if not checked.match.has_shape(NO_MISTAKES):
        return 0
    return int(np.argmin(checked.match.agreeing().all(axis=1)))


def check_report(checked: Checked) -> list[Block]:
    match, sample = checked.match, first_difference(checked)
    dataset, cells = match.working.dataset, match.matrix.values.size
    if sample is None:
        verdict = f"✓ All {cells} p-values agree with ours"
    elif match.has_shape(NO_MISTAKES):
        verdict = f"✗ Differences in {(~match.agreeing()).sum()} of {cells} p-values"
    else:
        verdict = f"✗ Your table has {len(match.matrix.values)} test samples, unlike ours"
    heading = Heading(f"{verdict}: {dataset.name}, {match.working.setup.description()}")
    blocks: list[Block] = [heading, *map(Paragraph, _layout(checked))]
    if sample is None:
        return [*blocks, *map(Paragraph, _agreement(checked))]
    return [*blocks, *map(Paragraph, _cause(checked)), *_working(checked, sample)]


def _layout(checked: Checked) -> list[str]:
    working, (transposed, labels), _ = checked.match
    names, notes = [working.dataset.class_names[label] for label in labels], []
    if transposed:
        notes.append("Your table is transposed: it has a row for each label. It was turned round.")
    if list(labels) != sorted(labels):
        classes = ", ".join(working.dataset.classes[label] for label in labels)
        notes.append(f"Your labels are in another order: {classes} ({listing(names)}).")
    if working.setup != checked.stated.setups()[0]:
        what = "another edition of the data" if working.setup.old_iris else "another split"
        stated = "That is no mistake." if checked.as_stated else "That is not the one you stated."
        notes.append(f"Your table fits {what}: {working.setup.description()}. {stated}")
    return notes


def _agreement(checked: Checked) -> list[str]:
    notes = []
    if ties := checked.rounded_ties:
        notes.append(
            f"A tie is at stake in {counted(ties, 'p-value')}: scores that are equal on paper came "
            "out a few bits apart in your floats. That is no mistake."
        )
    if checked.too_coarse:
        notes.append("They have too few digits to show a rank that is out by one; save at least 4.")
    average = exactly(checked.match.working.false_p(NO_MISTAKES).share)
    return [*notes, f"The average false p-value is {average}. {NO_PROOF}"]


def _cause(checked: Checked) -> list[str]:
    if not checked.explanations:
        far = (~checked.match.agreeing()).mean() > 0.4
        hint = " So many differ that the seed or the order of the rows may be the cause." * int(far)
        return [f"No known mistake, alone or with others, gives this table.{hint}"]
    likeliest, *rivals = checked.explanations
    return [
        f"Every p-value is consistent with code that {what_code_does(likeliest)} "
        f"({' + '.join(ids(likeliest))}).",
        *(mistake.remedy for mistake in in_order(likeliest)),
        *(
            f"It fits equally well code that {what_code_does(each)}."
            for each in rivals[:MOST_RIVALS]
        ),
    ]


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
        Paragraph("--open goes straight to the stepper. There, m shows each mistake's working."),
    ]
