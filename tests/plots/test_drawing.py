"""Axes, bars, labels, colours and signs, as they reach the screen."""

import re
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from rich.color import Color, ColorSystem
from rich.style import Style

from nntui.plots.cells import EIGHTHS
from nntui.plots.chart import CLASS_COLOURS, FADED, SHAPES, Chart, Series
from nntui.plots.draw import draw, frame_of
from nntui.plots.palette import DARK, LIGHT, role_styles
from nntui.plots.signs import PLAIN, USUAL

ROOT = Path(__file__).parents[2]


def drawn(chart, width, height):
    return ["".join(text for text, _ in line) for line in draw(chart, width, height)]


@pytest.mark.parametrize("one_scale", [False, True])
@pytest.mark.parametrize("seed", range(100))
def test_ticks_are_evenly_spaced_and_no_point_is_lost(seed, one_scale):
    random = np.random.RandomState(seed)
    scale = 10.0 ** random.randint(-4, 6)
    x, y = (random.normal(size=(2, 5)) * random.lognormal(size=(2, 1)) + random.normal()) * scale
    chart = Chart("", "", "", [Series("points", x, y, glyph="●")], one_scale=one_scale)
    frame = frame_of(chart, random.randint(30, 140), random.randint(4, 38))
    for axis, ticks, values in ((frame.x, frame.x_ticks, x), (frame.y, frame.y_ticks, y)):
        places = axis.position(np.array([*ticks]))
        assert np.allclose(places, places.round(), atol=1e-6)
        assert len(set(np.diff(places.round()))) <= 1
        assert [float(label) for label in ticks.values()] == pytest.approx(
            [*ticks], abs=scale / 1e9
        )
        assert axis.cell(values).min() >= 0 and axis.cell(values).max() < axis.cells
    if one_scale:
        wide, tall = ((axis.high - axis.low) / (axis.cells - 1) for axis in frame[:2])
        assert tall == pytest.approx(2 * wide)


def test_bars_have_their_true_height():
    heights = [1.0, 0.5, 0.3, 0.05, 0.0001, 0]
    bars = Series("bars", range(6), heights, bar_width=0.1)
    lines = drawn(Chart("", "", "", [bars], (-1, 6), (0, 1)), 40, 13)  # ten rows from 0 to 1
    columns = ("".join(column) for column in zip(*lines, strict=True))
    eighths = [sum(EIGHTHS.find(sign) + 1 for sign in column) for column in columns]
    assert [each for each in eighths if each] == [80, 40, 24, 4, 1]


def test_a_band_is_filled_between_its_edges():
    band = Series("band", [0, 1], [[0, 0.5], [0.5, 1]], "faint", "▒")
    lines = drawn(Chart("", "", "", [band], (0, 1), (0, 1)), 45, 13)
    columns = ["".join(each) for each in zip(*lines, strict=True) if "▒" in each]
    columns = [each[:11] for each in columns]
    assert len(columns) == 41 and all(re.fullmatch("[^▒]*▒{5,7}[^▒]*", each) for each in columns)


@pytest.mark.parametrize("seed", range(30))
def test_labels_never_run_together_or_hide_a_point(seed):
    random = np.random.RandomState(seed)
    x, y = np.divmod(random.choice(60, 10, replace=False), 6)
    labels = [Series("text", [x[at]], [y[at]], "muted", f"A{at}") for at in range(10)]
    chart = Chart("", "", "", [*labels, Series("marks", x, y, glyph="●")], one_scale=True)
    canvas = "\n".join(re.split("[┤│]", line)[1] for line in drawn(chart, 40, 14)[:-2])
    assert canvas.count("●") == 10
    words = re.findall(r"[A\d]+", canvas)
    assert len(words) >= 9 and all(re.fullmatch(r"A\d", word) for word in words)


@pytest.mark.parametrize("palette", [DARK, LIGHT])
def test_classes_and_regions_stay_apart_in_256_colours(palette):
    def reduced(colour):
        return np.array(colour.downgrade(ColorSystem.EIGHT_BIT).get_truecolor())

    styles = {role: Style.parse(style) for role, style in role_styles(palette).items()}
    for prefix in ("", FADED, "shade_"):
        own = [styles[f"{prefix}class{at}"] for at in range(CLASS_COLOURS)]
        for first, second in combinations(own, 2):
            assert abs(reduced(first.color) - reduced(second.color)).sum() >= 40
        for each in own:
            behind = each.bgcolor or Color.parse(palette.background)
            assert abs(reduced(each.color) - reduced(behind)).sum() >= 80


def test_plain_mode_leaves_only_signs_of_the_windows_code_pages():
    def is_known(sign):
        return any(sign.encode(page, "ignore") for page in ("cp437", "cp1252", "cp1253", "cp1250"))

    sources = [*ROOT.glob("nntui/**/*.toml"), *ROOT.glob("lessons/*.toml")]
    for package in ("methods", "views", "ui", "sandbox", "diagnosis", "report"):  # that word things
        sources += ROOT.glob(f"nntui/{package}/**/*.py")
    signs = {sign for path in sources for sign in path.read_text(encoding="utf-8")}
    signs |= {*SHAPES, *EIGHTHS}
    signs |= {chr(0x2800 + dots) for dots in range(256)} | set("╭╮╰╯")
    also_in_wgl4 = "−←→↑↓●○□▫▲▼►◄◊♦ŷ�"
    plain = {sign.translate(PLAIN) for sign in signs}
    assert {sign for sign in plain if not is_known(sign) and sign not in also_in_wgl4} == set()
    assert "✗".translate(USUAL) == "×"
