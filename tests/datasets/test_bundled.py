import numpy as np
from sklearn.datasets import load_digits

from nntui import datasets


def test_digits_are_those_of_scikit_learn():
    ours, theirs = datasets.load("digits"), load_digits()
    np.testing.assert_array_equal(ours.features, theirs.data)
    np.testing.assert_array_equal(ours.labels, theirs.target)
    np.testing.assert_array_equal(ours.features.reshape(-1, *ours.image_shape), theirs.images)
    assert ours.class_names == tuple(map(str, theirs.target_names))


def test_only_digits_are_pictures():
    assert [name for name in datasets.BUNDLED if datasets.load(name).image_shape] == ["digits"]
