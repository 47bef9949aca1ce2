"""A student's own table of p-values, read from text or from numpy's .npy."""

import re
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nntui.datasets.reader.tables import read_cells
from nntui.diagnosis.claims import NOISE, Claim, parse_claim
from nntui.engine.arrays import Floats
from nntui.errors import InputError
from nntui.numerals import to_float

MOST_VALUES = 20_000
_NOT_VALUES = re.compile(r"np\.(?:float|int)\d+|(?<![^\s(,])[^\s:(,]+\)?:|[(),]")
SHAPE = "a row for each test sample and a column for each label"


class Matrix(NamedTuple):
    values: Floats
    slack: Floats  # how far each may lie from the value that it was rounded from


def read_matrix(path: Path) -> Matrix:
    rows = _saved_array(path) if path.suffix.lower() == ".npy" else _typed_rows(path)
    return matrix_of(rows, str(path))


def matrix_of(rows: list[list[str]], name: str) -> Matrix:
    require_small(name, sum(map(len, rows)))

    def read(cell: str) -> Claim:
        try:
            return parse_claim(cell, percent=False)
        except ValueError:
            raise InputError(f"{name} holds {cell[:40]!r}, which is not a p-value") from None

    claims = [[read(cell) for cell in row] for row in rows]
    values = np.array([[claim.value for claim in row] for row in claims])
    units = np.array([[claim.unit for claim in row] for row in claims])
    # 0.5 among values like 0.0088 has only lost its zeros, so the longest show the precision.
    digits = max(len(Decimal(f"{value:.12g}").as_tuple().digits) for value in values.flat)
    size = np.floor(np.log10(np.where(values > 0, values, 1e-30)))
    precision = np.minimum(units, np.maximum(units.min(), 10 ** (size + 1 - digits)))
    return Matrix(values, precision / 2 + NOISE)


def require_small(name: Path | str, count: int) -> None:
    if not 0 < count <= MOST_VALUES:
        raise InputError(f"{name} holds {count:,} values; it should have {SHAPE}")


def _saved_array(path: Path) -> list[list[str]]:
    try:  # mapped, so that a huge file is refused unread
        array = np.lib.format.open_memmap(path, mode="r")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, EOFError, SyntaxError):
        raise InputError(f"{path} is not an array of numbers saved by np.save") from None
    if array.ndim not in (1, 2) or array.dtype.kind not in "fiu":
        raise InputError(
            f"{path} holds {array.dtype} of shape {array.shape}; it should have {SHAPE}"
        )
    require_small(path, array.size)
    return [[str(value) for value in row] for row in np.atleast_2d(array)]


def _typed_rows(path: Path) -> list[list[str]]:
    cells = read_cells(path)
    text = " ".join(cell for row in cells.rows for cell in row)
    bracketed = re.findall(r"[\[{]([^\[\]{}]*)[\]}]", text)  # as Python prints its rows
    if any(re.search(r"\d[./]", part) for part in bracketed):  # and unlike a header, p[0]
        rows = [_NOT_VALUES.sub(" ", part).split() for part in bracketed]
        if re.search(r"\] ?\.\.\.", text):
            rows.append(["..."])
        places = [f"row {number}" for number in range(1, len(rows) + 1)]
    else:
        body = cells.body()
        rows, places = body.rows, [f"line {line}" for line in body.lines]
        if rows[-1][0].startswith("```"):
            rows, places = rows[:-1], places[:-1]
        if len(rows) > 1 and _is_header([cell for cell in rows[0] if cell]):
            rows, places = rows[1:], places[1:]
    require_small(path, sum(map(len, rows)))
    for place, row in zip(places, rows, strict=True):
        if "..." in row:
            raise InputError(f"{path} leaves rows out at {place}; save the table with np.savetxt")
        if len(row) != len(rows[0]):
            raise InputError(
                f"{path} has {len(row)} values in {place}, but {len(rows[0])} in {places[0]}; it "
                f"should have {SHAPE}"
            )
    return without_labels(rows)


def without_labels(rows: list[list[str]]) -> list[list[str]]:
    """Without any columns of row numbers or labels."""
    is_index = len(rows) > 1 and len(rows[0]) > 1 and _is_header([row[0] for row in rows])
    columns = list(zip(*rows, strict=True))[is_index:]
    kept = [column for column in columns if not _holds_labels(column)] or columns
    return [list(row) for row in zip(*kept, strict=True)]


def _holds_labels(column: tuple[str, ...]) -> bool:
    """The true or predicted labels, saved beside the p-values."""
    return len(set(column)) > 1 and all(re.fullmatch(r"-?\d+|[A-Za-z-]+", cell) for cell in column)


def _is_header(cells: list[str]) -> bool:
    """Names, or whole numbers that all differ: labels or row numbers."""
    if all(re.fullmatch(r"[-+]?\d+(?:\.0)?|[A-Za-z_]+", cell) for cell in cells):
        return len(set(cells)) == len(cells)
    return all(not re.search(r"\d[.,/]\d", cell) and to_float(cell) is None for cell in cells[-2:])
