"""The perceptron."""

from nntui.methods.method import Display, Method
from nntui.methods.perceptron import experiment, report


def _display() -> Display[experiment.PerceptronRun]:
    from nntui.methods.perceptron import facts, view

    return Display(view.PerceptronView, facts.facts)


METHOD = Method(
    "perceptron",
    "Perceptron",
    "Step through the perceptron, one mistake and its update at a time.",
    ("separable", "breast-cancer"),
    experiment.PerceptronSettings(),
    experiment.run,
    report,
    _display,
)
