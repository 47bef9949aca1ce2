"""From the paths that a marker names to a verdict on each student."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path

from nntui.assignment.scheme import Assignment
from nntui.marking import sources
from nntui.marking.verdicts import Marked, mark
from nntui.progress import tracked


def mark_class(paths: Sequence[Path], assignment: Assignment) -> list[Marked]:
    """One for each student, and no two with the same id."""
    with ExitStack() as opened:
        pending = [each for path in dict.fromkeys(paths) for each in sources.gather(path, opened)]
        return tracked(lambda read: mark(read()), pending)
