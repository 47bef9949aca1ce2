"""Which column is the label, when the user has not said."""

from nntui.datasets.reader.cells import is_missing, is_number
from nntui.datasets.reader.contents import (
    SOME_CLASSES,
    is_classes,
    is_quantity,
    is_text,
    plain_name,
    sizes_of,
)
from nntui.datasets.reader.header import Outline

# The surest names come first.
CLASS_NAMES = ("label", "labels", "class label", "class", "classes")
_NAMES = (
    CLASS_NAMES[:3],
    (*CLASS_NAMES[3:], "target"),
    ("species", "category", "diagnosis", "outcome", "survived"),
)
LABEL_NAMES = tuple(name for names in _NAMES for name in names)
_TARGET_NAMES = ("target", "label", "y", "response")


def find_label(outline: Outline, columns: list[int], usable: list[int]) -> tuple[int, str]:
    """The label, and why, if it is not simply the last of `columns`. No id is `usable`."""
    last, cells = columns[-1], outline.some_cells
    names = {column: plain_name(outline.given_names[column]) for column in columns}
    ys = [c for c in columns if names[c] == "y" and "x" not in names.values()]  # not a coordinate
    last_is_y = last in ys
    for group in _NAMES:
        if names[last] in group:
            return last, ""
        named = [column for column in usable if names[column] in group]
        if group is _NAMES[-1]:  # features have such names too
            rival = last_is_y or (is_text(cells(last)) and is_classes(cells(last)))
            named = [c for c in named if is_classes(cells(c)) and not last_is_y]
            named = [c for c in named if is_text(cells(c)) or not rival]
        named = [c for c in named if is_classes(cells(c)) or not is_text(cells(c))]
        if len(named) == 1:
            return named[0], "because of its name"
    if last_is_y or is_classes(cells(last)):
        return last, ""
    if len(ys) == 1 and is_classes(cells(ys[0])):
        return ys[0], "because of its name"
    texts = [column for column in usable if is_text(cells(column))]
    classes = class_columns(outline, usable)
    if len(texts) == 1 and texts[0] in classes and not _is_many_classes(outline, last):
        return texts[0], "as the only column of text"
    # In the middle of a table, such a column is more often a feature, such as sex.
    at_an_end = len(classes) == 1 and classes[0] in (usable[0], usable[-1])
    if at_an_end and (last not in usable or is_quantity(sizes_of(outline.all_cells(last)))):
        return classes[0], "as the only column that can be classes"
    return last, ""


def find_target(outline: Outline, usable: list[int]) -> tuple[int, str]:
    """As `find_label`, for regression."""
    for name in _TARGET_NAMES:
        named = [column for column in usable if plain_name(outline.given_names[column]) == name]
        if len(named) == 1 and not is_text(outline.some_cells(named[0])):
            return named[0], "because of its name"
    filled = [column for column in usable if not _is_remarks(outline.some_cells(column))]
    return (filled or usable)[-1], "as the last (--label-column chooses another)"


def _is_remarks(cells: list[str]) -> bool:
    """Text with gaps or with one value. Any other text may be classes, which the user is told."""
    return not any(map(is_number, cells)) and (any(map(is_missing, cells)) or len({*cells}) == 1)


def class_columns(outline: Outline, columns: list[int]) -> list[int]:
    return [column for column in columns if is_classes(outline.some_cells(column))]


def _is_many_classes(outline: Outline, column: int) -> bool:
    if len(set(outline.some_cells(column))) <= SOME_CLASSES:
        return False
    sizes = sizes_of(outline.all_cells(column))
    return len(sizes) <= sizes.total() / 2 and not is_quantity(sizes)
