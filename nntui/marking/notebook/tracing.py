"""Follows values through a notebook's code by reading its syntax tree. Nothing is run.

It finds how each data set is split, and what each printed value was computed from.
"""

import ast
import re
from collections.abc import Callable

from nntui.marking.notebook.containers import extended, item_of, record
from nntui.marking.notebook.operations import (
    built_in,
    departs,
    gathered,
    is_count,
    neighbour_counts,
    options_in,
)
from nntui.marking.notebook.statements import MOST_STEPS, Function, Scope, Walker
from nntui.marking.notebook.values import (
    AS_LIST,
    TEST,
    TRAINING,
    UNKNOWN,
    Origin,
    Value,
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
PRINTS = {"print", "display", "pprint", "info", "write"}
Options = dict[str, Value]


class Tracer(Walker):
    def __init__(self, place: Callable[[int], str]) -> None:
        super().__init__()
        self.place = place  # a cell, in words
        self.globals = Scope()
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
        for function in [] if self.origins else [*self.functions.values()]:
            self._follow(function, [], {}, Value())

    def _options(self, node: ast.Call, scope: Scope) -> Options:
        if not node.keywords:
            return {}
        options = {each.arg or "**": self._value(each.value, scope) for each in node.keywords}
        if known := options_in(options.get("**", Value())):
            del options["**"]
        return options | known

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        method = node.func if isinstance(node.func, ast.Attribute) else None
        name = method.attr if method else getattr(node.func, "id", "")
        name, place = self.aliases.get(name, name), f"{self.place(self.cell)}, line {node.lineno}"
        owner = self._value(method.value, scope) if method else Value()
        arguments = [value for each in node.args for value in self._spread(each, scope)]
        options = self._options(node, scope)
        if name in ("dict", "SimpleNamespace") and not arguments:
            return record(options)
        given = merged([*arguments, *options.values()])
        if given.datasets and method:  # a model that is given data has turned to those data
            result = merged([owner._replace(datasets=frozenset(), origins=frozenset()), given])
        else:
            result = merged([owner, given]) if method else given
        function = self._function(name, owner if method else None, scope)
        if name == "train_test_split" and (method or not function):
            part = self._split(merged(arguments), options, place)
            return sequence(part._replace(rows=rows) for rows in (TRAINING, TEST) * len(arguments))
        if name in SHUFFLES:
            origin = Origin(given.datasets, Doubt(f"the split in {place} is hand-made"))
            result = result._replace(origins=frozenset([origin]))
            if name == "shuffle" and node.args:
                self._change(node.args[0], result, scope)
            return result
        if name == "namedtuple" and len(arguments) == 2:
            names = " ".join(str(each.constant) for each in arguments[1].pieces())
            self.classes[str(arguments[0].constant)] = dict.fromkeys(
                re.findall(r"\w+", names), Value()
            )
        elif name in self.classes:
            return self._instance(name, arguments, options, result)
        if function:
            first = [each.arg for each in function.signature.args[:1]]
            has_self = bool(method) and first in (["self"], ["cls"])
            returned, after = self._follow(
                function, [owner] * has_self + arguments, options, result
            )
            if method and first == ["self"]:
                self._change(method.value, after, scope)
            return returned.called(name)
        if method and (changed := self._changed(name, owner, arguments, result)) is not None:
            self._change(method.value, changed, scope)
        if name in PRINTS:
            self._print([given] if name == "pprint" else arguments, options)  # which sorts keys
        elif LIBRARY.fullmatch(name):
            self.library_uses.setdefault(name, place)
            result = result._replace(library=True)
            options = {"n_neighbors": arguments[0]} if arguments else options
        elif RESCALERS.fullmatch(name):
            result = result._replace(rescaled=name == "PCA" or not IN_USE.get().is_scaled)
        if options and (ks := neighbour_counts(options)):
            result = result._replace(ks=ks)
        return built_in(name, owner, arguments, options, result)

    def _function(self, name: str, owner: Value | None, scope: Scope) -> Function | None:
        """The student's own, even under another name. `owner` is the object, for a method."""
        if owner is None or owner.keys:
            held = item_of(owner, Value(name)) if owner else scope.get(name)
            if held and isinstance(held.constant, Function):
                return held.constant
        return None if owner and owner.library else self.functions.get(name)

    def _changed(self, name: str, owner: Value, given: list[Value], result: Value) -> Value | None:
        """What a built-in method leaves of its object, if it changes it."""
        match name, given:
            case "fit", _:
                return result
            case "sort", []:
                return merged([owner])._replace(order=AS_LIST * (not owner.neighbours))
            case "reverse" | "insert" | "pop" | "remove", _ if owner.items and not owner.keys:
                return result  # its entries have moved
            case "append" | "extend" | "update", [more] if self._condition != Value():
                return extended(owner, gathered(more, self._condition))
            case "append", [entry]:
                return extended(owner, sequence([entry]))
            case "extend" | "update", [more]:
                return extended(owner, more)
        return None

    def _print(self, arguments: list[Value], options: Options) -> None:
        between = options.get("sep", Value(" "))
        pieces = [piece for each in arguments for piece in (between, each)][1:]
        self.printed.append(sequence([*self._unended, *pieces]))
        end = options.get("end", Value()).constant
        goes_on = isinstance(end, str) and "\n" not in end
        self._unended = (*self.printed.pop().items, Value(end)) if goes_on else ()

    def _instance(self, name: str, arguments: list[Value], options: Options, given: Value) -> Value:
        fields = self.classes[name]
        if isinstance(start := fields.get("__init__", Value()).constant, Function):
            return self._follow(start, [record(fields), *arguments], options, given)[1].called(name)
        return record(fields | dict(zip(fields, arguments, strict=False)) | options)  # a dataclass

    def _split(self, data: Value, options: Options, place: str) -> Value:
        again = Doubt(f"the rows are shuffled or split before the split in {place}")
        split = again if data.origins else split_from(options, place)
        self.origins.append(Origin(data.datasets, split))
        return data._replace(origins=frozenset(self.origins[-1:]), quantity="")

    def _follow(
        self, function: Function, arguments: list[Value], options: Options, given: Value
    ) -> tuple[Value, Value]:
        """Read its body with these arguments. Gives its result, and what it leaves of `self`."""
        if function in self._calls or self.steps > MOST_STEPS:
            return given, given
        signature = function.signature
        names = [each.arg for each in (*signature.posonlyargs, *signature.args)]
        defaults = [
            *zip(reversed(names), reversed(signature.defaults), strict=False),
            *zip((each.arg for each in signature.kwonlyargs), signature.kw_defaults, strict=True),
        ]
        bound = dict.fromkeys(names, Value())
        bound |= {key: self._value(node, function.scope) for key, node in defaults if node}
        passed = dict(zip(names, arguments, strict=False)) | options
        if any(departs(key, bound.get(key, Value()), each) for key, each in passed.items()):
            given = given._replace(departs=True)
        bound |= passed
        if signature.vararg:
            bound[signature.vararg.arg] = sequence(arguments[len(names) :])
        counts = [each for key, each in bound.items() if is_count(key, each, function.counts)]
        ks = neighbour_counts(bound) or frozenset(str(each.constant) for each in counts)
        if ks:  # whatever is computed in there is computed for this K
            bound = {key: each.mapped(lambda v: v._replace(ks=ks)) for key, each in bound.items()}
        caller, self.cell, self._calls[function] = self.cell, function.cell, []
        outer, self._condition = self._condition, Value()
        self._block(function.body, function.scope.new_child(bound))
        self._condition = outer
        self.cell, returns = caller, self._calls.pop(function)
        furthest = merged(returns).neighbours

        def returned(value: Value) -> Value:
            """What was not traced through the body comes from all the arguments."""
            whole = value if value.origins else merged([given, value])
            is_among = value.datasets and value.datasets <= given.datasets
            return whole._replace(
                constant=value.constant if len(returns) == 1 else UNKNOWN,
                datasets=value.datasets if is_among else given.datasets or value.datasets,
                ks=ks or whole.ks,
                departs=given.departs or value.departs,
                rows=value.rows or given.rows,
                order=value.order,
                quantity=value.quantity,
                neighbours=furthest if len(returns) > 1 else whole.neighbours,
            )

        return (returns[-1] if returns else Value()).mapped(returned), bound.get("self", given)
