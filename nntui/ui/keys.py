"""The line of keys. A key is declared once, in a screen's `BINDINGS`; hints name only actions."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text
from textual.binding import Binding

from nntui.views.lines import clickable, line

SIGNS = {"left": "←", "right": "→", "up": "↑", "down": "↓", "enter": "⏎", "escape": "esc"}


class Hint(NamedTuple):
    """An entry in the line of keys. The higher its `spare`, the sooner it makes room."""

    text: str
    action: str
    spare: int = 0
    reverse: str = ""  # the opposite action, whose key is shown too
    key: str = ""  # for a key that one of Textual's widgets declares


def sign_of(binding: Binding) -> str:
    first = binding.key.split(",")[0]
    return binding.key_display or SIGNS.get(first, first)


def key_for(action: str, bindings: Iterable[Binding]) -> str:
    """The key of this action or, failing that, of the same action with other arguments."""
    alike = [b for b in bindings if b.show and b.action.split("(")[0] == action.split("(")[0]]
    return sign_of(next((each for each in reversed(alike) if each.action == action), alike[0]))


def key_line(hints: Sequence[Hint], bindings: Sequence[Binding], width: int) -> Text:
    def entry(hint: Hint) -> tuple[int, Text]:
        actions = filter(None, [hint.reverse, hint.action])
        key = hint.key or "".join(key_for(each, bindings) for each in actions)
        return hint.spare, clickable(line((key, "key"), f" {hint.text}"), hint.action)

    shown, help = [*map(entry, hints)], entry(Hint("help", "help"))
    while shown and sum(text.cell_len + 2 for _, text in (*shown, help)) > width + 2:
        shown.remove(max(reversed(shown), key=lambda each: each[0]))
    return Text("  ").join(text for _, text in (*shown, help))
