"""The palettes and the signs, as Textual and Rich take them."""

from functools import cache

from rich.console import Console
from rich.segment import Segment
from rich.theme import Theme as RichTheme
from textual.color import Color
from textual.filter import LineFilter
from textual.theme import Theme

from nntui.plots.palette import DARK, LIGHT, Palette, role_styles
from nntui.plots.signs import PLAIN, USUAL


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


class SignFilter(LineFilter):
    """Replaces signs that the font may lack, in every widget."""

    def __init__(self, plain: bool) -> None:
        super().__init__()
        self.plain = plain

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        table = PLAIN if self.plain else USUAL
        return [Segment(text.translate(table), style) for text, style, _ in segments]
