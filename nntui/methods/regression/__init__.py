"""K-NN and ridge regression, with conformal prediction intervals."""

from nntui.methods.method import Display, Method
from nntui.methods.regression import experiment, report


def _display() -> Display[experiment.RegressionRun]:
    from nntui.methods.regression import facts, view

    return Display(view.RegressionView, facts.facts)


METHOD = Method(
    "regression",
    "Regression",
    "Predict a number by K-NN or ridge, with conformal intervals.",
    ("diabetes",),
    experiment.RegressionSettings(),
    experiment.run,
    report,
    _display,
    regression=True,
)
