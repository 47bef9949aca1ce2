"""Submissions from a table of claims, or from values named like its columns."""

import hashlib
import re
from collections.abc import Collection, Mapping
from pathlib import Path

from nntui.assignment.file import default_assignment
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.datasets.reader.separators import split, trimmed
from nntui.datasets.reader.tables import RawTable, read_table
from nntui.diagnosis.claims import FORMS, Claim, parse_claim
from nntui.errors import InputError
from nntui.marking.submission import Doubt, Flag, HandedIn, Submission
from nntui.options import SHARE
from nntui.runs import SEED
from nntui.text import listing, printable

BLANK = {"", "-", "–", "—", "na", "n/a", "none", "null"}
YES, NO = {"true", "yes", "y", "1"}, {"false", "no", "n", "0"}
SUMS, MEANS = {"total", "totals", "sum"}, {"mean", "average"}


def read_sheet(path: Path, assignment: Assignment) -> tuple[list[Submission], list[HandedIn]]:
    """A submission for each student's row, and all else in the table with why it is not one."""
    table, results = read_table(path), assignment.columns
    columns = {_plain(name): name for name in ("id", "seed", *results, "test_size", "stratify")}
    rows = _rows(table)
    headers = [line for line, row in rows.items() if "seed" in map(_plain, row)]
    if not headers:
        known = ", ".join(columns.values())
        raise InputError(f"{path} has no column named seed; the columns are {known}")
    start = next((at for at in headers if {*map(_plain, rows[at])} & {*map(_plain, results)}), 0)
    if not start:
        raise InputError(f"{path} has no results; name a column {listing(results, 'or')}")
    header = rows[start]
    names = [columns.get(_plain(cell), "") for cell in header]
    if twice := [name for name in columns.values() if names.count(name) > 1]:
        raise InputError(f"{path} has more than one column named {twice[0]}; keep one")
    percents = [name for name, cell in zip(names, header, strict=True) if "%" in cell]
    others = {
        f"column {cell}": "not a column of this assignment"
        for name, cell in zip(names, header, strict=True)
        if cell and not name
    }
    if table.sheet:
        others["the other sheets"] = f"only {table.sheet} is read"
    submissions: list[Submission] = []
    seeds = 0  # their sum so far
    for line, row in rows.items():
        values = {name: cell for name, cell in zip(names, row, strict=False) if name}
        if line < start:
            others[f"line {line}"] = "above the header"
        elif trimmed(row) == trimmed(header):
            others |= {f"line {line}": "the header again"} if line > start else {}
        elif line in table.comments and not _has_figures(values):
            others[f"line {line}"] = "a comment"
        elif why := _why_no_student(values, seeds if len(submissions) > 1 else None):
            others[f"line {line}"] = why
        else:
            seeds += _seed(values.get("seed", "")) or 0
            submissions.append(_row(line, values, any(row[len(names) :]), percents, assignment))
    if not submissions:
        raise InputError(f"{path} has a header, but no submissions")
    return submissions, [HandedIn(printable(f"{path}, {at}"), why) for at, why in others.items()]


def _rows(table: RawTable) -> dict[int, list[str]]:
    """By line. Those that look like comments are among them, since an id may start with #."""
    records = dict(zip(table.lines, table.records, strict=True)) | table.comments
    return {line: split(records[line], table.separator) for line in sorted(records)}


def _plain(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.lower()))


def _has_figures(values: Mapping[str, str]) -> bool:
    return any(re.match(r"[.,]?\d", text) for name, text in values.items() if name != "id")


def _why_no_student(values: Mapping[str, str], sum_of_seeds: int | None) -> str:
    """A student can be called Sum or Mean, but has a seed of their own."""
    id, seed = values.get("id", ""), _seed(values.get("seed", ""))
    if not id.strip("`-:= ") and not re.search(r"\d", "".join(values.values())):
        return "it has no id and no number"
    is_sum = _plain(id) in SUMS and seed in (None, sum_of_seeds)
    return "a row of totals" if is_sum or (_plain(id) in MEANS and seed is None) else ""


def _row(
    line: int, values: dict[str, str], too_long: bool, percents: list[str], assignment: Assignment
) -> Submission:
    id = values.get("id") or f"line {line}"
    try:
        if too_long:
            raise InputError("it has more cells than the header; quote any decimal commas")
        submission = submission_of(values | {"id": id}, percents, assignment)
        if not submission.claims:
            submission.flags.append(Flag("no_results", f"Line {line} gives no result.", True))
    except InputError as error:
        flag = Flag("unreadable", f"Line {line} could not be read: {error}.", True)
        problem = f"line {line}: {error}"
        submission = Submission(id, problem=problem, assignment=assignment, flags=[flag])
    submission.files = [HandedIn(f"line {line}", "read")]
    filled = sorted((name, text) for name, text in values.items() if text)
    submission.digest = hashlib.sha256(repr(filled).encode()).hexdigest()
    if number := re.fullmatch(r"Participant[ _]([0-9]+)", id):
        submission.participant = number[1]
    return submission


def submission_of(
    values: Mapping[str, str], percents: Collection[str] = (), assignment: Assignment | None = None
) -> Submission:
    assignment = assignment or default_assignment()
    given = {name: text for name, text in values.items() if text.lower() not in BLANK}
    submission = Submission(values.get("id", ""), assignment=assignment)
    for number in assignment.numbers:
        if text := given.get(number.column):
            submission.claims[number] = _claim(text, number.column in percents)
    if "seed" in given:
        submission.splits = dict.fromkeys(assignment.datasets, _stated(given, assignment))
    return submission


def _claim(text: str, percent: bool) -> Claim | Doubt:
    try:
        return parse_claim(text, percent or None)
    except ValueError:
        return Doubt(f"{text[:40]!r} is not {FORMS}")


def _stated(given: Mapping[str, str], assignment: Assignment) -> Stated:
    if (seed := _seed(given["seed"])) is None:
        raise InputError(f"the seed must be {SEED.expected}, not {given['seed'][:40]!r}")
    size = given.get("test_size")
    try:
        test_size = None if size is None else SHARE.parse(size)
    except ValueError:
        raise InputError(f"the test size must be {SHARE.expected}, not {size!r}") from None
    stratify = given.get("stratify", "").lower()
    if stratify and stratify not in YES | NO:
        raise InputError(f"stratify must be true or false, not {given['stratify'][:40]!r}")
    return Stated(seed, test_size, stratify in YES if stratify else None).under(assignment.settings)


def _seed(text: str) -> int | None:
    try:  # a spreadsheet may have made 705.0 of 0705, or 2,512 of 2512
        return int(SEED.parse(re.sub(r"[.,]00?$|(?<=^[1-9])[.,\s](?=\d{3}$)", "", text)))
    except ValueError:
        return None
