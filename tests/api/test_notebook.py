"""A student's notebook, run by a real kernel."""

import nbformat
from nbclient import NotebookClient

from nntui import ConformalPredictor, KMeans

CELLS = [
    """import nntui
X, y = nntui.load("iris")
train, test = nntui.split_rows(len(y), 2512)
predictor = nntui.ConformalPredictor().fit(X[train], y[train])
predictor""",
    "predictor.explain(X[test[33]])",
    "nntui.check_numbers(2512, iris_error=1 / 38, iris_false_p=0.012)",
    'P = predictor.p_values(X[test])\nnntui.check_p_values(P, "iris", 2512, average=P.mean())',
]
SHOWN = ["ConformalPredictor", "If its label is 2", "needs more digits", "(all_p_values)"]


def test_each_cell_shows_html_and_text_and_nothing_else(tmp_path, monkeypatch):
    for name in ("IPYTHONDIR", "JUPYTER_DATA_DIR"):  # not the user's own profile or kernel
        monkeypatch.setenv(name, str(tmp_path))
    notebook = nbformat.v4.new_notebook(cells=[*map(nbformat.v4.new_code_cell, CELLS)])
    NotebookClient(notebook, kernel_name="python3").execute(cwd=tmp_path)
    for cell, words in zip(notebook.cells, SHOWN, strict=True):
        (output,) = cell.outputs
        assert words in output.data["text/html"] and words in output.data["text/plain"]
    assert notebook.cells[0].outputs[0].data["text/plain"] == "ConformalPredictor()"


def test_labels_stay_text():
    predictor = ConformalPredictor().fit([[0], [1], [5]], ["<i>a", "<i>a", "b&"])
    for shown in (predictor, predictor.explain([0])):
        assert "<i>" not in shown._repr_html_() and "&lt;i&gt;a" in shown._repr_html_()


def test_an_estimator_says_whether_it_is_fitted():
    assert "not fitted yet" in KMeans()._repr_html_()
    assert "shape (2, 1)" in KMeans().fit([[0], [1], [5]])._repr_html_()
