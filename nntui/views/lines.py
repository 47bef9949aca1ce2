"""Small pieces of styled text. Styles are roles, such as "muted", which a theme turns into colour.

Users' text only ever enters as the plain part of a `Text`, so it is never read as markup.
"""

from collections.abc import Sequence

from rich.console import Console
from rich.style import Style
from rich.text import Text

from nntui.datasets import Dataset
from nntui.plots.cells import EIGHTHS
from nntui.plots.chart import class_role, class_shape
from nntui.text import cells, shortened

Piece = str | Text | tuple[str, str]
_WRAPPER = Console(width=80)


def line(*pieces: Piece) -> Text:
    return Text.assemble(*pieces, end="")


def wrap(text: Text | str, width: int) -> list[Text]:
    return list(line(text).wrap(_WRAPPER, max(width, 4)))


def name_of(dataset: Dataset, label: int, width: int = 14) -> str:
    """A long name keeps its end, which is often all that tells it from the others."""
    name = dataset.class_names[label]
    if width < 10 or cells(name) <= width:
        return shortened(name, width)
    return shortened(name, width - cells(name[-3:])) + name[-3:]


def badge(dataset: Dataset, label: int, width: int = 14) -> Text:
    """A class by its shape, colour and name."""
    name = f" {name_of(dataset, label, width)}" if width else ""
    return line((class_shape(label) + name, class_role(label)))


def verdict(right: bool, text: str) -> Text:
    return line((f"✓ {text}", "good") if right else (f"✗ {text}", "bad"))


def clickable(text: Text, action: str) -> Text:
    text.stylize(Style(meta={"action": action}))
    return text


def bar(share: float, width: int) -> str:
    """A horizontal bar, in halves of a cell, that is never quite empty."""
    whole, half = divmod(max(1, round(share * width * 2)), 2)
    return "━" * whole + "╸" * half


def sparkline(values: Sequence[float], top: float) -> str:
    return "".join(EIGHTHS[min(7, int(8 * value / (top or 1)))] for value in values)


def counter(text: Text | str) -> Text:
    """Where a stepper stands, between arrows that step."""
    back, on = clickable(line(("◂ ", "key")), "step(-1)"), clickable(line((" ▸", "key")), "step(1)")
    return line(back, text, on)


def named(dataset: Dataset, label: int, width: int = 14) -> Text:
    """A class within a sentence, where its shape could be left behind at the end of a line."""
    return line((name_of(dataset, label, width), class_role(label)))


def flowed(phrases: Sequence[Text], width: int) -> list[Text]:
    """Side by side where they fit, and never broken in the middle if that can be helped."""
    lines: list[Text] = []
    for each in phrases:
        if lines and lines[-1].cell_len + 2 + each.cell_len <= width:
            lines[-1] = line(lines[-1], "  ", each)
        elif each:
            lines += wrap(each, width)
    return lines
