"""A verdict on each number of a submission, and the mark that they earn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from nntui.assignment.quantities import NUMBERS, Quantity, mark_for
from nntui.assignment.setups import Setup, Stated
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.differences import Differences
from nntui.diagnosis.mistakes import Mistake, Stack, in_order
from nntui.diagnosis.search import Diagnosis, Hypothesis, diagnose
from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.marking.submission import Doubt, Submission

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

    def having(self, *verdicts: Verdict) -> list[Quantity]:
        return [number for number, each in self.numbers.items() if each.verdict in verdicts]

    @property
    def asked(self) -> list[Quantity]:
        """The numbers of the option that the student took; of both, if they tried both."""
        tried = {number.k for number in self.having("correct", "wrong", "unclear")} - {1}
        return [number for number in self.numbers if number.k in {1, *(tried or {None})}]

    @property
    def suggested_mark(self) -> float | None:
        return None if self.having("unclear") else mark_for(self.having("correct"))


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
        diagnosis = diagnose(claims, splits)
        numbers = {
            number: _judge(number, submission, diagnosis.hypothesis)
            for number in dict.fromkeys([*NUMBERS, *submission.claims])
        }
        examples = _examples(diagnosis)
    except InputError as error:
        return _unreadable(Submission(submission.id, problem=str(error)))
    hypothesis, guessed, explanations, confident = diagnosis
    setups = {name: working.setup for name, working in hypothesis.workings.items()}
    return Marked(submission, numbers, setups, guessed, explanations, confident, examples)


def _unreadable(submission: Submission) -> Marked:
    return Marked(
        submission, dict.fromkeys(NUMBERS, Judgement("unclear")), {}, False, [], False, {}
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
