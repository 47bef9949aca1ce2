"""What reading code can tell about a value: where it came from, and what it is called."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from nntui.assignment.setups import Stated
from nntui.marking.notebook.vocabulary import CHANGED, Meaning, named
from nntui.marking.submission import Doubt
from nntui.runs import SEED

UNKNOWN = object()
ANY_K = "any"
LONGEST_TEMPLATE, MOST_ORIGINS = 2000, 20
ROWS = {"iris": 150, "ionosphere": 351}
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

    def called(self, name: str) -> "Value":
        """A name says more than where a value came from."""
        said = named(name)
        if not any(said):
            return self
        return self._replace(
            datasets=frozenset([said.dataset]) if said.dataset else self.datasets,
            ks=frozenset([said.k]) if said.k else self.ks,
            quantity=said.quantity or self.quantity,
            library=self.library or said.library == "yes",
        )

    @property
    def meaning(self) -> Meaning:
        dataset, k = (
            next(iter(each)) if len(each) == 1 else "" for each in (self.datasets, self.ks)
        )
        return Meaning(dataset, self.quantity, k, "yes" * self.library, CHANGED * self.rescaled)

    def pieces(self, most: int = 60) -> list["Value"]:
        """The parts that printing it would show, in order."""
        found, pending = [], [self]
        for _ in range(most):
            if pending:
                value = pending.pop()
                found += [] if value.items else [value]
                pending += reversed(value.items)
        return found


def merged(values: Iterable[Value]) -> Value:
    """Something computed from all of these."""
    parts = list(values)
    quantities = {part.quantity for part in parts} - {""}
    origins = frozenset().union(*(part.origins for part in parts))
    return Value(
        datasets=frozenset().union(*(part.datasets for part in parts)),
        origins=origins if len(origins) <= MOST_ORIGINS else _MANY_SPLITS,
        ks=frozenset().union(*(part.ks for part in parts)),
        quantity=quantities.pop() if len(quantities) == 1 else "",
        library=any(part.library for part in parts),
        rescaled=any(part.rescaled for part in parts),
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


def split_from(options: dict[str, Value], datasets: frozenset[str], place: str) -> Stated | Doubt:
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
    rows = ROWS.get(next(iter(datasets)), 0) if len(datasets) == 1 else 0
    shares = set()
    for name, size in given.items():
        if name in ("test_size", "train_size"):
            if isinstance(size, int) and 0 < size < rows:  # a count of rows; a share is rounded up
                shares.add(((size if name == "test_size" else rows - size) - 0.5) / rows)
            elif isinstance(size, float) and 0 < size < 1:
                shares.add(size if name == "test_size" else round(1 - size, 12))
            else:
                return Doubt(f"the size of the split in {place} is not a plain number")
    if len(shares) > 1:
        return Doubt(f"the split in {place} does not use all the rows")
    return Stated(seed, shares.pop() if shares else 0.25, "stratify" in given, place)
