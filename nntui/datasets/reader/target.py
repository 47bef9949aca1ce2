"""The column that regression predicts: which it is, and that it holds a quantity."""

from nntui.datasets.read_options import CLASSIFY
from nntui.datasets.reader.columns import Roles, remedies_for
from nntui.datasets.reader.contents import FEW_CLASSES, is_classes, is_quantity, is_text, sizes_of
from nntui.datasets.reader.header import Outline
from nntui.errors import Remedy
from nntui.text import listing, shortened


def require_quantity(outline: Outline, roles: Roles) -> None:
    """A few whole numbers that recur may be classes or ratings, so the user must say which."""
    cells = outline.some_cells(roles.label)
    if not (text := is_text(cells)):
        if roles.label in roles.kept or not is_classes(cells) or len(set(cells)) > FEW_CLASSES:
            return
        cells = outline.all_cells(roles.label)
        if len(set(cells)) > FEW_CLASSES or is_quantity(sizes_of(cells)):
            return
    keep = [remedies_for(outline, roles.label)[2]] * (not text)
    examples = listing([repr(shortened(each, 20)) for each in sizes_of(cells)], most=4)
    raise outline.error(
        None,
        roles.label,
        f"the target {'is text' if text else 'looks like classes'} ({examples}), and regression "
        "predicts a number; name a column of plain numbers with --label-column, "
        + "".join(f"give {each} if these are amounts, " for each in keep)
        + "or predict classes with a classifier, such as plain nntui",
        Remedy("--label-column"),
        *keep,
        CLASSIFY,
    ).fixed_by()
