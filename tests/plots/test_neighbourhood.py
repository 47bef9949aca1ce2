"""The neighbourhood picture, measured on the drawn cells."""

import numpy as np
import pytest

from nntui.engine.distances import Points
from nntui.engine.neighbourhood import MOST_DRAWN, Neighbourhood
from nntui.plots.chart import SHAPES
from nntui.plots.draw import draw, frame_of, legend_lines
from nntui.plots.neighbourhood import Ring, distance_rings, neighbourhood_chart
from tests.driving import request_for

HALF_A_CELL = np.hypot(0.25, 0.5) + 1e-9  # from its centre to a corner, in cell heights


def around(training, sample, distance="euclidean"):
    training, sample = Points.of(training, distance), Points.of(sample[None], distance)
    return Neighbourhood(sample, training, sample.distances_to(training)[0])


def radii(chart, width, height):
    """(sign, role, distance from ◎) for each drawn cell, and a cell's height, in true units."""
    rows = height - len(legend_lines(chart, width))
    y = frame_of(chart, width, rows).y
    unit = (y.high - y.low) / (rows - 1)
    grid = [[(c, role) for text, role in line for c in text] for line in draw(chart, width, height)]
    cells = [(*cell, x, y) for y, line in enumerate(grid[:rows]) for x, cell in enumerate(line)]
    ((centre_x, centre_y),) = [(x, y) for sign, _, x, y in cells if sign == "◎"]
    return [
        (sign, role, unit * np.hypot((x - centre_x) / 2, y - centre_y))
        for sign, role, x, y in cells
        if sign not in " ◎"
    ], unit


@pytest.mark.parametrize("seed", range(150))
def test_drawn_distances_keep_the_order_of_the_true_ones_to_within_a_cell(seed):
    random = np.random.RandomState(seed)
    width, scale = random.choice([1, 2, 3, 34]), 10.0 ** random.randint(-6, 7)
    rows = random.normal(size=(len(SHAPES) + 1, width)) * random.lognormal(size=width) * scale
    distance = random.choice(["euclidean", "manhattan", "cosine"][: 2 + (width > 1)])
    found = around(rows[1:], rows[0], distance)
    chart = neighbourhood_chart(found, np.arange(len(SHAPES)), SHAPES)  # a shape for each sample
    drawn, unit = radii(chart, random.randint(24, 140), random.randint(10, 40))
    true = np.array([found.distances[SHAPES.index(sign)] for sign, _, _ in drawn])
    seen = np.array([radius for _, _, radius in drawn])
    assert len(seen) and (abs(seen - true) <= HALF_A_CELL * unit).all()
    assert (seen[:, None] < seen + unit * 2 * HALF_A_CELL)[true[:, None] < true].all()


@pytest.mark.parametrize("name", ["iris", "ionosphere"])
def test_no_sample_looks_nearer_than_the_nearest(name):
    request = request_for(name, seed=2512)
    view = request.method.display().view(request.runs()[0])
    for position in range(view.count):
        view.go_to(position)
        drawn, unit = radii(view.panel("plot").chart, 60, 30)
        nearest = min(radius for sign, _, radius in drawn if sign in SHAPES)
        assert abs(nearest - view.explanation.distances.min()) <= HALF_A_CELL * unit


def test_rings_are_round_and_swap_with_the_label():
    request = request_for("ionosphere", seed=2512)
    view = request.method.display().view(request.runs()[0])
    sizes = []
    for label in (0, 1):
        view.focus_on(label)
        drawn, unit = radii(view.panel("plot").chart, 70, 34)
        for role, true in (("accent", view.chosen.same), ("strong", view.chosen.different)):
            ring = np.array([radius for _, own, radius in drawn if own == role])
            assert len(ring) > 30 and abs(ring - true).max() <= HALF_A_CELL * unit * 1.05
        sizes.append((view.chosen.same, view.chosen.different))
    assert sizes[0] == sizes[1][::-1]


def test_twins_missing_classes_and_ties_are_visible():
    found = around(np.array([[0.0, 0], [0, 0], [3, 0], [0, 3]]), np.zeros(2))
    rings = distance_rings(0.0, np.inf, 0, None)
    chart = neighbourhood_chart(found, np.array([0, 1, 1, 1]), "AB", rings, tied=np.array([2, 3]))
    text = "\n".join("".join(text for text, _ in line) for line in draw(chart, 60, 20))
    assert "d 0.000 on ◎" in text and "s ∞ no such sample" in text
    assert "■◎●" in text and text.count("tie") == 2


def test_a_crowd_is_thinned_but_keeps_its_nearest():
    rows = np.random.RandomState(0).normal(size=(20_001, 5))
    found = around(rows[1:], rows[0])
    drawn, inside = found.within(10.0)
    assert inside == 20_000 and len(drawn) <= MOST_DRAWN
    assert set(found.distances.argsort()[:100]) <= set(drawn)
    chart = neighbourhood_chart(found, np.zeros(20_000, int), "A", [Ring("s", 9.0, "accent")])
    assert f"{len(drawn):,} of 20,000" in chart.title


def test_two_features_keep_their_directions():
    rows = np.array([[4.0, 5], [-2, 1], [1, -7]])
    assert np.allclose(around(rows, np.ones(2)).places(np.arange(3)), rows - 1)
