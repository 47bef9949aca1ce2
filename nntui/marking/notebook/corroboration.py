"""The last resort for a number that labels and code leave open: its digits show what it is.

It can only find a number correct, and only if no other number could be a wrong answer in its place.
"""

from functools import cached_property

from nntui.assignment.quantities import Quantity
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.marking.notebook.attempts import sign_of
from nntui.marking.notebook.choice import (
    MOST_COMPARED,
    distinct,
    is_further_k,
    is_main,
    main_results,
    rate_of,
)
from nntui.marking.notebook.expected import Expected
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.spelling import plain
from nntui.marking.notebook.splits import Splits
from nntui.marking.notebook.values import ANY_K
from nntui.marking.notebook.vocabulary import CONFORMAL, OTHER, values_of, words_in
from nntui.marking.submission import Doubt, Submission


def corroborate(
    submission: Submission,
    expected: Expected,
    splits: list[Splits],
    findings: list[Finding],
    readers: list[Reader],
) -> None:
    loose = [each for reader in readers for each in (*reader.unlabelled, *reader.in_passing)]
    everything = sorted([*findings, *loose], key=lambda each: (each.notebook, each.position))
    if not any(reader.has_own_method for reader in readers) or len(everything) > MOST_COMPARED:
        return
    datasets = [
        _Candidates(each, split, submission, expected, everything, readers)
        for each in splits
        if isinstance(split := submission.splits[each.dataset], Stated)
    ]
    taken: list[Claim] = []
    # Twice, since a K that is found for one data set vouches for that K on the others.
    for each in datasets * 2:
        for number in each.numbers:
            if quoted := each.quoted(number):
                submission.claims[number] = quoted
                submission.notes.append(
                    f"Of several values for the {number.title}, the text after them quotes only "
                    f"the one in {quoted.source}."
                )
            elif (
                _is_open(number, submission, taken)
                and (claim := each.error_rate(number) if number.k else each.false_p())
                and claim != submission.claims.get(number)
            ):
                submission.claims[number] = claim
                taken.append(claim)
                submission.notes.append(
                    f"No label says which number is the {number.title}. The one in "
                    f"{claim.source} agrees with ours, and no other could be a wrong one."
                )


def _is_open(number: Quantity, submission: Submission, taken: list[Claim]) -> bool:
    """Whether it has no claim, or one from prose that has turned out to be another result."""
    claim = submission.claims.get(number)
    others = [each for other, each in submission.claims.items() if other.dataset != number.dataset]
    return not isinstance(claim, Claim) or (claim in taken and claim in others)


class _Candidates:
    """The numbers that may be results on one data set's split."""

    def __init__(
        self,
        splits: Splits,
        split: Stated,
        submission: Submission,
        expected: Expected,
        findings: list[Finding],
        readers: list[Reader],
    ) -> None:
        assignment, dataset = submission.assignment, splits.dataset
        self.numbers = [each for each in assignment.numbers if each.dataset == dataset]
        self._claims, self._readers = submission.claims, readers
        self._expected = expected
        self._dataset, self._split, self._all = dataset, split, findings
        self._splits = splits

    @cached_property
    def _findings(self) -> list[Finding]:
        return [
            each
            for each in map(self._without_carried_label, filter(is_main, self._all))
            if each.meaning.dataset in ("", self._dataset)
            if self._splits.is_behind(self._split, each)
        ]

    def _without_carried_label(self, finding: Finding) -> Finding:
        """Prose that never names this data set may call it something else, after naming another."""
        if finding.in_output or finding.meaning.dataset in ("", self._dataset, OTHER):
            return finding
        cells = ((each.name, cell) for each in self._readers for cell in each.cells)
        cell = next(cell for name, cell in cells if (name, cell.number) == finding.claim.cell)
        words = words_in(plain(" ".join(line.text for line in cell.lines)))
        if not cell.is_code and self._dataset not in values_of(words, "dataset"):
            return finding._replace(meaning=finding.meaning._replace(dataset=""))
        return finding

    def quoted(self, number: Quantity) -> Claim | None:
        """Of several outputs, the only one that the prose after them repeats, if it is right."""
        doubt, found = self._claims.get(number), main_results(number, self._findings)
        outputs = [each for each in found if each.in_output]
        if not isinstance(doubt, Doubt) or len(doubt.candidates) < 2 or not outputs:
            return None
        last = outputs[-1]
        prose = [
            each
            for each in self._all
            if not each.in_output and each.notebook == last.notebook
            if each.position > last.position
        ]
        said = [c for c in doubt.candidates if any(map(c.same_as, map(rate_of, prose)))]
        is_settled = len(said) == 1 and len(distinct(outputs)) == len(doubt.candidates)
        is_alone = all(each.notebook == last.notebook for each in found)
        return (
            said[0]
            if is_settled and is_alone and self._expected.is_right(said[0], number)
            else None
        )

    def false_p(self) -> Claim | None:
        number = self._number(None)
        found = [each for each in self._findings if not each.meaning.is_error]
        if all(_is_luck(each.claim) for each in found) or not sign_of(number, self._readers):
            return None
        span = self._expected.span(number)
        others = [c for n, c in self._claims.items() if n.dataset != number.dataset]
        rivals = [each for each in found if each.is_false_p and each.meaning.dataset]
        if not all(each.claim.agrees(span) or each.claim in others for each in rivals):
            return None
        ranks = self._expected.sizes(self._dataset)[1] + 1
        for each in sorted(found, key=lambda each: not each.in_output):
            is_one_p_value = each.claim.numerators(ranks)
            if self._shows(each, number) and not is_one_p_value and not _is_luck(each.claim):
                return each.claim
        return None

    def error_rate(self, number: Quantity) -> Claim | None:
        found = self._candidates(number)
        with_k = [each for each in found if each.meaning.k == str(number.k)]
        without_k = [each for each in found if each not in with_k]
        if not with_k and len(without_k) <= is_further_k(number):
            return None
        span, usual = self._expected.span(number), self._expected.span(self._number(number.usual_k))
        spans = [self._expected.span(each) for each in self.numbers if each.k]
        # Any number that is not accounted for may be the student's answer, and wrong.
        if not all(rate_of(each).agrees(span) for each in with_k) or not all(
            any(map(rate_of(each).agrees, spans)) for each in without_k
        ):
            return None
        right = [each for each in with_k + without_k if self._shows(each, number)]
        if not right or (right[0] not in with_k and not rate_of(without_k[0]).agrees(usual)):
            return None
        if right[0] in with_k or not is_further_k(number):
            return rate_of(right[0])
        later = [each for each in right if each.position > without_k[0].position]
        if later and rate_of(later[0]).agrees(usual):  # it may be the usual K's, repeated
            is_used = any(n.k == number.k and isinstance(c, Claim) for n, c in self._claims.items())
            later = [each for each in later if is_used and _is_beside(each, without_k[0])]
        return rate_of(later[0]) if later and sign_of(number, self._readers) else None

    def _candidates(self, number: Quantity) -> list[Finding]:
        """Those that are labelled as this error rate, or are a whole count of the test samples."""
        found = [
            each
            for each in self._findings
            if each.meaning.k in ("", ANY_K, str(number.k)) and not each.is_false_p
            if (each.meaning.dataset and each.meaning.is_error)
            or self._expected.is_count(each.claim, self._dataset)
        ]
        if any(each.in_output for each in found):  # then prose counts only as a labelled rival
            found = [e for e in found if e.in_output or (e.meaning.dataset and e.meaning.is_error)]
        return [  # without an accuracy that stands beside its error rate
            each
            for each in found
            if each.meaning.quantity
            or each.claim.value <= 0.5
            or not any(each.claim.complement().same_as(other.claim) for other in found)
        ]

    def _number(self, k: int | None) -> Quantity:
        return self.numbers[0]._replace(k=k)

    def _shows(self, finding: Finding, number: Quantity) -> bool:
        """Whether it is right, and neither a setting, another data set's nor a library's."""
        claim = rate_of(finding)
        if number.k and finding.meaning.method == CONFORMAL:
            return False
        if finding.computed_on not in ("", number.dataset):
            return False
        if not finding.origins and any(each.tracer.library_uses for each in self._readers):
            return False
        is_round = round(claim.value, 2) == round(claim.value, 9)
        is_placed = finding.meaning.dataset and (finding.origins or finding.meaning.quantity)
        return self._expected.is_right(claim, number) and bool(is_placed or not is_round)


def _is_luck(claim: Claim) -> bool:
    """With under three significant digits, a number may agree with a false p-value by chance."""
    return claim.unit > claim.value / 100


def _is_beside(finding: Finding, other: Finding) -> bool:
    """In one cell and in one form, as a pair of results is printed."""
    return (finding.claim.cell, finding.claim.text) == (other.claim.cell, other.claim.text)
