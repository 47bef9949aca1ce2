"""Numbers as people type them: in a table, an option, an answer or a notebook."""

import math
import re
import unicodedata
from decimal import Decimal
from typing import NamedTuple

_GROUPED = re.compile(
    r"([-+]?[1-9]\d{0,2}([,.'’ \xa0\u202f\u2009])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?"
)

_ONE_MARK = re.compile(r"[-+]?\d+[.,]\d+")


class Numeral(NamedTuple):
    value: float
    last_place: float  # what its last digit is worth; 0 for a fraction or ∞
    is_percent: bool = False


def _for_python(text: str) -> str:
    """`0,5` is 0.5 and `1,234.5` is 1234.5: a lone point or comma is the decimal mark."""
    text = text.replace("−", "-").replace("_", "?")  # Python would read 1_0 as 10
    if (grouped := _GROUPED.fullmatch(text)) and not _ONE_MARK.fullmatch(text):
        return f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or ''}"
    return text.replace(",", ".")


def to_float(text: str) -> float | None:
    """A plain number, or None. `inf` and `nan` pass."""
    try:
        return float(_for_python(text))
    except ValueError:
        return None


def read_numeral(text: str) -> Numeral:
    """A plain number, a percentage, a fraction or ∞. Anything else raises ValueError."""
    text = " ".join(unicodedata.normalize("NFKC", text).lower().replace("∞", "inf").split())
    if len(parts := re.split("/|(?:out )?of", text)) == 2:
        top, bottom = (read_numeral(part).value for part in parts)
        numeral = Numeral(top / bottom if bottom else top * math.inf, 0)
    elif re.search(r"e[-+]?\d{4}", text):
        raise ValueError(text)
    elif math.isfinite(value := float(plain := _for_python(text.removesuffix("%").strip()))):
        digits = Decimal(plain).scaleb(-2 * text.endswith("%"))
        numeral = Numeral(float(digits), float(f"1e{digits.as_tuple().exponent}"), "%" in text)
    else:
        numeral = Numeral(value, 0)
    if math.isnan(numeral.value):
        raise ValueError(text)
    return numeral


def read_whole(text: str) -> int:
    """In a whole number, a comma can only set off thousands."""
    if not re.fullmatch(r"[-+−]?(\d+|\d{1,3}(,\d{3})+)", text.strip()):
        raise ValueError(text)
    return int(_for_python(text.replace(",", "")))
