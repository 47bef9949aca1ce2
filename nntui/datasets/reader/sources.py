"""A file's lines of text. A spreadsheet's rows become lines with tabs between the cells."""

import io
import re
from pathlib import Path
from typing import NamedTuple

from nntui.datasets.reader import arff, limits
from nntui.datasets.reader.separators import joined
from nntui.errors import InputError
from nntui.files import decoded
from nntui.text import printable

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # xlsx and ods; xls
_FILLED_CELL = re.compile(rb'\br="([A-Z]{1,3})(\d{1,9})"[^<>]*(?<!/)>\s*<(?!/)')
_SAVE_AS = "save it as CSV, xlsx or ods"


class Source(NamedTuple):
    lines: list[str]
    separator: str | None = None  # where the kind of file settles it
    sheet: str | None = None  # the one that was read, where there are several
    has_header: bool = False  # for certain


def read_source(path: Path) -> Source:
    content = _content(path)
    if content.startswith(_WORKBOOK_STARTS):
        return _workbook(path, content)
    text = _text(path, content, _SAVE_AS)
    lines = _lines(text.rstrip("\x1a"))  # old DOS programs end a file with this code
    if len(lines) > limits.MOST_LINES:
        raise limits.too_many(path, limits.MOST_ROWS, "rows")
    if max(map(len, lines)) > limits.MOST_LINE_LENGTH:
        raise limits.too_many(path, limits.MOST_LINE_LENGTH, "characters in a line", _SAVE_AS)
    if arff.is_arff(lines):
        return Source(arff.as_table(path, lines), "\t", has_header=True)
    return Source(lines)


def read_text(path: Path) -> str:
    return _text(path, _content(path), "save it as CSV")


def _text(path: Path, content: bytes, remedy: str) -> str:
    text = decoded(content)
    if text is None or "\0" in text:
        raise InputError(f"{path} is not text in UTF-8, marked UTF-16 or Windows-1252; {remedy}")
    return text


def _lines(text: str) -> list[str]:
    """`splitlines` would also break at form feeds and the like, and cannot stop at the limit."""
    lines = text.split("\n", limits.MOST_LINES)
    if "\r" in text:
        lines = [line.rstrip("\r") for line in lines]
        if any("\r" in line for line in lines):
            return "\n".join(lines).replace("\r", "\n").split("\n", limits.MOST_LINES)
    return lines


def _content(path: Path) -> bytes:
    try:
        if path.stat().st_size <= limits.MOST_BYTES:
            with path.open("rb") as file:
                content = file.read(limits.MOST_BYTES + 1)  # a pipe does not tell its size
            if len(content) <= limits.MOST_BYTES:
                return content
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    raise limits.too_many(path, limits.MOST_BYTES // limits.MEGABYTE, "MB")


def _workbook(path: Path, content: bytes) -> Source:
    import zipfile
    import zlib

    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        if content.startswith(b"PK"):
            _check_unpacked_size(path, content)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        names = [
            each.name for each in book.sheets_metadata if each.visible == SheetVisibleEnum.Visible
        ]
        shown = (book.get_sheet_by_name(name, load_merged_cells=False) for name in names)
        sheets = [sheet for sheet in shown if sheet.start]
    except (CalamineError, zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError):
        raise InputError(
            f"{path} is not a spreadsheet, or is damaged or locked; {_SAVE_AS}"
        ) from None
    if not sheets:
        return Source([])
    # A cover sheet with a few lines of text often comes before the table.
    sheet = next((each for each in sheets if min(each.height, each.width) > 1), sheets[0])
    rows = [[_as_typed(value) for value in row] for row in sheet.to_python(preserve_errors=True)]
    above = [""] * (sheet.start or (0, 0))[0]
    name = printable(sheet.name) if len(sheets) > 1 else None
    if sheet.width == 1:  # a text file that was pasted in whole
        return Source([*above, *(row[0] for row in rows)], None, name)
    return Source([*above, *(joined(row, "\t") for row in rows)], "\t", name)


def _check_unpacked_size(path: Path, content: bytes) -> None:
    """A small workbook can unpack to a table that takes minutes, or all the memory, to load."""
    import zipfile

    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if sum(each.file_size for each in archive.infolist()) > limits.MOST_SHEET_BYTES:
            megabytes = limits.MOST_SHEET_BYTES // limits.MEGABYTE
            raise limits.too_many(path, megabytes, "MB when unpacked", "save it as CSV")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/"):
                _check_extent(path, archive.read(name))


def _check_extent(path: Path, sheet: bytes) -> None:
    """The extent that a sheet states counts cells that are only formatted, so look at the cells."""
    last_column, rows = b"A", 0
    for cell in _FILLED_CELL.finditer(sheet):
        if (len(cell[1]), cell[1]) > (len(last_column), last_column):
            last_column = cell[1]
        rows = max(rows, int(cell[2]))
    columns = sum((code - ord("@")) * 26**place for place, code in enumerate(last_column[::-1]))
    remedy = "copy the table, or a part of it, to a new workbook"
    if rows > limits.MOST_ROWS + 100:  # the exact count, without titles, comes later
        raise limits.too_many(path, limits.MOST_ROWS, "rows", remedy)
    if columns > limits.MOST_COLUMNS:
        raise limits.too_many(path, limits.MOST_COLUMNS, "columns", remedy)
    if rows * columns > limits.MOST_SHEET_CELLS:
        raise limits.too_many(path, limits.MOST_SHEET_CELLS, "cells in a sheet", remedy)


def _as_typed(value: object) -> str:
    value = getattr(value, "value", value)  # an error cell, such as #DIV/0!
    return repr(value).removesuffix(".0") if isinstance(value, float) else printable(str(value))
