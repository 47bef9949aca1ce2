"""Paint a chart with matplotlib, as an SVG, PNG or PDF file. Only `--figures` imports this."""

import io
import warnings
from functools import cache
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib import font_manager, path
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.patches import PathPatch
from matplotlib.text import Text
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from nntui.engine.arrays import Floats
from nntui.plots.chart import Chart
from nntui.plots.colours import WHITE, on_white
from nntui.plots.drawing import SLIDE, drawing_of
from nntui.plots.ink import Ink, Markers, Words, legible

INCHES, DOTS = 10, 192  # a PNG is 1920 pixels wide
POINTS = 72 * INCHES / SLIDE.width  # to a unit of the drawing
ANCHORS: dict[str, Any] = {"start": "left", "middle": "center", "end": "right"}
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
# For scripts that matplotlib's own font lacks, on Windows, macOS and Linux.
OTHER_FONTS = ("Microsoft YaHei", "Malgun Gothic", "Arial Unicode MS", "Noto Sans CJK JP")


def as_figure(chart: Chart, format: str) -> bytes:
    """The same bytes each time, whatever the user's matplotlibrc says."""
    drawing, file = drawing_of(chart, SLIDE), io.BytesIO()
    settings = {
        "font.family": ["DejaVu Sans", *_other_fonts(), "sans-serif"],
        "svg.fonttype": "none",
        "svg.hashsalt": "nntui",
        "pdf.fonttype": 42,
        "lines.scale_dashes": False,
    }
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        figure = Figure((INCHES, INCHES * drawing.height / drawing.width), facecolor=WHITE)
        downwards = Affine2D().scale(1 / drawing.width, -1 / drawing.height).translate(0, 1)
        transform = downwards + figure.transFigure
        corners = np.sort(downwards.transform(np.reshape(drawing.box, (2, 2))), axis=0)
        box = TransformedBbox(Bbox(corners), figure.transFigure)
        for at, ink in enumerate([*drawing.inside, *drawing.around]):
            clip = box if at < len(drawing.inside) else None
            figure.add_artist(_artist(ink)).set(transform=transform, zorder=at, clip_box=clip)
        figure.savefig(file, format=format, dpi=DOTS, metadata=UNDATED[format])
    return file.getvalue()


@cache
def _other_fonts() -> list[str]:
    return [name for name in OTHER_FONTS if name in font_manager.get_font_names()]


def _artist(ink: Ink) -> Artist:
    colour, opacity = on_white(ink.role)
    if isinstance(ink, Words):
        return Text(
            *ink.baseline,
            legible(ink.text),
            color=colour,
            fontsize=ink.size * POINTS,
            fontweight="bold" if ink.bold else "normal",
            horizontalalignment=ANCHORS[ink.anchor],
            rotation=90 * ink.turned,
            rotation_mode="anchor",
            parse_math=False,
        )
    dashes: tuple[float, ...] = ()
    if isinstance(ink, Markers):
        one = path.Path.unit_circle() if ink.outline is None else _closed(ink.outline)
        corners = ink.radius * np.asarray(one.vertices)
        pieces = [path.Path(place + corners, one.codes) for place in ink.places]
    else:
        pieces, dashes = [*map(path.Path if ink.width else _closed, ink.pieces)], ink.dashes
    return PathPatch(
        path.Path.make_compound_path(*pieces),
        color=colour,
        alpha=opacity * ink.opacity,
        fill=not ink.width,
        linewidth=ink.width * POINTS,
        linestyle=(0, [each * POINTS for each in dashes]) if dashes else "solid",
        joinstyle="round",
        snap=False,
    )


def _closed(corners: Floats) -> path.Path:
    return path.Path(np.vstack([corners, corners[:1]]), closed=True)
