"""Numbers as people and spreadsheets write them."""

import re

# What programs write for "no value". The second set could be labels, so only features use it.
MISSING = frozenset(
    ["", "?", "NA", "N/A", "n/a", "#N/A", "<NA>", "NaN", "nan", "NULL", "null", "\\N"]
)
_NO_NUMBER = frozenset(
    [*map(str.lower, MISSING), "-", "--", "–", "—", ".", "none", "missing", "#div/0!", "#value!"]
)

_GROUPED = re.compile(
    r"([-+]?[1-9]\d{0,2}([,.'’ \xa0\u202f\u2009])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?"
)
_TWO_READINGS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


def to_float(cell: str) -> float | None:
    """The number in a cell, or None. `0,5` is 0.5 and `1,234.5` is 1234.5; `inf` and `nan` pass.

    A lone point or comma is taken as the decimal mark; `doubtful_mark` tells where it may not be.
    """
    if "_" in cell:  # Python would read 1_0 as 10
        return None
    cell = cell.replace("−", "-")
    try:
        return float(cell.replace(",", "."))
    except ValueError:
        if grouped := _GROUPED.fullmatch(cell):
            return float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
        return None


def doubtful_mark(cell: str) -> str | None:
    """The mark in a number like `1,234`, which could set off either decimals or thousands."""
    match = _TWO_READINGS.fullmatch(cell)
    return match[1] if match else None


def is_missing(cell: str) -> bool:
    return cell.lower() in _NO_NUMBER


def is_number(cell: str) -> bool:
    return to_float(cell) is not None and not is_missing(cell)


def is_word(cell: str) -> bool:
    return to_float(cell) is None and not is_missing(cell)
