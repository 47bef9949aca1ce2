"""Where a table's samples start, and what its columns are called."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

from nntui.datasets.read_options import SPACES
from nntui.datasets.reader import limits
from nntui.datasets.reader.cells import is_number, is_word
from nntui.datasets.reader.separators import split, trimmed, usual_width
from nntui.datasets.reader.tables import RawTable
from nntui.errors import InputError, Remedy
from nntui.text import counted, listing, shortened

Place = tuple[Path, int]  # a file, and a row among its samples
SURVEYED_ROWS, SURVEYED_CELLS = 200, 20_000


class TableError(InputError):
    """A problem at one place among the samples, which a preview can point to."""

    def __init__(
        self, message: str, path: Path, row: int | None, column: int | None, *remedies: Remedy
    ) -> None:
        super().__init__(message, *remedies)
        self.row, self.column = row, column
        self.place = None if row is None else (path, row)

    def shown_at(self, column: int) -> Self:
        self.column = column
        return self


class LabelFile(NamedTuple):
    path: Path
    lines: list[int]  # of each sample's label


@dataclass(frozen=True)
class Outline:
    samples: RawTable
    given_names: list[str]  # as in the file: empty where a column has none
    header_line: int | None
    left_out: list[str]
    label_file: LabelFile | None = None  # where the last column came from

    @property
    def is_named(self) -> bool:
        return any(self.given_names[: -1 if self.label_file else None])

    @cached_property
    def _survey(self) -> list[list[str]]:
        """The first rows, and others from all over: a file is often sorted by its label."""
        count = len(self.samples)
        half = min(max(SURVEYED_CELLS // self.width, 60), SURVEYED_ROWS) // 2
        chosen = {*range(min(half, count)), *(count * step // half for step in range(half))}
        rows = [self.samples.row(row) for row in sorted(chosen)]
        return [row for row in rows if len(row) >= self.width]

    def some_cells(self, column: int) -> list[str]:
        return [row[column] for row in self._survey]

    def all_cells(self, column: int) -> list[str]:
        rows = map(self.samples.row, range(len(self.samples)))
        return [row[column] if column < len(row) else "" for row in rows]

    def line(self, row: int, column: int | None) -> int:
        from_labels = column == self.width - 1 and self.label_file
        return (from_labels or self.samples).lines[row]

    @property
    def width(self) -> int:
        return len(self.given_names)

    def names(self) -> list[str]:
        """A different name for each column."""
        uses = Counter(self.given_names)
        return [
            name if name and uses[name] == 1 else f"{name or 'column'} {column}"
            for column, name in enumerate(self.given_names)
        ]

    def column(self, column: int) -> str:
        name = self.given_names[column]
        return f"column {column} ({shortened(name)})" if name else f"column {column}"

    def error(
        self, row: int | None, column: int | None, problem: str, *remedies: Remedy
    ) -> TableError:
        labels = self.label_file if column == self.width - 1 else None
        place = [str((labels or self.samples).path)]
        place += [] if row is None else [f"line {self.line(row, column)}"]
        place += [] if column is None or labels else [self.column(column)]
        message = f"{', '.join(place)}: {problem}"
        return TableError(message, self.samples.path, row, column, *remedies)


def outline_of(table: RawTable, header: bool | None, least_width: int = 2) -> Outline:
    titles = table.titles()
    left_out = [f"{line_list(table.lines[:titles])} above the table"] if titles else []
    body = table.part(titles)
    below = body.part(1).sample()
    if header is None or table.has_header:
        header = table.has_header or _is_header(body, below)
    if header and not below:
        raise InputError(f"{table.path} has no rows below its names on line {body.lines[0]}")
    samples, width = body.part(int(header)), usual_width(below if header else body.sample())
    if width < least_width:
        raise InputError(
            f"{table.path}, line {samples.lines[0]}: there is only one column, but a data set "
            "needs features and a label; if the cells were not told apart, give --separator",
            Remedy("--separator"),
        )
    if footer := _footer(samples, width):
        left_out.append(f"{line_list(samples.lines[-footer:])} below the table")
        samples = samples.part(0, -footer)
    if len(samples) > limits.MOST_ROWS:
        raise limits.too_many(table.path, limits.MOST_ROWS, "rows")
    if header:
        return Outline(samples, _names(body, below, width), body.lines[0], left_out)
    return Outline(samples, _commented_names(samples, width), None, left_out)


def header_in_doubt(table: RawTable, line: int, row: list[str]) -> InputError:
    return InputError(
        f"{table.path}, line {line}: {shortened(', '.join(row))!r} could be the columns' names or "
        "the first sample; give --header if it is names, or --no-header if it is a sample",
        Remedy("--header"),
        Remedy("--no-header"),
    )


def _is_header(body: RawTable, below: list[list[str]]) -> bool:
    """Names are words above numbers. Where the first row is neither plainly, the user decides."""
    first = trimmed(body.row(0))
    if not below:
        return not any(map(is_number, first))
    over_numbers = [cell for column, cell in enumerate(first) if _holds_numbers(below, column)]
    words, numbers = sum(map(is_word, over_numbers)), sum(map(is_number, over_numbers))
    if words > numbers or (any(map(is_word, first)) and not any(map(is_number, first))):
        return True
    if not first[0] and _counts(first[1:-1] or first[1:]) and all(row[0] for row in below):
        return True  # pandas: an unnamed index, then numbered columns
    if words or (len(first) > 1 and _counts(first)):
        raise header_in_doubt(body, body.lines[0], first)
    return False


def _holds_numbers(rows: list[list[str]], column: int) -> bool:
    cells = [row[column] for row in rows if column < len(row)]
    return sum(map(is_number, cells)) > sum(map(is_word, cells))


def _counts(row: list[str]) -> bool:
    return any(row == [str(start + step) for step in range(len(row))] for start in (0, 1))


def _names(body: RawTable, below: list[list[str]], width: int) -> list[str]:
    names = trimmed(body.row(0))
    if len(names) == width - 1 and len(body.row(0)) < width and _starts_with_row_names(below):
        return ["", *names]  # as R writes them
    if len(names) == width or (len(names) == width - 1 and len(body.row(0)) >= width):
        return [*names, ""][:width]
    if len(names) > width and any(len(row) >= len(names) for row in below):
        return names  # the last columns are mostly empty
    if body.separator == SPACES:  # names with spaces in them cannot be told apart
        return [""] * width
    hint = ", or a decimal comma has cut numbers in two" if len(names) < width else ""
    raise InputError(
        f"{body.path}, line {body.lines[0]}: there are {counted(len(names), 'name')}, but line "
        f"{body.lines[1]} and the rest have {counted(width, 'cell')}; a name or a column is "
        f"missing{hint}. Correct the line, or start it with # to leave it out"
    )


def _starts_with_row_names(rows: list[list[str]]) -> bool:
    firsts = [row[0] for row in rows]
    return len(set(firsts)) == len(firsts) and all(
        cell.isdigit() or is_word(cell) for cell in firsts
    )


def _commented_names(samples: RawTable, width: int) -> list[str]:
    """np.savetxt writes its header as a comment."""
    comment = samples.comments.get(samples.lines[0] - 1, "").strip().lstrip("#")
    for separator in (samples.separator, ","):
        names = trimmed(split(comment, separator))
        if len(names) == width and all(map(is_word, names)):
            return names
    return [""] * width


def _footer(samples: RawTable, width: int) -> int:
    """How many rows at the end are a remark in one cell, such as the table's source."""
    count = 0
    while count < len(samples) - 1 and width > 2:
        row = trimmed(samples.row(-1 - count))
        if len(row) != 1 or not is_word(row[0]) or re.match(r"\W?\d", row[0]):
            break
        count += 1
    return count


def line_list(lines: list[int]) -> str:
    return f"line{'s' * (len(lines) > 1)} {listing([str(line) for line in lines], most=4)}"
