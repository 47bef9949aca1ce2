"""Moodle's offline grading worksheet, with the grades and the feedback filled in."""

import csv
import io
import re
from collections import defaultdict
from collections.abc import Sequence
from html import escape
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from nntui.datasets.reader.sources import read_text
from nntui.errors import InputError
from nntui.marking.feedback import feedback_lines
from nntui.marking.grades import Graded
from nntui.marking.pages import mark_line
from nntui.numerals import read_numeral
from nntui.text import counted, listing

# The headers follow the site's language, so the columns are also known by what they hold.
_IDENTIFIER = re.compile(r"(?:\D+[ _])?(\d+)")
_GRADE = re.compile(r"\d+(?:[.,]\d+)?")
_FEEDBACK = re.compile(r"(?i)feedback|[ck]omm?ent")
_NAME = re.compile(r"(?i)na+m|nom")
DOWNLOAD = "download it from the assignment's page, with Download grading worksheet"


class Worksheet(NamedTuple):
    rows: list[list[str]]  # the header first
    grade: int
    maximum: int
    feedback: int | None


def read_worksheet(path: Path) -> Worksheet:
    """Every cell stays as it is written, which the reader of tables does not promise."""
    text, problem = (
        read_text(path),
        f"{path} is not a Moodle worksheet, with the identifiers first; {DOWNLOAD}",
    )
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # online text can be long
    for separator in ",;\t":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
        try:
            rows = [row for row in reader if "".join(row).strip()]
        except csv.Error:
            if reader.line_num > 1:
                problem = f"{path} has a stray quote at or above line {reader.line_num}; {DOWNLOAD}"
            continue
        above = [*takewhile(lambda row: not _number(row), rows)]
        header = max(above, key=lambda row: sum(map(bool, row)), default=[])  # not a title
        if len(header) > 2 and len(above) < len(rows):
            return _columns(path, rows[rows.index(header) :])
    raise InputError(problem)


def _number(row: list[str]) -> str:
    """A student's number. A title such as `Term 1` stands alone in its row."""
    found = _IDENTIFIER.fullmatch(row[0].strip())
    return found[1] if found and any(row[1:]) else ""


def _columns(path: Path, rows: list[list[str]]) -> Worksheet:
    names = [" ".join(cell.lower().split()) for cell in rows[0]]
    rows = [row + [""] * (len(names) - len(row)) for row in rows]
    students = [row for row in rows[1:] if _number(row)]

    def is_maximum(column: int) -> bool:
        first, *others = {row[column].strip() for row in students}
        return not others and bool(_GRADE.fullmatch(first)) and read_numeral(first).value > 0

    # In any language, the grade stands just before the maximum.
    maxima = [column for column in range(2, len(names)) if is_maximum(column)]
    if "maximum grade" in names:
        maxima = [column for column in maxima if names[column] == "maximum grade"]
    if not maxima:
        raise InputError(
            f"{path} has no maximum grade; it must be Moodle's own worksheet, for an assignment "
            "that is graded by points, not a scale"
        )
    grade = names.index("grade") if "grade" in names else maxima[-1] - 1
    if not all(_GRADE.fullmatch(row[grade].strip() or "0") for row in students):
        raise InputError(f"{path} has no column of grades beside the maximum; {DOWNLOAD}")
    later = range(maxima[-1] + 1, len(names))
    feedback = next((column for column in later if _FEEDBACK.search(names[column])), None)
    return Worksheet(rows, grade, maxima[-1], feedback)


def filled(sheet: Worksheet, grades: Sequence[Graded]) -> tuple[str, list[str]]:
    """The worksheet to upload, and what the marker must be told about it."""
    rows, told = [[*row] for row in sheet.rows], defaultdict[str, list[str]](list)
    owners, strangers = _owners(sheet, grades)
    count = 0
    for at, row in enumerate(rows):
        if not at or not _number(row):
            continue
        if not owners[at]:
            told["Did not submit"].append(_with_name(row, sheet))
        elif len(owners[at]) > 1:
            told["Several submissions fit"].append(row[0])
        elif (graded := owners[at][0]).mark is None:
            told["Undecided, so left as they are"].append(row[0])
        elif _fill_grade(row, sheet, graded, graded.mark):
            count += 1
            if not _fill_feedback(row, sheet, graded):
                told["Had other feedback, which is kept"].append(row[0])
        else:
            told["Had another grade, kept until you decide in nntui review"].append(row[0])
    if len(strangers) == len(grades):
        raise InputError(
            f"the worksheet has none of these students: {listing(strangers, most=4)}; mark "
            "Moodle's own download, or use its identifiers as ids"
        )
    told["Not in the worksheet"] = strangers
    remarks = [f"Filled in {counted(count, 'grade')}."]
    remarks += [f"{what} ({len(who)}): {', '.join(who)}." for what, who in told.items() if who]
    remarks += ["It has no column for feedback; use --feedback-zip."] * (sheet.feedback is None)
    csv.writer(text := io.StringIO(), lineterminator="\n").writerows(rows)
    return text.getvalue(), remarks


def _with_name(row: list[str], sheet: Worksheet) -> str:
    """The name comes second, unless marking is blind."""
    name = row[1].strip() if _NAME.search(sheet.rows[0][1]) else ""
    return f"{row[0]} ({name})" if name else row[0]


def _owners(sheet: Worksheet, grades: Sequence[Graded]) -> tuple[list[list[Graded]], list[str]]:
    """Each row's submissions, and the ids of those that have no row."""
    by_number, by_name = defaultdict(set), defaultdict(set)
    for at, row in enumerate(sheet.rows[1:], start=1):
        by_number[_number(row)].add(at)
        for cell in row[: sheet.grade]:  # an id in a table may be a name or an address
            by_name[cell.strip().replace("_", " ").casefold()].add(at)
    owners, strangers = [list[Graded]() for _ in sheet.rows], []
    for graded in grades:
        id, number = graded.marked.submission.id, graded.marked.submission.participant
        fitting = by_name[id.replace("_", " ").casefold()]
        if number or id.isdigit():
            fitting = by_number[number] if number else by_number[id] | fitting
        if len(fitting) == 1:
            owners[min(fitting)].append(graded)
        else:
            strangers.append(id)
    return owners, strangers


def _fill_grade(row: list[str], sheet: Worksheet, graded: Graded, mark: float) -> bool:
    """A grade given in Moodle yields only to a decision of the marker's."""
    maximum, earlier = row[sheet.maximum].strip(), row[sheet.grade].strip()
    share = min(mark / graded.marked.submission.assignment.full_marks, 1)
    # Rounding must not pass the maximum, as Moodle would then skip the student.
    grade = min(round(share * read_numeral(maximum).value, 2), read_numeral(maximum).value)
    if earlier and read_numeral(earlier).value != grade and not graded.decisions.entries:
        return False
    row[sheet.grade] = f"{grade:.2f}".replace(".", "," if "," in maximum else ".")
    return True


def _fill_feedback(row: list[str], sheet: Worksheet, graded: Graded) -> bool:
    if sheet.feedback is None:
        return True
    lines = [mark_line(graded), *feedback_lines(graded.feedback())]
    ours = "<br>".join(escape(line, quote=False) for line in lines)  # Moodle takes it as HTML
    if not row[sheet.feedback].strip():
        row[sheet.feedback] = ours
    return row[sheet.feedback] == ours
