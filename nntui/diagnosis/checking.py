"""A student's p-values against ours: how they are laid out, and which mistakes reproduce them."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import permutations
from typing import NamedTuple

import numpy as np

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import METHOD_CHOICES, Stated
from nntui.datasets import Dataset
from nntui.diagnosis import program
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.matrices import SHAPE, Matrix
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack, offered, stacks_of
from nntui.diagnosis.program import Span
from nntui.diagnosis.search import DEEPEST, likeliest_first
from nntui.diagnosis.working import EXACT, HIGH, LOW, Working
from nntui.engine.arrays import Bools
from nntui.errors import InputError

MOST_LABELS_PERMUTED = 4


class Arrangement(NamedTuple):
    transposed: bool
    labels: tuple[int, ...]  # the label in each of the student's columns

    def undo(self, matrix: Matrix) -> Matrix:
        order = np.argsort(self.labels)
        return Matrix(*((each.T if self.transposed else each)[:, order] for each in matrix))


class Match(NamedTuple):
    """One way to read the student's table."""

    working: Working
    layout: Arrangement
    matrix: Matrix  # laid out as ours

    def agreeing(self, stack: Stack = NO_MISTAKES, low: int = LOW, high: int = HIGH) -> Bools:
        """The cells that a program with these mistakes could have written."""
        (ranks, total), (values, slack) = self.working.ranks(stack), self.matrix
        nearest = np.clip(np.rint(values * total), ranks[low], ranks[high])
        return np.asarray(np.abs(nearest / total - values) <= slack)

    def has_shape(self, stack: Stack) -> bool:
        return self.working.parts(stack).true.shape == self.matrix.values.shape

    def fits(self, stack: Stack) -> bool:
        return self.has_shape(stack) and bool(self.agreeing(stack).all())


class Checked(NamedTuple):
    match: Match
    explanations: list[Stack]
    stated: Stated
    claims: Mapping[Quantity, Claim]  # the error rate and the average, if given with the table

    def span(self, number: Quantity) -> Span:
        working = self.match.working
        return working.errors(NO_MISTAKES, number.k) if number.k else working.false_p(NO_MISTAKES)

    @property
    def verdicts(self) -> dict[Quantity, str]:
        return {each: claim.verdict(each, self.span(each)) for each, claim in self.claims.items()}

    @property
    def differs(self) -> bool:
        return not (self.right and self.as_stated) or "wrong" in self.verdicts.values()

    @property
    def passed(self) -> bool:
        """Nothing differs, and there are the digits for that to mean something."""
        return not (self.differs or self.too_coarse or "unclear" in self.verdicts.values())

    @property
    def right(self) -> bool:
        return self.match.fits(NO_MISTAKES)

    @property
    def as_stated(self) -> bool:
        return self.match.working.setup in self.stated.setups()

    @property
    def rounded_ties(self) -> int:
        """How many p-values are right only because floats may round tied scores apart."""
        return int((self.match.agreeing() & ~self.match.agreeing(low=EXACT, high=EXACT)).sum())

    @property
    def too_coarse(self) -> bool:
        total, (values, slack) = self.match.working.ranks(NO_MISTAKES)[1], self.match.matrix
        return bool(2 * slack[values != 1].max(initial=0) * total > 1)


def check(
    matrix: Matrix,
    dataset: Dataset,
    stated: Stated,
    error: Claim | None = None,
    average: Claim | None = None,
    labelled: bool = False,
) -> Checked:
    """The columns of a `labelled` table came with their labels, so no other order is tried."""
    given = {Quantity(dataset.name, stated.method.k): error, Quantity(dataset.name, None): average}
    claims = {number: claim for number, claim in given.items() if claim}
    return Checked(*_best_reading(matrix, dataset, stated, labelled), stated, claims)


def _best_reading(
    matrix: Matrix, dataset: Dataset, stated: Stated, labelled: bool
) -> tuple[Match, list[Stack]]:
    count = len(dataset.classes)
    if 1 in matrix.values.shape and matrix.values.size % count == 0:  # the rows, end to end
        matrix = Matrix(*(each.reshape(-1, count) for each in matrix))
    matches = list(_matches(matrix, dataset, stated, labelled))
    suspects = offered(program.TABLE, dataset, stated.method)
    for size in range(DEEPEST + 1):
        for match in matches:
            if stacks := [stack for stack in stacks_of(suspects, size) if match.fits(stack)]:
                return match, likeliest_first(stacks) if size else []
        if size == 1:  # deeper stacks are tried only on the stated split and on the closest
            closest = _closest(matches).working
            matches = [each for each in matches if each.working in (matches[0].working, closest)]
    if not (match := _closest(matches)).has_shape(NO_MISTAKES):
        raise _misshapen(matrix, matches[0].working)
    return next(_by_other_methods(match), match), []


def _by_other_methods(match: Match) -> Iterator[Match]:
    """The readings that fit with one setting changed, as when a student forgets to state it."""
    dataset, setup = match.working.dataset, match.working.setup
    for name in METHOD_CHOICES:
        for choice in setup.method.declared()[name].kind.choices:
            method = setup.method.updated({name: choice})
            other = match._replace(working=Working(dataset, setup._replace(method=method)))
            with suppress(InputError):  # not every distance suits every data set
                if other.fits(NO_MISTAKES):
                    yield other


def _matches(matrix: Matrix, dataset: Dataset, stated: Stated, labelled: bool) -> Iterator[Match]:
    """The plainest readings first."""
    count, (rows, columns) = len(dataset.classes), matrix.values.shape
    setups = dict.fromkeys([*stated.setups(), *Stated(stated.seed, method=stated.method).setups()])
    plain, *others = (Working(dataset, setup) for setup in setups)
    plain.parts(NO_MISTAKES)
    if count not in (rows, columns):
        raise _misshapen(matrix, plain)
    in_order = labelled or count > MOST_LABELS_PERMUTED
    for working in (plain, *others):
        with suppress(InputError):  # a small data set cannot be split in every way
            working.parts(NO_MISTAKES)
            for labels in [tuple(range(count))] if in_order else permutations(range(count)):
                layout = Arrangement(columns != count, labels)
                yield Match(working, layout, layout.undo(matrix))


def _closest(matches: list[Match]) -> Match:
    """Another reading has to be much closer than the plainest to be believed."""

    def distance(match: Match) -> float:
        if not match.has_shape(NO_MISTAKES):
            return np.inf
        ranks, total = match.working.ranks(NO_MISTAKES)
        return float(np.abs(ranks[EXACT] / total - match.matrix.values).mean())

    shaped = next((each for each in matches if each.has_shape(NO_MISTAKES)), matches[0])
    best = min(matches, key=distance)
    return best if distance(best) < distance(shaped) / 2 else shaped


def _misshapen(matrix: Matrix, working: Working) -> InputError:
    theirs, ours = matrix.values.shape, working.parts(NO_MISTAKES).true.shape
    return InputError(
        f"the table is {theirs[0]} × {theirs[1]}, but {working.dataset.name} needs {ours[0]} × "
        f"{ours[1]}: {SHAPE}. Check the data set and the test size"
    )
