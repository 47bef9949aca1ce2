"""What Python's operators and built-in functions make of traced values."""

import ast
import operator
import re
from collections.abc import Container
from typing import Any

from nntui.marking.notebook.constants import folded
from nntui.marking.notebook.containers import as_size_of, extended, rearranged, sliced
from nntui.marking.notebook.tables import of_tables
from nntui.marking.notebook.values import (
    ANY_K,
    AS_ARRAY,
    AS_LIST,
    UNKNOWN,
    UNKNOWN_LAYOUT,
    Value,
    formatted,
    joined,
    merged,
)
from nntui.marking.notebook.vocabulary import (
    ACCURACY,
    CONFORMAL,
    CORRECT_COUNT,
    ERROR,
    ERROR_COUNT,
    FALSE_P,
    NEAREST,
    NUMBERED,
    OTHER,
    RESULTS,
    TOTALS,
    named,
)

K_NAME = re.compile(r"(?i)k|k_?val\w*|\w*neighbou?rs|n_?nearest")
_CHOICE = re.compile(
    r"(?i)\w*(?:measure|metric|dist|conform|scor|norm|scal)\w*|kind|rule|ord(?:er)?|power|[pq]"
)
_SORTS = dict.fromkeys(("sort", "argsort", "argpartition"), AS_ARRAY)
_SORTS |= dict.fromkeys(("sorted", "sort_values", "nsmallest"), AS_LIST)
_SAME_NUMBER = {"round", "around", "float", "float64", "str", "format", "item", "N", "Decimal"}
KEEPS_MEANING = _SAME_NUMBER | {"sum", "nsimplify", "Fraction", "Rational"}
KEEPS_MEANING |= {"int", "len", "astype", "array", "asarray", "count_nonzero"}
KEEPS_MEANING |= {"DataFrame", "Series", "to_string", "list", "tolist", "items", "values"}
KEEPS_MEANING |= {"groupby", "pivot", "pivot_table", "unstack", "reset_index", "describe"}
KEEPS_MEANING |= {"dumps", "tabulate", "to_markdown", "nonzero", "flatnonzero", "where"}
ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
}
OPPOSITE = {ERROR: ACCURACY, ACCURACY: ERROR}
OPPOSITE |= {ERROR_COUNT: CORRECT_COUNT, CORRECT_COUNT: ERROR_COUNT}
_RATES = {total: rate for rate, total in TOTALS.items()}
_STATISTICS = {"median", "std", "stdev", "var", "percentile", "quantile"}
_RANKS = {"searchsorted", "rankdata", "rank", "bisect", "bisect_left", "bisect_right"}


def neighbour_counts(arguments: dict[str, Value]) -> frozenset[str]:
    counts = (
        [str(k.constant)] if isinstance(k.constant, int) and k.constant < 1000 else k.ks or [ANY_K]
        for name, k in arguments.items()
        if K_NAME.fullmatch(name)
    )
    return frozenset().union(*counts)


def is_count(parameter: str, given: Value, seen: dict[str, set[int]]) -> bool:
    """Whatever its name, a parameter that is given 1, then 3, and only odd numbers, is K.

    `seen` holds the function's earlier arguments, and gains this one.
    """
    if type(given.constant) is not int or _CHOICE.fullmatch(parameter):
        return False
    counts = seen.setdefault(parameter, set())
    counts.add(given.constant)
    return counts >= {1, 3} and all(each % 2 for each in counts)


def k_in_name(function: str, functions: Container[str]) -> frozenset[str]:
    """`predict3` is for K = 3 beside `predict1` or `predict`, unless a `predict2` numbers them."""
    stem, k = function[:-1], function[-1:]
    if k not in ("3", "5") or stem.lower().rstrip("_").endswith((*NUMBERED, "_v", "q")):
        return frozenset()
    has_first = f"{stem}1" in functions or stem.rstrip("_") in functions
    return frozenset([k] if has_first and f"{stem}2" not in functions else [])


def departs(parameter: str, default: Value, given: Value) -> bool:
    """Whether an argument picks another measure or distance than the function's default."""
    choice, usual = given.constant, default.constant
    if not _CHOICE.fullmatch(parameter) or UNKNOWN in (choice, usual) or usual in (choice, None):
        return False
    return not named(str(getattr(choice, "name", choice))).usual


def options_in(dictionary: Value) -> dict[str, Value]:
    pairs = zip(dictionary.keys or (), dictionary.items, strict=False)
    return {key.constant: item for key, item in pairs if isinstance(key.constant, str)}


def is_text(value: Value) -> bool:
    """A string, or a formatted one. Those start with their fixed text, even if it is empty."""
    return isinstance(value.constant, str) or (
        value.keys is None and bool(value.items) and is_text(value.items[0])
    )


def operation(left: Value, op: ast.operator, right: Value) -> Value:
    a, b = left.constant, right.constant
    if isinstance(op, ast.Mod) and isinstance(a, str):
        return formatted(a, list(right.items) or [right], options_in(right))
    if isinstance(op, ast.Mult) and isinstance(a, str):  # a rule, or a bar
        return Value() if a.isdigit() else left
    if (isinstance(op, ast.Add) and left.items and right.items) or (left.keys and right.keys):
        return extended(left, right)
    if isinstance(op, ast.Add) and any(
        isinstance(each.constant, str) for each in (left, right, *left.items)
    ):
        return joined([left, right])
    if isinstance(a, int | float) and isinstance(b, int | float) and type(op) in ARITHMETIC:
        return Value(ARITHMETIC[type(op)](a, b) if b and max(abs(a), abs(b)) < 1e10 else UNKNOWN)
    if (
        isinstance(op, ast.Mult)
        and 100 in (a, b)
        and (rates := right if a == 100 else left).origins
    ):
        return rates.mapped(lambda each: merged([each])._replace(is_percent=True))
    if isinstance(op, ast.Sub) and a in (1, 100):
        return right.mapped(negation)._replace(is_percent=a == 100)
    quantity = left.quantity or right.quantity
    if isinstance(op, ast.Sub) and not left.quantity:  # all samples, less those that are right
        quantity = OPPOSITE.get(quantity, quantity)
    elif isinstance(op, ast.Sub) and right.origins and left.quantity in (ERROR, FALSE_P):
        quantity = ""  # a result less something else is no longer that result
    elif isinstance(op, ast.Div):
        quantity = _RATES.get(left.quantity, quantity)
        right = as_size_of(left, right)
    is_percent = left.is_percent and isinstance(op, ast.Div) and b is UNKNOWN  # 100 * errors / n
    return merged([left, right])._replace(quantity=quantity, is_percent=is_percent)


def comparison(left: Value, op: ast.cmpop, right: Value) -> Value:
    both, known = merged([left, right]), [e.constant is not UNKNOWN for e in (left, right)]
    if isinstance(op, ast.LtE | ast.GtE) and not any(known):  # a rank among scores
        return both._replace(from_p_values=True, quantity="")
    if left.from_p_values and isinstance(right.constant, float) and 0.01 <= right.constant <= 0.5:
        return both._replace(methods=frozenset([CONFORMAL]))  # a significance level
    if (
        isinstance(op, ast.In)
        and isinstance(a := left.constant, str)
        and isinstance(b := right.constant, str)
    ):
        return Value(a in b)
    if not isinstance(op, ast.Eq | ast.NotEq):
        return both
    equal = isinstance(op, ast.Eq)
    if all(known):
        return Value((left.constant == right.constant) == equal)
    return both._replace(quantity=ACCURACY if equal else ERROR)


def comparison_with(value: Value, op: ast.cmpop, literal: int) -> Value:
    """`right == False` marks errors, while `y == 1` marks a class, and is no accuracy."""
    result = comparison(value, op, Value(literal))
    if result.constant is not UNKNOWN or not isinstance(op, ast.Eq | ast.NotEq):
        return result
    is_kept = bool(literal) == isinstance(op, ast.Eq)
    return merged([value]) if is_kept else negation(value)


def gathered(value: Value, condition: Value) -> Value:
    """What is added up or collected only where a condition holds.

    Where labels differ, a count is of errors, and p-values are false p-values.
    """
    if value.from_p_values:
        quantity = FALSE_P if condition.quantity == ERROR else value.quantity
    elif value.constant == 1 and not condition.from_p_values:
        quantity = condition.quantity
    else:
        quantity = value.quantity
    return merged([value, condition])._replace(quantity=quantity, picked=condition.quantity)


def negation(condition: Value) -> Value:
    return merged([condition])._replace(quantity=OPPOSITE.get(condition.quantity, ""))


def reassigned(old: Value, new: Value, condition: Value) -> Value:
    """What a variable holds after an assignment that may or may not have been made."""
    if old.constant not in (UNKNOWN, new.constant):
        new = new._replace(constant=UNKNOWN)
    if old.quantity and old.quantity == new.quantity and old.meaning.k != new.meaning.k:
        new = new._replace(ks=frozenset([ANY_K]))  # the best of a sweep
    return voted(new, condition)


def voted(label: Value, condition: Value) -> Value:
    """In a vote that is written with `if`, the neighbours in the condition take part too."""
    is_vote = condition.neighbours > label.neighbours > 0
    return label._replace(neighbours=condition.neighbours) if is_vote else label


def either(condition: Value, then: Value, otherwise: Value) -> Value:
    """`0 if right else 1` counts errors."""
    outcomes: dict[object, str] = {(1, 0): condition.quantity, (0, 1): negation(condition).quantity}
    quantity = outcomes.get((then.constant, otherwise.constant), merged([then, otherwise]).quantity)
    return merged([condition, then, otherwise])._replace(quantity=quantity)


def _layout(name: str, number: Value, *rest: Value) -> str:
    if name in ("round", "around") and rest and isinstance(rest[0].constant, int):
        return f".{rest[0].constant}f"
    return number.layout if name in ("float", "str", "item") else UNKNOWN_LAYOUT


def built_in(
    name: str, owner: Value, positional: list[Value], options: dict[str, Value], otherwise: Value
) -> Value:
    """The result of a call to a function that is not the student's."""
    arguments = [*positional, *options.values()]
    if name in ("format", "format_map") and isinstance(owner.constant, str):
        fields = options_in(positional[0]) if positional and name == "format_map" else options
        return formatted(owner.constant, positional, fields)
    if not otherwise.origins and (known := folded(name, owner, positional, options)):
        return known._replace(datasets=otherwise.datasets)
    if name in ("ljust", "rjust", "center") and is_text(owner) and len(arguments) == 1:
        return owner
    if name == "replace" and [each.constant for each in arguments] == [".", ","]:
        return owner
    if moved := of_tables(name, owner, positional, options) or rearranged(name, owner, arguments):
        return moved
    if name in _SAME_NUMBER and (numbers := [owner] * bool(owner.origins) + arguments):
        return otherwise._replace(is_percent=numbers[0].is_percent, layout=_layout(name, *numbers))
    if name == "len" and positional and positional[0].picked in (ERROR, ACCURACY):
        return otherwise._replace(quantity=TOTALS[positional[0].picked])
    if name == "trace" and otherwise.origins:  # of a confusion matrix
        return otherwise._replace(quantity=CORRECT_COUNT)
    if name == "where" and len(arguments) == 3:
        return either(*arguments)
    if name in ("equal", "not_equal"):
        return otherwise._replace(quantity=ACCURACY if name == "equal" else ERROR)
    if name in _RANKS:
        return otherwise._replace(from_p_values=True, quantity="")
    if name in _SORTS and not otherwise.neighbours:  # else it sorts the votes
        otherwise = otherwise._replace(order=_SORTS[name])
    if name in ("nsmallest", "head") and arguments and (otherwise.order or owner.order):
        otherwise = sliced(otherwise._replace(order=AS_LIST), Value(None), arguments[0])
    if name in ("mean", "average", "nanmean", "fmean"):
        if otherwise.from_p_values and otherwise.quantity == OTHER:  # they may be the false ones
            return otherwise._replace(quantity="")
        return otherwise._replace(quantity=_RATES.get(otherwise.quantity, otherwise.quantity))
    if name in ("argmax", "idxmax") and otherwise.from_p_values:
        otherwise = otherwise._replace(methods=frozenset([CONFORMAL]))
    elif name in ("argmin", "argsort") and not otherwise.from_p_values:
        otherwise = otherwise._replace(methods=frozenset([NEAREST]))
    if name in _STATISTICS and otherwise.quantity in RESULTS:
        return otherwise._replace(quantity=OTHER)
    if name in KEEPS_MEANING:
        return otherwise
    return (otherwise._replace(quantity="") if otherwise.quantity else otherwise).called(name)
