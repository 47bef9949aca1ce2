"""Points that a user types, as a test set with no true labels."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nntui.datasets.dataset import Classes, Column, Dataset, TypedPoint
from nntui.engine.arrays import LARGEST, SMALLEST
from nntui.engine.splits import Split
from nntui.errors import InputError
from nntui.numerals import read_numeral
from nntui.options import as_text
from nntui.text import counted, listing, printable, shortened

OPTION = "--test-point"
NO_POINT = "none"  # as that option's value: split the rows, although the file has a point


def cells_of(text: str) -> list[str]:
    """Cut at semicolons, which leave decimal commas whole; else at commas; else at spaces."""
    text = printable(text).strip()
    while text[:1] + text[-1:] in ("()", "[]", "{}", "''", '""') and len(text) > 1:
        text = text[1:-1].strip()
    separator = next((mark for mark in ";,，" if mark in text), None)
    return [cell.strip() for cell in text.removesuffix(separator or "").split(separator)]


def read_point(text: str, columns: Sequence[Column]) -> TypedPoint:
    cells = cells_of(text)
    if len(columns) == 1 and text.strip() in columns[0].levels:  # it may hold a space
        cells = [text.strip()]
    if len(cells) != len(columns):
        names = listing([shortened(each.name, 24) for each in columns])
        commas = len(cells) > len(columns) and ";" not in text and re.search(r"\d,\d", text)
        hint = "; write a decimal as 1.5, or put ; between the values" if commas else ""
        raise InputError(
            f"it has {counted(len(cells), 'value')}, and needs {len(columns)}: {names}{hint}"
        )
    return tuple(map(_value, cells, columns))


def _value(cell: str, column: Column) -> float | str:
    def refusal(expected: str) -> InputError:
        return InputError(
            f"{shortened(column.name, 24)} must be {expected}, not {shortened(cell)!r}"
        )

    if column.levels:
        alike = [each for each in column.levels if each.casefold() == cell.casefold()]
        if cell not in alike and len(alike) != 1:
            raise refusal(listing([*map(shortened, column.levels)], "or"))
        return cell if cell in alike else alike[0]
    if re.search(r"\d\s+\d", cell):  # two values, or one with its thousands set off
        raise refusal("one number")
    try:
        value = read_numeral(cell).value
    except ValueError:
        raise refusal("a number") from None
    if value and not SMALLEST <= abs(value) <= LARGEST:
        raise refusal(f"0, or of a size from {SMALLEST} to {LARGEST}")
    return value + 0.0


def written(point: TypedPoint, between: str = ", ") -> str:
    """With every digit, so that `read_point` gives the same point back."""
    cells = [as_text(value) for value in point]
    return (between.replace(",", ";") if "," in "".join(cells) else between).join(cells)


def _features(point: TypedPoint, columns: Sequence[Column]) -> list[float]:
    features: list[float] = []
    for value, column in zip(point, columns, strict=True):
        features += [float(value == level) for level in column.levels] or [float(value)]
    return features


def with_points(dataset: Dataset, points: Sequence[TypedPoint]) -> Dataset:
    """Every row trains. The points come after them, as the rows of a test file do."""
    if dataset.split:
        raise InputError(f"{dataset.name} has a test set of its own, so leave out {OPTION}")
    start, classes = len(dataset), dataset.classes
    labels = np.append(dataset.labels, [len(classes)] * len(points))
    own = dataset.arguments[:-2] if dataset.saved_point else dataset.arguments
    words = [word for point in points for word in (OPTION, written(point, ","))]
    return replace(
        dataset,
        features=np.vstack([dataset.features, *(_features(p, dataset.columns) for p in points)]),
        target=Classes(labels, classes, dataset.class_names),
        arguments=own and (*own, *words),
        split=Split(np.arange(start), np.arange(start, len(labels))),
        typed_points=tuple(points),
    )
