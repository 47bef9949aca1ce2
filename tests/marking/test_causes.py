"""Causes for some of the numbers, the code as evidence, and feedback under another assignment."""

import shlex

import numpy as np
import pytest

from nntui.assignment.file import load_assignment
from nntui.assignment.setups import Setup
from nntui.datasets import load
from nntui.diagnosis.evidence import Evidence
from nntui.diagnosis.mistakes import MISTAKES, ids
from nntui.diagnosis.view import MistakesView
from nntui.marking.cells import Cell
from nntui.marking.feedback import feedback, feedback_lines
from nntui.marking.sheets import submission_of
from nntui.marking.submission import Flag
from nntui.marking.verdicts import mark
from nntui.runs import BIRTHDAYS
from tests import students
from tests.students import Student, error_rates, four_numbers

STATED = {"test_size": "0.25", "stratify": "no"}
LOADING = "raw = np.loadtxt('ionosphere.txt', delimiter=',')\n"
PLAIN = students.SOLUTION + LOADING + "evaluate(raw[:, :-1], raw[:, -1])\n"


def marked(row, code=""):
    submission = submission_of(row | STATED)
    submission.notebooks = {"a.ipynb": [Cell(1, True, code.splitlines(), [])]}
    return mark(submission)


def told(result):
    return " ".join(feedback_lines(feedback(result)))


def causes(result):
    return [({n.column for n in each.numbers}, ids(each.stack)) for each in result.causes]


def only(dataset, row):
    return {name: value for name, value in row.items() if name.startswith(dataset)}


@pytest.mark.parametrize("mistake", MISTAKES, ids=lambda mistake: mistake.id)
def test_each_mistake_is_named_where_it_shows(mistake):
    numbers = error_rates if mistake.needs_vote else four_numbers
    for seed in BIRTHDAYS[::37]:
        result = marked(numbers(seed, [mistake.id]), students.WRITTEN_AS.get(mistake.id, ""))
        if result.having("wrong"):
            break
    assert [mistake.id] in map(ids, result.explanations)
    assert "consistent with" in told(result)


def test_a_mistake_that_needs_a_sign_is_not_named_without_one():
    row = four_numbers(1101, ["rank_reversed"])
    assert causes(marked(row))[0][1] == ["inverted_ratio"]
    assert causes(marked(row, students.WRITTEN_AS["rank_reversed"]))[0][1] == ["rank_reversed"]


@pytest.mark.parametrize(
    ("rate", "words"),
    [
        (lambda iris, own: f"{iris + own}/88", "from the previous data set's errors"),
        (lambda iris, own: f"{own}/38", "size of the previous data set's test set"),
        (lambda iris, own: f"{iris}/38", "previous data set's result again"),
    ],
)
def test_the_second_data_set_may_use_what_the_first_left(rate, words):
    row = error_rates(1101)
    for kind in ("error", "error_k3"):
        iris, own = float(row[f"iris_{kind}"]) * 38, float(row[f"ionosphere_{kind}"]) * 88
        row[f"ionosphere_{kind}"] = rate(round(iris), round(own))
    assert words in told(marked(row))


def test_a_tiny_divisor_does_not_hide_that_a_sample_is_its_own_neighbour():
    row = four_numbers(1101, ["own_neighbour", "epsilon_added"])
    result = marked(row, "score = different / (same + 1e-10)")
    assert causes(result)[0][1] == ["own_neighbour"] and "tiny number" in told(result)


def test_the_false_p_values_alone_may_be_kept_from_the_first_data_set():
    kept = four_numbers(1101, ["earlier_results_kept"])["ionosphere_false_p"]
    assert "false p-values too" in told(marked(four_numbers(1101) | {"ionosphere_false_p": kept}))


def test_a_mistake_may_touch_one_k():
    row = error_rates(1101)
    row["ionosphere_error_k3"] = error_rates(1101, ["negative_label_lost"])["ionosphere_error_k3"]
    assert causes(marked(row, "votes[y_train[j]] += 1")) == [
        ({"iris_error_k3", "ionosphere_error_k3"}, ["negative_label_lost"])
    ]


def test_ties_that_allow_any_error_rate_explain_none():
    low = {"seed": "1101", "ionosphere_error": "30/88"}
    named = {name for stack in marked(low).explanations for name in ids(stack)}
    assert "features_truncated" not in named
    result = marked(low, "raw = np.loadtxt(name, delimiter=',').astype(int)")
    assert ids(result.explanations[0]) == ["features_truncated"] and not result.confident


@pytest.mark.parametrize(
    ("mistake", "shown", "innocent"),
    [
        ("counter_not_reset", "for x in X:\n    n += 1", "m, n = 0, 0\nfor x in X:\n    n += 1"),
        ("counter_not_reset", "if a != b:\n    n = n + 1", "n = 0\nif a != b:\n    n = n + 1"),
        ("nearest_skipped", "near = order[1 : k + 1]", "near = order[:k]"),
        ("positions_shifted", "i = np.argmin(d)\nd = np.delete(d, i)", "d[np.argmin(d)] = np.inf"),
        ("strict_rank", "rank = sorted(a).index(a[-1])", "rank = sum(a <= a[-1])"),
        ("strict_rank", "if s < scores[-1]:", "if s <= scores[-1]:"),
        ("labels_averaged", "near.mean(axis=1).astype(int)", "round(np.mean(guess != y), 4)"),
        ("kth_neighbour_only", "y[np.argsort(d)[2]]", "y[np.argsort(d)[:3]]"),
        ("largest_label_wins", "return max(votes)", "return max(votes, key=votes.get)"),
        ("farthest_neighbours", "np.argmax(distances)", "np.argmax(votes)"),
        ("errors_over_wrong_size", "errors / len(y_train)", "errors / len(y_test)"),
        ("features_truncated", "np.loadtxt(f).astype(int)", "y = data[:, -1].astype(int)"),
        ("features_truncated", "raw[:, :34].astype(int)", "loadtxt(f, usecols=34).astype(int)"),
        ("label_in_features", "X = raw[:, 0:35]", "X = raw[:, 0:34]"),
        ("label_in_features", "X = np.loadtxt(f)\ny = X[:, -1]", "X, y = a[:, :-1], a[:, -1]"),
        ("manhattan_distance", "np.sqrt((a - b) ** 2).sum()", "np.sqrt(((a - b) ** 2).sum())"),
        ("negative_label_lost", "np.bincount(np.abs(near))", "np.bincount(near + 1)"),
        ("rank_reversed", "sum(test_score <= scores)", "sum(test_score >= scores)"),
        (
            "test_sample_counted_twice",
            "(sum(a <= a[-1]) + 1) / n",
            "(sum(a[:-1] <= a[-1]) + 1) / n",
        ),
        ("divided_by_n_plus_2", "rank / (n + 2)", "rank / (n + 1)"),
        ("tested_on_training_set", "predict(X, y, X)", "np.full((n, n, 2), 0)"),
        (
            "one_feature_measured",
            "for i in r:\n    t += (a[i] - b[i]) ** 2\n    return t",
            "for i in r:\n    t += (a[i] - b[i]) ** 2\nreturn t",
        ),
        (
            "neighbours_among_all_rows",
            "A, B = train_test_split(X, y)\nfor x in X_test:\n    d = norm(X - x)",
            "A, B = train_test_split(X, y)\nfor x in X_test:\n    d = norm(A - x)",
        ),
    ],
)
def test_signs_in_the_code(mistake, shown, innocent):
    assert mistake in ids(Evidence([shown.splitlines()]).supported)
    assert mistake not in ids(Evidence([innocent.splitlines()]).supported)


def test_any_data_set_from_a_file_can_be_loaded_wrongly():
    def concerning(name):
        return {each.id for each in MISTAKES if each.concerns(load(name))}

    assert {"header_row", "label_in_features"} <= concerning(str(students.DATA / "wine.csv"))
    assert concerning("wine") - concerning("iris") == {"first_features_only"}
    assert "header_row" not in concerning("wine")


def test_a_mistake_may_touch_one_data_set():
    result = marked(four_numbers(1101) | only("ionosphere", four_numbers(1101, ["divided_by_n"])))
    assert causes(result) == [({"ionosphere_error", "ionosphere_false_p"}, ["divided_by_n"])]
    assert result.explanations == [] and result.partial_explanations[0].confident
    assert "ionosphere average false p-value are consistent with code that divides" in told(result)


def test_each_data_set_may_have_its_own():
    row = four_numbers(1101, ["all_p_values"]) | only("iono", four_numbers(1101, ["stale_scores"]))
    assert sorted(named for _, named in causes(marked(row))) == [["all_p_values"], ["stale_scores"]]


def test_the_error_rates_are_explained_beside_an_unknown_mistake():
    unknown = {"iris_false_p": "0.43219876", "ionosphere_false_p": "0.31415926"}
    result = marked(four_numbers(1101, ["accuracy_as_error"]) | unknown)
    assert causes(result) == [({"iris_error", "ionosphere_error"}, ["accuracy_as_error"])]
    assert "further cause" in told(result)
    assert 'check_code(your_function, "p_values")' in told(result)


def test_the_older_iris_comes_with_two_mistakes():
    made = ["a_over_0_is_0", "divided_by_n"]
    for seed in BIRTHDAYS:
        old = Student("old_iris", seed, made).false_p()
        if abs(old - Student("iris", seed, made).false_p()) > 2e-4:
            break
    result = marked(four_numbers(seed, made) | {"iris_false_p": repr(old)})
    assert (ids(result.explanations[0]), result.setups["iris"].old_iris) == (made, True)


def error_with_features(count, seed):
    table = np.loadtxt(students.DATA / "ionosphere.csv", delimiter=",", skiprows=1)
    student, errors = Student("ionosphere", seed), 0
    for row in table[student.test]:
        gaps = [sum((row[:count] - other[:count]) ** 2) for other in table[student.train]]
        errors += student.y_train[np.argmin(gaps)] != row[-1]
    return f"{errors}/88"


@pytest.mark.parametrize(
    ("count", "line"),
    [
        (5, "X = raw[:, :5]"),
        (7, "X = np.genfromtxt(name, usecols=np.arange(7))"),
        (6, "for f in range(6):\n    total += (p[f] - q[f]) ** 2"),
    ],
)
def test_the_code_says_how_many_features_were_used(count, line):
    result = marked(
        {"seed": "106", "ionosphere_error": error_with_features(count, 106)}, PLAIN + line
    )
    assert ids(result.explanations[0]) == ["first_features_only"]
    assert f"only the first {count} " in told(result)


def test_the_labels_of_iris_pasted_for_ionosphere():
    student = Student("ionosphere", 2206, ["index_as_label"])
    p = student.p_values()[:, [0, 1, 0]]  # no sample has the label 0 or 2
    false = [
        row[at] for row, y in zip(p, student.y_test, strict=True) for at in range(3) if at != y
    ]
    row = four_numbers(2206) | {"ionosphere_false_p": repr(float(np.mean(false)))}
    assert "postulates the labels 0, 1 and 2" in told(marked(row, "for label in range(3):"))


def test_a_cause_that_the_code_contradicts_is_not_named():
    row = four_numbers(1101, ["integer_dtype"])
    assert "as integers" in told(marked(row))
    assert "as integers" not in told(marked(row, PLAIN))
    assert "check_code" in told(marked(row, PLAIN))
    assert "as integers" in told(marked(row, PLAIN + "from helpers import read"))


def test_the_code_settles_a_tie():
    row = four_numbers(1101, ["tested_on_training_set", "strict_rank"], "{:.4f}")
    row |= four_numbers(1101, ["tested_on_training_set", "stale_scores"], "{:.4f}")
    assert not marked(row).confident
    result = marked(row, "rank = sum(scores < test_score) + 1")
    assert [*map(ids, result.explanations)] == [["strict_rank", "tested_on_training_set"]]
    assert result.confident


@pytest.mark.parametrize(
    ("mistake", "line"),
    [
        ("integer_dtype", "X = np.genfromtxt(name, delimiter=',', dtype='int')"),
        ("features_truncated", "X = [[int(v) for v in row] for row in raw]"),
        ("header_row", "frame = pd.read_csv(name)"),
        ("header_row", "raw = raw[1:]"),
        ("last_feature_dropped", "X = raw[:, 0:33]"),
        ("strict_rank", "rank = np.searchsorted(ordered, a) + 1"),
        ("duplicates_skipped", "s = min(d for d in same if d > 0)"),
        ("largest_p_dropped", "total += p.sum() - p.max()"),
        ("share_below_epsilon", "np.mean(p < 5e-2)"),
        ("first_features_only", "X = raw[:, :width]"),
    ],
)
def test_code_that_could_hold_a_mistake_does_not_contradict_it(mistake, line):
    lines = (LOADING + "def f(): pass").splitlines()
    assert mistake in ids(Evidence([lines, [f"# {line}"]]).contradicted)
    left = Evidence([lines, [line]])
    assert mistake in ids(left.supported) or mistake not in ids(left.contradicted)


def test_what_could_not_be_read_is_not_called_missing():
    submission = submission_of({"seed": "2512", "iris_error": "1/38"})
    submission.flags.append(Flag("unread", "A cell could not be read.", withholds=True))
    for claims in (submission.claims, {}):
        submission.claims = claims
        words = told(mark(submission))
        assert "could not be read" in words and "missing" not in words and "wrong" not in words


def test_feedback_follows_the_assignment(tmp_path):
    (tmp_path / "my data.csv").write_text((students.DATA / "wine.csv").read_text())
    (path := tmp_path / "a.toml").write_text(
        'format_version = 1\ntitle = "A"\ndatasets = ["my data.csv"]\n'
        '[settings]\nmeasure = "difference"\nk = 3\n[marks]\nerror = 60\nfalse_p = 40\n'
    )
    row = {"seed": "101", "my_data_false_p": "0.98765432"}
    lines = feedback_lines(feedback(mark(submission_of(row, (), load_assignment(path)))))
    words = shlex.split(lines[-2].split("run: ")[1])
    assert words[3:5] == ["--dataset", str(tmp_path / "my data.csv")]
    assert "--measure difference" in lines[-2] and 'measure="difference"' in lines[-1]
    setup = Setup(101, method=load_assignment(path).method)
    titles = MistakesView(load("wine"), setup, 0, None).titles()
    assert "stale scores" in titles and not {"inverted ratio", "a over 0 is 0"} & {*titles}
