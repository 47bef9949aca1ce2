"""What a lesson can quote or ask, and the usual wrong answers."""

import math

from nntui.methods.adaboost.view import AdaBoostView
from nntui.methods.shared.two_class_view import error_facts
from nntui.views.facts import Fact, Facts


def facts(view: AdaBoostView) -> Facts:
    (stump, error, vote), weights = view.round, view.weights
    later = ("vote", "weights", "errors")
    heaviest = weights.heaviest[0]
    old, new = float(weights.before[heaviest]), float(weights.after[heaviest])
    error_slips = [
        (float(weights.wrong.mean()), "That counts the wrong rows. Add up their weights."),
        (1 - error, "That is the weight of the rows that it gets right."),
    ]
    vote_slips = [
        (2 * vote, "That is ln((1 − ε)/ε). Take half of it."),
        (vote / math.log(10), "Use the natural logarithm, ln."),
        (-vote, "The ratio is upside down: 1 − ε goes on top."),
    ]
    weight_slips = [(old * math.exp(vote), "Now normalise, so that the weights add up to 1.")]
    return {
        **error_facts(view, view.scores),
        "stump": lambda: Fact(view.rule(stump, 24).plain),
        "misses": lambda: Fact(int(weights.wrong.sum()), ("misses",)),
        "error": lambda: Fact(error, ("error", *later), error_slips),
        "vote": lambda: Fact(vote, later, vote_slips),
        "heaviest_row": lambda: Fact(int(view.rows[heaviest]), ("weights",)),
        "heaviest_weight": lambda: Fact(new, ("weights",), weight_slips),
        "rounds_run": lambda: Fact(view.count),
    }
