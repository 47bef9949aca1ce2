"""Follows values through a notebook's code by reading its syntax tree. Nothing is run.

It finds how each data set is split, and what each printed value was computed from.
"""

import ast
import re
from collections.abc import Callable

from nntui.marking.notebook import rewrites
from nntui.marking.notebook.containers import (
    ROW,
    extended,
    has_item,
    item_of,
    record,
    with_sorted_keys,
)
from nntui.marking.notebook.expressions import MOST_STEPS, Function, Scope
from nntui.marking.notebook.operations import (
    built_in,
    departs,
    gathered,
    is_count,
    k_in_name,
    neighbour_counts,
    options_in,
)
from nntui.marking.notebook.statements import Walker
from nntui.marking.notebook.tables import with_row
from nntui.marking.notebook.values import (
    AS_LIST,
    TEST,
    TRAINING,
    UNKNOWN,
    WHOLE,
    Origin,
    Value,
    formatted,
    merged,
    sequence,
    split_from,
)
from nntui.marking.notebook.vocabulary import IN_USE, named
from nntui.marking.submission import Doubt

LIBRARY = re.compile(
    r"(?:K|Radius)Neighbors(?:Classifier|Regressor)|NearestNeighbors|c?KDTree|BallTree|"
    r"[IT]cpClassifier|ConformalClassifier|WrapClassifier|MapieClassifier"
)
RESCALERS = re.compile(r"[A-Z]\w+Scaler|Normalizer|PCA")
LOADERS = re.compile(r"load_\w+|genfromtxt|loadtxt|read_csv")
SHUFFLES = {"shuffle", "permutation", "ShuffleSplit", "KFold", "train_test_split"}
LOGS = {"debug", "info", "warning"}
PRINTS = {"print", "display", "pprint", "pp", "write"}
Options = dict[str, Value]


def _sorts_keys(name: str, options: Options) -> bool:
    usual = Value(name in ("pprint", "pformat"))
    return bool(options.get("sort_keys", options.get("sort_dicts", usual)).constant)


class Tracer(Walker):
    def __init__(self, place: Callable[[int], str]) -> None:
        super().__init__()
        self.place = place  # a cell, in words
        self.globals = Scope()
        self.origins: list[Origin] = []
        self.library_uses: dict[str, str] = {}  # name: place
        self.printed: list[Value] = []
        self._logged: list[Value] = []  # to stderr, whose lines are read after the others
        self._logs_to_stdout = False
        self._unended: tuple[Value, ...] = ()  # printed with no line break after it
        self._has_ordered = False  # objects that look like dictionaries to us, but are never sorted

    def read(self, tree: ast.Module, cell: int) -> tuple[list[Value], Value]:
        """What the cell prints, and the value that it ends on."""
        self.cell, self.printed, self._logged, self._unended = cell, [], [], ()
        last = self._block(tree.body, self.globals)
        return self.printed + self._logged, last

    def read_uncalled(self) -> None:
        """If no call led to a split, look for one inside the functions, with their defaults."""
        for function in [] if self.origins else [*self.functions.values()]:
            self._follow(function, [], {}, Value())

    def _options(self, node: ast.Call, scope: Scope) -> Options:
        options: Options = {}
        for each in node.keywords:
            value = self._value(rewrites.option(each), scope)
            is_spread = not each.arg and value.keys is not None
            options |= options_in(value) if is_spread else {each.arg or "**": value}
        return options

    def _call(self, node: ast.Call, scope: Scope) -> Value:
        method = node.func if isinstance(node.func, ast.Attribute) else None
        name = method.attr if method else getattr(node.func, "id", "")
        name, place = self.aliases.get(name, name), f"{self.place(self.cell)}, line {node.lineno}"
        if name in ("map", "starmap") and len(node.args) == 2 and not method:
            return self._value(rewrites.mapped(name, node), scope)
        inherited, caller = None, next(reversed(self._calls), None)
        if method and caller and (instance := rewrites.behind_super(method, caller.signature)):
            method, inherited = instance, scope.get(rewrites.INHERITED, Value())
        owner = self._value(method.value, scope) if method else Value()
        arguments = [value for each in node.args for value in self._spread(each, scope)]
        options = self._options(node, scope)
        if name == "partial" and node.args:
            held = {rewrites.HELD: sequence(arguments[1:]), rewrites.HELD_OPTIONS: record(options)}
            return self._value(rewrites.partial(node), scope.new_child(held))
        if name in ("dict", "OrderedDict", "SimpleNamespace") and not arguments:
            self._has_ordered |= name != "dict"
            return record(options)
        given = merged([*arguments, *options.values()])
        if given.datasets and method:  # a model that is given data has turned to those data
            result = merged([owner._replace(datasets=frozenset(), origins=frozenset()), given])
        else:
            result = merged([owner, given]) if method else given
        function = self._function(name, owner if method else None, scope)
        if inherited:
            function = (
                self._function(name, inherited, scope) if has_item(inherited, Value(name)) else None
            )
        if not name and isinstance(called := self._value(node.func, scope).constant, Function):
            function = called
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
            has_self = bool(method) and function.is_method
            returned, after = self._follow(
                function, [owner] * has_self + arguments, options, result
            )
            if method and has_self and "classmethod" not in function.decorators:
                self._change(method.value, after, scope)
            name = function.name or name  # it may have been passed under another
            if k := k_in_name(name, self.functions):
                returned = returned.mapped(lambda each: each._replace(ks=each.ks or k))
            return returned.called(name)
        if method and (changed := self._changed(name, owner, arguments, result)) is not None:
            self._change(method.value, changed, scope)
        elif method and "inplace" in options and name != "set_index":  # its rows may have moved
            self._change(method.value, result, scope)
        if arguments and _sorts_keys(name, options):
            arguments = [given if self._has_ordered else with_sorted_keys(arguments[0])]
        if name in ("basicConfig", "StreamHandler"):
            self._logs_to_stdout |= "stdout" in ast.unparse(node)
        elif name in LOGS and arguments:
            text, *fields = arguments
            line = (
                formatted(text.constant, fields, {})
                if fields and isinstance(text.constant, str)
                else text
            )
            (self.printed if self._logs_to_stdout else self._logged).append(line)
        elif name in PRINTS:
            self._print(arguments, options, node.lineno)
        elif LOADERS.fullmatch(name):
            result = result._replace(rows=WHOLE)
        elif LIBRARY.fullmatch(name):
            self.library_uses.setdefault(name, place)
            result = result._replace(library=True)
            options = {"n_neighbors": arguments[0]} if arguments else options
        elif RESCALERS.fullmatch(name):
            result = result._replace(altered=name == "PCA" or not IN_USE.get().is_scaled)
        if options and (ks := neighbour_counts(options)):
            result = result._replace(ks=ks)
        return built_in(name, owner, arguments, options, result)

    def _function(self, name: str, owner: Value | None, scope: Scope) -> Function | None:
        """The student's own, even under another name. `owner` is the object, for a method."""
        if owner is None or owner.keys:
            held = item_of(owner, Value(name)) if owner else scope.get(name)
            if held and isinstance(held.constant, Function):
                return held.constant
        is_foreign = owner and (owner.library or isinstance(owner.constant, str))
        return None if is_foreign else self.functions.get(name)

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
            case "add_row", _:
                return with_row(owner, ROW, sequence(given))
            case "append", [entry]:
                return extended(owner, sequence([entry]))
            case "extend" | "update", [more]:
                return extended(owner, more)
        return None

    def _print(self, arguments: list[Value], options: Options, line: int) -> None:
        between = options.get("sep", Value(" "))
        pieces = [piece for each in arguments for piece in (between, self._as_text(each))][1:]
        pieces = [
            e.mapped(lambda v: v._replace(printed_by=line)) if e.origins else e for e in pieces
        ]
        self.printed.append(sequence([*self._unended, *pieces]))
        end = options.get("end", Value()).constant
        goes_on = isinstance(end, str) and "\n" not in end
        self._unended = (*self.printed.pop().items, Value(end)) if goes_on else ()

    def _as_text(self, value: Value) -> Value:
        for name in ("__str__", "__repr__") if value.keys else ():
            if has_item(value, Value(name)) and (method := self._function(name, value, Scope())):
                return self._follow(method, [value], {}, merged([value]))[0]
        return value

    def _instance(self, name: str, arguments: list[Value], options: Options, given: Value) -> Value:
        """It is the student's own, even if its class is named after a library's."""
        fields, self._has_ordered = dict(self.classes[name]), True
        if isinstance(start := fields.get("__init__", Value()).constant, Function):
            made = self._follow(start, [record(fields), *arguments], options, given)[1]
            return made if named(name).is_library else made.called(name)
        start = fields.pop("__post_init__", Value()).constant  # of a dataclass
        made = record(fields | dict(zip(fields, arguments, strict=False)) | options)
        return self._follow(start, [made], {}, given)[1] if isinstance(start, Function) else made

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
        if signature.kwarg:
            own = {*names, *(each.arg for each in signature.kwonlyargs)}
            bound[signature.kwarg.arg] = record({k: v for k, v in options.items() if k not in own})
        counts = [each for key, each in bound.items() if is_count(key, each, function.counts)]
        ks = neighbour_counts(bound) or frozenset(str(each.constant) for each in counts)
        if ks:  # whatever is computed in there is computed for this K
            bound = {key: each.mapped(lambda v: v._replace(ks=ks)) for key, each in bound.items()}
        caller, self.cell, self._calls[function] = self.cell, function.cell, []
        outer, self._condition = self._condition, Value()
        bound[rewrites.YIELDED] = sequence([])
        self._block(function.body, function.scope.new_child(bound))
        self._condition = outer
        self.cell, returns = caller, self._calls.pop(function)
        returns = [bound[rewrites.YIELDED]] if bound[rewrites.YIELDED].size else returns
        after = bound[names[0]] if function.is_method and names else given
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
                rows=value.rows if value.rows - WHOLE else value.rows | given.rows,
                order=value.order,
                layout=value.layout,
                quantity=value.quantity,
                neighbours=furthest if len(returns) > 1 else whole.neighbours,
            )

        return (returns[-1] if returns else Value()).mapped(returned), after
