"""The palettes, as Textual and Rich take them."""

from functools import cache

from rich.console import Console
from rich.theme import Theme as RichTheme
from textual.theme import Theme

from nntui.plots.palette import DARK, LIGHT, Palette, role_styles


def _theme(name: str, palette: Palette) -> Theme:
    return Theme(
        name,
        primary=palette.accent,
        accent=palette.accent,
        warning=palette.warning,
        error=palette.bad,
        success=palette.good,
        foreground=palette.text,
        background=palette.background,
        surface=palette.surface,
        panel=palette.surface,
        dark=palette is DARK,
    )


THEMES = (_theme("nntui-dark", DARK), _theme("nntui-light", LIGHT))


@cache
def painter(dark: bool) -> Console:
    """A console that knows the style of each role."""
    return Console(theme=RichTheme(role_styles(DARK if dark else LIGHT), inherit=False))
