"""The one error that a user's input can cause."""

from collections.abc import Iterable
from typing import NamedTuple, Self


class Remedy(NamedTuple):
    """An option that would get past an error."""

    option: str
    value: str = ""

    def __str__(self) -> str:
        return f"{self.option} {self.value}".strip()


class InputError(ValueError):
    """Bad input. The message names the cause and the remedies, the likeliest first."""

    def __init__(self, message: str, *remedies: Remedy) -> None:
        super().__init__(message)
        self.remedies = remedies
        self.fixes = remedies[:1]  # those that, taken together, are likeliest to be right

    def fixed_by(self, *fixes: Remedy) -> Self:
        self.fixes = fixes
        return self

    def lines(self) -> list[str]:
        return [str(self)]


class SeveralFaults(InputError):
    def __init__(self, heading: str, faults: Iterable[str]) -> None:
        self._lines = [heading, *(f"  {fault}" for fault in faults)]
        super().__init__("\n".join(self._lines))

    def lines(self) -> list[str]:
        return self._lines


class ChoiceNeeded(InputError):
    """The work cannot start until one of the remedies is chosen. The app offers them."""


def unknown(what: str, name: str, known: Iterable[str]) -> InputError:
    from difflib import get_close_matches

    close = get_close_matches(name, known := list(known), 1)
    remedy = f"did you mean {close[0]!r}?" if close else f"use one of: {', '.join(known)}"
    return InputError(f"there is no {what} {name!r}; {remedy}")
