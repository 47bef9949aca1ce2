"""Runs a student's file and checks its function. Only the child process does this."""

import inspect
import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from nntui.diagnosis.code import findings_report as report
from nntui.diagnosis.code.check import FIRST_CALL, Failure, check_function
from nntui.diagnosis.code.running import Function, TookTooLong, call, failing_line
from nntui.diagnosis.code.stages import AverageFalsePValue, Distance, PValues, Stage
from nntui.exercises import work, workings  # noqa: F401 - the workings register themselves
from nntui.exercises.catalogue import Exercise
from nntui.exercises.result import Result, failed
from nntui.exercises.stages import DAndS, ErrorRate, KNearest, Nearest, PValue, Ratio
from nntui.methods.conformal.settings import SETTINGS
from nntui.report.blocks import Block, Charts, Code, Heading, Paragraph
from nntui.text import listing, printable, shortened

_SMALL = Distance, Nearest, ErrorRate, KNearest, DAndS, Ratio, PValue
STAGES: dict[str, type[Stage]] = {
    **{each.name: each for each in (*_SMALL, PValues, AverageFalsePValue)},
    "efficient_p_values": PValues,
}
CONDITIONS = {
    "k_nearest": (work.sorting, "it sorts"),
    "efficient_p_values": (work.repeating, "its work grows as n²"),
}
MOST_PRINTED_LINES = 12


def try_exercise(exercise: Exercise, folder: Path) -> Result:
    sys.path.append(str(folder))
    loaded = call(lambda: import_module(exercise.module), (), 2 * FIRST_CALL)
    if loaded.error is not None:
        return _interrupted(exercise, loaded.error) or _not_loaded(exercise, loaded.error)
    name, stage = exercise.name, STAGES[exercise.name](SETTINGS, fixed=True)
    if problem := _not_callable(exercise, loaded.value, stage):
        return problem
    function: Function = getattr(loaded.value, name)
    findings = check_function(function, stage, None, timed=False)
    if findings.failure:
        error = findings.failure.attempt.call.error
        return _interrupted(exercise, error) or _wrong(name, stage, findings.failure)
    if name in CONDITIONS:
        condition, fault = CONDITIONS[name]
        if blocks := condition(function, folder):
            return Result("failed", f"{name} gives the right answers, but {fault}", blocks)
    return Result("passed", f"{name} passes", report.code_report(name, findings)[1:])


def _place(error: BaseException) -> tuple[str, list[Block]]:
    """The student's file in which it happened, and the line."""
    frame = failing_line(error)
    if frame is None:
        return "", []
    frame.name = Path(frame.filename).name
    return printable(frame.name), [report.quoted(frame)]


def _interrupted(exercise: Exercise, error: BaseException | None) -> Result | None:
    """What needs no failing case to be understood."""
    file, place = _place(error) if error else ("", [])
    match error:
        case NotImplementedError() if file == exercise.file:
            advice = "Put your code in place of the line that says raise NotImplementedError."
            return Result("unwritten", f"{exercise.name} is not written yet", [Paragraph(advice)])
        case NotImplementedError() if file:
            advice = "Do that exercise first."
            result = failed(f"{exercise.name} needs {file}, which is not written yet", advice)
        case SystemExit():
            advice = "To hand back an answer, use return."
            result = failed("Your code ends the program", advice, *place)
        case EOFError():
            advice = "Nobody can type here, so leave out input(). The data come as arguments."
            result = failed("Your code waits for typing", advice, *place)
        case _:
            return None
    return result._replace(file=file)


def _not_loaded(exercise: Exercise, error: BaseException) -> Result:
    file, place = _place(error)
    headline = f"{file or exercise.file} stops before {exercise.name} is called"
    advice = f"{type(error).__name__}: {error}"
    if isinstance(error, SyntaxError):
        file = printable(Path(error.filename or exercise.file).name)
        headline = f"Python cannot read {f'line {error.lineno} of ' * bool(error.lineno)}{file}"
        advice, text = f"{type(error).__name__}: {error.msg}", printable(error.text or "").rstrip()
        place = [Code(f"{text}\n{'^':>{max(error.offset or 1, 1)}}")] if text else []
    elif isinstance(error, TookTooLong):
        headline = f"{file or exercise.file} does not finish"
        advice = "It was stopped here, before the check could call your function."
    return failed(headline, printable(shortened(advice, 300)), *place)._replace(file=file)


def _not_callable(exercise: Exercise, module: ModuleType, stage: Stage) -> Result | None:
    function, line = getattr(module, exercise.name, None), Code(f"def {exercise.signature}:")
    if not callable(function):
        own = [
            name
            for name, each in vars(module).items()
            if inspect.isfunction(each) and each.__module__ == module.__name__
        ]
        has = f" The file has {printable(listing(own))}." * bool(own)
        advice = f"The check looks for this name, with def at the left margin.{has}"
        return failed(f"{exercise.file} has no function {exercise.name}", advice, line)
    try:
        inspect.signature(function).bind(*stage.parameters)
    except TypeError:
        advice = "The check passes these, in this order."
        return failed(f"{exercise.name} takes other arguments than it should", advice, line)
    except ValueError:  # a built-in function need not tell
        pass
    return None


def _wrong(name: str, stage: Stage, failure: Failure) -> Result:
    """The verdict comes before the working, since a small screen shows only the top."""
    found = failure.attempt
    _, pasted, *charts = report.case_blocks(name, stage, found)
    blocks = report.fault_blocks(stage, failure)
    verdict = [each for each in blocks if isinstance(each, Paragraph) and each.text[0] in "✓✗"]
    working = [each for each in blocks if each not in verdict]
    causes = [
        each
        for each in report.cause_blocks(stage, failure)
        if isinstance(each, Paragraph) and not each.text.endswith(f"open {stage.lesson}")
    ]
    middle = [*causes, Heading("The working"), *working] if verdict else [*working, *causes]
    lines = found.call.printed.splitlines()[:MOST_PRINTED_LINES]
    printed: list[Block] = [Heading("It printed"), Code("\n".join(map(printable, lines)))]
    pictures = [each for each in charts if isinstance(each, Charts)]
    return Result(
        "failed",
        f"{name} {report.verdict_on(found)}",
        [pasted, *verdict, *middle, *printed * bool(lines), *pictures],
        _place(found.call.error)[0] if found.call.error else "",
    )
