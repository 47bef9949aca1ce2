"""Records as panels of styled lines. A view words and lays out; it computes nothing."""

from nntui.algorithms import Algorithm
from nntui.experiments.base import Run
from nntui.views.base import View


def view_of(algorithm: Algorithm, run: Run) -> View:
    view: View = algorithm.module("views").VIEW(run)
    return view
