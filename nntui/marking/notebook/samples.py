"""Output that is about single samples or counts them, and so is no result in itself."""

import re
from collections import Counter
from collections.abc import Iterator

from nntui.marking.cells import Line
from nntui.marking.notebook.prints import MOST_PRINTS, Row
from nntui.marking.notebook.sentences import Reading
from nntui.marking.notebook.values import Value
from nntui.marking.notebook.vocabulary import ERROR, ERROR_COUNT

MOST_RESULTS = 24  # more numbers than this from one call, with no label, are data
_LIST = re.compile(r"\[(?:[-\d.e]+, ){2,}[-\d.e]+\]")
_OF_A_PLOT = re.compile(r"[ (\[]*(?:Text\(-?\d|<(?:matplotlib|Figure|Axes))")
_WHOLE = re.compile(r"(?<![\w.])\d{1,4}(?:\.0?)?(?![\w.])")


def without_samples(lines: list[Line], printed: list[Value]) -> list[Line]:
    """A list of three or more numbers is passed over, unless the code tells its entries apart.

    So is what matplotlib returns.
    """
    lengths = {length for value in printed[:MOST_PRINTS] for length in _lengths(value)}

    def shown(found: re.Match[str]) -> str:
        return found[0] if found[0].count(",") + 1 in lengths else "[…]"

    return [
        line._replace(text=_LIST.sub(shown, line.text))
        for line in lines
        if not _OF_A_PLOT.match(line.text)
    ]


def _lengths(value: Value) -> Iterator[int]:
    """Of the lists of results in it."""
    if len({each.meaning for each in value.items if each.origins}) > 1:
        yield len(value.items)
    for each in value.items:
        yield from _lengths(each)


def is_nameless(reading: Reading, value: Value) -> bool:
    """Neither its own label nor the code tells its quantity or its K."""
    return not (reading.meaning.quantity or reading.meaning.k or value.quantity or value.ks)


def prints_of_samples(rows: list[Row], behind: list[list[Value]]) -> set[int]:
    """The lines of code that show a number for each sample, or rows of the data."""
    shown = Counter(
        value.printed_by
        for (_, found), values in zip(rows, behind, strict=True)
        for reading, value in zip(found, values, strict=True)
        if is_nameless(reading, value) and value.rows
    )
    return {line for line, count in shown.items() if count > MOST_RESULTS}


def counts_of_errors(lines: list[Line], printed: list[Value]) -> set[int]:
    """The whole numbers in a short output, if the code shows a count of errors there."""
    pieces = (piece for each in printed[:MOST_PRINTS] for piece in each.pieces())
    if not any(each.origins and each.quantity in (ERROR, ERROR_COUNT) for each in pieces):
        return set()
    found = [each for line in lines for each in _WHOLE.findall(line.text)]
    return {int(float(each)) for each in found} if len(found) <= MOST_RESULTS else set()
