"""What a column holds: text, classes or a quantity."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress

from nntui.datasets.reader.cells import MISSING, TRUTH, is_number, is_word
from nntui.numerals import to_float

FEW_CLASSES, SOME_CLASSES = 10, 20


def is_text(cells: Sequence[str]) -> bool:
    """A few words among numbers are typing errors, unless they recur as in `2, 3, 4, more`."""
    with suppress(ValueError):  # the usual case, at speed
        list(map(float, cells))
        return False
    uses = Counter(cells)
    words = sum(n for cell, n in uses.items() if is_word(cell) and cell.lower() not in TRUTH)
    if not words:
        return False
    numbers = sum(n for cell, n in uses.items() if is_number(cell) or cell.lower() in TRUTH)
    return words > numbers or (len(uses) <= FEW_CLASSES and words > max(2, numbers / 6))


def is_classes(cells: Sequence[str]) -> bool:
    """Whether the cells are plainly classes: words or a few whole numbers, which recur."""
    filled = [cell for cell in cells if cell not in MISSING]
    kinds = set(filled)
    if is_text(filled):
        return 2 <= len(kinds) <= max(len(filled) / 2, 2)
    values = [to_float(cell) or 0 for cell in kinds]
    whole = not any(value % 1 for value in values)
    return whole and 2 <= len(kinds) <= min(len(filled) / 2, SOME_CLASSES)


def sizes_of(cells: Iterable[str]) -> Counter[str]:
    return Counter(cell for cell in cells if cell not in MISSING)


def is_quantity(sizes: Counter[str], named_as_classes: bool = False) -> bool:
    """Whether these values, each with its number of rows, measure something."""
    values = [to_float(cell) for cell in sizes if is_number(cell)]
    numbers = sorted({value for value in values if value is not None})
    count, rows = len(numbers), sizes.total()
    if len(values) < 0.9 * len(sizes) or count <= 2:
        return False
    if any(value % 1 for value in numbers):
        is_fine = any(round(value, 2) != value for value in numbers)  # grades are not
        return count > min(5 if is_fine else FEW_CLASSES, rows / 2)
    if count > max(rows / 2, SOME_CLASSES):
        return True
    if named_as_classes:
        return False
    if numbers[0] in (0, 1) and count > 0.9 * (numbers[-1] - numbers[0]):
        # Classes are numbered like this. So are counts, but those tail off.
        return count > SOME_CLASSES and max(sizes.values()) >= 10 * min(sizes.values()) < 30
    if count > FEW_CLASSES:
        return count > min(SOME_CLASSES, rows / 4)
    return count > max(5, 0.75 * rows)


def plain_name(name: str) -> str:
    """`Class_Label` is `class label`."""
    return " ".join(re.findall(r"[^\W_]+", name.casefold()))
