"""A click names the option that was drawn under it, and the list may since have become shorter.

Textual then crashes. The palette builds a list of its own, so a subclass would not reach them all.
"""

from textual import events
from textual.widgets import OptionList

_textual_handler = OptionList._on_click


async def _on_click(self: OptionList, event: events.Click) -> None:
    if event.style.meta.get("option", 0) < self.option_count:
        await _textual_handler(self, event)


def ignore_late_clicks() -> None:
    OptionList._on_click = _on_click  # type: ignore[method-assign]
