"""A student's notebooks as lines on a screen. Only the lines in view are coloured and wrapped."""

import builtins
import keyword
import re
from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from nntui.diagnosis.claims import Claim
from nntui.marking.cells import Cell
from nntui.plots.palette import Palette
from nntui.text import printable
from nntui.views.lines import line, wrap

MOST_COLOURED = 20_000  # characters of one cell; colouring more would hold up a key
LONGEST_LINE = 2000
SPLITS = re.compile(r"train_test_split\s*\(|random_state|seed", re.IGNORECASE)
# Pygments would take a quarter of the time of a step to the next student.
TOKENS = re.compile(
    r"(?P<comment>#.*)"
    r"|(?P<string>[rbf]{0,2}(?P<quote>\"{3}|'{3})(?s:.*?)(?P=quote)"
    r"|[rbf]{0,2}(?P<mark>[\"'])(?:\\.|[^\\\n])*?(?P=mark))"
    r"|(?P<number>\d[\d_.]*(?:e[-+]?\d+)?)"
    r"|(?P<defined>(?:(?<=\bdef )|(?<=\bclass ))\w+)"
    r"|\.?[^\W\d]\w*"
)
GUTTER = 2
GUTTERS = {"code": ("│ ", "faint"), "output": ("» ", "muted"), "text": ("  ", "muted")}


class Row(NamedTuple):
    file: str
    cell: Cell
    kind: str  # "head", or one of GUTTERS
    at: int = 0


class Position(NamedTuple):
    row: int
    line: int = 0  # of those that the row wraps into


class Listing:
    def __init__(self, notebooks: Mapping[str, list[Cell]], palette: Palette) -> None:
        self.notebooks, self.palette = notebooks, palette
        self.rows: list[Row] = []
        self._heads: dict[tuple[str, int], int] = {}
        self._coloured: dict[tuple[str, int], list[Text]] = {}
        for file, cells in notebooks.items():
            for cell in cells:
                self._heads[file, cell.number] = len(self.rows)
                kind = "output" if cell.is_code else "text"
                self.rows.append(Row(file, cell, "head"))
                self.rows += [Row(file, cell, "code", at) for at in range(len(cell.code))]
                self.rows += [Row(file, cell, kind, at) for at in range(len(cell.lines))]

    def opening(self, claim: Claim | None, width: int, height: int) -> Position:
        """The top of the claim's cell, or as near to it as keeps the claim in view."""
        if not claim or claim.cell not in self._heads:
            return Position(0)
        head = self._heads[claim.cell]
        cell = self.rows[head].cell
        found = (at for at, each in enumerate(cell.lines, 1) if _digits(claim) in each.text)
        row = head + len(cell.code) + next(found, min(len(cell.lines), 1))
        lines = wrap(self._plain(row), width - GUTTER)
        within = next((at for at, each in enumerate(lines) if _digits(claim) in each.plain), 0)
        top = max(Position(head), self._moved(Position(row, within), -max(height - 3, 0), width))
        return self.scrolled(top, 0, width, height)

    def splits(self) -> list[int]:
        """In each cell that splits the data or names a seed, the first row that does."""
        found: dict[tuple[str, int], int] = {}
        for row, (file, cell, kind, _) in enumerate(self.rows):
            if kind == "code" and SPLITS.search(self._plain(row)):
                found.setdefault((file, cell.number), row)
        return [*found.values()]

    def scrolled(self, top: Position, by: int, width: int, height: int) -> Position:
        """No further than leaves the last line at the bottom."""
        return self._moved(self._moved(top, by + height - 1, width), 1 - height, width)

    def _moved(self, position: Position, by: int, width: int) -> Position:
        row, at = position.row, position.line + by
        while at < 0 < row:
            row -= 1
            at += self._height(row, width)
        while at >= (count := self._height(row, width)) and row + 1 < len(self.rows):
            row, at = row + 1, at - count
        return Position(row, min(max(at, 0), count - 1))

    def window(self, top: Position, claim: Claim | None, width: int, height: int) -> list[Text]:
        rows = range(top.row, len(self.rows))
        lines = (each for row in rows for each in self._wrapped(row, width, claim))
        return [*islice(lines, top.line, top.line + height)]

    def _plain(self, row: int) -> str:
        _, cell, kind, at = self.rows[row]
        if kind == "head":
            return ""
        return _shown(cell.code[at]) if kind == "code" else cell.lines[at].text

    def _height(self, row: int, width: int) -> int:
        """Without colouring it, as it may stay out of view."""
        text = self._plain(row)
        return 1 if _fits(text, width) else len(wrap(text, width - GUTTER))

    def _wrapped(self, row: int, width: int, claim: Claim | None) -> list[Text]:
        file, cell, kind, at = self.rows[row]
        chosen = claim if claim and claim.cell == (file, cell.number) else None
        if kind == "head":
            name = f"cell {cell.number}" + f" · {printable(file)}" * (len(self.notebooks) > 1)
            rule = "─" * (width - len(name) - 1)
            return [line((name, "key" if chosen else "muted"), " ", (rule, "faint"))]
        text = self._code(file, cell)[at] if kind == "code" else line(cell.lines[at].text)
        if kind == "text" and text.plain.startswith("#"):
            text.stylize("strong")
        if chosen and kind != "code":
            text.highlight_words([_digits(chosen)], "highlight")
        first, *rest = [text] if _fits(text.plain, width) else wrap(text, width - GUTTER)
        return [line(GUTTERS[kind], first), *(line("  ", each) for each in rest)]

    def _code(self, file: str, cell: Cell) -> list[Text]:
        if (key := (file, cell.number)) not in self._coloured:
            self._coloured[key] = _coloured([*map(_shown, cell.code)], self.palette)
        return self._coloured[key]


def _shown(code: str) -> str:
    return printable(code[:LONGEST_LINE].expandtabs(4))


def _fits(text: str, width: int) -> bool:
    return text.isascii() and text.isprintable() and len(text) <= width - GUTTER


def _digits(claim: Claim) -> str:
    """An accuracy's text has a word before them."""
    return claim.text.removeprefix("accuracy ").rstrip("% ") or claim.text


def _coloured(code: list[str], palette: Palette) -> list[Text]:
    if sum(map(len, code)) > MOST_COLOURED:
        return [line(each) for each in code]
    blue, orange, green, *_ = palette.classes
    colours = {"comment": palette.muted, "string": green, "number": orange, "defined": blue}
    words = dict.fromkeys(dir(builtins), blue) | dict.fromkeys(keyword.kwlist, palette.accent)
    text = line("\n".join(code))
    for token in TOKENS.finditer(text.plain):
        if colour := colours.get(token.lastgroup or "") or words.get(token[0]):
            text.stylize(Style(color=colour), *token.span())
    return [line(each) for each in text.split(allow_blank=True)]
