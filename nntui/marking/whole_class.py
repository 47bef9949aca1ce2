"""From the paths that a marker names to a verdict on each student."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from nntui.assignment.scheme import Assignment
from nntui.marking.all_cores import on_all_cores
from nntui.marking.resubmissions import one_each, seeds
from nntui.marking.similarity import near_identical
from nntui.marking.sources import Sources, is_table
from nntui.marking.submission import Flag, HandedIn, Submission
from nntui.marking.verdicts import Marked, mark
from nntui.progress import portion
from nntui.runs import BIRTHDAYS
from nntui.text import listing


class WholeClass(NamedTuple):
    marks: list[Marked]  # one for each student, and no two with the same id
    passed_over: list[HandedIn]  # the files, rows and columns that belong to no student


def whole_class(
    paths: Sequence[Path], assignment: Assignment, one_student: bool = False
) -> WholeClass:
    with ExitStack() as opened, portion(0, 0.6):
        sources = Sources(assignment, opened)
        distinct = list({path.absolute(): path for path in paths}.values())
        if one_student and not any(map(is_table, distinct)):
            sources.add_as_one(distinct)
        else:
            for path in distinct:
                sources.add(path)
        read = on_all_cores(sources.read, sources.pending, [assignment])
    submissions = one_each([each for versions, _ in read for each in versions])
    passed_over = sources.passed_over + [each for _, files in read for each in files]
    _flag_near_identical(submissions)
    for submission in submissions:
        flag_seed(submission)
    with portion(0.6, 1):
        return WholeClass(on_all_cores(mark, submissions, [assignment, *submissions]), passed_over)


def flag_seed(submission: Submission) -> None:
    if submission.assignment.birthdays:
        for seed in sorted(seeds(submission).difference(BIRTHDAYS)):
            fact = f"The seed {seed} is not a birthday written as DDMM."
            submission.flags.append(Flag("seed_not_birthday", fact))


def _flag_near_identical(submissions: list[Submission]) -> None:
    codes = [
        "\n".join(line for cells in each.notebooks.values() for cell in cells for line in cell.code)
        for each in submissions
    ]
    for at, shares in near_identical(codes).items():
        nearest = sorted(shares, key=shares.__getitem__, reverse=True)
        others = listing(
            [f"{submissions[each].id} ({shares[each]:.0%})" for each in nearest], most=4
        )
        fact = (
            "Apart from names, numbers, text and what much of the class shares, "
            f"its code matches that of {others}."
        )
        submissions[at].flags.append(Flag("near_identical", fact))
