"""A student's numbers on one reading of the split: what fits them, and how easily."""

import math
from collections.abc import Callable, Iterable, Mapping
from copy import copy
from dataclasses import replace
from functools import cached_property

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.evidence import Evidence
from nntui.diagnosis.mistakes import (
    NO_MISTAKES,
    Stack,
    most_with,
    offered,
    program_with,
    stacks_of,
    swapping,
)
from nntui.diagnosis.program import CARRIED, ERROR_RATE, FALSE_P, Span
from nntui.diagnosis.working import Working

ERROR_SPREAD = 0.1  # error rates near the right one lie within about this range
UNROUNDED = 1e-6  # a claim this fine shows its denominator too


class Hypothesis:
    """The claims, set against one reading of how the data were split."""

    def __init__(
        self, claims: Mapping[Quantity, Claim], workings: Mapping[str, Working], evidence: Evidence
    ) -> None:
        # Small data sets and error rates are the cheapest, so they rule stacks out first.
        order = sorted(
            claims, key=lambda each: (len(workings[each.dataset].dataset), each.dataset, not each.k)
        )
        self.claims = {number: claims[number] for number in order}
        self.workings, self.evidence = workings, evidence
        self._given = {*claims}
        self._spans: dict[tuple[Quantity, Stack], Span] = {}
        self._verdicts: dict[tuple[Quantity, Stack], bool] = {}
        self._suspects: dict[Quantity, Stack] = {}

    def about(self, numbers: Iterable[Quantity]) -> "Hypothesis":
        """The same for some of the claims. They share all that has been worked out."""
        part = copy(self)
        part.claims = {number: self.claims[number] for number in numbers}
        part.wrong = [number for number in self.wrong if number in part.claims]
        return part

    def suspects(self, number: Quantity) -> Stack:
        """The mistakes that could change it, and that the code does not contradict."""
        if number not in self._suspects:
            working = self.workings[number.dataset]
            rules: tuple[str, ...] = ERROR_RATE if number.k else FALSE_P
            if self._previous(number):
                rules = (*rules, "carried", "carried_errors" if number.k else "carried_false_p")
            method = replace(working.setup.method, k=number.k or 1)
            shown = swapping(rules, working.dataset) & self.evidence.supported
            found = offered(rules, working.dataset, method) | {m for m in shown if m.suits(method)}
            self._suspects[number] = found - self.evidence.contradicted
        return self._suspects[number]

    def _previous(self, number: Quantity) -> Quantity | None:
        """The same result on the data set that the assignment lists before its own."""
        names = [*self.workings]
        at = names.index(number.dataset)
        return number._replace(dataset=names[at - 1]) if at else None

    def span(self, number: Quantity, stack: Stack = NO_MISTAKES) -> Span:
        key = number, stack and stack & self.suspects(number)
        if key not in self._spans:
            span = self.workings[number.dataset].result(key[1], number.k)
            if key[1] and self._is_too_open(number, key[1], span):
                span = span._replace(low=span.exact, high=span.exact)
            rules = program_with(key[1])
            carried = rules.carried or rules.carried_errors or rules.carried_false_p
            if carried and (previous := self._previous(number)):
                earlier = frozenset(each for each in key[1] if each.rule not in CARRIED)
                span = carried(span, self.span(previous, earlier))
            self._spans[key] = span
        return self._spans[key]

    def _is_too_open(self, number: Quantity, stack: Stack, span: Span) -> bool:
        """Whether its ties allow almost any error rate, and nothing else could speak for it."""
        return (
            bool(number.k)
            and span.high - span.low > ERROR_SPREAD * span.whole
            and number._replace(k=None) not in self._given
            and not stack & self.evidence.supported
        )

    def fits(self, number: Quantity, stack: Stack = NO_MISTAKES) -> bool:
        if (fits := self._verdicts.get((number, stack))) is None:
            fits = self._verdicts[number, stack] = self.claims[number].agrees(
                self.span(number, stack)
            )
        return fits

    @cached_property
    def wrong(self) -> list[Quantity]:
        return [number for number in self.claims if not self.fits(number)]

    @property
    def is_unrounded(self) -> bool:
        """Whether a wrong number has the digits to tell a long stack from luck."""
        return any(self.claims[number].unit < UNROUNDED for number in self.wrong)

    def stacks(
        self, most: int, accept: Callable[[Quantity, Stack], bool], among: Stack | None = None
    ) -> list[Stack]:
        """The stacks of up to `most` mistakes that every number accepts.

        Each number settles the mistakes that can change it, so a stack that fails on iris is never
        tried on ionosphere.
        """
        found, settled = [NO_MISTAKES], NO_MISTAKES
        # Wrong error rates are cheap to try, and few mistakes give them.
        for number in sorted(self.claims, key=lambda n: not (most and n.k and n in self.wrong)):
            fresh = self.suspects(number) - settled if most else NO_MISTAKES
            fresh = fresh if among is None else fresh & among
            settled |= fresh
            grown = (
                stack | more
                for stack in found
                for size in range(most_with(stack, most) - len(stack) + 1)
                for more in stacks_of(fresh, size, len(stack))
            )
            found = [stack for stack in grown if accept(number, stack)]
        return found

    def luck(self, most: int, among: Stack | None = None) -> float:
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
            finest = span.whole if number.k else max(span.whole, self.span(number).whole)
            width = max(0 if claim.equals(span) else sum(claim.slack(span.whole)), 1 / finest)
            if number.k and not claim.numerators(self.span(number).whole):
                width = claim.unit or width  # no count of errors gives it, so any digits could come
            if claim.unit < UNROUNDED and not claim.numerators(span.whole):
                return 0
            if claim.unit < UNROUNDED and not claim.numerators(self.span(number).whole):
                width /= 10  # most unknown mistakes keep the right denominator
            return min(1, (width + (span.high - span.low) / span.whole) / spreads[number])

        outcomes = {
            tuple(self.span(number, stack) for number in spreads)
            for stack in self.stacks(most, is_near, among)
        }
        return math.fsum(math.prod(map(share_hit, spreads, spans)) for spans in outcomes)
