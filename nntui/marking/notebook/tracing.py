"""Follows values through a notebook's code by reading its syntax tree. Nothing is run.

It finds how each data set is split, and what each printed value was computed from.
"""

import ast
import re
from collections.abc import Callable

from nntui.marking.notebook.operations import built_in, departs, gathered, neighbour_counts
from nntui.marking.notebook.statements import MOST_ENTRIES, MOST_STEPS, MOST_UNROLLED, Scope, Walker
from nntui.marking.notebook.values import (
    TEST,
    TRAINING,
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

LIBRARY = re.compile(
    r"(?:K|Radius)Neighbors(?:Classifier|Regressor)|NearestNeighbors|c?KDTree|BallTree|"
    r"[IT]cpClassifier|ConformalClassifier|WrapClassifier|MapieClassifier"
)
RESCALERS = re.compile(r"[A-Z]\w+Scaler|Normalizer|PCA")
SHUFFLES = {"shuffle", "permutation", "ShuffleSplit", "KFold", "train_test_split"}


class Tracer(Walker):
    def __init__(self, place: Callable[[int], str]) -> None:
        super().__init__()
        self.place = place  # a cell, in words
        self.globals: Scope = {}
        self.origins: list[Origin] = []
        self.library_uses: dict[str, str] = {}  # name: place
        self.printed: list[Value] = []
        self._unended: tuple[Value, ...] = ()  # printed with no line break after it

    def read(self, tree: ast.Module, cell: int) -> tuple[list[Value], Value]:
        """What the cell prints, and the value that it ends on."""
        self.cell, self.printed, self._unended = cell, [], ()
        last = self._block(tree.body, self.globals)
        return self.printed, last

    def read_uncalled(self) -> None:
        """If no call led to a split, look for one inside the functions, with their defaults."""
        for name in [] if self.origins else [*self.functions]:
            self._follow(name, [], {}, Value())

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
        if method and name == "sort" and isinstance(method.value, ast.Name) and not arguments:
            self._assign(method.value, owner._replace(is_sorted=True), scope)
        if name == "train_test_split" and (method or not is_own):
            part = self._split(merged(arguments), options, place)
            return sequence(part._replace(rows=rows) for rows in (TRAINING, TEST) * len(arguments))
        if name in SHUFFLES:
            origin = Origin(given.datasets, Doubt(f"the split in {place} is hand-made"))
            result = result._replace(origins=frozenset([origin]))
            if name == "shuffle" and node.args:
                self._absorb(node.args[0], result, scope)
            return result
        if is_own:
            return self._follow(name, arguments, options, result)
        if name in ("print", "display", "pprint"):
            self.printed.append(sequence([*self._unended, *arguments]))
            end = options.get("end", Value()).constant
            goes_on = isinstance(end, str) and "\n" not in end
            self._unended = self.printed.pop().items[-MOST_ENTRIES:] if goes_on else ()
        elif name == "append" and len(arguments) > 1:
            pass  # `np.append(a, b)` changes neither `np` nor `a`
        elif method and name == "append" and self._is_listed(method.value, scope):
            entry = arguments[0] if arguments and self._condition == Value() else None
            items = self._value(method.value, scope).items
            self._assign(
                method.value, sequence([*items, entry or gathered(given, self._condition)]), scope
            )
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
        # Of unknown length, it is taken for the four parts of a split, or for features and labels.
        parts = whole.items[:MOST_UNROLLED] or (whole,) * (4 if whole.origins else 2)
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
        passed = dict(zip(names, values, strict=False)) | options
        if any(departs(key, bound.get(key, Value()), each) for key, each in passed.items()):
            given = given._replace(departs=True)
        bound |= passed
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
                rows=value.rows or given.rows,
                is_sorted=value.is_sorted,
                quantity=value.quantity,
            )

        last = returns[-1] if returns else Value()
        if last.items:
            return sequence(map(returned, last.items))
        return returned(last).called(name)
