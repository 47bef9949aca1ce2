"""What a lesson can quote or ask, and the usual wrong answers."""

from nntui.methods.knn.view import KnnView
from nntui.views.facts import Fact, Facts, data_facts


def facts(view: KnnView) -> Facts:
    run, names = view.run, view.dataset.class_names
    raw, (offset, spread) = (
        float(view.dataset.features[view.row, 0]),
        (view.scaled.offset, view.scaled.spread),
    )
    tally = view.near.tally
    vote_slips = [(names[label], f"{names[label]} has {n} of the votes.") for label, n in tally]
    scale_slips = [
        (raw - offset, "Now divide by the spread."),
        (raw / spread, "Subtract first, then divide."),
        (raw / ((offset + spread) or 1), "Subtract the minimum, and divide by the range."),
    ]
    first_scaled, winner = float(view.scaled.features[view.row, 0]), names[tally[0][0]]
    unseen = ("nearest", "distances", "prediction")
    return {
        **data_facts(view.run),
        "n_train": lambda: Fact(len(view.trial.split.train)),
        "n_test": lambda: Fact(view.size),
        "test_row": lambda: Fact(view.row),
        "first_scaled": lambda: Fact(first_scaled, ("scaled", *unseen), scale_slips),
        "nearest_row": lambda: Fact(int(view.near.voters[0]), unseen),
        "nearest_distance": lambda: Fact(float(view.near.neighbours.distances[0, 0]), unseen),
        "prediction": lambda: Fact(winner, ("prediction", "truth", "accuracy"), vote_slips, names),
        "truth": lambda: Fact(names[view.dataset.labels[view.row]], ("truth",), choices=names),
        "largest_share": lambda: Fact(float(view.near.shares.max())),
        "accuracy": lambda: Fact(view.trial.accuracy, ("accuracy",)),
        "mean_accuracy": lambda: Fact(run.accuracy.value, ("accuracy",)),
        "least_accuracy": lambda: Fact(float(run.accuracies.min())),
        "most_accuracy": lambda: Fact(float(run.accuracies.max())),
    }
