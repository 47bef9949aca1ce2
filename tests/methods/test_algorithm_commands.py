"""The five other algorithms as users meet them: reports, views and the app."""

import json

import numpy as np
import pytest
from sklearn import model_selection, pipeline, preprocessing
from sklearn.svm import SVC

from nntui import datasets
from nntui.datasets.dataset import Classes
from nntui.errors import InputError
from nntui.methods.method import MAIN
from nntui.methods.registry import method_named
from nntui.progress import watching
from nntui.report.summary import FORMATS, Layout
from nntui.views.base import SLOTS
from tests.driving import CLASSIFYING, LARGE, request_for, using

NAMES = [name for name in CLASSIFYING if name != MAIN]
TWO_CLASS = ["perceptron", "adaboost", "svm"]
QUICK = {"knn": {"epochs": 2, "k": 3}, "perceptron": {"epochs": 5}, "kmeans": {"restarts": 2}}
FIELDS = {
    "knn": {"accuracy", "accuracies"},
    "perceptron": {"training_error", "validation_error", "stopped", "weights", "bias"},
    "adaboost": {"training_error", "validation_error", "curve"},
    "kmeans": {"objective", "reassigned", "clusters"},
    "svm": {
        "objective",
        "support_vectors",
        "training_error",
        "validation_error",
        "weights",
        "bias",
    },
}


def made(features, labels, names=None):
    features = np.asarray(features, dtype=float)
    names = tuple(names or map(str, range(max(labels) + 1)))
    columns = tuple(f"{names[0]}{at}" for at in range(features.shape[1]))
    return datasets.Dataset("made", features, Classes(np.array(labels), names, names), columns)


RANDOM = np.random.RandomState(0)
EDGES = {
    "a constant feature": made(np.column_stack([RANDOM.rand(12), np.ones(12)]), [0, 1] * 6),
    "one feature": made(RANDOM.rand(8, 1), [0, 1] * 4),
    "all rows equal": made(np.ones((12, 3)), [0, 1] * 6),
    "a class of one": made(RANDOM.rand(12, 2), [1] + [0] * 11),
    "an offset": made(RANDOM.rand(12, 2) + 1e8, [0, 1] * 6),
    "tiny values": made((1 + RANDOM.rand(12, 2)) * 1e-90, [0, 1] * 6),
    "1,000 features": made(RANDOM.rand(12, 1000), [0, 1] * 6),
    "100 classes": made(RANDOM.rand(300, 3), [*range(100)] * 3),
    "awkward names": made(RANDOM.rand(12, 3), [0, 1] * 6, ["[/b]" + "漢字" * 30, "=a|b,c"]),
}


@pytest.fixture
def result(nntui):
    def first_run(*arguments):
        code, out, err = nntui(*arguments, "--report", "--format", "json")
        assert (code, err) == (0, "")
        return json.loads(out)["runs"][0]

    return first_run


def view_for(name, source, **settings):
    request = request_for(source, algorithm=name, **settings)
    return request.method.display().view(request.runs()[0])


def text_of(view, slot, size=(76, 7)):
    return " ".join(" ".join(row.plain for row in view.panel(slot).lines(*size)).split())


@pytest.mark.parametrize("name", NAMES)
def test_every_format(name, result):
    assert FIELDS[name] <= result(name, "--dataset", "separable").keys()
    request = request_for("separable", algorithm=name, **QUICK.get(name, {}))
    for format in FORMATS:
        layout = Layout(format, samples=True, plots=format in ("text", "markdown"))
        assert "separable" in (text := request.report(layout))
        assert text == request.report(layout)
    assert "0705" in request.report(Layout(), seeds=[101, 705])


def test_the_defaults_on_bundled_data(result):
    assert 0.89 < result("knn")["accuracy"] < 0.93
    assert result("perceptron", "--dataset", "separable")["stopped"] == "converged"
    assert result("perceptron", "--dataset", "breast-cancer")["stopped"] == "epoch_limit"
    assert round(result("svm")["objective"], 3) == 97.034
    clusters = result("kmeans")["clusters"]
    assert sum(each["size"] * each["shares"]["0"] for each in clusters) == pytest.approx(212)
    boosted = result("adaboost", "--mode", "kfold")
    assert 0.05 < boosted["validation_error"] < 0.08
    for error in ("training_error", "validation_error"):
        assert boosted["curve"][error][19] == pytest.approx(boosted[error])


def test_cross_validation_scales_each_fold_by_its_training_rows(result):
    data, run = (
        datasets.load("breast-cancer"),
        result("svm", "--mode", "kfold", "--seed", 5, "--samples"),
    )
    peer = pipeline.make_pipeline(preprocessing.StandardScaler(), SVC(kernel="linear", tol=1e-6))
    folds = model_selection.KFold(10, shuffle=True, random_state=5)
    job = peer, data.features, data.labels
    accuracy = model_selection.cross_val_score(*job, cv=folds).mean()
    scores = model_selection.cross_val_predict(*job, cv=folds, method="decision_function")
    assert run["validation_error"] == pytest.approx(1 - accuracy)
    assert [each["score"] for each in run["samples"]] == pytest.approx(scores, abs=1e-3)


def test_knn_shows_what_scaling_changes(nntui):
    out = " ".join(nntui("knn", "--report").out.split())
    assert "scaling none minmax zscore mean accuracy 0.8807 0.9149" in out
    assert "mean area 99.5%" in out


def test_adaboost_plots_without_being_asked_twice(nntui):
    assert "validation" in (out := nntui("adaboost", "--mode", "plot", "--report").out)
    assert "┤" in out


@pytest.mark.parametrize("name", TWO_CLASS)
def test_three_classes_need_a_choice(name, nntui, result):
    code, _, err = nntui(name, "--dataset", "iris", "--report")
    assert code == 2
    assert "--classes setosa,versicolor" in err
    for typed in ("virginica,setosa", " +2 , 0.0"):
        run = result(name, "--dataset", "iris", "--classes", typed, "--samples")
        assert (run["labels"], run["training_error"]) == (["2", "0"], 0)
        assert [each["row"] for each in run["samples"]] == [*range(50), *range(100, 150)]
    for typed in ("0,0", "0,7", "setosa"):
        assert (
            "does not name two"
            in nntui(name, "--dataset", "iris", "--classes", typed, "--report").err
        )


def test_a_class_name_may_hold_a_comma():
    data = made(np.eye(3), [0, 1, 2], ["a,b", "c", "d,e"])
    assert view_for("svm", data, classes="d,e,a,b").run.pair == (2, 0)


@pytest.mark.parametrize(
    ("name", "data", "settings", "cause"),
    [
        *[(name, made(np.eye(3), [0] * 3), {}, "only label is 0") for name in TWO_CLASS],
        ("svm", made(np.eye(3), [0, 1, 1]), {"mode": "kfold"}, "3 rows cannot fill 10 folds"),
        ("knn", made([[1]], [0]), {}, "one row cannot be split"),
        ("knn", made(np.eye(3), [0, 1, 1]), {}, "only 2 training samples"),
        ("kmeans", EDGES["all rows equal"], {}, "only 1 distinct row;"),
        ("knn", made(np.ones((6000, 1)), [0, 1] * 3000), {"epochs": 1000}, "limit is 5,000,000"),
        (
            "perceptron",
            made(np.ones((12000, 1)), [0, 1] * 6000),
            {"epochs": 9000},
            "lower --epochs",
        ),
        ("kmeans", made(np.ones((1200, 900)), [0] * 1200), {"k": 100}, "limit is 100,000,000"),
    ],
)
def test_refusals_name_their_cause(name, data, settings, cause):
    with pytest.raises(InputError, match=cause):
        view_for(name, data, **settings)


@pytest.mark.parametrize("edge", EDGES)
@pytest.mark.parametrize("name", NAMES)
def test_every_panel_and_page_copes_at_the_edges(name, edge):
    data, settings = EDGES[edge], dict(QUICK.get(name, {}))
    if name in TWO_CLASS:
        settings |= {"mode": "kfold", "folds": 2, "classes": ",".join(data.classes[:2])}
    if name == "kmeans":
        settings["k"] = {"all rows equal": 1, "100 classes": 100}.get(edge, 2)
    if edge in ("an offset", "tiny values"):
        settings["scale"] = "none"
    view = view_for(name, data, **settings)
    shown = [request_for(data, algorithm=name, **settings).report(Layout(plots=True))]
    for position in (0, 2, view.count):
        view.move_focus(1)
        view.go_to(position)
        view.zoomed, view.plane = not view.zoomed, view.plane.with_components_toggled()
        shown += [text_of(view, slot) for slot in SLOTS]
        shown += [str(fact().value) for fact in method_named(name).display().facts(view).values()]
        assert all(0 <= step < view.count for jump in view.jumps() for step in jump.steps)
    assert "nan" not in " ".join(shown)


@pytest.mark.parametrize("source", ["separable", "breast-cancer"])
@pytest.mark.parametrize("name", NAMES)
def test_steps_fit_a_small_terminal_and_read_the_same_both_ways(name, source):
    view, seen = view_for(name, source, **QUICK.get(name, {})), {}
    positions = [*range(min(view.count, 6)), view.count - 1]
    for position in [*positions, *reversed(positions)]:
        view.go_to(position)
        for slot, size in (("working", (76, 7)), ("outcome", (78, 3))):
            lines = view.panel(slot).lines(*size)
            assert len(lines) <= size[1]
            assert max(row.cell_len for row in lines) <= size[0]
        text = [text_of(view, slot) for slot in ("table", "working", "detail", "outcome")]
        assert seen.setdefault(position, text) == text


def test_the_working_of_cases_on_paper():
    paper = made([[2, 1], [1, 3], [4, 2], [0, 2]], [1, 0, 1, 0])
    view = view_for("perceptron", paper, scale="none")
    view.go_to(1)
    assert "w·x + b = 2×1 + 1×3 + 1 = 6" in text_of(view, "working")
    assert "w ← w + y·x = (2, 1) − (1, 3) = (1, -2)" in text_of(view, "working")
    view = view_for("adaboost", made([[1], [2], [3], [4], [5]], [0, 0, 1, 1, 0]))
    assert "½ ln(0.8/0.2) = 0.693" in text_of(view, "working")
    assert "4 ● ✗ 0.200 0.500" in text_of(view, "table")
    view = view_for("svm", made([[1, 1], [3, 3]], [0, 1]), scale="none")
    view.go_to(view.count)
    assert "w = (0.5, 0.5) b = -2" in text_of(view, "working")
    assert "0.25 + 1 × 0 = 0.25" in text_of(view, "working")


@pytest.mark.parametrize("name", ["perceptron", "svm"])
def test_a_hyperplane_in_many_features_is_drawn_by_its_score(name):
    panel = view_for(name, "breast-cancer", **QUICK.get(name, {})).plot()
    assert panel.title.endswith("→ w·x + b")
    assert panel.note == "score from all 5 features"


@pytest.mark.parametrize("name", NAMES)
def test_a_run_reports_progress_and_can_be_cancelled(name):
    def watcher(done):
        assert 0 <= done <= 1
        if done > 0:
            raise KeyboardInterrupt

    data = made(RANDOM.rand(40, 2), [0, 1] * 20)
    with pytest.raises(KeyboardInterrupt), watching(watcher):
        request_for(data, algorithm=name).runs()


async def test_the_app_switches_between_the_algorithms():
    endings = [
        "Mean accuracy of 20 epochs",
        "Converged after 6",
        "20 stumps",
        "so it stops",
        "101 support",
    ]
    async with using(request_for(), LARGE) as user:
        for ending in endings:
            await user.press("a", "down", "enter", "end")
            assert ending in user.sees
        await user.press("s")
        assert "objective" in user.sees


async def test_the_app_offers_classes_and_steps_through_folds():
    async with using(request_for("iris", algorithm="svm", mode="kfold", folds=3)) as user:
        assert "versicolor,virginica" in user.sees
        await user.press("up", "enter", "down")
        assert "fold 2 of 3" in user.sees
        assert "On this fold" in user.sees
