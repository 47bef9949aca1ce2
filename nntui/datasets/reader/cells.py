"""What a table's cell holds: a number, a word, or nothing."""

import re

from nntui.numerals import to_float

# What programs write for "no value". The second set could be labels, so only features use it.
_SHEET_ERRORS = ["#N/A", "#DIV/0!", "#VALUE!", "#NAME?", "#REF!", "#NUM!", "#NULL!", "#SPILL!"]
MISSING = frozenset(
    ["", "?", "NA", "N/A", "n/a", "<NA>", "NaN", "nan", "NULL", "null", "\\N", *_SHEET_ERRORS]
)
_NO_NUMBER = frozenset([*map(str.lower, MISSING), "-", "--", "–", "—", ".", "none", "missing"])
TRUTH = {"true": 1.0, "false": 0.0}

_TWO_READINGS = re.compile(r"[-+−]?[1-9]\d{0,2}([.,])\d{3}")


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
