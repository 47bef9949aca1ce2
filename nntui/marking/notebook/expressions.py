"""Follows values through expressions. Nothing is run."""

import ast
import math
from abc import ABC, abstractmethod
from collections import ChainMap
from dataclasses import dataclass, field

from nntui.marking.notebook import containers
from nntui.marking.notebook.constants import part_of
from nntui.marking.notebook.containers import item_of
from nntui.marking.notebook.false_labels import are_other_labels, leaves_out_true_label
from nntui.marking.notebook.operations import (
    K_NAME,
    comparison,
    comparison_with,
    either,
    gathered,
    negation,
    neighbour_counts,
    operation,
)
from nntui.marking.notebook.tables import transposed
from nntui.marking.notebook.values import (
    UNKNOWN,
    UNKNOWN_LAYOUT,
    Value,
    constant,
    joined,
    merged,
    sequence,
)
from nntui.marking.notebook.vocabulary import ERROR, FALSE_P, OTHER

MOST_STEPS = 100_000  # after these, calls are no longer followed and loops are read once
MOST_UNROLLED = 6
Scope = ChainMap[str, Value]


@dataclass(eq=False)
class Function:
    """One of the student's functions, methods or lambdas."""

    name: str
    signature: ast.arguments
    body: list[ast.stmt]
    cell: int
    scope: Scope  # in which it was defined
    decorators: str = ""
    is_method: bool = False  # its first parameter is its object, whatever that is called
    counts: dict[str, set[int]] = field(default_factory=dict)  # passed so far, by parameter


class Evaluator(ABC):
    def __init__(self) -> None:
        self.cell = self.steps = 0

    @abstractmethod
    def _call(self, node: ast.Call, scope: Scope) -> Value: ...

    @abstractmethod
    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None: ...

    def _value(self, node: ast.expr, scope: Scope) -> Value:
        self.steps += 1
        value = self._expression(node, scope)
        if value.from_p_values and value.quantity in ("", OTHER) and leaves_out_true_label(node):
            return merged([value])._replace(quantity=FALSE_P)
        return value

    def _expression(self, node: ast.expr, scope: Scope) -> Value:
        match node:
            case ast.Constant(value):
                return constant(value)
            case ast.Name("sklearn"):  # the package also loads and splits the data
                return Value()
            case ast.Attribute(ast.Name("np" | "numpy" | "math"), "inf"):
                return Value(math.inf)
            case ast.Name(name):
                held = scope.get(name, Value()).called(name)
                return held._replace(is_k=True) if K_NAME.fullmatch(name) else held
            case ast.Call():
                return self._call(node, scope)
            case ast.Attribute(owner, name):
                whole = self._value(owner, scope)
                if containers.has_item(whole, Value(name)):
                    held = item_of(whole, Value(name))
                    if (
                        isinstance(held.constant, Function)
                        and "property" in held.constant.decorators
                    ):
                        return self._call(ast.copy_location(ast.Call(node, [], []), node), scope)
                    return held
                if name in ("T", "style"):
                    return transposed(whole) if name == "T" else whole
                return part_of(whole, name) or merged([whole]).called(name)
            case ast.Subscript(
                owner,
                ast.Slice(start, end, None)
                | ast.Tuple([ast.Slice(None, None, None), ast.Slice(start, end, None)]),
            ):
                ends = (self._value(each, scope) if each else Value(None) for each in (start, end))
                whole = self._value(owner, scope)
                is_columns = isinstance(node.slice, ast.Tuple)
                return containers.sliced(
                    containers.any_entry(whole) if is_columns else whole, *ends
                )
            case ast.Subscript(owner, index):
                return item_of(self._value(owner, scope), self._value(index, scope))
            case ast.Tuple(items) | ast.List(items):
                return sequence(part for item in items for part in self._spread(item, scope))
            case ast.JoinedStr(items):
                return joined([Value(""), *(self._value(each, scope) for each in items)])
            case ast.Dict(keys, values):
                dictionary = containers.EMPTY
                for key, item in zip(keys, values, strict=True):
                    entry = self._value(item, scope)
                    more = containers.mapping([(self._value(key, scope), entry)]) if key else entry
                    dictionary = containers.extended(dictionary, more)
                return dictionary
            case ast.FormattedValue(value, _, None):
                return self._value(value, scope)
            case ast.FormattedValue(value, _, ast.JoinedStr([ast.Constant(str(layout))])):
                return self._value(value, scope)._replace(layout=layout)
            case ast.FormattedValue(value):
                return self._value(value, scope)._replace(layout=UNKNOWN_LAYOUT)
            case ast.NamedExpr(target, value):
                self._assign(target, held := self._value(value, scope), scope)
                return held
            case ast.BinOp(left, op, right):
                return operation(self._value(left, scope), op, self._value(right, scope))
            case ast.Compare(left, [op], [ast.Constant(int(literal))]) if not isinstance(
                left, ast.BinOp
            ):
                return comparison_with(self._value(left, scope), op, literal)
            case ast.Compare(left, [op], [right]):
                return comparison(self._value(left, scope), op, self._value(right, scope))
            case ast.UnaryOp(ast.Not() | ast.Invert() | ast.USub(), operand):
                return negation(self._value(operand, scope))
            case ast.IfExp(test, body, orelse):
                condition = self._value(test, scope)
                if condition.constant is not UNKNOWN:
                    return self._value(body if condition.constant else orelse, scope)
                return either(condition, self._value(body, scope), self._value(orelse, scope))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, scope.new_child())
            case ast.DictComp(key, value, loops):
                pairs = self._comprehension(ast.Tuple([key, value]), loops, scope.new_child())
                return containers.rearranged("dict", Value(), [pairs]) or pairs
            case ast.Lambda(signature, body):
                return Value(Function("", signature, [ast.Return(body)], self.cell, scope))
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return merged([self._value(part, scope) for part in parts])

    def _spread(self, node: ast.expr, scope: Scope) -> tuple[Value, ...]:
        """`*parts` stands for several."""
        if not isinstance(node, ast.Starred):
            return (self._value(node, scope),)
        whole = self._value(node.value, scope)
        # Of unknown length, it is taken for the four parts of a split, or for features and labels.
        return whole.items or (whole,) * bool(whole.size) * (4 if whole.origins else 2)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Value:
        first, *inner = loops
        iterable = self._value(first.iter, scope)
        rounds = self._rounds(first.target, iterable)
        items: list[Value] = []
        is_listed = len(rounds) > 1 and not first.ifs
        for each in rounds:
            self._assign(first.target, each, scope)
            value = self._comprehension(item, inner, scope) if inner else self._value(item, scope)
            if are_other_labels(first.iter):
                value = gathered(value, Value(quantity=ERROR))
            if first.ifs:
                value = gathered(value, self._value(first.ifs[-1], scope))
            is_listed = is_listed and bool(value.items or not inner)
            items += value.items if inner and value.items else [value]
        if is_listed:
            return sequence(items)
        whole = merged(items)._replace(picked=items[-1].picked)
        return whole._replace(order=iterable.order * (whole.neighbours == iterable.neighbours))

    def _rounds(self, target: ast.expr, iterable: Value) -> tuple[Value, ...]:
        """Each round of a short loop over known entries, and else one that stands for all."""
        entries = containers.entries(iterable)
        is_sweep = self.steps <= MOST_STEPS // 10 and len(entries) <= containers.MOST_ENTRIES
        if (
            not entries
            or self.steps > MOST_STEPS
            or not (is_sweep or len(entries) <= MOST_UNROLLED)
        ):
            return (containers.any_entry(iterable),)
        if isinstance(target, ast.Name) and K_NAME.fullmatch(target.id) and entries[0].constant:
            return tuple(each._replace(ks=neighbour_counts({"k": each})) for each in entries)
        return entries
