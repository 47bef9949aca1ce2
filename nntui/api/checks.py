"""Checks of a student's numbers and p-values, for a notebook."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from nntui.api.loading import Source, dataset_of
from nntui.api.tables import p_value_table
from nntui.assignment.file import default_assignment, load_assignment
from nntui.assignment.scheme import Assignment
from nntui.assignment.setups import CHOICES, Stated
from nntui.diagnosis.averaging import averagings
from nntui.diagnosis.check_report import check_report
from nntui.diagnosis.checking import check
from nntui.diagnosis.claims import Claim, claim_of
from nntui.diagnosis.mistakes import ids
from nntui.errors import InputError, unknown
from nntui.marking.own_numbers import numbers_report
from nntui.marking.submission import Submission
from nntui.marking.verdicts import mark
from nntui.report.blocks import Block
from nntui.report.shown import Shown
from nntui.runs import require_within

MOST_ROWS = 1000
_WITH_K = re.compile(rf"({'|'.join([*default_assignment().datasets])})_error_k([1-9]\d*)")


@dataclass(frozen=True, eq=False, repr=False)
class Check(Shown):
    passed: bool  # all agrees, with the digits for that to mean something
    verdicts: dict[str, str]  # for each argument: correct, wrong, or unclear for lack of digits
    mistakes: list[str]  # the ids of the likeliest explanation
    _blocks: list[Block]

    def __bool__(self) -> bool:
        return self.passed

    def blocks(self) -> list[Block]:
        return self._blocks


def check_numbers(seed: int | str, *, assignment: Source | None = None, **given: Any) -> Check:
    """Compare any of your numbers with ours, and name the mistakes that would give them.

    Name each after its data set: iris_error, ionosphere_false_p, iris_error_k3 and so on. The
    settings are test_size, stratify, k, distance, scale, measure and zero_over_zero.
    """
    asked = _assignment(assignment)
    prefixes = {name.replace("-", "_"): name for name in asked.datasets}
    pattern = re.compile(rf"({'|'.join(prefixes)})_(?:(false_p)|error(?:_k([1-9]\d*))?)")
    named = {name: found for name in given if (found := pattern.fullmatch(name))}
    values = {name: value for name in named if (value := given.pop(name)) is not None}
    columns = asked.columns
    stated = _stated(asked, seed, given, *columns)
    numbers = {
        name: asked.quantity(
            prefixes[found[1]], None if found[2] else int(found[3] or stated.method.k)
        )
        for name, found in named.items()
        if name in values
    }
    if not numbers:
        raise InputError(
            f"give at least one number, as in check_numbers(2512, {columns[0]}=1 / 38)"
        )
    if len(set(numbers.values())) < len(numbers):
        raise InputError(f"the {stated.method.k}-NN error rate is given twice; give it once")
    submission = Submission("", splits=dict.fromkeys(asked.datasets, stated), assignment=asked)
    submission.claims = {number: claim_of(values[name], name) for name, number in numbers.items()}
    marked = mark(submission)
    if marked.submission.problem:
        raise InputError(marked.submission.problem)
    verdicts: dict[str, str] = {name: marked.numbers[n].verdict for name, n in numbers.items()}
    mistakes = [each.id for each in marked.mistakes]
    return Check(set(verdicts.values()) == {"correct"}, verdicts, mistakes, numbers_report(marked))


def check_p_values(
    P: Any,
    dataset: Source,
    seed: int | str,
    *,
    average: object = None,
    error: object = None,
    assignment: Source | None = None,
    **settings: Any,
) -> Check:
    """Compare your p-values with ours: a row for each test sample, and a column for each label.

    Give your average false p-value or your error rate to check them too. The settings are
    test_size, stratify, k, distance, scale, measure and zero_over_zero.
    """
    asked = _assignment(assignment)
    stated = _stated(asked, seed, settings, "average", "error")
    data = asked.datasets.get(str(dataset)) or dataset_of(dataset)
    require_within(len(data), MOST_ROWS, "the number of rows", "check on a part of the data")
    matrix, labelled = p_value_table(P, data)
    rate, mean = _claim(error, "error"), _claim(average, "average")
    checked = check(matrix, data, stated, rate, mean, labelled)
    agreement = "unclear" if checked.too_coarse else "correct"
    verdicts = {"P": agreement if checked.right and checked.as_stated else "wrong"}
    verdicts |= {"error" if each.k else "average": v for each, v in checked.verdicts.items()}
    stacks = checked.explanations[:1]
    if mean and verdicts["average"] == "wrong":
        stacks += averagings(checked, mean)[:1]
    mistakes = [name for stack in stacks for name in ids(stack)]
    return Check(checked.passed, verdicts, mistakes, check_report(checked))


def _claim(value: object, name: str) -> Claim | None:
    return None if value is None else claim_of(value, name)


def _assignment(path: Source | None) -> Assignment:
    return load_assignment(None if path is None else Path(path).expanduser())


def _stated(asked: Assignment, seed: object, settings: dict[str, Any], *other_names: str) -> Stated:
    given: dict[str, object] = {"seed": "" if seed is None else seed}
    for name, value in settings.items():
        if name not in CHOICES:
            raise unknown("argument", name, [*other_names, *CHOICES])
        if name == "stratify" and np.ndim(value):  # the labels, as train_test_split takes them
            value = True
        given[name] = value.item() if isinstance(value, np.generic) else value
    try:
        return asked.stated(given)
    except InputError as error:  # which names the setting as the command line does
        option, rest = str(error).split(" ", 1)
        raise InputError(f"{option.removeprefix('--').replace('-', '_')} {rest}") from None
