"""Further ways of showing results. Unless a test says so, the numbers are not the right ones."""

import pytest

from nntui.marking.submission import Doubt
from tests.marking.notebook.test_notebooks import START, claimed, read, verdicts
from tests.marking.notebook.test_provenance import ALL, ALL_KS, BOTH, BY_K, METHODS, PAIRS
from tests.students import code

FRAME = "      u     v\nx  0.11  0.15\nz  0.21  0.25"
OBJECT = "class M:\n  def __init__(me, s): me.s = s\n"
CASES = {
    "a logger": ("log.info('%s | %.2f', cp(*S[0]), run(*S[0]))", "0.15 | 0.11", BOTH),
    "stderr comes last": ("log.warning(cp(*S[0])); print(run(*S[0]))", "0.11\n0.15", BOTH),
    "a generator": (
        "def go():\n  for s in S: yield run(*s), cp(*s)\nfor u, v in go(): print(v, u)",
        "0.15 0.11\n0.25 0.21",
        ALL,
    ),
    "maps": (
        "print(*map(lambda s: run(*s), S), *starmap(cp, S))",
        "0.11 0.21 0.15 0.25",
        ALL,
    ),
    "a partial": ("print(partial(run, n=3)(*S[0]), run(*S[0]))", "0.13 0.11", BY_K),
    "a starred target": ("*u, v = run(*S[0]), 0, cp(*S[0])\nprint(v, u[0])", "0.15 0.11", BOTH),
    "a match": (
        "def go(w):\n  match w:\n    case 'p': return cp(*S[0])\n    case _: return run(*S[0])\n"
        "for w in 'pq': print(go(w))",
        "0.15\n0.11",
        BOTH,
    ),
    "a property": (
        OBJECT + "  @property\n  def u(me): return run(*me.s)\nprint(M(S[0]).u, cp(*S[0]))",
        "0.11 0.15",
        BOTH,
    ),
    "an object's own text": (
        OBJECT + "  def __str__(me): return f'{cp(*me.s)} & {run(*me.s)}'\nprint(M(S[0]))",
        "0.15 & 0.11",
        BOTH,
    ),
    "a class named after a library's": (
        "class KNeighborsClassifier:\n  def __init__(self, k): self.k = k\n"
        "  def go(self, s): return run(*s, self.k)\n"
        "print(KNeighborsClassifier(3).go(S[0]), KNeighborsClassifier(1).go(S[0]))",
        "0.13 0.11",
        BY_K,
    ),
    "text that is built up": (
        "t = ''\nfor s in S: t += f'{run(*s)} ; {cp(*s)}\\n'\nprint(t)",
        "0.11 ; 0.15\n0.21 ; 0.25",
        ALL,
    ),
    "no spaces": ("print(f'错误率为{run(*S[0])}和{cp(*S[0])}')", "错误率为0.11和0.15", BOTH),
    "an array that is filled": (
        "E = np.zeros((2, 2))\nfor j, n in enumerate((1, 3)):\n"
        "  for i in (1, 0): E[i, j] = run(*S[i], n)\nprint(E)",
        "[[0.11 0.13]\n [0.21 0.23]]",
        ALL_KS,
    ),
    "a table by columns": (
        "T = pd.DataFrame(index=['x', 'z'])\n"
        "T['u'] = [run(*s) for s in S]\nT['v'] = [cp(*s) for s in S]\nprint(T)",
        FRAME,
        ALL,
    ),
    "a table by cells": (
        "T = pd.DataFrame(index=['x', 'z'], columns=['u', 'v'])\nfor n, s in zip('xz', S):\n"
        "  T.loc[n, 'v'] = cp(*s); T.loc[n, 'u'] = run(*s)\nprint(T)",
        FRAME,
        ALL,
    ),
    "a table by rows": (
        PAIRS + "T = PrettyTable()\nfor r in R: T.add_row(r)\nprint(T)",
        "| 0.11 | 0.15 |\n| 0.21 | 0.25 |",
        ALL,
    ),
    "a pivot": (
        "print(pd.DataFrame([(k, run(*s, k)) for s in S for k in (1, 3)]).pivot())",
        "d  ionosphere  iris\nk                  \n1        0.21  0.11\n3        0.23  0.13",
        ALL_KS,
    ),
    "groups": (
        "print(pd.DataFrame([run(*s, k) for s in S for k in (1, 3)]).groupby(by).mean())",
        "data        k\nionosphere  1    0.21\n            3    0.23\n"
        "iris        1    0.11\n            3    0.13\nName: error, dtype: float64",
        ALL_KS,
    ),
    "a trial on a few samples": (
        "print(run(a, b[:10], c, d[:10]), run(*S[0]))",
        "0.2 0.11",
        {"iris_error": 0.11},
    ),
    "exponents": ("print('%.1e %.1E' % (run(*S[0]), cp(*S[0])))", "1.1e-01 1.5E-01", BOTH),
    "a percentage below 1": (
        "print(100 * run(*S[0]), round(cp(*S[0]) * 100, 2))",
        "11.0 0.98",
        {"iris_error": 0.11, "iris_false_p": 0.0098},
    ),
    "a false p-value above 1": ("print(cp(*S[0]))", "1.2034", {"iris_false_p": 1.2034}),
}


@pytest.mark.parametrize(("source", "output", "expected"), CASES.values(), ids=CASES)
def test_a_style_is_read(source, output, expected):
    assert claimed(METHODS, code(source, output)) == expected


@pytest.mark.parametrize(
    "source",
    [
        "T = pd.DataFrame([dict(v=cp(*s), u=run(*s)) for s in S], columns=['u', 'v'])",
        "T = pd.DataFrame([(run(*s), cp(*s)) for s in S])\nT.sort_values(0, inplace=True)",
    ],
)
def test_a_table_whose_order_is_lost_settles_nothing(source):
    claims = claimed(METHODS, code(source + "\nprint(T)", FRAME))
    assert all(isinstance(each, Doubt) for each in claims.values())


@pytest.mark.parametrize(
    ("shown", "verdict"),
    [("round(p, 4)", "correct"), ("f'{p:.3g}'", "correct"), ("f'{round(p, 4):.3f}'", "unclear")],
)
def test_zeros_that_python_drops_are_restored(shown, verdict):
    cell = code(f"p = cp(*S[0])\nprint({shown})", "0.012")  # which is right, to four decimals
    assert verdicts(START, METHODS, cell)["iris_false_p"] == verdict


def test_right_numbers_in_an_order_that_we_mistook_are_not_wrong():
    cell = code("R = [run(*S[0]), cp(*S[0])]\nflip(R)\nprint(*R)", "0.011993 0.026316")
    assert "wrong" not in verdicts(START, METHODS, cell).values()


@pytest.mark.parametrize(("shown", "verdict"), [("0.0263", "correct"), ("0.0789", "unclear")])
def test_a_result_that_avoids_the_split_is_never_wrong(shown, verdict):
    source = "X, y = iris.data, iris.target\nprint(run(X[:112], X[112:], y[:112], y[112:]))"
    assert verdicts(START, METHODS, code(source, shown))["iris_error"] == verdict


def test_a_cell_of_comments_is_prose_unless_it_is_code():
    cell = code("# iris: error 0.11\n# print('ionosphere error 0.21')")
    assert claimed(cell) == {"iris_error": 0.11}
    assert read(START, cell).flags[0].withholds


@pytest.mark.parametrize("shown", ["run(*S[0])", "cp(*S[0]) - 1 / len(c)"])
def test_an_unlabelled_number_that_is_something_else_is_not_wrong(shown):
    assert "wrong" not in verdicts(START, METHODS, code(f"print({shown})", "0.0333")).values()
