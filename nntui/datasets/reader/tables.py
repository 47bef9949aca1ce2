"""The one reader of users' tables: data sets, claims, p-values and sandbox samples."""

import re
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from nntui.datasets.read_options import SPACES
from nntui.datasets.reader import limits
from nntui.datasets.reader.cells import is_missing
from nntui.datasets.reader.records import checked_span, likely_span, records_of
from nntui.datasets.reader.separators import find_separator, split, trimmed, usual_width
from nntui.datasets.reader.sources import read_source
from nntui.errors import InputError, Remedy

MOST_TITLES = 40
SAMPLE_ROWS, SAMPLE_CHARACTERS = 100, 20_000
_FIGURE = re.compile(r"[-+−]?[\d.,]*\d[\d.,/ %]*([eE][-+]?\d+)?")
_TWO_WAYS_TO_CUT = re.compile(r" *[-+]?\d+,\d+ +[^\s\d,;|.+-][^\s,;|]{0,40} *")  # 1,5 stars


@dataclass(frozen=True)
class Cells:
    """A table as text, digit for digit. Rows may differ in length."""

    rows: list[list[str]]
    lines: list[int]  # each row's line in the file, from 1
    titles: int = 0  # how many of the first rows stand above the table

    def body(self) -> "Cells":
        return Cells(self.rows[self.titles :], self.lines[self.titles :])


@dataclass(frozen=True)
class RawTable:
    """Rows that are not yet cut into cells, so that a large table costs little to look at."""

    path: Path
    records: list[str]
    lines: list[int]
    separator: str
    comments: dict[int, str]  # by line
    sheet: str | None
    has_header: bool = False  # for certain

    def __len__(self) -> int:
        return len(self.records)

    def row(self, index: int) -> list[str]:
        return split(self.records[index], self.separator)

    def part(self, start: int, stop: int | None = None) -> "RawTable":
        return replace(self, records=self.records[start:stop], lines=self.lines[start:stop])

    def sample(self) -> list[list[str]]:
        return [split(record, self.separator) for record in _spread(self.records)]

    def titles(self) -> int:
        """How many rows stand above the table. A row of data is never among them."""
        if self.has_header:
            return 0
        width = usual_width(self.sample())
        count = 0
        while count < min(len(self) - 1, MOST_TITLES) and self._is_title(count, width):
            count += 1
        return count

    def _is_title(self, index: int, width: int) -> bool:
        row = self.row(index)
        figures, words = _figures_and_words(row)
        if figures > words or not words or width < 2:
            return False
        if figures + words == 1 and (row[0] or width > 2):
            return True
        if names := self._names_below(index, width):
            is_shorter = figures + words < sum(_figures_and_words(self.row(names)))
            return is_shorter or self._is_prose(index)
        # Too few names are a fault to report, unless a spreadsheet has padded the row.
        is_short = figures < words and len(trimmed(row)) < width - 1
        return is_short and (len(row) >= width or self._is_prose(index))

    def _is_prose(self, index: int) -> bool:
        spaced = self.separator + " "
        return self.separator == SPACES or (
            spaced in self.records[index] and spaced not in self.records[-1]
        )

    def _names_below(self, index: int, width: int) -> int | None:
        """The next row that could name the columns, if it comes before the data."""
        for below in range(index + 1, min(len(self) - 1, MOST_TITLES)):
            figures, words = _figures_and_words(self.row(below))
            if figures > words:
                break
            if not figures and words >= max(width - 1, 2):
                return below
        return None


def read_cells(path: Path, separator: str | None = None) -> Cells:
    """Every cell of a text file or spreadsheet, without empty rows and `#` comments."""
    table = read_table(path, separator)
    rows, titles = [table.row(index) for index in range(len(table))], table.titles()
    width = max(len(trimmed(row)) for row in rows[titles:])
    rows = [*map(trimmed, rows[:titles]), *(row[:width] for row in rows[titles:])]
    return Cells(rows, table.lines, titles)


def read_table(path: Path, separator: str | None = None) -> RawTable:
    source = read_source(path)
    records, lines, comments, odd_quotes = records_of(source.lines, likely_span)
    if not records:
        but = ", apart from lines that start with #" if comments else ""
        raise InputError(f"{path} is empty{but}")
    if len(records) > limits.MOST_ROWS + MOST_TITLES:
        raise limits.too_many(path, limits.MOST_ROWS, "rows")
    sample = _spread(records)
    separator = source.separator or separator
    if separator is None and all(map(_TWO_WAYS_TO_CUT.fullmatch, sample[1:] or sample)):
        raise InputError(
            f"{path}, line {lines[-1]}: {records[-1].strip()!r} could be cut at the comma or at "
            "the space; give --separator comma or --separator space",
            Remedy("--separator", "comma"),
            Remedy("--separator", "space"),
        )
    separator = separator or find_separator(sample)
    if max(len(trimmed(split(record, separator))) for record in sample) > limits.MOST_COLUMNS:
        raise limits.too_many(path, limits.MOST_COLUMNS, "columns")
    if odd_quotes:
        span = partial(checked_span, path, separator)
        records, lines, comments, _ = records_of(source.lines, span)
    return RawTable(path, records, lines, separator, comments, source.sheet, source.has_header)


def _spread(records: list[str]) -> list[str]:
    """Rows from all over the table: fewer of them where they are long."""
    length = len(records[len(records) // 2]) if records else 1
    count = min(max(SAMPLE_CHARACTERS // length, 5), SAMPLE_ROWS)
    return records[:: max(len(records) // count, 1)]


def _figures_and_words(row: list[str]) -> tuple[int, int]:
    filled = [cell for cell in row if cell]
    figures = sum(bool(_FIGURE.fullmatch(cell)) or is_missing(cell) for cell in filled)
    return figures, len(filled) - figures
