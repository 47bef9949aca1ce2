"""What users stored with a released version opens whole."""

import csv
import shutil
from pathlib import Path

import pytest

from nntui import datasets
from nntui.course.pack import load_pack
from nntui.course.saved import Saved
from nntui.sandbox.sketch import read_sketch

RELEASES = sorted(Path(__file__).with_name("released").iterdir())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def test_progress(release, nntui):
    saved = Saved()
    saved.path.parent.mkdir()
    shutil.copy(release / "progress.sqlite", saved.path)
    finished = {each.name: saved.finished("", each) for each in load_pack().lessons}
    assert {name: steps for name, steps in finished.items() if steps} == {
        "distance": {"samples", "distance", "nearest", "predict", "iris"},
        "error-rate": {"why-split"},
    }
    assert saved.birthday == 903
    assert nntui("lessons", "list").err == ""
    record = nntui("lessons", "progress", "--format", "csv").out
    assert record.count(",outcome unknown") == 6
    saved.remember_birthday(101)  # the first change migrates the file
    assert nntui("lessons", "progress", "--format", "csv").out == record


def test_a_lesson_pack(release, nntui):
    outcome = nntui("lessons", "check", release / "my-pack")
    assert outcome == (0, "1 lesson, 3 steps, 0 faults.\n", "")


def test_a_sandbox_file(release):
    path = release / "sandbox.csv"
    with path.open() as file:
        rows = [(float(x), float(y), label) for x, y, label in [*csv.reader(file)][1:]]
    assert [tuple(each.values()) for each in read_sketch(path).records()] == rows
    assert datasets.load(str(path)).features.tolist() == [[x, y] for x, y, _ in rows]
