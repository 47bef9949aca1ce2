"""The headless report."""

import csv
import json

import numpy as np
import pytest

from nntui import datasets
from nntui.assignment.setups import Setup
from nntui.plots.axes import round_ticks
from nntui.plots.chart import Chart, Series
from nntui.plots.draw import draw


def runs(outcome):
    assert outcome.code == 0, outcome.err
    return json.loads(outcome.out, parse_constant=pytest.fail)["runs"]


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_the_four_numbers_come_first(nntui, format):
    code, out, err = nntui("--report", "--seed", "2512", "--format", format)
    head = "\n".join(out.splitlines()[:8])
    for figure in ("0.0263 = 1/38", "0.0120 = 103/8588", "0.1364 = 12/88", "0.0636 = 1477/23232"):
        assert figure in head
    assert (code, err) == (0, "")
    assert "0.1591 = 14/88" in out


def test_json_has_the_documented_fields(nntui):
    iris, ionosphere = runs(nntui("--report", "--seed", "2512", "--format", "json", "--samples"))
    assert (iris["n_train"], iris["n_test"], iris["errors"]) == (112, 38, 1)
    assert iris["samples"][33] == {
        "row": 106,
        "label": "2",
        "predicted": "1",
        "p_values": [1 / 113, 11 / 113, 6 / 113],
    }
    assert ionosphere["labels"] == ["-1", "1"]
    assert ionosphere["average_false_p_value"] == 1477 / 23232
    true_p = [each["p_values"][int(each["label"])] for each in iris["samples"]]
    table = iris["validity"]
    assert table["error_rate"] == [np.mean(np.array(true_p) <= each) for each in table["epsilon"]]


def test_infinity_is_a_string_in_json(nntui):
    found = runs(nntui("--report", "--format", "json", "--zero-over-zero", "inf"))
    assert found[0]["settings"]["zero_over_zero"] == "inf"


def test_the_answer_key_agrees_with_single_reports(nntui):
    key = list(
        csv.DictReader(nntui("--report", "--seed", "all", "--format", "csv").out.splitlines())
    )
    assert len({row["seed"] for row in key}) == 366
    single = csv.DictReader(nntui("--report", "--seed", "0705", "--format", "csv").out.splitlines())
    assert [row for row in key if row["seed"] == "705"] == list(single)


@pytest.mark.parametrize(
    "option",
    [
        "--k 3",
        "--test-size 0.3",
        "--stratify",
        "--distance cosine",
        "--scale zscore",
        "--smoothed",
        "--measure same",
        "--zero-over-zero 1",
        "--dataset moons",
    ],
)
def test_a_departure_from_the_assignment_is_said_first(nntui, option):
    first = nntui("--report", "--seed", "2512", *option.split()).out.splitlines()[0]
    assert "Not the assignment's" in first and option in first


def test_epsilon_is_no_departure(nntui):
    assert nntui("--report", "--seed", "2512", "--epsilon", "10%").out.startswith(
        "The four numbers"
    )


def test_a_report_with_plots_is_plain_and_repeatable(nntui, tmp_path):
    arguments = "--report", "--plots", "--samples", "--smoothed", "--dataset", "iris"
    out = nntui(*arguments).out
    assert "\x1b" not in out and "errors so far" in out and "p(2)" in out
    assert nntui(*arguments, "--output", tmp_path / "report.txt").out == ""
    assert (tmp_path / "report.txt").read_text(encoding="utf-8") == out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "--report"),
        ("--seed all", "--report"),
        ("--format json", "--report"),
        ("--report --seed -1", "--seed must be"),
        ("--report --seed 25/12", "DDMM"),
        ("--report --k 200", "only 112 training samples"),
        ("--report --epsilon nan", "--epsilon must be"),
        ("--report --test-size 0.999", "no training samples"),
        ("--report --distance far", "euclidean, manhattan or cosine"),
        ("--report --dataset irs", "iris"),
        ("--report --format xml", "json"),
        ("--report --dataset twins --stratify", "one member"),
        ("--nonsense", "--nonsense"),
    ],
)
def test_bad_usage_gets_one_line_and_exit_2(nntui, arguments, cause):
    code, out, err = nntui(*arguments.split())
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


def test_ticks_are_round():
    assert [*round_ticks((-0.03, 33), 4).values()] == ["0", "10", "20", "30"]
    assert [*round_ticks((-0.25, 0.25), 3).values()] == ["-0.2", "0.0", "0.2"]
    assert [*round_ticks((0, 2), 9, whole=True).values()] == ["0", "1", "2"]


@pytest.mark.parametrize("values", [[], [1.0], [2.0, 2.0], [0.0, np.inf], [1e-90, 1e90]])
@pytest.mark.parametrize("kind", ["line", "points"])
def test_degenerate_series_are_drawn_at_the_size_asked_for(values, kind):
    lines = draw(Chart("", "x", "y", [Series(kind, values, values, glyph="●", label="a")]), 40, 12)
    assert len(lines) == 12
    assert max(sum(len(text) for text, _ in line) for line in lines) == 40


def test_a_copy_of_the_course_data_is_no_departure(nntui, tmp_path):
    iris = datasets.load("iris")
    for rows, departs in ((150, False), (149, True)):
        np.savetxt(tmp_path / "iris.txt", np.c_[iris.features, iris.labels][:rows], fmt="%g")
        out = nntui("--report", "--seed", "2512", "--dataset", tmp_path / "iris.txt").out
        assert ("Not the assignment's" in out) == departs


def test_a_command_for_the_app_states_even_the_default_seed():
    request = Setup(0).request(datasets.load("iris"))
    assert request.command("--sample", "2") == "nntui --dataset iris --sample 2 --seed 0"
    assert request.command("--report") == "nntui --dataset iris --report"


def test_the_answer_key_as_text(nntui):
    heading, _, _, header, *rows = nntui("--report", "--seed", "all").out.splitlines()
    assert heading == "Answer key for every birthday" and len(rows) == 366
    assert header.split()[:3] == ["seed", "iris", "error"]
    assert " ".join(rows[-7].split()) == "2512 0.0263 0.0263 0.0120 0.1364 0.1591 0.0636"
