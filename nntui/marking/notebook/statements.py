"""Follows values through statements and expressions. Nothing is run."""

import ast
import re
from abc import ABC, abstractmethod

from nntui.marking.notebook.false_labels import are_other_labels, leaves_out_true_label
from nntui.marking.notebook.neighbours import end_of_first, first_entries_of
from nntui.marking.notebook.operations import (
    K_NAME,
    comparison,
    comparison_with,
    either,
    gathered,
    item_of,
    nearest,
    negation,
    operation,
    swept,
    with_entry,
)
from nntui.marking.notebook.values import UNKNOWN, Value, constant, merged, sequence
from nntui.marking.notebook.vocabulary import ACCURACY, ERROR, FALSE_P, OTHER

MOST_STEPS = 100_000  # after these, calls are no longer followed and loops are read once
MOST_UNROLLED, MOST_ENTRIES = 6, 20
SETTING = re.compile(r"(?i)seed|state|birth|(?:test|train)_?(?:size|frac)")
Scope = dict[str, Value]


def _is_written_out(node: ast.expr) -> bool:
    return isinstance(node, ast.Tuple | ast.List) and len(node.elts) <= MOST_UNROLLED


class Walker(ABC):
    def __init__(self) -> None:
        self.functions: dict[str, tuple[ast.FunctionDef, int]] = {}  # each with its cell
        self.aliases: dict[str, str] = {}
        self.cell = self.steps = 0
        self._classes: set[str] = set()
        self._condition = Value()  # of the innermost `if`
        self._attributes: Scope = {}  # of any object, such as the seed in `self.seed`
        self._calls: dict[ast.FunctionDef, list[Value]] = {}  # those under way, with their returns

    @abstractmethod
    def _call(self, node: ast.Call, scope: Scope) -> Value: ...

    def _block(self, statements: list[ast.stmt], scope: Scope) -> Value:
        self.steps += len(statements)
        values = [self._statement(statement, scope) for statement in statements]
        return values[-1] if values else Value()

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
            case ast.AnnAssign(target, _, value) if value:
                self._assign(target, self._value(value, scope), scope)
            case ast.AugAssign(target, change, value):
                part = gathered(self._value(value, scope), self._condition)
                self._absorb(target, negation(part) if isinstance(change, ast.Sub) else part, scope)
            case ast.FunctionDef(name):
                self.functions[name], scope[name] = (node, self.cell), Value(node)
            case ast.ClassDef(name, body=body):
                self.functions.pop("__init__", None)
                self._classes.add(name)
                fields: Scope = {}
                self._block(body, fields)
                for field, default in fields.items():
                    self._set_attribute(field, default)
                if "__init__" in self.functions:
                    self.functions[name] = self.functions["__init__"]
            case ast.ImportFrom(names=names):
                self.aliases |= {each.asname: each.name for each in names if each.asname}
            case ast.Return(value) if value and self._calls:
                returned = self._value(value, scope)
                self._calls[next(reversed(self._calls))].append(returned)
            case ast.For(target, iterable, body):
                outer = self._condition
                for item in self._rounds(target, iterable, scope):
                    self._condition = Value(quantity=ERROR) if are_other_labels(iterable) else outer
                    self._assign(target, item, scope)
                    self._block(body, scope)
                self._condition = outer
            case ast.If(test, [ast.Continue()], []):
                condition = self._value(test, scope)
                if condition.quantity == ACCURACY and condition.origins:  # the labels are equal
                    self._condition = negation(condition)
            case ast.If(test, body, orelse):
                outer, condition = self._condition, self._value(test, scope)
                holds = condition.constant
                if holds is UNKNOWN or not holds:
                    self._condition = negation(condition) if holds is UNKNOWN else outer
                    self._block(orelse, scope)
                if holds:
                    self._condition = condition if holds is UNKNOWN else outer
                    self._block(body, scope)
                self._condition = outer
            case ast.With(items, body):
                for each in items:
                    opened = self._value(each.context_expr, scope)
                    if each.optional_vars:
                        self._assign(each.optional_vars, opened, scope)
                self._block(body, scope)
            case ast.While(body=body) | ast.Try(body=body):
                self._block(body, scope)
        return Value()

    def _rounds(self, target: ast.expr, iterable: ast.expr, scope: Scope) -> tuple[Value, ...]:
        match target, iterable:
            case ast.Name(name), ast.Call(ast.Name("range"), bounds) if K_NAME.fullmatch(name):
                ks = swept([self._value(each, scope) for each in bounds])
                if ks and self.steps <= MOST_STEPS // 4:
                    return ks
        value = self._value(iterable, scope)
        unrolled = 0 < len(value.items) <= MOST_UNROLLED and self.steps <= MOST_STEPS
        return value.items if unrolled else (merged([value]),)

    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                scope[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                fits = len(value.items) == len(targets)
                for index, each in enumerate(targets):
                    self._assign(each, value.items[index] if fits else merged([value]), scope)
            case ast.Subscript(ast.Name(name) as owner, index) if self._is_listed(
                owner, scope
            ) and isinstance(self._value(index, scope).constant, str):
                scope[name] = with_entry(scope[name], self._value(index, scope), value)
            case _:
                if isinstance(target, ast.Attribute):
                    self._set_attribute(target.attr, value)
                self._absorb(target, value, scope)

    def _is_listed(self, node: ast.expr, scope: Scope) -> bool:
        """Whether it names a small list or dictionary whose entries are all known."""
        owner = scope.get(node.id) if isinstance(node, ast.Name) else None
        return owner is not None and (owner == Value() or 0 < len(owner.items) < MOST_ENTRIES)

    def _set_attribute(self, name: str, value: Value) -> None:
        """Objects are not told apart, so only a constant that all of them share is kept."""
        agrees = self._attributes.get(name, value).constant == value.constant
        self._attributes[name] = Value(value.constant) if agrees else Value()

    def _absorb(self, target: ast.expr, value: Value, scope: Scope) -> None:
        """`a[i] = v`, `a.b = v`, `a += v` and `a.append(v)` all make v a part of a."""
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        if isinstance(target, ast.Name):
            scope[target.id] = merged([scope.get(target.id, Value()), value])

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
                return scope.get(name, Value()).called(name)
            case ast.Attribute(owner, name):
                part = merged([self._value(owner, scope)]).called(name)
                is_setting = name in self._attributes and SETTING.search(name)
                return self._attributes[name] if is_setting else part
            case ast.Subscript(owner, index):
                whole = self._value(owner, scope)
                item = item_of(whole, self._value(index, scope))
                end = whole.is_sorted and end_of_first(index)
                return nearest(item, self._value(end, scope).constant) if end else item
            case ast.Tuple(items) | ast.List(items) if scope.get(
                first_entries_of(items), Value()
            ).is_sorted:
                return nearest(merged(self._value(item, scope) for item in items), len(items))
            case ast.Tuple(items) | ast.List(items) | ast.JoinedStr(items):
                return sequence(self._value(item, scope) for item in items)
            case ast.Dict(keys, values):
                pairs = ((key, value) for key, value in zip(keys, values, strict=True) if key)
                return sequence(self._value(ast.Tuple(list(pair)), scope) for pair in pairs)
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
                return self._comprehension(item, loops, dict(scope))
            case ast.DictComp(key, value, loops):
                return self._comprehension(ast.Tuple([key, value]), loops, dict(scope))
            case ast.Lambda():
                return Value(node)
            case ast.Call():
                return self._call(node, scope)
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return merged(self._value(part, scope) for part in parts)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Value:
        first, *inner = loops
        rounds = self._rounds(first.target, first.iter, scope)
        items: list[Value] = []
        tests = [test for loop in loops for test in loop.ifs]
        if len(rounds) > 1 and len(inner) == 1 and not tests and _is_written_out(inner[0].iter):
            for each in rounds:  # such as each K on each data set, in that order
                self._assign(first.target, each, scope)
                row = self._comprehension(item, inner, scope)
                items += row.items or [row]
            return sequence(items)
        for each in rounds:
            self._assign(first.target, each, scope)
            for loop in inner:
                self._assign(loop.target, merged([self._value(loop.iter, scope)]), scope)
            value = self._value(item, scope)
            if any(are_other_labels(loop.iter) for loop in loops):
                value = gathered(value, Value(quantity=ERROR))
            items.append(gathered(value, self._value(tests[-1], scope)) if tests else value)
        return sequence(items) if len(rounds) > 1 and not inner and not tests else merged(items)
