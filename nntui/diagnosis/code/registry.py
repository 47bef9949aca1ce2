"""The stages that `check_code` offers."""

from collections.abc import Callable

from nntui.diagnosis.code import calibrated_workings  # noqa: F401 - it registers their workings
from nntui.diagnosis.code.inductive_stage import InductivePValues
from nntui.diagnosis.code.interval_stage import Intervals
from nntui.diagnosis.code.score_stages import CrossFromScores, InductiveFromScores
from nntui.diagnosis.code.stages import (
    AverageFalsePValue,
    Distance,
    Predict,
    PValues,
    RowScores,
    Stage,
)
from nntui.methods.conformal.settings import ConformalSettings

STAGES: dict[str, Callable[[ConformalSettings], Stage]] = {
    each.name: each
    for each in (
        *(Distance, Predict, RowScores, PValues, AverageFalsePValue),
        *(InductivePValues, InductiveFromScores, CrossFromScores, Intervals),
    )
}
