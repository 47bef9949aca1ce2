"""Every algorithm, on data at the edges, in every report format and on the screen."""

import csv
import io
import json
import re

import numpy as np
import pandas as pd
import pytest
from markdown_it import MarkdownIt

from nntui import ConformalPredictor, NearestNeighbours, split_rows
from nntui.methods.method import MAIN
from nntui.methods.registry import method_named
from nntui.report.summary import FORMATS
from nntui.text import cells
from tests.driving import CLASSIFYING, request_for, using

ROWS = 24
RANDOM = np.random.default_rng(0)
TWO = np.arange(ROWS) % 2
X = RANDOM.integers(1, 9, (ROWS, 3)) + 3.0 * TWO[:, None]
TEST_ROW = int(split_rows(ROWS, 0).test[0])
EDGES = {
    "one class": (X, np.zeros(ROWS, int)),
    "a class of one": (X, np.arange(ROWS) == (TEST_ROW + 1) % ROWS),
    "a class only in the test set": (X, np.arange(ROWS) == TEST_ROW),
    "a constant feature": (X * [1, 0, 1] + 0.1, TWO),
    "one feature": (X[:, :1], TWO),
    "a zero row": (X * (np.arange(ROWS) != 5)[:, None], TWO),
    "all rows equal": (np.full_like(X, 0.1), TWO),
    "all zero": (X * 0, TWO),
    "offset": (X + 1e8, TWO),
    "huge": (X * 1e98, TWO),
    "tiny": (X * 1e-99, TWO),
    "huge and tiny": (X * [1e98, 1e-99, 1], TWO),
    "100 classes": (RANDOM.normal(size=(200, 2)), np.arange(200) % 100),
    "1,000 features": (RANDOM.normal(size=(ROWS, 1000)).round(2), TWO),
    "two rows": (X[:2], TWO[:2]),
    "one row": (X[:1], TWO[:1]),
}
AWKWARD = ["[red]", "[/b]", "=1+1", "a|b", "\x1b[31mx", "<b>*x*", "@SUM(1)", "山鸢尾" * 30]
BROKEN = re.compile(r"\bnan\b|\x1b", re.IGNORECASE)


def write(path, features, labels, names=None):
    names = names or [*(f"x{column}" for column in range(features.shape[1])), "kind"]
    with path.open("w", encoding="utf-8", newline="") as file:
        rows = [[*row, label] for row, label in zip(features.tolist(), labels, strict=True)]
        csv.writer(file).writerows([names, *rows])
    return path


def command(algorithm, path, **settings):
    """A short report, with those of the settings that the algorithm has."""
    defaults = method_named(algorithm).settings
    wanted = {"epochs": 5, "rounds": 4, "restarts": 2} | settings
    chosen = defaults.updated({k: v for k, v in wanted.items() if k in defaults.declared()})
    words = [] if algorithm == MAIN else [algorithm]
    return [*words, "--report", "--dataset", path, *chosen.arguments()]


def variations(algorithm):
    """Each value of the settings that change the arithmetic, one at a time."""
    declared = method_named(algorithm).settings.declared()
    names = [name for name in ("scale", "distance", "mode", "measure") if name in declared]
    return [{name: value} for name in names for value in declared[name].kind.choices]


def assert_right_or_refused(outcome, context):
    if outcome.code:
        assert (outcome.code, outcome.out) == (2, ""), context
        assert outcome.err.splitlines()[-1].startswith("nntui: "), context
    assert not BROKEN.search(outcome.out + outcome.err), context


@pytest.mark.parametrize("algorithm", CLASSIFYING)
@pytest.mark.parametrize("edge", EDGES)
def test_a_report_is_whole_or_refused_with_a_message(nntui, tmp_path, algorithm, edge):
    path = write(tmp_path / "edge.csv", *EDGES[edge])
    for settings in variations(algorithm):
        outcome = nntui(*command(algorithm, path, **settings), "--format", "json", "--samples")
        assert_right_or_refused(outcome, settings)
    codes = set()
    plots = ["--plots"] * (edge != "100 classes")  # slow; the screens draw them below
    for extra in (plots, ["--format=markdown", "--samples"], ["--format=csv"]):
        assert_right_or_refused(outcome := nntui(*command(algorithm, path), *extra), extra)
        codes.add(outcome.code)
    assert len(codes) == 1
    if edge in ("a constant feature", "one feature", "offset", "1,000 features"):
        assert codes == {0}


def results(nntui, algorithm, path, **settings):
    """What a run says about each sample and its rates: all that a change of units must keep."""
    outcome = nntui(*command(algorithm, path, **settings), "--format", "json", "--samples")
    if outcome.code:
        return None
    (run,) = json.loads(outcome.out)["runs"]
    kept = ("label", "predicted", "p_values", "cluster")
    rates = {key: value for key, value in run.items() if re.search("error|accuracy|p_value", key)}
    return rates, [[sample.get(key) for key in kept] for sample in run["samples"]]


@pytest.mark.parametrize("algorithm", CLASSIFYING)
def test_units_and_constant_features_change_nothing(nntui, tmp_path, algorithm):
    plain = results(nntui, algorithm, write(tmp_path / "plain.csv", X, TWO))
    assert plain
    # Ties are kept by powers of ten in the numbers as written, and by powers of two in floats.
    if algorithm in ("conformal", "knn"):
        units = [np.char.mod(f"%de{power}", X) for power in (96, -96)]
    else:
        units = [X * 2.0**320, X * 2.0**-320]
    changes = [X + 1e8, *units, np.column_stack([X, np.full(ROWS, 0.1)])]
    for index, changed in enumerate(changes):
        assert results(nntui, algorithm, write(tmp_path / "new.csv", changed, TWO)) == plain, index


@pytest.mark.parametrize("algorithm", CLASSIFYING)
def test_too_few_rows_name_the_setting(nntui, tmp_path, algorithm):
    path = write(tmp_path / "few.csv", X[:6], TWO[:6])
    declared = method_named(algorithm).settings.declared()
    cross = {"method": "cross", "folds": 2} if algorithm == "conformal" else {}
    for name in {"k", "folds"} & set(declared):
        code, _, err = nntui(*command(algorithm, path, mode="kfold", **cross | {name: 9}))
        assert code == 2
        assert "few.csv" in err
        assert {"k": "K is 9", "folds": "9 folds"}[name] in err


@pytest.mark.parametrize("algorithm", CLASSIFYING)
def test_a_zero_row_under_cosine_is_refused_by_number(nntui, tmp_path, algorithm):
    path = write(tmp_path / "zero.csv", *EDGES["a zero row"])
    code, _, err = nntui(*command(algorithm, path, distance="cosine", scale="none"))
    if "distance" in method_named(algorithm).settings.declared():
        assert (code, "row 5 " in err) == (2, True), err


def awkward_file(folder, first):
    labels = [AWKWARD[first + code] for code in TWO]
    names = [AWKWARD[(first + shift) % len(AWKWARD)] for shift in range(2, 6)]
    return write(folder / "=[b]|\x1b[2J*x*.csv", X, labels, names)


@pytest.mark.parametrize("algorithm", CLASSIFYING)
@pytest.mark.parametrize("first", range(0, len(AWKWARD), 2))
def test_awkward_text_stays_text_in_every_format(nntui, tmp_path, algorithm, first):
    words = [*command(algorithm, awkward_file(tmp_path, first)), "--samples"]
    labels = {label.replace("\x1b", "�") for label in AWKWARD[first : first + 2]}
    out = {
        format: nntui(*words, "--format", format, *["--plots"] * (format == "markdown")).out
        for format in FORMATS
    }
    assert not any("\x1b" in text or "\\u001b" in text for text in out.values())
    assert all(label in out["text"] for label in labels)
    assert {sample["label"] for sample in json.loads(out["json"])["runs"][0]["samples"]} == labels
    table = {cell for row in csv.reader(io.StringIO(out["csv"])) for cell in row}
    assert labels <= {cell.removeprefix("'") for cell in table}
    assert not [cell for cell in table if cell.startswith(("=", "@"))]
    inline = [each for each in MarkdownIt().enable("table").parse(out["markdown"]) if each.children]
    parts = [part for each in inline for part in each.children]
    assert {part.type for part in parts} <= {"text", "strong_open", "strong_close"}
    assert labels <= {part.content for part in parts}


async def look_around(path, algorithm):
    """What a user sees in a short walk through the stepper and the summary."""
    seen = []
    async with using(request_for(path, algorithm=algorithm)) as user:
        for key in ["right", "down", "enter", "end", "s", "right"]:
            if not user.app.is_running or user.app.return_value:  # refused, with a message
                break
            seen += user.lines
            await user.press(key)
    assert all(cells(row) == 80 for row in seen)
    text = "\n".join(seen)
    assert not BROKEN.search(text)
    return text


@pytest.mark.parametrize("algorithm", CLASSIFYING)
async def test_awkward_text_stays_text_on_the_screen(tmp_path, algorithm):
    seen = await look_around(awkward_file(tmp_path, 0), algorithm)
    assert "[red]" in seen
    assert "[/b]" in seen
    assert "=[b]|�[2J*x*.csv" in seen


@pytest.mark.parametrize("algorithm", CLASSIFYING)
@pytest.mark.parametrize("edge", ["all rows equal", "100 classes"])
async def test_the_screens_at_the_edges(tmp_path, algorithm, edge):
    features, codes = EDGES[edge]
    labels = [f"{code}{AWKWARD[-1]}" for code in codes]
    await look_around(write(tmp_path / "edge.csv", features, labels), algorithm)


@pytest.mark.parametrize(
    "labels",
    [
        ["a", "b"],
        [True, False],
        [(0, 1), (1, 0)],
        [1, "1"],
        [0.5, 2],
        [b"a", b"b"],
        [2**70, 2**70 + 1],
        [2**53 + 1, 0.5],
        [frozenset("a"), frozenset("b")],
    ],
)
@pytest.mark.parametrize("holder", [list, tuple, lambda y: pd.Series(y, dtype=object)])
def test_the_api_gives_back_labels_of_any_type(labels, holder):
    features, y = [[0], [1], [10], [11]], holder([labels[0], labels[0], labels[1], labels[1]])
    assert NearestNeighbours().fit(features, y).predict([[2], [9]]).tolist() == labels
    predictor = ConformalPredictor().fit(features, y)
    assert predictor.classes_.tolist()[predictor.p_values([[0.5]]).argmax()] == labels[0]


def test_the_api_takes_data_frames():
    frame = pd.DataFrame(X, columns=["a", "b", "c"]).astype({"a": "Int64", "b": "float32"})
    labels = pd.Series(np.array(["x", "y"])[TWO], dtype="category")
    expected = ConformalPredictor().fit(X, TWO).p_values(X[:5])
    for y in (labels, labels.to_frame(), labels.astype("string")):
        np.testing.assert_array_equal(ConformalPredictor().fit(frame, y).p_values(X[:5]), expected)


@pytest.mark.parametrize(
    ("features", "labels", "cause"),
    [
        ([[1, 2], [3]], [0, 1], "rows of one length"),
        ([1, 2], [0, 1], "shape"),
        (pd.DataFrame({"a": ["red", "tan"]}), [0, 1], "'red'"),
        (pd.DataFrame({"a": pd.array([1, None]), "b": [1.5, 2]}), [0, 1], "NA|row 1, column 0"),
        ([[1], [None]], [0, 1], "row 1, column 0"),
        (np.ma.masked_equal([[1.0], [-99]], -99), [0, 1], "masked"),
        ([[1], [1e200]], [0, 1], "row 1, column 0"),
        ([[1], [1e-200]], [0, 1], "row 1, column 0"),
        ([[1], [2j]], [0, 1], "complex"),
        ([[1], [2]], [0], "2 rows, but y has 1"),
        ([[1], [2]], ["a", None], "missing label"),
        ([[1], [2]], pd.Series([0, np.nan]), "missing label"),
        ([[1], [2]], {"a", "b"}, "sequence"),
        ([[1], [2]], {0: "a", 1: "b"}, "sequence"),
        ([[1], [2]], np.array(5), "sequence|shape"),
        ([[1], [2]], [[0, 1], [1, 0]], "hashable"),
        (np.empty((0, 2)), [], "no training samples"),
    ],
)
def test_the_api_names_the_cause(features, labels, cause):
    for model in (NearestNeighbours, ConformalPredictor):
        with pytest.raises(ValueError, match=cause):
            model().fit(features, labels)
