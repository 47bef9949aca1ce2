"""The marker's report: the class at a glance, its commonest mistakes, then each submission."""

from collections import Counter
from collections.abc import Sequence

from nntui.assignment.file import default_assignment
from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import Mistake, ids, in_order
from nntui.diagnosis.wording import SIGNS, exactly
from nntui.marking.feedback import feedback, feedback_lines
from nntui.marking.verdicts import Judgement, Marked
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.report.data import as_csv, as_json
from nntui.report.summary import Record, as_document
from nntui.text import counted

SPLIT_FIELDS = ("seed", "test_size", "stratify", "old_iris")
MARK_COVERS = (
    "A suggested mark covers the numbers alone. Credit for the code and extra marks are the "
    "marker's."
)


def class_report(marks: Sequence[Marked], format: str) -> str:
    if format == "json":
        return as_json(
            submissions=[_record(each) for each in marks],
            commonest_mistakes=[{"id": m.id, "submissions": n} for m, n in commonest(marks)],
            suggested_mark_covers=MARK_COVERS,
        )
    if format == "csv":
        return as_csv([_row(each) for each in marks])
    blocks = _overview(marks) if len(marks) > 1 else []
    blocks += [block for each in marks for block in _details(each)]
    return as_document(blocks + [Paragraph(MARK_COVERS)] * (len(marks) == 1), format)


def commonest(marks: Sequence[Marked]) -> list[tuple[Mistake, int]]:
    """Only confident diagnoses are counted."""
    counts = Counter(m for each in marks if each.confident for m in in_order(each.explanations[0]))
    return counts.most_common()


def _seed(marked: Marked) -> int | None:
    return next((setup.seed for setup in marked.setups.values()), None)


def _found(claim: Claim) -> Record:
    return {"claimed": claim.text, "source": claim.source or None}


def _number(each: Judgement) -> Record:
    return {
        "claimed": each.claim.text if each.claim else None,
        "expected": each.expected.value if each.expected else None,
        "verdict": each.verdict,
        "source": (each.claim and each.claim.source) or None,
        "remark": each.remark or None,
        "candidates": [_found(claim) for claim in each.candidates],
    }


def _record(marked: Marked) -> Record:
    return {
        "id": marked.submission.id,
        "seed": _seed(marked),
        "splits": {
            name: {field: getattr(setup, field) for field in SPLIT_FIELDS}
            | {"source": marked.submission.split_source(name) or None}
            for name, setup in marked.setups.items()
        },
        "numbers": {number.column: _number(each) for number, each in marked.numbers.items()},
        "explanations": [ids(stack) for stack in marked.explanations],
        "confident": marked.confident,
        "feedback": "\n".join(feedback_lines(marked)),
        "suggested_mark": marked.suggested_mark,
        "notes": marked.submission.notes,
        "problem": marked.submission.problem or None,
    }


def _row(marked: Marked) -> Record:
    row: Record = {
        "id": marked.submission.id,
        "seed": _seed(marked),
        "suggested_mark": marked.suggested_mark,
    }
    for number, each in marked.numbers.items():
        fields = _number(each)
        for name in ("verdict", "claimed", "expected", "source"):
            row[f"{number.column}_{name}"] = fields[name]
    return row | {
        "explanations": " or ".join(" + ".join(ids(stack)) for stack in marked.explanations),
        "confident": marked.confident,
        "feedback": "\n".join(feedback_lines(marked)),
        "notes": " ".join(marked.submission.notes),
    }


def _mark(marked: Marked) -> str:
    return "?" if marked.suggested_mark is None else f"{marked.suggested_mark:g}"


def _cause(marked: Marked) -> str:
    if marked.submission.problem:
        return "(could not be read)"
    if not marked.explanations:
        return "(no known mistake fits)" if marked.having("wrong") else ""
    likeliest, *rivals = marked.explanations
    doubt = f" (or {counted(len(rivals), 'other')})" if rivals else " (perhaps)"
    return " + ".join(ids(likeliest)) + ("" if marked.confident else doubt)


def _overview(marks: Sequence[Marked]) -> list[Block]:
    names = {1: "1-NN", None: "false p", 3: "3-NN"}
    asked = {number.k for each in marks if not each.submission.problem for number in each.asked}
    shown = [k for k in names if k in asked]

    def row(each: Marked) -> list[str]:
        seed = _seed(each)
        signs = [
            " ".join(
                SIGNS[each.numbers[number].verdict]
                for number in default_assignment().numbers
                if number.k == k
            )
            for k in shown
        ]
        who = each.submission.id + " *" * bool(each.submission.notes)
        return [who, "" if seed is None else f"{seed:04d}", *signs, _mark(each), _cause(each)]

    header = ["id", "seed", *(names[k] for k in shown), "mark", "consistent with"]
    right = sum(each.having("correct") == each.asked for each in marks)
    wrong = sum(bool(each.having("wrong")) for each in marks)
    unclear = sum(each.suggested_mark is None for each in marks)
    key = "Each pair is iris, then ionosphere: ✓ correct, ✗ wrong, ? unclear, · missing."
    key += " A * points to a note below." * any(each.submission.notes for each in marks)
    blocks: list[Block] = [
        Heading(
            f"{counted(len(marks), 'submission')}: {right} all correct, {wrong} with a wrong "
            f"number, {unclear} unclear"
        ),
        Table(header, [row(each) for each in marks], len(header)),
        Paragraph(f"{key} {MARK_COVERS}"),
    ]
    if common := commonest(marks):
        rows = [[mistake.id, mistake.lesson, str(count)] for mistake, count in common]
        blocks += [Heading("Commonest mistakes"), Table(["mistake", "lesson", "students"], rows, 2)]
    return blocks


def _details(marked: Marked) -> list[Block]:
    def row(number: Quantity) -> list[str]:
        verdict, claim, expected, *_ = marked.numbers[number]
        said = [claim.text if claim else "", exactly(expected)]
        return [number.title, f"{SIGNS[verdict]} {verdict}", *said, claim.source if claim else ""]

    submission = marked.submission
    splits = dict.fromkeys(setup.description() for setup in marked.setups.values())
    mark = (
        "no suggested mark" if marked.suggested_mark is None else f"suggested mark {_mark(marked)}"
    )
    blocks: list[Block] = [Heading(" · ".join(filter(None, [submission.id, *splits, mark])))]
    if not submission.problem:
        rows = [["number", "verdict", "claimed", "expected", "found in"], *map(row, marked.asked)]
        width = 5 if any(each[4] for each in rows[1:]) else 4
        blocks.append(Table(rows[0][:width], [each[:width] for each in rows[1:]], width))
    if sources := [f"{n}, {at}" for n in marked.setups if (at := submission.split_source(n))]:
        blocks.append(Paragraph(f"Seed and split: {'; '.join(sources)}."))
    blocks += feedback(marked)
    return blocks + [
        Paragraph(f"For the marker: {note}", warning=True) for note in submission.notes
    ]
