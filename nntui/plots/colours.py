"""The colour and the opacity of each role in a figure."""

from nntui.plots.chart import MARKED
from nntui.plots.ink import PAPER
from nntui.plots.palette import LIGHT, on_any_background, role_styles

WHITE = "#ffffff"
Paint = tuple[str, float]


def on_white(role: str) -> Paint:
    style = role_styles(LIGHT).get(role.removeprefix("on_").removeprefix(MARKED), "")
    colour = style.split(" ")[-1]
    return WHITE if role == PAPER else colour if colour.startswith("#") else LIGHT.text, 1


def on_page(role: str) -> Paint:
    """For a page that may be light or dark."""
    return (WHITE, 1) if role == PAPER else on_any_background(role)
