"""Checks on our own tracing. They can make a number `unclear`, and nothing else."""

from functools import cache

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.diagnosis.mistakes import NO_MISTAKES
from nntui.diagnosis.program import Span
from nntui.diagnosis.working import Working
from nntui.marking.notebook.findings import Finding
from nntui.marking.submission import Doubt, Submission


def doubt_tracing(submission: Submission, findings: list[Finding]) -> None:
    unsplit = {each.claim.source for each in findings if each.avoids_split}
    by_place = {each.claim.source for each in findings if each.is_by_place}
    ours = {
        name: Working(submission.assignment.datasets[name], split.setups()[0])
        for name, split in submission.splits.items()
        if isinstance(split, Stated)
    }
    numbers = [each for each in submission.assignment.numbers if each.dataset in ours]
    claims = {n: claim for n in numbers if isinstance(claim := submission.claims.get(n), Claim)}

    def span(number: Quantity) -> Span:
        working = ours[number.dataset]
        return working.errors(NO_MISTAKES, number.k) if number.k else working.false_p(NO_MISTAKES)

    @cache
    def sizes(dataset: str) -> tuple[int, int]:
        rows = ours[dataset].setup.split(ours[dataset].dataset)
        return len(rows.test), len(rows.train)

    def is_misplaced(number: Quantity, claim: Claim) -> bool:
        """An error rate is a whole count of the test samples, and a false p-value hardly ever."""
        is_count = bool(claim.numerators(sizes(number.dataset)[0]))
        if is_count == bool(number.k) or claim.agrees(span(number)):
            return False
        # Dividing by the size of another part is a mistake that students do make.
        is_share = any(claim.numerators(size) for name in ours for size in sizes(name))
        if number.k and not is_share:  # such as the rate so far, part way through
            return True
        return any(claim.verdict(other, span(other)) == "correct" for other in numbers)

    # If one number cannot be what its place says, those printed with it may have moved too.
    mixed = {c.cell for n, c in claims.items() if c.source in by_place and is_misplaced(n, c)}
    for number, claim in claims.items():
        if claim.source in by_place and claim.cell in mixed:
            submission.claims[number] = Doubt("no label says which number it is", (claim,))
        elif claim.source in unsplit and not claim.agrees(span(number)):
            submission.claims[number] = Doubt(
                "it differs, but its split may be hand-made", (claim,)
            )
