"""Numbers and users' text, as people read them."""

import math
import re
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

# Control codes, and the marks that reorder text, could rewrite the screen around them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """Make text from outside safe to show: white space becomes a space, any other code `�`."""
    return _CONTROL.sub(lambda code: " " if code[0].isspace() else "\ufffd", text)


def number(value: float | None, decimals: int = 3) -> str:
    """Fixed decimals where they say enough, and an exponent where they would not."""
    if value is None:
        return "undefined"
    if math.isinf(value):
        return "∞" if value > 0 else "-∞"
    if value != 0 and not 0.5 * 10.0**-decimals <= abs(value) < 1e6:
        return f"{value:.1e}"
    return f"{value + 0.0:.{decimals}f}"


def brief(value: float, decimals: int = 3) -> str:
    """Like `number`, without the zeros at the end."""
    return re.sub(r"(\.\d*[1-9])0+$|\.0+$", r"\1", number(value, decimals))


def percent(share: float, decimals: int = 1) -> str:
    return f"{share:.{decimals}%}"


def counted(count: int, noun: str, plural: str = "") -> str:
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def listing(items: Sequence[str], last: str = "and", most: int = 8) -> str:
    """`a, b and c`, cut short when the list is long."""
    if len(items) > most:
        items = [*items[: most - 1], f"{len(items) - most + 1} more"]
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def shortened(text: str, width: int = 40) -> str:
    """Text that takes at most `width` columns."""
    kept = text[:width]
    if kept == text and cells(text) <= width:
        return text
    while kept and cells(kept) >= width:
        kept = kept[:-1]
    return f"{kept}…"


def shell_command(words: Sequence[str]) -> str:
    """A command to paste into this system's shell."""
    return " ".join(map(_windows_quoted if sys.platform == "win32" else shlex.quote, words))


def _windows_quoted(word: str) -> str:
    """Double quotes are the only ones that both cmd.exe and PowerShell remove."""
    if re.fullmatch(r"[\w+:./\\-]+", word):
        return word
    # A backslash before a quote would escape it.
    return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'


def cells(text: str) -> int:
    """The columns that text takes in a terminal."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len  # most reports never need it

    return cell_len(text)


Cell = TypeVar("Cell")


def aligned(
    rows: Sequence[Sequence[Cell]],
    align: str,
    size: Callable[[Cell], int],
    gap: int = 2,
    within: float = math.inf,
) -> Iterator[list[Cell | str]]:
    """Each row's cells, with the spaces that make columns. `align` has a < or a > for each.

    The gap narrows to one space if that is what it takes to stay `within` a width.
    """
    sizes = [[size(cell) for cell in row] for row in rows]
    widths = [max(column) for column in zip(*sizes, strict=True)]
    if sum(width + gap for width in widths if width) - gap > within:
        gap = 1
    for row, row_sizes in zip(rows, sizes, strict=True):
        pieces: list[Cell | str] = []
        for cell, used, width, side in zip(row, row_sizes, widths, align, strict=True):
            pad, after = " " * (width - used), " " * gap * (width > 0)
            pieces += [cell, pad + after] if side == "<" else [pad, cell, after]
        yield pieces
