"""Figures, read back from the SVG that is written or from matplotlib's pixels."""

import io
import re
from xml.etree import ElementTree

import numpy as np
import pytest
from matplotlib.colors import to_rgb
from matplotlib.image import imread

from nntui.plots.chart import SHAPES, Chart, Series, class_role
from nntui.plots.drawing import SLIDE, drawing_of
from nntui.plots.figure import as_figure
from nntui.plots.ink import Markers, Words, width_of
from nntui.plots.neighbourhood import Ring
from nntui.plots.palette import LIGHT
from nntui.plots.saving import save_new, save_over
from nntui.plots.svg import as_svg, as_svg_file

AWKWARD = "$x^{$ <b>&猫\x1b\uffff"


def paths(svg, colour):
    found = ElementTree.fromstring(svg).iterfind("{*}svg/{*}path")
    return [each.get("d") for each in found if colour in each.attrib.values()]


def corners(steps):
    return np.array(re.findall(r"-?[\d.]+", steps), dtype=float).reshape(-1, 2)


def texts(svg):
    return [each.text for each in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def ring(**fields):
    series = [Ring("s", 2.0, "accent").series(np.zeros(2))._replace(label="")]
    return Chart("", "x", "y", series, (-3, 3), (-3, 3), one_scale=True, **fields)


@pytest.mark.parametrize("bare", [False, True])
def test_on_one_scale_a_ring_is_a_circle(bare):
    svg = as_svg_file(ring(bare=bare))
    places = corners(*paths(svg, LIGHT.accent))[:-1]
    assert np.ptp(np.linalg.norm(places - places.mean(axis=0), axis=1)) < 0.2
    assert bool(texts(svg)) != bare
    pixels = imread(io.BytesIO(as_figure(ring(bare=bare), "png")))[..., :3]
    rows, columns = np.nonzero(np.abs(pixels - to_rgb(LIGHT.accent)).max(axis=2) < 0.01)
    assert np.ptp(rows) == pytest.approx(np.ptp(columns), abs=2)
    assert np.ptp(rows) > len(pixels) / 3 and pixels[0, 0].tolist() == [1, 1, 1]


def test_matplotlibs_svg_clips_to_a_box_that_browsers_accept():
    (box,) = ElementTree.fromstring(as_figure(ring(), "svg")).iterfind(".//{*}clipPath/{*}rect")
    assert float(box.get("width")) > 0 and float(box.get("height")) > 0


def test_a_band_is_one_shape_and_bars_have_their_true_heights():
    band = Series("band", [0, 1, 2], [[0, 1, 2], [1, 2, 4]], "good")
    bars = Series("bars", [0, 1, 2], [1, 2, 4], "bad", bar_width=0.5)
    svg = as_svg_file(Chart("", "", "", [band, bars], (-1, 3), (0, 4)))
    (shape,) = paths(svg, LIGHT.good)
    assert shape.count("M") == 1 and len(corners(shape)) == 6
    heights = np.ptp(corners(*paths(svg, LIGHT.bad)).reshape(3, 4, 2)[..., 1], axis=1)
    assert heights / heights[0] == pytest.approx([1, 2, 4], abs=0.01)


def test_classes_are_distinct_shapes_and_their_legend_wraps():
    series = [
        Series("points", [at], [at], "class0", shape, f"class number {at}")
        for at, shape in enumerate(SHAPES)
    ]
    chart = Chart("", "", "", series)
    found = ElementTree.fromstring(svg := as_svg(chart)).iterfind("svg/path")
    assert len({(each.get("d").split("m")[1], each.get("fill")) for each in found}) == len(SHAPES)
    assert not set(svg) & set(SHAPES)
    drawing = drawing_of(chart, SLIDE)
    names = [each for each in drawing.around if isinstance(each, Words) and "class" in each.text]
    assert len(names) == len(SHAPES) and len({each.y for each in names}) > 1
    assert all(0 < each.x < drawing.width - width_of(each.text, each.size) for each in names)
    assert all(each.y < drawing.height for each in names)


def test_marks_on_one_spot_keep_their_distance_from_the_centre():
    series = [Series("marks", [2], [0], class_role(at), "●") for at in range(3)]
    drawing = drawing_of(ring(bare=True)._replace(series=series), SLIDE)
    places = np.vstack([each.places for each in drawing.inside if isinstance(each, Markers)])
    centre = np.reshape(drawing.box, (2, 2)).mean(axis=0)
    assert np.ptp(np.linalg.norm(places - centre, axis=1)) < 1e-6
    assert np.linalg.norm(np.diff(places, axis=0), axis=1).min() > 10


def test_text_goes_to_the_side_that_is_free():
    series = [Series("points", [0, 0.6], [0, 0]), Series("text", [0], [0], glyph="row 7")]
    points, words = drawing_of(Chart("", "", "", series, (-9, 9), (-9, 9)), SLIDE).inside
    assert words.x + width_of(words.text, words.size) / 2 < points.places[0, 0]


@pytest.mark.parametrize("kind", ["points", "cells", "marks", "line", "bars"])
def test_100_000_points_make_a_small_file_that_keeps_an_outlier(kind):
    y = np.random.RandomState(0).rand(100_000)
    y[54_321] = 3
    chart = Chart("", "", "", [Series(kind, np.arange(len(y)), y, glyph="●" * (kind != "line"))])
    svg = as_svg_file(chart)
    assert len(svg) < 200_000
    steps = re.sub("m[^M]*", " ", *paths(svg, LIGHT.accent))
    assert corners(steps)[:, 1].min() < 40


@pytest.mark.parametrize("y", [[np.inf, np.nan, 1], [1e300, -1e300, 0], [0, 0, 0], [1e-300, 0, 0]])
@pytest.mark.parametrize("kind", ["points", "marks", "line", "bars", "text"])
def test_extreme_values_give_finite_places(kind, y):
    chart = Chart("", "", "", [Series(kind, [0, 1, 2], y, glyph="●")], one_scale=kind == "points")
    assert not re.search("nan|inf", as_svg(chart))


def test_users_text_stays_text(capfd, recwarn):
    chart = Chart(AWKWARD, AWKWARD, AWKWARD, [Series("points", [1], [1], label=AWKWARD)])
    for svg in (as_svg(chart), as_svg_file(chart), as_figure(chart, "svg")):
        assert texts(svg).count("$x^{$ <b>&猫��") == 4
    assert as_figure(chart, "png") and as_figure(chart, "pdf")
    assert not capfd.readouterr().err and not recwarn.list


@pytest.mark.parametrize("format", ["svg", "png", "pdf"])
def test_only_a_figure_that_is_still_ours_is_simply_replaced(tmp_path, format):
    path, first = tmp_path / f"a.{format}", as_figure(ring(), format)
    second = as_figure(ring(bare=True), format)
    assert first == as_figure(ring(), format) != second
    assert save_over(path, first) is None and save_over(path, second) is None
    path.write_bytes(edited := path.read_bytes().replace(b"Matplotlib", b"Matplotlob"))
    assert save_over(path, second).read_bytes() == edited


def test_a_saved_picture_takes_a_new_name(tmp_path):
    (tmp_path / "nntui-a-b.svg").write_text("mine")
    assert save_new(ring()._replace(title="../A: b"), tmp_path) == tmp_path / "nntui-a-b-2.svg"
    assert (tmp_path / "nntui-a-b.svg").read_text() == "mine"
