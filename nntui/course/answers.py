"""Reads what a student typed, and judges it against a fact."""

import math
import re
from typing import Literal, NamedTuple

from nntui.course.arithmetic import read_number
from nntui.engine.shares import Share
from nntui.numerals import Numeral
from nntui.views.facts import Fact, Value

# Working from the three decimals on the screen may move a result this far.
ROUNDING = 0.002
COARSE = 0.05
FORMS = "Type a number such as 0.143, 1/7, 14.3% or inf, or a sum such as (2+1)/7."


class Verdict(NamedTuple):
    """`again` costs no attempt: the answer could not be read, or needs more digits."""

    outcome: Literal["right", "wrong", "again"]
    message: str = ""


def _amount(value: Value) -> float:
    assert not isinstance(value, str | frozenset)
    return value.value if isinstance(value, Share) else float(value)


def _rounds_to(typed: Numeral, value: Value) -> bool:
    """Rounding and cutting off both pass: 6/7 may be 0.857 or 0.86 or 0.85."""
    amount = _amount(value)
    if math.isclose(typed.value, amount, rel_tol=1e-9, abs_tol=1e-12):
        return True
    if isinstance(value, int) or math.isinf(amount):
        return False
    short = (amount - typed.value) * math.copysign(1, amount)
    if -0.5 * typed.last_place - 1e-12 <= short < typed.last_place * (1 - 1e-9):
        return True
    return isinstance(value, float) and abs(short) <= ROUNDING * abs(amount)


def _agrees(typed: Numeral, value: Value) -> bool:
    amount = _amount(value)
    return _rounds_to(typed, value) and math.isclose(
        typed.value, amount, rel_tol=COARSE, abs_tol=1e-12
    )


def judge(fact: Fact, answer: str | frozenset[str], tolerance: float | None = None) -> Verdict:
    """A `tolerance` takes the place of the rules for rounding."""
    if isinstance(fact.value, str | frozenset):
        if answer == fact.value:
            return Verdict("right")
        return Verdict(
            "wrong", next((why for slip, why in fact.slips if slip == answer), "Not quite.")
        )
    assert isinstance(answer, str)
    if isinstance(fact.value, int):  # a count has no decimals
        answer = re.sub(r"(?<![\d.,])([1-9]\d{0,2}),(\d{3})(?![\d.,])", r"\1\2", answer)
    if (typed := read_number(answer)) is None:
        return Verdict("again", FORMS)
    slips = [
        (abs(_amount(slip) - typed.value), why)
        for slip, why in fact.slips
        if _agrees(typed, slip)
        and not math.isclose(_amount(slip), _amount(fact.value), rel_tol=ROUNDING)
    ]
    exactly_a_slip = any(not gap > 1e-12 for gap, _ in slips)
    if tolerance is None:
        is_right = _agrees(typed, fact.value)
    else:
        is_right = math.isclose(typed.value, _amount(fact.value), abs_tol=tolerance * (1 + 1e-9))
    if is_right and not exactly_a_slip:
        return Verdict("right")
    if slips:
        return Verdict("wrong", min(slips, key=lambda slip: slip[0])[1])
    if isinstance(fact.value, Share) and _agrees(
        Numeral(typed.value / 100, typed.last_place / 100), fact.value
    ):
        return Verdict("again", "If that is a percentage, add the % sign.")
    if _rounds_to(typed, fact.value) and 0 < typed.last_place < 1:
        return Verdict("again", "Close. Give another digit or two, or a fraction.")
    return Verdict(
        "wrong", f"That is too {'high' if typed.value > _amount(fact.value) else 'low'}."
    )
