"""A turn as lines of text: the step's words, its question, and what the student is told."""

import re

from rich.text import Text

from nntui.course.turn import Turn
from nntui.views.lines import line, wrap

SMALL_WIDTH, SMALL_HEIGHT = 78, 14  # the most that a card may take of an 80×24 terminal


def styled(text: str, plain: str = "") -> Text:
    """**Bold** and `code` are the only markup."""
    pieces = re.split(r"\*\*(.+?)\*\*|`(.+?)`", text)
    return line(
        *((piece, (plain, "strong", "key")[at % 3]) for at, piece in enumerate(pieces) if piece)
    )


def _paragraphs(text: str, width: int, roomy: bool) -> list[Text]:
    """A blank line or a leading "- " starts a paragraph; any other line break is a space."""
    lines: list[Text] = []
    for paragraph in re.split(r"\n\s*\n|\n(?=- )", text):
        paragraph = " ".join(paragraph.split())
        if paragraph.startswith("- "):
            first, *rest = wrap(styled(paragraph[2:]), width - 2)
            lines += [line(("• ", "accent"), first), *(line("  ", each) for each in rest)]
        else:
            lines += [line()] * (roomy and bool(lines)) + wrap(styled(paragraph), width)
    return lines


def _said(mark: str, role: str, text: str, width: int) -> list[Text]:
    return wrap(line((mark, role), " ", styled(" ".join(text.split()))), width)


def asked(turn: Turn, width: int, roomy: bool = False) -> list[Text]:
    """What stands above the answer."""
    gap = [line()] * roomy
    lines = [line((turn.title, "key")), *gap, *_paragraphs(turn.text, width, roomy)]
    if turn.question:
        lines += [line(), *wrap(styled(" ".join(turn.question.split()), "strong"), width), *gap]
    return lines


def told(turn: Turn, width: int, roomy: bool = False) -> list[Text]:
    """What stands below the answer or, once it is settled, in its place."""
    gap, lines = [line()] * roomy, list[Text]()
    if turn.question and not turn.open:
        mark = f"✓ {turn.answer}" if turn.right else f"Answer: {turn.answer}"
        role = "good" if turn.right else "callout"
        return _said(mark if mark.endswith(".") else f"{mark}.", role, turn.worked, width)
    if turn.feedback:
        lines += gap + _said(*(("✗", "bad") if turn.missed else ("→", "key")), turn.feedback, width)
    if turn.open and turn.hinted and turn.hint:
        lines += gap + _said("Hint:", "callout", turn.hint, width)
    return lines


def small_height(turn: Turn) -> int:
    choices = sum(len(wrap(option, SMALL_WIDTH - 2)) for option in turn.options)
    return len(asked(turn, SMALL_WIDTH) + told(turn, SMALL_WIDTH)) + turn.open * (choices or 1)
