"""Cutting a line into cells, and finding out what to cut it at."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

from nntui.datasets.read_options import SEPARATORS, SPACES
from nntui.datasets.reader.cells import is_number
from nntui.text import printable

ALIGNED = "  "  # two spaces or more, so that a cell may hold single ones

_INVISIBLE = "\ufeff\u200b"


def split(record: str, separator: str) -> list[str]:
    """The cells of one row: unquoted, stripped and printable."""
    if separator in (SPACES, ALIGNED):
        gap = r"\s+" if separator == SPACES else r"\s{2,}|\t"
        record = re.sub(rf'("[^"]*")|{gap}', lambda found: found[1] or "\t", record.strip())
        separator = "\t"
    cells = record.split(separator)
    if '"' in record:
        with suppress(csv.Error):  # an absurdly long cell stays in its quotes
            cells = next(csv.reader([record], delimiter=separator, skipinitialspace=True))
    if not record.isprintable():
        cells = [printable(cell.strip().strip(_INVISIBLE)) for cell in cells]
    return [cell.strip() for cell in cells]


def joined(cells: Sequence[str], separator: str) -> str:
    """The row that `split` cuts into these cells."""
    return separator.join(
        '"' + cell.replace('"', '""') + '"' if '"' in cell or separator in cell else cell
        for cell in cells
    )


def trimmed(row: list[str]) -> list[str]:
    """A row without the empty cells at its end."""
    end = len(row)
    while end and not row[end - 1]:
        end -= 1
    return row[:end]


def usual_width(rows: Sequence[list[str]]) -> int:
    """The commonest width. Rows of one cell count only if there are no others."""
    counts = Counter(len(trimmed(row)) for row in rows)
    return max(counts, key=lambda width: (width > 1, counts[width], width), default=0)


class _Fit(NamedTuple):
    """How much like a table the rows look. Fits compare in the order of these fields."""

    sense: float  # the share of rows that are cut at all, plus the share of numbers in those
    evenness: int


def _fit(rows: list[list[str]]) -> _Fit:
    cut = [row for row in map(trimmed, rows) if len(row) > 1]
    cells = [cell for row in cut for cell in row if cell]
    if not cells:
        return _Fit(0, 0)
    width = usual_width(cut)
    sense = len(cut) / len(rows) + sum(map(is_number, cells)) / len(cells)
    return _Fit(sense, sum(len(row) == width for row in cut))


def find_separator(records: Sequence[str]) -> str:
    """The separator that makes most sense of these rows: `1,5;2,5` is cut at the semicolon."""
    # Titles and names are prose, whose spaces and commas mislead.
    data = [each for each in records if re.search(r"(?<![^\W\d])\d", each)] or list(records)
    data = data[len(data) // 4 :]
    rows = {each: [split(record, each) for record in data] for each in SEPARATORS.values()}
    fits = {separator: _fit(cut) for separator, cut in rows.items()}
    best = max(fits, key=fits.__getitem__)
    if not fits[best].sense:
        return max(SEPARATORS.values(), key=lambda each: sum(each in record for record in records))
    # `MSFT,Jan 1 2000,39.81` has a number between spaces, but leaves commas inside its words.
    for other in takewhile(best.__ne__, SEPARATORS.values()):
        is_even = fits[other].evenness == len(data) and fits[other].sense > 1
        if is_even and all(any(other in c and not is_number(c) for c in row) for row in rows[best]):
            return other
    if best != SPACES:
        return best
    if fits["\t"].evenness >= fits[SPACES].evenness:  # the spaces are inside labels: "class 1"
        return "\t"
    return ALIGNED if _is_aligned(records, data) else SPACES


def _is_aligned(records: Sequence[str], data: Sequence[str]) -> bool:
    """Whether single spaces occur, and only inside names and labels."""
    rows = [split(record, ALIGNED) for record in data]
    if any(" " in cell and is_number(cell.split()[0]) for row in rows for cell in row):
        return False
    whole = [row for record in records if len(row := split(record, ALIGNED)) > 1]
    return usual_width(rows) > 1 and any(" " in cell for row in whole for cell in row)
