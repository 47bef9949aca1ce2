"""A terminal's glyphs as real shapes, which look the same whatever fonts there are."""

import numpy as np

from nntui.engine.arrays import Floats
from nntui.plots.chart import HOLLOW, MARKED
from nntui.plots.ink import PAPER, Ink, Markers, Words


def _regular(corners: int, first: float, radius: float) -> Floats:
    angles = np.radians(first + 360 * np.arange(corners) / corners)
    return np.column_stack([radius * np.cos(angles), -radius * np.sin(angles)])


def turned(outline: Floats, degrees: float) -> Floats:
    points = outline @ [1, 1j] * np.exp(1j * np.radians(degrees))
    return np.column_stack([points.real, points.imag])


def _cross(half_width: float, degrees: float) -> Floats:
    arm = np.array([[1.2, -half_width], [1.2, half_width], [half_width, half_width]])
    return np.vstack([turned(arm, degrees + 90 * quarter) for quarter in range(4)])


SOLID: dict[str, Floats | None] = {
    **dict.fromkeys("●•·"),
    "■": _regular(4, 45, 1.25),
    "◆": _regular(4, 0, 1.25),
    **dict.fromkeys("▲▴", _regular(3, 90, 1.35)),
    **dict.fromkeys("▼▾", _regular(3, 270, 1.35)),
    **dict.fromkeys("▶▸", _regular(3, 0, 1.35)),
    "✚": _cross(0.4, 0),
    "+": _cross(0.2, 0),
    **dict.fromkeys("×✗", _cross(0.25, 45)),
}
FILLED = {chr(hollow): chr(solid) for solid, hollow in HOLLOW.items()}
HALO = 2.2  # its radius, as a multiple of a sample's


def markers(glyph: str, role: str, places: Floats, radius: float) -> list[Ink]:
    """A glyph that is no shape is written, on a disc where the terminal reverses its colours."""
    glyph = glyph or "●"
    halo = [Markers(places, None, HALO * radius, "warning", opacity=0.3)] * role.startswith(MARKED)
    if glyph == "◎":
        rings = (1.7, 0.8)
        return [Markers(places, None, each * radius, role, 0.4 * radius) for each in rings]
    if (solid := FILLED.get(glyph, glyph)) in SOLID:
        radius *= 0.55 if glyph == "·" else 1
        return [
            *halo,
            Markers(places, SOLID[solid], radius, role, 0.35 * radius * (glyph != solid)),
        ]
    on_disc = role.startswith("on_") or role in ("test", "highlight", "selected")
    role = "accent" if role == "test" else role  # white must show on it, also on a dark page
    disc = [Markers(places, None, 2.1 * radius, PAPER), Markers(places, None, 1.8 * radius, role)]
    letters = (
        Words(x, y, glyph, 2.6 * radius, PAPER if on_disc else role, bold=on_disc)
        for x, y in places.tolist()
    )
    return [*disc * on_disc, *letters]
