"""What reading code can tell about a value: where it came from, and what it is called."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nntui.assignment.setups import Stated
from nntui.marking.notebook.vocabulary import (
    ACCURACY,
    CHANGED,
    CONFORMAL,
    CORRECT_COUNT,
    ERROR,
    ERROR_COUNT,
    EXTRA,
    NEAREST,
    OTHER,
    Meaning,
    named,
    plain,
)
from nntui.marking.submission import Doubt
from nntui.runs import SEED

UNKNOWN = object()
ANY_K = "any"
_NONE: frozenset[str] = frozenset()
TRAINING, TEST = frozenset(["training"]), frozenset(["test"])
LONGEST_TEMPLATE, MOST_ORIGINS = 2000, 20
_P_VALUES = re.compile(r"(?i)p_?val|conform")
_ANY_SCORE = re.compile(r"(?i)(?!.*acc).*score.*")  # an accuracy only if nothing else is known
_COUNT = re.compile(r"(?i)(?!.*train).*(?:err|wrong|mis|corr).*")
_NUMBER_OF = re.compile(r"\b(?:n|no|num|number|count) ")
_COUNTS = {ERROR: ERROR_COUNT, ACCURACY: CORRECT_COUNT}
MOST_KS = 3  # more make a sweep
_FIELD = re.compile(r"\{[^{}]*\}|%[-+ #\d.]*[sdfgre]")


class Origin(NamedTuple):
    """A place where the code splits or shuffles data."""

    datasets: frozenset[str]
    split: Stated | Doubt


_MANY_SPLITS = frozenset([Origin(frozenset(), Doubt("the data are split in many ways"))])


class Value(NamedTuple):
    constant: object = UNKNOWN
    items: tuple["Value", ...] = ()  # of a tuple or list, or the pieces of a formatted string
    datasets: frozenset[str] = frozenset()
    origins: frozenset[Origin] = frozenset()
    ks: frozenset[str] = frozenset()
    quantity: str = ""
    library: bool = False
    rescaled: bool = False
    methods: frozenset[str] = frozenset()  # those whose predictions it was computed from
    from_p_values: bool = False
    departs: bool = False  # from the default measure or distance of the student's own function
    rows: frozenset[str] = frozenset()  # the parts of a split that it was computed from
    is_sorted: bool = False  # so that its first entries are the nearest neighbours

    def called(self, name: str) -> "Value":
        """A name says more than where a value came from."""
        said = named(name)
        from_p_values = said.method == CONFORMAL or bool(_P_VALUES.search(name))
        from_p_values |= name in ("P", "ps") and len(self.rows) != 1  # and not a part of the split
        if not any(said) and not from_p_values:
            return self
        if (self.quantity or self.from_p_values) and _ANY_SCORE.fullmatch(name):
            said = said._replace(quantity="")
        if said.quantity == OTHER and _COUNT.fullmatch(name) and _NUMBER_OF.search(plain(name)):
            said = said._replace(quantity=_COUNTS.get(self.quantity, self.quantity) or OTHER)
        is_nearest = said.method == NEAREST and CONFORMAL not in self.methods
        names_method = is_nearest or (said.method and said.is_error)
        return self._replace(
            methods=frozenset([said.method]) if names_method else self.methods,
            from_p_values=self.from_p_values or from_p_values,
            datasets=frozenset([said.dataset]) if said.dataset else self.datasets,
            ks=frozenset([said.k]) if said.k else self.ks,
            quantity=said.quantity or self.quantity,
            library=self.library or said.library == "yes",
        )

    @property
    def meaning(self) -> Meaning:
        dataset, k, method = map(only, (self.datasets, self.ks, self.methods))
        library, variant = "yes" * self.library, CHANGED * self.rescaled
        k = ANY_K if len(self.ks) > MOST_KS else k
        return Meaning(dataset, self.quantity, k, library, variant, method, EXTRA * self.departs)

    def pieces(self, most: int = 60) -> list["Value"]:
        """The parts that printing it would show, in order."""
        found, pending = [], [self]
        for _ in range(most):
            if pending:
                value = pending.pop()
                found += [] if value.items else [value]
                pending += reversed(value.items)
        return found


def only(names: frozenset[str]) -> str:
    return next(iter(names)) if len(names) == 1 else ""


def merged(values: Iterable[Value]) -> Value:
    """Something computed from all of these."""
    datasets = ks = methods = rows = quantities = _NONE
    origins: frozenset[Origin] = frozenset()
    library = rescaled = departs = from_p_values = False
    for part in values:  # in one pass, since this is done for every expression
        datasets, origins, ks = datasets | part.datasets, origins | part.origins, ks | part.ks
        methods, rows = methods | part.methods, rows | part.rows
        library, rescaled = library or part.library, rescaled or part.rescaled
        departs, from_p_values = departs or part.departs, from_p_values or part.from_p_values
        if part.quantity:
            quantities |= {part.quantity}
    return Value(
        datasets=datasets,
        origins=origins if len(origins) <= MOST_ORIGINS else _MANY_SPLITS,
        ks=ks,
        quantity=min(quantities) if len(quantities) == 1 else "",
        library=library,
        rescaled=rescaled,
        methods=methods,
        rows=rows,
        departs=departs,
        from_p_values=from_p_values,
    )


def sequence(items: Iterable[Value]) -> Value:
    parts = tuple(items)
    return merged(parts)._replace(items=parts)


def constant(value: object) -> Value:
    """A file's name, or a title, tells which data set is meant."""
    dataset = named(value).dataset if isinstance(value, str) else ""
    return Value(value, datasets=frozenset([dataset] if dataset else []))


def formatted(template: str, arguments: list[Value]) -> Value:
    texts, rest = _FIELD.split(template[:LONGEST_TEMPLATE]), iter(arguments)
    pieces = [piece for text in texts for piece in (constant(text), next(rest, Value()))]
    return sequence(pieces[:-1])


def split_from(options: dict[str, Value], place: str) -> Stated | Doubt:
    """The split that `train_test_split` makes with these keyword arguments."""
    given = {name: value.constant for name, value in options.items() if value.constant is not None}
    if given.get("shuffle", True) is not True:
        return Doubt(f"the split in {place} is not shuffled")
    if "random_state" not in given and "**" not in given:
        return Doubt(f"the split in {place} has no seed")
    try:
        seed = SEED.parse(repr(given.get("random_state")))
    except ValueError:
        return Doubt(f"the seed of the split in {place} is not a plain number")
    sizes: dict[str, float] = {}
    for name in given.keys() & {"test_size", "train_size"}:
        if not isinstance(size := given[name], int | float):
            return Doubt(f"the size of the split in {place} is not a plain number")
        sizes[name] = size
    test_size, train_size = sizes.get("test_size"), sizes.get("train_size")
    return Stated(seed, test_size, "stratify" in given, place, train_size=train_size)
