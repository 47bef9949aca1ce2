"""A marked submission as a record, for JSON and CSV."""

from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import ids
from nntui.marking.feedback import feedback_lines
from nntui.marking.grades import Graded
from nntui.marking.verdicts import Judgement, Marked
from nntui.report.summary import Record

SPLIT_FIELDS = ("seed", "test_size", "train_size", "stratify", "old_iris")


def seed_of(marked: Marked) -> int | None:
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


def _feedback(graded: Graded) -> str:
    return "\n".join(feedback_lines(graded.feedback()))


def record(graded: Graded) -> Record:
    marked, submission = graded.marked, graded.marked.submission
    return {
        "id": submission.id,
        "seed": seed_of(marked),
        "splits": {
            name: {field: getattr(setup, field) for field in SPLIT_FIELDS}
            | {"source": submission.split_source(name) or None}
            for name, setup in marked.setups.items()
        },
        "numbers": {number.column: _number(each) for number, each in marked.numbers.items()},
        "explanations": [ids(stack) for stack in marked.explanations],
        "partial_explanations": [
            {"numbers": [number.column for number in each.numbers], "mistakes": ids(each.stack)}
            for each in marked.partial_explanations
        ],
        "confident": marked.confident,
        "feedback": _feedback(graded),
        "suggested_mark": marked.suggested_mark,
        "mark": graded.mark,
        "flags": [flag.name for flag in submission.flags],
        "attention": graded.attention,
        "files": [each._asdict() for each in submission.files],
        "notes": submission.notes,
        "problem": submission.problem or None,
    }


def row(graded: Graded) -> Record:
    marked, submission = graded.marked, graded.marked.submission
    cells: Record = {
        "id": submission.id,
        "seed": seed_of(marked),
        "suggested_mark": marked.suggested_mark,
    }
    for number, each in marked.numbers.items():
        fields = _number(each)
        for name in ("verdict", "claimed", "expected", "source"):
            cells[f"{number.column}_{name}"] = fields[name]
    return cells | {
        "explanations": " or ".join(" + ".join(ids(stack)) for stack in marked.explanations),
        "confident": marked.confident,
        "feedback": _feedback(graded),
        "notes": " ".join([*graded.attention, *submission.notes]),
        "flags": " ".join(flag.name for flag in submission.flags),
        "mark": graded.mark,
    }
