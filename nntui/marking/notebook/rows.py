"""The numbers in lines of text, where a table's cell is read with its header and its row."""

import re
from collections.abc import Iterator

from nntui.marking.cells import Line
from nntui.marking.notebook.sentences import Reading, readings
from nntui.marking.notebook.spelling import plain
from nntui.marking.notebook.vocabulary import OTHER, Meaning, named

RULE = re.compile(r"[-=+|: ─│┼]*")
_PACKED_ROW = re.compile(r"(?:\w+(?:, ?| ))?\d+(?:(?:, ?| )\d\.\d+)+")
_STATISTICS = ("count", "std", "min", "25%", "50%", "75%", "max")  # beside the mean in `describe`
_OF_A_SAMPLE = re.compile(r"(?:y )?(?:actual|true|truth|pred|predicted)(?: label| class)?")


class _Table:
    def __init__(self, header: list[str]) -> None:
        self.header = header
        self.index: list[str] = []  # pandas names its row labels on a line under the header
        self._labels: list[str] = []

    def read(self, cells: list[str]) -> list[Reading] | None:
        """None if the cells are no row of this table."""
        extra, index = len(cells) - len(self.header), self.index or [""]
        if len(cells) < 2 or not 0 <= extra <= len(index):
            return None
        given = " ".join(cells[:extra]).rsplit(maxsplit=len(index) - 1)
        # pandas leaves out an outer label that is the same as in the row above.
        self._labels = (self._labels or [""] * len(index))[: len(index) - len(given)] + given
        return _read_row(index + self.header, self._labels + cells[extra:])


def read_lines(lines: list[Line]) -> Iterator[tuple[Line, list[Reading]]]:
    table, is_first_row, has_corner = None, False, False
    series_end = max((line.number for line in lines if "dtype: " in line.text), default=0)
    for line in lines:
        found = readings(line.text) if re.search(r"\d", line.text) else []
        cells = _cells(line.text)
        if len(cells) == 1 and _is_packed(cells[0]):
            cells = re.split(", ?", cells[0]) if "," in cells[0] else cells[0].split()
        under_header, is_first_row = is_first_row, False
        if not found and (ks := _counts_of_neighbours(cells)):
            table = _Table(ks)
            continue
        if not line.text.strip():
            table = None
        elif found:
            found = (table and table.read(cells)) or found
            if cells[0] in _STATISTICS and len(cells) > 1:
                found = [each._replace(meaning=Meaning(quantity=OTHER)) for each in found]
        elif line.number < series_end and line.text[0] != " " and cells[-1].lower() == "k":
            table = _Table([""])  # a Series has a header only over its labels
            table.index = cells
        elif table and under_header and line.text.endswith("  ") and "|" not in line.text:
            table.index = line.text.split()
            table.header = table.header[has_corner:]
        elif not RULE.fullmatch(line.text) and not (table and len(cells) == len(table.header)):
            is_row = len(cells) > 1 or line.text.startswith("  ")
            is_first_row = is_row and any(any(named(cell)) for cell in cells)
            has_corner = not line.text.startswith(" ")  # the name of a pivot's columns
            table = _Table(cells) if is_first_row else None
        yield line, found


def _counts_of_neighbours(cells: list[str]) -> list[str]:
    """A header such as `1  3  5`. Columns that are only numbered start at 0, or go up by one."""
    counts = cells[cells[0].lower() in ("", "k") :]
    if counts[:2] != ["1", "3"] or not all(map(str.isdigit, counts)):
        return []
    return [f"k={each}" for each in counts]


def _is_packed(text: str) -> bool:
    """A header or a row with only commas or single spaces between its cells."""
    cells = re.split(", ?", text) if "," in text else text.split()
    is_header = "k" in map(str.lower, cells) and all(re.fullmatch(r"[^\W\d]+", e) for e in cells)
    return bool(_PACKED_ROW.fullmatch(text)) or (is_header and len(cells) <= 5)


def _cells(text: str) -> list[str]:
    text = text.strip().removesuffix("\\").strip()  # pandas marks a table that goes on below
    cells = text.strip("|│").split("|") if "|" in text else re.split(r" {2,}|│", text.strip("│"))
    return [cell.strip() for cell in cells]


def _read_row(header: list[str], cells: list[str]) -> list[Reading]:
    texts = [f"{name}: {cell}" for name, cell in zip(header, cells, strict=True)]
    found = [readings(text) for text in texts]
    labels = [
        named(cell).otherwise(named(text)._replace(quantity=""))
        for cell, text, each in zip(cells, texts, found, strict=True)
        if not each
    ]
    settings = [said for name in header if (said := named(name)).is_setting]
    is_sample = any(_OF_A_SAMPLE.fullmatch(plain(name)) for name in header)
    row = Meaning(quantity=OTHER * is_sample)  # one sample's number is no result
    return [
        reading._replace(meaning=row.otherwise(reading.meaning, *labels, *settings), bare=True)
        for each in found
        for reading in each
    ]
