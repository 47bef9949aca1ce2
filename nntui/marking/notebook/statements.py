"""Follows values through statements and expressions. Nothing is run."""

import ast
from abc import ABC, abstractmethod
from collections import ChainMap
from dataclasses import dataclass, field

from nntui.marking.notebook import containers
from nntui.marking.notebook.containers import item_of, with_item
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
    reassigned,
)
from nntui.marking.notebook.values import UNKNOWN, Value, constant, merged, sequence
from nntui.marking.notebook.vocabulary import ACCURACY, ERROR, FALSE_P, OTHER

MOST_STEPS = 100_000  # after these, calls are no longer followed and loops are read once
MOST_UNROLLED = 6
_JUMPS = (ast.Return, ast.Continue, ast.Break)
_LEFT = Value()  # of a statement that is known to leave its block
Scope = ChainMap[str, Value]


@dataclass(eq=False)
class Function:
    """One of the student's functions, methods or lambdas."""

    name: str
    signature: ast.arguments
    body: list[ast.stmt]
    cell: int
    scope: Scope  # in which it was defined
    counts: dict[str, set[int]] = field(default_factory=dict)  # passed so far, by parameter


class Walker(ABC):
    def __init__(self) -> None:
        self.functions: dict[str, Function] = {}
        self.classes: dict[str, dict[str, Value]] = {}  # each with its fields and methods
        self.aliases: dict[str, str] = {}
        self.cell = self.steps = 0
        self._condition = Value()  # of the innermost `if`
        self._calls: dict[Function, list[Value]] = {}  # those under way, with their returns

    @abstractmethod
    def _call(self, node: ast.Call, scope: Scope) -> Value: ...

    def _block(self, statements: list[ast.stmt], scope: Scope) -> Value:
        self.steps += len(statements)
        value = Value()
        for statement in statements:
            if (value := self._statement(statement, scope)) is _LEFT:
                break
        return value

    def _statement(self, node: ast.stmt, scope: Scope) -> Value:
        match node:
            case ast.Expr(value):
                return self._value(value, scope)
            case ast.Assign([ast.Name(name)], ast.BinOp(ast.Name(same), ast.Add() as op, more)) if (
                name == same and self._condition != Value()
            ):
                self._statement(ast.AugAssign(ast.Name(name), op, more), scope)
            case ast.Assign(targets, value):
                result = self._value(value, scope)
                for target in targets:
                    self._assign(target, result, scope)
            case ast.AnnAssign(target, _, value):
                self._assign(target, self._value(value, scope) if value else Value(), scope)
            case ast.AugAssign(target, change, value):
                whole, part = self._value(target, scope), self._value(value, scope)
                if self._condition != Value() or not part.items:
                    part = gathered(part, self._condition)
                part = negation(part) if isinstance(change, ast.Sub) else part
                self._change(target, containers.extended(whole, part), scope)
            case ast.FunctionDef(name, signature, body):
                self.functions[name] = Function(name, signature, body, self.cell, scope)
                scope[name] = Value(self.functions[name])
            case ast.ClassDef(name, bases, body=body):
                fields: dict[str, Value] = {}
                for base in bases:
                    fields |= self.classes.get(getattr(base, "id", ""), {})
                self._block(body, scope.new_child(fields))
                self.classes[name], scope[name] = fields, containers.record(fields)
            case ast.ImportFrom(names=names):
                self.aliases |= {each.asname: each.name for each in names if each.asname}
            case ast.Return(value) if value and self._calls:
                returned = self._value(value, scope)
                self._calls[next(reversed(self._calls))].append(returned)
            case ast.For(target, iterable, body):
                outer = self._condition
                inner = Value(quantity=ERROR) if are_other_labels(iterable) else outer
                for item in self._rounds(target, self._value(iterable, scope)):
                    self._condition = Value()
                    self._assign(target, item, scope)
                    self._condition = inner
                    self._block(body, scope)
                self._condition = outer
            case ast.If(test, body, orelse):
                return self._if(self._value(test, scope), body, orelse, scope)
            case ast.Global(names):
                scope.update({f"global {name}": Value() for name in names})
            case ast.With(items, body):
                for each in items:
                    opened = self._value(each.context_expr, scope)
                    if each.optional_vars:
                        self._assign(each.optional_vars, opened, scope)
                self._block(body, scope)
            case ast.While(body=body):
                self._block(body, scope)
            case ast.Try(body, _, orelse, final):
                self._block([*body, *orelse, *final], scope)
        return Value()

    def _if(self, test: Value, body: list[ast.stmt], orelse: list[ast.stmt], scope: Scope) -> Value:
        if test.constant is not UNKNOWN:
            taken = body if test.constant else orelse
            is_left = self._block(taken, scope) is _LEFT
            return _LEFT if is_left or (taken and isinstance(taken[-1], _JUMPS)) else Value()
        outer, self._condition = self._condition, negation(test)
        self._block(orelse, scope)
        self._condition = test
        self._block(body, scope)
        self._condition = outer
        if isinstance(body[-1], ast.Continue):  # the rest of the loop is its `else`
            if test.quantity == ACCURACY and test.origins:  # the labels are equal
                self._condition = negation(test)
            elif outer == Value():
                self._condition = merged([test])._replace(quantity="", from_p_values=False)
        return Value()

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

    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                if self._condition.origins:
                    value = reassigned(scope.get(name, Value()), value, self._condition)
                (scope.maps[-1] if f"global {name}" in scope.maps[0] else scope)[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                for each, part in zip(
                    targets, containers.unpacked(value, len(targets)), strict=True
                ):
                    self._assign(each, part, scope)
            case _:
                self._change(target, value, scope)

    def _change(self, target: ast.expr, value: Value, scope: Scope) -> None:
        """Put `value` in the place of a variable or a part of one, wherever that was defined."""
        match target:
            case ast.Name(name):
                next((each for each in scope.maps if name in each), scope)[name] = value
            case ast.Subscript(owner, index) | ast.Call(
                ast.Attribute(owner, "setdefault"), [index, _]
            ):
                key = self._value(index, scope)
                self._change(owner, with_item(self._value(owner, scope), key, value), scope)
            case ast.Attribute(owner, name):
                whole = with_item(self._value(owner, scope), constant(name), value)
                self._change(owner, whole, scope)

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
            case ast.Name(name):
                held = scope.get(name, Value()).called(name)
                return held._replace(is_k=True) if K_NAME.fullmatch(name) else held
            case ast.Attribute(owner, name):
                whole = self._value(owner, scope)
                if containers.has_item(whole, Value(name)):
                    return item_of(whole, Value(name))
                return containers.transposed(whole) if name == "T" else merged([whole]).called(name)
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
            case ast.Tuple(items) | ast.List(items) | ast.JoinedStr(items):
                return sequence(part for item in items for part in self._spread(item, scope))
            case ast.Dict(keys, values):
                dictionary = containers.EMPTY
                for key, item in zip(keys, values, strict=True):
                    entry = self._value(item, scope)
                    more = containers.mapping([(self._value(key, scope), entry)]) if key else entry
                    dictionary = containers.extended(dictionary, more)
                return dictionary
            case ast.FormattedValue(value):
                return self._value(value, scope)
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
                return either(*(self._value(each, scope) for each in (test, body, orelse)))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, scope.new_child())
            case ast.DictComp(key, value, loops):
                pairs = self._comprehension(ast.Tuple([key, value]), loops, scope.new_child())
                return containers.rearranged("dict", Value(), [pairs]) or pairs
            case ast.Lambda(signature, body):
                return Value(Function("", signature, [ast.Return(body)], self.cell, scope))
            case ast.Call():
                return self._call(node, scope)
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return merged(self._value(part, scope) for part in parts)

    def _spread(self, node: ast.expr, scope: Scope) -> tuple[Value, ...]:
        """`*parts` stands for several."""
        if not isinstance(node, ast.Starred):
            return (self._value(node, scope),)
        whole = self._value(node.value, scope)
        # Of unknown length, it is taken for the four parts of a split, or for features and labels.
        return whole.items or (whole,) * (4 if whole.origins else 2)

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
        whole = merged(items)
        return whole._replace(order=iterable.order * (whole.neighbours == iterable.neighbours))
