"""What we infer of a number never makes it `wrong` or `missing` while it may be another."""

import pytest

from tests.marking.notebook.test_layouts import shown
from tests.marking.notebook.test_notebooks import LOAD, START, claimed, read, verdicts
from tests.marking.notebook.test_provenance import ALL, ALL_KS, BY_K, METHODS
from tests.students import code, markdown

ERROR = "print('error', np.mean({}(a, c, b) != d))"


def errors(*cells, dataset="iris"):
    given = verdicts(START, *cells)
    return given[f"{dataset}_error"], given[f"{dataset}_error_k3"]


@pytest.mark.parametrize("value", ["0.0263", "0.1316"])
def test_a_k_from_a_heading_is_doubted_while_the_usual_one_is_lacking(value):
    cells = markdown("## 3 Nearest Neighbour"), code(ERROR.format("f"), f"error {value}")
    assert errors(*cells) == ("unclear", "unclear")


def test_a_k_in_the_label_is_believed():
    assert errors(code("f()", "ionosphere 3-NN error 0.1364"), dataset="ionosphere")[1] == "wrong"


def test_the_right_value_of_another_k_is_doubted_only_if_that_was_attempted():
    cell = code("print('error', np.mean(nn(e, g, f) != h))", "error 0.1591")
    vote = code("def nn(x): return majority(x)")
    assert errors(vote, cell, dataset="ionosphere") == ("unclear", "unclear")
    assert errors(cell, dataset="ionosphere") == ("wrong", "missing")


def test_two_unlabelled_numbers_may_have_changed_places():
    cell = code("print(run(*S[1], 1), run(*S[1], 3))", "0.1591 0.1364")
    assert errors(METHODS, cell, dataset="ionosphere") == ("unclear", "unclear")


@pytest.mark.parametrize("second", ["0.0263", "0.1316"])
def test_a_second_error_rate_may_be_for_another_k(second):
    cells = code(ERROR.format("f"), "error 0.0263"), code(ERROR.format("g"), f"error {second}")
    assert errors(*cells)[1] == "unclear"


@pytest.mark.parametrize("title", ["Task 3 NN", "## Part 3 nearest neighbour"])
def test_the_number_of_a_task_is_no_k(title):
    assert claimed(markdown(title), code(ERROR.format("f"), "error 0.11")) == {"iris_error": 0.11}


def defined(*names):
    return "".join(f"def {name}(X, y, Z): return h(X, y, Z)\n" for name in names)


CASES = {
    "a bare NN beside 3-NN": ("f()", "iris error nn / 3nn: 0.11 0.13", BY_K),
    "a K that is named for the second value": (
        "print('error, then for k=3:', run(*S[0], 1), run(*S[0], 3))",
        "error, then for k=3: 0.11 0.13",
        BY_K,
    ),
    "with 3": ("f()", "iris error rate = 0.11\niris error rate with 3 = 0.13", BY_K),
    "functions named for K": (
        defined("predict1", "predict3")
        + ERROR.format("predict3")
        + "\n"
        + ERROR.format("predict1"),
        "error 0.13\nerror 0.11",
        BY_K,
    ),
    "functions that are only numbered": (
        defined("try1", "try2", "try3") + ERROR.format("try3"),
        "error 0.11",
        {"iris_error": 0.11},
    ),
    "measures that one loop compares": (
        "for m in M: print(m, 'false p', cp(*S[0]))",
        "diff false p 0.3\ndiff/same false p 0.15\n1/same false p 0.2",
        {"iris_false_p": 0.15},
    ),
    "a trial on the first samples": (
        "f()",
        "iris false p (first 3 only) 0.3\niris false p 0.15",
        {"iris_false_p": 0.15},
    ),
    "an array of results": (
        "R = np.zeros(4)\nR[0] = run(*S[0]); R[1] = run(*S[1]); "
        "R[2] = cp(*S[0]); R[3] = cp(*S[1])\nprint(R)",
        "[0.11 0.21 0.15 0.25]",
        ALL,
    ),
    "a dictionary with a key that is not known": (
        "R = {}\nR[z] = run(*S[0])\nR['x', 1] = run(*S[1])\nprint(R['x', 1])",
        "0.21",
        {"ionosphere_error": 0.21},
    ),
    "while": (
        "for s in S:\n  n = 1\n  while n <= 3:\n    print(run(*s, n))\n    n += 2",
        "0.11\n0.13\n0.21\n0.23",
        ALL_KS,
    ),
    "super": (
        "class A:\n  def __init__(self, n): self.n = n\n"
        "  def rate(self, s): return run(*s, self.n)\n"
        "class B(A):\n  def __init__(me): super().__init__(3)\n"
        "  def rate(self, s): return round(super().rate(s), 2)\n"
        "print(A(1).rate(S[0]), B().rate(S[0]))",
        "0.11 0.13",
        BY_K,
    ),
    "a wrapper": (
        "def timed(f):\n  def inner(*a, **o):\n    r = f(*a, **o)\n    return r\n  return inner\n"
        "run = timed(run)\nprint(run(*S[0], n=1), run(*S[0], n=3))",
        "0.11 0.13",
        BY_K,
    ),
    "a wrapper that adds the time": (
        "def timed(f):\n  def inner(*a, **o):\n    return time() - t, f(*a, **o)\n  return inner\n"
        "@timed\ndef go(s, k): return run(*s, k)\n"
        "for k in (1, 3):\n  t, r = go(S[0], k)\n  print(t, r)",
        "0.52 0.11\n0.61 0.13",
        BY_K,
    ),
    "decimal commas": (
        "for n in (1, 3): print(f'{run(*S[0], n):.2f}'.replace('.', ','))",
        "0,11\n0,13",
        BY_K,
    ),
    "decimal commas after a label": (
        "for n in (1, 3): print('Fehler:', str(run(*S[0], n)).replace('.', ','))",
        "Fehler: 0,11\nFehler: 0,13",
        BY_K,
    ),
}


@pytest.mark.parametrize(("source", "output", "expected"), CASES.values(), ids=CASES)
def test_styles(source, output, expected):
    assert claimed(METHODS, code(source, output)) == expected


def test_an_array_backs_the_markdown_that_quotes_it():
    array = shown(
        "R = np.zeros(3)\nR[0] = run(*S[0]); R[1] = run(*S[1])\nR",
        "array([0.07894737, 0.15909091, 0.        ])",
    )
    assert errors(METHODS, array, markdown("Error rate, iris ..... 0.0789"))[0] == "wrong"


def test_a_measure_from_another_print_does_not_replace_the_first_result():
    cell = code(
        "print('false p', cp(*S[0]))\nprint('inverse ratio false p', cp(*S[0]))",
        "false p 0.0120\ninverse ratio false p 0.3000",
    )
    assert verdicts(START, METHODS, cell)["iris_false_p"] != "wrong"


@pytest.mark.parametrize(
    ("state", "seed"), [("np.random.RandomState(2512)", 2512), ("used_before", None)]
)
def test_only_a_fresh_generator_stands_for_its_seed(state, seed):
    split = f"train_test_split(iris.data, iris.target, random_state={state})"
    cell = code(f"{LOAD}used_before = np.random.RandomState(2512)\n{split}")
    assert getattr(read(cell).splits["iris"], "seed", None) == seed


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("print(sorted(R))", "[0.1364, 0.1591]"),
        ("print(pd.Series(R).sort_values())", "1    0.1364\n0    0.1591\ndtype: float64"),
        ("print(pd.DataFrame({'e': R}).sort_values('e'))", "        e\n1  0.1364\n0  0.1591"),
    ],
)
def test_results_that_were_sorted_are_neither_wrong_nor_missing(source, output):
    cell = code("R = [run(*S[1], 3), run(*S[1], 1)]\n" + source, output)
    assert {*errors(METHODS, cell, dataset="ionosphere")} <= {"correct", "unclear"}


@pytest.mark.parametrize("label", ["secs", "dt"])
def test_a_timing_beside_the_right_value_is_never_the_wrong_answer(label):
    source = f"print('iris avg false p', total / 76, ' {label}', time.time() - t0)"
    printed = f"iris avg false p 0.011993479273404752  {label} 0.012335062026977539"
    assert verdicts(START, code(source, printed))["iris_false_p"] in ("correct", "unclear")
