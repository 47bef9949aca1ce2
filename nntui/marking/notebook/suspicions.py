"""Checks on our own tracing. They can make a number `unclear`, and nothing else."""

import re

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import Claim, parse_claim
from nntui.marking.notebook.attempts import sign_of
from nntui.marking.notebook.choice import about, is_further_k, rate_of
from nntui.marking.notebook.expected import Expected
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.vocabulary import Meaning
from nntui.marking.submission import Doubt, Submission

_DECIMAL = re.compile(r"(?<![\d.])0\.\d{4,20}(?![\de%])")


def doubt_tracing(
    submission: Submission, expected: Expected, findings: list[Finding], readers: list[Reader]
) -> None:
    unsplit = {each.claim.source for each in findings if each.avoids_split}
    split_data = {each.datasets for reader in readers for each in reader.tracer.origins}
    borrowing = {name for name in expected.datasets if all(e and name not in e for e in split_data)}
    by_place = {each.claim.source for each in findings if each.is_by_place}
    numbers, agrees, is_right = expected.numbers, expected.agrees, expected.is_right
    claims = {n: claim for n in numbers if isinstance(claim := submission.claims.get(n), Claim)}

    def is_misplaced(number: Quantity, claim: Claim) -> bool:
        """An error rate is a whole count of the test samples, and a false p-value hardly ever."""
        if agrees(claim, number) or expected.is_count(claim, number.dataset) == bool(number.k):
            return False
        # Dividing by the size of another part is a mistake that students do make.
        sizes = (size for name in expected.datasets for size in expected.sizes(name))
        if number.k and not any(map(claim.numerators, sizes)):  # such as the rate part way through
            return True
        return any(is_right(claim, other) for other in numbers)

    def may_be(other: Quantity, number: Quantity, claim: Claim) -> bool:
        """Whether the claim that we took for `number` may really be `other`."""
        if theirs := claims.get(other):  # the two may have changed places
            pairs = (claim, number, other), (theirs, other, number)
            return claim.cell == theirs.cell and all(
                not agrees(each, old) and is_right(each, new) for each, old, new in pairs
            )
        is_wrong = not agrees(claim, number)
        # Hardly anyone reports a further K without the usual one.
        if is_further_k(number) and other == number._replace(k=number.usual_k):
            return is_wrong or is_right(claim, other)
        return is_wrong and is_right(claim, other) and bool(sign_of(other, readers))

    def mistaken_for(number: Quantity, claim: Claim) -> Quantity | None:
        labels = [each.label for each in about(number, findings) if rate_of(each).same_as(claim)]
        for other in numbers:
            if (
                other != number
                and not any(_tells_apart(each, number, other) for each in labels)
                and may_be(other, number, claim)
                and (is_further_k(number) or not other.k or expected.is_count(claim, other.dataset))
            ):
                return other
        return None

    def right_beside(number: Quantity, claim: Claim) -> Claim | None:
        """Another number on its line may be the result, and this one a timing or a count."""
        if agrees(claim, number) or (number.k and expected.is_count(claim, number.dataset)):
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
        elif (claim.source in unsplit or number.dataset in borrowing) and not agrees(claim, number):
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


def doubt_unparsed(submission: Submission, expected: Expected, readers: list[Reader]) -> None:
    """A cell that cannot be read may change the data, the split or what a number means."""
    unparsed = [reader.place(cell.number) for reader in readers for cell in reader.unparsed]
    for number, claim in submission.claims.items() if unparsed else ():
        if isinstance(claim, Claim) and not (
            number in expected.numbers and expected.is_right(claim, number)
        ):
            reason = f"{unparsed[0]} cannot be read, and may bear on it"
            submission.claims[number] = Doubt(reason, (claim,))


def _tells_apart(label: Meaning, number: Quantity, other: Quantity) -> bool:
    return bool(
        (label.dataset and number.dataset != other.dataset)
        or (label.k and number.k != other.k)
        or (label.quantity and bool(number.k) != bool(other.k))
    )
