"""How fast a class is marked, and how often the diagnosis is right.

Run with `python -m tests.benchmarks.marking [SEED]`. The classes come from `tests/students.py`.
"""

import os
import sys
import tempfile
import zipfile
from pathlib import Path

import numpy as np

from nntui.diagnosis.mistakes import ids
from nntui.marking.sheets import submission_of
from nntui.marking.verdicts import mark
from nntui.runs import BIRTHDAYS
from tests import students
from tests.benchmarks.app import key_times
from tests.benchmarks.timing import NNTUI, duration, print_table, process

CLASS, TRIALS = 300, 600
DOWN = ("\x1b[B",) * 3
FOUR_DECIMALS = "{:.4f}"
FALSE_P = ("iris_false_p", "ionosphere_false_p")


ERRORS = ("iris_error", "ionosphere_error")
K3 = ("iris_error_k3", "ionosphere_error_k3")


def marked(row):
    return mark(submission_of(row))


def planted(random, form):
    """A submission that its one or two common mistakes made detectably wrong."""
    while True:
        made = students.common_mistakes(random)
        row = students.four_numbers(random.choice(BIRTHDAYS), made, form)
        if (result := marked(row)).having("wrong"):
            return row, set(made), result


def invented(random, columns, scatter):
    """Right numbers, with some multiplied at random, and so wrong for no reason."""
    numbers = students.four_numbers if {*columns} & {*FALSE_P} else students.error_rates
    while True:
        row = numbers(random.choice(BIRTHDAYS), form=FOUR_DECIMALS)
        for column in columns:
            value = (float(row[column]) or 0.03) * random.uniform(1 - scatter, 1 + scatter)
            if numbers is students.error_rates:  # a whole number of errors is the harder case
                tests = 38 if column.startswith("iris") else 88
                value = round(value * tests) / tests
            row[column] = FOUR_DECIMALS.format(value)
        if (result := marked(row)).having("wrong"):
            return row, result


def is_sure(result):
    return any(cause.confident for cause in result.causes)


def share(count, total):
    return f"{count}/{total} = {count / total:.1%}"


def time_on_one_core(*words):
    """The least CPU time of three runs."""
    job, times = process("taskset", "-c", "0", *NNTUI, *words), []
    for _ in range(3):
        before = os.times()
        job()
        after = os.times()
        times.append(sum(after[2:4]) - sum(before[2:4]))
    return min(times)


def speed(random, folder):
    right = [students.four_numbers(seed) for seed in random.choice(BIRTHDAYS, CLASS // 2)]
    mistaken = [planted(random, "{!r}")[0] for _ in right]
    hopeless = [invented(random, FALSE_P, 0.9)[0] for _ in right]
    with zipfile.ZipFile(folder / "class.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for index, row in enumerate(right + mistaken):
            name = f"Participant_{index}_assignsubmission_file/NN.ipynb"
            archive.writestr(name, students.notebook_claiming(row))
    classes = {
        "table, half with mistakes": students.write_claims(folder / "a.csv", right + mistaken),
        "zip of notebooks, half with mistakes": folder / "class.zip",
        "table, half with invented numbers": students.write_claims(
            folder / "b.csv", right + hopeless
        ),
    }
    report = time_on_one_core("--report")
    times = {name: time_on_one_core("mark", path) for name, path in classes.items()}
    print_table(
        [f"{CLASS} submissions", "CPU time on one core", f"× one report ({duration(report)})"],
        [[name, duration(t), f"{t / report:.1f}"] for name, t in times.items()],
    )
    review = ["review", str(folder / "class.zip")]
    print_table(
        ["The next student", "Drawn in", "Still after a held key"],
        (
            ["×".join(map(str, size)), *map(duration, key_times(review, "", size, DOWN, "Class"))]
            for size in ((80, 24), (140, 40))
        ),
    )


def correct_programs():
    rows = []
    for index, style in enumerate(students.DISTANCES):
        results = []
        for seed in BIRTHDAYS:
            row = students.four_numbers(seed, style=style) | {"test_size": "0.25", "stratify": "no"}
            for name in ("iris", "ionosphere"):
                student = students.Student(name, seed, style=style)
                row[f"{name}_error_k3"] = repr(student.error_rate(3, last_wins=index % 2))
                row[f"{name}_error"] = repr(student.error_rate(1, last_wins=index % 2))
            results.append(marked(row))
        failed = sum(len(each.having("correct")) < 6 for each in results)
        ties = sum(any(number.remark for number in each.numbers.values()) for each in results)
        rows.append([style, str(len(results)), str(ties), str(failed)])
    print_table(["correct program", "birthdays", "with a tie at stake", "not all correct"], rows)


def diagnoses(random):
    rows = []
    for name, form in (("four decimals", FOUR_DECIMALS), ("all digits", "{!r}")):
        results = [planted(random, form)[1:] for _ in range(TRIALS)]
        sure = [{*ids(each.explanations[0])} <= made for made, each in results if each.confident]
        rows.append([name, share(len(sure), TRIALS), share(sum(sure), len(sure))])
    print_table(["one or two common mistakes", "confident", "of those, only planted named"], rows)
    rows = []
    for name, columns, scatter in (
        ("all four, within ±90%", (*ERRORS, *FALSE_P), 0.9),
        ("both false p-values, within ±90%", FALSE_P, 0.9),
        ("both false p-values, within ±20%", FALSE_P, 0.2),
        ("iris's false p-value, within ±50%", FALSE_P[:1], 0.5),
        ("ionosphere's false p-value, within ±50%", FALSE_P[1:], 0.5),
        ("all four error rates of 1-NN and 3-NN, within ±90%", (*ERRORS, *K3), 0.9),
        ("ionosphere's two error rates, within ±90%", (ERRORS[1], K3[1]), 0.9),
        ("ionosphere's 3-NN error rate, within ±90%", K3[1:], 0.9),
    ):
        sure = sum(is_sure(invented(random, columns, scatter)[1]) for _ in range(TRIALS // 2))
        rows.append([name, share(sure, TRIALS // 2)])
    print_table(
        ["random wrong numbers at four decimals", "a confident cause, even of a part"], rows
    )


def main(seed=0):
    random = np.random.RandomState(seed)
    with tempfile.TemporaryDirectory() as folder:
        speed(random, Path(folder))
    correct_programs()
    diagnoses(random)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
