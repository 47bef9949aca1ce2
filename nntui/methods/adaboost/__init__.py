"""AdaBoost on decision stumps."""

from nntui.methods.adaboost import experiment, report
from nntui.methods.method import Display, Method


def _display() -> Display[experiment.AdaBoostRun]:
    from nntui.methods.adaboost import facts, view

    return Display(view.AdaBoostView, facts.facts)


METHOD = Method(
    "adaboost",
    "AdaBoost",
    "Step through AdaBoost on decision stumps, one round at a time.",
    ("breast-cancer",),
    experiment.AdaBoostSettings(),
    experiment.run,
    report,
    _display,
)
