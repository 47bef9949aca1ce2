"""A failing case, as a line of Python and as a picture."""

import re

import numpy as np

from nntui.diagnosis.code.cases import Case
from nntui.diagnosis.code.stages import Answer
from nntui.engine.arrays import Floats, Ints
from nntui.plots.chart import Chart, Series, class_role, class_shape
from nntui.text import brief, shortened

MOST_DRAWN = 12


def written(array: Answer | float) -> str:
    """Features that are 0 at the end of every row are written as padding."""
    if not isinstance(array, np.ndarray):
        return str(array).replace("inf", "np.inf")
    if array.dtype.kind != "f":
        return f"np.array({array.tolist()})"
    width = array.shape[-1]
    if array.ndim == 1 and width > MOST_DRAWN:
        if not array.any():
            return f"np.zeros({width})"
        if (np.diff(array) == 1).all():
            return f"np.arange({array[0]}, {array[-1] + 1})"
    used = int(np.flatnonzero(np.atleast_2d(array).any(axis=0)).max(initial=0)) + 1
    shown = array[..., :used] if width - used > 5 else array
    text = "np.array({})".format(re.sub(r"\.0\b", ".", str(shown.tolist())))
    text = text.replace("inf", "np.inf")
    padding = f"((0, 0), (0, {width - used}))" if array.ndim == 2 else f"(0, {width - used})"
    return text if shown is array else f"np.pad({text}, {padding})"


def used_features(case: Case) -> Ints:
    """Those that differ between the rows; at least one."""
    used = np.flatnonzero(np.ptp(case.values, axis=0))
    return used if len(used) else np.arange(1)


def place_of(case: Case, row: Floats) -> str:
    values = [brief(each) for each in row[used_features(case)]]
    return values[0] if len(values) == 1 else f"({shortened(', '.join(values), 30)})"


def picture(case: Case, focus: int) -> Chart | None:
    """The training rows by label and number, and test row `focus` as ◎."""
    used = used_features(case)
    if len(used) > 2 or len(case.rows) > MOST_DRAWN:
        return None
    flat, count = len(used) == 1, len(case.rows)
    at = np.column_stack([case.values[:, used], np.zeros(len(case.values))])[:, :2]

    def mark(row: int, glyph: str, role: str, lift: int, label: str = "") -> Series:
        return Series("marks", at[row, :1], at[row, 1:] + lift * flat, role, glyph, label)

    series = []
    for row, code in enumerate(case.codes.tolist()):
        series += [
            mark(row, class_shape(code), class_role(code), 0),
            mark(row, str(row % 10), "muted", 1)._replace(kind="marks" if flat else "text"),
        ]
    series += [
        Series("points", [], [], class_role(code), class_shape(code), f"label {label}")
        for code, label in enumerate(case.labels)
        if len(case.labels) > 1
    ]
    series += [mark(count + focus, "◎", "test", -1, "test row")] if len(case.test) else []
    low, high = at.min(axis=0), at.max(axis=0)
    pad = np.where(high > low, 0.1 * (high - low), 1.3)
    limits = zip((low - pad).tolist(), (high + pad).tolist(), strict=True)
    names, whole = [f"feature {column}" for column in used.tolist()], bool((at % 1 == 0).all())
    y_name = "" if flat else names[1]
    chart = Chart("The case", names[0], y_name, series, next(limits), next(limits), whole, whole)
    return chart._replace(flat=flat, one_scale=True)
