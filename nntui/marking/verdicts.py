"""A verdict on each number of a submission, and the mark that they earn."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Setup, Stated
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.differences import Differences
from nntui.diagnosis.evidence import Evidence
from nntui.diagnosis.hypothesis import Hypothesis
from nntui.diagnosis.mistakes import Stack, in_order
from nntui.diagnosis.search import Partial, diagnose
from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.marking.submission import LIBRARY_ONLY, Doubt, Submission

Verdict = Literal["correct", "wrong", "missing", "unclear"]


class Judgement(NamedTuple):
    verdict: Verdict
    claim: Claim | None = None
    expected: Share | None = None
    remark: str = ""
    candidates: tuple[Claim, ...] = ()


class Example(NamedTuple):
    """A test sample at which a mistake shows."""

    dataset: str
    sample: int  # from 0
    command: str


@dataclass(frozen=True)
class Marked:
    submission: Submission
    numbers: dict[Quantity, Judgement]
    setups: dict[str, Setup]
    guessed: bool
    explanations: list[Stack]
    confident: bool
    examples: dict[Mistake, Example]  # for the causes
    partial_explanations: list[Partial] = field(default_factory=list)  # likeliest first

    def having(self, *verdicts: Verdict) -> list[Quantity]:
        return [number for number, each in self.numbers.items() if each.verdict in verdicts]

    @property
    def asked(self) -> list[Quantity]:
        return self.submission.assignment.asked(self.having("correct", "wrong", "unclear"))

    @property
    def causes(self) -> list[Partial]:
        """What feedback names: the likeliest explanation, or else the likeliest of each part."""
        if self.explanations:
            judged = tuple(self.having("correct", "wrong"))
            return [Partial(judged, self.explanations[0], self.confident)]
        causes, left = [], {*self.having("wrong")}
        for each in self.partial_explanations:
            wrong = {*each.numbers} & {*self.having("wrong")}
            if wrong and wrong <= left:
                causes.append(each)
                left -= {*each.numbers}
        return causes

    @property
    def mistakes(self) -> list[Mistake]:
        """Those of the causes."""
        return in_order({mistake for cause in self.causes for mistake in cause.stack})

    @property
    def withheld(self) -> bool:
        return any(flag.withholds for flag in self.submission.flags)

    def undecided(self, refused: Collection[Quantity] = ()) -> list[Quantity]:
        """The unclear numbers, unless the mark is the same whichever way they go."""
        correct, unclear = (
            [number for number in self.having(verdict) if number not in refused]
            for verdict in ("correct", "unclear")
        )
        mark_for = self.submission.assignment.mark_for
        return unclear if mark_for([*correct, *unclear]) > mark_for(correct) else []

    @property
    def suggested_mark(self) -> float | None:
        assignment, flags = self.submission.assignment, self.submission.flags
        if self.undecided() or self.withheld:
            return None
        mark = assignment.mark_for(self.having("correct"))
        capped = any(flag.name == LIBRARY_ONLY for flag in flags)
        return min(mark, assignment.cap(LIBRARY_ONLY)) if capped else mark


def mark(submission: Submission) -> Marked:
    if submission.problem:
        return _unreadable(submission)
    splits = {name: each for name, each in submission.splits.items() if isinstance(each, Stated)}
    claims = {
        number: claim
        for number, claim in submission.claims.items()
        if isinstance(claim, Claim) and number.dataset in splits
    }
    cells = [cell for notebook in submission.notebooks.values() for cell in notebook]
    evidence = Evidence([cell.code for cell in cells])
    try:
        hypothesis, guessed, explanations, confident, partials = diagnose(
            claims, splits, submission.assignment.datasets, evidence
        )
        numbers = {
            number: _judge(number, submission, hypothesis)
            for number in dict.fromkeys([*submission.assignment.numbers, *submission.claims])
        }
        setups = {name: working.setup for name, working in hypothesis.workings.items()}
        marked = Marked(submission, numbers, setups, guessed, explanations, confident, {}, partials)
        return replace(marked, examples=_examples(hypothesis, marked.causes))
    except InputError as error:
        return _unreadable(replace(submission, problem=str(error)))


def _unreadable(submission: Submission) -> Marked:
    return Marked(
        submission,
        dict.fromkeys(submission.assignment.numbers, Judgement("unclear")),
        {},
        False,
        [],
        False,
        {},
    )


def _judge(number: Quantity, submission: Submission, hypothesis: Hypothesis) -> Judgement:
    claim, split = submission.claims.get(number), submission.splits.get(number.dataset)
    span = hypothesis.span(number) if isinstance(split, Stated) else None
    expected = span.share if span else None
    if claim is None:
        return Judgement("missing", expected=expected)
    if isinstance(claim, Doubt):
        return Judgement("unclear", None, expected, claim.reason, claim.candidates)
    if span is None:
        reason = split.reason if isinstance(split, Doubt) else "no seed was given"
        return Judgement("unclear", claim, remark=reason)
    if (verdict := claim.verdict(number, span)) == "wrong":
        if claim.is_typed:  # prose is too easily misread for that to stand unseen
            return Judgement("unclear", claim, expected, "it differs, but no output backs it")
        return Judgement("wrong", claim, expected)
    if verdict == "unclear":
        return Judgement("unclear", claim, expected, "it agrees, but has too few digits to tell")
    if span.exact in claim.numerators(span.whole):
        return Judgement("correct", claim, expected)
    tie = "breaks a tie between neighbours or votes" if number.k else "rounds tied scores"
    return Judgement(
        "correct", claim, expected, f"a correct program that {tie} differently gets it"
    )


def _examples(hypothesis: Hypothesis, causes: list[Partial]) -> dict[Mistake, Example]:
    examples: dict[Mistake, Example] = {}
    for mistake, numbers in ((m, each.numbers) for each in causes for m in in_order(each.stack)):
        spoilt = (
            number.dataset
            for number in hypothesis.wrong
            if number in numbers and mistake in hypothesis.suspects(number)
        )
        for name in dict.fromkeys(spoilt):
            working = hypothesis.workings[name]
            if samples := Differences(working, frozenset([mistake])).in_results:
                request = working.setup.request(working.dataset)
                command = request.command("--sample", str(samples[0] + 1))
                examples.setdefault(mistake, Example(name, samples[0], command))
                break
    return examples
