"""What a lesson can quote or ask about a step."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from nntui.engine.shares import Share
from nntui.runs import Run

Value = int | float | str | Share | frozenset[str]

Slips = list[tuple[Value, str]]


class Fact(NamedTuple):
    """Something true of a step, which a lesson can quote or ask for."""

    value: Value
    hides: tuple[str, ...] = ()  # the parts that would give it away
    slips: Sequence[tuple[Value, str]] = ()  # likely wrong answers, each with what went wrong
    choices: Sequence[str] = ()  # for a label or a set of labels


Facts = dict[str, Callable[[], Fact]]  # worked out only when a lesson uses them


def data_facts(run: Run) -> Facts:
    """The size of the data, and the settings."""
    data = run.dataset
    sizes = {"n_rows": len(data), "n_features": len(data.feature_names)}
    sizes |= {} if data.for_regression else {"n_classes": len(data.classes)}
    known = sizes | run.settings.values()
    return {name: partial(Fact, value) for name, value in known.items() if value is not None}
