"""Points typed with --test-point, and the one that a sandbox file brings."""

import csv
import json
import shlex
from pathlib import Path

import numpy as np
import pytest
from sklearn.datasets import load_wine
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler

from tests.driving import LARGE, SMALL, using
from tests.reference import Exact

ROWS = [(0, 3), (2, 2), (3, 3), (-1, 1), (-1, -1), (0, 1)]
SIX = "x1,x2,label\n" + "".join(f"{x},{y},{k}\n" for (x, y), k in zip(ROWS, "AAABBB", strict=True))


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("six.csv").write_text(SIX)
    Path("drawn.csv").write_text(SIX + "# test point: -0.5 2\n")
    Path("birds.csv").write_text(
        "length,island,kind\n1.5,East,a\n2.5,Far West,a\n3.5,East,b\n1,Far West,b\n"
    )


@pytest.fixture
def result(nntui):
    def run(words):
        code, out, err = nntui(*shlex.split(words), "--report", "--format", "json")
        assert code == 0, err
        return json.loads(out)["runs"][0]

    return run


def test_the_results_follow_the_definition_and_claim_no_truth(result):
    points = [(0, 0), (1, 2), (-4, 0.5), (0, 1)]
    typed = " ".join(f"--test-point {x},{y}" for x, y in points)
    found = result(f"--dataset six.csv {typed} --epsilon 0.2")
    exact, labels, train = Exact([*ROWS, *points]), np.repeat([0, 1], 3), np.arange(6)
    p_values = exact.ranks(labels, train, range(6, 10), 2).sum(axis=0) / 7
    for row, (each, p) in enumerate(zip(found["points"], p_values, strict=True), start=6):
        assert each == {
            "row": row,
            "point": list(points[row - 6]),
            "label": None,
            "predicted": "AB"[exact.predict(labels, train, row, 1)],
            "p_values": p.tolist(),
            "epsilon": 0.2,
            "set": [name for name, value in zip("AB", p, strict=True) if value > 0.2],
            "confidence": 1 - p.min(),
            "credibility": p.max(),
        }
    assert (found["n_train"], found["n_test"], found["labels"]) == (6, 4, ["A", "B"])
    assert {*result("--dataset six.csv")} == {*found} - {"points"}
    assert {found[key] for key in found if "error" in key or "false" in key} == {None}


def test_knn_scales_by_the_rows_alone(result):
    X, y = load_wine(return_X_y=True)
    points = (X[::9] * np.random.RandomState(0).uniform(0.5, 1.6, (20, 13))).round(2)
    typed = " ".join(f"--test-point '{each}'" for each in points.tolist())
    found = result(f"knn --dataset wine {typed}")
    peer = make_pipeline(MinMaxScaler(), KNeighborsClassifier(5)).fit(X, y)
    votes = [list(each["votes"].values()) for each in found["points"]]
    np.testing.assert_allclose(votes, 5 * peer.predict_proba(points))
    voters = peer[1].kneighbors(peer[0].transform(points))[1]
    assert [each["voters"] for each in found["points"]] == voters.tolist()
    assert found["accuracy"] is None


@pytest.mark.parametrize("options", ["--scale minmax", "--scale zscore --smoothed --seed 7"])
def test_a_point_gets_what_a_test_file_would_give_it(result, options):
    Path("test.csv").write_text("x1,x2,label\n30,1.5,A\n0.5,2,B\n")
    filed = result(f"--dataset six.csv --test-dataset test.csv --samples {options}")["samples"]
    typed = result(f"--dataset six.csv --test-point 30,1.5 --test-point 0.5,2 {options}")["points"]
    assert [each["p_values"] for each in typed] == [each["p_values"] for each in filed]


@pytest.mark.parametrize(
    "text", ["-1,2.5", " -1 , 2.5 ", "-1 2.5", "(−1, 5/2)", "[[-1. 2.5]]", "-1;2,5", "'-1e0,+2.5'"]
)
def test_ways_to_write_a_point(result, text):
    found = result(f"--dataset six.csv --test-point {shlex.quote(text)}")
    assert found["points"][0]["point"] == [-1, 2.5]


def test_a_one_hot_column_takes_its_word(result):
    found = result("knn --k 1 --dataset birds.csv --keep-column island --test-point '3.5,far west'")
    assert found["points"][0]["point"] == [3.5, "Far West"]
    assert found["points"][0]["voters"] == [1]


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ("--dataset iris --test-point 1,1", "needs 4: sepal length, sepal width, petal length and"),
        ("--dataset six.csv --test-point 1,5,2,5", "write a decimal as 1.5"),
        ("--dataset six.csv --test-point ''", "it has 0 values"),
        ("--dataset six.csv --test-point 1, 1", "with no spaces, or in quotes"),
        ("--dataset six.csv --test-point '1,5 250'", "x2 must be one number"),
        ("--dataset six.csv --test-point 1,nan", "x2 must be a number, not 'nan'"),
        ("--dataset six.csv --test-point ,1", "x1 must be a number"),
        ("--dataset six.csv --test-point inf,1", "x1 must be 0, or of a size"),
        ("--dataset six.csv --test-point 1e-200,1", "x1 must be 0, or of a size"),
        ("--dataset birds.csv --keep-column island --test-point 1,0", "East or Far West"),
        ("--dataset six.csv --test-point 1,1 --test-dataset six.csv", "leave out --test-dataset"),
        ("--dataset six.csv --test-point 1,1 --seed all", "leave out --seed all"),
        ("--dataset six.csv --test-point 1,1 --test-size 0.5", "leave out --test-size"),
        ("knn --dataset six.csv --test-point 1,1 --epochs 3", "leave out --epochs"),
        ("--dataset six.csv --dataset moons --test-point 1,1", "exactly one --dataset"),
        ("--test-point 1,1", "exactly one --dataset"),
        ("svm --dataset six.csv --test-point 1,1", "not for svm"),
    ],
)
def test_refusals_take_one_line(nntui, words, told):
    code, out, err = nntui(*shlex.split(words), "--report")
    assert (code, out, err.count("\n")) == (2, "", 1) and told in err


def test_the_command_that_reads_a_faulty_file_keeps_the_points(nntui):
    words = "--dataset birds.csv --test-point 1 --test-point 2 --report"
    assert "--test-point 1 --test-point 2 --report" in nntui(*words.split()).err


@pytest.mark.parametrize("method", [[], ["knn"]])
def test_every_format_has_the_points(nntui, method):
    words = [*method, "--dataset", "six.csv", "--test-point", "-2,0.5", "--report"]
    for extra in ([], ["--format", "markdown", "--samples", "--plots"]):
        out = nntui(*words, *extra).out
        assert "(-2, 0.5)" in out and "has no true label" in out
        assert "test-size" not in out and "epochs" not in out
    (row,) = csv.DictReader(nntui(*words, "--format", "csv").out.splitlines())
    assert (row["point"], row["label"], row["predicted"]) == ("(-2, 0.5)", "", "B")


def test_the_report_says_when_no_label_can_be_ruled_out(nntui):
    words = ["--dataset", "six.csv", "--test-point", "0,0", "--report", "--epsilon"]
    assert "below 1/7" in nntui(*words, 0.14).out and "below" not in nntui(*words, 0.15).out


def test_a_sandbox_file_brings_its_point_unless_something_else_is_asked(result):
    typed = result("--dataset six.csv --test-point -0.5,2")["points"]
    assert result("--dataset drawn.csv")["points"] == typed
    assert result("--dataset drawn.csv --test-point 1,1")["n_test"] == 1
    for words in ("--test-point none", "--test-size 0.5", "kmeans", "perceptron"):
        ours, plain = (result(f"{words} --dataset {name}.csv") for name in ("drawn", "six"))
        named = dict.fromkeys(["dataset", "notes", "departures"])
        assert ours | named == plain | named


@pytest.mark.parametrize(
    ("comment", "used"),
    [("# test point: 1 2,,", True), ("#Test point: (1, 2)", True), ("# test point: later", False)],
)
def test_the_comment_as_it_may_be_edited(result, comment, used):
    Path("edited.csv").write_text(f"{SIX}{comment}\n")
    assert ("points" in result("--dataset edited.csv")) == used


@pytest.mark.parametrize("size", [SMALL, LARGE])
@pytest.mark.parametrize("method", [[], ["knn"]])
async def test_the_app_steps_through_them_and_judges_none(nntui, first_screens, method, size):
    nntui(*method, "--dataset", "six.csv", "--test-point", "0,0", "--test-point", "2,3")
    async with using(first_screens[0], size) as user:
        for key in ("e", "t", "down", "z", "p", "enter", "end"):
            await user.press(key)
            assert "true label is unknown" in user.sees
            assert not any(word in user.sees for word in ("is right", "is wrong", "rror rate"))
        assert "◎ (2, 3)" in user.sees and (method or "credibility" in user.sees)
        await user.press("s")
        assert "2 points predicted from its 6 rows" in user.sees


@pytest.mark.parametrize(
    "words",
    [
        "--dataset six.csv --test-point '(-1, 1/3)' --test-point 2,2 --k 3",
        "--dataset birds.csv --keep-column island --test-point '1;far west'",
        "--dataset drawn.csv",
        "--dataset drawn.csv --test-size 0.25",
        "knn --dataset iris --test-point 6,3,5,2",
        "knn --test-point 14,20,90,600,0.1",
    ],
)
async def test_the_command_for_the_view_reproduces_it(nntui, first_screens, result, words):
    nntui(*shlex.split(words))
    async with using(first_screens[0]) as user:
        await user.press("c")
        command = user.app.clipboard
    again, first = result(command.removeprefix("nntui")), result(words)
    assert again | {"notes": ""} == first | {"notes": ""}


async def test_other_screens_keep_the_points_or_say_why_not(nntui, first_screens):
    nntui("--dataset", "iris", "--test-point", "6,3,5,2")
    async with using(first_screens[0]) as user:
        await user.press("m")
        assert "have true labels" in user.told
        await user.press("escape", "a", "down", "enter")
        assert "5-NN predicts" in user.sees
        await user.press("a", "down", "enter")
        assert "typed points have none" in user.told and "5-NN predicts" in user.sees
