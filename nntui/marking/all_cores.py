"""Marks a class on every core. The search for causes is most of the work."""

import multiprocessing
import os
import signal
import sys
from dataclasses import replace
from typing import Any

from nntui.marking.submission import Submission
from nntui.marking.verdicts import Marked, mark
from nntui.progress import tracked

LEAST_EACH, MOST_WORKERS = 20, 8  # fewer submissions would not repay a worker's start

_inherited: list[Submission] = []  # in a worker


def mark_all(submissions: list[Submission]) -> list[Marked]:
    """Workers are forked, to share the notebooks and data sets, and that is safe only on Linux."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    if (workers := min(cores, len(submissions) // LEAST_EACH, MOST_WORKERS)) < 2:
        return tracked(mark, submissions)
    with multiprocessing.get_context("fork").Pool(workers, _start, [submissions]) as pool:
        results = pool.imap(_mark_at, range(len(submissions)), chunksize=4)

        def joined(submission: Submission) -> Marked:
            problem, fields = next(results)
            return Marked(replace(submission, problem=problem), **fields)

        return tracked(joined, submissions)


def _start(submissions: list[Submission]) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent ends its workers
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    _inherited[:] = submissions


def _mark_at(index: int) -> tuple[str, dict[str, Any]]:
    """Without the submission, which the parent has already."""
    fields = dict(vars(mark(_inherited[index])))
    return fields.pop("submission").problem, fields
