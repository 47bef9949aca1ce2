"""What a lesson can quote or ask, and the usual wrong answers."""

import numpy as np

from nntui.methods.kmeans.report import cluster_name
from nntui.methods.kmeans.view import KMeansView
from nntui.text import counted
from nntui.views.facts import Fact, Facts, data_facts


def facts(view: KMeansView) -> Facts:
    stage, names = view.stage, [cluster_name(at) for at in range(view.k)]
    own, later = view.plane.features[stage.clusters == 0, 0], ("objective", "state")
    centre_slips = [
        (float(own.sum()), f"That is the sum. The cluster has {counted(len(own), 'sample')}."),
        (float(own.mean()), "That is the mean, which suits the Euclidean distance."),
        (float(np.median(own)), "That is the median, which suits the Manhattan distance."),
    ]
    first, objective = float(view.trails[-1, 0, 0]), view.objective
    cost_slips = [(float(np.sqrt(view.costs).sum()), "Square each distance before you add.")]
    return {
        **data_facts(view.run),
        "row": lambda: Fact(view.row),
        "cluster": lambda: Fact(names[stage.clusters[view.row]], ("cluster", *later), (), names),
        "first_centre": lambda: Fact(first, ("centres", *later), centre_slips),
        "objective": lambda: Fact(objective, later, cost_slips * (view.distance == "euclidean")),
        "reassigned": lambda: Fact(len(stage.changed), ("reassigned", "cluster", "state")),
        "purity": lambda: Fact(view.run.purity(stage.clusters), ("purity",)),
        "epochs_run": lambda: Fact(len(view.start.reassigned)),
        "best_objective": lambda: Fact(view.run.best.objective, later),
    }
