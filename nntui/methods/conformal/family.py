"""The view that suits a run's predictor."""

from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.view import ConformalView


def view_of(run: ConformalRun) -> ConformalView:
    if run.settings.method == "inductive":
        from nntui.methods.conformal.inductive_view import InductiveView

        return InductiveView(run)
    if run.settings.method == "cross":
        from nntui.methods.conformal.cross_view import CrossView

        return CrossView(run)
    return ConformalView(run)
