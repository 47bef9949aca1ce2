"""Pairs the lines of a cell's output with the `print` calls that wrote them."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from nntui.marking.cells import Line
from nntui.marking.notebook.values import UNKNOWN, Value, merged

_WORDS = re.compile(r"[^\W\d_]{2,}")
_PRINTS_K = re.compile(r"""print\((?:[kK],|f["'] *\{[kK][:}])""")
_LEADING_COUNT = re.compile(r"^ *([1-9]\d?)(?: *[:|]| +->)? +(?=\d+\.\d+%?[^\w.]*$)")


class Template(NamedTuple):
    """One line that the code prints: its fixed words, and the values between them."""

    words: frozenset[str]
    values: list[Value]


def unknowns(pieces: list[Value]) -> list[Value]:
    return [
        piece for piece in pieces if piece.constant is UNKNOWN or isinstance(piece.constant, float)
    ]


def _templates(printed: Value) -> Iterator[Template]:
    words: set[str] = set()
    values: list[Value] = []
    for piece in printed.pieces():
        if not isinstance(piece.constant, str):
            values += unknowns([piece])
            continue
        *ended, rest = piece.constant.split("\n")
        for text in ended:
            yield Template(frozenset(words | {*_WORDS.findall(text)}), values)
            words, values = set(), []
        words |= {*_WORDS.findall(rest)}
    yield Template(frozenset(words), values)


def dumped(printed: list[Value]) -> Value:
    """What all values share that are printed with no words, such as a table or JSON."""
    templates = (template for each in printed[:200] for template in _templates(each))
    values = [v for words, values in templates if not words for v in values if v.origins]
    return _shared(values)


def _shared(values: list[Value]) -> Value:
    agreed = len({value.quantity for value in values}) == 1
    return merged(values) if agreed else merged(values)._replace(quantity="")


def values_shown(rows: list[tuple[int, int]], last: Value) -> dict[int, list[Value]]:
    """By line number, the parts of a cell's last value. `rows` count the numbers on each line."""
    values = unknowns(last.pieces())
    if len(values) != sum(count for _, count in rows):
        return {number: [merged(values)] for number, _ in rows}
    rest = iter(values)
    return {number: [*islice(rest, count)] for number, count in rows}


def with_k_named(lines: list[Line], code: list[str]) -> list[Line]:
    """Where the code prints K first and with no label, a line's first number is K."""
    if not any(map(_PRINTS_K.search, code)):
        return lines
    return [line._replace(text=_LEADING_COUNT.sub(r"k=\1: ", line.text)) for line in lines]


def values_behind(lines: list[Line], printed: list[Value]) -> dict[int, list[Value]]:
    """By line number, the values that each line shows. Lines and `print` calls pair up by words."""
    templates: dict[frozenset[str], list[list[Value]]] = defaultdict(list)
    for each in printed[:200]:
        for words, values in _templates(each):
            if values:
                templates[words].append(values)
    alike: dict[frozenset[str], list[int]] = defaultdict(list)
    for line in lines:
        present = {*_WORDS.findall(line.text)}
        fitting = [words for words in templates if words <= present and (words or not present)]
        if fitting and re.search(r"[\d…]", line.text):
            alike[max(fitting, key=len)].append(line.number)
    behind: dict[int, list[Value]] = {}
    for words, numbers in alike.items():
        calls = templates[words]
        if len(calls) == 1:
            calls = calls * len(numbers)
        elif len(calls) != len(numbers):  # a loop printed some, so only what all share holds
            shared = _shared([value for values in calls for value in values])
            calls = [[shared]] * len(numbers)
        behind |= dict(zip(numbers, calls, strict=True))
    return behind
