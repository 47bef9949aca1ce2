"""Which of a notebook's numbers is the answer, and when that is left to the marker."""

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from nntui.assignment.file import default_assignment, load_assignment
from nntui.assignment.setups import Stated
from nntui.marking.submission import Doubt
from nntui.marking.verdicts import mark
from tests.marking.notebook.test_notebooks import (
    ERRORS,
    FALSE_P,
    IRIS,
    K3,
    LOAD,
    RUN,
    SPLIT_ION,
    SPLIT_IRIS,
    START,
    claimed,
    found,
    read,
    submitted,
    verdicts,
)
from tests.students import code, markdown, notebook

IRIS_P = {"iris_false_p": 0.012}
IRIS_KS = IRIS | {"iris_error_k3": 0.0526}
ERROR_CELL = code("f()", "iris error 0.0263\nionosphere error 0.1364")
P_CELL = code("g()", "iris false p 0.0120\nionosphere false p 0.0636")
MAIN_P = code("g()", "iris false p 0.0120")
OTHER_P = code("h()", "iris false p 0.0424")


@pytest.mark.parametrize(
    "cells",
    [
        [code("f()", "iris accuracy 0.9737\niris conformal predictor error rate 0.0526")],
        [code("f()", "Iris\n1-NN error 0.0263\n1-NN conformal predictor error 0.0526")],
        [code("f()", "iris NN error: 0.0263, CP error: 0.0526")],
        [
            code("f()", "iris error 0.0263"),
            markdown("## Conformal predictor"),
            code("g()", "iris error 0.0526"),
        ],
        [
            code("print('error', f(b))", "error 0.0263"),
            code("print('error', np.mean(p_values(a).argmax(1) != d))", "error 0.0526"),
        ],
        [markdown("# Conformal prediction"), code("f()", "iris error 0.0263")],
        [markdown("## Nearest Neighbour and conformal prediction"), code("f()", "iris err 0.0263")],
        [markdown("## Conformal predictor"), code("print('error', nn(b))", "error 0.0263")],
    ],
)
def test_the_conformal_predictors_error_is_not_nearest_neighbours(cells):
    assert claimed(*cells) == IRIS


def test_the_conformal_predictors_error_alone_is_unclear_even_if_the_text_repeats_it():
    shown = code("f()", "iris conformal accuracy 0.9737")
    for cells in [shown], [shown, markdown("The iris error rate is 0.0263.")]:
        assert verdicts(START, *cells)["iris_error"] == "unclear"


@pytest.mark.parametrize(
    "cells",
    [
        [MAIN_P, markdown("## Extra marks"), OTHER_P],
        [MAIN_P, markdown("## Different conformity measures"), OTHER_P],
        [MAIN_P, markdown("Next I see what becomes of all this with Manhattan distance."), OTHER_P],
        [OTHER_P, MAIN_P, markdown("## Final answers\n* iris false p-value: 0.0120")],
        [MAIN_P, OTHER_P, code("g()", "SUMMARY\niris false p 0.0120")],
        [code("g()", "iris ratio false p 0.0120\niris inverse false p 0.0424")],
        [
            MAIN_P,
            code("h()", "iris false p (Manhattan) 0.0424"),
            markdown("# Discussion\nThat gave a false p-value of 0.0424 on iris."),
        ],
    ],
)
def test_a_further_experiment_is_not_the_main_result(cells):
    assert claimed(*cells) == IRIS_P


@pytest.mark.parametrize(
    "cells",
    [
        [MAIN_P, OTHER_P],
        [MAIN_P, markdown("## Final answers\n* iris false p-value: 0.0150")],
        [markdown("## Extra: another way to define the measure"), OTHER_P],
    ],
)
def test_without_a_sign_of_which_is_meant_it_is_unclear(cells):
    assert isinstance(claimed(*cells)["iris_false_p"], Doubt)


def test_a_pasted_label_gives_way_to_the_code():
    cells = [
        code(f"print('iris false p', g({rows}))", f"iris false p {value}")
        for rows, value in [("a", "0.0120"), ("e", "0.0636")]
    ]
    assert claimed(*cells) == FALSE_P
    assert (
        "is labelled iris, but the code computes it on ionosphere" in read(START, *cells).notes[0]
    )
    assert verdicts(START, cells[1])["iris_false_p"] == "unclear"


def test_a_label_that_may_be_pasted_leaves_no_number_missing():
    found = verdicts(START, MAIN_P, code("g()", "iris false p 0.0636"))
    assert [found[each] for each in FALSE_P] == ["unclear"] * 2


COUNT = "n = 0\nfor x, y in zip(b, d):\n  if f(x) {} y:\n    {}\nn / 38"
RANK = "def get(x):\n  return np.mean(s <= t(x))\n"
DATA = "D = {'Iris': (a, b, c, d), 'Ionosphere': (e, f, g, h)}\n"


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([code(COUNT.format("!=", "n += 1"), value="0.0263")], IRIS),
        ([code(COUNT.format("==", "n += 1"), value="0.9737")], IRIS),
        ([code(COUNT.format("!=", "n = n + 1"), value="0.0263")], IRIS),
        ([code(COUNT.format("==", "pass\n  else:\n    n += 1"), value="0.0263")], IRIS),
        ([code("sum(1 for x, y in zip(b, d) if f(x) != y) / 38", value="0.0263")], IRIS),
        ([code(RANK + COUNT.format("!=", "n += get(x)"), value="0.012")], IRIS_P),
        ([code(RANK + "get(b)[labels != d].mean()", value="0.012")], IRIS_P),
        ([code("np.mean(false_ps2(a))", value="0.012")], IRIS_P),
        ([code("print('Average p-value', afp(a))", "Average p-value 0.012")], IRIS_P),
        ([code("f()", "iris mean p-value of false labels: 0.012")], IRIS_P),
        ([code("f()", "iris average false-label p-value: 0.012")], IRIS_P),
        ([code("f()", "iris: 1 wrong out of 38\nionosphere: misclassified 12 of 88")], ERRORS),
        (
            [
                markdown("Misclassified (%), for each K:"),
                code("t", value="     1     3\niris  2.63  5.26\nionosphere  13.64  15.91"),
            ],
            ERRORS | K3,
        ),
        (
            [
                code(DATA + "R = {}\nfor n, s in D.items():\n  R[n] = (err(*s), afp(*s))"),
                code("print(*R['Iris'])\nprint(*R['Ionosphere'])", "0.0263 0.012\n0.1364 0.0636"),
            ],
            ERRORS | FALSE_P,
        ),
        ([code(RUN.replace("run", "score") + "score(b, d)", value="0.0263")], IRIS),
        (
            [
                code(
                    RUN + "for k in range(1, 6, 2): print(k, run(b, d, k))",
                    "1 0.0263\n3 0.0526\n5 0.1",
                )
            ],
            IRIS_KS,
        ),
        (
            [code("print('iris', err(b), end=' ')\nprint(afp(a))", "iris 0.0263 0.012")],
            IRIS | IRIS_P,
        ),
        (
            [code("r = []\nr.append(err(b))\nr.append(afp(a))\nr", value="[0.0263, 0.012]")],
            IRIS | IRIS_P,
        ),
        ([code("f()", "Iris error: train 0.0, test error 0.0263\nerror rate at 5%: 0.0789")], IRIS),
        ([code("f()", "iris K=1: 1 errors in 38 samples\niris K=3: 2 errors in 38")], IRIS_KS),
        (
            [
                code("def err(a, b, c, d, k=1, p=2): return f(b, k)"),
                code("s = train_test_split(*load_iris(return_X_y=True), random_state=2512)"),
                code("err(*s), err(*s, 3), err(*s, p=1)", value="(0.0263, 0.0526, 0.1)"),
            ],
            IRIS_KS,
        ),
        ([code(DATA + "[err(*s) for s in D.values()]", value="[0.0263, 0.1364]")], ERRORS),
        (
            [
                markdown(
                    "The error is 0.0263 on iris and 0.1364 on ionosphere. "
                    "The average false p-values were 0.0120 and 0.0636 respectively."
                )
            ],
            ERRORS | FALSE_P,
        ),
    ],
)
def test_what_a_number_is_follows_from_how_it_was_made(cells, expected):
    assert claimed(*cells) == expected


@pytest.mark.parametrize(
    "source",
    [
        "class C:\n  seed = 705\ntrain_test_split(X, random_state=C.seed)",
        "class C:\n  seed: int = 1\nc = C(seed=705)\ntrain_test_split(X, random_state=c.seed)",
        "o = dict(random_state=705)\ntrain_test_split(X, **o)",
        "o = {}\no['seed'] = 705\ntrain_test_split(X, random_state=o['seed'])",
        "for t in (0.5, 0.25): train_test_split(X, random_state=705, test_size=t)",
    ],
)
def test_the_seed_is_followed_through_settings(source):
    assert read(code(source)).splits["iris"][:3] == (705, 0.25, False)


@pytest.mark.parametrize(
    "sizes",
    [
        {"train_size": 0.66},
        {"train_size": 0.7},
        {"train_size": 0.7, "test_size": 0.3},
        {"train_size": 0.5, "test_size": 0.2},
        {"train_size": 100},
        {"test_size": 30},
        {"train_size": 60, "test_size": 0.33},
    ],
)
@pytest.mark.parametrize("stratified", [False, True])
def test_sizes_pick_scikit_learns_rows(sizes, stratified):
    words = (
        "".join(f", {name}={size}" for name, size in sizes.items()) + ", stratify=y" * stratified
    )
    submission = read(code(f"train_test_split(X, y, random_state=705{words})"))
    for name, dataset in submission.assignment.datasets.items():
        strata = dataset.labels if stratified else None
        theirs = train_test_split(
            np.arange(len(dataset)), random_state=705, stratify=strata, **sizes
        )
        ours = submission.splits[name].setups()[0].split(dataset)
        assert [each.tolist() for each in ours] == [each.tolist() for each in theirs]


def test_sizes_that_cannot_be_are_unclear():
    split = read(code("train_test_split(X, random_state=705, test_size=200)")).splits["iris"]
    assert "more than all 150 rows" in split.reason or "no training samples" in split.reason


def test_several_notebooks_are_one_submission():
    files = {"1.ipynb": notebook(START, ERROR_CELL), "2.ipynb": notebook(START, P_CELL)}
    submission = submitted(files)
    assert (mark(submission).suggested_mark, [*submission.notebooks]) == (100, [*files])
    cells = [claim.cell for claim in submission.claims.values()]
    assert cells == [("1.ipynb", 2)] * 2 + [("2.ipynb", 2)] * 2


def test_notebooks_that_disagree_are_unclear_whatever_their_final_lists_say():
    final = markdown("# Final answers\niris false p 0.0424")
    files = {"1.ipynb": notebook(START, MAIN_P), "2.ipynb": notebook(START, OTHER_P, final)}
    doubt = submitted(files).claims[default_assignment().quantity("iris", None)]
    assert [(each.source, each.cell) for each in doubt.candidates] == [
        (f"{name}, cell 2, output line 1", (name, 2)) for name in files
    ]


def flags(*cells):
    marked = mark(read(*cells))
    return [flag.name for flag in marked.submission.flags], marked.suggested_mark


LIBRARY = code(
    "for k in (1, 3):\n  for A, B, y, t in [(a, b, c, d), (e, f, g, h)]:\n"
    "    print(1 - KNeighborsClassifier(k).fit(A, y).score(B, t))",
    "0.0263\n0.1364\n0.0526\n0.1591",
)
OWN = code("def nn(X, x): return np.linalg.norm(X - x, axis=1).argmin()")


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([LIBRARY], (["library_only"], 40)),
        ([OWN, LIBRARY], (["library_only", "unused_method"], None)),
        ([ERROR_CELL, LIBRARY], ([], None)),
        ([code("print('iris error 0.0263')", "iris error 0.0263")], (["typed_answers"], None)),
        (
            [code("e = 1/38"), code("print('iris err', e)", "iris err 0.0263")],
            (["typed_answers"], None),
        ),
        (
            [ERROR_CELL, code("print('iris false p', 0.012)", "iris false p 0.012")],
            (["typed_answers"], None),
        ),
        ([ERROR_CELL, code("print('iris error 0.0263')", "iris error 0.0263")], ([], 65)),
        ([code("assert abs(f() - 0.0263) < 1e-4", "iris error 0.0263")], ([], None)),
        ([code("print('iris error', nn(b))")], (["outputs_cleared"], None)),
        ([code("print('done')", "done")], (["no_results"], None)),
        ([ERROR_CELL, code("print 'old")], (["unparsed_cell"], None)),
        ([ERROR_CELL, code("print('iris false p', g(a))")], ([], None)),
    ],
)
def test_flags(cells, expected):
    assert flags(START, *cells) == expected


def test_a_split_that_an_unread_cell_may_have_replaced_makes_nothing_wrong():
    older = code(LOAD + SPLIT_IRIS.replace("2512", "42"))
    assert (
        verdicts(older, code(SPLIT_IRIS + SPLIT_ION + "$"), ERROR_CELL)["iris_error"] == "unclear"
    )


def test_beside_an_unread_cell_a_right_number_stands_and_no_other_is_wrong():
    printed = code("f()", "iris error 0.0263\nionosphere error 0.25")
    judged = verdicts(START, printed, code("def unfinished(x):\n    y ="))
    assert (judged["iris_error"], judged["ionosphere_error"]) == ("correct", "unclear")


def test_a_cleared_draft_beside_a_complete_notebook_withholds_nothing():
    files = {"draft.ipynb": notebook(START), "final.ipynb": notebook(START, ERROR_CELL, P_CELL)}
    assert mark(submitted(files)).suggested_mark == 100


@pytest.fixture
def variation(tmp_path):
    (tmp_path / "wheat-seeds.csv").write_text(
        "a,b,kind\n" + "".join(f"{n % 9 / 2},{n * n % 7},{'xy'[n % 2]}\n" for n in range(40))
    )
    (tmp_path / "a.toml").write_text(
        'format_version = 1\ntitle = "A"\ndatasets = ["wine", "wheat-seeds.csv"]\n'
        '[settings]\nk = 3\ndistance = "manhattan"\nmeasure = "difference"\ntest_size = 0.3\n'
        "[marks]\nerror = 60\nfalse_p = 40\n"
    )
    return load_assignment(tmp_path / "a.toml")


def test_the_assignment_says_what_to_look_for(variation):
    printed = (
        "Wine error (Manhattan) 0.21\nwine error (Euclidean) 0.22\nwine 1-NN error 0.23\n"
        "iris error 0.24\nWheat, K=3, error 0.25\nwheat_seeds false p (difference measure) 0.2612"
    )
    submission = read(code("train_test_split(X, random_state=705)", printed), assignment=variation)
    assert {number.column: claim.value for number, claim in found(submission).items()} == {
        "wine_error": 0.21,
        "wheat_seeds_error": 0.25,
        "wheat_seeds_false_p": 0.2612,
    }
    split = submission.splits["wine"]
    assert (split.method, split.test_size) == (variation.method, 0.25)


def test_a_split_left_open_is_first_read_as_the_assignments(variation):
    setups = Stated(705).under(variation.settings).setups()
    assert [each.test_size for each in setups[:4]] == [0.3, 0.25, 0.2, 0.33]
    assert setups[0].method == variation.method
