"""A feature of text, as a feature of 0s and 1s for each of its values."""

import numpy as np

from nntui.datasets.reader.cells import is_word
from nntui.datasets.reader.columns import Roles, remedies_for
from nntui.datasets.reader.contents import is_classes
from nntui.datasets.reader.header import Outline
from nntui.datasets.reader.limits import MOST_COLUMNS, MOST_LEVELS
from nntui.datasets.reader.values import Values
from nntui.engine.arrays import Floats
from nntui.errors import InputError
from nntui.text import listing, shortened

Levels = dict[int, list[str]]  # the values of each column of text


def require_numbers(outline: Outline, roles: Roles) -> None:
    """Refuse the features of text that the user has not asked to keep, all in one message."""
    columns = [column for column in roles.text if column not in roles.kept]
    if not columns:
        return
    classes = [column for column in columns if is_classes(outline.some_cells(column))]
    # Text is often the label in other words, so it is kept only if nothing else is left.
    few = [c for c in columns if c in classes or len(set(outline.some_cells(c))) <= 2]
    kept = few if len(columns) == len(roles.features) else []
    fixes = [remedies_for(outline, column)[2 if column in kept else 1] for column in columns]
    first = (classes or columns)[0]
    label, ignore, keep = remedies_for(outline, first)
    labels = outline.some_cells(roles.label)
    is_likelier = not is_classes(labels) or (first == 0 and len(set(labels)) > 2)
    if len(classes) == 1 and is_likelier and not roles.is_sure:
        fixes = [label]
    cells = (outline.samples.row(row)[first : first + 1] for row in range(len(outline.samples)))
    row, word = next((row, each[0]) for row, each in enumerate(cells) if any(map(is_word, each)))
    if len(columns) > 1:
        problem = (
            f"{listing([outline.column(column) for column in columns], most=6)} hold text, not "
            "numbers; leave each out with --ignore-column, or keep it one-hot with --keep-column; "
            "if one is the label, give --label-column"
        )
        error = outline.error(None, None, problem, ignore, keep, label).shown_at(columns[0])
        raise error.fixed_by(*fixes)
    problem = f"{shortened(word)!r} is not a number; leave the column out with {ignore}"
    if not classes:
        raise outline.error(row, first, problem, ignore)
    problem += f", or keep it one-hot with {keep}; if it is the label, give {label}"
    raise outline.error(row, first, problem, ignore, keep, label).fixed_by(*fixes)


def levels_of(outline: Outline, roles: Roles, values: Values) -> Levels:
    levels = {}
    for column in roles.text:
        used = np.unique(values.features[:, roles.features.index(column)]).astype(int)
        levels[column] = sorted(values.words[code] for code in used)
        if len(used) > MOST_LEVELS or len(roles.features) + _added(levels) > MOST_COLUMNS:
            raise _too_many(outline, column, len(used))
    return levels


def _added(levels: Levels) -> int:
    return sum(len(each) - 1 for each in levels.values())


def _too_many(outline: Outline, column: int, count: int) -> InputError:
    ignore = remedies_for(outline, column)[1]
    problem = (
        f"it has {count:,} different values, and one-hot takes at most {MOST_LEVELS} a column "
        f"and {MOST_COLUMNS:,} features in all; leave it out with {ignore}"
    )
    return outline.error(None, column, problem, ignore)


def encoded(values: Values, columns: list[int], levels: Levels) -> Floats:
    """A value that is not among its column's levels gets 0 in all of them."""
    if not levels:
        return values.features
    codes, parts = {word: code for code, word in enumerate(values.words)}, []
    for place, column in enumerate(columns):
        part = values.features[:, [place]]
        if column in levels:
            part = part == np.array([codes.get(level, -1) for level in levels[column]])
        parts.append(part)
    return np.hstack(parts, dtype=np.float64)


def feature_names(outline: Outline, columns: list[int], levels: Levels) -> tuple[str, ...]:
    names = outline.names()
    return tuple(
        names[column] + suffix
        for column in columns
        for suffix in [f"={level}" for level in levels.get(column, [])] or [""]
    )
