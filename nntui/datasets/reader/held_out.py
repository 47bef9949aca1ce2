"""A test set in a file of its own, read as the training file was."""

from collections.abc import Collection
from dataclasses import replace
from pathlib import Path

import numpy as np

from nntui.datasets.dataset import Classes, Dataset, Numbers
from nntui.datasets.read_options import ReadOptions
from nntui.datasets.reader.columns import Roles
from nntui.datasets.reader.header import Outline, Place
from nntui.datasets.reader.label_file import labelled_outline
from nntui.datasets.reader.labels import canonical, label_order, training_labels
from nntui.datasets.reader.limits import MOST_LABELS
from nntui.datasets.reader.notes import left_out_note
from nntui.datasets.reader.one_hot import Levels, encoded
from nntui.datasets.reader.tables import read_table
from nntui.datasets.reader.values import Values, read_values
from nntui.engine.splits import Split
from nntui.text import counted, listing, printable, shortened


def with_test_set(
    dataset: Dataset,
    training: Outline,
    roles: Roles,
    levels: Levels,
    options: ReadOptions,
    skipped: Collection[Place],
) -> Dataset:
    """The test file's rows come after the training file's."""
    table = read_table(Path(options.test_dataset or ""), options.separator_character())
    outline = labelled_outline(table, options.test_labels, options)
    own = _matching_roles(training, roles, outline)
    values = read_values(outline, own, options, skipped)
    levels = {mine: levels[theirs] for mine, theirs in zip(own.text, roles.text, strict=True)}
    name, start, count = printable(table.path.name), len(dataset), len(values.rows)
    notes = [
        f"The test set is {name}: {counted(count, 'row')}, numbered from {start} in results. "
        f"The training set is all of {dataset.name}, whatever the seed.",
        *left_out_note(name, outline, own, values),
        *_unseen_levels(name, outline, own, values, levels),
    ]
    target: Classes | Numbers
    if values.targets is None:
        target, remarks = _joined_classes(dataset, name, outline, own, values)
        notes += remarks
    else:
        target = dataset.numbers._replace(values=np.append(dataset.numbers.values, values.targets))
    return replace(
        dataset,
        features=np.vstack([dataset.features, encoded(values, own.features, levels)]),
        target=target,
        notes=(*dataset.notes, *notes),
        split=Split(np.arange(start), np.arange(start, start + count)),
    )


def _joined_classes(
    dataset: Dataset, name: str, outline: Outline, own: Roles, values: Values
) -> tuple[Classes, list[str]]:
    """The labels of both files, and notes on how the test file's were matched."""
    names = training_labels(values.spellings, dataset.classes)
    used = {values.spellings[code]: names[code] for code in np.unique(values.codes)}
    new = sorted(set(used.values()) - set(dataset.classes))
    if len(new) == len(set(used.values())) or len(new) + len(dataset.classes) > MOST_LABELS:
        problem = f"its labels are {_some(new)}, but {dataset.name} has {_some(dataset.classes)}"
        raise outline.error(None, own.label, f"{problem}; write them alike in both")
    classes = tuple(sorted([*dataset.classes, *new], key=label_order))
    position = {name: index for index, name in enumerate(classes)}
    labels = [
        np.array([position[name] for name in dataset.classes])[dataset.labels],
        np.array([position.get(name, -1) for name in names])[values.codes],
    ]
    notes = []
    if respelt := [f"{a!r} as {b!r}" for a, b in used.items() if b not in (a, canonical(a))]:
        notes.append(f"Labels in {name} were read as in training: {listing(respelt, most=4)}.")
    if new:
        notes.append(f"No training row has the label {_some(new)}, so it cannot be learned.")
    return Classes(np.concatenate(labels).astype(np.intp), classes, classes), notes


def _some(names: Collection[str]) -> str:
    return listing([repr(shortened(name, 20)) for name in names], most=4)


def _unseen_levels(
    name: str, outline: Outline, roles: Roles, values: Values, levels: Levels
) -> list[str]:
    notes = []
    for column, known in levels.items():
        codes = np.unique(values.features[:, roles.features.index(column)]).astype(int)
        if unseen := sorted({values.words[code] for code in codes} - set(known)):
            notes.append(
                f"In {name}, {outline.column(column)} has {_some(unseen)}, which no training row "
                "has; there, all of its one-hot features are 0."
            )
    return notes


def _matching_roles(training: Outline, roles: Roles, test: Outline) -> Roles:
    """Columns match by name if both files have names, and otherwise by position."""
    needed, source = [*roles.features, roles.label], training.samples.path
    place = {column: column for column in needed}
    if training.is_named and test.is_named:
        names, own = training.names(), {name.casefold(): c for c, name in enumerate(test.names())}
        exact = {name: column for column, name in enumerate(test.names())}
        place = {c: exact.get(names[c], own.get(names[c].casefold(), -1)) for c in needed}
        if test.label_file:
            place[roles.label] = test.width - 1
        if lost := [repr(shortened(names[c])) for c in needed if place[c] < 0]:
            hint = "; a test set needs its labels, here or in --test-labels FILE"
            problem = f"it has no column {listing(lost, 'or')}, which {source} has"
            raise test.error(None, None, problem + hint * (place[roles.label] < 0))
    elif test.width != training.width:
        raise test.error(
            None,
            None,
            f"it has {test.width} columns, but {source} has {training.width}; a test set needs "
            "the same columns, and its labels, here or in --test-labels FILE",
        )
    elif test.label_file:  # its labels come last, wherever the training file has them
        place = {c: c - (c > roles.label) for c in needed} | {roles.label: test.width - 1}
    unused = set(range(test.width)) - set(place.values())
    return roles._replace(
        label=place[roles.label],
        features=[place[column] for column in roles.features],
        left_out=dict.fromkeys(unused, "not used in training"),
        kept={place[column] for column in roles.kept if column in place},
        text=[place[column] for column in roles.text],
    )
