"""What reading code can tell about a value: where it came from, and what it is called."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from nntui.assignment.setups import Stated
from nntui.marking.notebook.vocabulary import (
    CHANGED,
    CONFORMAL,
    EXTRA,
    FALSE_P,
    IN_USE,
    NEAREST,
    NOTHING,
    OTHER,
    TOTALS,
    Meaning,
    Vocabulary,
    named,
)
from nntui.marking.submission import Doubt
from nntui.runs import SEED

UNKNOWN = object()
AS_LIST, AS_ARRAY = "list", "array"  # the rows of a sorted array are sorted too
ANY_K = "any"
_NONE: frozenset[str] = frozenset()
TRAINING, TEST = frozenset(["training"]), frozenset(["test"])
WHOLE = frozenset(["whole"])  # a data set as it was loaded
LONGEST_TEMPLATE, MOST_ORIGINS, MOST_PARTS = 2000, 20, 150
_P_VALUES = re.compile(r"(?i)p_?val|conform")
_ONLY_P_VALUES = re.compile(r"(?i)(?!.*(?:m(?:in|ax)|med|std|true)).*p_?val.*")
_NUMBERED_MODEL = re.compile(r"(?i).*nn_?[12]")  # `knn2` is the second one, whatever its K
_ANY_SCORE = re.compile(r"(?i)(?!.*acc).*score.*")  # an accuracy only if nothing else is known
MOST_KS = 3  # more make a sweep
_FIELD = re.compile(r"\{(\w*):?([^{}]*)\}|%(?:\((\w+)\))?([-+#\d.]*[sdifgreE])")
UNKNOWN_LAYOUT = "?"
LONG_NUMERAL = re.compile(r"\d{3}")  # in a layout, it could ask for any amount of memory


class HiddenSeed(Doubt):
    """The split has a seed, and the notebook does not show it."""


class Origin(NamedTuple):
    """A place where the code splits or shuffles data."""

    datasets: frozenset[str]
    split: Stated | Doubt


_MANY_SPLITS = frozenset([Origin(frozenset(), Doubt("the data are split in many ways"))])


class Value(NamedTuple):
    constant: object = UNKNOWN
    items: tuple["Value", ...] = ()  # of a container, or the pieces of a formatted string
    keys: tuple["Value", ...] | None = None  # one for each item of a dictionary or an object
    size: int = 1  # with all that is nested in it; 0 for an empty list
    datasets: frozenset[str] = frozenset()
    origins: frozenset[Origin] = frozenset()
    ks: frozenset[str] = frozenset()
    quantity: str = ""
    library: bool = False
    altered: bool = False  # its data were rescaled, or cut down
    methods: frozenset[str] = frozenset()  # those whose predictions it was computed from
    from_p_values: bool = False
    departs: bool = False  # from the default measure or distance of the student's own function
    rows: frozenset[str] = frozenset()  # the parts of a split that it was computed from
    order: str = ""  # how it was sorted, so that its first entries are the nearest neighbours
    is_k: bool = False  # it is K itself, and not computed with it
    neighbours: int = 0  # how far down the sorted training samples the code has looked
    layout: str = ""  # how it was rounded or formatted, as in `.4f`
    is_percent: bool = False  # it is a rate times 100
    picked: str = ""  # the quantity that its length counts, as with a list of the wrong samples
    printed_by: int = 0  # the line of the call
    latest: tuple[object, "Value"] | None = None  # a key and its entry, where the rest are lost

    def mapped(self, change: Callable[["Value"], "Value"]) -> "Value":
        """With the change made to it, and to all that it holds."""
        items = tuple(each.mapped(change) for each in self.items)
        return change(self)._replace(items=items, keys=self.keys, size=self.size)

    def called(self, name: str) -> "Value":
        """A name says more than where a value came from."""
        said, from_p_values = _told_by(name, IN_USE.get())
        from_p_values |= (
            name in ("P", "ps") and len(self.rows - WHOLE) != 1
        )  # and not a part of the split
        if said is NOTHING and not from_p_values:
            return self
        whole = self._named(name, said, from_p_values)
        if not self.items:
            return whole
        return whole._replace(items=self.mapped(lambda each: each._within(said)).items)

    def _within(self, said: Meaning) -> "Value":
        """A container's name tells what its computed entries do not."""
        if self.constant is not UNKNOWN:
            return self
        return self._replace(
            datasets=self.datasets or frozenset([said.dataset]) - {""},
            ks=self.ks or frozenset([said.k]) - {""},
            quantity=self.quantity or said.quantity,
            library=self.library or said.is_library,
        )

    def _named(self, name: str, said: Meaning, from_p_values: bool) -> "Value":
        if (self.quantity or self.from_p_values) and _ANY_SCORE.fullmatch(name):
            said = said._replace(quantity="")
        if self.quantity == FALSE_P and (said.is_error or _ONLY_P_VALUES.fullmatch(name)):
            said = said._replace(quantity="")
        if said.quantity == OTHER and self.quantity:  # such as `n_wrong`, until it is divided
            said = said._replace(quantity=TOTALS.get(self.quantity, self.quantity))
        if said.k and (self.ks or said.k == "2") and _NUMBERED_MODEL.fullmatch(name):
            said = said._replace(k="")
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
        library, variant = "yes" * self.library, CHANGED * self.altered
        if not self.ks and self.neighbours > 1 and self.origins and not self.from_p_values:
            k = str(self.neighbours)
        k = ANY_K if len(self.ks) > MOST_KS else k
        return Meaning(dataset, self.quantity, k, library, variant, method, EXTRA * self.departs)

    def pieces(self) -> Iterator["Value"]:
        """The parts that printing it would show, in order."""
        if not self.items:
            yield self
        for at, item in enumerate(self.items):
            key = self.keys[at] if self.keys else Value()
            yield from key.pieces() if self.keys else ()
            yield from (
                item.called(key.constant) if isinstance(key.constant, str) else item
            ).pieces()


@lru_cache(maxsize=4096)
def _told_by(name: str, _: Vocabulary) -> tuple[Meaning, bool]:
    """What a name says, and whether it speaks of p-values."""
    said = NOTHING if name == "f1" else named(name)  # the first f, as often as the F1 score
    return said, said.method == CONFORMAL or bool(_P_VALUES.search(name))


def only(names: frozenset[str]) -> str:
    return next(iter(names)) if len(names) == 1 else ""


def merged(values: Iterable[Value]) -> Value:
    """Something computed from all of these."""
    datasets = ks = methods = rows = quantities = _NONE
    origins: frozenset[Origin] = frozenset()
    library = altered = departs = from_p_values = False
    neighbours = 0
    # This is done for every expression, and a union copies, so it is made only if it adds.
    for part in values:
        if not part.origins <= origins:
            origins = origins | part.origins if origins else part.origins
        datasets = datasets if part.datasets <= datasets else datasets | part.datasets
        ks = ks if part.ks <= ks else ks | part.ks
        methods = methods if part.methods <= methods else methods | part.methods
        rows = rows if part.rows <= rows else rows | part.rows
        library, altered = library or part.library, altered or part.altered
        departs, from_p_values = departs or part.departs, from_p_values or part.from_p_values
        neighbours = part.neighbours if part.neighbours > neighbours else neighbours
        if part.quantity:
            quantities |= {part.quantity}
    return Value(
        datasets=datasets,
        origins=origins if len(origins) <= MOST_ORIGINS else _MANY_SPLITS,
        ks=ks,
        quantity=only(quantities) if quantities else "",
        library=library,
        altered=altered,
        methods=methods,
        rows=rows,
        departs=departs,
        from_p_values=from_p_values,
        neighbours=neighbours,
    )


def shared(values: Iterable[Value]) -> Value:
    """Any one of these: it is of a quantity only if all that were computed are."""
    parts = [*values]
    whole = merged(parts)
    is_mixed = whole.quantity and any(each.origins and not each.quantity for each in parts)
    return whole._replace(quantity="") if is_mixed else whole


def sequence(items: Iterable[Value]) -> Value:
    parts = tuple(items)
    size = bool(parts) + sum(each.size or 1 for each in parts)
    if size > MOST_PARTS:  # which bounds all work on containers
        parts = tuple(merged([each]) if each.items else each for each in parts)
        size = 1 + len(parts)
    whole = shared(parts)
    return whole._replace(items=parts, size=size) if size <= MOST_PARTS else whole


def constant(value: object) -> Value:
    """A file's name, or a title, tells which data set is meant."""
    if isinstance(value, int) and value >= 1 << 64:  # it may have too many digits to write out
        return Value()
    dataset = named(value).dataset if isinstance(value, str) else ""
    return Value(value, datasets=frozenset([dataset] if dataset else []))


def joined(pieces: list[Value]) -> Value:
    """A string that is made of these. If all are known, so is it."""
    if all(
        isinstance(each.constant, str | int | date)
        and not (each.is_k or LONG_NUMERAL.search(each.layout))
        for each in pieces
    ):
        with suppress(ValueError, OverflowError):
            text = "".join(format(each.constant, each.layout) for each in pieces)
            if len(text) <= LONGEST_TEMPLATE:
                return merged(pieces)._replace(constant=text)
    return sequence(pieces)


def formatted(template: str, arguments: list[Value], options: dict[str, Value]) -> Value:
    """The pieces of `template.format(*arguments, **options)`, or of `template % arguments`."""
    text, *parts = _FIELD.split(template[:LONGEST_TEMPLATE])
    fields = {str(at): each for at, each in enumerate(arguments)} | options
    pieces, rest = [constant(text)], iter(arguments)
    for at in range(0, len(parts), 5):
        name, layout, text = (
            parts[at] or parts[at + 2],
            parts[at + 1] or parts[at + 3],
            parts[at + 4],
        )
        field = fields.get(name, Value()) if name else next(rest, Value())
        pieces += [
            field._replace(layout=(layout or "").rstrip("s") or field.layout),
            constant(text),
        ]
    return joined(pieces)


def split_from(options: dict[str, Value], place: str) -> Stated | Doubt:
    """The split that `train_test_split` makes with these keyword arguments."""
    given = {name: value.constant for name, value in options.items() if value.constant is not None}
    if given.get("shuffle", True) is not True:
        return Doubt(f"the split in {place} is not shuffled")
    if "**" in given:
        return Doubt(f"the settings of the split in {place} are not plain numbers")
    if "random_state" not in given:
        return Doubt(f"the split in {place} has no seed")
    try:
        seed = SEED.parse(repr(given.get("random_state")))
    except ValueError:
        return HiddenSeed(f"the seed of the split in {place} is not a plain number")
    sizes: dict[str, float] = {}
    for name in given.keys() & {"test_size", "train_size"}:
        if not isinstance(size := given[name], int | float):
            return Doubt(f"the size of the split in {place} is not a plain number")
        sizes[name] = size
    test_size, train_size = sizes.get("test_size"), sizes.get("train_size")
    return Stated(seed, test_size, "stratify" in given, place, train_size=train_size)
