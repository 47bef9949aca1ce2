"""Works out what depends only on constants, such as a seed that is made from a date.

Only the functions listed here are applied, and only to short text and small numbers.
"""

import re
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from nntui.marking.notebook.values import LONG_NUMERAL, Value, constant, sequence

LONGEST_TEXT, WIDEST = 200, 99
_FUNCTIONS: dict[str, Any] = {"int": int, "str": str, "date": date, "datetime": datetime}
_FUNCTIONS |= {"strptime": datetime.strptime, "fromisoformat": datetime.fromisoformat}
_OF_TEXT = {"upper", "lower", "title", "capitalize", "strip", "lstrip", "rstrip", "replace"}
_OF_TEXT |= {"zfill", "ljust", "rjust", "center", "split", "startswith", "endswith"}


def _is_small(value: object) -> bool:
    return len(value) <= LONGEST_TEXT if isinstance(value, str) else isinstance(value, int | float)


def _function(name: str, owner: object, given: list[object]) -> Any:
    if name in _OF_TEXT and isinstance(owner, str) and _is_small(owner):
        is_narrow = all(each <= WIDEST for each in given if isinstance(each, int))
        return is_narrow and getattr(owner, name)
    if name == "strftime" and isinstance(owner, date):
        return not LONG_NUMERAL.search(str(given)) and owner.strftime
    return _FUNCTIONS.get(name)


def folded(
    name: str, owner: Value, arguments: list[Value], options: dict[str, Value]
) -> Value | None:
    """The result of a call, if it is one of those above and all that it is given is known."""
    given = [each.constant for each in (*arguments, *options.values())]
    if (function := _function(name, owner.constant, given)) and all(map(_is_small, given)):
        with suppress(ValueError, TypeError, OverflowError, re.error):
            named = {key: each.constant for key, each in options.items()}
            result = function(*given[: len(arguments)], **named)
            return sequence(map(constant, result)) if isinstance(result, list) else constant(result)
    return None


def part_of(owner: Value, name: str) -> Value | None:
    """A date's day, month or year."""
    is_part = isinstance(owner.constant, date) and name in ("day", "month", "year")
    return Value(getattr(owner.constant, name)) if is_part else None
