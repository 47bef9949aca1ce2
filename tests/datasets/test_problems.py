"""All of a file's problems come at once, with a command that works."""

import json
import shlex

import numpy as np
import pandas as pd
import pytest

from nntui import datasets
from nntui.datasets import ReadOptions
from nntui.errors import InputError
from tests.datasets.test_data_files import FRAME, load
from tests.datasets.test_label_column import FILES

BIRDS = FILES / "several-problems.csv"
SPARSE = FRAME.assign(depth=[2.5, *[None] * 29])[["depth", *FRAME]]
TABLES = {
    "birds": (BIRDS.read_text(), 23),
    "only text": ("a,b,c\n" + "x,p,yes\ny,q,no\nx,?,no\ny,p,yes\n" * 4, 12),
    "a nearly empty column": (SPARSE.to_csv(index_label="plant"), 30),
    "thousands and a gap": ("a;b;c\n" + "950;1;x\n1.200;;y\n1.300;2;y\n" * 4, 8),
    "a label in the middle": ("a,b,c\n" + "1.5,x,\n2.5,y,odd\n3.5,x,\n" * 4, 12),
    "a remark last": ("a,b,c\n" + "x,1.5,\ny,2.5,odd\nx,3.5,\n" * 4, 12),
}


@pytest.mark.parametrize("case", TABLES)
def test_the_printed_command_works(nntui, tmp_path, case):
    text, rows = TABLES[case]
    (path := tmp_path / "my (1).csv").write_text(text)
    code, _, err = nntui("--report", "--format=json", "--seed=2512", "--dataset", path)
    assert code == 2
    (run,) = json.loads(nntui(*shlex.split(err.split("reads the file:")[1])[1:]).out)["runs"]
    assert (run["seed"], run["n_train"] + run["n_test"]) == (2512, rows)


def test_every_problem_is_named(nntui, tmp_path):
    (path := tmp_path / "a.csv").write_text(BIRDS.read_text() + "Tern,East\nGull,East,inf,2,M\n")
    err = nntui("knn", "--report", "--dataset", path).err
    for part in ["4 problems", "(island)", "(sex)", "line 5,", "line 26:", "line 27,", "corrected"]:
        assert part in err
    assert "nntui knn --dataset" in err


def test_one_hot_is_what_pandas_gives():
    options = ReadOptions(keep_columns=("island", "sex"), drop_incomplete=True)
    dataset = datasets.load(str(BIRDS), options)
    expected = pd.get_dummies(pd.read_csv(BIRDS).dropna().iloc[:, 1:], prefix_sep="=")
    assert sorted(dataset.feature_names) == sorted(expected)
    np.testing.assert_array_equal(
        dataset.features, expected[[*dataset.feature_names]].astype(float)
    )


def test_a_typing_error_does_not_make_a_kept_column_one_hot():
    with pytest.raises(InputError, match=r"'2\.o' is not a number"):
        load("a,b\n1.5,x\n2.o,y\n3.5,x\n4.5,y\n", keep_columns=("a",))


def test_one_hot_has_a_limit():
    with pytest.raises(InputError, match="at most 100"):
        load("a,b\n" + "".join(f"w{n},{n % 2}\n" for n in range(101)), keep_columns=("a",))
