"""What the code tells of a printed number that its digits do not."""

import re

from nntui.diagnosis.claims import Claim, parse_claim
from nntui.marking.notebook.values import Value
from nntui.marking.notebook.vocabulary import FALSE_P, Meaning

_TENTHS = re.compile(r"\.[01]f|round\b.*[(,=] *[01]?\)|round\([^,]*$|precision")
_OF_DISPLAYS = re.compile(r"precision|float_?f(?:orma|m)t|\.round\(\d|\.style")
_HUNDRED = re.compile(r"\b100\b|1e2|\b0?\.01\b|%[}'\"]")


class Digits:
    def __init__(self, code: list[str]) -> None:
        text = "\n".join(code)
        self._rounds_to_tenths = any(map(_TENTHS.search, code))
        self._rounds_displays = bool(_OF_DISPLAYS.search(text))
        self._may_be_percent = bool(_HUNDRED.search(text))

    def restored(self, claim: Claim, value: Value, meaning: Meaning) -> Claim:
        """`value` is what the code printed there."""
        if not re.fullmatch(r"\d+\.\d+", claim.text) or claim.value > 1:
            return claim
        if claim.text == "0.0" and not self._rounds_to_tenths:  # no errors at all
            return claim._replace(unit=0)
        text, number = claim.text, float(claim.text)
        if re.fullmatch(r"\.\dg" if self._rounds_displays else r"\.\d[fg]", value.layout):
            text = max(text, format(number, f"#{value.layout}"), key=len)  # Python drops last zeros
        is_percent = value.is_percent or claim.value != number
        if meaning.quantity == FALSE_P and not self._may_be_percent:  # even if it is above 1
            is_percent = False
        return parse_claim(text, is_percent)._replace(text=claim.text)
