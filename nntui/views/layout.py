"""Where panels go. Text gets the lines that it needs, and the picture all the rest."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

BORDER, PADDING = 2, 2  # lines and columns of a box; more columns inside it
LEAST_PLOT, LEAST_CHART, LEAST_LIST, LEAST_IMAGES = 30, 9, 5, 8
FOOT = 4  # lines for the outcome, where it has no box
WIDE_TEXT = 72  # columns, more than any line of working needs

Lines = Callable[[str, int], int]  # what a slot needs, given the width of its text


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int
    framed: bool = True


def arrange(
    lines: Lines,
    width: int,
    height: int,
    text_width: int,
    swapped: bool = False,
    images: bool = False,
) -> dict[str, Box]:
    """`text_width` is the least that the working can be laid out in.

    Where only one of the two fits, `swapped` shows the detail in place of the working.
    With `images`, the table has pictures of the samples, which must not be cut.
    """
    least = text_width + BORDER + PADDING
    beside = width - least >= LEAST_PLOT
    right = max(least, min(WIDE_TEXT, width // 2 - 6)) if beside else width // 2
    left, inner = width - right, (right if beside else width) - BORDER - PADDING
    if beside and height >= 30:
        needs = {slot: lines(slot, inner) + BORDER for slot in ("working", "outcome")}
        if height - sum(needs.values()) >= 2 * (LEAST_LIST + 1):
            return {"plot": Box(0, 0, left, height), **_column(lines, needs, left, right, height)}

    slot = "detail" if swapped else "working"
    foot = min(lines("outcome", width - PADDING), FOOT)
    least_table = LEAST_IMAGES if images else LEAST_LIST
    # The working's height serves for both, so that swapping moves nothing else.
    middle = min(lines("working", inner) + BORDER, height - foot - least_table)
    middle = max(middle, LEAST_LIST + 2)
    top = height - foot - middle
    return {
        "plot": Box(0, 0, left, top + middle * beside),
        "table": Box(left, 0, right, top),
        slot: Box(left, top, right, middle) if beside else Box(0, top, width, middle),
        "outcome": Box(0, top + middle, width, foot, framed=False),
    }


def arrange_walk(lines: int, width: int, height: int, picture_alone: bool) -> dict[str, Box]:
    """A sentence of this many lines, over the picture and the list of stages."""
    top = max(lines, 3)
    right = 0 if picture_alone else min(width // 2 - 2, 44)
    boxes = {
        "sentence": Box(0, 0, width, top, framed=False),
        "plot": Box(0, top, width - right, height - top),
        "stages": Box(width - right, top, right, height - top),
    }
    return {slot: box for slot, box in boxes.items() if box.width}


def arrange_lesson(
    needs: Mapping[str, int | None], width: int, height: int, side: int = 0
) -> dict[str, Box]:
    """`needs` has each panel's lines, or None for a picture.

    With `side`, the columns that the second of two panels needs, they stand side by side.
    """
    sizes = {slot: lines + BORDER for slot, lines in needs.items() if lines is not None}
    pictures = len(needs) - len(sizes)
    if side:
        first, second = needs
        high = height if pictures else min(max(sizes.values()), height)
        top = (height - high) // 2
        return {
            first: Box(0, top, width - side, high),
            second: Box(width - side, top, side, min(sizes.get(second, high), high)),
        }
    room = height - max(height * 2 // 5, LEAST_LIST) * bool(pictures)
    for left, slot in enumerate(sorted(sizes, key=sizes.__getitem__), start=-len(sizes)):
        sizes[slot] = min(sizes[slot], room // -left)
        room -= sizes[slot]
    rest = height - sum(sizes.values())
    boxes, y = {}, 0 if pictures else rest // 2
    for slot in needs:
        boxes[slot] = Box(0, y, width, sizes[slot] if slot in sizes else rest // pictures)
        y += boxes[slot].height
    return boxes


def _column(lines: Lines, fixed: dict[str, int], x: int, width: int, height: int) -> dict[str, Box]:
    """The lists share what the `fixed` panels leave, and the trend takes any room to spare."""
    wanted = [lines(slot, width - BORDER - PADDING) + BORDER for slot in ("table", "detail")]
    room = height - sum(fixed.values())
    most = lines("trend", width - BORDER - PADDING) + BORDER  # typed points have only a list
    least = min(most, LEAST_CHART)
    # A table that could never be shown whole gives way to the trend, and a short one has no need.
    kept = LEAST_CHART if LEAST_CHART < wanted[0] < height else LEAST_LIST + 1
    with_trend = room - sum(min(each, kept) for each in wanted) >= least
    table, detail = _shared(wanted, room - least * with_trend)
    trend = min(room - table - detail, most) * with_trend
    heights = {
        "table": room - detail - trend,
        "working": fixed["working"],
        "detail": detail,
        "outcome": fixed["outcome"],
        **({"trend": trend} if with_trend else {}),
    }
    boxes, y = {}, 0
    for slot, size in heights.items():
        boxes[slot], y = Box(x, y, width, size), y + size
    return boxes


def _shared(wanted: Sequence[int], room: int) -> tuple[int, int]:
    """Half each, and either may have what the other does not need."""
    first = min(wanted[0], max(room - room // 2, room - wanted[1]))
    return first, min(wanted[1], room - first)
