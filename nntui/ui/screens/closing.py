"""Textual goes on delivering a closed screen's messages while it takes the widgets away."""

from collections.abc import Awaitable, Callable, Iterable
from typing import Any, TypeVar

from textual.message import Message
from textual.screen import Screen

from nntui.ui.screens.resizing import LatestSizeScreen

Result = TypeVar("Result")


def is_closed(screen: Screen[Any]) -> bool:
    return screen not in screen.app.screen_stack or screen.app.return_code is not None


class ClosingScreen(LatestSizeScreen[Result]):
    """Once it is closed, only Textual's own handlers run, so ours can rely on their widgets."""

    def _get_dispatch_methods(
        self, method_name: str, message: Message
    ) -> Iterable[tuple[type, Callable[[Message], Awaitable[Any]]]]:
        for owner, handler in super()._get_dispatch_methods(method_name, message):
            if owner.__module__.startswith("textual.") or not is_closed(self):
                yield owner, handler
