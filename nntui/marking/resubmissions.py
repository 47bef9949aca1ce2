"""One submission for each student, and no two with the same id."""

from collections import defaultdict
from typing import NamedTuple

from nntui.assignment.setups import Stated
from nntui.marking.submission import Flag, HandedIn, Submission
from nntui.text import listing


class Version(NamedTuple):
    """What one download, folder or table holds for a student."""

    submission: Submission
    origin: str
    saved: float | None  # the date of its newest file; None if it holds no work
    named: bool  # whether its id names a student: a lone NN.ipynb could be anybody's


def seeds(submission: Submission) -> set[int]:
    return {each.seed for each in submission.splits.values() if isinstance(each, Stated)}


def one_each(versions: list[Version]) -> list[Submission]:
    students: list[list[Version]] = []
    alike: dict[str, list[list[Version]]] = defaultdict(list)
    for version in versions:
        known = alike[version.submission.participant or f"id {version.submission.id}"]
        same = next((each for each in known if all(_is_same(version, o) for o in each)), None)
        if same:
            same.append(version)
        else:
            known.append([version])
            students.append(known[-1])
    newest = [_newest(each) for each in students]
    _tell_apart(newest)
    return [each.submission for each in newest]


def _is_same(one: Version, other: Version) -> bool:
    """Whether two versions with one id are of one student."""
    if one.origin == other.origin:
        return False
    first, second = seeds(one.submission), seeds(other.submission)
    agree = not first or not second or first == second
    return bool(one.submission.participant) or ((one.named or other.named) and agree)


def _newest(versions: list[Version]) -> Version:
    """Of those with the same date, the one that was named last."""
    used = max(reversed(versions), key=lambda each: -1 if each.saved is None else each.saved)
    submission, differing = used.submission, []
    for version in versions:
        other = version.submission
        submission.folder = submission.folder or other.folder
        if version is not used:
            is_same = other.digest == submission.digest
            use = f"{'the same as' if is_same else 'replaced by'} what is in {used.origin}"
            submission.files += [
                HandedIn(f"{f.name} in {version.origin}", use) for f in other.files
            ]
            differing += [version.origin] * (not is_same and version.saved is not None)
    if differing:
        fact = f"The work in {used.origin} was marked, as the latest. It differs from that in"
        submission.flags.append(Flag("resubmitted", f"{fact} {listing(differing)}."))
    return used


def _tell_apart(versions: list[Version]) -> None:
    """Ids become names of files, so they must differ in more than their case."""
    sharing: dict[str, list[Version]] = defaultdict(list)
    for each in versions:
        sharing[each.submission.id.casefold()].append(each)
    taken = set(sharing)
    for group in (each for each in sharing.values() if len(each) > 1):
        number = 1
        for at, (submission, origin, *_) in enumerate(group):
            place = listing([each.name for each in submission.files], most=2)
            fact = f"{len(group)} have the id {submission.id}; this one is {place} in {origin}."
            # Moodle takes one grade for each participant.
            submission.flags.append(Flag("same_id", fact, bool(submission.participant)))
            id = submission.id
            while at and submission.id.casefold() in taken:
                number += 1
                submission.id = f"{id} ({number})"
            taken.add(submission.id.casefold())
