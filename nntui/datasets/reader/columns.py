"""Which column is the label, which are features, and which only number the rows."""

import re
from typing import NamedTuple

import numpy as np

from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader.cells import is_missing
from nntui.datasets.reader.contents import is_classes, is_text
from nntui.datasets.reader.header import Outline
from nntui.datasets.reader.label_column import find_label, find_target
from nntui.engine.arrays import Floats
from nntui.errors import Remedy
from nntui.numerals import to_float
from nntui.text import listing, printable, shortened

_ID = re.compile(r"(?i:(.*[\W_])?(id|uuid)|id[\W_].*|#)|.*[a-z](Id|ID)")
_PERHAPS_ID = re.compile(
    r"(?i)(row|sample|case|serial|record)?[\W_]*(index|idx|no|nr|num|number|obs)?\.?"
)
_PANDAS_INDEX = re.compile(r"Unnamed: 0(\.\d+)?")
FEW_ROWS, ENOUGH_ROWS = 5, 20  # fewer could count up, or all differ, by chance


class Roles(NamedTuple):
    label: int
    features: list[int]
    left_out: dict[int, str]  # with the reason
    kept: set[int]  # the user has vouched for these
    text: list[int]  # the features that hold text
    reason: str  # why this is the label, if it was found
    is_sure: bool  # the user chose the label, or it was found


def roles_of(outline: Outline, options: ReadOptions) -> Roles:
    kept = {find(outline, each, "--keep-column") for each in options.keep_columns}
    ignored = {find(outline, each, "--ignore-column") for each in options.ignore_columns}
    if both := kept & ignored:
        raise outline.error(None, min(both), "give --keep-column or --ignore-column, not both")
    others = [column for column in range(outline.width) if column not in ignored]
    reasons = {c: why for c in others if c not in kept and (why := _no_feature(outline, c))}
    label, reason = outline.width - 1, ""
    chosen = options.label_column is not None or outline.label_file is not None
    if options.label_column is not None and not outline.label_file:
        label = find(outline, options.label_column, "--label-column")
    elif others and not chosen:
        usable = [c for c in others if c not in reasons]
        if options.regression:
            label, reason = find_target(outline, usable or others)
        else:
            label, reason = find_label(outline, others, usable)
    if label in ignored:
        raise outline.error(None, label, "it is the label column, so it cannot be ignored")
    reasons.pop(label, None)
    features = [column for column in others if column != label and column not in reasons]
    text = [column for column in features if _holds_text(outline, column)]
    left_out = dict.fromkeys(ignored, "as asked") | reasons
    return Roles(label, features, left_out, kept, text, reason, chosen or bool(reason))


def _holds_text(outline: Outline, column: int) -> bool:
    cells = outline.some_cells(column)
    if all(map(is_missing, cells)):  # remarks on a few rows
        cells = outline.all_cells(column)
    return is_text(cells)


def find(outline: Outline, given: str, option: str) -> int:
    """A name comes before a position, and an exact name before one in another case."""
    names, wanted = outline.names(), printable(given).strip()
    for fold in (str, str.casefold):
        matches = [column for column, name in enumerate(names) if fold(name) == fold(wanted)]
        if len(matches) == 1:
            return matches[0]
    if re.fullmatch(r"-?\d{1,9}", wanted) and -outline.width <= int(wanted) < outline.width:
        return int(wanted) % outline.width
    choices = f"a position from 0 to {outline.width - 1}"
    if any(outline.given_names):
        choices += f", or one of {listing([shortened(name) for name in names], 'or')}"
    raise outline.error(None, None, f"there is no column {given!r}; give {option} {choices}")


def _no_feature(outline: Outline, column: int) -> str | None:
    name, cells = outline.given_names[column], outline.some_cells(column)
    if not name and cells and not any(cells) and not any(outline.all_cells(column)):
        return "which is empty"
    if any(value is not None and value % 1 > 0 for value in map(to_float, cells)):
        return None  # a measurement, whatever its name
    unnamed_first = column == 0 and not name and outline.is_named
    if (unnamed_first or _PANDAS_INDEX.fullmatch(name)) and _could_be_index(cells):
        return "an index"
    return "an id" if _ID.fullmatch(name) else None


def _could_be_index(cells: list[str]) -> bool:
    """Rows have different names or numbers, unless joined tables each count their own."""
    if is_text(cells):
        return len(set(cells)) == len(cells) or not is_classes(cells)
    values = np.array([to_float(cell) or 0 for cell in cells])
    if len(set(cells)) == len(cells):
        return bool((values >= 0).all())
    return not is_classes(cells[:ENOUGH_ROWS]) and bool(
        (np.diff(values[:ENOUGH_ROWS]) == 1).mean() > 0.6
    )


def counting_columns(outline: Outline, roles: Roles, values: Floats) -> list[int]:
    """The features that number the rows and are named for it. One not so named is refused.

    Files are often sorted by label, and then a row number gives the label away.
    """
    head = values[:200]
    found = []
    for place in np.flatnonzero((head == np.round(head)).all(axis=0)).tolist():
        column, name = roles.features[place], outline.given_names[roles.features[place]]
        if column in roles.kept or not _numbers_rows(values[:, place], first=column == 0):
            continue
        if name and _PERHAPS_ID.fullmatch(name):
            found.append(column)
            continue
        shown = ", ".join(f"{value:.0f}" for value in values[:3, place])
        _, ignore, keep = remedies_for(outline, column)
        problem = (
            f"{shown}… look like row numbers or ids, which can give the label away; leave them "
            f"out with {ignore}, or use them with {keep}"
        )
        raise outline.error(None, column, problem, ignore, keep)
    return found


def _numbers_rows(values: Floats, first: bool) -> bool:
    count = len(values)
    if count < FEW_ROWS or (values[0] == values[1:FEW_ROWS]).all() or (values % 1).any():
        return False
    steps = np.diff(values)
    if count < ENOUGH_ROWS:
        return bool(values[0] in (0, 1) and (steps == 1).all())
    if (steps > 0).all() or (steps < 0).all() or (first and (steps == 1).mean() > 0.8):
        return True
    distinct = len(np.unique(values))
    shuffled = distinct == count and np.ptp(values) < 1.5 * count
    return bool(shuffled or (first and distinct > 0.9 * count and values.min() >= 10_000))


def reference(outline: Outline, column: int) -> str:
    """How to name a column on the command line."""
    name, names = outline.given_names[column], outline.names()
    if str(column) in names or (re.fullmatch(r"\w{1,30}", name) and name in names):
        return names[column]
    return str(column)


def remedies_for(outline: Outline, column: int) -> tuple[Remedy, Remedy, Remedy]:
    """To make a column the label, to leave it out, and to keep it as it stands."""
    name = reference(outline, column)
    return (
        Remedy("--label-column", name),
        Remedy("--ignore-column", name),
        Remedy("--keep-column", name),
    )
