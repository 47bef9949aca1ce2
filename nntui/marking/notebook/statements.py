"""Follows values through statements. Nothing is run."""

import ast

from nntui.marking.notebook import containers, rewrites, tables
from nntui.marking.notebook.containers import with_item
from nntui.marking.notebook.expressions import Evaluator, Function, Scope
from nntui.marking.notebook.false_labels import are_other_labels
from nntui.marking.notebook.operations import gathered, is_text, negation, reassigned, voted
from nntui.marking.notebook.values import UNKNOWN, Value, constant, joined, merged
from nntui.marking.notebook.vocabulary import ACCURACY, ERROR

_JUMPS = (ast.Return, ast.Continue, ast.Break)
_LEFT = Value()  # of a statement that is known to leave its block


class Walker(Evaluator):
    def __init__(self) -> None:
        super().__init__()
        self.functions: dict[str, Function] = {}
        self.classes: dict[str, dict[str, Value]] = {}  # each with its fields and methods
        self.aliases: dict[str, str] = {}
        self._condition = Value()  # of the innermost `if`
        self._calls: dict[Function, list[Value]] = {}  # those under way, with their returns

    def _block(self, statements: list[ast.stmt], scope: Scope) -> Value:
        self.steps += len(statements)
        value = Value()
        for statement in statements:
            if (value := self._statement(statement, scope)) is _LEFT:
                break
        return value

    def _statement(self, node: ast.stmt, scope: Scope) -> Value:
        match node:
            case ast.Expr() | ast.Match() | ast.While() if plainer := rewrites.statement(node):
                return self._block(plainer, scope)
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
            case ast.AugAssign(target, ast.Mult() as times, ast.Constant() as factor):
                self._change(target, self._value(ast.BinOp(target, times, factor), scope), scope)
            case ast.AugAssign(target, change, value):
                whole, part = self._value(target, scope), self._value(value, scope)
                if self._condition == Value() and is_text(whole):
                    self._change(target, joined([*(whole.items or [whole]), part]), scope)
                    return Value()
                if self._condition != Value() or not part.items:
                    part = gathered(part, self._condition)
                part = negation(part) if isinstance(change, ast.Sub) else part
                self._change(target, containers.extended(whole, part), scope)
            case ast.FunctionDef(name, signature, body, decorators):
                marks = " ".join(map(ast.unparse, decorators))
                self.functions[name] = Function(name, signature, body, self.cell, scope, marks)
                scope[name] = Value(self.functions[name])
                for mark in reversed(decorators) if rewrites.INHERITED not in scope else ():
                    wrapper = self.functions.get(getattr(mark, "id", ""))
                    if wrapper and rewrites.returns_several(wrapper.body):
                        scope[name] = self._value(rewrites.decorated(mark, name), scope)
            case ast.ClassDef(name, bases, body=body):
                fields: dict[str, Value] = {}
                for base in bases:
                    fields |= self.classes.get(getattr(base, "id", ""), {})
                inherited = {rewrites.INHERITED: containers.record(fields)}
                self._block(body, scope.new_child(inherited).new_child(fields))
                for held in fields.values():
                    if (
                        isinstance(method := held.constant, Function)
                        and method.scope.maps[0] is fields
                    ):
                        method.is_method = "staticmethod" not in method.decorators
                self.classes[name], scope[name] = fields, containers.record(fields)
            case ast.ImportFrom(names=names):
                self.aliases |= {each.asname: each.name for each in names if each.asname}
            case ast.Return(value) if value and self._calls:
                returned = voted(self._value(value, scope), self._condition)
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

    def _assign(self, target: ast.expr, value: Value, scope: Scope) -> None:
        match target:
            case ast.Name(name):
                if self._condition.origins:
                    value = reassigned(scope.get(name, Value()), value, self._condition)
                (scope.maps[-1] if f"global {name}" in scope.maps[0] else scope)[name] = value
            case ast.Tuple(targets) | ast.List(targets):
                stars = (at for at, each in enumerate(targets) if isinstance(each, ast.Starred))
                parts = containers.unpacked(value, len(targets), next(stars, None))
                for each, part in zip(targets, parts, strict=True):
                    self._assign(each, part, scope)
            case ast.Starred(rest):
                self._assign(rest, value, scope)
            case _:
                self._change(target, value, scope)

    def _change(self, target: ast.expr, value: Value, scope: Scope) -> None:
        """Put `value` in the place of a variable or a part of one, wherever that was defined."""
        match target:
            case ast.Name(name):
                next((each for each in scope.maps if name in each), scope)[name] = value
            case ast.Subscript(ast.Attribute(owner, "loc" | "at"), index):
                table, key = self._value(owner, scope), self._value(index, scope)
                self._change(owner, tables.with_row(table, key, value), scope)
            case ast.Subscript(owner, index) | ast.Call(
                ast.Attribute(owner, "setdefault"), [index, _]
            ):
                whole, key = self._value(owner, scope), self._value(index, scope)
                put = tables.with_column if containers.is_table(whole) else with_item
                self._change(owner, put(whole, key, value), scope)
            case ast.Attribute(owner, name):
                whole = with_item(self._value(owner, scope), constant(name), value)
                self._change(owner, whole, scope)
