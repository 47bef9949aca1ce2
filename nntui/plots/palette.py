"""Light and dark colours. The classes' are near the Okabe–Ito palette, safe for colour blindness.

Each class's two colours are among xterm's 256, so a terminal with only those keeps them apart.
"""

from typing import NamedTuple

from nntui.plots.chart import FADED, MARKED


class Palette(NamedTuple):
    background: str
    surface: str
    text: str
    muted: str
    faint: str
    accent: str
    good: str
    bad: str
    warning: str
    classes: tuple[str, ...]
    faded: tuple[str, ...]  # each class's, for its region and for samples that take no part


DARK = Palette(
    *("#14171f", "#222735", "#e4e7ee", "#98a1b3", "#465067", "#b4a5ff"),
    *("#5fd7a7", "#ff8066", "#f2c55c"),
    ("#5fafd7", "#ffaf00", "#00d787", "#ff87d7", "#ffff87", "#ff5f00", "#8787ff"),
    ("#005f87", "#875f00", "#00875f", "#875f87", "#87875f", "#af5f5f", "#5f5fd7"),
)

LIGHT = Palette(
    *("#fcfcfa", "#e9ebf0", "#1c2130", "#5a6376", "#b4bac8", "#5b3fd0"),
    *("#007550", "#c02f12", "#8f5f00"),
    ("#005faf", "#d75f00", "#00875f", "#af0087", "#878700", "#af0000", "#5f00d7"),
    ("#87afd7", "#ffaf5f", "#5fd7af", "#d787d7", "#afaf5f", "#ff8787", "#af87ff"),
)


def _tint(background: str, colour: str, share: float) -> str:
    pairs = zip(bytes.fromhex(background[1:]), bytes.fromhex(colour[1:]), strict=True)
    return "#" + bytes(int(under + (over - under) * share) for under, over in pairs).hex()


def role_styles(palette: Palette) -> dict[str, str]:
    """The style of each role that charts and views use."""
    plain = ("muted", "faint", "accent", "good", "bad", "warning")
    roles = {role: getattr(palette, role) for role in plain} | {
        "strong": "bold",
        "key": f"bold {palette.accent}",
        "test": f"bold reverse {palette.text}",
        "callout": f"bold {palette.warning}",
        "highlight": f"bold reverse {palette.warning}",
        "selected": f"bold reverse {palette.accent}",
    }
    for index, (colour, faded) in enumerate(zip(palette.classes, palette.faded, strict=True)):
        roles |= {
            f"class{index}": colour,
            f"{FADED}class{index}": faded,
            f"{MARKED}class{index}": f"underline {colour} on {palette.faint}",
            f"on_class{index}": f"bold reverse {colour}",
            f"shade_class{index}": f"{faded} on {_tint(palette.background, colour, 0.1)}",
        }
    return roles


def on_any_background(role: str) -> tuple[str, float]:
    """A colour between the two palettes', or else the page's own, and its opacity."""
    faded, role = (
        role.startswith(FADED),
        role.removeprefix(FADED).removeprefix("on_").removeprefix(MARKED),
    )
    if role in ("muted", "faint"):
        return "currentColor", 0.7 if role == "muted" else 0.35
    dark, light = (role_styles(each).get(role, "").split(" ")[-1] for each in (DARK, LIGHT))
    has_colour = dark.startswith("#") and role != "test"
    return _tint(dark, light, 0.6) if has_colour else "currentColor", 0.45 if faded else 1
