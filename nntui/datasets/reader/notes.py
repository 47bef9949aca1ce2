"""Sentences that say how a file was read."""

import numpy as np

from nntui.datasets.dataset import Dataset
from nntui.datasets.reader.columns import Roles, reference
from nntui.datasets.reader.contents import plain_name
from nntui.datasets.reader.header import Outline, line_list
from nntui.datasets.reader.label_column import LABEL_NAMES
from nntui.datasets.reader.one_hot import Levels
from nntui.datasets.reader.values import Values
from nntui.text import counted, listing, printable, shortened


def notes_on(
    outline: Outline, roles: Roles, values: Values, levels: Levels, dataset: Dataset
) -> tuple[str, ...]:
    table, noun = outline.samples, "target" if dataset.for_regression else "label"
    sheet = f", sheet {shortened(table.sheet)!r}" if table.sheet else ""
    first = f"Line {outline.header_line} names the columns."
    if table.has_header:
        first = "Its attributes name the columns."
    elif not outline.header_line:
        first = f"Line {table.lines[0]} is the first sample."
    label = ", ".join(filter(None, [f"The {noun} is {outline.column(roles.label)}", roles.reason]))
    if outline.label_file:
        label = f"The {noun}s are from {printable(outline.label_file.path.name)}"
    notes = [
        f"Read {dataset.name}{sheet}: {dataset.description()}. {first} {label}: "
        f"{_summary(dataset)}."
    ]
    if levels:
        columns = [f"{outline.column(c)} gives {len(each)}" for c, each in levels.items()]
        notes.append(f"One-hot, a feature of 0 or 1 for each value: {listing(columns)}.")
    notes += left_out_note(dataset.name, outline, roles, values)
    named = [c for c in roles.features if plain_name(outline.given_names[c]) in LABEL_NAMES]
    if dataset.for_regression:
        return tuple(notes)
    if named and outline.label_file:
        notes.append(
            f"In {dataset.name}, {outline.column(named[0])} is a feature. If it repeats the "
            f"labels, give --ignore-column {reference(outline, named[0])}."
        )
    elif named and plain_name(outline.given_names[roles.label]) not in LABEL_NAMES[:3]:
        notes.append(
            f"In {dataset.name}, {outline.column(named[0])} is a feature. If it is the label, "
            f"give --label-column {reference(outline, named[0])}."
        )
    elif len(dataset.classes) == 1:
        notes.append(
            f"Every row of {dataset.name} has the same label. If another column holds the "
            "classes, name it with --label-column."
        )
    return tuple(notes)


def _summary(dataset: Dataset) -> str:
    if dataset.for_regression:
        values = dataset.numbers.values
        return f"from {values.min():.10g} to {values.max():.10g}"
    sizes = zip(dataset.classes, np.bincount(dataset.labels).tolist(), strict=True)
    return listing([f"{shortened(name)} ({n:,})" for name, n in sizes], most=5)


def left_out_note(name: str, outline: Outline, roles: Roles, values: Values) -> list[str]:
    table, parts = outline.samples, list(outline.left_out)
    for reason in dict.fromkeys(reason for _, reason in sorted(roles.left_out.items())):
        columns = sorted(column for column, why in roles.left_out.items() if why == reason)
        parts.append(f"{listing([outline.column(column) for column in columns])}, {reason}")
    if len(values.rows) < len(table):
        dropped = np.delete(table.lines, values.rows).tolist()
        parts.append(f"{counted(len(dropped), 'incomplete row')} ({line_list(dropped)})")
    if table.comments:
        parts.append(
            f"{counted(len(table.comments), 'comment')} ({line_list(list(table.comments))})"
        )
    return [f"Left out of {name}: {'; '.join(parts)}."] if parts else []
