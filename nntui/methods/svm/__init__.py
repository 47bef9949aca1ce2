"""The linear soft-margin support vector machine."""

from nntui.methods.method import Display, Method
from nntui.methods.svm import experiment, report


def _display() -> Display[experiment.SvmRun]:
    from nntui.methods.svm import facts, view

    return Display(view.SvmView, facts.facts)


METHOD = Method(
    "svm",
    "Support vector machine",
    "Step through the solver of a linear soft-margin support vector machine.",
    ("breast-cancer",),
    experiment.SvmSettings(),
    experiment.run,
    report,
    _display,
)
