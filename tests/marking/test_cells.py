"""Cells from notebooks and from their HTML exports, which nbconvert 7 made of export.json."""

from pathlib import Path

import pytest

from nntui.assignment.file import default_assignment
from nntui.errors import InputError
from nntui.marking.cells import read_notebook
from nntui.marking.html_notebooks import is_export, read_export
from nntui.marking.whole_class import whole_class
from tests.students import code, notebook

CASES = Path(__file__).with_name("cases")


def shown(*outputs):
    (cell,) = read_notebook(notebook({"cell_type": "code", "source": "x", "outputs": outputs}))
    return [line.text for line in cell.lines]


def stream(name, text):
    return {"output_type": "stream", "name": name, "text": text}


def display(kind, text):
    return {"output_type": "display_data", "data": {kind: text, "text/plain": "<an object>"}}


def test_results_in_html_and_on_stderr_earn_their_marks():
    marks = whole_class([CASES / "outputs.zip"], default_assignment()).marks
    assert [each.suggested_mark for each in marks] == [65, 65]


@pytest.mark.parametrize("template", ["lab", "classic"])
def test_an_export_has_the_cells_of_its_notebook(template):
    content = (CASES / f"export-{template}.html").read_bytes()
    assert is_export(content)
    heading, *cells = read_export(content)
    assert cells == read_notebook((CASES / "export.json").read_bytes())[1:]
    assert [line.text for line in heading.lines] == [
        "# Iris",
        "The error is **0.0263**, $p<1$.",
        "| set | error |",
        "| iris | 0.0263 |",
    ]
    with pytest.raises(InputError, match="cut short"):
        read_export(content[: len(content) // 2])


def test_a_cell_says_whether_it_ran_and_how_it_failed():
    cells = read_notebook((CASES / "export.json").read_bytes())
    assert [cell.never_run for cell in cells] == [False, False, False, False, True, False]
    assert (cells[3].errors[-1], cells[3].lines) == ("ZeroDivisionError: division by zero", [])


@pytest.mark.parametrize(
    "noise",
    [
        "/tmp/1.py:3: RuntimeWarning: error of 0.5 in divide\n  error = d / 0.5\n",
        "a.py:9: ConvergenceWarning: stopped\nerror is 0.5\n\nSee the docs\n  warnings.warn(\n",
        "<ipython-input-5-1>:2: UserWarning: accuracy 0.5\n",
        "\riris error:   0%| | 0/38 [00:00<?, ?it/s]\riris: 50%|██| 19/38 [00:01<00:01, 9it/s]\n",
        "38it [00:00, 99.10it/s]\n",
        'Traceback (most recent call last):\n  File "a.py"\n    e = 0.5\nValueError: 0.5\n',
    ],
)
def test_warnings_and_progress_bars_are_no_results(noise):
    assert shown(stream("stderr", noise + "INFO:root:error 0.1\n")) == ["error 0.1"]


@pytest.mark.parametrize(
    "prefix", ["", "ERROR:__main__:", "2027-01-04 12:00:01,123 - INFO - ", "12:00:01 [WARNING] "]
)
def test_a_logged_line_loses_its_time_and_level(prefix):
    assert shown(stream("stderr", f"{prefix}Iris error: 0.1\n")) == ["Iris error: 0.1"]


def test_stderr_does_not_break_a_printed_line():
    parts = stream("stdout", "error: "), stream("stderr", "note\n"), stream("stdout", "0.1\n")
    assert shown(*parts) == ["error: 0.1", "note"]


def test_a_result_printed_after_a_bar_is_kept():
    assert shown(stream("stdout", "9%|█| 3/38 [00:01<00:01, 9it/s]error 0.1\n")) == ["error 0.1"]


@pytest.mark.parametrize(
    ("latex", "text"),
    [
        (r"$\displaystyle \text{Iris error} = \frac{1}{38}$", "Iris error = 1/38"),
        (r"\(\mathrm{error} \approx 2.63\%\)", "error = 2.63%"),
        (r"$$error = 1.2 \times 10^{-2}$$", "error = 1.2e-2"),
    ],
)
def test_latex(latex, text):
    assert shown(display("text/latex", latex)) == [text]


def test_a_table_with_spans_and_unclosed_cells():
    html = (
        "<style>td {width: 0.5em}</style><table><thead><tr><th><th colspan=2>iris<tr><th>"
        "<th>error<th>false p</thead><tr><th rowspan=2>NN<td>0.1<td>0.2<tr><td>0.3<td>0.4</table>"
    )
    assert shown(display("text/html", html)) == [
        "|  | iris error | iris false p |",
        "| NN | 0.1 | 0.2 |",
        "| NN | 0.3 | 0.4 |",
    ]


def test_deep_html_is_read():
    assert shown(display("text/html", "<div>" * 5000 + "error 0.1")) == ["error 0.1"]


def test_the_middle_of_a_long_output_keeps_the_assignments_data_sets():
    content = notebook(code("x", "1\n" * 300 + "Wine: 0.2\n" + "1\n" * 300))
    assert "Wine: 0.2" in [line.text for line in read_notebook(content, ["wine"])[0].lines]
