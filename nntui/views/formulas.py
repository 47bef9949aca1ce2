"""Formulas with their numbers in them, cut to the room there is."""

from collections.abc import Callable, Sequence

from rich.text import Text

from nntui.engine.arrays import Floats
from nntui.text import brief
from nntui.views.lines import Piece, line, wrap

LABEL_WIDTH, MOST_TERMS = 10, 12
MOST_LINES = 10  # that long formulas may make of the working


def term(value: float) -> str:
    """A number to follow an operator."""
    return f"({brief(value)})" if value < 0 else brief(value)


def signed(sign: float) -> str:
    return "+1" if sign > 0 else "-1"


def fitted(items: Sequence[str], joint: str, room: int, count: int | None = None) -> str:
    """As many of the items as fit, out of `count`, and … for the rest."""
    for shown in range(len(items), 0, -1):
        text = joint.join([*items[:shown], *"…" * (shown < (count or len(items)))])
        if len(text) <= room:
            break
    return text


def vector(values: Floats, room: int) -> str:
    entries = [brief(value) for value in values[:MOST_TERMS]]
    return entries[0] if len(values) == 1 else f"({fitted(entries, ', ', room - 2, len(values))})"


def dot_product(weights: Floats, values: Floats, room: int) -> str:
    pairs = zip(weights[:MOST_TERMS], values, strict=False)
    return fitted([f"{term(w)}×{term(x)}" for w, x in pairs], " + ", room, len(weights))


def labelled(label: str, *pieces: Piece) -> Text:
    """One line of working."""
    return line((label.ljust(LABEL_WIDTH), "muted"), *pieces)


def worked(steps: Callable[[int], Sequence[Text]]) -> Callable[[int, int], list[Text]]:
    """A panel's body, from `labelled` lines that are cut to the room that they are given.

    Each may take up to three lines of the panel, where all of them still fit.
    """

    def draw(width: int, height: int) -> list[Text]:
        for each_takes in (3, 2, 1):
            room = each_takes * (width - LABEL_WIDTH)
            lines = [row for step in steps(room) for row in hanging(step, width)]
            if len(lines) <= min(height, MOST_LINES):
                break
        return lines

    return draw


def hanging(working: Text, width: int) -> list[Text]:
    """A `labelled` line that is too long goes on under its own start."""
    first, *rest = wrap(working[LABEL_WIDTH:], width - LABEL_WIDTH)
    return [line(working[:LABEL_WIDTH], first), *(labelled("", each) for each in rest)]
