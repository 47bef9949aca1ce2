"""What holds for every method."""

import numpy as np
import pytest

from nntui.datasets.dataset import Dataset, Numbers
from nntui.errors import InputError
from nntui.report.summary import Layout
from nntui.views.panel import Grid, Scatter
from tests.driving import CLASSIFYING, LARGE, request_for, using


@pytest.mark.parametrize("name", CLASSIFYING)
def test_a_classifier_refuses_a_quantity(name):
    features = np.random.RandomState(0).rand(20, 2)
    data = Dataset("flats", features, Numbers(features.sum(axis=1), "price"), ("a", "b"))
    assert data.description() == "20 rows, 2 features, a number to predict"
    with pytest.raises(InputError, match=r"price is a quantity.*nntui regression"):
        request_for(data, algorithm=name).report(Layout())


@pytest.mark.parametrize("name", CLASSIFYING)
def test_panels_hold_their_charts_and_tables_as_data(name):
    request = request_for("moons", algorithm=name)
    view = request.method.display().view(request.runs()[0])
    view.centred = False
    (plot,), (*_, table) = view.plot().parts(80, 24), view.table().parts(80, 24)
    assert isinstance(plot, Scatter) and plot.chart.x_label in view.dataset.feature_names
    assert isinstance(table, Grid) and len(table.header) == len(table.rows[0])


@pytest.mark.parametrize("name", ["knn", "perceptron", "adaboost", "kmeans", "svm"])
def test_a_trend_shows_what_is_to_come_unless_a_lesson_hides_anything(name):
    request = request_for("moons", algorithm=name)
    view = request.method.display().view(request.runs()[0])

    def points(faint):
        series = [each for each in view.trend().chart.series if each.label != "now"]
        return sum(np.size(each.x) for each in series if (each.role == "faint") == faint)

    whole = points(faint=True)
    assert points(faint=False) < whole
    view.hidden = {view.parts[0]}
    assert points(faint=True) == 0
    view.go_to(view.count)
    assert points(faint=False) == whole


@pytest.mark.parametrize("name", ["perceptron", "adaboost", "kmeans", "svm"])
async def test_a_large_screen_keeps_the_trend_and_the_whole_working(name):
    async with using(request_for(algorithm=name), LARGE) as user:
        for key in ("home", "right", "end"):
            await user.press(key)
            assert "│ now" in user.sees and "…" not in user.sees
