"""What a lesson can quote or ask, and the usual wrong answers."""

from nntui.methods.perceptron.view import PerceptronView
from nntui.methods.shared.two_class_view import error_facts
from nntui.views.facts import Fact, Facts
from nntui.views.formulas import signed, vector


def facts(view: PerceptronView) -> Facts:
    update, model = view.update, view.model
    x, sign = view.plane.features[update.row], float(view.run.signs[update.row])
    score, bias = view.score_under(update.before), update.before.bias
    later = ("update", "errors", "state")

    def weight(at: int) -> Fact:
        old, step = float(update.before.weights[at]), float(sign * x[at])
        slips = [
            (old - step, f"Mind the sign: y is {signed(sign)}."),
            (step, "That is y·x. Add it to the old weight."),
        ]
        return Fact(float(update.after.weights[at]), later, slips)

    score_slips = [
        (score - bias, "That is w·x. Add the bias b."),
        (-score, "That is y × score. The score itself does not use y."),
    ]
    bias_slips = [(bias - sign, f"Add y, which is {signed(sign)}.")]
    return {
        **error_facts(view, update.after.scores),
        "row": lambda: Fact(update.row),
        "x": lambda: Fact(vector(x, 40)),
        "y": lambda: Fact(signed(sign)),
        "score": lambda: Fact(score, ("score", *later), score_slips),
        "new_score": lambda: Fact(view.score_under(update.after), later),
        "w": lambda: Fact(vector(update.after.weights, 40), later),
        "w1": lambda: weight(0),
        "w2": lambda: weight(min(1, len(x) - 1)),
        "b": lambda: Fact(update.after.bias, later, bias_slips),
        "updates": lambda: Fact(view.count),
        "epochs_run": lambda: Fact(len(model.errors), ("state",)),
        "fewest_errors": lambda: Fact(int(model.errors.min()), ("errors",)),
    }
