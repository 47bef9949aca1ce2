"""Labels in a second file, and a test set of its own."""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.neighbors import KNeighborsClassifier

from nntui import datasets
from nntui.datasets import ReadOptions
from nntui.errors import InputError
from tests.datasets.test_data_files import CODES, FRAME, SPECIES, assert_is_iris

NAMED = pd.Series([SPECIES[code] for code in CODES], name="kind")
POINTS = pd.DataFrame(np.random.default_rng(0).normal(size=(90, 3)), columns=["a", "b", "c"])
POINTS["kind"] = np.where(POINTS.a + POINTS.b**3 > 0, "up", "down")
TRAIN, TEST = POINTS[:60], POINTS[60:]


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    TRAIN.to_csv("train.csv")
    TEST[["kind", "c", "a", "b"]].to_csv("test.csv", sep=";", decimal=",", index=False)


def read(data, **files):
    for name, text in {"data": data, **files}.items():
        Path(name).write_text(text, encoding="utf-8")
    return datasets.load("data", ReadOptions(**{name: name for name in files}))


@pytest.mark.parametrize(
    "labels",
    [
        NAMED.to_csv(),
        NAMED.to_csv(index=False),
        NAMED.to_csv(index=False, header=False),
        NAMED.rename(None).to_csv(),
        ",".join(NAMED),
    ],
)
@pytest.mark.parametrize("style", [{}, {"sep": " ", "header": False, "index": False}, {"sep": ";"}])
def test_labels_in_a_second_file(labels, style):
    assert_is_iris(read(FRAME.iloc[:, :4].to_csv(**style), labels=labels), SPECIES)


def test_labels_are_matched_by_id():
    data = FRAME.iloc[:, :4].to_csv(index_label="id")
    assert_is_iris(read(data, labels=NAMED[::-1].to_csv(index_label="id")), SPECIES)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ("0\n1\n", "has 2 labels, but data has 3 rows"),
        ("0\n1\n0\n1\n", "has 4 labels"),
        ("label\n0\n1\n", "has 2 labels"),
        ("kind\nx\n?\ny\n", "labels, line 3: '\\?'"),
    ],
)
def test_labels_that_do_not_fit(labels, message):
    with pytest.raises(InputError, match=message):
        read("1.5\n2.5\n0.5\n", labels=labels)


def report(nntui, *words):
    files = "--dataset", "train.csv", "--test-dataset", "test.csv"
    text = nntui(*words, *files, "--report", "--plots").out
    assert "The test set is test.csv" in text and "test-size=" not in text
    return json.loads(nntui(*words, *files, "--report", "--format=json", "--samples").out)["runs"][
        0
    ]


@pytest.mark.parametrize("words", [["--k=3"], ["knn", "--k=3", "--scale=none"]])
def test_neighbours_predict_as_scikit_learn_does(nntui, words):
    run, peer = report(nntui, *words), KNeighborsClassifier(3).fit(TRAIN.iloc[:, :3], TRAIN.kind)
    assert [each["predicted"] for each in run["samples"]] == [*peer.predict(TEST.iloc[:, :3])]
    assert (run["n_train"], run["n_test"]) == (60, 30)


@pytest.mark.parametrize("method", ["perceptron", "svm", "adaboost"])
def test_two_class_methods_learn_from_the_training_file_alone(nntui, method):
    run = report(nntui, method, "--scale=none")
    alone = json.loads(
        nntui(method, "--scale=none", "--dataset=train.csv", "--report", "--format=json").out
    )
    assert run["training_error"] == alone["runs"][0]["training_error"]
    predicted = [each["predicted"] for each in run["samples"]]
    assert run["test_error"] == (TEST.kind != predicted).mean()
    if "weights" in run:
        scores = TEST.iloc[:, :3] @ run["weights"] + run["bias"]
        assert predicted == [*np.where(scores > 0, "up", "down")]


def test_levels_and_labels_follow_the_training_file():
    Path("a").write_text("hue,x,kind\nred,1.5,no\ntan,2.5,yes\n")
    Path("b").write_text("hue,x,kind\ntan,3.5,Yes.\nblue,4.5,maybe\n")
    dataset = datasets.load("a", ReadOptions(keep_columns=("hue",), test_dataset="b"))
    assert dataset.features.tolist() == [[1, 0, 1.5], [0, 1, 2.5], [0, 1, 3.5], [0, 0, 4.5]]
    assert [dataset.classes[each] for each in dataset.labels] == ["no", "yes", "yes", "maybe"]
    for part in ["'blue'", "'Yes.' as 'yes'", "the label 'maybe'"]:
        assert part in " ".join(dataset.notes)


def test_four_files():
    files = {"labels": "a\nb\n", "test_dataset": "5,6\n7,9\n", "test_labels": "b\nb\n"}
    dataset = read("5,2\n3,4\n", **files)
    assert (dataset.labels.tolist(), dataset.split.test.tolist()) == ([0, 1, 1, 1], [2, 3])


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (TEST.drop(columns="b").to_csv(), "no column 'b'"),
        (TEST.drop(columns="kind").to_csv(), "needs its labels"),
        (TEST.assign(kind=1).to_csv(), "its labels are '1', but data has 'down' and 'up'"),
        ("1.5,up\n2.5,up\n", "it has 2 columns"),
    ],
    ids=["feature", "label", "other labels", "width"],
)
def test_a_test_file_that_does_not_fit(test, message):
    with pytest.raises(InputError, match=message):
        read(TRAIN.to_csv(), test_dataset=test)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--test-size 0.5", "leave out --test-size"),
        ("--dataset iris", "exactly one --dataset"),
        ("--output test.csv", "would overwrite an input"),
    ],
)
def test_options_that_do_not_go_with_a_test_file(nntui, words, message):
    given = f"--report --dataset train.csv --test-dataset test.csv {words}"
    assert message in nntui(*given.split()).err
