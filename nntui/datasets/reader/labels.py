"""From labels as typed to classes."""

import math
import unicodedata
from decimal import Decimal

import numpy as np

from nntui.datasets.reader.columns import ENOUGH_ROWS, Roles, remedies_for
from nntui.datasets.reader.header import Outline
from nntui.datasets.reader.limits import MOST_LABELS
from nntui.datasets.reader.values import Values
from nntui.engine.arrays import Ints
from nntui.errors import InputError, Remedy
from nntui.numerals import to_float
from nntui.text import listing, shortened

FEW_CLASSES = 10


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
    used, first_uses = np.unique(values.codes, return_index=True)
    first_rows: dict[str, int] = {}
    names = [canonical(spelling) for spelling in values.spellings]
    for use, code in sorted(zip(first_uses.tolist(), used.tolist(), strict=True)):
        first_rows.setdefault(names[code], int(values.rows[use]))
    _check(outline, roles, first_rows, len(values.codes))
    classes = sorted(first_rows, key=label_order)
    position = {name: index for index, name in enumerate(classes)}
    return classes, np.array([position.get(name, -1) for name in names], np.intp)[values.codes]


def label_order(label: str) -> tuple[bool, float, str]:
    return _value(label) is None, _value(label) or 0, label


def _value(label: str) -> float | None:
    value = to_float(label)
    return value if value is not None and math.isfinite(value) else None


def _roughly(label: str) -> str:
    """What is left without case, spaces, wide forms of letters, a full stop or a comment."""
    plain = unicodedata.normalize("NFKC", label.partition(" # ")[0]).casefold()
    return "".join(plain.split()).removesuffix(".")


def _check(outline: Outline, roles: Roles, first_rows: dict[str, int], rows: int) -> None:
    count, vouched = len(first_rows), roles.label in roles.kept
    keep = remedies_for(outline, roles.label)[2]

    def refusal(problem: str) -> InputError:
        examples = listing([shortened(name, 20) for name in first_rows], most=4)
        otherwise = "" if count > MOST_LABELS else f", or give {keep} if these are the classes"
        return outline.error(
            None,
            roles.label,
            f"{problem}: it has {count:,} different values in {rows:,} rows ({examples}); name "
            f"the column of classes with --label-column{otherwise}",
            Remedy("--label-column"),
            *[keep] * bool(otherwise),
        )

    fractional = any((_value(name) or 0) % 1 for name in first_rows)
    scarce = count > max(rows / 2, 2 if fractional else ENOUGH_ROWS)
    if not vouched and fractional and (scarce or count > FEW_CLASSES):
        raise refusal("the label column looks continuous")
    if count > MOST_LABELS:
        raise refusal(f"the label column is past the limit of {MOST_LABELS} labels")
    if vouched:
        return
    if scarce:
        raise refusal("the label column looks continuous, or like ids")
    seen: dict[str, str] = {}
    for name, row in first_rows.items():
        if (other := seen.setdefault(_roughly(name), name)) != name:
            how = "case" if name.casefold() == other.casefold() else "how it is typed"
            raise outline.error(
                row,
                roles.label,
                f"the label {shortened(name)!r} differs only in {how} from {shortened(other)!r} on "
                f"line {outline.samples.lines[first_rows[other]]}; spell them alike, or give "
                f"{keep} if they are different classes",
                keep,
            )
