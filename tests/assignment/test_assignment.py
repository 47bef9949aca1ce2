import json
from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.datasets import load_wine
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier

import nntui as api
from nntui.assignment.file import default_assignment, load_assignment
from nntui.methods.conformal.brief import default_brief
from tests.driving import using

WINE = """format_version = 1
title = "Next year"
datasets = ["wine", "My Data.csv"]
[settings]
measure = "difference"
test_size = 0.2
[marks]
error = 60
false_p = 40
"""


@pytest.fixture
def wine(tmp_path):
    rows = np.random.RandomState(0).normal(size=(30, 2)).round(3)
    lines = [f"{a},{b},{'uv'[at % 2]}" for at, (a, b) in enumerate(rows)]
    (tmp_path / "My Data.csv").write_text("\n".join(["a,b,kind", *lines]))
    (path := tmp_path / "next.toml").write_text(WINE)
    return path


@pytest.fixture(scope="module")
def answers():
    """Wine's error rate, p-values and their average, from the definitions."""
    X, X_test, y, y_test = train_test_split(
        *load_wine(return_X_y=True), test_size=0.2, random_state=2512
    )

    def p_value(x, label):
        rows, labels = np.vstack([X, x]), np.append(y, label)
        apart, alike = cdist(rows, rows) + np.diag([np.inf] * len(rows)), labels[:, None] == labels
        scores = np.where(alike, np.inf, apart).min(1) - np.where(alike, apart, np.inf).min(1)
        return np.mean(scores <= scores[-1])

    P = np.array([[p_value(x, label) for label in range(3)] for x in X_test])
    error = 1 - KNeighborsClassifier(1).fit(X, y).score(X_test, y_test)
    return error, P, P[y_test[:, None] != range(3)].mean()


def test_wine_is_scikit_learns():
    for ours, theirs in zip(api.load("wine"), load_wine(return_X_y=True), strict=True):
        assert np.array_equal(ours, theirs)


def test_the_report_and_the_key_follow(nntui, wine, answers):
    words = "--assignment", wine, "--report", "--format=json"
    first, second = json.loads(nntui(*words, "--seed=2512").out)["runs"]
    assert (first["dataset"], second["dataset"], first["departures"]) == ("wine", "my_data", [])
    assert first["error_rate"] == pytest.approx(answers[0])
    assert first["average_false_p_value"] == pytest.approx(answers[2])
    other = json.loads(nntui(*words, "--measure=ratio", "--dataset=iris").out)["runs"][0]
    assert other["departures"] == ["--measure ratio", "--dataset iris"]
    assert "my_data false p" in nntui("--assignment", wine, "--report", "--seed=all").out


def test_the_checks_follow(nntui, wine, answers, tmp_path):
    error, P, average = answers
    assert api.check_numbers(2512, wine_error=error, wine_false_p=average, assignment=wine)
    assert api.check_p_values(P, "wine", 2512, assignment=wine)
    np.save(tmp_path / "p.npy", P)
    words = "check", tmp_path / "p.npy", "--dataset=wine", "--seed=2512"
    assert (nntui(*words, "--assignment", wine).code, nntui(*words).code) == (0, 1)


def test_the_marking_follows(nntui, wine, answers, tmp_path):
    error, _, average = answers
    (table := tmp_path / "claims.csv").write_text(
        f"id,seed,wine_error,wine_false_p\na,2512,{error},{average}"
    )
    options = "--seed=2512", f"--wine-error={error}", f"--wine-false-p={average}"
    for words in ([table], options):
        (found,) = json.loads(nntui("mark", *words, "--assignment", wine, "--format=json").out)[
            "submissions"
        ]
        assert found["suggested_mark"] == 30 + 20
        assert [*found["numbers"]][1::2] == ["my_data_error", "my_data_false_p"]


async def test_the_app_follows(nntui, wine, answers, first_screens):
    nntui("--assignment", wine, "--seed=2512")
    async with using(first_screens[0]) as user:
        await user.press("n")
        await user.type(str(Fraction(answers[0]).limit_denominator(36)))
        await user.type(" ")
        await user.type(f"{answers[2]:.6f}")
        assert "2 numbers are correct" in user.sees
        await user.press("m")
        assert "wine · seed 2512, test size 0.2, measure difference" in user.sees


def test_a_new_file_is_the_bundled_assignment(nntui, tmp_path):
    path = tmp_path / "a.toml"
    assert nntui("assignment", "new", path).code == 0
    assert "Full marks are 100." in nntui("assignment", "check", path).out
    assert load_assignment(path).numbers == default_assignment().numbers
    assert vars(default_brief()).items() <= vars(default_assignment()).items()
    path.write_text("mine")
    assert (nntui("assignment", "new", path).code, path.read_text()) == (2, "mine")


@pytest.mark.parametrize(
    ("columns", "mark"),
    [("error", 65), ("error false_p", 100), ("error error_k3", 85), ("false_p error_k3", 35)],
)
def test_only_the_better_alternative_counts(columns, mark):
    assignment = default_assignment()
    assert assignment.mark_for([n for n in assignment.numbers if n.kind in columns.split()]) == mark


FAULTS = {
    ('"wine"', '"whine"'): "did you mean 'wine'?",
    ('"My Data.csv"', '"gone.csv"'): "cannot read",
    ("measure =", "mesure ="): "did you mean 'measure'?",
    ("0.2", "20"): "a number between 0 and 1",
    ("false_p =", "false_q ="): "did you mean 'false_p'?",
    ("60", '"60"'): "without quotes",
    ("title", "name"): "title: it is missing",
}


def test_every_fault_is_named_at_once(nntui, wine):
    text = WINE
    for fault in FAULTS:
        text = text.replace(*fault)
    wine.write_text(text)
    code, _, said = nntui("assignment", "check", wine)
    assert code == 2
    assert [message for message in FAULTS.values() if message not in said] == []


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("version = 1", "version = 2", "upgrade nntui"),
        ("[marks]", "[marks", "not valid TOML"),
        ("[marks]", "smoothed = true\n[marks]", "random"),
        ("false_p = 40", 'seeds = "any"', "above the first [heading]"),
        ("[settings]", 'alternatives = [["error", "x"]]\n[settings]', "must be under [marks]"),
        ("0.2", "0.99", "settings, on my_data"),
    ],
)
def test_a_fault_has_its_remedy(nntui, wine, old, new, message):
    wine.write_text(WINE.replace(old, new))
    assert message in nntui("assignment", "check", wine).err
