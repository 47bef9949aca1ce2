"""Weka's ARFF, as a table with a header."""

import re
from pathlib import Path

from nntui.datasets.reader.separators import joined
from nntui.errors import InputError

_QUOTED = r"""'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*\""""
_ATTRIBUTE = re.compile(rf"(?i)@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.*)")
_VALUE = re.compile(rf"{_QUOTED}|%.*|[^\s,%]+|(?<=,)(?=\s*,)")


def is_arff(lines: list[str]) -> bool:
    first = next((text for each in lines if (text := each.strip()) and text[0] != "%"), "")
    return bool(re.match(r"(?i)@(relation|attribute)\s", first))


def as_table(path: Path, lines: list[str]) -> list[str]:
    """Cells between tabs, each row on its own line of the file. The names replace `@data`."""
    names, zeros = [], []
    for start, line in enumerate(map(str.strip, lines), start=1):
        if attribute := _ATTRIBUTE.match(line):
            name, kind = attribute.groups()
            names.append(_unquoted(name))
            levels = _values(kind[1:].partition("}")[0]) if kind.startswith("{") else []
            zeros.append(levels[0] if levels else "0")
        elif line.lower().startswith("@data") and names:
            rows = [
                joined(_row(path, number, text.strip(), zeros), "\t")
                for number, text in enumerate(lines[start:], start=start + 1)
            ]
            return [*[""] * (start - 1), joined(names, "\t"), *rows]
    raise InputError(f"{path} starts as ARFF, but has no @attribute lines followed by @data")


def _row(path: Path, line: int, text: str, zeros: list[str]) -> list[str]:
    if not text.startswith("{"):
        return _values(text)
    cells, pairs = zeros.copy(), _values(text[1:].rpartition("}")[0])  # sparse: {2 0.5, 7 oak}
    try:
        for column, value in zip(pairs[::2], pairs[1::2], strict=True):
            cells[int(column)] = value
    except (ValueError, IndexError):
        raise InputError(
            f"{path}, line {line}: a sparse row needs pairs of a column, from 0 to "
            f"{len(zeros) - 1}, and its value"
        ) from None
    return cells


def _values(text: str) -> list[str]:
    return [_unquoted(each) for each in _VALUE.findall(text) if not each.startswith("%")]


def _unquoted(text: str) -> str:
    is_quoted = len(text) > 1 and text[0] == text[-1] in "'\""
    return re.sub(r"\\(.)", r"\1", text[1:-1]) if is_quoted else text
