"""All the known mistakes, and the stacks in which a student can make several at once."""

import copyreg
from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import combinations

from nntui.datasets import Dataset
from nntui.diagnosis.catalogue import averages, data, error_rates, p_values
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.program import Program
from nntui.methods.conformal.settings import ConformalSettings

Stack = frozenset[Mistake]
NO_MISTAKES: Stack = frozenset()

MISTAKES = (*p_values.MISTAKES, *averages.MISTAKES, *data.MISTAKES, *error_rates.MISTAKES)
BY_ID = {mistake.id: mistake for mistake in MISTAKES}
ALL_FORMS = tuple(
    dict.fromkeys([*MISTAKES, *p_values.FORMS, *averages.FORMS, *data.FORMS, *error_rates.FORMS])
)
_PLACES = {form: ([*BY_ID].index(form.id), at) for at, form in enumerate(ALL_FORMS)}


def in_order(stack: Iterable[Mistake]) -> list[Mistake]:
    return sorted(stack, key=_PLACES.__getitem__)


def ids(stack: Stack) -> list[str]:
    return [mistake.id for mistake in in_order(stack)]


@cache
def program_with(stack: Stack) -> Program:
    return Program(**{rule: swap for mistake in stack for rule, swap in mistake.swap.items()})


@lru_cache(maxsize=256)
def swapping(rules: tuple[str, ...], dataset: Dataset) -> Stack:
    """The mistakes that can change, on this data set, a result that rests on these rules."""
    return frozenset(each for each in ALL_FORMS if each.rule in rules and each.concerns(dataset))


@lru_cache(maxsize=256)
def offered(rules: tuple[str, ...], dataset: Dataset, method: ConformalSettings) -> Stack:
    """Those of them that are worth trying on anyone's results."""
    return frozenset(m for m in swapping(rules, dataset) if m.suits(method) and not m.needs_sign)


def _form_at(place: int) -> Mistake:
    return ALL_FORMS[place]


# Between processes a mistake goes by its place in the catalogue, as its rules are functions.
copyreg.pickle(Mistake, lambda form: (_form_at, (ALL_FORMS.index(form),)))


def most_with(stack: Iterable[Mistake], most: int) -> int:
    """How long it may grow. Gross mistakes hide others, so they are tried with few."""
    return min([most, *(mistake.most for mistake in stack)])


@lru_cache(maxsize=4096)
def stacks_of(mistakes: Stack, size: int, beside: int = 0) -> list[Stack]:
    """Every way to make `size` of these mistakes at once, beside so many others."""
    tried = in_order(mistake for mistake in mistakes if mistake.most >= size + beside)
    return [
        frozenset(chosen)
        for chosen in combinations(tried, size)
        if len({mistake.rule for mistake in chosen}) == size
    ]
