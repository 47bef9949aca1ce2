"""Makes a failing case smaller and plainer, for as long as it goes on failing in the same way."""

import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from nntui.diagnosis.code.attempts import Attempt
from nntui.diagnosis.code.cases import Case


def effort(case: Case) -> tuple[Any, ...]:
    """How hard a case is on paper. Duplicates count, so that none is there unless it matters."""
    values = case.values
    features = np.count_nonzero(values.any(axis=0)) + values.shape[1]
    digits = sum(np.count_nonzero(values.round(places) != values) for places in range(4))
    sizes = case.is_edge_case, len(case.rows), len(case.test), case.number, features, digits
    unsorted = np.count_nonzero(np.diff(case.y) < 0)
    last_used = int(np.flatnonzero(values.any(axis=0)).max(initial=0))
    negative = np.count_nonzero(values < 0)
    return *sizes, case.duplicates, negative, np.abs(values).sum(), unsorted, last_used


def shrink(
    first: Attempt,
    retry: Callable[[Case], Attempt | None],
    simpler: Callable[[Case], Iterator[Case]],
    seconds: float,
) -> Attempt:
    best, until, tried = first, time.monotonic() + seconds, set()
    while True:
        limit = effort(best.case)
        for case in simpler(best.case):
            if time.monotonic() > until:
                return best
            key = case.values.tobytes(), case.y.tobytes(), case.labels, case.test.shape, case.number
            if key in tried or effort(case) >= limit:
                continue
            tried.add(key)
            if (
                (found := retry(case))
                and found.fault == first.fault
                and type(found.call.error) is type(first.call.error)
            ):
                best = found
                break
        else:
            return best
