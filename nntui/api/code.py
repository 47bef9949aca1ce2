"""`check_code`: a student's own function against the engine."""

from copy import copy
from dataclasses import replace
from typing import Any

from nntui.diagnosis.code.check import CodeFindings, check_function
from nntui.diagnosis.code.findings_report import UNNAMED, code_report
from nntui.diagnosis.code.registry import STAGES
from nntui.diagnosis.code.running import Arguments, Function
from nntui.engine.arrays import require_choice, require_count
from nntui.engine.distances import DISTANCES
from nntui.engine.measures import Measure
from nntui.errors import InputError, unknown
from nntui.methods.conformal.brief import COURSE_DATASETS
from nntui.methods.conformal.settings import SETTINGS
from nntui.report.blocks import Block
from nntui.report.shown import Shown

MOST_K = 25


class CodeCheck(Shown):
    """`case` holds the arguments on which the function failed, and is None if it passed."""

    def __init__(self, name: str, findings: CodeFindings) -> None:
        self._name, self._findings = name, findings
        self.passed, self.advice = findings.failure is None, findings.advice
        self.case: Arguments | None = None
        self.expected: Any = None
        self.got: Any = None  # what it returned, or the exception that it raised
        self.mistakes: list[str] = []
        if findings.failure:
            case, done, *_ = findings.failure.attempt
            self.case = tuple(map(copy, findings.stage.arguments(case)))
            self.expected = findings.stage.answer(case)[()]
            self.got = done.value if done.error is None else done.error
            self.mistakes = [mistake.id for mistake in findings.failure.mistakes]

    def __bool__(self) -> bool:
        return self.passed

    def blocks(self) -> list[Block]:
        return code_report(self._name, self._findings)


def check_code(
    function: Function,
    stage: str,
    like: str | None = None,
    k: int = 1,
    measure: str = "ratio",
    distance: str = "euclidean",
    zero_over_zero: float = 0,
) -> CodeCheck:
    """Try a function on many cases, and show the smallest on which it goes wrong.

    distance               f(a, b)                      a number
    predict                f(X_train, y_train, X_test)  a label for each test row
    scores                 f(X, y)                      a score for each row, among the others
    p_values               f(X_train, y_train, X_test)  a column for each of np.unique(y_train)
    average_false_p_value  f(P, y_test, labels)         a number

    inductive_p_values     f(X_proper, y_proper, X_cal, y_cal, X_test)       as for p_values
    inductive_from_scores  f(calibration_scores, test_scores)                a p-value for each
    cross_from_scores      f(scores, folds, test_scores)                     a p-value for each row
    intervals              f(y_cal, predicted_cal, predicted_test, epsilon)  (low, high) for each

    `like="iris"` or `"ionosphere"` keeps to that data set's labels and number of features.
    """
    if not callable(function):
        raise InputError("pass the function itself, with no brackets after its name")
    if stage not in [*STAGES]:
        raise unknown("stage", str(stage), STAGES)
    if like not in (None, *COURSE_DATASETS):
        raise unknown("data set", str(like), COURSE_DATASETS)
    require_count("k", k)
    if k > MOST_K:
        raise InputError(f"k can be at most {MOST_K} here, so that cases stay small; try k=3")
    require_choice("distance", distance, DISTANCES)
    Measure(measure, zero_over_zero)
    settings = replace(
        SETTINGS, k=k, measure=measure, distance=distance, zero_over_zero=zero_over_zero
    )
    name = getattr(function, "__name__", "")
    return CodeCheck(
        name if name.isidentifier() else UNNAMED,
        check_function(function, STAGES[stage](settings), like),
    )
