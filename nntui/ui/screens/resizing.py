"""Textual tells a screen its size again after each layout that changed it.

With two sizes on their way at once, each would undo the other and come back, without end.
"""

from typing import TypeVar

from textual import events
from textual.screen import Screen

Result = TypeVar("Result")


class LatestSizeScreen(Screen[Result]):
    def on_resize(self, event: events.Resize) -> None:
        event.prevent_default(event.size != self.app.size)
