"""Nearest Neighbour and its conformal predictor."""

from functools import partial

from nntui.methods.conformal import experiment, report
from nntui.methods.conformal.brief import COURSE_DATASETS, DEFAULT_TABLE, Brief
from nntui.methods.conformal.settings import SETTINGS
from nntui.methods.method import Display, Method


def _display() -> Display[experiment.ConformalRun]:
    from nntui.methods.conformal import facts, family

    return Display(family.view_of, facts.facts)


METHOD = Method(
    "conformal",
    "Conformal predictor",
    "Step through Nearest Neighbour and its conformal predictor, one test sample at a time.",
    COURSE_DATASETS,
    SETTINGS.updated(DEFAULT_TABLE["settings"]),
    experiment.run,
    report,
    _display,
)


def assigned(brief: Brief) -> Method:
    """The method, with another assignment's data sets and settings as its defaults."""
    return Method(
        METHOD.name,
        METHOD.title,
        METHOD.about,
        tuple(brief.datasets),
        brief.settings,
        partial(experiment.run, brief=brief),
        report,
        _display,
        brief.datasets.__getitem__,
        brief.arguments,
    )
