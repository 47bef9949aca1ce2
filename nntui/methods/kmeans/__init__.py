"""k-means."""

from nntui.methods.kmeans import experiment, report
from nntui.methods.method import Display, Method


def _display() -> Display[experiment.KMeansRun]:
    from nntui.methods.kmeans import facts, view

    return Display(view.KMeansView, facts.facts)


METHOD = Method(
    "kmeans",
    "k-means",
    "Step through k-means, as it assigns the samples and moves the centres in turn.",
    ("breast-cancer",),
    experiment.KMeansSettings(),
    experiment.run,
    report,
    _display,
)
