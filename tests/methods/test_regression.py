"""`nntui regression`: its reports, its stepper and walk, and the way to it and from it."""

import json
import re

import numpy as np
import pytest
from sklearn.linear_model import Ridge
from sklearn.metrics import r2_score
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from nntui import ConformalRidge, load
from nntui.datasets.dataset import Dataset, Numbers
from nntui.report.summary import FORMATS, Layout
from nntui.views.base import SLOTS
from tests.driving import LARGE, SMALL, request_for, using

X, Y = load("diabetes")
FULL = {"model": "ridge", "method": "full"}
RANDOM = np.random.RandomState(0)


@pytest.fixture
def result(nntui):
    def first_run(*words):
        code, out, err = nntui("regression", *words, "--report", "--format=json", "--samples")
        assert (code, err) == (0, "")
        return json.loads(out)["runs"][0]

    return first_run


def column(run, *names):
    return np.array([[sample[name] for name in names] for sample in run["samples"]]).squeeze()


def test_the_labs_r_squared(nntui):
    out = nntui("regression", "--seed", "42", "--model", "knn", "--k", "3", "--report").out
    assert re.search(r"R², whole training set +0\.3722", out)


@pytest.mark.parametrize(("name", "model"), [("knn", KNeighborsRegressor(3)), ("ridge", Ridge())])
def test_the_assignment_done_with_scikit_learn(result, name, model):
    train, test = train_test_split(np.arange(442), random_state=2512)
    proper, held = train_test_split(train, test_size=99, random_state=2512)
    fitted = make_pipeline(StandardScaler(), model).fit(X[proper], Y[proper])
    half, predicted = np.sort(abs(Y[held] - fitted.predict(X[held])))[94], fitted.predict(X[test])
    run = result("--seed=2512", "--calibration-size=99", "--model", name)
    assert column(run, "row", "target").tolist() == np.column_stack([test, Y[test]]).tolist()
    expected = predicted[:, None] + [0, -half, half]
    np.testing.assert_allclose(column(run, "predicted", "low", "high"), expected, atol=1e-8)
    assert run["r2"] == pytest.approx(r2_score(Y[test], predicted))
    assert run["mean_width"] == pytest.approx(2 * half)
    assert run["error_rate"] == np.mean(abs(Y[test] - predicted) > half + 1e-9)


def test_full_scales_over_all_rows(result):
    train, test = train_test_split(np.arange(442), random_state=7)
    scaled = StandardScaler().fit_transform(X)
    expected = ConformalRidge().fit(scaled[train], Y[train]).predict_interval(scaled[test], 0.05)
    run = result("--seed=7", "--model=ridge", "--method=full")
    np.testing.assert_allclose(column(run, "low", "high"), expected)


def test_every_birthday_is_valid_on_average(nntui):
    words = "--seed=all --model=ridge --calibration-size=99 --epsilon=0.2 --report --format=json"
    runs = json.loads(nntui("regression", *words.split()).out)["runs"]
    assert len(runs) == 366
    assert np.mean([run["error_rate"] for run in runs]) == pytest.approx(0.2, abs=0.01)


def test_too_few_rows_give_the_whole_line_with_the_reason(nntui, result):
    run = result("--calibration-size=18")
    assert (run["mean_width"], run["error_rate"], run["samples"][0]["low"]) == ("inf", 0, "-inf")
    out = " ".join(nntui("regression", "--calibration-size=18", "--report").out.split())
    assert "the whole line" in out and "needs at least 19" in out


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("regression --method full", "add --model ridge"),
        ("regression --calibration-size 0", "--calibration-size must be"),
        ("regression --calibration-size 331", "leaves none"),
        ("regression --calibration-size 330", "K is 3"),
        ("regression --alpha -1", "--alpha must be"),
        ("regression --epsilon 1", "--epsilon must be"),
        ("regression --dataset iris", "labels are classes"),
        ("regression --dataset wave --test-point 1", "not for regression"),
        ("--dataset diabetes", "nntui regression"),
        ("kmeans --dataset wave", "nntui regression"),
        ("--dataset wave --test-point 1", "nntui regression"),
    ],
)
def test_bad_settings_get_one_line(nntui, words, message):
    code, out, err = nntui(*words.split(), "--report")
    assert (code, out, err.count("\n")) == (2, "", 1) and message in err


def made(features, targets):
    names = tuple(f"[/b]{at}" for at in range(features.shape[1]))
    return Dataset("made", features, Numbers(targets, "[red]" * 20), names)


EDGES = {
    "one target": made(RANDOM.rand(90, 2), np.full(90, 0.1)),
    "all rows equal": made(np.ones((40, 1)), RANDOM.rand(40)),
    "an exact line": made(np.arange(90.0)[:, None], 2 * np.arange(90.0)),
    "more features than rows": made(RANDOM.rand(30, 50), RANDOM.rand(30)),
    "huge": made(RANDOM.rand(90, 1) * 1e90, RANDOM.rand(90) * 1e90),
    "tiny": made(RANDOM.rand(90, 2) * 1e-90, RANDOM.rand(90) * 1e-90),
    "an offset": made(RANDOM.rand(90, 1) + 1e8, RANDOM.rand(90) + 1e8),
    "few rows": made(RANDOM.rand(7, 1), RANDOM.rand(7)),
}


@pytest.mark.parametrize("settings", [{}, FULL | {"alpha": 0}], ids=["inductive", "full"])
@pytest.mark.parametrize("edge", EDGES)
def test_every_format_panel_and_stage_at_the_edges(edge, settings):
    request = request_for(EDGES[edge], algorithm="regression", **settings)
    shown = [request.report(Layout(each, True, each == "text")) for each in FORMATS]
    view = request.method.display().view(request.runs()[0])
    panels = [view.panel(slot) for slot in (*SLOTS, *view.more_panels)]
    for stage in view.walk():
        shown.append(str(stage.slide().sentence))
        panels.append(stage.slide().picture())
    shown += [row.plain for panel in panels for row in panel.lines(70, 30)]
    assert not re.search(r"\bnan\b", "\n".join(shown))


@pytest.mark.parametrize("settings", [{}, FULL], ids=["inductive", "full"])
async def test_the_walk_shows_nothing_before_its_stage(settings):
    async with using(request_for(algorithm="regression", seed=42, **settings), LARGE) as user:
        stages = [each.name for each in user.app.screen.view.walk()]
        await user.press("k")
        seen = []
        for _ in stages:
            seen.append(user.sees)
            await user.press("right")
    reveals = {"ŷ": "Predict", "p > ε|above ε": "The interval", "true y is|◆": "The truth"}
    for word, stage in reveals.items():
        assert [bool(re.search(word, each)) for each in seen].index(True) == stages.index(stage)


async def test_the_stepper_is_complete_when_small():
    async with using(request_for(algorithm="regression", seed=42), SMALL) as user:
        assert "k ▸ 106" in user.sees and "ŷ ± 142.33" in user.sees and "supposed y" in user.sees
        before = user.app.screen.view.supposed
        await user.press("up")
        assert user.app.screen.view.supposed > before
        await user.press("e")
        assert "the interval misses it" in user.sees


async def test_the_menus_change_between_classes_and_numbers():
    async with using(request_for(seed=42)) as user:
        await user.press("d", "end", "enter")
        assert "wave · seed 42 · 3-NN · inductive" in user.sees and "Regression" in user.told
        await user.press("a", "home", "enter")
        assert "iris · seed 42" in user.sees and "needs classes" in user.told
        await user.press("a", "end", "enter")
        assert "diabetes · seed 42" in user.sees
        await user.press("m", "n", "escape", "d", "home", "down", "enter")
        assert "iris · seed 42" in user.sees


async def test_the_file_screen_offers_the_other_kind(tmp_path):
    path = tmp_path / "flats.csv"
    np.savetxt(path, RANDOM.rand(40, 2), delimiter=",")
    async with using(request_for()) as user:
        await user.press("f", "tab")
        await user.type(str(path))
        assert "r for regression" in user.sees
        await user.press("r")
        assert "a number to predict" in user.sees
        await user.press("enter")
        assert "flats.csv · seed 0 · 3-NN · inductive" in user.sees


def test_both_of_the_steppers_charts_become_figures(nntui, tmp_path):
    assert nntui("regression", "--dataset=wave", "--figures", tmp_path).code == 0
    assert "supposed y" in (tmp_path / "regression-wave-sample-1-2.svg").read_text("utf-8")
    assert "calibration" in (tmp_path / "regression-wave-sample-1.svg").read_text("utf-8")
