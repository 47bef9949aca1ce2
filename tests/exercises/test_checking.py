"""What a student is told about each kind of file, through the real child process."""

import numpy as np
import pytest

from nntui.course.pack import load_pack
from nntui.exercises.catalogue import BY_NAME, EXERCISES
from nntui.exercises.folder import PROGRESS, Folder
from nntui.exercises.runner import run
from nntui.report.text import as_text
from tests.exercises.solutions import SOLUTIONS, write

ACROSS = "far = [distance(row, x) for row in X_train]\n"
BY_HAND = """order = list(range(len(far)))
for _ in far:
    for j in range(len(far) - 1):
        if far[order[j]] > far[order[j + 1]]:
            order[j], order[j + 1] = order[j + 1], order[j]
return order[:k]"""
IN_BULK = """
    n, labels = len(X_train), np.unique(y_train)
    both = np.vstack([X_train, X_test])
    D = np.linalg.norm(both[:, None] - both, axis=2)
    np.fill_diagonal(D, np.inf)
    def nearest(D, same):
        return np.where(same, np.inf, D).min(axis=-1), np.where(same, D, np.inf).min(axis=-1)
    kept = nearest(D[:n, :n], y_train[:, None] == y_train)
    P = np.zeros((len(X_test), len(labels)))
    for t, c in np.ndindex(P.shape):
        d, s = {}
        far, same = D[n + t, :n], y_train == labels[c]
        scores = np.where(same, d / np.minimum(s, far), np.minimum(d, far) / s)
        scores = np.append(scores, np.divide(*nearest(far, same)))
        P[t, c] = np.mean(scores <= scores[-1])
    return P"""
BY_ROW = "np.array([nearest(D[i, :n], y_train == y_train[i]) for i in range(n)]).T"
AGAIN = "nearest(D[:n, :n], y_train[:, None] == y_train)"


def told(folder, name):
    result = run(BY_NAME[name], Folder(folder))
    return result.state, " ".join(f"{result.headline} {as_text(result.blocks)}".split())


@pytest.mark.parametrize(
    ("name", "body", "message"),
    [
        ("distance", "return ((a - b) ** 2).sum()", "square root"),
        ("distance", "return abs(a - b).sum()", "✗ Yours is 2"),
        ("distance", "print('seen', len(a))", "It printed ---------- seen 1"),
        ("distance", "return a[len(a)]", "line 17: return a[len(a)]"),
        ("distance", "return (a - b", "Python cannot read line 17 of ex01_distance.py"),
        ("distance", "import sys; sys.exit()", "Your code ends the program"),
        ("distance", "return float(input())", "Your code waits for typing"),
        ("distance", "import os; os._exit(3)", "ended Python itself (exit code 3)"),
        ("distance", "while True: pass", "distance does not finish"),
        ("nearest", ACROSS + "return min(far)", "gives a wrong answer"),
        ("error_rate", "return np.mean(predicted == y_test)", "Is yours the accuracy"),
        ("k_nearest", ACROSS + "return [np.argmin(far)] * k", "chosen only once"),
        ("k_nearest", ACROSS + "return np.argsort(far)[:k]", "uses argsort"),
        ("k_nearest", ACROSS + BY_HAND, "right answers, but it sorts"),
        (
            "d_and_s",
            SOLUTIONS["d_and_s"].replace("j != i", "distance(X[i], X[j]) > 0"),
            "A duplicate is a real neighbour",
        ),
        ("ratio", "return d / s", "ratio(0.0, 0.0)"),
        ("ratio", "return d / s if s else np.inf if d else 0", "ratio(np.inf, np.inf)"),
        ("p_value", "return (np.sum(scores < scores[-1]) + 1) / len(scores)", "p = 2/2"),
        ("average_false_p_value", "return P.mean()", "true labels' p-values"),
        ("efficient_p_values", SOLUTIONS["p_values"], "its work grows as n²"),
        ("efficient_p_values", IN_BULK.format(AGAIN), "its work grows as n²"),
        ("efficient_p_values", IN_BULK.format(BY_ROW), "its work grows as n²"),
    ],
    ids=lambda each: each[:22],
)
def test_a_failure_is_explained(solved, name, body, message):
    write(solved, name, body)
    state, text = told(solved, name)
    assert state == "failed" and message in text
    assert "check_code" not in text and "lambda" not in text


@pytest.mark.parametrize(
    ("name", "body"),
    [
        ("nearest", ACROSS + "return len(far) - 1 - np.argmin(far[::-1])"),
        ("k_nearest", ACROSS + "return np.argpartition(far, k - 1)[:k][::-1]  # no sort()"),
        (
            "ratio",
            "import os; os.write(1, b'[')\nreturn 0 if d == 0 or s == np.inf else np.divide(d, s)",
        ),
        ("efficient_p_values", IN_BULK.format("kept")),
    ],
    ids=lambda each: each[:22],
)
def test_other_right_ways_pass(solved, name, body):
    write(solved, name, body)
    (solved / "random.py").write_text("raise ValueError")
    state, text = told(solved, name)
    assert state == "passed", text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("def dist(a, b): pass", "has no function distance"),
        ("def distance(a): pass", "takes other arguments"),
        ("import numpi", "No module named 'numpi'"),
        (None, "is missing"),
    ],
)
def test_a_file_without_the_function(stubs, text, message):
    file = stubs / EXERCISES[0].file
    file.write_text(text) if text else file.unlink()
    assert message in told(stubs, "distance")[1]


def test_an_earlier_stub_is_named(stubs):
    write(stubs, "nearest")
    assert "needs ex01_distance.py, which is not written yet" in told(stubs, "nearest")[1]


def test_a_wait_is_ended(stubs, children, monkeypatch):
    monkeypatch.setattr("nntui.exercises.runner.TIME_LIMIT", 1.5)
    write(stubs, "distance", "import time; time.sleep(999)")
    assert "was stopped after 1.5 seconds" in told(stubs, "distance")[1]
    assert children[0].returncode is not None


def test_each_example_is_right_and_each_lesson_exists(solved, monkeypatch):
    monkeypatch.syspath_prepend(solved)
    for each in EXERCISES:
        names = {"__name__": "exercise"}
        exec((solved / each.file).read_text(encoding="utf-8"), names)
        assert np.allclose(eval(f"{each.name}({each.example})", names), eval(each.gives))
    assert {each.lesson for each in EXERCISES} <= {each.name for each in load_pack().lessons}


def test_new_adds_only_what_is_missing(solved, nntui):
    (solved / EXERCISES[1].file).unlink()
    (solved / EXERCISES[2].file).write_bytes(b"")
    before = {file: file.read_bytes() for file in solved.iterdir()}
    assert "Wrote 1 exercise in" in nntui("exercises", "new", solved).out
    assert all(file.read_bytes() == content for file, content in before.items())
    assert "NotImplementedError" in (solved / EXERCISES[1].file).read_text(encoding="utf-8")


def test_check_has_an_exit_code(solved, nntui):
    (solved / PROGRESS).write_text("[damaged")
    code, out, _ = nntui("exercises", solved, "--check")
    assert code == 0 and "10 of 10 pass" in out, out
    write(solved, "distance", "raise NotImplementedError")
    assert Folder(solved).to_do() == EXERCISES[:1]
    code, out, _ = nntui("exercises", "--check", solved)
    assert code == 1 and "○  1  distance is not written yet" in out and "4 of 10 pass" in out


def test_bad_commands(stubs, nntui):
    assert "name one folder" in nntui("exercises").err
    assert "nntui exercises new" in nntui("exercises", stubs / "none").err
    assert "it is a file" in nntui("exercises", "new", stubs / EXERCISES[0].file).err
    assert "--check works without one" in nntui("exercises", stubs).err
