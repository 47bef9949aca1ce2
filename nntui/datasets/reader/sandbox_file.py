"""The sandbox's file: a plain table, with ◎ in a comment so that it is never taken for a row."""

import re
from contextlib import suppress
from dataclasses import replace

from nntui.datasets.dataset import Dataset, TypedPoint
from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader.cells import is_number
from nntui.datasets.reader.tables import RawTable
from nntui.datasets.typed_points import NO_POINT, OPTION, read_point, written
from nntui.errors import InputError

HEADER = ("x1", "x2", "label")
# A spreadsheet pads the line with separators.
_COMMENT = re.compile(r"\s*#\s*test point:(.*?)[\s,;|]*", re.IGNORECASE)


def comment_for(point: TypedPoint) -> str:
    """It has no comma, so a spreadsheet keeps it in one cell."""
    return f"# test point: {written(point, ' ')}\n"


def _written_point(table: RawTable) -> str | None:
    found = filter(None, map(_COMMENT.fullmatch, table.comments.values()))
    return next((each[1] for each in found), None)


def vouched_for(table: RawTable, options: ReadOptions) -> ReadOptions:
    """Points drawn in a line look like row numbers, and a class of one like a slip."""
    if options != ReadOptions() or not _written_point(table) or table.row(0) != [*HEADER]:
        return options
    places = (cell for row in range(1, len(table)) for cell in table.row(row)[:2])
    return (
        replace(options, keep_columns=HEADER, header=True)
        if all(map(is_number, places))
        else options
    )


def with_saved_point(dataset: Dataset, table: RawTable) -> Dataset:
    """A comment that is no point of this table stays a comment."""
    with suppress(InputError):
        if text := _written_point(table):
            point = read_point(text, dataset.columns)
            # As it stands, the data set does not use the point.
            arguments = (*dataset.arguments, OPTION, NO_POINT)
            return replace(dataset, saved_point=point, arguments=arguments)
    return dataset
