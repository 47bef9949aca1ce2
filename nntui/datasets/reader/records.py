"""From lines of text to rows. A quoted cell may span lines, but a stray quote must not."""

import csv
import re
from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from nntui.datasets.reader.cells import is_number
from nntui.datasets.reader.separators import split
from nntui.errors import InputError

_BLANKS = " \t\xa0\ufeff,;|"
_OPEN_QUOTE = re.compile(r'(^|[,;\t|]) *"([^"]|"")*$')


class Records(NamedTuple):
    texts: list[str]
    lines: list[int]
    comments: dict[int, str]  # by line
    odd_quotes: bool  # whether any line has a quote without a partner


def records_of(source: list[str], span: Callable[[list[str], int], int]) -> Records:
    """`span` says how many more lines a row takes, if it starts on one with an odd quote."""
    texts: list[str] = []
    lines, comments, taken, odd_quotes = [], {}, 0, False
    for number, text in enumerate(source, start=1):
        start = text.lstrip(_BLANKS)[:1]
        if not start or number <= taken or (start == '"' and not text.strip(_BLANKS + '"')):
            continue
        if start == "#" and _is_comment(text, first=not texts):
            comments[number] = text
            continue
        if '"' in text and text.count('"') % 2:
            taken, odd_quotes = number + span(source, number), True
            text = " ".join(source[number - 1 : taken])
        texts.append(text)
        lines.append(number)
    return Records(texts, lines, comments, odd_quotes)


def likely_span(source: list[str], line: int) -> int:
    """A guess, good enough to find the separator by."""
    below = source[line : line + 100] if _OPEN_QUOTE.search(source[line - 1]) else []
    return next((n for n, each in enumerate(below, start=1) if each.count('"') % 2), 0)


def checked_span(path: Path, separator: str, source: list[str], line: int) -> int:
    rest = chain(map(source.__getitem__, range(line - 1, len(source))), [""])
    reader = csv.reader(rest, delimiter=separator[0], skipinitialspace=True, strict=True)
    try:
        next(reader)
    except csv.Error:
        if reader.line_num == 1:  # the odd quote is inside a cell
            return 0
        problem = "is never properly closed"
    else:
        spanned = source[line - 1 : line - 1 + reader.line_num]
        if len(spanned) == 1 or not _are_rows(spanned, separator):
            return len(spanned) - 1
        problem = f"would swallow the rows down to line {line + len(spanned) - 1}"
    raise InputError(
        f'{path}, line {line}: a quote (") opens a cell here and {problem}; delete it, or close it'
    )


def _are_rows(lines: list[str], separator: str) -> bool:
    """Whether, but for the quotes, most of the lines are cut like the first, numbers and all."""
    first, *others = (split(each.replace('"', ""), separator) for each in lines if each.strip())
    numbers = [column for column, cell in enumerate(first) if is_number(cell)]
    alike = [
        len(row) == len(first) > 1
        and (any(is_number(row[column]) for column in numbers) if numbers else len(first) > 3)
        for row in others
    ]
    return sum(alike) > len(alike) / 2


def _is_comment(text: str, first: bool) -> bool:
    """`#,x,y` names a column of row numbers, and `#N/A` is a spreadsheet's missing value."""
    if first and re.match(r"#[,;\t]\w.*[,;\t]\w", text):
        return False
    return bool(re.match(r"[\s\ufeff]*#(?!N/A|[A-Z/0]+[!?])", text))
