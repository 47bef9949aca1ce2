"""An attempt to read a table, with as much of it as can be shown when the attempt fails."""

from typing import NamedTuple

from nntui.datasets.dataset import Dataset
from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader.columns import Roles, roles_of
from nntui.datasets.reader.from_file import read_dataset
from nntui.datasets.reader.header import Outline, TableError, outline_of
from nntui.datasets.reader.separators import usual_width
from nntui.datasets.reader.tables import RawTable
from nntui.errors import InputError, Remedy


class Preview(NamedTuple):
    outline: Outline
    roles: Roles | None
    dataset: Dataset | None
    problem: str = ""
    row: int | None = None  # where the problem is
    column: int | None = None
    remedies: tuple[Remedy, ...] = ()


def preview_of(table: RawTable, options: ReadOptions) -> Preview:
    outline, roles = Outline(table, [""] * max(usual_width(table.sample()), 1), None, []), None
    try:
        outline = outline_of(table, options.header)
        roles = roles_of(outline, options)
        dataset, roles = read_dataset(outline, options)
    except InputError as error:
        place = (error.row, error.column) if isinstance(error, TableError) else (None, None)
        problem = str(error).replace(str(table.path), table.path.name, 1)
        return Preview(outline, roles, None, problem, *place, error.remedies)
    return Preview(outline, roles, dataset)
