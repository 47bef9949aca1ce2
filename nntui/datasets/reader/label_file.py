"""Labels in a file of their own, joined to the samples as a last column."""

from dataclasses import replace
from pathlib import Path

from nntui.datasets.read_options import SPACES, ReadOptions
from nntui.datasets.reader.cells import is_number, is_word
from nntui.datasets.reader.columns import find
from nntui.datasets.reader.contents import plain_name
from nntui.datasets.reader.header import LabelFile, Outline, outline_of
from nntui.datasets.reader.label_column import LABEL_NAMES
from nntui.datasets.reader.separators import ALIGNED, joined, trimmed, usual_width
from nntui.datasets.reader.tables import RawTable, read_table
from nntui.errors import InputError
from nntui.text import counted


def labelled_outline(table: RawTable, labels: str | None, options: ReadOptions) -> Outline:
    if labels is None:
        return outline_of(table, options.header)
    # The column that was named is in the labels' file only if the training labels are.
    column = options.label_column if options.labels else None
    # Semicolons go with decimal commas, at which a file of one number a line must not be cut.
    separator = ";" if options.regression and table.separator == ";" else None
    outline = outline_of(table, options.header, least_width=1)
    return _with_labels(outline, read_table(Path(labels), separator), column)


def _with_labels(outline: Outline, table: RawTable, column: str | None) -> Outline:
    samples, own, path = outline.samples, _outline(table, len(outline.samples)), table.path
    if len(own.samples) != len(samples):
        raise InputError(
            f"{path} has {counted(len(own.samples), 'label')}, but {samples.path} has "
            f"{counted(len(samples), 'row')}; there must be one for each row, in the same order. "
            "If its first line is a heading, start that line with #"
        )
    label = own.width - 1 if column is None else find(own, column, "--label-column")
    has_ids = own.width > 1 and label > 0 and len(set(own.all_cells(0))) == len(samples)
    if column is None and own.width > 1 + has_ids:
        raise InputError(f"{path} has {own.width} columns; name the labels with --label-column")
    order = _by_id(outline, own) if has_ids else range(len(samples))
    labels = own.all_cells(label)
    records = [_extended(outline, row, labels[at]) for row, at in enumerate(order)]
    return replace(
        outline,
        samples=replace(samples, records=records),
        given_names=[*outline.given_names, own.given_names[label]],
        label_file=LabelFile(path, [own.samples.lines[at] for at in order]),
    )


def _outline(table: RawTable, count: int) -> Outline:
    if len(table) == 1 and count > 1:  # all on one line
        cells = [joined([cell], "\t") for cell in trimmed(table.row(0))]
        table = replace(table, records=cells, lines=table.lines * len(cells), separator="\t")
    if table.separator == SPACES and not any(is_number(row[0]) for row in table.sample()):
        table = replace(table, separator="\t")  # the spaces are inside the labels
    width = max(usual_width(table.sample()), 1)
    first = [*table.row(0), *[""] * width][:width]
    below = Outline(table.part(1), first, table.lines[0], [])
    is_new = first[-1] not in below.all_cells(width - 1)
    is_heading = is_new and plain_name(first[-1]) in (*LABEL_NAMES, "y")
    if len(table) == count + 1:
        is_heading = not first[0] or (is_word(first[0]) and (is_new or width > 1))
    return below if is_heading or table.has_header else Outline(table, [""] * width, None, [])


def _by_id(outline: Outline, own: Outline) -> list[int]:
    """The row of `own` for each sample. Ids that both files have decide, or else the order."""
    rows = {name: row for row, name in enumerate(own.all_cells(0))}
    name = own.given_names[0]
    shared = bool(name) and name in outline.given_names
    column = outline.given_names.index(name) if shared else 0
    ids = outline.all_cells(column)
    if set(ids) == set(rows):
        return [rows[each] for each in ids]
    if shared:
        raise outline.error(None, column, f"these ids are not those in {own.samples.path}")
    return list(range(len(ids)))


def _extended(outline: Outline, row: int, label: str) -> str:
    table, width = outline.samples, outline.width
    record, separator = table.records[row], table.separator
    if separator in (SPACES, ALIGNED) or (record.count(separator) == width - 1):
        return record + separator + joined([label], separator)
    cells = table.row(row)
    return joined([*cells[:width], *trimmed(cells[width:]), label], separator)
