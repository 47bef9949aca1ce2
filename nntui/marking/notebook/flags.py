"""What the marker should know about how a submission's numbers came about."""

from nntui.assignment.quantities import Quantity
from nntui.diagnosis.claims import FALSE_P_UNIT, NOISE, Claim
from nntui.marking.notebook.expected import Expected
from nntui.marking.notebook.findings import Reader
from nntui.marking.notebook.vocabulary import FALSE_P
from nntui.marking.submission import LIBRARY_ONLY, Flag, Submission
from nntui.text import listing

TYPED_ANSWERS, OUTPUTS_CLEARED = "typed_answers", "outputs_cleared"
NO_RESULTS, UNPARSED_CELL, UNUSED_METHOD = "no_results", "unparsed_cell", "unused_method"


def add_flags(submission: Submission, expected: Expected, readers: list[Reader]) -> None:
    flags, claims = submission.flags, submission.claims
    if unparsed := [reader.place(cell.number) for reader in readers for cell in reader.unparsed]:
        fact = f"The code in {listing(unparsed, most=4)} could not be read as Python."
        flags.append(Flag(UNPARSED_CELL, fact, withholds=True))
    cleared = [reader.name for reader in readers if reader.is_cleared]
    is_complete = all(number in claims for number in submission.assignment.asked(claims))
    typed = _typed(submission, expected, readers)
    if cleared and (len(cleared) == len(readers) or not is_complete):
        fact = f"No cell of {listing(cleared, most=4)} has an output."
        flags.append(Flag(OUTPUTS_CLEARED, fact, withholds=True))
    elif not claims:
        fact = "No result was found in the outputs or the text."
        flags.append(Flag(NO_RESULTS, fact, withholds=True))
    elif typed:
        _flag_typed(submission, typed, readers)
    _library(submission, readers)


def _typed(
    submission: Submission, expected: Expected, readers: list[Reader]
) -> dict[Quantity, Claim]:
    """Marks the claims that no output backs, and gives them."""
    shown = [claim for reader in readers for claim in reader.shown]
    claims = {n: claim for n, claim in submission.claims.items() if isinstance(claim, Claim)}
    counts = {count for reader in readers for count in reader.counts}

    def is_counted(number: Quantity, claim: Claim) -> bool:
        """Whether the student divided a computed count of errors by hand."""
        if not (counts and number.k and number.dataset in expected.datasets):
            return False
        errors = claim.numerators(expected.sizes(number.dataset)[0])
        return len(errors) == 1 and errors[0] in counts

    typed = {n: c for n, c in claims.items() if not _is_backed(c, shown) and not is_counted(n, c)}
    submission.claims |= {number: claim._replace(is_typed=True) for number, claim in typed.items()}
    return typed


def _flag_typed(
    submission: Submission, typed: dict[Quantity, Claim], readers: list[Reader]
) -> None:
    literals = [claim for reader in readers for claim in reader.typed]
    where = listing([f"{number.title} ({claim.source})" for number, claim in typed.items()])
    if len(typed) == len(submission.claims) or any(_is_backed(c, literals) for c in typed.values()):
        fact = f"Typed in, with no computed output behind it: {where}."
        submission.flags.append(Flag(TYPED_ANSWERS, fact, withholds=True))
    else:
        submission.notes.append(f"Only in Markdown, with no output behind it: {where}.")


def _is_backed(claim: Claim, shown: list[Claim]) -> bool:
    """Whether some output gives this number, or its accuracy, with at least these digits."""
    finest = 2 * (claim.unit or FALSE_P_UNIT)  # a fraction is backed by four decimals
    forms = (form for each in shown for form in (each, each.complement()))
    return any(
        abs(form.value - claim.value) < NOISE or (claim.same_as(form) and form.unit < finest)
        for form in forms
    )


def _library(submission: Submission, readers: list[Reader]) -> None:
    uses = [f"{n} in {place}" for each in readers for n, place in each.tracer.library_uses.items()]
    results = [each.meaning for reader in readers for each in reader.findings if each.in_output]
    # The flag caps the mark, so any use of the student's own method rules it out.
    is_own = any(reader.has_own_method for reader in readers) or any(
        not each.is_library or each.quantity == FALSE_P for each in results
    )
    if uses and results and not is_own:
        fact = f"Every result comes from a library's {listing(uses)}, not the student's code."
        submission.flags.append(Flag(LIBRARY_ONLY, fact))
        if places := [each.place(cell) for each in readers for cell in each.measuring]:
            fact = f"The code in {listing(places, most=4)} measures distances, but gives no result."
            submission.flags.append(Flag(UNUSED_METHOD, fact, withholds=True))
    else:
        submission.notes += [f"It uses a library's {use}, perhaps only to compare." for use in uses]
