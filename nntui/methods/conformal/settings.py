"""The conformal predictor's settings."""

from dataclasses import dataclass

from nntui.engine.measures import MEASURES, ZERO_OVER_ZERO, Measure
from nntui.options import PART, SHARE, SWITCH, checked, decimal, one_of, option, whole
from nntui.runs import Settings, distance_option, k_option, scale_option

EPSILON = checked(decimal, lambda epsilon: 0 <= epsilon <= 1, "a number from 0 to 1")
PREDICTORS = ("full", "inductive", "cross")
FAMILY = ("method", "calibration_size", "folds", "label_conditional")


@dataclass(frozen=True)
class ConformalSettings(Settings):
    test_size: float = option(0.25, "Test size", "The share of rows held out for testing.", SHARE)
    stratify: bool = option(False, "Stratify", "Keep each class's share in both parts.", SWITCH)
    k: int = k_option(1)
    distance: str = distance_option()
    scale: str = scale_option("none")
    measure: str = option("ratio", "Measure", "The conformity measure.", one_of(MEASURES))
    zero_over_zero: float = option(0.0, "0/0", "What 0/0 counts as.", one_of(ZERO_OVER_ZERO))
    smoothed: bool = option(False, "Smoothed", "Break ties between scores at random.", SWITCH)
    epsilon: float = option(0.05, "ε", "The significance level of the prediction sets.", EPSILON)
    method: str = option("full", "Predictor", "Which conformal predictor.", one_of(PREDICTORS))
    calibration_size: float = option(
        0.33, "Calibration", "For inductive: a share of the training set, or a count.", PART
    )
    folds: int = option(5, "Folds", "For cross: the parts of the training set.", whole(2, 1000))
    label_conditional: bool = option(
        False, "By label", "Rank only among the samples with the supposed label.", SWITCH
    )

    @property
    def unused(self) -> list[str]:
        """The settings of the other predictors."""
        owners = {"calibration_size": "inductive", "folds": "cross"}
        return [name for name, owner in owners.items() if owner != self.method]

    @property
    def is_plain(self) -> bool:
        """Whether this is the assignment's kind of predictor, whose usual mistakes are known."""
        return self.method == "full" and not self.label_conditional

    @property
    def conformity(self) -> Measure:
        return Measure(self.measure, self.zero_over_zero)


SETTINGS = ConformalSettings()
