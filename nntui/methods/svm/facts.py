"""What a lesson can quote or ask, and the usual wrong answers."""

from nntui.methods.shared.two_class_view import error_facts
from nntui.methods.svm.view import DECIMALS, SvmView
from nntui.views.facts import Fact, Facts
from nntui.views.formulas import vector


def facts(view: SvmView) -> Facts:
    step, where = view.step, view.where
    length, loss = step.hyperplane.length, round(float(where.hinges.sum()), DECIMALS)
    worst = int(where.margins.round(DECIMALS).argmin())
    margin = round(float(where.margins[worst]), DECIMALS)
    width_slips = [
        (step.width / 2, "That is from the boundary to one edge. The margin spans both sides."),
        (length, "That is ‖w‖. The width is 2 divided by it."),
    ]
    cost_slips = [
        (length**2 + view.c * loss, "Take half of ‖w‖²."),
        (length / 2 + view.c * loss, "Square ‖w‖ before you halve it."),
        (length**2 / 2 + loss, "Multiply the hinge losses by C."),
        (length**2 / 2, "Add C times the hinge losses."),
    ]
    hinge_slips = [
        (-margin, "That is how far it is past the boundary. The margin's edge is 1 further."),
        (1 + margin, "Mind the sign: subtract y × score from 1."),
    ]
    count_slips = [
        (where.on_margin, "Those on the margin's edge, yes. Those short of it count too.")
    ]
    return {
        **error_facts(view, step.hyperplane.scores),
        "w": lambda: Fact(vector(step.hyperplane.weights, 40)),
        "b": lambda: Fact(round(step.hyperplane.bias, DECIMALS)),
        "width": lambda: Fact(round(step.width, DECIMALS), ("width",), width_slips),
        "objective": lambda: Fact(round(step.objective, DECIMALS), ("objective",), cost_slips),
        "hinge_sum": lambda: Fact(loss, ("hinge", "objective")),
        "worst_row": lambda: Fact(int(view.rows[worst])),
        "worst_margin": lambda: Fact(margin),
        "worst_hinge": lambda: Fact(max(0.0, 1 - margin), ("hinge", "objective"), hinge_slips),
        "support_vectors": lambda: Fact(where.support_count, ("support",), count_slips),
        "steps": lambda: Fact(view.count),
    }
