"""What Python's operators and built-in functions make of traced values."""

import ast
import operator
import re
from collections.abc import Callable
from itertools import repeat
from typing import Any

from nntui.marking.notebook.values import ANY_K, UNKNOWN, Value, formatted, merged, sequence
from nntui.marking.notebook.vocabulary import (
    ACCURACY,
    CONFORMAL,
    CORRECT_COUNT,
    ERROR,
    ERROR_COUNT,
    FALSE_P,
    NEAREST,
    named,
)

K_NAME = re.compile(r"(?i)k|k_?val\w*|\w*neighbou?rs|n_?nearest")
_CHOICE = re.compile(r"(?i)\w*(?:measure|metric|dist|conform|scor|norm|scal)\w*|kind|rule|ord|[pq]")
_RESTYLES: dict[str, Callable[[str], str]] = {
    "upper": str.upper,
    "lower": str.lower,
    "title": str.title,
    "capitalize": str.capitalize,
}
_RESTYLES |= dict.fromkeys(("ljust", "rjust", "center", "strip"), str.lstrip)
_SORTS = {"sorted", "sort", "argsort", "argpartition"}
MOST_SWEPT = 30
KEEPS_MEANING = {"round", "around", "float", "str", "mean", "average", "sum", "format", "item"}
KEEPS_MEANING |= {"int", "len", "astype", "array", "asarray", "count_nonzero", "float64", "nanmean"}
KEEPS_MEANING |= {"DataFrame", "Series", "to_string", "list", "tolist", "items", "values"}
KEEPS_MEANING |= {"dumps", "pformat", "tabulate", "to_markdown"}
ARITHMETIC: dict[type, Any] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
OPPOSITE = {ERROR: ACCURACY, ACCURACY: ERROR}
OPPOSITE |= {ERROR_COUNT: CORRECT_COUNT, CORRECT_COUNT: ERROR_COUNT}
_RATES = {ERROR_COUNT: ERROR, CORRECT_COUNT: ACCURACY}


def neighbour_counts(arguments: dict[str, Value]) -> frozenset[str]:
    counts = (
        [str(k.constant)] if isinstance(k.constant, int) and k.constant < 1000 else k.ks or [ANY_K]
        for name, k in arguments.items()
        if K_NAME.fullmatch(name)
    )
    return frozenset().union(*counts)


def nearest(neighbours: Value, count: object) -> Value:
    """Taking the first few of the sorted training samples tells K, whatever it is called."""
    if isinstance(count, int) and 0 < count < 1000 and neighbours.origins and not neighbours.ks:
        return neighbours._replace(ks=frozenset([str(count)]))
    return neighbours


def departs(parameter: str, default: Value, given: Value) -> bool:
    """Whether an argument picks another measure or distance than the function's default."""
    choice, usual = given.constant, default.constant
    if not _CHOICE.fullmatch(parameter) or UNKNOWN in (choice, usual) or usual in (choice, None):
        return False
    return not named(str(getattr(choice, "name", choice))).usual


def operation(left: Value, op: ast.operator, right: Value) -> Value:
    a, b = left.constant, right.constant
    if isinstance(op, ast.Mod) and isinstance(a, str):
        return formatted(a, list(right.items) or [right])
    if isinstance(op, ast.Add) and any(
        isinstance(each.constant, str) for each in (left, right, *left.items)
    ):
        return sequence([left, right])
    if isinstance(a, int | float) and isinstance(b, int | float) and type(op) in ARITHMETIC:
        return Value(ARITHMETIC[type(op)](a, b) if b and max(abs(a), abs(b)) < 1e10 else UNKNOWN)
    if isinstance(op, ast.Sub) and a in (1, 100):
        return merged([right])._replace(quantity=OPPOSITE.get(right.quantity, ""))
    quantity = left.quantity or right.quantity
    if isinstance(op, ast.Sub) and not left.quantity:  # all samples, less those that are right
        quantity = OPPOSITE.get(quantity, quantity)
    elif isinstance(op, ast.Div):
        quantity = _RATES.get(left.quantity, quantity)
    return merged([left, right])._replace(quantity=quantity)


def comparison(left: Value, op: ast.cmpop, right: Value) -> Value:
    both, known = merged([left, right]), [e.constant is not UNKNOWN for e in (left, right)]
    if isinstance(op, ast.LtE | ast.GtE) and not any(known):  # a rank among scores
        return both._replace(from_p_values=True, quantity="")
    if left.from_p_values and isinstance(right.constant, float) and 0.01 <= right.constant <= 0.5:
        return both._replace(methods=frozenset([CONFORMAL]))  # a significance level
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
    return merged([value, condition])._replace(quantity=quantity)


def negation(condition: Value) -> Value:
    return merged([condition])._replace(quantity=OPPOSITE.get(condition.quantity, ""))


def either(condition: Value, then: Value, otherwise: Value) -> Value:
    """`0 if right else 1` counts errors."""
    outcomes: dict[object, str] = {(1, 0): condition.quantity, (0, 1): negation(condition).quantity}
    quantity = outcomes.get((then.constant, otherwise.constant), merged([then, otherwise]).quantity)
    return merged([condition, then, otherwise])._replace(quantity=quantity)


def swept(bounds: list[Value]) -> tuple[Value, ...]:
    """The values of K in `range(*bounds)`, if they are known and few."""
    ends = [e.constant for e in bounds if isinstance(e.constant, int) and 0 < e.constant < 1000]
    ks = range(*ends) if 1 < len(ends) == len(bounds) <= 3 else ()
    return tuple(map(Value, ks)) if len(ks) <= MOST_SWEPT else ()


def with_entry(dictionary: Value, key: Value, value: Value) -> Value:
    others = (e for e in dictionary.items if not e.items or e.items[0].constant != key.constant)
    return sequence([*others, sequence([key, value])])


def item_of(owner: Value, index: Value) -> Value:
    key = index.constant
    for pair in owner.items:  # a dictionary's items are pairs
        if pair.items and pair.items is index.items:  # a loop over the dictionary gave the key
            return pair.items[-1]
        if isinstance(key, str) and len(pair.items) == 2 and pair.items[0].constant == key:
            return pair.items[1].called(key)
    if isinstance(key, int) and 0 <= key < len(owner.items):
        return owner.items[key]
    is_false_p = owner.from_p_values and index.quantity == ERROR  # as in `P[labels != y]`
    item = merged([owner, index])._replace(quantity=FALSE_P if is_false_p else owner.quantity)
    return item.called(key) if isinstance(key, str) else item


def built_in(name: str, owner: Value, arguments: list[Value], otherwise: Value) -> Value:
    """The result of a call to a function that is not the student's."""
    first = arguments[0].constant if arguments else None
    if name == "format" and isinstance(owner.constant, str):
        return formatted(owner.constant, arguments)
    if name in _RESTYLES and isinstance(owner.constant, str):
        return owner._replace(constant=_RESTYLES[name](owner.constant))
    if name == "items" and owner.items:
        return owner
    if name == "enumerate" and len(arguments) == 1 and arguments[0].items:
        return sequence(sequence([Value(at), e]) for at, e in enumerate(arguments[0].items))
    if name == "where" and len(arguments) == 3:
        return either(*arguments)
    if name in ("equal", "not_equal"):
        return otherwise._replace(quantity=ACCURACY if name == "equal" else ERROR)
    if name == "searchsorted":
        return otherwise._replace(from_p_values=True, quantity="")
    if name == "values" and owner.items:
        return sequence(pair.items[-1] for pair in owner.items if pair.items)
    if name == "zip" and any(each.items for each in arguments):
        columns = (each.items or repeat(merged([each])) for each in arguments)
        return sequence(map(sequence, zip(*columns, strict=False)))
    if name == "nsmallest" and len(arguments) > 1:
        otherwise = nearest(otherwise, first)
    if name in _SORTS:
        otherwise = otherwise._replace(is_sorted=True)
    if name == "int" and isinstance(first, str) and re.fullmatch(r"[0-9]{1,10}", first):
        return Value(int(first))
    if name in ("argmax", "idxmax") and otherwise.from_p_values:
        otherwise = otherwise._replace(methods=frozenset([CONFORMAL]))
    elif name in ("argmin", "argsort") and not otherwise.from_p_values:
        otherwise = otherwise._replace(methods=frozenset([NEAREST]))
    return otherwise if name in KEEPS_MEANING else otherwise._replace(quantity="").called(name)
