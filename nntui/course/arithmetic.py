"""Small sums as a student types them. They are parsed here, and Python never evaluates them."""

import math
import operator
import re
import unicodedata
from collections.abc import Callable

from nntui.numerals import Numeral, read_numeral

LONGEST = 100  # characters, which also limits the depth of brackets
_NUMBER = r"(?:[\d.,]+(?:[ '’]\d{3}(?!\d)[\d.,]*)*(?:e[-+]?\d+)?(?: ?%)?|infinity|inf|∞)"
_TOKEN = re.compile(rf"{_NUMBER}|sqrt|\*\*|(?:out )?of|\S")
_SIGNS = str.maketrans("−–×·⋅÷⁄[]", "--***//()")
_SPELLINGS = {"sqrt": "√", "**": "^", "of": "/", "out of": "/"}


def read_number(text: str) -> Numeral | None:
    """A number, or numbers joined by + − × / ^ √ and brackets. None if it is neither."""
    if len(text) > LONGEST:
        return None
    # Normalising alone would make 32 of 3², and 11/2 of 1½.
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", r"^\g<0> ", text)
    text = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", text)
    text = " ".join(unicodedata.normalize("NFKC", text).lower().translate(_SIGNS).split())
    try:
        if re.fullmatch(rf"[-+]? ?{_NUMBER}", text):
            return read_numeral(text.replace(" ", ""))
        return _Parser([_SPELLINGS.get(each, each) for each in _TOKEN.findall(text)]).whole()
    except (ValueError, OverflowError):
        return None


def _divide(top: float, bottom: float) -> float:
    return top / bottom if bottom else top * math.inf


_OPERATIONS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divide,
    "^": math.pow,
}


def _apply(sign: str, left: Numeral, right: Numeral) -> Numeral:
    """The result is as coarse as the rounding of its parts makes it: 0.143 × 6 is 6/7."""
    operation, a, b = _OPERATIONS[sign], left.value, right.value
    value = operation(a, b)
    overflowed = math.isinf(value) and b != 0 and math.isfinite(a) and math.isfinite(b)
    if math.isnan(value) or overflowed:
        raise ValueError(sign)
    if math.isinf(value):
        return Numeral(value, 0)
    moved = operation(a + left.last_place, b), operation(a, b + right.last_place)
    return Numeral(value, sum(abs(each - value) for each in moved))


class _Parser:
    """A method for each level of precedence, from the loosest to the tightest."""

    def __init__(self, tokens: list[str]) -> None:
        self.tokens = [*tokens, ""]

    def take(self, *wanted: str) -> str:
        return self.tokens.pop(0) if self.tokens[0] in wanted else ""

    def whole(self) -> Numeral:
        result = self.sum()
        if self.tokens != [""]:
            raise ValueError(self.tokens[0])
        return result

    def sum(self) -> Numeral:
        result = self.product()
        while sign := self.take("+", "-"):
            result = _apply(sign, result, self.product())
        return result

    def product(self) -> Numeral:
        result = self.signed()
        if self.tokens[0] == "√":  # 2√2, but not 1/2√2, which people mean in two ways
            result = _apply("*", result, self.signed())
        while sign := self.take("*", "/"):
            result = _apply(sign, result, self.signed())
        return result

    def signed(self) -> Numeral:
        if sign := self.take("+", "-"):
            return _apply(sign, Numeral(0, 0), self.signed())
        if self.take("√"):
            return _apply("^", self.signed(), Numeral(0.5, 0))
        base = self.bracket() if self.take("(") else self.number()
        return _apply("^", base, self.signed()) if self.take("^") else base

    def bracket(self) -> Numeral:
        result = self.sum()
        if not self.take(")"):
            raise ValueError("(")
        return result

    def number(self) -> Numeral:
        value, last_place, _ = read_numeral(self.tokens.pop(0))
        # In a sum, a whole number or a single digit such as 0.5 is meant exactly.
        is_rounded = last_place < 1 and value >= 9.5 * last_place
        return Numeral(value, last_place if is_rounded else 0)
