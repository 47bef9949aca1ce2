"""A user's table as a data set, with notes that say how it was read."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from nntui.datasets.bundled import BUNDLED
from nntui.datasets.dataset import Classes, Dataset
from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader.cells import is_number
from nntui.datasets.reader.columns import Roles, counting_columns, reference, roles_of
from nntui.datasets.reader.header import Outline, header_in_doubt, line_list, outline_of
from nntui.datasets.reader.labels import canonical, classes_of
from nntui.datasets.reader.tables import RawTable
from nntui.datasets.reader.values import Values, read_values
from nntui.errors import Remedy
from nntui.text import counted, listing, printable, shortened

_LABEL_NAMES = ("label", "labels", "class", "target", "species", "category", "diagnosis")


def as_dataset(table: RawTable, options: ReadOptions) -> Dataset:
    return read_dataset(outline_of(table, options.header), options)[0]


def read_dataset(outline: Outline, options: ReadOptions) -> tuple[Dataset, Roles]:
    """The data set, and the part that each column came to play in it."""
    roles = roles_of(outline, options)
    values = read_values(outline, roles, options)
    if not len(values.rows):
        raise outline.error(
            None,
            None,
            "every row has a missing value; leave out its column with --ignore-column",
            Remedy("--ignore-column"),
        )
    features = values.features
    if counting := counting_columns(outline, roles, features):
        features = features.compress([each not in counting for each in roles.features], axis=1)
        roles = roles._replace(
            features=[each for each in roles.features if each not in counting],
            left_out=roles.left_out | dict.fromkeys(counting, "a row number"),
        )
    if not roles.features:
        raise outline.error(
            None,
            None,
            "no column is left as a feature; use an id or an index with --keep-column",
            Remedy("--keep-column"),
        )
    classes, labels = classes_of(outline, roles, values)
    source, names = _source(outline.samples.path), outline.names()
    dataset = Dataset(
        printable(source if Path(source).name.lower() in BUNDLED else Path(source).name),
        features,
        Classes(labels, tuple(classes), tuple(classes)),
        feature_names=tuple(names[column] for column in roles.features),
        arguments=("--dataset", source, *options.arguments()),
    )
    if options.header is None:
        _confirm_first_row(outline, roles, dataset)
    return replace(dataset, notes=_notes(outline, roles, values, dataset)), roles


def _source(path: Path) -> str:
    """A file named `iris` must not be taken for the bundled data set."""
    return f"./{path}" if str(path).lower() in BUNDLED else str(path)


def _confirm_first_row(outline: Outline, roles: Roles, dataset: Dataset) -> None:
    """With the labels known, check the guess at whether the first row holds names."""
    table = outline.samples
    if outline.header_line:
        name = outline.given_names[roles.label]
        numbered = name == str(roles.label - 1) and not outline.given_names[0]  # as pandas does
        if canonical(name) in dataset.classes and not numbered:
            raise header_in_doubt(table, outline.header_line, outline.given_names)
        return
    first, sizes = table.row(0), np.bincount(dataset.labels)
    label = canonical(first[roles.label])
    if label not in dataset.classes or sizes[dataset.classes.index(label)] > 1:
        return
    # Its label is the only one of its kind: names such as "2019, 2020, class" look like that.
    rising = (np.diff(dataset.features[0]) > 0).all() and dataset.features.shape[1] > 1
    odd_one_out = label.lower() in _LABEL_NAMES or (
        not is_number(label) and sum(map(is_number, dataset.classes)) == len(sizes) - 1 > 0
    )
    if odd_one_out or (rising and np.median(sizes) > 1):
        raise header_in_doubt(table, table.lines[0], first)


def _notes(outline: Outline, roles: Roles, values: Values, dataset: Dataset) -> tuple[str, ...]:
    table, sizes = outline.samples, np.bincount(dataset.labels).tolist()
    classes = [f"{shortened(name)} ({n:,})" for name, n in zip(dataset.classes, sizes, strict=True)]
    sheet = f", sheet {shortened(table.sheet)!r}" if table.sheet else ""
    first = f"Line {outline.header_line} names the columns."
    if not outline.header_line:
        first = f"Line {table.lines[0]} is the first sample."
    notes = [
        f"Read {dataset.name}{sheet}: {dataset.description()}. {first} The label is "
        f"{outline.column(roles.label)}: {listing(classes, most=5)}."
    ]
    if left_out := _left_out(outline, roles, values):
        notes.append(f"Left out of {dataset.name}: {'; '.join(left_out)}.")
    named = [c for c in roles.features if outline.given_names[c].lower() in _LABEL_NAMES]
    if named and outline.given_names[roles.label].lower() not in _LABEL_NAMES:
        notes.append(
            f"In {dataset.name}, {outline.column(named[0])} is a feature. If it is the label, "
            f"give --label-column {reference(outline, named[0])}."
        )
    elif len(sizes) == 1:
        notes.append(
            f"Every row of {dataset.name} has the same label. If another column holds the "
            "classes, name it with --label-column."
        )
    return tuple(notes)


def _left_out(outline: Outline, roles: Roles, values: Values) -> list[str]:
    table, parts = outline.samples, list(outline.left_out)
    for reason in dict.fromkeys(reason for _, reason in sorted(roles.left_out.items())):
        columns = sorted(column for column, why in roles.left_out.items() if why == reason)
        parts.append(f"{listing([outline.column(column) for column in columns])}, {reason}")
    if dropped := np.delete(table.lines, values.rows).tolist():
        parts.append(f"{counted(len(dropped), 'incomplete row')} ({line_list(dropped)})")
    if table.comments:
        parts.append(
            f"{counted(len(table.comments), 'comment')} ({line_list(list(table.comments))})"
        )
    return parts
