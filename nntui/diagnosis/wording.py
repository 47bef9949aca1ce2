"""Phrases for telling a student about a mistake."""

import math

from nntui.assignment.setups import Setup
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.mistakes import Stack, in_order
from nntui.engine.shares import Share
from nntui.report.blocks import Table, fraction

MOST_RIVALS = 3

NO_PROOF = "Right numbers are consistent with correct code, but do not prove it."
SIGNS = {"correct": "✓", "wrong": "✗", "unclear": "?", "missing": "·"}
TOO_FEW_DIGITS = (
    "Nothing is wrong so far, but a mistake often shows only in a later digit. Give the number "
    "unrounded, as your code returns it. Python drops zeros from the end of a float, so write "
    '0.0120 as text: "0.0120".'
)
SCALED_TOGETHER = (
    "Ours scales all the rows together, before the split, which keeps the p-values valid. A scaler "
    "fitted on the training rows alone gives slightly different numbers."
)


def what_code_does(stack: Stack) -> str:
    """Finishes "Code that …"."""
    return "; and that ".join(mistake.does for mistake in in_order(stack))


def lesson_command(mistake: Mistake) -> str:
    return f"nntui lessons open {mistake.lesson}"


def code_check(stage: str, setup: Setup) -> str:
    """The call that tests a student's own function, with those settings that it takes."""
    choices = setup.choices(("k", "measure", "distance", "zero_over_zero"))
    return python_call("check_code", "your_function", f'"{stage}"', **choices)


def python_call(function: str, *arguments: str, **choices: object) -> str:
    def written(value: object) -> str:
        if value == math.inf:
            return 'float("inf")'
        return f'"{value}"' if isinstance(value, str) else str(value)

    named = (f"{name}={written(value)}" for name, value in choices.items())
    return f"nntui.{function}({', '.join([*arguments, *named])})"


def commands(steps: dict[str, str]) -> Table:
    """In a table, so that no command is broken across lines."""
    return Table(["for", "run"], [[purpose, command] for purpose, command in steps.items()], 2)


def exactly(share: Share | None) -> str:
    """At four decimals, a wrong number can look like the right one."""
    return f"{share.value:.6f} = {fraction(share)}" if share else ""
