"""The inductive, cross and label-conditional predictors through the command and the app."""

import json

import numpy as np
import pytest
from sklearn.model_selection import KFold, train_test_split
from sklearn.preprocessing import StandardScaler

import nntui as package
from nntui.methods.conformal import studies
from tests.driving import LARGE, SMALL, request_for, using


def reported(nntui, *words, dataset="wine"):
    words = "--dataset", dataset, "--seed", 2512, "--format", "json", "--samples", *words
    return json.loads(nntui("--report", *words).out)["runs"][0]


def scores(X, y, proper_X, proper_y):
    distances = np.linalg.norm(X[:, None] - proper_X, axis=2)
    same = y[:, None] == proper_y
    return np.where(same, np.inf, distances).min(1) / np.where(same, distances, np.inf).min(1)


@pytest.mark.parametrize("by_label", [False, True])
@pytest.mark.parametrize("scale", ["none", "zscore"])
@pytest.mark.parametrize("method", ["inductive", "cross"])
def test_the_command_follows_the_definition_on_scikit_learns_splits(nntui, method, scale, by_label):
    X, y = package.load("wine")
    X, X_test, y, y_test = train_test_split(X, y, random_state=2512)
    parts = [train_test_split(np.arange(len(y)), test_size=40, random_state=2512)]
    parts = KFold(4, shuffle=True, random_state=2512).split(X) if method == "cross" else parts
    counts, totals = np.ones((len(y_test), 3)), np.ones(3)
    for proper, held in parts:
        scaled = StandardScaler().fit(X[proper]).transform if scale == "zscore" else np.array
        against = scaled(X[proper]), y[proper]
        theirs = scores(scaled(X[held]), y[held], *against)
        for label in range(3):
            among = theirs[y[held] == label] if by_label else theirs
            own = scores(scaled(X_test), np.full(len(y_test), label), *against)
            counts[:, label] += (among <= own[:, None]).sum(axis=1)
            totals[label] += len(among)
    words = "--method", method, "--calibration-size", 40, "--folds", 4, "--scale", scale
    run = reported(nntui, *words, "--epsilon", 0.2, *["--label-conditional"] * by_label)
    p_values = counts / totals
    assert [each["p_values"] for each in run["samples"]] == p_values.tolist()
    assert run["error_rate_by_label"] == {
        str(label): np.mean(p_values[y_test == label, label] <= 0.2) for label in range(3)
    }
    assert not run["assignment_settings"]


def test_another_predictors_settings_are_no_departure(nntui):
    assert reported(nntui, "--folds", 3, dataset="iris")["assignment_settings"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--method inductive --calibration-size 0", "a share, or a count"),
        ("--method inductive --calibration-size 2.5", "a share, or a count"),
        ("--method inductive --calibration-size 112", "leaves none of the 112"),
        ("--method cross --folds 113", "112 rows cannot fill 113 folds"),
        ("--method cross --folds 1", "from 2 to"),
    ],
)
def test_bad_settings_get_a_clear_message(nntui, words, message):
    outcome = nntui("--report", *words.split())
    assert outcome.code == 2 and message in outcome.err


def test_one_label_is_missed_far_more_often_until_counting_is_by_label():
    (run,) = request_for("ionosphere").runs()
    plain, conditional = studies.by_label_on_all_birthdays(run)
    rates = [plain.errors().value, plain.errors(0).value, plain.errors(1).value]
    assert rates == pytest.approx([0.050, 0.130, 0.006], abs=0.001)
    assert max(conditional.errors(label).value for label in (0, 1)) < 0.05


def test_every_page_copes_with_twelve_training_rows(nntui):
    words = "--dataset", "twins", "--method", "cross", "--folds", 2, "--label-conditional"
    out = nntui("--report", "--plots", *words).out
    assert "about 2ε" in out and "distances" in out and "nan" not in out


@pytest.mark.parametrize("by_label", [False, True])
@pytest.mark.parametrize(
    "settings",
    [
        {"method": "inductive", "calibration_size": 1},
        {"method": "inductive", "calibration_size": 11, "smoothed": True},
        {"method": "inductive", "scale": "minmax", "measure": "difference"},
        {"method": "cross", "folds": 12},
        {"method": "cross", "folds": 2, "scale": "zscore", "smoothed": True},
        {"method": "full"},
    ],
)
def test_the_working_agrees_with_the_run_where_labels_are_absent(settings, by_label):
    request = request_for("twins", label_conditional=by_label, **settings)
    (run,) = request.runs()
    view = request.method.display().view(run)
    for position, label in np.ndindex(view.count, 3):
        view.go_to(position)
        view.focus_on(label)
        assert view.chosen.p_value == run.predictions.p_values[position, label]
        panels = [view.panel(slot) for slot in ("plot", "table", "working", "detail", "outcome")]
        panels += [stage.slide().picture() for stage in view.walk()]
        assert not any("nan" in row.plain for each in panels for row in each.lines(45, 16))


@pytest.mark.parametrize("size", [SMALL, LARGE])
async def test_one_key_sets_the_full_predictor_beside_the_inductive(size):
    async with using(request_for(seed=2512, method="inductive"), size) as user:
        await user.press("e", "j")
        assert "virginica 3/38 0.079 ✓ 6/113 0.053 ✓" in user.sees
        await user.press("j", "4")
        assert "75 proper ═ 37 calibration ─ 38 test" in user.sees


def test_the_strip_of_calibration_scores_never_changes():
    request = request_for("ionosphere", method="inductive")
    view, strips = request.method.display().view(request.runs()[0]), set()
    for position in range(view.count):
        view.go_to(position)
        strips.add(view.strip(60)[0].plain)
    assert len(strips) == 1


async def test_the_walk_adds_up_the_folds_counts():
    async with using(request_for(seed=2512, method="cross")) as user:
        await user.press("e", "k", *["right"] * 7)
        assert "so far 4 + 1 + 3 = 8" in user.sees and "0.097" not in user.sees
        await user.press(*["right"] * 4)
        assert "11/113 = 0.097" in user.sees
