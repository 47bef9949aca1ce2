"""A verdict on each number of a submission, and the mark that they earn."""

from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Setup, Stated
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.differences import Differences
from nntui.diagnosis.mistakes import Mistake, Stack, in_order
from nntui.diagnosis.search import Diagnosis, Hypothesis, Partial, diagnose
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
    examples: dict[Mistake, Example]  # for the likeliest explanation
    partial_explanations: list[Partial] = field(default_factory=list)  # likeliest first

    def having(self, *verdicts: Verdict) -> list[Quantity]:
        return [number for number, each in self.numbers.items() if each.verdict in verdicts]

    @property
    def asked(self) -> list[Quantity]:
        return self.submission.assignment.asked(self.having("correct", "wrong", "unclear"))

    @property
    def suggested_mark(self) -> float | None:
        assignment, flags = self.submission.assignment, self.submission.flags
        if self.having("unclear") or any(flag.withholds for flag in flags):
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
    try:
        diagnosis = diagnose(claims, splits, submission.assignment.datasets)
        numbers = {
            number: _judge(number, submission, diagnosis.hypothesis)
            for number in dict.fromkeys([*submission.assignment.numbers, *submission.claims])
        }
        examples = _examples(diagnosis)
    except InputError as error:
        return _unreadable(replace(submission, problem=str(error)))
    hypothesis, guessed, explanations, confident = diagnosis
    setups = {name: working.setup for name, working in hypothesis.workings.items()}
    return Marked(submission, numbers, setups, guessed, explanations, confident, examples)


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
        return Judgement("wrong", claim, expected)
    if verdict == "unclear":
        return Judgement("unclear", claim, expected, "it agrees, but has too few digits to tell")
    if span.exact in claim.numerators(span.whole):
        return Judgement("correct", claim, expected)
    tie = "breaks a tie between neighbours or votes" if number.k else "rounds tied scores"
    return Judgement(
        "correct", claim, expected, f"a correct program that {tie} differently gets it"
    )


def _examples(diagnosis: Diagnosis) -> dict[Mistake, Example]:
    hypothesis, examples = diagnosis.hypothesis, {}
    for mistake in in_order(diagnosis.explanations[0]) if diagnosis.explanations else ():
        spoilt = (
            number.dataset for number in hypothesis.wrong if mistake in hypothesis.suspects(number)
        )
        for name in dict.fromkeys(spoilt):
            working = hypothesis.workings[name]
            if samples := Differences(working, frozenset([mistake])).in_results:
                request = working.setup.request(working.dataset)
                command = request.command("--sample", str(samples[0] + 1))
                examples[mistake] = Example(name, samples[0], command)
                break
    return examples
