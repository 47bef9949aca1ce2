"""Results whose labels say little, so that the code or the layout has to tell what they are."""

import pytest

from tests.marking.notebook.test_choice import ERROR_CELL, IRIS_KS, IRIS_P, MAIN_P, OWN
from tests.marking.notebook.test_notebooks import ERRORS, FALSE_P, IRIS, claimed
from tests.students import code, markdown

COUNT = "def f(X, y):\n  numErrors = 0\n  for x, t in zip(X, y):\n    if g(x) != t:\n      "
EACH = "L = []\nfor x, t in zip(b, d):\n "
GATHER = "s = f(x, l); L.append(np.mean(s <= s[-1]))\nprint(np.mean(L))"
REPORT = (
    "   precision  recall  f1-score  support\n\n  0  0.92  0.79  0.85  29\n\n"
    "  accuracy  0.9737  38\n  macro avg  0.91  0.88  0.89  38"
)
BY_CODE = {
    "a count that is divided": (
        code(COUNT + "numErrors += 1\n  return numErrors\nprint('R', f(b, d) / 38)", "R 0.0263"),
        IRIS,
    ),
    "all less the right ones": (
        code("n_correct = sum(f(b) == d)\nprint((len(d) - n_correct) / len(d))", "0.0263"),
        IRIS,
    ),
    "all p-values less the true one": (
        code("p = p_values(b)\nprint((sum(p) - p[y]) / 2)", "0.012"),
        IRIS_P,
    ),
    "the other of two labels": (code("print(np.mean(p_value(b, -y)))", "0.012"), IRIS_P),
    "a loop that skips the true label": (
        code(EACH + "for l in c:\n  if l == t: continue\n  " + GATHER, "0.012"),
        IRIS_P,
    ),
    "a loop over the other labels": (
        code(EACH + "for l in set(c) - {t}:\n  " + GATHER, "0.012"),
        IRIS_P,
    ),
    "JSON": (
        code(
            "r = {k: np.mean(f(b, k) != d) for k in (1, 3)}\nprint(json.dumps(r, indent=1))",
            '{\n "1nn": 0.0263,\n "3nn": 0.0526\n}',
        ),
        IRIS_KS,
    ),
    "K with no label": (
        code(
            "for k, e in errors(b).items(): print(f'{k:>3} {e:.4f}')",
            "  1 0.0263\n  2 0.1000\n  3 0.0526",
        ),
        IRIS_KS,
    ),
    "the package's name": (
        code("z = sklearn.utils.check_array(b)\nprint(np.mean(nn(z) != d))", "0.0263"),
        IRIS,
    ),
}
BY_WORDS = {
    "Iris: wrong 2.63% of the time and the false labels get a p-value of 1.20%": IRIS | IRIS_P,
    "name | miss rate | mean p of false labels\niris | 0.0263 | 0.012": IRIS | IRIS_P,
    "iris false p-values from 0.0099 to 0.099\niris false p 0.012": IRIS_P,
    "iris false p (diff/same) 0.012\niris false p (1/same) 0.0288": IRIS_P,
    "dataset,k,error\niris,1,0.0263\niris,3,0.0526": IRIS_KS,
    "dataset k error\niris 1 0.0263\niris 3 0.0526": IRIS_KS,
    "Iris\n" + REPORT: IRIS,
    "On iris the error is 0.0263 and $p_{false}$ = 0.012. "
    "On ionosphere the corresponding figures are 0.1364 and 0.0636.": ERRORS | FALSE_P,
}


@pytest.mark.parametrize("kind", BY_CODE)
def test_the_code_tells(kind):
    cell, expected = BY_CODE[kind]
    assert claimed(OWN, cell) == expected


@pytest.mark.parametrize("printed", BY_WORDS)
def test_the_words_tell(printed):
    assert claimed(code("f()", printed)) == BY_WORDS[printed]


@pytest.mark.parametrize(
    "wrong",
    [
        "~(f(b) == d)",
        "[not f(x) == t for x, t in zip(b, d)]",
        "[0 if f(x) == t else 1 for x, t in zip(b, d)]",
        "np.where(f(b) == d, 0, 1)",
        "np.not_equal(f(b), d)",
        "(f(b) == d) == False",
        "(f(b) != d) == 1",
    ],
)
def test_a_negated_agreement_is_an_error_and_no_accuracy(wrong):
    assert claimed(code(f"print(np.mean({wrong}))", "0.0263")) == IRIS


def test_counting_down_from_all_samples_counts_errors():
    counting = "n = 38\nfor x, t in zip(b, d):\n  if f(x) == t: n -= 1\nprint(n / 38)"
    assert claimed(code(counting, "0.0263")) == IRIS


def test_a_share_of_one_class_is_no_accuracy():
    assert claimed(code("print(np.mean(d == 1))", "0.35"), ERROR_CELL)["iris_error"] == 0.0263


def shown(source, value):
    output = {"output_type": "execute_result", "data": {"text/plain": value}}
    return code(source) | {"outputs": [output]}


def test_a_list_over_several_lines_keeps_its_order():
    value = "[R('iris', error=0.0263, fp=0.012),\n R('ionosphere', error=0.1364, fp=0.0636)]"
    assert claimed(shown("[run(a, b), run(e, f)]", value)) == ERRORS | FALSE_P


def test_a_table_of_samples_holds_no_result():
    samples = "   actual  predicted  false_p\n0       1          1  0.00885"
    cells = markdown("## Iris"), code("log.head()", samples), MAIN_P, ERROR_CELL
    assert claimed(*cells) == ERRORS | IRIS_P
