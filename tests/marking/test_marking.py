"""Verdicts, diagnoses and marks, against programs written independently in `students.py`."""

import csv
import io
import json
import shlex
import zipfile
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

from nntui import datasets
from nntui.assignment.setups import Setup, Stated
from nntui.diagnosis.claims import parse_claim
from nntui.diagnosis.mistakes import NO_MISTAKES, ids
from nntui.diagnosis.working import EXACT, Working
from nntui.engine.voting import possible_predictions
from nntui.marking import entries, sources
from nntui.marking.feedback import feedback, feedback_lines
from nntui.marking.sheets import submission_of
from nntui.marking.verdicts import mark
from nntui.methods.conformal.experiment import run
from nntui.runs import BIRTHDAYS
from tests import students
from tests.students import Student, four_numbers, notebook_claiming, write_claims

CLAIMS = Path(__file__).with_name("claims.csv")
STATED = {"test_size": "0.25", "stratify": "no"}
RIGHT = {"seed": "2512", "iris_error": "1/38", "ionosphere_error": "12/88"}


def marked(row):
    return mark(submission_of(row))


def verdicts(result):
    return {number.column: each.verdict for number, each in result.numbers.items()}


def told(result):
    return " ".join(feedback_lines(feedback(result)))


@pytest.fixture
def submissions(nntui):
    def run(*arguments):
        outcome = nntui("mark", *arguments, "--format", "json")
        assert (outcome.code, outcome.err) == (0, "")
        return json.loads(outcome.out)["submissions"]

    return run


def test_the_made_up_class(submissions):
    rows = list(csv.DictReader(CLAIMS.read_text().splitlines()))
    for row, result in zip(rows, submissions(CLAIMS), strict=True):
        found = {name: each["verdict"] for name, each in result["numbers"].items() if name in row}
        wrong = row["wrong"].split()
        assert found == {name: "wrong" if name in wrong else "correct" for name in found}
        assert result["confident"] == bool(wrong)
        if wrong:
            (explanation,) = result["explanations"]
            assert {*explanation} <= {*row["planted"].split()}


@pytest.mark.parametrize("name", ["iris", "ionosphere", "twins"])
@pytest.mark.parametrize("setup", [Setup(1804), Setup(501, 0.3), Setup(102, stratify=True)])
def test_with_no_mistake_the_working_is_the_engines(name, setup):
    dataset = datasets.load(name)
    if name == "twins":
        setup = setup._replace(stratify=False)
    working, right = Working(dataset, setup), run(dataset, setup.settings)
    assert np.array_equal(working.ranks(NO_MISTAKES)[0][EXACT], right.ranking.ranks.counted())
    assert working.false_p(NO_MISTAKES).share == right.final.false_p_value
    for k in (1, 3):
        assert working.errors(NO_MISTAKES, k).share == right.errors_with(k)


@pytest.mark.parametrize("style", students.DISTANCES)
def test_no_correct_program_fails(style):
    for seed in (1804, 501, 102, *np.random.RandomState(len(style)).choice(BIRTHDAYS, 12)):
        row = four_numbers(seed, style=style) | STATED
        for name in ("iris", "ionosphere"):
            row[f"{name}_error_k3"] = repr(Student(name, seed, style=style).error_rate(3, True))
        assert {*verdicts(marked(row)).values()} == {"correct"}


def test_possible_predictions_are_those_of_every_tie_break():
    random = np.random.RandomState(0)
    for k in (1, 3) * 40:
        distances, labels = random.randint(0, 4, 7).astype(float), random.randint(0, 3, 7)
        winners = set()
        for chosen in map(list, combinations(range(7), k)):
            if distances[chosen].max() <= np.delete(distances, chosen).min():
                votes = np.bincount(labels[chosen])
                winners |= {*np.flatnonzero(votes == votes.max())}
        assert {*np.flatnonzero(possible_predictions(distances[None], labels, 3, k)[0])} == winners


def test_a_tie_at_stake_is_said():
    result = marked({"seed": "501", "iris_false_p": "0.011877037727061016"} | STATED)
    assert verdicts(result)["iris_false_p"] == "correct"
    assert "tie at stake" in told(result)


def test_planted_mistakes_are_found_and_invented_numbers_get_no_cause():
    random, sure, detected, fooled = np.random.RandomState(1), 0, 0, 0
    for seed in random.choice(BIRTHDAYS, 50):
        made = students.common_mistakes(random)
        result = marked(four_numbers(seed, made, "{:.4f}"))
        detected, sure = detected + bool(result.having("wrong")), sure + result.confident
        assert not result.confident or {*ids(result.explanations[0])} <= {*made}
    for seed in random.choice(BIRTHDAYS, 20):
        invented = {
            "iris_false_p": f"{random.uniform(0.005, 0.02):.4f}",
            "ionosphere_false_p": f"{random.uniform(0.03, 0.09):.4f}",
        }
        fooled += marked(four_numbers(seed) | invented).confident
    assert sure >= 0.85 * detected > 30
    assert fooled == 0


def test_five_mistakes_at_once():
    made = ["postulated_label_for_all", "divided_by_n", "all_p_values", "header_row"]
    made.append("accuracy_as_error")
    assert [*map(ids, marked(four_numbers(1101, made)).explanations)] == [made]


def test_rival_explanations_are_all_given_without_confidence():
    result = marked(four_numbers(1101, ["tested_on_training_set", "stale_scores"], "{:.4f}"))
    assert [ids(each)[0] for each in result.explanations] == [
        *("stale_scores", "ranked_among_test_set", "strict_rank")
    ]
    assert not result.confident
    assert "3 explanations fit equally well" in told(result)


def test_when_nothing_fits_it_says_so():
    result = marked(RIGHT | {"iris_false_p": "0.765432", "ionosphere_false_p": "0.0636"})
    assert (result.explanations, result.confident, result.suggested_mark) == ([], False, 82.5)
    assert "nntui check p.npy --dataset iris --seed 2512" in told(result)


@pytest.mark.parametrize(
    ("column", "text", "verdict"),
    [
        *(("iris_error", text, "correct") for text in ("0.0263", "2.63%", "1/38", "0,0263")),
        *(("iris_error", text, "correct") for text in ("2.63", "0.03", "2.6e-2", "0.026315808")),
        ("iris_error", repr(1 - 0.9737), "correct"),
        ("ionosphere_error", "0.1363", "correct"),
        ("iris_error", "0.0264", "wrong"),
        ("iris_error", "2/38", "wrong"),
        ("ionosphere_error", "0.1", "unclear"),
        ("iris_false_p", "0.012", "unclear"),
        ("iris_false_p", "0.0120", "correct"),
        ("iris_false_p", "1.20%", "correct"),
        ("iris_false_p", "0.0119", "wrong"),
        ("iris_false_p", "0.02", "wrong"),
        *(("iris_error", text, "unclear") for text in ("low", "nan", "1/0", "-0.1", "1e999")),
        ("iris_error", "n/a", "missing"),
    ],
)
def test_a_claim_is_judged_to_its_digits(column, text, verdict):
    assert verdicts(marked({"seed": "2512", column: text} | STATED))[column] == verdict


def test_an_exact_claim_needs_no_more_digits():
    assert parse_claim("0.0").unit == 0.1
    assert verdicts(marked({"seed": "101", "iris_error": "0.0"}))["iris_error"] == "correct"


@pytest.mark.parametrize("split", [{"test_size": 0.2}, {"test_size": 0.33, "stratify": True}])
def test_another_split_is_accepted_unless_the_default_was_stated(split):
    row = four_numbers(1407, **split)
    assert marked(row).suggested_mark == 100
    assert f"fit seed 1407, test size {split['test_size']}" in told(marked(row))
    assert marked(row | STATED).having("wrong")


def test_a_mistake_is_found_on_a_split_that_was_not_stated():
    result = marked(four_numbers(911, ["divided_by_n"], test_size=0.3))
    assert (ids(result.explanations[0]), result.setups["iris"].test_size) == (["divided_by_n"], 0.3)
    assert result.suggested_mark == 65


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ({}, 65),
        ({"iris_false_p": "0.0120"}, 82.5),
        ({"iris_error_k3": "2/38", "ionosphere_error_k3": "0.9"}, 75),
        ({"iris_error_k3": "2/38", "iris_false_p": "0.0120", "ionosphere_false_p": "0.0636"}, 100),
        ({"iris_false_p": "0.01"}, None),
    ],
)
def test_the_suggested_mark(more, expected):
    if "iris_error_k3" in more:
        more = more | {"iris_error_k3": repr(Student("iris", 2512).error_rate(3))}
    assert marked(RIGHT | more).suggested_mark == expected


def test_the_feedback_opens_a_sample_that_the_mistake_changes():
    result = marked(four_numbers(1101, ["stale_scores"]))
    command = shlex.split(feedback_lines(feedback(result))[-1].split("run: ")[1])
    assert command[:-1] == ["nntui", "--dataset", "iris", "--seed", "1101", "--sample"]
    right, stale = Student("iris", 1101), Student("iris", 1101, ["stale_scores"])
    at = int(command[-1]) - 1
    assert np.delete(right.p_values()[at] != stale.p_values()[at], right.y_test[at]).any()
    assert "nntui lessons open p-values" in told(result)


def test_one_submission_from_options(submissions):
    (result,) = submissions("--seed", "0705", "--iris-error", "0.5", "--no-stratify")
    assert (result["seed"], result["numbers"]["iris_error"]["verdict"]) == (705, "wrong")


def test_a_table_as_a_spreadsheet_saves_it(submissions, tmp_path):
    text = "Marks 2027\n\nID;Name;Seed;Iris error (%)\na;A;2.512;2,63\nb;B;soon;1\nc;C;;1\n"
    text += "Total;;2512;4,63\n"
    (tmp_path / "t.csv").write_text(text, encoding="utf-16")
    first, second, third = submissions(tmp_path / "t.csv")
    assert first["numbers"]["iris_error"]["verdict"] == "correct"
    assert "line 5: the seed must be" in second["problem"]
    assert "no seed was given" in third["feedback"]


def test_a_split_that_cannot_be_made_stops_only_its_row(submissions, tmp_path):
    rows = [RIGHT | {"test_size": size} for size in ("0.999", "0.25")]
    results = submissions(write_claims(tmp_path / "t.csv", rows))
    assert [each["suggested_mark"] for each in results] == [None, 65]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("t.csv", "id,iris_error\na,0.1\n", "no column named seed"),
        ("t.csv", "id,seed\na,1\n", "no results"),
        ("t.csv", "seed,iris_error,iris_error\n1,0,0\n", "more than one column"),
        ("t.csv", "seed,iris_error\n", "no submissions"),
        ("t.zip", "not a zip", "not a zip"),
        ("gone.ipynb", None, "cannot read"),
    ],
)
def test_bad_input_gets_one_line(nntui, tmp_path, name, content, message):
    if content:
        (tmp_path / name).write_text(content)
    outcome = nntui("mark", tmp_path / name)
    assert (outcome.code, outcome.out, outcome.err.count("\n")) == (2, "", 1)
    assert message in outcome.err


MOODLE = {
    "Participant_1_assignsubmission_file/NN.ipynb": lambda: notebook_claiming(four_numbers(2512)),
    "Participant_1_assignsubmission_file/.ipynb_checkpoints/NN-checkpoint.ipynb": bytes,
    "Participant_2_assignsubmission_file/NN.ipynb": lambda: b"{",
    "Participant_3_assignsubmission_file/NN.ipynb": lambda: b" " * 200_001,
    "Participant_4_assignsubmission_file/NN.ipynb": students.notebook,
    "Participant_5_assignsubmission_file/report.pdf": bytes,
    "__MACOSX/Participant_1_assignsubmission_file/._NN.ipynb": bytes,
}


def moodle_zip(path):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in MOODLE.items():
            archive.writestr(name, content())
    return path


def test_a_moodle_zip_and_its_folder(submissions, tmp_path, monkeypatch):
    monkeypatch.setattr(entries, "LARGEST_NOTEBOOK", 200_000)
    results = submissions(moodle_zip(tmp_path / "all.zip"))
    assert [(each["id"], each["suggested_mark"]) for each in results] == [
        (f"Participant_{n}", mark) for n, mark in enumerate([100, None, None, None, None], start=1)
    ]
    assert "larger than" in results[2]["problem"]
    assert [each.name for each in tmp_path.iterdir()] == ["all.zip"]
    with zipfile.ZipFile(tmp_path / "all.zip") as archive:
        archive.extractall(tmp_path / "all")
    assert submissions(tmp_path / "all") == results


@pytest.mark.parametrize("limit", ["MOST_NOTEBOOKS", "MOST_FILES", "LARGEST_BATCH"])
def test_a_zip_past_a_limit_is_refused(nntui, tmp_path, monkeypatch, limit):
    monkeypatch.setattr(sources, limit, 3)
    outcome = nntui("mark", moodle_zip(tmp_path / "all.zip"))
    assert outcome.code == 2
    assert "mark it in parts" in outcome.err


def test_a_report_never_overwrites_a_submission(nntui, tmp_path):
    (tmp_path / "a.ipynb").write_bytes(students.notebook())
    assert nntui("mark", tmp_path, "--output", tmp_path / "a.ipynb").code == 2
    assert (tmp_path / "a.ipynb").read_bytes() == students.notebook()


def test_students_text_stays_text(nntui, tmp_path):
    rows = [RIGHT | {"id": name} for name in ("=1+1", "<b>|[x](y)", "a\x1b[2Jb")]
    path = write_claims(tmp_path / "t.csv", rows)
    assert "\x1b" not in nntui("mark", path).out
    assert r"| \<b\>\|\[x\](y) |" in nntui("mark", path, "--format", "markdown").out
    table = csv.DictReader(io.StringIO(nntui("mark", path, "--format", "csv").out))
    assert next(table)["id"] == "'=1+1"


def test_the_class_report_counts_the_commonest_mistakes(nntui):
    text = " ".join(nntui("mark", CLAIMS).out.split())
    assert "29 submissions: 6 all correct, 23 with a wrong number" in text
    assert "students stale_scores nntui lessons open p-values 3" in text
    assert "covers the numbers alone" in text


def test_one_split_may_be_stated_and_the_other_open():
    row = four_numbers(2512, test_size=0.3)
    submission = submission_of(four_numbers(2512) | {k: row[k] for k in row if "iono" in k})
    submission.splits["iris"] = Stated(2512, 0.25, False)
    result = mark(submission)
    assert (result.suggested_mark, result.setups["ionosphere"].test_size) == (100, 0.3)
