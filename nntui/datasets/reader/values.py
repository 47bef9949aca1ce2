"""Turning rows of text into numbers.

numpy reads each block of rows. The few rows around one that it refuses are read cell by cell,
which either understands the unusual cell or can say where it is and what is wrong with it.
"""

import math
import re
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from nntui import progress
from nntui.datasets.read_options import DECIMAL_MARKS, SPACES, ReadOptions
from nntui.datasets.reader.cells import MISSING, doubtful_mark, is_missing, is_number
from nntui.datasets.reader.columns import Roles, remedies_for
from nntui.datasets.reader.header import Outline
from nntui.datasets.reader.separators import ALIGNED, split, trimmed
from nntui.engine.arrays import LARGEST, SMALLEST, Floats, Ints, blocks, first_unusable
from nntui.errors import InputError, Remedy
from nntui.numerals import to_float
from nntui.text import counted, shortened

BLOCK_CELLS, FEW_ROWS = 1 << 15, 16
_TRUTH = {"true": 1.0, "false": 0.0}
_SWAP_MARKS = str.maketrans(",.", ".,")


class Values(NamedTuple):
    features: Floats
    codes: Ints  # positions in `spellings`
    spellings: list[str]  # the labels as typed
    rows: Ints  # those of the table that were complete


def read_values(outline: Outline, roles: Roles, options: ReadOptions) -> Values:
    reader, count = _Reader(outline, roles, options), len(outline.samples)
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
    if len(complete) < count:
        features, codes = features[complete], codes[complete]
    return Values(features, codes, list(reader.spellings), complete)


class _Reader:
    def __init__(self, outline: Outline, roles: Roles, options: ReadOptions) -> None:
        self.outline, self.roles, self.options = outline, roles, options
        self.table = outline.samples
        self.mark = DECIMAL_MARKS[options.decimal] if options.decimal else self._usual_mark()
        self.spellings: dict[str, int] = {}
        self._raw_labels = _RawLabels(self)

    def _usual_mark(self) -> str:
        rows = [row for row in self.table.sample() if len(row) >= self.outline.width]
        cells = [row[column] for row in rows for column in self.roles.features]
        commas = [cell for cell in cells if "," in cell and is_number(cell)]
        if not commas:
            return "."
        plain = [cell for cell in cells if is_number(cell) and not doubtful_mark(cell)]
        marks = [cell[max(cell.rfind("."), cell.rfind(","))] for cell in plain]
        if marks.count(",") == marks.count("."):  # semicolons are how decimal commas are saved
            return "," if self.table.separator == ";" else "."
        return max(".,", key=marks.count)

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
        return features, cells[:, self.roles.label]

    def row(self, row: int) -> tuple[list[float], int]:
        """A row's features and label code. The code is -1 for a row that is to be dropped."""
        cells, width = self.table.row(row), self.outline.width
        if len(cells) < width or any(cells[width:]):
            raise self._ragged(row, cells)
        features = [self._number(cells[column], row, column) for column in self.roles.features]
        label = cells[self.roles.label]
        if self.lacks_label(label):
            self._gap(label, row, self.roles.label)
        elif not math.isnan(sum(features)):
            return features, self.spellings.setdefault(label, len(self.spellings))
        return features, -1

    def lacks_label(self, cell: str) -> bool:
        return not cell or (cell in MISSING and self.roles.label not in self.roles.kept)

    def _number(self, cell: str, row: int, column: int) -> float:
        value = to_float(cell)
        if value is None or math.isnan(value):
            if value is not None or is_missing(cell):
                return self._gap(cell, row, column)
            if cell.lower() in _TRUTH:
                return _TRUTH[cell.lower()]
            raise self._text(cell, row, column)
        if ("," if self.mark == "." else ".") in cell and (mark := doubtful_mark(cell)):
            if not self.options.decimal:
                raise self._two_readings(cell, mark, row, column)
            return float(cell.replace(mark, "").replace("−", "-"))
        if SMALLEST <= abs(value) <= LARGEST or (not value and not re.match("[^eE]*[1-9]", cell)):
            return value
        problem = f"a feature must be 0, or have a size from {SMALLEST} to {LARGEST}; rescale it"
        if cell[-1].isalpha():
            problem = "a feature must be finite; correct it, or delete the row"
        raise self.outline.error(row, column, f"the value is {shortened(cell)}, but {problem}")

    def _gap(self, cell: str, row: int, column: int) -> float:
        if self.options.drop_incomplete:
            return math.nan
        drop, (_, ignore, keep) = Remedy("--drop-incomplete"), remedies_for(self.outline, column)
        problem = f"{cell!r} stands for a missing value" if cell else "the cell is empty"
        problem += f"; fill it in, or leave out such rows with {drop}"
        if column != self.roles.label:
            raise self.outline.error(
                row, column, f"{problem}, or the column with {ignore}", drop, ignore
            )
        if cell:
            raise self.outline.error(
                row, column, f"{problem}; if it is a real label, give {keep}", drop, keep
            )
        raise self.outline.error(row, column, problem, drop)

    def _text(self, cell: str, row: int, column: int) -> InputError:
        label, ignore, _ = remedies_for(self.outline, column)
        others = [each[column] for each in self.table.sample() if column < len(each)]
        advice, remedies = f"correct it, or leave the column out with {ignore}", [ignore]
        if cell == self.outline.given_names[column]:
            advice, remedies = "the names are repeated here, so delete this line", []
        elif not any(map(is_number, others)):
            advice = f"if this column is the label, give {label}; otherwise code it as numbers, or "
            advice, remedies = f"{advice}leave it out with {ignore}", [label, ignore]
        problem = f"{shortened(cell)!r} is not a number; {advice}"
        return self.outline.error(row, column, problem, *remedies)

    def _two_readings(self, cell: str, mark: str, row: int, column: int) -> InputError:
        marks = ("comma", "point") if mark == "," else ("point", "comma")
        small, large = (Remedy("--decimal", each) for each in marks)
        problem = (
            f"{cell!r} could be {to_float(cell)} or {cell.replace(mark, '')}; give {small} for "
            f"the first reading, or {large} for the second"
        )
        return self.outline.error(row, column, problem, small, large)

    def _ragged(self, row: int, cells: list[str]) -> InputError:
        found, width = len(trimmed(cells)), self.outline.width
        remedy = "add what is missing" if found < width else "put quotes round a cell that was cut"
        return self.outline.error(
            row,
            None,
            f"there {'is' if found == 1 else 'are'} {counted(found, 'cell')}, but the other rows "
            f"have {width}, so column {min(found, width)} is "
            f"{'missing' if found < width else 'extra'}; {remedy}, or start the line with # to "
            "leave it out",
        )


class _RawLabels(dict[str, int]):
    """Label codes by the text that numpy hands over, so each spelling is tidied only once."""

    def __init__(self, reader: _Reader) -> None:
        self.reader = reader

    def __missing__(self, raw: str) -> int:
        reader = self.reader
        label = split(raw.translate(_SWAP_MARKS) if reader.mark == "," else raw, "\n")[0]
        if '"' in raw or reader.lacks_label(label):
            raise ValueError(raw)
        self[raw] = reader.spellings.setdefault(label, len(reader.spellings))
        return self[raw]
