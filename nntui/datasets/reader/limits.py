"""How large a user's table may be."""

from pathlib import Path

from nntui.errors import InputError

MEGABYTE = 1_000_000
MOST_BYTES = 500 * MEGABYTE
MOST_SHEET_BYTES = 200 * MEGABYTE  # of a workbook once it is unpacked
MOST_SHEET_CELLS = 10_000_000
MOST_LINE_LENGTH = 1_000_000
MOST_ROWS, MOST_COLUMNS, MOST_LABELS = 250_000, 5_000, 500
MOST_LEVELS = 100  # of a one-hot column
MOST_LINES = 4 * MOST_ROWS  # leaves room for empty ones


def too_many(path: Path, limit: int, things: str, remedy: str = "use a part of it") -> InputError:
    return InputError(f"{path} has more than {limit:,} {things}, which is the limit; {remedy}")
