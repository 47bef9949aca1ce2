"""The HTML report, and the working that it shares with Markdown and `explain`."""

import re

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import train_test_split

import nntui as api
from nntui.methods.registry import METHODS

HTML = "--report", "--format", "html"


@pytest.mark.parametrize("method", METHODS)
def test_a_page_has_its_plots_and_needs_nothing_else(nntui, method):
    code, out, _ = nntui(*[method] * (method != "conformal"), *HTML)
    assert code == 0 and out.startswith("<!DOCTYPE html>") and "@media print" in out
    assert 'role="img"' in out and not re.search(r"<script|src=|href=|url\(", out)


def test_the_working_names_rows_of_the_data_set(nntui):
    X, y = api.load("iris")
    train, test = train_test_split(np.arange(len(y)), random_state=2512)
    distances = np.linalg.norm(X[train] - X[test[2]], axis=1)
    nearest, far = train[distances.argmin()], f"{distances.min():.3f}"
    words = "--dataset", "iris", "--seed", 2512, "--samples"
    text = nntui(*words, "--report", "--format", "markdown").out
    third = text.split(f"## iris: test sample 3, row {test[2]}\n")[1].split("\n## ")[0]
    assert f"| {far} ({nearest}) |" in third and "### If its label is setosa" in third
    assert "True distances" not in text and "Only the first" not in text
    assert nntui(*words, *HTML).out.count('aria-label="True distances') == len(test)


@pytest.mark.parametrize("method", ["inductive", "cross"])
def test_held_out_predictors_have_working_and_figures(nntui, tmp_path, method):
    words = "--dataset", "iris", "--method", method, "--samples", "--figures", tmp_path
    code, out, _ = nntui(*words, *HTML)
    assert code == 0 and out.count('aria-label="True distances') == 38
    assert (tmp_path / "conformal-iris-sample-1.svg").exists()


def test_knn_lists_the_voters_of_the_first_100(nntui):
    X, _ = api.load("iris")
    words = "knn", "--dataset", "iris", "--scale", "none", "--k", 3, "--samples"
    text = nntui(*words, "--report", "--format", "markdown").out
    samples = text.split("## iris: test sample ")[1:]
    assert len(samples) == 100 and "Only the first 100" in text
    row = int(re.search(r"row (\d+)", samples[-1])[1])
    voters = re.findall(r"\| (\d+) \| \w+ \| ([\d.]+) \|", samples[-1])
    assert len(voters) == 3
    assert all(f"{np.linalg.norm(X[int(at)] - X[row]):.3f}" == far for at, far in voters)


def test_labels_stay_text_and_wide_tables_are_split(nntui, tmp_path):
    rows = "".join(f"{at * at % 31},{at % 7},<i>c{at % 20}\n" for at in range(120))
    (path := tmp_path / "a.csv").write_text(f"x,y,label\n{rows}")
    out = nntui("--dataset", path, "--test-point", "1,1", "--samples", *HTML).out
    assert "<i>" not in out and all(f"p(&lt;i&gt;c{at})" in out for at in range(20))
    assert max(row.count("<td") for row in out.split("<tr")) < 14


def test_explain_shows_the_neighbourhood_only_in_a_notebook():
    X, y = api.load("iris")
    inductive = api.InductiveConformalPredictor().fit(X[::2], y[::2]).calibrate(X[1::2], y[1::2])
    for each in (
        api.ConformalPredictor().fit(X, y),
        api.CrossConformalPredictor().fit(X, y),
        inductive,
    ):
        shown = each.explain(X[70] + 0.05)
        assert shown._repr_html_().index("<svg") < shown._repr_html_().index("<table")
        assert "◎" not in repr(shown)
    model = api.CrossConformalPredictor(LogisticRegression(max_iter=500)).fit(X, y)
    assert "<svg" not in model.explain(X[0])._repr_html_()
