"""The search for the simplest stacks of mistakes that reproduce all of a student's numbers."""

import math
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Setup, Stated
from nntui.datasets import Dataset
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import NO_MISTAKES, Stack, ids, is_tried, stacks_of, swapping
from nntui.diagnosis.program import ERROR_RATE, FALSE_P
from nntui.diagnosis.working import Span, Working
from nntui.errors import InputError

DEEPEST = 5  # the most mistakes seen in one real solution
DEEPEST_ON_OTHER_SPLIT, DEEPEST_ON_OLD_IRIS = 3, 1
# The highest chance of a match by luck that allows confidence. Stacks of three or more are rare
# among students, so they need more evidence.
UNLIKELY, UNLIKELY_FOR_MANY = 0.04, 0.01
ERROR_SPREAD = 0.1  # error rates near the right one lie within about this range


class Hypothesis:
    """The claims, set against one reading of how the data were split."""

    def __init__(
        self,
        claims: Mapping[Quantity, Claim],
        setups: Mapping[str, Setup],
        datasets: Mapping[str, Dataset],
    ) -> None:
        # Small data sets and error rates are the cheapest, so they rule stacks out first.
        order = sorted(
            claims, key=lambda each: (len(datasets[each.dataset]), each.dataset, not each.k)
        )
        self.claims = {number: claims[number] for number in order}
        self.workings = {name: Working(datasets[name], setup) for name, setup in setups.items()}
        self._spans: dict[tuple[Quantity, Stack], Span] = {}
        self._verdicts: dict[tuple[Quantity, Stack], bool] = {}

    def suspects(self, number: Quantity) -> Stack:
        return swapping(ERROR_RATE if number.k else FALSE_P, self.workings[number.dataset].dataset)

    def span(self, number: Quantity, stack: Stack = NO_MISTAKES) -> Span:
        key = number, stack & self.suspects(number)
        if key not in self._spans:
            working, k = self.workings[number.dataset], number.k
            self._spans[key] = working.errors(key[1], k) if k else working.false_p(key[1])
        return self._spans[key]

    def fits(self, number: Quantity, stack: Stack = NO_MISTAKES) -> bool:
        if (fits := self._verdicts.get((number, stack))) is None:
            fits = self._verdicts[number, stack] = self.claims[number].agrees(
                self.span(number, stack)
            )
        return fits

    @cached_property
    def wrong(self) -> list[Quantity]:
        return [number for number in self.claims if not self.fits(number)]

    def stacks(self, most: int, accept: Callable[[Quantity, Stack], bool]) -> list[Stack]:
        """The stacks of up to `most` mistakes that every number accepts.

        Each number settles the mistakes that can change it, so a stack that fails on iris is never
        tried on ionosphere.
        """
        found, settled = [NO_MISTAKES], NO_MISTAKES
        for number in self.claims:
            fresh = self.suspects(number) - settled
            settled |= fresh
            grown = (
                stack | more
                for stack in found
                for size in range(most - len(stack) + 1)
                for more in stacks_of(fresh, size)
            )
            found = [stack for stack in grown if is_tried(stack) and accept(number, stack)]
        return found

    def luck(self, most: int) -> float:
        """The chance that arbitrary wrong numbers, near these, fit some stack of this size."""

        def spread(number: Quantity) -> float:
            claimed, right = self.claims[number].value, self.span(number).share.value
            return max(ERROR_SPREAD, abs(claimed - right)) if number.k else max(claimed, right)

        spreads = {number: spread(number) for number in self.wrong}

        def is_near(number: Quantity, stack: Stack) -> bool:
            if number not in spreads:
                return self.fits(number, stack)
            span = self.span(number, stack)
            value = self.claims[number].value
            gap = max(span.low / span.whole - value, value - span.high / span.whole)
            return span != self.span(number) and gap <= spreads[number] / 2

        def share_hit(number: Quantity, span: Span) -> float:
            claim = self.claims[number]
            width = max(0 if claim.equals(span) else claim.unit, 1 / span.whole)
            if not number.k and claim.unit < 1e-6:  # so many digits also vouch for the denominator
                width /= 10
            return min(1, (width + (span.high - span.low) / span.whole) / spreads[number])

        outcomes = {
            tuple(self.span(number, stack) for number in spreads)
            for stack in self.stacks(most, is_near)
        }
        return math.fsum(math.prod(map(share_hit, spreads, spans)) for spans in outcomes)


class Partial(NamedTuple):
    """Mistakes that reproduce only some of the numbers."""

    numbers: tuple[Quantity, ...]
    stack: Stack
    confident: bool


class Diagnosis(NamedTuple):
    hypothesis: Hypothesis
    guessed: bool  # whether its split is other than the plain reading of what was stated
    explanations: list[Stack]
    confident: bool


def likeliest_first(stacks: list[Stack]) -> list[Stack]:
    return sorted(stacks, key=lambda stack: (-math.prod(m.seen + 0.5 for m in stack), ids(stack)))


def diagnose(
    claims: Mapping[Quantity, Claim], splits: Mapping[str, Stated], datasets: Mapping[str, Dataset]
) -> Diagnosis:
    readings = zip(*(stated.setups() for stated in splits.values()), strict=True)
    hypotheses = [
        Hypothesis(claims, dict(zip(splits, each, strict=True)), datasets) for each in readings
    ]
    plain, *guesses = hypotheses or [Hypothesis({}, {}, datasets)]
    if not plain.wrong:
        return Diagnosis(plain, False, [], False)
    for guess in guesses:
        if _fitting(guess, 0):
            return Diagnosis(guess, True, [], False)
    # Right error rates all but settle the split, though not the edition of iris.
    *splits_left, old_iris = guesses
    if any(number.k for number in claims) and not any(number.k for number in plain.wrong):
        splits_left = []
    limits = dict.fromkeys(splits_left, DEEPEST_ON_OTHER_SPLIT) | {old_iris: DEEPEST_ON_OLD_IRIS}
    for depth in range(1, DEEPEST + 1):
        # A guess counts as one more thing assumed.
        on_guesses = [(guess, depth - 1) for guess, most in limits.items() if 0 < depth - 1 <= most]
        for hypothesis, most in [(plain, depth), *on_guesses]:
            if stacks := _fitting(hypothesis, most):
                allowed = UNLIKELY if depth < 3 else UNLIKELY_FOR_MANY
                confident = len(stacks) == 1 and hypothesis.luck(most) <= allowed
                if hypothesis is plain or confident or _stands_out(hypothesis, plain):
                    return Diagnosis(
                        hypothesis, hypothesis is not plain, likeliest_first(stacks), confident
                    )
    best = next((guess for guess in guesses if _stands_out(guess, plain)), plain)
    return Diagnosis(best, best is not plain, [], False)


def _fitting(hypothesis: Hypothesis, most: int) -> list[Stack]:
    try:
        return hypothesis.stacks(most, hypothesis.fits)
    except InputError:  # an extreme test size that this reading cannot split
        return []


def _stands_out(guess: Hypothesis, plain: Hypothesis) -> bool:
    """Whether the error rates show that this split was used, whatever else went wrong."""
    rates = [number for number in plain.claims if number.k]
    if len(rates) < 2 or not set(rates) & set(plain.wrong):
        return False
    try:
        return all(map(guess.fits, rates)) and len(guess.wrong) < len(plain.wrong)
    except InputError:
        return False
