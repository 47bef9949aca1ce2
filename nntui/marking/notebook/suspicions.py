"""Checks on our own tracing. They can make a number `unclear`, and nothing else."""

import re
from functools import cache

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim, parse_claim
from nntui.diagnosis.mistakes import NO_MISTAKES
from nntui.diagnosis.program import Span
from nntui.diagnosis.working import Working
from nntui.marking.notebook.attempts import sign_of
from nntui.marking.notebook.choice import about, is_further_k, rate_of
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.vocabulary import Meaning
from nntui.marking.submission import Doubt, Submission

_DECIMAL = re.compile(r"(?<![\d.])0\.\d{4,20}(?![\de%])")


def doubt_tracing(submission: Submission, findings: list[Finding], readers: list[Reader]) -> None:
    unsplit = {each.claim.source for each in findings if each.avoids_split}
    by_place = {each.claim.source for each in findings if each.is_by_place}
    ours = {
        name: Working(submission.assignment.datasets[name], split.setups()[0])
        for name, split in submission.splits.items()
        if isinstance(split, Stated)
    }
    numbers = [each for each in submission.assignment.numbers if each.dataset in ours]
    claims = {n: claim for n in numbers if isinstance(claim := submission.claims.get(n), Claim)}

    @cache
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
        return any(is_right(claim, other) for other in numbers)

    def is_right(claim: Claim, number: Quantity) -> bool:
        return claim.verdict(number, span(number)) == "correct"

    def may_be(other: Quantity, number: Quantity, claim: Claim) -> bool:
        """Whether the claim that we took for `number` may really be `other`."""
        if theirs := claims.get(other):  # the two may have changed places
            pairs = (claim, number, other), (theirs, other, number)
            return claim.cell == theirs.cell and all(
                not each.agrees(span(old)) and is_right(each, new) for each, old, new in pairs
            )
        is_wrong = not claim.agrees(span(number))
        # Hardly anyone reports a further K without the usual one.
        if is_further_k(number) and other == number._replace(k=number.usual_k):
            return is_wrong or is_right(claim, other)
        return is_wrong and is_right(claim, other) and bool(sign_of(other, readers))

    def mistaken_for(number: Quantity, claim: Claim) -> Quantity | None:
        labels = [each.label for each in about(number, findings) if rate_of(each).same_as(claim)]
        for other in numbers:
            if other != number and not any(_tells_apart(each, number, other) for each in labels):
                is_possible = (
                    is_further_k(number) or not other.k or claim.numerators(sizes(other.dataset)[0])
                )
                if is_possible and may_be(other, number, claim):
                    return other
        return None

    def right_beside(number: Quantity, claim: Claim) -> Claim | None:
        """Another number on its line may be the result, and this one a timing or a count."""
        if claim.agrees(span(number)) or (number.k and claim.numerators(sizes(number.dataset)[0])):
            return None
        cells = (c for each in readers for c in each.cells if (each.name, c.number) == claim.cell)
        lines = (line.text for cell in cells for line in cell.lines if claim.text in line.text)
        others = (parse_claim(text) for line in lines for text in _DECIMAL.findall(line))
        found = next((each for each in others if is_right(each, number)), None)
        return found and found._replace(source=claim.source, cell=claim.cell)

    # If one number cannot be what its place says, those printed with it may have moved too.
    mixed = {c.cell for n, c in claims.items() if c.source in by_place and is_misplaced(n, c)}
    for number, claim in claims.items():
        if claim.source in by_place and claim.cell in mixed:
            submission.claims[number] = Doubt("no label says which number it is", (claim,))
        elif claim.source in unsplit and not claim.agrees(span(number)):
            submission.claims[number] = Doubt(
                "it differs, but its split may be hand-made", (claim,)
            )
        elif beside := right_beside(number, claim):
            submission.claims[number] = Doubt(
                "its line also holds the right value", (beside, claim)
            )
        elif other := mistaken_for(number, claim):
            submission.claims[number] = Doubt(
                f"no label says that it is not the {other.title}", (claim,)
            )
            submission.claims.setdefault(
                other, Doubt(f"it may be what was read as the {number.title}", (claim,))
            )


def _tells_apart(label: Meaning, number: Quantity, other: Quantity) -> bool:
    return bool(
        (label.dataset and number.dataset != other.dataset)
        or (label.k and number.k != other.k)
        or (label.quantity and bool(number.k) != bool(other.k))
    )
