"""A small class with one student of each kind that a marker meets."""

import json

from nntui.assignment.file import default_assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import parse_claim
from nntui.marking.cells import Cell, Line
from nntui.marking.submission import LIBRARY_ONLY, Doubt, Flag, HandedIn, Submission
from nntui.marking.verdicts import mark

RIGHT = "0.0263", "0.1364", "0.0120", "0.0636"  # for seed 2512
CODE = """\
from sklearn.model_selection import train_test_split

def nearest(X_train, y_train, x):
    # [bold]the label of the closest row[/]
    return y_train[np.argmin(((X_train - x) ** 2).sum(axis=1))]

X_train, X_test, y_train, y_test = train_test_split(iris.data, iris.target, random_state=2512)"""
PRINTED = {"output_type": "stream", "text": "iris error rate: 0.0263\niris error rate: 0.0526\n"}
NOTEBOOK = json.dumps({"cells": [{"cell_type": "code", "source": CODE, "outputs": [PRINTED]}]})


def student(name, numbers=RIGHT, seed=2512, **others):
    """A number may be a list of candidates."""
    assignment = default_assignment()
    cells = [Cell(1, False, [], [Line(1, "# Assignment 1")]), Cell(2, True, CODE.split("\n"), [])]

    def printed(number, text):
        code = [f'print("{number.title}:", {number.column})']
        cells.append(Cell(at := len(cells) + 1, True, code, [Line(1, f"{number.title}: {text}")]))
        return parse_claim(text)._replace(source=f"cell {at}", cell=("work.ipynb", at))

    claims = {
        number: Doubt("it has several values", tuple(printed(number, each) for each in given))
        if isinstance(given, list)
        else printed(number, given)
        for number, given in zip(assignment.numbers, numbers, strict=False)
    }
    splits = dict.fromkeys(assignment.datasets, Stated(seed, 0.25, False))
    others = {"digest": "first", "notebooks": {"work.ipynb": cells}} | others
    return mark(Submission(name, claims, splits, **others))


def small_class():
    library = Flag(LIBRARY_ONLY, "The results come from KNeighborsClassifier.")
    typed = Flag("typed_answers", "The results are typed into the code.", withholds=True)
    files = [HandedIn("report.pdf", "a PDF is not read")]
    return [
        student("right"),
        student("candidates", [["0.0526", "0.0263"], *RIGHT[1:]]),
        student("stale", ["0.0263", "0.1591", "0.010946", "0.060692"], seed=1101),
        student("other-seed", seed=42),
        student("library", RIGHT[:2], flags=[library]),
        student("typed", flags=[typed]),
        mark(Submission("[b]pdf", problem="there is no notebook", files=files, digest="first")),
    ]
