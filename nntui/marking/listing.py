"""A student's notebooks as lines on a screen. Only the lines in view are coloured and wrapped."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

from rich.style import Style
from rich.syntax import ANSISyntaxTheme, Syntax
from rich.text import Text

from nntui.diagnosis.claims import Claim
from nntui.marking.cells import Cell
from nntui.plots.palette import Palette
from nntui.text import printable
from nntui.views.lines import line, wrap

MOST_COLOURED = 20_000  # characters of one cell; colouring more would hold up a key
LONGEST_LINE = 2000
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
        lines = self._wrapped(row, width)
        within = next((at for at, each in enumerate(lines) if _digits(claim) in each.plain), 0)
        top = max(Position(head), self._moved(Position(row, within), -max(height - 3, 0), width))
        return self.scrolled(top, 0, width, height)

    def scrolled(self, top: Position, by: int, width: int, height: int) -> Position:
        """No further than leaves the last line at the bottom."""
        return self._moved(self._moved(top, by + height - 1, width), 1 - height, width)

    def _moved(self, position: Position, by: int, width: int) -> Position:
        row, at = position.row, position.line + by
        while at < 0 < row:
            row -= 1
            at += len(self._wrapped(row, width))
        while at >= (count := len(self._wrapped(row, width))) and row + 1 < len(self.rows):
            row, at = row + 1, at - count
        return Position(row, min(max(at, 0), count - 1))

    def window(self, top: Position, claim: Claim | None, width: int, height: int) -> list[Text]:
        rows = range(top.row, len(self.rows))
        lines = (each for row in rows for each in self._wrapped(row, width, claim))
        return [*islice(lines, top.line, top.line + height)]

    def _wrapped(self, row: int, width: int, claim: Claim | None = None) -> list[Text]:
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
        first, *rest = wrap(text, width - 2)
        return [line(GUTTERS[kind], first), *(line("  ", each) for each in rest)]

    def _code(self, file: str, cell: Cell) -> list[Text]:
        if (key := (file, cell.number)) not in self._coloured:
            code = [printable(each[:LONGEST_LINE].expandtabs(4)) for each in cell.code]
            self._coloured[key] = _coloured(code, self.palette)
        return self._coloured[key]


def _digits(claim: Claim) -> str:
    """An accuracy's text has a word before them."""
    return claim.text.removeprefix("accuracy ").rstrip("% ") or claim.text


def _coloured(code: list[str], palette: Palette) -> list[Text]:
    if sum(map(len, code)) > MOST_COLOURED:
        return [line(each) for each in code]
    blue, orange, green, *_ = palette.classes
    colours: dict[tuple[str, ...], str] = {
        ("Keyword",): palette.accent,
        ("Operator", "Word"): palette.accent,
        ("Comment",): palette.muted,
        ("Name", "Function"): blue,
        ("Name", "Class"): blue,
        ("Name", "Builtin"): blue,
        ("Literal", "Number"): orange,
        ("Literal", "String"): green,
    }
    theme = ANSISyntaxTheme({token: Style(color=colour) for token, colour in colours.items()})
    text = Syntax("", "python", theme=theme).highlight("\n".join(code) + "\n")
    return [line(each) for each in text.split(allow_blank=True)]
