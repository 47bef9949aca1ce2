"""An attempt to read a table, with as much of it as can be shown when the attempt fails."""

from contextlib import suppress
from typing import NamedTuple

from nntui.datasets.dataset import Dataset
from nntui.datasets.read_options import FileProblems, ReadOptions
from nntui.datasets.reader.columns import Roles, roles_of
from nntui.datasets.reader.header import Outline, TableError, outline_of
from nntui.datasets.reader.problems import read_or_explain
from nntui.datasets.reader.separators import usual_width
from nntui.datasets.reader.tables import RawTable
from nntui.errors import InputError, Remedy


class Preview(NamedTuple):
    outline: Outline
    roles: Roles | None
    dataset: Dataset | None
    problems: tuple[str, ...] = ()
    row: int | None = None  # where the first problem is
    column: int | None = None
    remedies: tuple[Remedy, ...] = ()
    working: ReadOptions | None = None  # options that get past every problem


def preview_of(table: RawTable, options: ReadOptions) -> Preview:
    try:
        return Preview(*read_or_explain(table, options))
    except FileProblems as error:
        found = error
    outline, roles = Outline(table, [""] * max(usual_width(table.sample()), 1), None, []), None
    with suppress(InputError):
        outline = outline_of(table, options.header)
        roles = roles_of(outline, options)
    first = found.problems[0]
    place = (first.row, first.column) if isinstance(first, TableError) else (None, None)
    working = None if found.needs_editing else found.working
    return Preview(outline, roles, None, tuple(found.causes()), *place, first.remedies, working)
