"""Phrases for telling a student about a mistake."""

from nntui.diagnosis.mistakes import Mistake, Stack, in_order
from nntui.engine.shares import Share
from nntui.report.blocks import Table, fraction

MOST_RIVALS = 3

NO_PROOF = "Right numbers are consistent with correct code, but do not prove it."


def what_code_does(stack: Stack) -> str:
    """Finishes "Code that …"."""
    return "; and that ".join(mistake.does for mistake in in_order(stack))


def lesson_command(mistake: Mistake) -> str:
    return f"nntui lessons open {mistake.lesson}"


def commands(steps: dict[str, str]) -> Table:
    """In a table, so that no command is broken across lines."""
    return Table(["for", "run"], [[purpose, command] for purpose, command in steps.items()], 2)


def exactly(share: Share | None) -> str:
    """At four decimals, a wrong number can look like the right one."""
    return f"{share.value:.6f} = {fraction(share)}" if share else ""
