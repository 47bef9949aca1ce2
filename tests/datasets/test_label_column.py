"""The label is found where the file leaves no doubt, and a quantity is never taken for it."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets as public

from nntui import datasets
from nntui.errors import InputError
from tests.datasets.test_bad_files import labelled
from tests.datasets.test_data_files import FRAME, X, assert_is_iris, load

FILES = Path(__file__).with_name("files")


@pytest.mark.parametrize(
    ("name", "said", "features"),
    [
        ("label-named-first.csv", "column 0 (label), because of its name", 3),
        ("one-text-column.csv", "column 1 (kind), as the only column of text", 2),
        ("digits-first.txt", "column 0, as the only column that can be classes", 3),
    ],
)
def test_the_notes_say_why(name, said, features):
    dataset = datasets.load(str(FILES / name))
    assert f"The label is {said}" in dataset.notes[0]
    assert dataset.features.shape == (24, features)


@pytest.mark.parametrize("name", ["Label", "class", "TARGET", "class_label", "species"])
@pytest.mark.parametrize("place", [0, 2])
def test_by_name(name, place):
    frame = FRAME.drop(columns="species").assign(spots=np.arange(30) % 2)
    frame.insert(place, name, FRAME.species)
    assert load(frame.to_csv()).labels.tolist() == FRAME.species.tolist()


def test_a_surer_name_wins():
    assert_is_iris(load(FRAME.rename(columns={"species": "label"}).to_csv()))
    assert load("class,a,label\n1,.5,x\n2,.7,y\n1,.1,y\n2,.3,x\n").classes == ("x", "y")


def test_wine_with_its_label_first():
    features, labels = public.load_wine(return_X_y=True)
    text = pd.DataFrame(features, index=labels + 1).to_csv(header=False)
    np.testing.assert_array_equal(load(text).features, features)


def test_many_numbered_classes_are_not_passed_over():
    rows = (f"{n // 7 % 2},{n % 9}.5,{n % 26 + 1}\n" for n in range(520))
    assert len(load("".join(rows)).classes) == 26


@pytest.mark.parametrize(
    "text",
    [
        (FILES / "amounts.tsv").read_text(),
        public.load_diabetes(as_frame=True, scaled=False).frame.to_csv(),
        public.load_diabetes(as_frame=True, scaled=False).frame.to_csv(header=False, index=False),
        labelled(18 + n * 7 % 60 for n in range(3000)),
        labelled(np.random.default_rng(0).poisson(9, 4000)),
        labelled([120, 95, 300, 210, 150, 99, 175, 260]),
    ],
    ids=["amounts", "diabetes", "unnamed", "ages", "counts", "few prices"],
)
def test_a_quantity_is_refused(text):
    with pytest.raises(InputError, match=r"quantity.*regression"):
        load(text)


@pytest.mark.parametrize("first", [X[:, 0], np.round(X[:, 0] * 10), np.arange(30) * 7 % 31 * 3 - 9])
def test_an_unnamed_first_column_of_measurements_is_a_feature(first):
    dataset = load(FRAME.set_axis(first).to_csv())
    assert dataset.features[:, 0].tolist() == first.tolist()


def test_the_index_of_joined_frames_is_left_out():
    assert_is_iris(load(FRAME.set_axis(np.arange(30) % 15).to_csv()))
