"""`split_rows` against scikit-learn's `train_test_split`."""

import itertools
import math

import numpy as np
import pytest
from sklearn.model_selection import train_test_split

from nntui import split_rows
from nntui.engine.splits import calibration_split
from nntui.errors import InputError

SIZES = [
    None,
    0.01,
    0.07,
    0.1,
    0.29,
    1 / 3,
    0.57,
    0.7,
    0.9,
    np.float64(0.3),
    1,
    3,
    np.int64(30),
    99,
]


@pytest.mark.parametrize("stratified", [False, True])
@pytest.mark.parametrize("count", [2, 10, 31, 100, 351])
def test_every_pair_of_sizes_splits_or_fails_as_scikit_learn_does(count, stratified):
    labels = np.random.RandomState(count).randint(3, size=count) if stratified else None
    for seed, (train, test) in enumerate(itertools.product(SIZES, SIZES)):
        options = {"train_size": train, "test_size": test, "stratify": labels}
        try:
            expected = train_test_split(range(count), random_state=seed, **options)
        except ValueError:
            with pytest.raises(InputError):
                split_rows(count, seed, **options)
        else:
            assert [part.tolist() for part in split_rows(count, seed, **options)] == expected


@pytest.mark.parametrize("name", ["test_size", "train_size"])
@pytest.mark.parametrize("size", [0, -1, 0.0, 1.0, 25.0, math.nan, math.inf, True, "0.2", [1]])
def test_a_size_is_a_share_or_a_count(name, size):
    with pytest.raises(InputError, match=f"{name} must be a share"):
        split_rows(100, 0, **{name: size})


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"test_size": 10}, "no training samples"),
        ({"train_size": 11}, "no test samples"),
        ({"train_size": 0.8, "test_size": 3}, "more than all 10 rows"),
        ({"count": 2.5}, "count must"),
        ({"count": [[1], [2]]}, "not the data"),
        ({"seed": -1}, "seed must"),
    ],
)
def test_impossible_splits_name_their_cause(options, cause):
    with pytest.raises(InputError, match=cause):
        split_rows(**{"count": 10, "seed": 0} | options)


@pytest.mark.parametrize(("size", "theirs"), [(0.33, 0.33), (99, 99), (99.0, 99), (1.0, 1)])
def test_the_calibration_split_is_a_second_train_test_split(size, theirs):
    expected = train_test_split(np.arange(331), test_size=theirs, random_state=7)
    assert [part.tolist() for part in calibration_split(331, 7, size)] == [
        part.tolist() for part in expected
    ]


@pytest.mark.parametrize("size", [0, -1, 2.5, 10, 0.95, np.nan, np.inf, True, "3"])
def test_a_bad_calibration_size_is_named(size):
    with pytest.raises(ValueError, match="calibration size"):
        calibration_split(10, 0, size)
