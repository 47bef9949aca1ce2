"""K-NN over repeated splits."""

from nntui.methods.knn import experiment, report
from nntui.methods.method import Display, Method


def _display() -> Display[experiment.KnnRun]:
    from nntui.methods.knn import facts, view

    return Display(view.KnnView, facts.facts)


METHOD = Method(
    "knn",
    "K-NN trials",
    "K Nearest Neighbours on scaled features, over repeated 80/20 splits.",
    ("breast-cancer",),
    experiment.KnnSettings(),
    experiment.run,
    report,
    _display,
)
