"""A user's table as a data set, with notes that say how it was read."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nntui.datasets.bundled import BUNDLED
from nntui.datasets.dataset import Classes, Column, Dataset, Numbers
from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader import one_hot
from nntui.datasets.reader.cells import is_number
from nntui.datasets.reader.columns import Roles, counting_columns, roles_of
from nntui.datasets.reader.header import Outline, Place, header_in_doubt
from nntui.datasets.reader.held_out import with_test_set
from nntui.datasets.reader.label_column import LABEL_NAMES
from nntui.datasets.reader.label_file import labelled_outline
from nntui.datasets.reader.labels import canonical, classes_of
from nntui.datasets.reader.notes import notes_on
from nntui.datasets.reader.sandbox_file import vouched_for, with_saved_point
from nntui.datasets.reader.tables import RawTable
from nntui.datasets.reader.target import require_quantity
from nntui.datasets.reader.values import read_values
from nntui.errors import Remedy
from nntui.text import printable


class Reading(NamedTuple):
    outline: Outline
    roles: Roles  # the part that each column came to play
    dataset: Dataset


def read_dataset(table: RawTable, options: ReadOptions, skipped: Collection[Place] = ()) -> Reading:
    """Raises the first problem that it meets."""
    given, options = options, vouched_for(table, options)
    outline = labelled_outline(table, options.labels, options)
    roles = roles_of(outline, options)
    if options.regression:
        require_quantity(outline, roles)
    one_hot.require_numbers(outline, roles)
    values = read_values(outline, roles, options, skipped)
    target: Classes | Numbers
    if values.targets is None:
        classes, labels = classes_of(outline, roles, values)
        target = Classes(labels, tuple(classes), tuple(classes))
    else:
        target = Numbers(values.targets, outline.given_names[roles.label] or "y")
    is_curve = options.regression and len(roles.features) == 1  # its x may well count 1, 2, 3
    if not is_curve and (counting := counting_columns(outline, roles, values.features)):
        used = [each not in counting for each in roles.features]
        values = values._replace(features=values.features.compress(used, axis=1))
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
    source, levels = _source(table.path), one_hot.levels_of(outline, roles, values)
    names = outline.names()
    dataset = Dataset(
        printable(source if Path(source).name.lower() in BUNDLED else Path(source).name),
        one_hot.encoded(values, roles.features, levels),
        target,
        feature_names=one_hot.feature_names(outline, roles.features, levels),
        arguments=("--dataset", source, *given.arguments()),
        file_columns=tuple(Column(names[c], tuple(levels.get(c, ()))) for c in roles.features),
    )
    if options.header is None and not (
        table.has_header or outline.label_file or options.regression
    ):
        _confirm_first_row(outline, roles, dataset)
    dataset = replace(dataset, notes=notes_on(outline, roles, values, levels, dataset))
    if options.test_dataset is not None:
        options = replace(options, decimal=options.decimal or values.decimal)
        dataset = with_test_set(dataset, outline, roles, levels, options, skipped)
    return Reading(outline, roles, with_saved_point(dataset, table))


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
    label = canonical(first[roles.label]) if roles.label < len(first) else ""
    if label not in dataset.classes or sizes[dataset.classes.index(label)] > 1:
        return
    # Its label is the only one of its kind: names such as "2019, 2020, class" look like that.
    rising = (np.diff(dataset.features[0]) > 0).all() and dataset.features.shape[1] > 1
    odd_one_out = label.lower() in LABEL_NAMES or (
        not is_number(label) and sum(map(is_number, dataset.classes)) == len(sizes) - 1 > 0
    )
    if odd_one_out or (rising and np.median(sizes) > 1):
        raise header_in_doubt(table, table.lines[0], first)
