"""A class's records as tables: a row for each student, and a row for each question."""

from collections import Counter, defaultdict
from typing import NamedTuple

from nntui.course.class_records import Class, Student
from nntui.course.outcomes import Outcome
from nntui.course.record import LEGEND, TALLIED, tally, unknown_note
from nntui.report.blocks import Block, Heading, Paragraph, Table
from nntui.text import counted, percent, shortened

HARDEST, FEW_STUDENTS = 10, 3


class Question(NamedTuple):
    lesson: str
    step: str
    counts: Counter[Outcome]

    @property
    def tried(self) -> int:
        return self.counts.total()

    @property
    def missed(self) -> int:
        return self.tried - self.counts[Outcome.FIRST_TIME]


def questions(records: Class) -> list[Question]:
    """The hardest first. Those that hardly anybody has reached say little, and come last."""
    counts = defaultdict[tuple[str, str], Counter[Outcome]](Counter)
    for record in records.records:  # not by pack, whose folder each student may have renamed
        for step, outcome in record.outcomes.items():
            if outcome.is_attempt:
                counts[step][outcome] += 1
    return sorted(
        (Question(*step, each) for step, each in counts.items()),
        key=lambda q: (q.tried < FEW_STUDENTS, -q.missed / q.tried, -q.tried, q.lesson, q.step),
    )


def _columns(counts: Counter[Outcome], outcomes: list[Outcome]) -> dict[str, int]:
    return {each.replace(" ", "_"): counts[each] for each in outcomes}


def question_rows(records: Class) -> list[dict[str, object]]:
    attempts = [each for each in Outcome if each.is_attempt]
    return [
        {"lesson": each.lesson, "step": each.step, "tried": each.tried, "missed": each.missed}
        | _columns(each.counts, attempts)
        for each in questions(records)
    ]


def student_rows(records: Class) -> list[dict[str, object]]:
    def row(student: Student) -> dict[str, object]:
        record = student.record
        sizes = (
            {"pack": record.pack, "steps": len(record.outcomes), "done": record.done}
            if record
            else {}
        )
        counts = _columns(record.counts, [*Outcome]) if record else {}
        start = {"student": student.name, "file": student.file.title, "problem": student.problem}
        return {**start, **sizes, **counts}

    return [*map(row, records.students)]


def class_blocks(records: Class, every_question: bool = False) -> list[Block]:
    unread = [each for each in records.students if not each.record]
    packs = len({each.pack for each in records.records}) > 1
    rows = []
    for name, _, record, _ in records.students:
        if record:
            who = shortened(name, 28) + f" ({shortened(record.pack, 20)})" * packs
            rows.append([who, f"{record.done}/{len(record.outcomes)}", *tally(record.counts)])
        else:
            rows.append([shortened(name, 28), "not read", *[""] * len(TALLIED)])
    blocks: list[Block] = [
        Heading(f"The class: {counted(len(records.records), 'record')}"),
        Table(("student", "steps", *TALLIED), rows),
        Paragraph(LEGEND),
        *unknown_note(sum((each.counts for each in records.records), Counter())),
    ]
    ranked = questions(records)
    if shown := ranked if every_question else [each for each in ranked if each.missed][:HARDEST]:
        header = ("lesson", "step", "tried", "not right first time", "shown")
        blocks += [Heading("The hardest steps"), Table(header, [*map(_question_row, shown)], 2)]
    if unread or records.notes:
        blocks.append(Heading("Files to look at"))
        blocks += [Paragraph(each) for each in file_notes(records)]
    return blocks


def _question_row(each: Question) -> list[str]:
    missed = f"{each.missed} ({percent(each.missed / each.tried, 0)})"
    return [each.lesson, each.step, str(each.tried), missed, str(each.counts[Outcome.SHOWN])]


def file_notes(records: Class) -> list[str]:
    unread = [each for each in records.students if not each.record]
    return [
        *(f"{each.file.title} was not read: {each.problem}." for each in unread),
        *records.notes,
    ]
