"""One try of a function on one case, and what became of it."""

import math
from contextlib import suppress
from typing import Literal, NamedTuple

import numpy as np

from nntui.diagnosis.code.cases import Case
from nntui.diagnosis.code.running import Call, Function, TookTooLong, call
from nntui.diagnosis.code.stages import Stage
from nntui.engine.arrays import Bools, Floats

Fault = Literal["", "endless", "raised", "shape", "value", "changed"]


class Attempt(NamedTuple):
    case: Case
    call: Call
    fault: Fault  # empty if it was right
    got: Floats | None = None  # what it returned, if that has the right shape
    wrong: Bools | None = None


def as_numbers(value: object) -> Floats | None:
    with suppress(TypeError, ValueError, OverflowError):
        array = np.asarray(value)
        is_text = any(isinstance(each, str | None) for each in array.flat)
        if array.dtype.kind in "biufO" and not is_text:
            return array.astype(np.float64)
    return None


def attempt(function: Function, stage: Stage, case: Case, limit: float) -> Attempt:
    done = call(function, stage.arguments(case), limit)
    if done.error is not None:
        return Attempt(case, done, "endless" if isinstance(done.error, TookTooLong) else "raised")
    got, shape = as_numbers(done.value), stage.shape(case)
    got = None if got is None else stage.understood(case, got)
    # With one test row, code may fairly squeeze its answer.
    if got is None or (got.shape != shape and (shape[:1] > (1,) or got.size != math.prod(shape))):
        return Attempt(case, done, "shape")
    wrong = np.asarray(stage.wrong(case, got := got.reshape(shape)))
    return Attempt(
        case, done, "value" if wrong.any() else "changed" if done.changed else "", got, wrong
    )
