"""Follows values through a notebook's code by reading its syntax tree. Nothing is run.

It finds how each data set is split, and what each printed value was computed from.
"""

import ast
import re
from collections.abc import Callable

from nntui.marking.notebook.operations import (
    built_in,
    comparison,
    gathered,
    item_of,
    negation,
    neighbour_counts,
    operation,
    with_entry,
)
from nntui.marking.notebook.values import (
    UNKNOWN,
    Origin,
    Value,
    constant,
    merged,
    sequence,
    split_from,
)
from nntui.marking.notebook.vocabulary import IN_USE
from nntui.marking.submission import Doubt

MOST_STEPS = 100_000  # after these, calls are no longer followed and loops are read once
MOST_UNROLLED, MOST_ENTRIES = 6, 20
LIBRARY = re.compile(
    r"(?:K|Radius)Neighbors(?:Classifier|Regressor)|NearestNeighbors|c?KDTree|BallTree|"
    r"[IT]cpClassifier|ConformalClassifier|WrapClassifier|MapieClassifier"
)
RESCALERS = re.compile(r"[A-Z]\w+Scaler|Normalizer|PCA")
SETTING = re.compile(r"(?i)seed|state|birth|(?:test|train)_?(?:size|frac)")
SHUFFLES = {"shuffle", "permutation", "ShuffleSplit", "KFold", "train_test_split"}
Scope = dict[str, Value]


class Tracer:
    def __init__(self, place: Callable[[int], str]) -> None:
        self.place = place  # a cell, in words
        self.globals: Scope = {}
        self.functions: dict[str, tuple[ast.FunctionDef, int]] = {}  # each with its cell
        self._classes: set[str] = set()
        self.aliases: dict[str, str] = {}
        self.origins: list[Origin] = []
        self.library_uses: dict[str, str] = {}  # name: place
        self.printed: list[Value] = []
        self.cell = self.steps = 0
        self._condition = Value()  # of the innermost `if`
        self._attributes: Scope = {}  # of any object, such as the seed in `self.seed`
        self._calls: dict[ast.FunctionDef, list[Value]] = {}  # those under way, with their returns

    def read(self, tree: ast.Module, cell: int) -> tuple[list[Value], Value]:
        """What the cell prints, and the value that it ends on."""
        self.cell, self.printed = cell, []
        last = self._block(tree.body, self.globals)
        return self.printed, last

    def read_uncalled(self) -> None:
        """If no call led to a split, look for one inside the functions, with their defaults."""
        for name in [] if self.origins else [*self.functions]:
            self._follow(name, [], {}, Value())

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
            case ast.AugAssign(target, _, value):
                self._absorb(target, gathered(self._value(value, scope), self._condition), scope)
            case ast.FunctionDef(name):
                self.functions[name] = node, self.cell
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
                for item in self._rounds(iterable, scope):
                    self._assign(target, item, scope)
                    self._block(body, scope)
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

    def _rounds(self, iterable: ast.expr, scope: Scope) -> tuple[Value, ...]:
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
            case ast.Subscript(ast.Name(name), index) if self._is_entry(name, index, scope):
                scope[name] = with_entry(scope[name], self._value(index, scope), value)
            case _:
                if isinstance(target, ast.Attribute):
                    self._set_attribute(target.attr, value)
                self._absorb(target, value, scope)

    def _is_entry(self, name: str, index: ast.expr, scope: Scope) -> bool:
        """Whether `name[index]` is a known key of a small dictionary whose entries are known."""
        owner = scope.get(name)
        is_known = owner is not None and (owner == Value() or 0 < len(owner.items) < MOST_ENTRIES)
        return is_known and isinstance(self._value(index, scope).constant, str)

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
        match node:
            case ast.Constant(value):
                return constant(value)
            case ast.Name(name):
                return scope.get(name, Value()).called(name)
            case ast.Attribute(owner, name):
                part = merged([self._value(owner, scope)]).called(name)
                is_setting = name in self._attributes and SETTING.search(name)
                return self._attributes[name] if is_setting else part
            case ast.Subscript(owner, index):
                return item_of(self._value(owner, scope), self._value(index, scope))
            case ast.Tuple(items) | ast.List(items) | ast.JoinedStr(items):
                return sequence(self._value(item, scope) for item in items)
            case ast.Dict(keys, values):
                pairs = ((key, value) for key, value in zip(keys, values, strict=True) if key)
                return sequence(self._value(ast.Tuple(list(pair)), scope) for pair in pairs)
            case ast.FormattedValue(value):
                return self._value(value, scope)
            case ast.BinOp(left, op, right):
                return operation(self._value(left, scope), op, self._value(right, scope))
            case ast.Compare(left, [op], [right]):
                return comparison(self._value(left, scope), op, self._value(right, scope))
            case ast.ListComp(item, loops) | ast.GeneratorExp(item, loops):
                return self._comprehension(item, loops, dict(scope))
            case ast.DictComp(key, value, loops):
                return self._comprehension(ast.Tuple([key, value]), loops, dict(scope))
            case ast.Call():
                return self._call(node, scope)
        parts = (each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr))
        return merged(self._value(part, scope) for part in parts)

    def _comprehension(self, item: ast.expr, loops: list[ast.comprehension], scope: Scope) -> Value:
        first, *inner = loops
        rounds, items = self._rounds(first.iter, scope), []
        tests = [test for loop in loops for test in loop.ifs]
        for each in rounds:
            self._assign(first.target, each, scope)
            for loop in inner:
                self._assign(loop.target, merged([self._value(loop.iter, scope)]), scope)
            value = self._value(item, scope)
            items.append(gathered(value, self._value(tests[-1], scope)) if tests else value)
        return sequence(items) if len(rounds) > 1 and not inner and not tests else merged(items)

    def _options(self, node: ast.Call, scope: Scope) -> Scope:
        options = {each.arg or "**": self._value(each.value, scope) for each in node.keywords}
        pairs = [each.items for each in options.get("**", Value()).items]
        if pairs and all(len(each) == 2 and isinstance(each[0].constant, str) for each in pairs):
            del options["**"]
            options |= {str(key.constant): value for key, value in pairs}
        return options

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        method = node.func if isinstance(node.func, ast.Attribute) else None
        name = method.attr if method else getattr(node.func, "id", "")
        name, place = self.aliases.get(name, name), f"{self.place(self.cell)}, line {node.lineno}"
        owner = self._value(method.value, scope) if method else Value()
        arguments = [value for each in node.args for value in self._arguments(each, scope)]
        options = self._options(node, scope)
        if name == "dict" and not arguments:
            return sequence(sequence([constant(key), each]) for key, each in options.items())
        given = merged([*arguments, *options.values()])
        if given.datasets:  # a model that is given data has turned to those data
            owner = owner._replace(datasets=frozenset(), origins=frozenset())
        result, is_own = merged([owner, given]), name in self.functions and not owner.library
        if method and name == "fit":
            self._assign(method.value, result, scope)
        if name == "train_test_split" and (method or not is_own):
            return sequence([self._split(merged(arguments), options, place)] * 2 * len(arguments))
        if name in SHUFFLES:
            origin = Origin(given.datasets, Doubt(f"the split in {place} is hand-made"))
            result = result._replace(origins=frozenset([origin]))
            if name == "shuffle" and node.args:
                self._absorb(node.args[0], result, scope)
            return result
        if is_own:
            return self._follow(name, arguments, options, result)
        if name in ("print", "display"):
            self.printed.append(sequence(arguments))
        elif method and name in ("append", "extend", "update"):
            self._absorb(method.value, gathered(given, self._condition), scope)
        elif LIBRARY.fullmatch(name):
            self.library_uses.setdefault(name, place)
            result = result._replace(library=True)
            options = {"n_neighbors": arguments[0]} if arguments else options
        elif name in self._classes:  # a dataclass, whose defaults these may replace
            self._attributes = {} if arguments else self._attributes | options
        elif RESCALERS.fullmatch(name):
            result = result._replace(rescaled=name == "PCA" or not IN_USE.get().is_scaled)
        result = result._replace(ks=neighbour_counts(options) or result.ks)
        return built_in(name, owner, [*arguments, *options.values()], result)

    def _arguments(self, node: ast.expr, scope: Scope) -> tuple[Value, ...]:
        """`*parts` stands for several."""
        if not isinstance(node, ast.Starred):
            return (self._value(node, scope),)
        whole = self._value(node.value, scope)
        parts = whole.items[:MOST_UNROLLED] or (whole,)
        return tuple(each._replace(datasets=each.datasets or whole.datasets) for each in parts)

    def _split(self, data: Value, options: dict[str, Value], place: str) -> Value:
        again = Doubt(f"the rows are shuffled or split before the split in {place}")
        split = again if data.origins else split_from(options, place)
        self.origins.append(Origin(data.datasets, split))
        return data._replace(origins=frozenset(self.origins[-1:]), quantity="")

    def _follow(self, name: str, arguments: list[Value], options: Scope, given: Value) -> Value:
        """Read the body of one of the student's functions, with these arguments."""
        function, cell = self.functions[name]
        if function in self._calls or self.steps > MOST_STEPS:
            return given
        signature = function.args
        names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        defaults = [
            *zip(reversed(names), reversed(signature.defaults), strict=False),
            *zip((each.arg for each in signature.kwonlyargs), signature.kw_defaults, strict=True),
        ]
        bound = dict.fromkeys(names, Value())
        bound |= {key: self._value(node, self.globals) for key, node in defaults if node}
        values = [given, *arguments] if names[:1] == ["self"] else arguments
        bound |= dict(zip(names, values, strict=False)) | options
        ks = neighbour_counts(bound)
        if ks:  # whatever is computed in there is computed for this K
            bound = {key: value._replace(ks=ks) for key, value in bound.items()}
        self.steps += len(self.globals) // 100
        caller, self.cell, self._calls[function] = self.cell, cell, []
        outer, self._condition = self._condition, Value()
        self._block(function.body, self.globals | bound)
        self._condition = outer
        self.cell, returns = caller, self._calls.pop(function)

        def returned(value: Value) -> Value:
            whole = merged([given, value])
            return whole._replace(
                constant=value.constant if len(returns) == 1 else UNKNOWN,
                datasets=given.datasets or value.datasets,
                ks=ks or whole.ks,
                quantity=value.quantity,
            )

        last = returns[-1] if returns else Value()
        if last.items:
            return sequence(map(returned, last.items))
        return returned(last).called(name)
