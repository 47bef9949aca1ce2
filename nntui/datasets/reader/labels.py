"""From labels as typed to classes."""

import math
import re
import unicodedata
from collections import Counter
from decimal import Decimal

import numpy as np

from nntui.datasets.read_options import REGRESS
from nntui.datasets.reader.columns import ENOUGH_ROWS, Roles, remedies_for
from nntui.datasets.reader.contents import is_quantity, plain_name
from nntui.datasets.reader.header import Outline
from nntui.datasets.reader.label_column import CLASS_NAMES, class_columns
from nntui.datasets.reader.limits import MOST_LABELS
from nntui.datasets.reader.values import Values
from nntui.engine.arrays import Ints
from nntui.errors import Remedy
from nntui.numerals import to_float
from nntui.text import listing, shortened

_DECIMALS = re.compile(r"\d+[.,](\d*[1-9]\d*)")


def canonical(label: str) -> str:
    """One spelling for each label: `+1`, `1.0` and `1e0` are all `1`."""
    value = _value(label)
    if value is None:
        return unicodedata.normalize("NFC", label)
    if label.lstrip("+-").isdecimal():  # long codes would lose digits as floats
        return f"{Decimal(label):f}" if value else "0"
    return repr(value + 0.0).removesuffix(".0")


def classes_of(outline: Outline, roles: Roles, values: Values) -> tuple[list[str], Ints]:
    """The classes in order, numbers first, and each row's position among them."""
    used, first_uses, counts = np.unique(values.codes, return_index=True, return_counts=True)
    names = _names(values.spellings)
    first_rows: dict[str, int] = {}
    sizes = Counter[str]()
    for use, code, count in sorted(np.column_stack([first_uses, used, counts]).tolist()):
        first_rows.setdefault(names[code], int(values.rows[use]))
        sizes[names[code]] += count
    _check_count(outline, roles, sizes)
    if roles.label not in roles.kept:
        _check_spellings(outline, roles, first_rows)
    classes = sorted(first_rows, key=label_order)
    position = {name: index for index, name in enumerate(classes)}
    return classes, np.array([position.get(name, -1) for name in names], np.intp)[values.codes]


def _names(spellings: list[str]) -> list[str]:
    """As `canonical`, but 3.1 and 3.10 stay apart: they may be sections or versions."""
    names = [canonical(spelling) for spelling in spellings]
    decimals: dict[str, set[str]] = {}
    for name, spelling in zip(names, spellings, strict=True):
        if match := _DECIMALS.fullmatch(spelling):
            decimals.setdefault(name, set()).add(match[1])
    return [
        spelling if len(decimals.get(name, ())) > 1 else name
        for name, spelling in zip(names, spellings, strict=True)
    ]


def training_labels(spellings: list[str], classes: tuple[str, ...]) -> list[str]:
    """A test file's labels, each as the training file spells it, if that has it."""
    uses = Counter(map(_roughly, classes))
    alike = {_roughly(name): name for name in classes if uses[_roughly(name)] == 1}
    return [
        each if each in classes else alike.get(_roughly(each), canonical(each))
        for each in spellings
    ]


def label_order(label: str) -> tuple[bool, float, str]:
    return _value(label) is None, _value(label) or 0, label


def _value(label: str) -> float | None:
    value = to_float(label)
    return value if value is not None and math.isfinite(value) else None


def _roughly(label: str) -> str:
    """What is left without case, spaces, wide forms of letters, a full stop or a comment."""
    plain = unicodedata.normalize("NFKC", label.partition(" # ")[0]).casefold()
    return canonical("".join(plain.split()).removesuffix("."))


def _check_count(outline: Outline, roles: Roles, sizes: Counter[str]) -> None:
    count, rows, vouched = len(sizes), sizes.total(), roles.label in roles.kept
    named = plain_name(outline.given_names[roles.label]) in CLASS_NAMES
    if not vouched and is_quantity(sizes, named):
        problem = "the label column is a continuous quantity, not classes"
        more = ". Predicting a quantity is regression: for that, use nntui regression. Or "
    elif count > MOST_LABELS:
        problem, more = f"the label column is past the limit of {MOST_LABELS} labels", ""
    elif not vouched and count > max(rows / 2, ENOUGH_ROWS):
        problem, more = "the label column looks like names or ids", ""
    else:
        return
    others = [] if outline.label_file else class_columns(outline, roles.features)
    labels = [remedies_for(outline, column)[0] for column in others] or [Remedy("--label-column")]
    keep = [remedies_for(outline, roles.label)[2]] * (count <= MOST_LABELS)
    examples = listing([shortened(name, 20) for name in sizes], most=4)
    raise outline.error(
        None,
        roles.label,
        f"{problem}: it has {count:,} different values in {rows:,} rows ({examples}){more or '; '}"
        f"name a column of classes{', as in' if others else ' with'} {labels[0]}"
        + "".join(f", or give {each} if these are the classes" for each in keep),
        labels[0],
        *keep,
        *[REGRESS] * bool(more),
    ).fixed_by(*labels * (len(labels) == 1 and not roles.is_sure))


def _check_spellings(outline: Outline, roles: Roles, first_rows: dict[str, int]) -> None:
    keep = remedies_for(outline, roles.label)[2]
    seen: dict[str, str] = {}
    for name, row in first_rows.items():
        if (other := seen.setdefault(_roughly(name), name)) != name:
            how = "case" if name.casefold() == other.casefold() else "how it is typed"
            raise outline.error(
                row,
                roles.label,
                f"the label {shortened(name)!r} differs only in {how} from {shortened(other)!r} on "
                f"line {outline.line(first_rows[other], roles.label)}; spell them alike, or give "
                f"{keep} if they are different classes",
                keep,
            )
