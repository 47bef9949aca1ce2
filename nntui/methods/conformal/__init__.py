"""Nearest Neighbour and its conformal predictor."""

from nntui.methods.conformal import experiment, report
from nntui.methods.method import Display, Method


def _display() -> Display[experiment.ConformalRun]:
    from nntui.methods.conformal import facts, view

    return Display(view.ConformalView, facts.facts)


METHOD = Method(
    "conformal",
    "Conformal predictor",
    "Step through Nearest Neighbour and its conformal predictor, one test sample at a time.",
    experiment.COURSE_DATASETS,
    experiment.ConformalSettings(),
    experiment.run,
    report,
    _display,
)
