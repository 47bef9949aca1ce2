"""Of all that the notebooks say about one number, the student's answer."""

from collections.abc import Callable, Iterable
from itertools import groupby

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import Claim
from nntui.marking.notebook.findings import Finding
from nntui.marking.notebook.vocabulary import ACCURACY, CONFORMAL, EXTRA, FALSE_P
from nntui.marking.submission import Doubt

MOST_CANDIDATES, MOST_COMPARED = 8, 200


def about(number: Quantity, findings: list[Finding]) -> list[Finding]:
    def k_of(finding: Finding) -> str | None:
        meaning = finding.meaning
        return None if meaning.quantity == FALSE_P else meaning.k or str(number.usual_k)

    k = number.k and str(number.k)
    return [each for each in findings if each.meaning.dataset == number.dataset and k_of(each) == k]


def is_further_k(number: Quantity) -> bool:
    return number.k not in (None, number.usual_k)


def _is_conformal_error(finding: Finding) -> bool:
    return finding.meaning.method == CONFORMAL and finding.meaning.quantity != FALSE_P


def is_main(finding: Finding) -> bool:
    """Whether nothing marks it as another method's, a library's or the training rows' result."""
    meaning = finding.meaning
    is_other = meaning.is_variant or meaning.is_library or finding.is_training_error
    return not is_other and not (meaning.is_error and _is_conformal_error(finding))


def main_results(number: Quantity, findings: list[Finding]) -> list[Finding]:
    """Another method's result, a further experiment's or a library's counts only if it is alone."""
    found = every = about(number, findings)
    has_own = any(each.in_output and not each.meaning.is_library for each in findings)
    has_false_p = any(each.meaning.quantity == FALSE_P for each in findings)
    usual_k = str(number.usual_k)
    has_usual_k = any(each.meaning.k == usual_k for each in found)
    # Each with whether what it sets aside is then no attempt at the number at all.
    asides: list[tuple[Callable[[Finding], bool], bool]] = [
        (lambda each: each.is_training_error, False),
        (lambda each: each.meaning.is_variant, is_further_k(number)),
        (_is_conformal_error, is_further_k(number) and has_false_p),
        (lambda each: each.meaning.is_library, is_further_k(number) and has_own),
        # A false p-value whose scores use another number of neighbours.
        (lambda each: has_usual_k and each.meaning.k not in ("", usual_k), False),
        (lambda each: each.meaning.part == EXTRA, False),
    ]
    for is_aside, is_no_attempt in asides:
        kept = [each for each in found if not is_aside(each)]
        found = kept if kept or is_no_attempt else found
    # Prose that only repeats an output which was set aside is about that output.
    if not any(each.in_output for each in found):
        outputs = [each for each in every if each.in_output]
        repeated = [e for e in outputs if _is_conformal_error(e) or e.is_training_error]
        if found and all(_is_among(each, repeated) for each in found[:MOST_COMPARED]):
            return repeated
    return found


def answer(found: list[Finding], findings: list[Finding], has_own_method: bool) -> Claim | Doubt:
    """`found` are the main results for a number, and `findings` those for all numbers."""
    if found[0].is_training_error:
        return Doubt("it seems to be measured on the training samples", distinct(found))
    if found[0].meaning.is_variant:
        return Doubt("it seems to come from a variant of the method", distinct(found))
    if _is_conformal_error(found[0]):
        return Doubt("it seems to be the conformal predictor's own error rate", distinct(found))
    if has_own_method and found[0].meaning.is_library and found[0].meaning.is_error:
        return Doubt("it seems to be a library's result, not the code's own", distinct(found))
    notebooks = [_settled([*each], findings) for _, each in groupby(found, lambda f: f.notebook)]
    claims = distinct([each for settled in notebooks for each in settled])
    if len(claims) == 1:
        return claims[0]
    who = "the notebooks give" if len(notebooks) > 1 else "the notebook gives"
    return Doubt(f"{who} several values", claims)


def _settled(found: list[Finding], findings: list[Finding]) -> list[Finding]:
    """Within one notebook, a final list picks among the outputs."""
    outputs = [each for each in found if each.in_output]
    final = [each for each in found if each.meaning.is_final]
    if len(distinct(final)) == 1 and _is_among(final[0], outputs):
        return [each for each in found if _is_among(each, final)]
    if not outputs:
        return found
    usual = [each for each in outputs if each.meaning.usual]
    if len(distinct(usual)) == 1 and (
        _is_among(outputs[0], usual) or _are_compared(outputs[0], usual[0])
    ):
        outputs = usual  # the rest are by other distances or measures
    # Prose that quotes another of the outputs compares the two, and gives no second answer.
    others = [each for each in findings if each.in_output]
    prose = [each for each in found if not each.in_output][-MOST_COMPARED:]
    return outputs + [
        each
        for each in prose
        if each.meaning.is_final or _is_among(each, outputs) or not _is_among(each, others)
    ]


def _are_compared(one: Finding, other: Finding) -> bool:
    """Whether they share a line of output or a table, or one `print` in a loop gave both."""
    is_together = one.origins and one.printed_by == other.printed_by
    return one.claim.source == other.claim.source or bool(
        is_together and one.claim.cell == other.claim.cell
    )


def rate_of(finding: Finding) -> Claim:
    return finding.claim.complement() if finding.meaning.quantity == ACCURACY else finding.claim


def _is_among(finding: Finding, others: list[Finding]) -> bool:
    return any(map(rate_of(finding).same_as, map(rate_of, others[-MOST_COMPARED:])))


def distinct(findings: Iterable[Finding]) -> tuple[Claim, ...]:
    """One claim for each value: the form with the most digits, and then an output's."""
    found = [*findings]
    rates = [each for each in found if each.meaning.quantity != ACCURACY]
    # An accuracy stands in only where no error rate is stated as firmly.
    firmest = max((each.in_output for each in rates), default=-1)
    accuracies = [e for e in found if e.meaning.quantity == ACCURACY and e.in_output > firmest]
    claims: list[Claim] = []
    for each in sorted(rates + accuracies, key=lambda each: (each.claim.unit, not each.in_output)):
        if len(claims) < MOST_CANDIDATES and not any(map(rate_of(each).same_as, claims)):
            claims.append(rate_of(each))
    return tuple(claims)
