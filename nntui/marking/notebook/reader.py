"""Notebooks as a submission: one split for each data set, and one claim for each number."""

import re
from contextlib import suppress

from nntui.assignment.quantities import Quantity
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.errors import InputError
from nntui.marking.cells import Cell
from nntui.marking.notebook.attempts import sign_of, spare_outputs
from nntui.marking.notebook.choice import MOST_COMPARED, about, answer, distinct, main_results
from nntui.marking.notebook.corroboration import corroborate
from nntui.marking.notebook.expected import Expected
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.flags import add_flags
from nntui.marking.notebook.hidden_seeds import find_birthday
from nntui.marking.notebook.splits import Splits
from nntui.marking.notebook.suspicions import doubt_tracing, doubt_unparsed
from nntui.marking.notebook.values import ANY_K
from nntui.marking.notebook.vocabulary import ACCURACY, Meaning, words_of
from nntui.marking.submission import Doubt, Submission

_SPLITTING = re.compile(r"(?i)train_test_split\(|random_state|seed|birth")


def submission_from(
    id: str, notebooks: dict[str, list[Cell]], assignment: Assignment
) -> Submission:
    """`notebooks` are all of one student's, by file name."""
    submission = Submission(id, assignment=assignment, notebooks=notebooks)
    try:
        with words_of(assignment):
            is_alone = len(notebooks) == 1
            readers = [Reader(*each, assignment, is_alone) for each in notebooks.items()]
            _read(submission, readers)
    except RecursionError:
        submission.problem = "its code is nested too deeply to follow"
    return submission


def _read(submission: Submission, readers: list[Reader]) -> None:
    numbers = submission.assignment.numbers
    findings = _relabelled(submission, [each for reader in readers for each in reader.findings])
    splits = [Splits(each, submission.assignment) for each in submission.assignment.datasets]
    for each in splits:
        _read_dataset(each, submission, findings, readers)
    with suppress(InputError):
        find_birthday(submission)
    expected = Expected(submission.assignment, submission.splits)
    with suppress(InputError):  # a split too small to work on, which marking reports
        doubt_tracing(submission, expected, findings, readers)
        corroborate(submission, expected, splits, findings, readers)
    submission.claims = {
        number: claim
        for number in numbers
        if (claim := submission.claims.get(number) or _overlooked(number, submission, readers))
    }
    add_flags(submission, expected, readers)
    claims = {n: submission.claims.get(n) or _attempted(n, submission, readers) for n in numbers}
    submission.claims = {n: claim for n, claim in claims.items() if claim}
    with suppress(InputError):
        doubt_unparsed(submission, expected, readers)


def _attempted(number: Quantity, submission: Submission, readers: list[Reader]) -> Doubt | None:
    """The last resort, for a result that could earn marks: any sign of it rules out `missing`."""
    assignment = submission.assignment
    read = [n for n, claim in submission.claims.items() if isinstance(claim, Claim)]
    taken = [each.claim for reader in readers for each in reader.findings][-MOST_COMPARED:]
    unexplained = distinct(
        each
        for reader in readers
        for each in reader.unlabelled[-MOST_COMPARED:]
        if each.in_output and each.meaning.dataset in ("", number.dataset)
        if not _is_taken(each.claim, taken)
    )
    rivals = {k for group in assignment.alternatives if number.k in group for k in group}
    has_rival = any(each.k in rivals - {number.k} for each in read)
    if (unexplained or not has_rival) and (place := sign_of(number, readers)):
        return Doubt(f"it was not found, but {place} seems to attempt it", unexplained)
    if unexplained and number in assignment.asked(submission.claims):
        return Doubt("it may be a number with no known label", unexplained)
    if spare := distinct(spare_outputs(number, readers, has_rival)):
        return Doubt("it may be an error rate whose K is not stated", spare)
    return None


def _relabelled(submission: Submission, findings: list[Finding]) -> list[Finding]:
    """A label was pasted if its data set has another result, and that of the code has none."""
    moved: dict[Finding, Meaning] = {}
    for number in submission.assignment.numbers:
        found = about(number, findings)
        for dataset in sorted({each.computed_on for each in found} - {"", number.dataset}):
            pasted = [each for each in found if each.computed_on == dataset]
            theirs = about(number._replace(dataset=dataset), findings)
            if any(each.computed_on == number.dataset for each in found) and not any(
                each.in_output for each in theirs
            ):
                moved |= {each: each.meaning._replace(dataset=dataset) for each in pasted}
                submission.notes.append(
                    f"The {number.what} in {pasted[0].claim.source} is labelled {number.dataset}, "
                    f"but the code computes it on {dataset}, so it is read as that."
                )
    return [each._replace(meaning=moved.get(each, each.meaning)) for each in findings]


def _read_dataset(
    splits: Splits, submission: Submission, findings: list[Finding], readers: list[Reader]
) -> None:
    assignment, dataset = submission.assignment, splits.dataset
    results = {n: main_results(n, findings) for n in assignment.numbers if n.dataset == dataset}
    split = splits.main(
        [each for found in results.values() for each in found],
        [origin for reader in readers for origin in reader.tracer.origins],
    )
    for reader in readers:
        for cell in reader.unparsed:
            if any(map(_SPLITTING.search, cell.code)) and not _was_refused(cell):
                split = Doubt(f"{reader.place(cell.number)} may set the split, and cannot be read")
    submission.splits[dataset] = split
    has_own_method = any(reader.has_own_method for reader in readers)
    for number, found in results.items():
        own = [each for each in found if each.computed_on in ("", dataset)]
        on_split = [e for e in own if not isinstance(split, Stated) or splits.is_behind(split, e)]
        if on_split:
            submission.claims[number] = answer(on_split, findings, has_own_method)
        elif found:
            why = "another split than the rest" if own else f"{found[0].computed_on}, not {dataset}"
            submission.claims[number] = Doubt(f"it comes from {why}", distinct(found))


def _was_refused(cell: Cell) -> bool:
    """Whether the student's Python could not read it either, so that none of it ran."""
    return any(re.match(r"(?:Syntax|Indentation|Tab)Error", line) for line in cell.errors)


def _overlooked(number: Quantity, submission: Submission, readers: list[Reader]) -> Doubt | None:
    """A number that may be there, though it was not found, is left to the marker."""
    findings = [each for reader in readers for each in reader.findings]
    named = [each.claim for each in findings if each.meaning.dataset][-MOST_COMPARED:]
    nameless = distinct(main_results(number._replace(dataset=""), findings))
    if loose := [claim for claim in nameless if not _is_taken(claim, named)]:
        return Doubt("the notebook does not say which data set this is for", (*loose,))
    for other, claim in submission.claims.items():
        if other.k == number.k and isinstance(claim, Doubt) and len(claim.candidates) > 1:
            return Doubt(f"it may stand under the label of {other.dataset}", claim.candidates)
    is_due = number in submission.assignment.asked(submission.claims)
    for other, claim in submission.claims.items() if is_due else ():
        is_sibling = other.dataset == number.dataset and other.k and number.k
        if is_sibling and isinstance(claim, Doubt) and len(claim.candidates) > 1:
            return Doubt(f"it may be one of the values for K = {other.k}", claim.candidates)
    taken = [each.claim for each in findings[-MOST_COMPARED:]]
    found = [
        each
        for reader in readers
        for each in reader.unlabelled[-MOST_COMPARED:]
        if each.meaning.dataset == number.dataset or (each.origins and not each.meaning.dataset)
        if (each.meaning.k == str(number.k) if each.meaning.k and number.k else is_due)
        and not _is_taken(each.claim, taken)
    ]
    if number.k and is_due:
        found += [
            e for e in findings if (e.meaning.dataset, e.meaning.k) == (number.dataset, ANY_K)
        ]
    if is_due and not number.k:  # a "score" that is not the accuracy behind the error rate
        error = number._replace(k=number.usual_k)
        rates = [each for each in [submission.claims.get(error)] if isinstance(each, Claim)]
        found += [
            each._replace(meaning=Meaning())
            for each in main_results(error, findings)[-MOST_COMPARED:]
            if rates
            and each.meaning.quantity == ACCURACY
            and each.in_output
            and not _is_taken(each.claim, rates)
        ]
    if found:
        return Doubt("it may be a number with no known label", distinct(found))
    for reader in readers if is_due else ():
        for meaning, place in reader.unshown:
            if meaning.dataset in ("", number.dataset) and meaning.is_error == bool(number.k):
                return Doubt(f"the code in {place} would show it, but has no output")
    return None


def _is_taken(claim: Claim, taken: list[Claim]) -> bool:
    return any(claim.same_as(form) for each in taken for form in (each, each.complement()))
