"""The canvas is about distance, so its axes are read here as a user would read them."""

import re

import numpy as np
import pytest

from nntui.sandbox.canvas import Canvas
from nntui.sandbox.sketch import Sketch


def random_canvas(seed):
    random = np.random.RandomState(seed)
    size = 10.0 ** random.randint(-6, 7)
    places = size * (random.normal(size=(8, 2)) * random.choice([0, 0.1, 1, 9], 2) + seed % 3 * 50)
    test, *others = map(tuple, places.tolist())
    sketch = Sketch(tuple(others), (0,) * 7, test)
    sketch = sketch.fitted() if seed % 4 else sketch
    room = random.randint(40, 160), random.randint(8, 45)
    return sketch, Canvas.of(sketch, *room), room


@pytest.mark.parametrize("seed", range(120))
def test_ticks_are_even_and_true_and_both_axes_have_one_scale(seed):
    sketch, canvas, (width, height) = random_canvas(seed)
    *rows, foot = (each.plain for each in canvas.lines(sketch, [], {}, None))
    assert len(rows) + 1 == height and max(map(len, [*rows, foot])) == width
    up = [
        (at, float(text)) for at, row in enumerate(rows) if (text := row[: canvas.margin].strip())
    ]
    across = [
        (each.start() + len(each[0]) // 2, float(each[0])) for each in re.finditer(r"\S+", foot)
    ]
    assert len(up) > 1 and across
    row_height = (up[0][1] - up[1][1]) / (up[1][0] - up[0][0])
    for ticks, cell in ((up, -row_height), (across, row_height / 2)):
        cells, values = np.diff(ticks, axis=0).T
        assert len(set(cells)) <= 1
        np.testing.assert_allclose(values, cells * cell, rtol=1e-6)
    places = [*sketch.places, sketch.test]
    for (x, y), (column, row) in zip(places, canvas.cells(places), strict=True):
        assert canvas.margin <= column < width and 0 <= row < len(rows)
        assert abs((x - across[0][1]) / (row_height / 2) - (column - across[0][0])) < 0.501
        assert abs((up[0][1] - y) / row_height - (row - up[0][0])) < 0.501


@pytest.mark.parametrize("test", [(1e100, -1e100), (1e-100, 0), (1.7e12, 1.7e12), (0, 0)])
@pytest.mark.parametrize("room", [(0, 0), (9, 3), (47, 10)])
def test_any_point_is_drawn_in_any_room(test, room):
    for sketch in (Sketch(test=test), Sketch(test=test).fitted()):
        canvas = Canvas.of(sketch, *room)
        assert "◎" in "".join(each.plain for each in canvas.lines(sketch, [], {}, None))
        assert np.isfinite(canvas.stepped(test, 1, -1)).all()


def test_it_stays_still_while_a_point_moves_to_its_edge():
    canvas = Canvas.of(Sketch(), 78, 25)
    assert Canvas.of(Sketch(test=canvas.place((0, 0))), 78, 25) == canvas
