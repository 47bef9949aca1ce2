"""The birthday behind a notebook that does not show it, as when the cell that set it is deleted."""

from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.marking.notebook.expected import Expected
from nntui.marking.notebook.values import HiddenSeed
from nntui.marking.submission import Submission
from nntui.runs import BIRTHDAYS


def find_birthday(submission: Submission) -> None:
    """Taken only if it alone makes every number right, since a wrong one fits no seed.

    Many birthdays share their error rates, so each data set must have a false p-value too.
    """
    assignment = submission.assignment
    is_hidden = all(isinstance(each, HiddenSeed) for each in submission.splits.values())
    claims = {n: claim for n, claim in submission.claims.items() if isinstance(claim, Claim)}
    with_false_p = {number.dataset for number in claims if not number.k}
    if not (assignment.birthdays and is_hidden and len(with_false_p) == len(submission.splits) > 1):
        return
    cheapest_first = sorted(claims, key=lambda n: (not n.k, len(assignment.datasets[n.dataset])))
    settings = assignment.settings

    def splits(seed: int) -> dict[str, Stated]:
        stated = Stated(seed, settings.test_size, settings.stratify, "its numbers").under(settings)
        return dict.fromkeys(submission.splits, stated)

    def fits(seed: int) -> bool:
        expected = Expected(assignment, splits(seed))
        return all(expected.is_right(claims[number], number) for number in cheapest_first)

    if len(seeds := [*filter(fits, BIRTHDAYS)]) == 1:
        submission.splits |= splits(seeds[0])
        submission.notes.append(
            f"The notebook does not show its seed. All its numbers are right for {seeds[0]}, "
            "and for no other birthday."
        )
