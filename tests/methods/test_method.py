"""What holds for every method."""

import numpy as np
import pytest

from nntui.datasets.dataset import Dataset, Numbers
from nntui.errors import InputError
from nntui.methods.registry import METHODS
from nntui.report.summary import Layout
from nntui.views.panel import Grid, Scatter
from tests.driving import request_for


@pytest.mark.parametrize("name", METHODS)
def test_a_classifier_refuses_a_quantity(name):
    features = np.random.RandomState(0).rand(20, 2)
    data = Dataset("flats", features, Numbers(features.sum(axis=1), "price"), ("a", "b"))
    assert data.description() == "20 rows, 2 features, a number to predict"
    with pytest.raises(InputError, match="price is a quantity"):
        request_for(data, algorithm=name).report(Layout())


@pytest.mark.parametrize("name", METHODS)
def test_panels_hold_their_charts_and_tables_as_data(name):
    request = request_for("moons", algorithm=name)
    view = request.method.display().view(request.runs()[0])
    view.centred = False
    (plot,), (*_, table) = view.plot().parts(80, 24), view.table().parts(80, 24)
    assert isinstance(plot, Scatter) and plot.chart.x_label in view.dataset.feature_names
    assert isinstance(table, Grid) and len(table.header) == len(table.rows[0])
