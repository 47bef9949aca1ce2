"""Numbers with no label at all, told by the expression that printed them.

The numbers are not the right ones, so that only the code can tell what they are.
"""

import pytest

from nntui.assignment.file import default_assignment
from nntui.marking.cells import Line, read_notebook
from nntui.marking.notebook.reader import submission_from
from nntui.marking.submission import Doubt
from tests.marking.notebook.test_layouts import shown
from tests.marking.notebook.test_notebooks import START, claimed, verdicts
from tests.students import code, markdown, notebook

METHODS = code(
    "def guess(X, y, z, n):\n  near = y[np.argsort(((X - z) ** 2).sum(1))[:n]]\n"
    "  return mode(near)\n"
    "def run(X, Z, y, t, n=1):\n  return np.mean([guess(X, y, z, n) for z in Z] != t)\n"
    "def cp(X, Z, y, t):\n  out = []\n  for z, u in zip(Z, t):\n"
    "    for v in np.unique(y[y != u]):\n      s = alphas(X, y, z, v)\n"
    "      out += [rankdata(s)[-1] / len(s)]\n  return np.mean(out)\n"
    "S = [(a, b, c, d), (e, f, g, h)]"
)
BY_K = {"iris_error": 0.11, "iris_error_k3": 0.13}
ALL_KS = BY_K | {"ionosphere_error": 0.21, "ionosphere_error_k3": 0.23}
BOTH = {"iris_error": 0.11, "iris_false_p": 0.15}
ALL = BOTH | {"ionosphere_error": 0.21, "ionosphere_false_p": 0.25}
PAIRS = "R = [(run(*s), cp(*s)) for s in S]\n"
CASES = {
    "a dictionary with pairs for keys": (
        "R = {}\nfor i, s in enumerate(S):\n  for n in (3, 1):\n"
        "    R[i, n] = run(*s, n)\n    print(i, n, R[i, n])",
        "0 3 0.13\n0 1 0.11\n1 3 0.23\n1 1 0.21",
        ALL_KS,
    ),
    "nested dictionaries that a function fills": (
        "R = {}\ndef go(i):\n  R[i] = {}\n  for n in (1, 3): R[i][n] = run(*S[i], n)\n"
        "go(0); go(1)\nprint(R[1][3], R[0][1], R[1][1], R[0][3])",
        "0.23 0.11 0.21 0.13",
        ALL_KS,
    ),
    "a list that is built up": (
        "errs = []\nfor n in range(1, 9): errs.append(run(*S[0], n))\nprint(errs[2], errs[0])",
        "0.13 0.11",
        BY_K,
    ),
    "numbered and named fields": (
        PAIRS + "print('{1} {0} {x}'.format(*R[0], x=R[1][0]), '%(y).2f' % {'y': R[1][1]})",
        "0.15 0.11 0.21 0.25",
        ALL,
    ),
    "a joined string": (
        "print(' ; '.join(f'{run(*S[0], n):.2f}' for n in (3, 1)))",
        "0.13 ; 0.11",
        BY_K,
    ),
    "objects": (
        "class M:\n  def __init__(self, s): self.s = s\n"
        "  def go(self): self.u, self.v = run(*self.s), cp(*self.s)\n"
        "m, o = M(S[0]), M(S[1])\nm.go(); o.go()\nprint(o.v, o.u, m.v, m.u)",
        "0.25 0.21 0.15 0.11",
        ALL,
    ),
    "functions as values": (
        "for fn in (cp, lambda *s: run(*s)): print(fn(*S[0]))",
        "0.15\n0.11",
        BOTH,
    ),
    "after lines for each sample": (
        "for z in b: print(far(a, z), far(c, z), far(d, z))\nprint(table(a, b))\n"
        "print(run(*S[0]), cp(*S[0]))",
        "0.4 0.3 0.2\n0.5 0.3 0.1\n[[0.4 0.3]\n [0.2 0.1]]\n0.11 0.15",
        BOTH,
    ),
    "a table of rows": (
        PAIRS + "print(pd.DataFrame(R))",
        "      0     1\n0  0.11  0.15\n1  0.21  0.25",
        ALL,
    ),
    "a table of columns": (
        PAIRS + "print(pd.DataFrame({'A': R[0], 'B': R[1]}))",
        "      A     B\n0  0.11  0.21\n1  0.15  0.25",
        ALL,
    ),
    "a transposed table": (
        PAIRS + "print(pd.DataFrame(R).T.round(2))",
        "      0     1\n0  0.11  0.21\n1  0.15  0.25",
        ALL,
    ),
    "a parameter that is given 1 and 3": (
        "def go(many): return np.mean(poll(a, c, b, many) != d)\nprint(go(1), go(3))",
        "0.11 0.13",
        BY_K,
    ),
    "the nearest of three": (
        "u, v, w = [t[1] for t in sorted(far(a, b))[:3]]\n"
        "print(np.mean((v if v == w else u) != d), np.mean(u != d))",
        "0.13 0.11",
        BY_K,
    ),
    "a field of a sorted entry is no neighbour": (
        "near = [t[2] for t in sorted(far(a, b))]\nprint(np.mean(near[0] != d))",
        "0.11",
        {"iris_error": 0.11},
    ),
    "an array": (
        "print(np.array([[run(*s, n) for n in (1, 3)] for s in S]))",
        "[[0.11 0.13]\n [0.21 0.23]]",
        ALL_KS,
    ),
    "a defaultdict, filled from a product": (
        "R = defaultdict(dict)\nfor i, n in product((0, 1), (1, 3)): R[i][n] = run(*S[i], n)\n"
        "print(R[0][3], R[0][1])",
        "0.13 0.11",
        BY_K,
    ),
    "a named tuple": (
        "T = namedtuple('T', 'u v')\nr = T(run(*S[0]), cp(*S[0]))\nprint(r.v, r.u)",
        "0.15 0.11",
        BOTH,
    ),
    "rounds that are skipped": (
        "L = []\nfor n in range(1, 6):\n  if n % 2 == 0: continue\n  L.append(run(*S[0], n))\n"
        "print(L[0], L[1], L[2])",
        "0.11 0.13 0.17",
        BY_K,
    ),
    "an early return": (
        "def go(s, which):\n  if which: return cp(*s)\n  return run(*s)\n"
        "print(go(S[0], True), go(S[0], False))",
        "0.15 0.11",
        BOTH,
    ),
    "a global": (
        "def go():\n  global u\n  u = run(*S[0])\nu = run(*S[1])\ngo()\nprint(u)",
        "0.11",
        {"iris_error": 0.11},
    ),
    "ones and zeros": (
        "L = []\nfor z, t in zip(b, d):\n  if guess(a, c, z, 1) != t: L.append(1)\n"
        "  else: L.append(0)\nprint(np.mean(L))",
        "0.11",
        {"iris_error": 0.11},
    ),
}


@pytest.mark.parametrize("kind", CASES)
def test_the_expression_tells(kind):
    source, output, expected = CASES[kind]
    assert claimed(METHODS, code(source, output)) == expected


@pytest.mark.parametrize(
    ("source", "output"),
    [
        ("L = [run(*S[0], n) for n in (1, 3)]\nL.reverse()\nprint(L)", "[0.13, 0.11]"),
        ("m = 1\nfor n in (1, 2, 3):\n  u = run(*S[0], n)\n  if u < m: m = u\nprint(m)", "0.11"),
    ],
)
def test_a_k_that_the_code_has_lost_is_not_guessed(source, output):
    assert all(isinstance(each, Doubt) for each in claimed(METHODS, code(source, output)).values())


@pytest.mark.parametrize("step", ["x = [x, x]", "x = {(x, x): 1, (x, 1): 2}"])
def test_a_container_that_doubles_is_cut_short(step):
    source = "x = 1\n" + f"{step}\n" * 200 + "print(x)\nprint('error', run(*S[0]))"
    assert claimed(METHODS, code(source, "error 0.11")) == {"iris_error": 0.11}


def test_the_last_expression_over_several_lines():
    assert claimed(METHODS, shown(PAIRS + "R", "[(0.11, 0.15),\n (0.21, 0.25)]")) == ALL


@pytest.mark.parametrize("call", ["pprint(R)", "print(json.dumps(R, sort_keys=True))"])
def test_sorted_keys_are_followed(call):
    source = "R = {'z': run(*S[0], 1), 'y': run(*S[0], 3)}\n" + call
    assert claimed(METHODS, code(source, "{'y': 0.13, 'z': 0.11}")) == BY_K


@pytest.mark.parametrize(
    ("source", "expected"),
    [("[run(*S[0], n) for n in (1, 2, 3)]", {1: 0.11, 3: 0.13}), ("(f(b) != d)[:3]", {})],
)
def test_a_list_is_read_only_if_the_code_tells_its_entries_apart(source, expected):
    *cells, last = read_notebook(notebook(START, METHODS, code(source)))
    cells.append(last._replace(lines=[Line(1, "[0.11, 0.12, 0.13]", is_value=True)]))
    claims = submission_from("s", {"a": cells}, default_assignment()).claims
    assert {n.k: c.value for n, c in claims.items() if not isinstance(c, Doubt)} == expected


@pytest.mark.parametrize(("shape", "verdict"), [("{}", "wrong"), ("{:.1f}", "unclear")])
def test_a_printed_zero_is_exact_unless_the_code_rounds_it(shape, verdict):
    cell = code(f"print('{shape}'.format(run(*S[0])))", "0.0")
    assert verdicts(START, METHODS, cell)["iris_error"] == verdict


def test_a_correction_replaces_what_came_before():
    first, second = (code("print(run(*S[0]))", each) for each in ("0.19", "0.11"))
    said = markdown("That had a bug, so ignore the above.")
    assert claimed(METHODS, first, said, second) == {"iris_error": 0.11}


def test_a_column_takes_nothing_from_the_header_of_another():
    source = "print(pd.DataFrame([{'e': run(*S[0])} | {m: cp(*S[0]) for m in 'xy'.split()}]))"
    table = "      1NN error  true p  ratio false p  1/same false p\niris  0.11  0.5  0.15  0.3"
    assert claimed(METHODS, code(source, table))["iris_error"] == 0.11
