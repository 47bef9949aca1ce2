"""Notebooks in the forms that students hand in. Seed 2512 throughout, unless a test says not."""

import json

import pytest

from nntui.assignment.file import default_assignment
from nntui.assignment.setups import Stated
from nntui.diagnosis.claims import Claim
from nntui.errors import InputError
from nntui.marking.cells import read_notebook
from nntui.marking.notebook.reader import submission_from
from nntui.marking.submission import Doubt
from nntui.marking.verdicts import mark
from tests.students import code, four_numbers, markdown, notebook, notebook_claiming

LOAD = "iris = load_iris()\ndata = np.genfromtxt('ionosphere.txt', delimiter=',')\n"
SPLIT_IRIS = "a, b, c, d = train_test_split(iris.data, iris.target, random_state=2512)\n"
SPLIT_ION = "e, f, g, h = train_test_split(data[:, :-1], data[:, -1], random_state=2512)\n"
START = code(LOAD + SPLIT_IRIS + SPLIT_ION)
ERRORS = {"iris_error": 0.0263, "ionosphere_error": 0.1364}
FALSE_P = {"iris_false_p": 0.0120, "ionosphere_false_p": 0.0636}
K3 = {"iris_error_k3": 0.0526, "ionosphere_error_k3": 0.1591}
IRIS = {"iris_error": 0.0263}


def submitted(files, assignment=None):
    notebooks = {name: read_notebook(content) for name, content in files.items()}
    return submission_from("s", notebooks, assignment or default_assignment())


def read(*cells, assignment=None):
    return submitted({"a.ipynb": notebook(*cells)}, assignment)


def found(submission):
    """Without the doubts about results that were attempted and not found."""
    return {
        number: claim
        for number, claim in submission.claims.items()
        if not (isinstance(claim, Doubt) and claim.reason.startswith("it was not found"))
    }


def claimed(*cells):
    claims = found(read(START, *cells))
    return {
        number.column: round(claim.value, 4) if isinstance(claim, Claim) else claim
        for number, claim in claims.items()
    }


def verdicts(*cells):
    return {number.column: each.verdict for number, each in mark(read(*cells)).numbers.items()}


@pytest.mark.parametrize(
    ("printed", "expected"),
    [
        ("Iris test error rate: 0.02631578947368421\nIonosphere test error rate: 0.1364", ERRORS),
        ("IRIS\n----\nError rate = 2.63%\n\nIONOSPHERE\n----\nError rate = 13.64 %", ERRORS),
        ("Error rate for iris: 2.63\nError rate for ionosphere: 13.64", ERRORS),
        ("Error rates:\n  iris: 0.0263\n  ionosphere: 0.1364", ERRORS),
        ("iris accuracy: 0.9736842105263158\nionosphere accuracy 86.36%", ERRORS),
        ("Iris: 2.63% incorrect, 97.37% correct\nIonosphere: 13.64% misclassified", ERRORS),
        ("iris: misclassified 1 out of 38\nionosphere: errors 12/88 = 0.1364 (13.64%)", ERRORS),
        ("Error rate: 0.0263 (iris), 0.1364 (ionosphere)", ERRORS),
        ("[iris] n_errors=1 error_rate=0.0263\n[ionosphere] n_errors=12 error_rate=0.1364", ERRORS),
        ("iris error 0.026315789473684181", IRIS),
        ("iris error rate: 1 - 0.9737 = 0.0263", IRIS),
        ("Iris\nNumber of errors: 1.0\nTest error rate: 0.0263\nTime taken: 0.53 seconds", IRIS),
        ("Iris\nTraining error: 0.0\nTest error: 0.0263\nnearest distance: 0.1414", IRIS),
        ("iris error rate 0.0263 in 0.12s\nTime to compute the error rate: 0.12", IRIS),
        ("iris error rate (seed 2512, test size 0.25): 0.0263", IRIS),
        ("iris error rate with Euclidean distance: 0.0263", IRIS),
        ("iris errors: [0. 0. 1. 0.\n 0. 0.5]\niris error rate: 0.0263", IRIS),
        ("iris error rate: 0.0263\nepsilon=0.05: error rate 0.0789\neps 0.1 error 0.1053", IRIS),
        ("iris error rate: 0.0263\nUSPS error rate: 0.0301", IRIS),
        ("My iris error: 0.0263\nscikit-learn iris error: 0.0526", IRIS),
        ("iris: error 0.0263 (sklearn: 0.0526)", IRIS),
        ("Iris errors: 1.0\nIris: 37/38 correct", IRIS),
        ("Iris\nSample 1: false p 0.0088\nAverage false p 0.012", {"iris_false_p": 0.012}),
        ("The number of errors on iris is 1 and the test error rate is 2.63", IRIS),
        ("Iris\nError rate: 0.0263\nError rate for class 1: 0.077", IRIS),
        ("Iris\nSum of false p-values: 0.91\nMean false p-value: 0.012", {"iris_false_p": 0.012}),
        ("iris error without scaling: 0.0263\niris error after scaling: 0.0789", IRIS),
        ("iris error: 0.0263\niris error (Manhattan): 0.0789\niris error over 9 seeds: 0.04", IRIS),
        ("Iris\nError rate: 0.0263\nSignificance level: 0.1\nError rate: 0.0789", IRIS),
        ("iris error: 0.0263\n   epsilon  error rate\n0     0.05    0.078947", IRIS),
        (
            "                 error\ndataset    k          \niris       1  0.026316\n"
            "           3  0.052632\nionosphere 1  0.136364\n           3  0.159091",
            ERRORS | K3,
        ),
        ("iris errors: {1: 0.0263, 2: 0.1, 3: 0.0526}", IRIS | {"iris_error_k3": 0.0526}),
        ("Iris\n7: WRONG, p-values [0.064 0.394]\nError rate: 0.0263", IRIS),
        ("iris error: 0.0263\nOther distances\nerror: 0.0789", IRIS),
        ("Iris error rate........ 0.0263\nIonosphere error rate...0.1364", ERRORS),
        ("iris error 0.0263\n95% confidence interval for the error: (0.01, 0.08)", IRIS),
        ("iris error 0.0263\nerror at eps 0.1: 0.0789\nionosphere error 0.1364", ERRORS),
        ("iris test error rate: 0", {"iris_error": 0}),
        ("Iris test set score: 0.9737", IRIS),
        ("Average false p-value (iris): 0.0120\nAvg. false p value ionosphere 0.0636", FALSE_P),
        ("iris avgFalsePValue 1.2e-02\nionosphere mean_false_p: 6.36%", FALSE_P),
        (
            "Iris\nK=1 error: 0.0263\nK=3 error: 0.0526\nK=5 error: 0.0789\n"
            "Ionosphere\n1-NN error: 0.1364\n3NN error: 0.1591\n13-NN error: 0.2",
            ERRORS | K3,
        ),
        (
            "iris, k = 1\nerror 0.0263\niris, k = 3\nerror 0.0526",
            {"iris_error": 0.0263, "iris_error_k3": 0.0526},
        ),
        (
            "Dataset       Error rate   Avg false p\niris          0.0263       0.0120\n"
            "ionosphere    0.1364       0.0636",
            ERRORS | FALSE_P,
        ),
        (
            "      dataset  K     error\n0        iris  1  0.026316\n1        iris  3  0.052632\n"
            "2  ionosphere  1  0.136364\n3  ionosphere  3  0.159091",
            ERRORS | K3,
        ),
    ],
)
def test_printed_lines(printed, expected):
    assert claimed(code("report()", printed)) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The error rate is 0.0263 for iris and 0.1364 for ionosphere.", ERRORS),
        ("The error rates on iris and ionosphere are 2.63% and 13.64%, respectively.", ERRORS),
        ("On **iris** I get an error of $2.63\\%$. On ionosphere it is 86.36% accurate.", ERRORS),
        ("## Iris\nThe test error rate is 0,0263.\n## Ionosphere\nError rate: `0.1364`", ERRORS),
        ("### Average false p-values\n- Iris: 0.0120\n- Ionosphere: 0.0636", FALSE_P),
        ("Average false p-values:\n\n1. Iris: 0.0120\n2. Ionosphere: 0.0636", FALSE_P),
        ("On iris, 2.63% of the test samples were misclassified, using 75% for training.", IRIS),
        ("For iris I hold out 25% of the data and the error rate is 0.0263.", IRIS),
        ("## 2.1 Iris error rate\nGuessing would have an error rate of 67%.", {}),
        ("Give the error rate for iris and ionosphere (65%), and for K=3 (20%).", {}),
        ("The error rate on iris is worth 30% of the marks.", {}),
        ("I get over 90% accuracy on iris, and an error rate below 0.2 on ionosphere.", {}),
        ("On iris the average false $p$-value is $\\approx 0.0120$.", {"iris_false_p": 0.012}),
        (
            "The error rates for iris and ionosphere are 0.0263 and 0.1364 respectively, and the "
            "average false p-values are 0.0120 and 0.0636.",
            ERRORS | FALSE_P,
        ),
        ("Accuracy on iris is 10% higher. The ionosphere error rate rose by 0.1.", {}),
        (
            "The error rates are 1 - accuracy, i.e. 0.0263 for iris and 0.1364 for ionosphere.",
            ERRORS,
        ),
        ("<h2>Iris</h2>\n<td>error rate</td><td>0.0263</td>", IRIS),
        ("I define 0/0 as 0, to avoid a division error on iris in Python 3.11.", {}),
        (
            "| Data set | Test error rate | Average false p-value |\n|---|---|---|\n"
            "| Iris | 0.0263 | 0.0120 |\n| Ionosphere | 0.1364 | 0.0636 |",
            ERRORS | FALSE_P,
        ),
        (
            "| | Iris | Ionosphere |\n|:-|-:|-:|\n| Error (K=1) | 2.63% | 13.64% |\n"
            "| Error (K=3) | 5.26% | 15.91% |\n| Time (s) | 0.01 | 0.2 |",
            ERRORS | K3,
        ),
        (
            "## Error rates\nData | 1-NN | 3-NN\n-|-|-\n"
            "iris | .0263 | .0526\nionosphere | .1364 | .1591",
            ERRORS | K3,
        ),
    ],
)
def test_markdown(text, expected):
    assert claimed(markdown(text)) == expected


RUN = "def run(X, y, k=1):\n    return np.mean(predict(X, k) != y)\n"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([code("iris_error = f()\niris_error", value="0.0263")], IRIS),
        ([code("errorIris", value="np.float64(0.0263)")], IRIS),
        ([code("1 - np.mean(nn(a, c, b) == d)", value="0.0263")], IRIS),
        ([code("np.mean(nn(e, g, f) == h)", value="0.8636")], {"ionosphere_error": 0.1364}),
        ([code("err_iris, err_ion", value="(0.0263, 0.1364)")], ERRORS),
        ([code("print(err_iris)\nprint(p)\nprint(err_ion)", "0.0263\n[1 2\n 3]\n0.1364")], ERRORS),
        ([code("errors", value="{'iris': 0.0263, 'ionosphere': 0.1364}")], ERRORS),
        ([code("print('Result:', avg_false_p_iris)", "Result: 0.012")], {"iris_false_p": 0.012}),
        ([markdown("# Iris"), markdown("## Test error rate"), code("f(z)", value="0.0263")], IRIS),
        ([markdown("# Iris error"), code("time.time() - start", value="0.0263")], {}),
        ([markdown("# Iris error"), code("distance(a[0], b[0])", value="0.5385")], {}),
        ([markdown("# Ionosphere"), code("print('error', nn(a, b))", "error 0.0263")], IRIS),
        (
            [
                code(
                    "print(f'Error {nn(b):.4f}')\nprint('Error %.4f' % nn(f))",
                    "Error 0.0263\nError 0.1364",
                )
            ],
            ERRORS,
        ),
        (
            [
                code(
                    RUN
                    + "for X, y in [(b, d), (f, h)]:\n  for k in (1, 3):\n    print(run(X, y, k))",
                    "0.0263\n0.0526\n0.1364\n0.1591",
                )
            ],
            ERRORS | K3,
        ),
        ([code(RUN + "run(b, d)", value="0.0263"), code("run(b, d, 7)", value="0.1")], IRIS),
        (
            [
                code("m = NN()\nm.fit(a, c)\nprint('Error:', 1 - m.score(b, d))", "Error: 0.0263"),
                code("m.fit(e, g)\nprint('Error:', 1 - m.score(f, h))", "Error: 0.1364"),
            ],
            ERRORS,
        ),
        ([code("%%time\n!ls\nprint('error', nn(b))", "error 0.0263\nWall time: 0.5 s")], IRIS),
        ([code("print('95% CI from', iris_error)", "95% CI from")], {}),
        (
            [
                code(
                    "def err(a, b, c, d, k=1): return f(b, k)\n"
                    + SPLIT_IRIS.replace("a, b, c, d", "s")
                ),
                code("err(*s)", value="0.0263"),
                code("err(*s, 3)", value="0.0526"),
            ],
            IRIS | {"iris_error_k3": 0.0526},
        ),
    ],
)
def test_code_tells_what_a_value_is(cells, expected):
    assert claimed(*cells) == expected


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("train_test_split(X, y, random_state=705)", (705, 0.25, False)),
        ("SEED = 705\ntrain_test_split(\n  X,\n  y,\n  random_state=SEED,\n)", (705, 0.25, False)),
        ("seed = int('0705')\ntrain_test_split(X, y, random_state=seed)", (705, 0.25, False)),
        (
            "def f(X, s=705):\n  return train_test_split(X, random_state=s)\nf(X)",
            (705, 0.25, False),
        ),
        (
            "def f(X, s=1):\n  return train_test_split(X, random_state=s)\nf(X, 705)",
            (705, 0.25, False),
        ),
        ("def f(X, s=705):\n  return train_test_split(X, random_state=s)", (705, 0.25, False)),
        (
            "from a import train_test_split as t\nt(X, random_state=7, test_size=.3)",
            (7, 0.3, False),
        ),
        ("ms.train_test_split(X, random_state=7, train_size=0.8, stratify=y)", (7, 0.2, True)),
        ("train_test_split(X, random_state=7, test_size=1/4, stratify=None)", (7, 0.25, False)),
        ("# random_state=1\ntrain_test_split(X, random_state=705)", (705, 0.25, False)),
        (
            "train_test_split(X, random_state=705)\n"
            "for s in range(9): train_test_split(X, random_state=s)",
            (705, 0.25, False),
        ),
    ],
)
def test_the_split_is_found(source, expected):
    assert [split[:3] for split in read(code(source)).splits.values()] == [expected] * 2


@pytest.mark.parametrize(
    ("source", "reason"),
    [
        ("a, b = train_test_split(X, y)", "has no seed"),
        ("a, b = train_test_split(X, y, random_state=int(input()))", "not a plain number"),
        ("a, b = train_test_split(X, y, random_state=1, shuffle=False)", "not shuffled"),
        ("a, b = X[:112], X[112:]", "hand-made"),
        ("np.random.shuffle(X)\na, b = train_test_split(X, random_state=101)", "shuffled"),
        (
            "def train_test_split(X, random_state): pass\n"
            "b = train_test_split(X, random_state=101)",
            "hand-made",
        ),
        (
            "train_test_split(X, random_state=101)\ntrain_test_split(X, random_state=202)",
            "more than one",
        ),
        (
            "train_test_split(iris, random_state=101)\nb = iris[np.random.permutation(150)]",
            "hand-made",
        ),
    ],
)
def test_numbers_on_an_unknown_split_are_unclear(source, reason):
    marked = mark(read(code(source), code("print('iris error', nn(b))", "iris error 0.4211")))
    judgement = next(iter(marked.numbers.values()))
    assert (judgement.verdict, marked.suggested_mark) == ("unclear", None)
    assert reason in judgement.remark


def test_each_data_set_may_have_its_own_seed():
    theirs = four_numbers(705)["ionosphere_error"]
    found = verdicts(
        code(LOAD + SPLIT_IRIS + SPLIT_ION.replace("2512", "705")),
        code("f()", f"iris error 0.0263\nionosphere error {theirs}"),
    )
    assert (found["iris_error"], found["ionosphere_error"]) == ("correct", "correct")


def test_a_further_experiment_on_another_seed_is_left_aside():
    again = SPLIT_IRIS.replace("2512", "42") + "print('error', nn(b))"
    cells = code("print('error', nn(b))", "error 0.0263"), code(again, "error 0.1053")
    assert claimed(*cells) == IRIS


def test_a_whole_solution_says_where_each_thing_was_found():
    submission = submitted({"a.ipynb": notebook_claiming(four_numbers(2512))})
    assert submission.splits["iris"] == Stated(2512, 0.25, False, "cell 2, line 17")
    assert [claim.source for claim in submission.claims.values()] == [
        f"cell {cell}, output line {line}" for line in (1, 2) for cell in (3, 4)
    ]
    assert (mark(submission).suggested_mark, submission.notes) == (100, [])


def test_a_number_is_not_chosen_for_matching():
    cells = START, code("f()", "iris distance 0.0263\niris error 0.1053")
    assert verdicts(*cells)["iris_error"] == "wrong"


def test_prose_that_disagrees_with_the_output_is_unclear():
    doubt = claimed(code("f()", "iris error 0.0263"), markdown("The iris error is 5.26%."))
    assert [(each.text, each.source) for each in doubt["iris_error"].candidates] == [
        ("0.0263", "cell 2, output line 1"),
        ("5.26%", "cell 3, Markdown line 1"),
    ]


def test_prose_that_rounds_the_output_is_the_same_claim():
    cells = code("f()", "iris error 0.0263"), markdown("The iris error is about 3%.")
    assert (claimed(*cells), read(START, *cells).notes) == (IRIS, [])


def test_a_short_number_in_an_output_backs_no_longer_one():
    typed = markdown("The iris error is 0.0263.")
    assert isinstance(claimed(code("f()", "iris error 0.0"), typed)["iris_error"], Doubt)
    assert read(START, code("f()", "distance 0.1"), typed).flags[0].name == "typed_answers"


def test_a_result_for_no_named_data_set_is_unclear():
    found = claimed(code("f()", "Error rate: 0.0263"))
    assert [type(found[column]) for column in ERRORS] == [Doubt, Doubt]


def test_a_result_on_scaled_features_alone_is_unclear_not_wrong():
    scaled = code("z = StandardScaler().fit_transform(b)\nprint('error', nn(z))", "error 0.1053")
    assert verdicts(START, scaled)["iris_error"] == "unclear"
    assert claimed(code("print('error', nn(b))", "error 0.0263"), scaled) == IRIS


def test_a_number_under_an_unknown_label_is_unclear_not_missing():
    given = verdicts(code(SPLIT_IRIS), code("f()", "Fehlerquote Iris: 0.0263"))
    assert [given[each] for each in ERRORS | FALSE_P] == ["unclear", "missing"] * 2


def test_a_result_only_in_markdown_is_pointed_out_and_earns_its_mark():
    shown = code("f()", "ionosphere error 0.1364")
    marked = mark(read(START, markdown("The iris error rate is 0.0263."), shown))
    assert marked.suggested_mark == 65
    assert marked.submission.notes == [
        "Only in Markdown, with no output behind it: iris error rate (cell 2, Markdown line 1)."
    ]


def test_a_library_classifier_is_pointed_out_and_its_result_left_aside():
    compare = "knn = KNeighborsClassifier(1).fit(a, c)\nprint('Error', 1 - knn.score(b, d))"
    cells = code("print('Error', nn(b))", "Error 0.0263"), code(compare, "Error 0.0526")
    assert claimed(*cells) == IRIS
    assert "KNeighborsClassifier in cell 3, line 1" in read(START, *cells).notes[0]


def test_the_students_own_class_is_no_library():
    own = "class NearestNeighbors:\n  def __init__(self): pass\nNearestNeighbors()"
    assert read(code(own), code("# KNeighborsClassifier() is not allowed")).notes == []


def test_nothing_is_run(tmp_path):
    read(code(f"open({str(tmp_path / 'ran')!r}, 'w').close()\nprint(9 ** 9 ** 9 ** 9)"))
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "empty"),
        (b'{"cells": [', "not valid JSON"),
        (b"\xff\xfe\x00", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b"[1]", "format 4"),
        (b'{"cells": [{"cell_type": "code", "source": 3}]}', "format 4"),
        (json.dumps({"cells": [markdown("")] * 2001}).encode(), "2,000 cells"),
        (notebook(code("x = 1\n" * 200_000)), "characters of code"),
    ],
    ids=range(8),
)
def test_a_broken_notebook_says_why(content, problem):
    with pytest.raises(InputError, match=problem):
        read_notebook(content)


def test_a_cell_that_is_not_python_leaves_each_number_to_the_marker():
    doubt = claimed(code("print 'old"), code("f()", "iris error 0.5"))["iris_error"]
    assert [each.value for each in doubt.candidates] == [0.5]


def test_a_result_after_a_flood_of_output_is_found():
    flood = "distance 0.5\n" * 50_000 + "iris error 0.0263\n" + "[" + "." * 99 + "\n" * 999
    (claim,) = found(read(START, code("f()", flood))).values()
    assert claim.source == "cell 2, output line 50001"


def test_calls_that_double_at_every_level_are_not_all_followed():
    doubling = "".join(f"def f{n}(): f{n + 1}(1), f{n + 1}(2)\n" for n in range(40))
    assert claimed(code(doubling + "f0()", "iris error 0.0263")) == IRIS


def test_prose_with_no_output_behind_it_is_never_wrong(nntui, tmp_path):
    split = code(
        "a, b, c, d = train_test_split(*load_iris(return_X_y=True), random_state=2512)", "ok"
    )
    prose = markdown("The iris error rate is 0.0263. The iris average false p-value is 0.0636.")
    (path := tmp_path / "NN.ipynb").write_bytes(notebook(split, prose))
    numbers = json.loads(nntui("mark", path, "--format=json").out)["submissions"][0]["numbers"]
    assert [numbers[each]["verdict"] for each in ("iris_error", "iris_false_p")] == [
        "correct",
        "unclear",
    ]
