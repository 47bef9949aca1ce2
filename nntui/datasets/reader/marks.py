"""Whether a point or a comma sets off decimals or thousands."""

import re

import numpy as np

from nntui.datasets.reader.cells import doubtful_mark, is_number
from nntui.datasets.reader.header import Outline
from nntui.engine.arrays import Floats, Ints
from nntui.errors import InputError, Remedy
from nntui.numerals import to_float

OTHER_MARK = {".": ",", ",": "."}
MARK_NAMES = {".": "point", ",": "comma"}
_THOUSANDS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}(\1\d{3})*[.,]\d+")


def thousands_mark(cell: str) -> str | None:
    """The mark in `1.250.000` or `1,234.5` that can only set off thousands."""
    match = _THOUSANDS.fullmatch(cell)
    return match[1] if match else None


def decimal_mark(cell: str) -> str | None:
    """The mark that this number shows to be the decimal one."""
    if mark := thousands_mark(cell):
        return OTHER_MARK[mark]
    at = max(cell.rfind("."), cell.rfind(","))
    return cell[at] if at >= 0 and not doubtful_mark(cell) and is_number(cell) else None


def usual_mark(cells: list[str], separator: str) -> str:
    if not any("," in cell and is_number(cell) for cell in cells):
        return "."
    marks = list(map(decimal_mark, cells))
    if marks.count(",") == marks.count("."):  # semicolons are how decimal commas are saved
        return "," if separator == ";" else "."
    return max(".,", key=marks.count)


def two_readings(outline: Outline, row: int, column: int, likely: str) -> InputError:
    """`likely` is the mark that is probably the decimal one."""
    cell = outline.samples.row(row)[column]
    mark = doubtful_mark(cell) or "."
    small, large = (Remedy("--decimal", MARK_NAMES[each]) for each in (mark, OTHER_MARK[mark]))
    problem = (
        f"{cell!r} could be {to_float(cell)} or {cell.replace(mark, '')}; give {small} for "
        f"the first reading, or {large} for the second"
    )
    return outline.error(row, column, problem, *[small, large][:: 1 if mark == likely else -1])


def require_decimals(
    outline: Outline, columns: list[int], features: Floats, rows: Ints, mark: str
) -> None:
    """Refuse `950, 1.200, 3.400` if nothing in the file shows that the mark is a decimal one."""
    table = outline.samples
    if any(decimal_mark(cell) == mark for c in columns for cell in outline.some_cells(c)):
        return
    fractional = rows[(features != np.rint(features)).any(axis=1)][:100].tolist()
    seen = {row: table.row(row) for row in sorted({*rows[:100].tolist(), *fractional})}
    if any(decimal_mark(cells[c]) == mark for cells in seen.values() for c in columns):
        return
    for column in columns:
        doubtful = [row for row, cells in seen.items() if doubtful_mark(cells[column]) == mark]
        whole = [each for cells in seen.values() if (each := cells[column].lstrip("-")).isdecimal()]
        # A program that writes 950 without decimals would not write 1.2 as 1.200.
        padded = any(seen[row][column].endswith("0") for row in doubtful)
        mixed = any(padded or len(cell) == 3 for cell in whole)
        if doubtful and (mixed or (table.separator == ";" and mark == ".")):
            raise two_readings(outline, doubtful[0], column, OTHER_MARK[mark])
