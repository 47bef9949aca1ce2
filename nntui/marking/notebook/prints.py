"""Pairs each number in a cell's output with the value that the code printed there."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from nntui.marking.cells import Line
from nntui.marking.notebook.containers import ROW
from nntui.marking.notebook.sentences import Reading
from nntui.marking.notebook.spelling import UNSPACED
from nntui.marking.notebook.values import ANY_K, UNKNOWN, Value, merged, shared

MOST_PRINTS = 200
_WORD = re.compile(rf"[^\W\d_{UNSPACED}]{{2,}}|[{UNSPACED}]")
_NUMERAL = re.compile(
    r"(?<![\d.])(?<!float)(?<!np\.int)(?:0,\d{2,}(?!\.?\d)|\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]\d+)?"
    r"|(?<=\.\.)\d+\.\d+"
)
_ARRAY_ROW = re.compile(r" *\[[^,]*\]$")
Row = tuple[Line, list[Reading]]


class Template(NamedTuple):
    """One line that the code prints."""

    words: frozenset[str]
    slots: list[Value]  # for each numeral, in order. Those in its fixed text are constants.
    is_table: bool

    def fill(self, numerals: list[str]) -> list[Value] | None:
        """The value behind each numeral, if they pair off."""
        # What was not computed from a split may be a name, and show no numeral.
        numeric = [each for each in self.slots if each.origins or each.constant is not UNKNOWN]
        for slots in (self.slots, numeric):
            if len(slots) == len(numerals) and not self.is_table:
                return slots
        return None

    def fill_decimals(self, numerals: list[str]) -> list[Value]:
        """Without the whole numbers, which a table adds. Else each may be any of its values."""
        computed = [each for each in unknowns(self.slots) if each.origins]
        if len(computed) != sum("." in each for each in numerals):
            return [_shared(unknowns(self.slots))] * len(numerals)
        rest = iter(computed)
        return [next(rest) if "." in each else Value() for each in numerals]

    def fit(self, numerals: list[str]) -> tuple[int, bool, int]:
        """How well it fits a line that has its words."""
        slots = self.fill(numerals)
        pairs = zip(slots or self.slots, numerals, strict=False)
        return len(self.words), slots is not None, sum(str(a.constant) == b for a, b in pairs)


def unknowns(pieces: Iterable[Value]) -> list[Value]:
    return [each for each in pieces if each.constant is UNKNOWN or isinstance(each.constant, float)]


def _templates(printed: Value) -> Iterator[Template]:
    words: set[str] = set()
    slots: list[Value] = []
    pieces = [*printed.pieces()]
    is_table = ROW in pieces
    for piece in pieces:
        if isinstance(piece.constant, str):
            for at, text in enumerate(piece.constant.split("\n")):
                if at:
                    yield Template(frozenset(words), slots, is_table)
                    words, slots = set(), []
                words.update(_WORD.findall(text))
                slots += map(Value, _NUMERAL.findall(text))
        elif piece.constant is UNKNOWN or type(piece.constant) in (int, float):
            slots.append(piece)
    yield Template(frozenset(words), slots, is_table)


def values_behind(rows: list[Row], printed: list[Value], last: Value) -> list[list[Value]]:
    """For each row, a value for each of its readings. `last` is the cell's last expression."""
    calls = [each for value in printed[:MOST_PRINTS] for each in _templates(value)]
    tables = [each for each in calls if each.is_table]
    calls = [each for each in calls if unknowns(each.slots) and not each.is_table]
    lines = [line for line, _ in rows if _NUMERAL.search(line.text) or _is_cut(line)]
    behind = _filled([line for line in lines if line.is_value], [_joined(_templates(last))])
    for block, fitting in _matches([each for each in lines if not each.is_value], calls, tables):
        behind |= _filled(block, fitting)
    # A table or JSON takes several lines, and shows words that the call does not.
    words = _words([line for line, _ in rows])
    dumps = [each for each in calls if each.words <= words and merged(each.slots).origins]
    rest = [line for line in lines if line.number not in behind]
    dumped = _filled(rest, [_joined(tables)] if tables else dumps) if tables or dumps else {}
    numerals = [each for line in rest for each in _NUMERAL.findall(line.text)]
    is_paired = tables or (len(dumps) == 1 and dumps[0].fill(numerals))
    for line, found in rows:
        if line.number in dumped and (is_paired or all(each.bare for each in found)):
            behind[line.number] = dumped[line.number]
    return [[*_of_readings(line, found, behind.get(line.number, []))] for line, found in rows]


def _is_cut(line: Line) -> bool:
    return line.text.endswith(("…]", "\\"))


def _joined(templates: Iterable[Template]) -> Template:
    parts = [*templates]
    slots = [slot for each in parts for slot in each.slots]
    return Template(frozenset(), slots, any(each.is_table for each in parts))


def _words(lines: list[Line]) -> set[str]:
    return {word for line in lines for word in _WORD.findall(line.text)}


def _matches(
    lines: list[Line], templates: list[Template], tables: list[Template]
) -> Iterator[tuple[list[Line], list[Template]]]:
    """Each line, with the calls that may have printed it."""
    alike: dict[tuple[int, ...], list[Line]] = defaultdict(list)
    for line in lines:
        words, numerals = _words([line]), _NUMERAL.findall(line.text)
        numerals = numerals[:1] if _ARRAY_ROW.match(line.text) else numerals  # it is one value
        fits = {
            at: each.fit(numerals)
            for at, each in enumerate(templates)
            if each.words <= words and (each.words or not (words or tables) or each.fill(numerals))
        }
        best = max(fits.values(), default=None)
        alike[tuple(at for at in fits if fits[at] == best)].append(line)
    for calls, group in alike.items():
        counts = [len(_NUMERAL.findall(line.text)) for line in group]
        if len(calls) == 1 and sum(counts) == len(templates[calls[0]].slots):  # an array's rows
            yield group, [templates[calls[0]]]
            continue
        for at, line in enumerate(group if calls else ()):
            # Lines and calls that are alike pair off in order, unless a longer loop printed some.
            chosen = calls[at : at + 1] if len(calls) == len(group) else calls
            yield [line], [templates[each] for each in chosen]


def _filled(lines: list[Line], templates: list[Template]) -> dict[int, list[Value]]:
    """By line number, a value for each numeral. Only what all the templates share holds."""
    numerals = [_NUMERAL.findall(line.text) for line in lines]
    every = [each for found in numerals for each in found]
    if any(line.text.endswith("\\") for line in lines):  # a wide table goes on below
        templates = [each._replace(slots=[_shared(unknowns(each.slots))]) for each in templates]
    options = [each.fill(every) or each.fill_decimals(every) for each in templates]
    values = map(_shared, zip(*options, strict=True))
    return {
        line.number: _with_k([next(values) for _ in found], found)
        for line, found in zip(lines, numerals, strict=True)
    }


def _with_k(values: list[Value], numerals: list[str]) -> list[Value]:
    """Where the code prints K itself, that tells the K of the rest of the line."""
    ks = frozenset(b for a, b in zip(values, numerals, strict=True) if a.is_k and b.isdigit())
    if len(ks) != 1:
        return values
    return [each._replace(ks=ks) if each.meaning.k in ("", ANY_K) else each for each in values]


def _shared(values: Iterable[Value]) -> Value:
    parts = [*values]
    if len(parts) == 1:
        return parts[0]
    whole = shared([each for each in parts if each.origins] or parts)
    return whole._replace(is_k=all(each.is_k for each in parts))


def _of_readings(line: Line, found: list[Reading], values: list[Value]) -> Iterator[Value]:
    """A reading is found again by its digits. Of `1/38 = 0.0263`, the last form counts."""
    numerals, at = _NUMERAL.findall(line.text.lower()), 0
    for reading in found:
        value = _shared(values)
        for claim in reading.claims if values else ():
            digits = _NUMERAL.findall(claim.text)[:1]
            if digits and digits[0] in numerals[at:]:
                at = numerals.index(digits[0], at) + 1
                value = values[at - 1]
        yield value
