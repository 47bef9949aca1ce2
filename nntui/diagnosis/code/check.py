"""Tries a function on small cases, then on the real data, and explains its first failure."""

from functools import partial
from typing import NamedTuple

from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.code.advice import edge_case_advice, speed_advice
from nntui.diagnosis.code.attempts import Attempt, Fault, as_numbers, attempt
from nntui.diagnosis.code.calibrated import Calibrated
from nntui.diagnosis.code.cases import Case, Shape
from nntui.diagnosis.code.causes import known_mistakes, other_job, shared_traits
from nntui.diagnosis.code.running import Function, outside_data
from nntui.diagnosis.code.shrinking import effort, shrink
from nntui.diagnosis.code.stages import AverageFalsePValue, AverageOverListedLabels, Stage
from nntui.methods.conformal.brief import COURSE_DATASETS
from nntui.text import counted, listing

# In seconds. A first call may import or compile something.
FIRST_CALL, SMALL_CALL, ALL_SMALL_CASES, REAL_DATA, SHRINKING = 5.0, 3.0, 6.0, 1.5, 1.0
SMALL_ROWS, ENOUGH_FAILURES, MOST_SHRUNK = 12, 24, 3


class Failure(NamedTuple):
    attempt: Attempt  # on the smallest case
    mistakes: list[Mistake]
    clues: list[str]


class CodeFindings(NamedTuple):
    stage: Stage
    tried: int
    real: list[str]  # how much of each data set it was right on
    failure: Failure | None
    advice: list[str]


def check_function(
    function: Function, stage: Stage, like: str | None, timed: bool = True
) -> CodeFindings:
    findings = _findings(function, stage, like, timed)
    if isinstance(stage, AverageFalsePValue) and _raised(findings):
        listed = AverageOverListedLabels(stage.settings, stage.fixed)
        if not _raised(with_list := _findings(function, listed, like, timed)):
            return with_list
    return findings


def _raised(findings: CodeFindings) -> bool:
    return findings.failure is not None and findings.failure.attempt.fault == "raised"


def _findings(function: Function, stage: Stage, like: str | None, timed: bool) -> CodeFindings:
    shape, real = Shape.of(like) if like else Shape(), list[str]()
    attempts = _on_small_cases(function, stage, shape, stage.cases)
    tried = len(attempts)
    for name in [like] if like else COURSE_DATASETS:
        if not any(each.fault for each in attempts):
            attempts += (found := _on_real_data(function, stage, name))
            real += [_extent(name, stage, each.case) for each in found[-1:]]
    if any(each.fault for each in attempts):
        failure = _failure(function, stage, shape, attempts)
        failure.clues.extend(stage.remarks(attempts) if isinstance(stage, Calibrated) else ())
        return CodeFindings(stage, tried, [], failure, [])
    if isinstance(stage, Calibrated):
        return CodeFindings(stage, tried, real, None, [*stage.advice(function, shape)])
    advice = [
        *edge_case_advice(function, stage, shape),
        *(speed_advice(function, stage, shape) if timed else ()),
    ]
    return CodeFindings(stage, tried, real, None, advice)


def _on_small_cases(function: Function, stage: Stage, shape: Shape, count: int) -> list[Attempt]:
    attempts: list[Attempt] = []
    for number in range(count):
        case = stage.random(number, shape)
        if not stage.is_fair(case):
            continue
        found = attempt(function, stage, case, SMALL_CALL if attempts else FIRST_CALL)
        if found.fault == "endless" and len(case.rows) > SMALL_ROWS + stage.settings.k:
            continue  # it may only be slow
        attempts.append(found)
        if number % 8 == 0 and not found.fault:  # the same again, for what it keeps between calls
            attempts.append(attempt(function, stage, case, SMALL_CALL))
        failures = sum(bool(each.fault) for each in attempts)
        is_slow = sum(each.call.seconds for each in attempts) > ALL_SMALL_CASES
        if found.fault == "endless" or is_slow or (failures >= ENOUGH_FAILURES and number >= 60):
            break
    return attempts


def _on_real_data(function: Function, stage: Stage, name: str) -> list[Attempt]:
    """On more and more of a split, for as long as the next step is likely to be quick."""
    attempts: list[Attempt] = []
    for count, tests in ((28, 2), (56, 2), (112, 2), (300, 2), (300, 10), (300, 100)):
        if (case := stage.real(name, count, tests)) is None or not stage.is_fair(case):
            continue
        found = attempt(function, stage, case, 2 * REAL_DATA)
        if found.fault == "endless":
            break
        attempts.append(found)
        if found.fault or 8 * found.call.seconds > REAL_DATA:
            break
    return attempts


def _extent(name: str, stage: Stage, case: Case) -> str:
    if not stage.each:
        return name
    tests = f" and {counted(len(case.test), 'test row')}" * bool(len(case.test))
    return f"{name} ({counted(len(case.rows), 'training row')}{tests})"


def _failure(function: Function, stage: Stage, shape: Shape, attempts: list[Attempt]) -> Failure:
    failed = sorted((each for each in attempts if each.fault), key=lambda each: effort(each.case))
    mistakes = known_mistakes(stage, attempts)
    has_value = any(each.fault == "value" for each in failed)
    fault: Fault = "value" if mistakes and has_value else failed[0].fault
    slowest = max((each.call.seconds for each in attempts if each.fault != "endless"), default=0)
    limit = min(0.1 + 10 * slowest, SMALL_CALL) if fault == "endless" else SMALL_CALL

    def retry(case: Case) -> Attempt | None:
        return attempt(function, stage, case, limit) if stage.is_fair(case) else None

    simpler = partial(stage.simpler, shape=shape)
    starts = [each for each in failed if each.fault == fault][:MOST_SHRUNK]
    seconds = SHRINKING / len(starts) * (1 if len(starts[0].case.rows) <= SMALL_ROWS else 4)
    smallest = min(
        (shrink(each, retry, simpler, seconds) for each in starts),
        key=lambda each: effort(each.case),
    )
    if fault == "endless":
        return Failure(smallest, [], [])
    evidence, clues = [smallest, *attempts], list[str]()
    if (mistakes or fault == "value") and (mistakes := known_mistakes(stage, evidence)):
        return Failure(smallest, mistakes, [])
    if _is_unsteady(function, stage, smallest, attempts):
        clues.append(
            "It gives different answers to the same arguments, so it keeps something from one "
            "call to the next."
        )
    if names := outside_data(function):
        clues.append(
            f"It uses {listing(names)}, which it does not make afresh from its arguments in "
            "each call."
        )
    clues += filter(None, [other_job(stage, evidence)])
    clues = clues or shared_traits(stage, evidence, fault)
    if shape.width is None and not stage.fixed:
        clues += _built_for(function, stage)
    return Failure(smallest, [], clues)


def _is_unsteady(
    function: Function, stage: Stage, smallest: Attempt, attempts: list[Attempt]
) -> bool:
    def outcome(each: Attempt) -> object:
        return each.fault and (each.fault, repr(as_numbers(each.call.value)))

    again = (attempt(function, stage, each.case, SMALL_CALL) for each in (smallest, attempts[0]))
    return [*map(outcome, again)] != [outcome(smallest), outcome(attempts[0])]


def _built_for(function: Function, stage: Stage) -> list[str]:
    def suits(name: str) -> bool:
        return not any(each.fault for each in _on_small_cases(function, stage, Shape.of(name), 32))

    names = [name for name in COURSE_DATASETS if suits(name)]
    return [
        f"It seems right with the labels and the number of features of {name}. If it is meant "
        f"only for {name}, pass like={name!r}."
        for name in names * (len(names) == 1)
    ]
