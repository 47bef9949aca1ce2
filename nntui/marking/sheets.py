"""Submissions from a table of claims, or from values named like its columns."""

import re
from collections.abc import Collection, Mapping
from pathlib import Path

from nntui.assignment.file import default_assignment
from nntui.assignment.setups import Stated
from nntui.datasets.reader.tables import read_cells
from nntui.diagnosis.claims import FORMS, Claim, parse_claim
from nntui.errors import InputError
from nntui.marking.submission import Doubt, Submission
from nntui.options import SHARE
from nntui.runs import SEED
from nntui.text import listing

RESULTS = tuple(number.column for number in default_assignment().numbers)
COLUMNS = ("id", "seed", *RESULTS, "test_size", "stratify")
BLANK = {"", "-", "–", "—", "na", "n/a", "#n/a", "none", "null"}
YES, NO = {"true", "yes", "y", "1"}, {"false", "no", "n", "0"}


def read_sheet(path: Path) -> list[Submission]:
    cells = read_cells(path)
    start = next((at for at, row in enumerate(cells.rows) if "seed" in map(_column, row)), None)
    if start is None:
        raise InputError(f"{path} has no column named seed; the columns are {', '.join(COLUMNS)}")
    header = cells.rows[start]
    names = [_column(cell) for cell in header]
    if not set(names) & set(RESULTS):
        raise InputError(f"{path} has no results; name a column {listing(RESULTS, 'or')}")
    if twice := [name for name in COLUMNS if names.count(name) > 1]:
        raise InputError(f"{path} has more than one column named {twice[0]}; keep one")
    percents = [name for name, cell in zip(names, header, strict=True) if "%" in cell]
    submissions = []
    for row, line in zip(cells.rows[start + 1 :], cells.lines[start + 1 :], strict=True):
        values = dict(zip(names, row, strict=False))
        if row == header or _is_total_or_rule(values):
            continue
        values["id"] = values.get("id") or f"line {line}"
        try:
            if any(row[len(names) :]):
                raise InputError("it has more cells than the header; quote any decimal commas")
            submissions.append(submission_of(values, percents))
        except InputError as error:
            submissions.append(Submission(values["id"], problem=f"line {line}: {error}"))
    if not submissions:
        raise InputError(f"{path} has a header, but no submissions")
    return submissions


def _column(cell: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", cell.lower()))


def _is_total_or_rule(values: Mapping[str, str]) -> bool:
    """A row of totals or of units, a rule, or the end of a Markdown fence."""
    name = _column(values.get("id", ""))
    is_empty = not values.get("id", "").strip("`-:= ") and not re.search(
        r"\d", "".join(values.values())
    )
    return is_empty or name in ("total", "totals", "sum", "mean", "average")


def submission_of(values: Mapping[str, str], percents: Collection[str] = ()) -> Submission:
    given = {name: text for name, text in values.items() if text.lower() not in BLANK}
    submission = Submission(values.get("id", ""))
    for number in default_assignment().numbers:
        if text := given.get(number.column):
            submission.claims[number] = _claim(text, number.column in percents)
    if "seed" in given:
        submission.splits = dict.fromkeys([*default_assignment().datasets], _stated(given))
    return submission


def _claim(text: str, percent: bool) -> Claim | Doubt:
    try:
        return parse_claim(text, percent or None)
    except ValueError:
        return Doubt(f"{text[:40]!r} is not {FORMS}")


def _stated(given: Mapping[str, str]) -> Stated:
    try:  # a spreadsheet may have made 705.0 of 0705, or 2,512 of 2512
        seed = SEED.parse(re.sub(r"[.,]00?$|(?<=^[1-9])[.,\s](?=\d{3}$)", "", given["seed"]))
    except ValueError:
        raise InputError(f"the seed must be {SEED.expected}, not {given['seed'][:40]!r}") from None
    size = given.get("test_size")
    try:
        test_size = None if size is None else SHARE.parse(size)
    except ValueError:
        raise InputError(f"the test size must be {SHARE.expected}, not {size!r}") from None
    stratify = given.get("stratify", "").lower()
    if stratify and stratify not in YES | NO:
        raise InputError(f"stratify must be true or false, not {given['stratify'][:40]!r}")
    return Stated(seed, test_size, stratify in YES if stratify else None)
