"""Turning rows of text into numbers.

numpy reads each block of rows. The few rows around one that it refuses are read cell by cell,
which either understands the unusual cell or can say where it is and what is wrong with it.
"""

import math
import re
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from nntui import progress
from nntui.datasets.read_options import DECIMAL_MARKS, SPACES, ReadOptions
from nntui.datasets.reader import marks
from nntui.datasets.reader.cells import MISSING, TRUTH, doubtful_mark, is_missing
from nntui.datasets.reader.columns import Roles, remedies_for
from nntui.datasets.reader.header import Outline, Place
from nntui.datasets.reader.separators import ALIGNED, split, trimmed
from nntui.engine.arrays import LARGEST, SMALLEST, Floats, Ints, blocks, first_unusable
from nntui.errors import InputError, Remedy
from nntui.numerals import to_float
from nntui.text import counted, listing, shortened

BLOCK_CELLS, FEW_ROWS = 1 << 15, 16
_SWAP_MARKS = str.maketrans(",.", ".,")


class Values(NamedTuple):
    features: Floats  # in a column of text, positions in `words`
    codes: Ints  # positions in `spellings`
    spellings: list[str]  # the labels as typed
    rows: Ints  # those of the table that were complete
    words: list[str]
    decimal: str | None  # the decimal mark's name, if thousands have shown it
    targets: Floats | None = None  # for regression, which has no labels to spell


class _WrongMark(Exception):
    """A number such as 1.250.000 has shown that the mark taken for decimals is not."""


def read_values(
    outline: Outline, roles: Roles, options: ReadOptions, skipped: Collection[Place] = ()
) -> Values:
    if not options.regression:
        return _read_either_mark(outline, roles, options, skipped)
    # A target is read as one more feature, so it may be written in any way that they may.
    roles = roles._replace(features=[*roles.features, roles.label])
    values = _read_either_mark(outline, roles, options, skipped)
    features, targets = values.features[:, :-1].copy(), values.features[:, -1].copy()
    return values._replace(features=features, targets=targets)


def _read_either_mark(
    outline: Outline, roles: Roles, options: ReadOptions, skipped: Collection[Place]
) -> Values:
    reader = _Reader(outline, roles, options, skipped)
    try:
        values = _read(reader)
    except _WrongMark:
        mark = marks.OTHER_MARK[reader.mark]
        reader = _Reader(outline, roles, options, skipped)
        reader.mark, reader.has_thousands = mark, True
        values = _read(reader)
    if options.decimal:
        return values
    if reader.doubtful and (reader.has_both_marks or not reader.has_thousands):
        raise marks.two_readings(outline, *reader.doubtful, reader.mark)
    if reader.has_thousands:
        return values._replace(
            decimal=None if reader.has_both_marks else marks.MARK_NAMES[reader.mark]
        )
    marks.require_decimals(outline, reader.numeric, values.features, values.rows, reader.mark)
    return values


def _read(reader: "_Reader") -> Values:
    outline, roles, count = reader.outline, reader.roles, len(reader.table)
    features, codes = np.empty((count, len(roles.features))), np.empty(count, dtype=np.intp)

    def fill(start: int, stop: int) -> None:
        with suppress(ValueError):
            features[start:stop], codes[start:stop] = reader.block(slice(start, stop))
            return
        if stop - start > FEW_ROWS:
            for first in range(start, stop, FEW_ROWS):
                fill(first, min(first + FEW_ROWS, stop))
        else:
            for row in range(start, stop):
                features[row], codes[row] = reader.row(row)

    for rows in blocks(count, outline.width, BLOCK_CELLS):
        progress.report(rows.start / count)
        fill(rows.start, rows.stop)
    complete = np.flatnonzero(codes >= 0)
    if not len(complete):
        problem = "every row has a missing value; leave out its column with --ignore-column"
        raise outline.error(None, None, problem, Remedy("--ignore-column"))
    if len(complete) < count:
        features, codes = features[complete], codes[complete]
    return Values(features, codes, list(reader.spellings), complete, list(reader.words), None)


class _Reader:
    def __init__(
        self, outline: Outline, roles: Roles, options: ReadOptions, skipped: Collection[Place]
    ) -> None:
        self.outline, self.roles, self.options, self.skipped = outline, roles, options, skipped
        self.table = outline.samples
        self.numeric = [column for column in roles.features if column not in roles.text]
        if options.decimal:
            self.mark = DECIMAL_MARKS[options.decimal]
        else:
            rows = [row for row in self.table.sample() if len(row) >= outline.width]
            cells = [row[column] for row in rows for column in self.numeric]
            self.mark = marks.usual_mark(cells, self.table.separator)
        # What the cells have shown about the other mark, and the first cell like 1,234.
        self.has_thousands = self.has_both_marks = False
        self.doubtful: tuple[int, int] | None = None
        self.spellings: dict[str, int] = {}
        self.words: dict[str, int] = {}
        self._raw_labels, self._raw_words = _Codes(self, self.spellings), _Codes(self, self.words)

    def block(self, rows: slice) -> tuple[Floats, Floats]:
        """Raises ValueError unless every row is plain and complete."""
        records, separator = self.table.records[rows], self.table.separator
        if separator == ALIGNED:
            records, separator = [re.sub(r"\s{2,}", "\t", each.strip()) for each in records], "\t"
        elif records[0].rstrip().endswith(separator):
            records = [each.rstrip(separator + " ") for each in records]
        text = "\n".join(records)
        if "-" in text and (re.search(r"e-[3-9]\d\d", text) or re.search(r"E-[3-9]\d\d", text)):
            raise ValueError("numpy would round this to 0")
        if self.mark == ",":
            records = text.translate(_SWAP_MARKS).split("\n")
            separator = separator.translate(_SWAP_MARKS)
        converters: dict[int | str, Callable[[str], int]] = dict.fromkeys(self.roles.left_out, len)
        converters.update(dict.fromkeys(self.roles.text, self._raw_words.__getitem__))
        if not self.options.regression:
            converters[self.roles.label] = self._raw_labels.__getitem__
        cells = np.loadtxt(
            records,
            delimiter=None if separator == SPACES else separator,
            comments=None,
            quotechar='"',
            converters=converters,
            ndmin=2,
        )
        if cells.shape != (len(records), self.outline.width):
            raise ValueError("the rows are ragged")
        features = cells.take(self.roles.features, axis=1)
        if first_unusable(features):
            raise ValueError("a value is out of range")
        return features, np.zeros(len(cells)) if self.options.regression else cells[
            :, self.roles.label
        ]

    def row(self, row: int) -> tuple[list[float], int]:
        """A row's features and label code. The code is -1 for a row that is to be dropped."""
        cells, width = self.table.row(row), self.outline.width
        if (self.table.path, row) in self.skipped:
            return [math.nan] * len(self.roles.features), -1
        if len(cells) < width or any(cells[width:]):
            raise self._ragged(row, cells)
        features = [self._number(cells[column], row, column) for column in self.roles.features]
        if self.options.regression:
            return features, -1 if math.isnan(sum(features)) else 0
        label = cells[self.roles.label]
        if self.lacks_label(label):
            self._gap(label, row, self.roles.label)
        elif not math.isnan(sum(features)):
            return features, self.spellings.setdefault(label, len(self.spellings))
        return features, -1

    def lacks_label(self, cell: str) -> bool:
        return not cell or (cell in MISSING and self.roles.label not in self.roles.kept)

    def _number(self, cell: str, row: int, column: int) -> float:
        if column in self.roles.text:
            if cell in MISSING:
                return self._gap(cell, row, column)
            return self.words.setdefault(cell, len(self.words))
        value = to_float(cell)
        if value is None or math.isnan(value):
            if value is not None or is_missing(cell):
                return self._gap(cell, row, column)
            if cell.lower() in TRUTH:
                return TRUTH[cell.lower()]
            raise self._text(cell, row, column)
        other = marks.OTHER_MARK[self.mark]
        if other in cell or cell.count(self.mark) > 1:
            if doubtful_mark(cell):
                self.doubtful = self.doubtful or (row, column)
                return float(cell.replace(other, "").replace("−", "-"))
            self._weigh(cell)
        if SMALLEST <= abs(value) <= LARGEST or (not value and not re.match("[^eE]*[1-9]", cell)):
            return value
        problem = f"a feature must be 0, or have a size from {SMALLEST} to {LARGEST}; rescale it"
        if cell[-1].isalpha():
            problem = "a feature must be finite; correct it, or delete the row"
        raise self.outline.error(row, column, f"the value is {shortened(cell)}, but {problem}")

    def _weigh(self, cell: str) -> None:
        """Note what a number with the other mark, or with two, says about the decimal mark."""
        thousands = marks.thousands_mark(cell)
        if thousands == self.mark and not self.has_thousands and not self.options.decimal:
            raise _WrongMark
        if thousands in (None, self.mark):
            self.has_both_marks = True
        else:
            self.has_thousands = True

    def _gap(self, cell: str, row: int, column: int) -> float:
        if self.options.drop_incomplete:
            return math.nan
        drop, (_, ignore, keep) = Remedy("--drop-incomplete"), remedies_for(self.outline, column)
        problem = f"{cell!r} stands for a missing value" if cell else "the cell is empty"
        problem += f"; fill it in, or leave out such rows with {drop}"
        if column != self.roles.label:
            # Dropping rows for the sake of a nearly empty column would leave too few.
            sparse = [each for each in self.roles.features if self._is_mostly_missing(each)]
            sparse = [each for each in sparse if each != self.roles.label]
            fixes = [remedies_for(self.outline, each)[1] for each in sparse]
            problem += f", or the column with {ignore}"
            if sparse:
                names = listing([self.outline.column(each) for each in sparse], most=4)
                problem += f". Most of {names} is missing"
            raise self.outline.error(row, column, problem, drop, ignore).fixed_by(*fixes or [drop])
        if cell and not self.options.regression:
            raise self.outline.error(
                row, column, f"{problem}; if it is a real label, give {keep}", drop, keep
            )
        raise self.outline.error(row, column, problem, drop)

    def _is_mostly_missing(self, column: int) -> bool:
        cells = self.outline.some_cells(column)
        return sum(map(is_missing, cells)) > len(cells) / 2

    def _text(self, cell: str, row: int, column: int) -> InputError:
        ignore = remedies_for(self.outline, column)[1]
        advice, remedies = f"correct it, or leave the column out with {ignore}", [ignore]
        if column == self.roles.label:
            advice, remedies = "correct it", []
        if cell == self.outline.given_names[column]:
            advice, remedies = "the names are repeated here, so delete this line", []
        problem = f"{shortened(cell)!r} is not a number; {advice}"
        return self.outline.error(row, column, problem, *remedies)

    def _ragged(self, row: int, cells: list[str]) -> InputError:
        added = bool(self.outline.label_file)
        found, width = len(trimmed(cells)) - added, self.outline.width - added
        remedy = "add what is missing" if found < width else "put quotes round a cell that was cut"
        return self.outline.error(
            row,
            None,
            f"there {'is' if found == 1 else 'are'} {counted(found, 'cell')}, but the other rows "
            f"have {width}, so column {min(found, width)} is "
            f"{'missing' if found < width else 'extra'}; {remedy}, or start the line with # to "
            "leave it out",
        )


class _Codes(dict[str, int]):
    """Codes by the text that numpy hands over, so each spelling is tidied only once."""

    def __init__(self, reader: _Reader, codes: dict[str, int]) -> None:
        self.reader, self.codes = reader, codes

    def __missing__(self, raw: str) -> int:
        text = split(raw.translate(_SWAP_MARKS) if self.reader.mark == "," else raw, "\n")[0]
        if '"' in raw or text in MISSING:
            raise ValueError(raw)
        self[raw] = self.codes.setdefault(text, len(self.codes))
        return self[raw]
