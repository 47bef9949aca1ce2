"""A terminal can be shrunk to nothing, and no panel may fail in it."""

from itertools import product

import pytest

from nntui.methods.registry import METHODS
from nntui.views.base import SLOTS
from nntui.views.walk import stages_panel
from tests.driving import request_for

CASES = [
    *((name, (), {}) for name in METHODS),
    ("conformal", ("digits",), {}),
    ("conformal", ("twins",), {"method": "inductive"}),
    ("conformal", ("twins",), {"method": "inductive", "label_conditional": True}),
    ("conformal", ("twins",), {"method": "cross"}),
    ("regression", ("wave",), {"model": "ridge", "method": "full"}),
]


@pytest.mark.parametrize(("algorithm", "sources", "settings"), CASES)
def test_every_panel_gives_lines_at_any_size(algorithm, sources, settings):
    request = request_for(*sources, algorithm=algorithm, **settings)
    view = request.method.display().view(request.run(request.datasets[0]))
    view.go_to(2)
    stages = view.walk()
    panels = [*map(view.panel, SLOTS), *(each.slide().picture() for each in stages)]
    panels += [stages_panel(stages, len(stages) - 1)] if stages else []
    for panel, width, height in product(panels, (-3, 1, 5, 11, 17, 30), (1, 2, 4, 14)):
        assert panel.height(width, height) >= 0
        assert all(isinstance(each.plain, str) for each in panel.lines(width, height))
