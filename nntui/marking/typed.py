"""What a marker types, as the decisions that it stands for. Nothing typed withdraws one."""

from typing import Any

from nntui.assignment.scheme import Assignment
from nntui.diagnosis.claims import claim_of
from nntui.errors import InputError
from nntui.marking.decisions import BY_MARKER, Key, stored
from nntui.numerals import read_numeral
from nntui.options import SHARE
from nntui.runs import SEED
from nntui.text import brief

STRATIFIED = {"stratified": True, "unstratified": False}


def typed_number(text: str) -> list[Any] | None:
    return stored(claim_of(text, "it")._replace(source=BY_MARKER)) if text else None


def typed_marks(text: str, most: float) -> float | None:
    if not text:
        return None
    try:
        value, _, is_percent = read_numeral(text)
    except ValueError:
        value, is_percent = -1, False
    # 60% or 7/10 could be a share of several things.
    if is_percent or "/" in text or not 0 <= value <= most:
        raise InputError(f"give a number from 0 to {brief(most, 2)}")
    return round(value, 2)


def typed_split(text: str, assignment: Assignment) -> dict[Key, Any]:
    """Any data sets' names, a seed, a test size, and one of STRATIFIED."""
    words = text.split()
    names = [word for word in words if word in assignment.datasets]
    stratify = next((STRATIFIED[word] for word in words if word in STRATIFIED), None)
    keys = [Key("split", name) for name in names or assignment.datasets]
    if names == words:
        return dict.fromkeys(keys)
    seed, *sizes = [word for word in words if word not in (*names, *STRATIFIED)] or [""]
    try:
        split = [SEED.parse(seed), None, stratify]
    except ValueError:
        raise InputError(f"the seed must be {SEED.expected}") from None
    try:
        split[1] = SHARE.parse(" ".join(sizes)) if sizes else None
    except ValueError:
        raise InputError(f"the test size must be {SHARE.expected}") from None
    return dict.fromkeys(keys, split)
