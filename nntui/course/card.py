"""A turn as lines of text: the step's words, its question, and what the student is told."""

import re

from rich.text import Text

from nntui.course.turn import Turn
from nntui.views.lines import clickable, line, wrap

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


def _options(turn: Turn, width: int) -> list[Text]:
    def entry(at: int, option: str) -> Text:
        box = ("[x] " if option in turn.ticked else "[ ] ") if turn.wants_set else ""
        here = at == turn.cursor
        text = line(("▸ " if here else "  ", "key"), (f"{box}{option}", "key" if here else ""))
        return clickable(text, f"pick({at})")

    return [row for at, option in enumerate(turn.options) for row in wrap(entry(at, option), width)]


def _said(mark: str, role: str, text: str, width: int) -> list[Text]:
    return wrap(line((mark, role), " ", styled(" ".join(text.split()))), width)


def card(turn: Turn, width: int, roomy: bool = False) -> list[Text]:
    gap = [line()] * roomy
    lines = [line((turn.title, "key")), *gap, *_paragraphs(turn.text, width, roomy)]
    if not turn.question:
        return lines
    lines += [line(), *wrap(styled(" ".join(turn.question.split()), "strong"), width), *gap]
    if not turn.open:
        mark = f"✓ {turn.answer}" if turn.right else f"Answer: {turn.answer}"
        role = "good" if turn.right else "callout"
        return lines + _said(mark if mark.endswith(".") else f"{mark}.", role, turn.worked, width)
    prompt = line(("› ", "key"), (turn.typed, "strong"), (" ", "selected"))
    lines += _options(turn, width) if turn.options else [prompt]
    if turn.feedback:
        lines += gap + _said(*(("✗", "bad") if turn.missed else ("→", "key")), turn.feedback, width)
    if turn.hinted and turn.hint:
        lines += gap + _said("Hint:", "callout", turn.hint, width)
    return lines
