"""A notebook as a submission: one split for each data set, and one claim for each number."""

from nntui.assignment.file import default_assignment
from nntui.assignment.quantities import Quantity
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import FALSE_P_UNIT, NOISE, Claim
from nntui.marking.cells import Cell
from nntui.marking.notebook.findings import Finding, Reader
from nntui.marking.notebook.values import ANY_K, Origin
from nntui.marking.notebook.vocabulary import ACCURACY, FALSE_P
from nntui.marking.submission import Doubt, Submission
from nntui.runs import BIRTHDAYS
from nntui.text import listing

MOST_CANDIDATES, MOST_COMPARED = 8, 200


def submission_from(id: str, notebooks: dict[str, list[Cell]], assignment: Assignment) -> Submission:
    try:
        reader = Reader([cell for cells in notebooks.values() for cell in cells])
    except RecursionError:
        return Submission(id, problem="its code is nested too deeply to follow")
    submission = Submission(id, assignment=assignment, notebooks=notebooks)
    for name, place in reader.tracer.library_uses.items():
        submission.notes.append(f"It uses a library's {name} in {place}, perhaps only to compare.")
    about = {
        number: _about(number, reader.findings, number.dataset)
        for number in default_assignment().numbers
    }
    for dataset in [*default_assignment().datasets]:
        results = [
            each
            for number in default_assignment().numbers
            if number.dataset == dataset
            for each in about[number]
        ]
        submission.splits[dataset] = _split(dataset, results, reader.tracer.origins)
    for number in default_assignment().numbers:
        if claim := _claim(number, about[number], submission, reader):
            submission.claims[number] = claim
    submission.claims |= _overlooked(submission, reader)
    typed = [
        f"{number.title} ({claim.source})"
        for number, claim in submission.claims.items()
        if isinstance(claim, Claim) and not _is_backed(claim, reader.shown)
    ]
    if typed:
        submission.notes.append(f"Only in Markdown, with no output behind it: {listing(typed)}.")
    return submission


def _is_backed(claim: Claim, shown: list[Claim]) -> bool:
    """Whether some output gives this number, or its accuracy, with at least these digits."""
    finest = 2 * (claim.unit or FALSE_P_UNIT)  # a fraction is backed by four decimals
    forms = (form for each in shown for form in (each, each.complement()))
    return any(
        abs(form.value - claim.value) < NOISE or (claim.same_as(form) and form.unit < finest)
        for form in forms
    )


def _overlooked(submission: Submission, reader: Reader) -> dict[Quantity, Doubt]:
    """A number that may stand under an unknown label is left to the marker, not called missing."""
    tried = {number.k for number in submission.claims} or {None}
    taken = [form for each in reader.findings for form in (each.claim, each.claim.complement())]
    taken = taken[-MOST_COMPARED:]
    loose = [
        each
        for each in reader.unlabelled[-MOST_COMPARED:]
        if not any(map(each.claim.same_as, taken))
    ]
    swept = [each for each in reader.findings if each.meaning.k == ANY_K]
    doubts = {}
    for number in default_assignment().numbers:
        is_due = number.k in {1, *tried}
        found = [
            each
            for each in loose
            if each.meaning.dataset == number.dataset
            and (each.meaning.k == str(number.k) if each.meaning.k else is_due)
        ]
        if number.k == 1:
            found += [each for each in swept if each.meaning.dataset == number.dataset]
        if found and number not in submission.claims:
            doubts[number] = Doubt("it may be a number with no known label", (*_distinct(found),))
    return doubts


def _about(number: Quantity, findings: list[Finding], dataset: str) -> list[Finding]:
    """What the notebook gives for a number.

    A library's result, or a further experiment's, counts only if it stands alone.
    """

    def is_about(finding: Finding) -> bool:
        meaning = finding.meaning
        k = None if meaning.quantity == FALSE_P else meaning.k or "1"
        return meaning.dataset == dataset and k == (number.k and str(number.k))

    found = [each for each in findings if is_about(each)]
    standard = [each for each in found if not each.meaning.is_variant]
    found = standard if standard or number.k == 3 else found
    own = [each for each in found if each.meaning.library != "yes"]
    # Beside results of the student's own, a library's 3-NN is no attempt at the easier option.
    only_compares = number.k == 3 and any(each.meaning.library != "yes" for each in findings)
    return own if own or only_compares else found


def _splits(dataset: str, origins: list[Origin]) -> list[Stated | Doubt]:
    """The distinct splits of a data set. One whose data are not known may be of either."""
    own = [each.split for each in origins if dataset in each.datasets]
    splits = own or [each.split for each in origins if not each.datasets]
    return list({_identity(each): each for each in reversed(splits)}.values())[::-1]


def _identity(split: Stated | Doubt) -> object:
    return split._replace(source="") if isinstance(split, Stated) else split


def _split(dataset: str, results: list[Finding], origins: list[Origin]) -> Stated | Doubt:
    behind = sorted(
        {origin for each in results for origin in each.origins}, key=lambda o: repr(o.split)
    )
    splits = _splits(dataset, behind) or _splits(dataset, origins)
    stated = [each for each in splits if isinstance(each, Stated)]
    # Other seeds beside a birthday are further experiments.
    chosen = [each for each in stated if each.seed in BIRTHDAYS] or splits
    if len(chosen) == 1 or (chosen and not stated):
        return chosen[0]
    if not chosen:
        return Doubt("no seeded train_test_split was found, so the split may be hand-made")
    ways = [
        f"{each.setups()[0].description()} ({each.source})"
        if isinstance(each, Stated)
        else each.reason
        for each in chosen
    ]
    return Doubt(f"{dataset} is split in more than one way: {listing(ways, most=4)}")


def _claim(
    number: Quantity, found: list[Finding], submission: Submission, reader: Reader
) -> Claim | Doubt | None:
    if not found:
        nameless = _distinct(_about(number, reader.findings, ""))
        taken = _distinct(
            [
                each
                for name in [*default_assignment().datasets]
                for each in _about(number, reader.findings, name)
            ]
        )
        loose = [claim for claim in nameless if not any(map(claim.same_as, taken))]
        why = "the notebook does not say which data set this is for"
        return Doubt(why, (*loose,)) if loose else None
    if found[0].meaning.is_variant:
        return Doubt("it seems to come from a variant of the method", (*_distinct(found),))
    split = submission.splits[number.dataset]
    if isinstance(split, Stated):

        def is_on_split(finding: Finding) -> bool:
            splits = _splits(number.dataset, list(finding.origins))
            return not splits or _identity(split) in map(_identity, splits)

        if not (on_split := [each for each in found if is_on_split(each)]):
            return Doubt("it comes from another split than the rest", (*_distinct(found),))
        found = on_split
    claims = _distinct(found)
    return claims[0] if len(claims) == 1 else Doubt("the notebook gives several values", (*claims,))


def _distinct(found: list[Finding]) -> list[Claim]:
    """One claim for each value: the form with the most digits, and then an output's."""
    rates = [each for each in found if each.meaning.quantity != ACCURACY]
    # An accuracy stands in only where no error rate is stated as firmly.
    accuracies = [
        each._replace(claim=each.claim.complement())
        for each in found
        if each.meaning.quantity == ACCURACY
        and not any(rate.in_output >= each.in_output for rate in rates)
    ]
    claims: list[Claim] = []
    for each in sorted(rates + accuracies, key=lambda each: (each.claim.unit, not each.in_output)):
        if len(claims) < MOST_CANDIDATES and not any(map(each.claim.same_as, claims)):
            claims.append(each.claim)
    return claims
