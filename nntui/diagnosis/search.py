"""The search for the simplest stacks of mistakes that reproduce a student's numbers."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Setup, Stated, as_in_old_iris
from nntui.datasets import Dataset
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.evidence import Evidence
from nntui.diagnosis.hypothesis import Hypothesis
from nntui.diagnosis.mistakes import MISTAKES, NO_MISTAKES, Stack, ids
from nntui.diagnosis.working import Working
from nntui.errors import InputError

DEEPEST = 5  # the most mistakes seen in one real solution
DEEPEST_IF_ROUNDED, DEEPEST_ON_GUESS, DEEPEST_IN_PART = 3, 2, 2
# The highest chance of a match by luck that allows confidence. Stacks of three or more are rare
# among students, and several parts of the numbers are tried, so both need more evidence.
UNLIKELY, VERY_UNLIKELY = 0.04, 0.01
UNLIKELY_FOR_ONE_NUMBER, UNLIKELY_FOR_ONE_ROUNDED = 0.03, 0.02
UNLIKELY_IF_SHOWN = 0.15  # counting only the mistakes that the code shows signs of
WORTH_A_LOOK = 0.2  # a partial explanation that luck gives more often is left out
# By the length of the stack: the mistakes tried on rounded numbers, besides those the code shows.
LIKELY = {
    2: frozenset(each for each in MISTAKES if each.most > 2),
    3: frozenset(each for each in MISTAKES if each.seen),
}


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
    partial_explanations: list[Partial]


def likeliest_first(stacks: list[Stack], shown: Stack = NO_MISTAKES) -> list[Stack]:
    def doubt(stack: Stack) -> tuple[int, float, list[str]]:
        return -len(stack & shown), -math.prod(m.seen + 0.5 for m in stack), ids(stack)

    return sorted(stacks, key=doubt)


def diagnose(
    claims: Mapping[Quantity, Claim],
    splits: Mapping[str, Stated],
    datasets: Mapping[str, Dataset],
    evidence: Evidence,
) -> Diagnosis:
    plain, *guesses = _readings(claims, splits, datasets, evidence)
    if not plain.wrong:
        return Diagnosis(plain, False, [], False, [])
    for guess in guesses:
        if _fitting(guess, 0):
            return Diagnosis(guess, True, [], False, [])
    whole = _explain_all(plain, guesses)
    if whole and (whole.confident or _is_beyond_luck(whole)):
        return whole
    best = next((guess for guess in guesses if _stands_out(guess, plain)), plain)
    partials = _explain_parts(best)
    if best is plain and plain.is_unrounded:
        for guess in filter(_is_old_iris, guesses):
            if _could_help(guess, plain) and _settled(plain, partials) < {*plain.claims}:
                others = _explain_parts(guess)
                if _settled(plain, partials) < _settled(guess, others):
                    best, partials = guess, others
    if whole and not _is_simpler(best, partials, whole.explanations[0]):
        return whole
    return Diagnosis(best, best is not plain, [], False, partials)


def _readings(
    claims: Mapping[Quantity, Claim],
    splits: Mapping[str, Stated],
    datasets: Mapping[str, Dataset],
    evidence: Evidence,
) -> list[Hypothesis]:
    """The plain one first. Two that agree on a data set share its working."""

    @cache
    def working(name: str, setup: Setup) -> Working:
        if setup.old_iris and as_in_old_iris(datasets[name]) is datasets[name]:
            return working(name, setup._replace(old_iris=False))
        return Working(datasets[name], setup)

    # A data set whose split is stated keeps it, while the others go through theirs.
    options = [stated.setups() for stated in splits.values()]
    most = max(map(len, options), default=0)
    padded = ([*each[:-1], *each[:1] * (most - len(each)), each[-1]] for each in options)
    readings = zip(*padded, strict=True)
    distinct = dict.fromkeys(tuple(map(working, splits, setups)) for setups in readings)
    return [
        Hypothesis(claims, dict(zip(splits, each, strict=True)), evidence)
        for each in distinct or [()]
    ]


def _is_old_iris(guess: Hypothesis) -> bool:
    return any(working.setup.old_iris for working in guess.workings.values())


def _explain_all(plain: Hypothesis, guesses: list[Hypothesis]) -> Diagnosis | None:
    # Right error rates all but settle the split, though not the edition of iris.
    if any(number.k for number in plain.claims) and not any(number.k for number in plain.wrong):
        guesses = [*filter(_is_old_iris, guesses)]
    guesses = [guess for guess in guesses if _could_help(guess, plain)]
    for_one = UNLIKELY_FOR_ONE_NUMBER if plain.is_unrounded else UNLIKELY_FOR_ONE_ROUNDED
    unlikely = UNLIKELY if len(plain.wrong) > 1 else for_one
    for hypothesis, most, among in _searches(plain, guesses):
        if stacks := _fitting(hypothesis, most, among):
            assumed = most + (hypothesis is not plain)
            allowed = unlikely if assumed < 3 else VERY_UNLIKELY
            stacks, confident = _weighed(hypothesis, stacks, most, allowed, among)
            if hypothesis is plain or confident or _stands_out(hypothesis, plain):
                return Diagnosis(hypothesis, hypothesis is not plain, stacks, confident, [])
    return None


def _could_help(guess: Hypothesis, plain: Hypothesis) -> bool:
    """Whether it reads some data set differently that has a wrong number."""
    return any(guess.workings[n.dataset] is not plain.workings[n.dataset] for n in plain.wrong)


def _searches(
    plain: Hypothesis, guesses: list[Hypothesis]
) -> Iterator[tuple[Hypothesis, int, Stack | None]]:
    """Each reading, with how many mistakes and among which. A guess is one more thing assumed."""
    # One or two rounded numbers fit some long stack by luck, so only the likely ones are tried.
    telling = plain.is_unrounded or len(plain.wrong) > 2
    deepest, on_guess = (DEEPEST, DEEPEST_ON_GUESS) if telling else (DEEPEST_IF_ROUNDED, 1)
    yield plain, 1, None
    for depth in range(2, deepest + 1):
        if not telling or (depth == 2 and plain.is_unrounded):
            yield plain, depth, _likely(plain, depth)  # one that fits many digits needs no rival
        if telling:
            yield plain, depth, None
        among = None if telling and depth == 2 else _likely(plain, 2)
        yield from ((guess, depth - 1, among) for guess in guesses if depth - 1 <= on_guess)


def _weighed(
    hypothesis: Hypothesis, stacks: list[Stack], most: int, allowed: float, among: Stack | None
) -> tuple[list[Stack], bool]:
    """The likeliest first, and whether it can be trusted. The code may settle a tie."""
    shown = hypothesis.evidence.supported
    named = {tuple(ids(stack)): stack for stack in likeliest_first(stacks, shown)[::-1]}
    best, *rivals = ranked = likeliest_first([*named.values()], shown)
    if all(len(rival & shown) < len(best & shown) for rival in rivals) and (
        hypothesis.luck(most, among) <= allowed
        or (best <= shown and hypothesis.luck(most, shown) <= UNLIKELY_IF_SHOWN)
    ):
        return [best], True
    return ranked, False


def _parts(hypothesis: Hypothesis) -> Iterator[tuple[Quantity, ...]]:
    """Each data set's numbers, each kind of number, then the error rates of each set and each K."""
    numbers, names = hypothesis.claims, hypothesis.workings
    yield from (tuple(each for each in numbers if each.dataset == name) for name in names)
    yield tuple(each for each in numbers if each.k)
    if any(each.k for each in hypothesis.wrong):
        yield tuple(each for each in numbers if not each.k)
    for name in names:
        yield tuple(each for each in numbers if each.dataset == name and each.k)
    for k in dict.fromkeys(each.k for each in numbers if each.k):
        yield tuple(each for each in numbers if each.k == k)


def _explain_parts(hypothesis: Hypothesis) -> list[Partial]:
    found: list[Partial] = []
    for numbers in dict.fromkeys(_parts(hypothesis)):
        part = hypothesis.about(numbers)
        if len(numbers) < len(hypothesis.claims) and {*part.wrong} - _settled(hypothesis, found):
            found += _explain_part(part)
    return sorted(found, key=lambda each: not each.confident)


def _explain_part(part: Hypothesis) -> list[Partial]:
    # One rounded number fits some pair of mistakes too easily for that to mean anything.
    deepest = min(len(part.wrong) + part.is_unrounded, DEEPEST_IN_PART)
    for depth in range(1, deepest + 1):
        among = _likely(part, depth) if depth > 1 else None
        if stacks := _fitting(part, depth, among):
            stacks, confident = _weighed(part, stacks, depth, VERY_UNLIKELY, among)
            shown = stacks[0] & part.evidence.supported
            if confident or shown or part.luck(depth, among) <= WORTH_A_LOOK:
                return [Partial(tuple(part.claims), stack, confident) for stack in stacks]
            break
    return []


def _settled(hypothesis: Hypothesis, partials: list[Partial]) -> set[Quantity]:
    """The numbers that are right, or that have a cause to be trusted."""
    explained = {number for each in partials if each.confident for number in each.numbers}
    return explained | {*hypothesis.claims} - {*hypothesis.wrong}


def _is_beyond_luck(whole: Diagnosis) -> bool:
    """Whether the only doubt is which of its explanations is the true one."""
    most = len(whole.explanations[0])
    return (
        whole.hypothesis.is_unrounded
        and most < 3
        and whole.hypothesis.luck(most, _likely(whole.hypothesis, 2).union(*whole.explanations))
        < VERY_UNLIKELY
    )


def _likely(hypothesis: Hypothesis, depth: int) -> Stack:
    return LIKELY[depth] | hypothesis.evidence.supported


def _is_simpler(hypothesis: Hypothesis, partials: list[Partial], stack: Stack) -> bool:
    """Whether to prefer them to a doubtful stack that explains all the numbers."""
    return any(
        (each.confident and not each.stack <= stack)
        or ({*hypothesis.wrong} <= {*each.numbers} and len(each.stack) < len(stack))
        for each in partials
    )


def _fitting(hypothesis: Hypothesis, most: int, among: Stack | None = None) -> list[Stack]:
    try:
        return hypothesis.stacks(most, hypothesis.fits, among)
    except InputError:  # an extreme test size that this reading cannot split
        return []


def _stands_out(guess: Hypothesis, plain: Hypothesis) -> bool:
    """Whether the numbers show that this reading is the true one, whatever else went wrong."""
    if _is_old_iris(guess):
        telling = [each for each in plain.claims if guess.workings[each.dataset].setup.old_iris]
    else:
        telling = [each for each in plain.claims if each.k]
    if len(telling) < 2 or not {*telling} & {*plain.wrong}:
        return False
    try:
        return all(map(guess.fits, telling)) and len(guess.wrong) < len(plain.wrong)
    except InputError:
        return False
