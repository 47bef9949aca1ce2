"""Nearest Neighbour, conformal prediction, regression and more, in plain numpy."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from nntui.api import *  # noqa: F403


def __getattr__(name: str) -> object:
    """The API is imported on first use, so that a command pays only for its own method."""
    if not find_spec(f"nntui.{name}"):  # `from nntui import cli` also asks here first
        import nntui.api

        if name in ("__all__", *nntui.api.__all__):
            return getattr(nntui.api, name)
    raise AttributeError(f"module 'nntui' has no attribute {name!r}")


def __dir__() -> list[str]:
    import nntui.api

    return sorted({*globals(), *nntui.api.__all__})
