"""The data sets that come with nntui."""

from functools import cache

import numpy as np

from nntui.datasets.dataset import Classes, Dataset
from nntui.files import package_folder

# Each set's labels in order, with the names that people know them by.
BUNDLED = {
    "iris": {"0": "setosa", "1": "versicolor", "2": "virginica"},
    "ionosphere": {"-1": "bad", "1": "good"},
    "wine": {"0": "cultivar 0", "1": "cultivar 1", "2": "cultivar 2"},
    "breast-cancer": {"0": "malignant", "1": "benign"},
    "digits": {digit: digit for digit in "0123456789"},
    "separable": {"-1": "-1", "1": "+1"},
    "moons": {"0": "upper", "1": "lower"},
    "twins": {"A": "A", "B": "B", "C": "C"},
}
IMAGE_SHAPES = {"digits": (8, 8)}


@cache
def bundled(name: str) -> Dataset:
    text = (package_folder("nntui.data") / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = text.splitlines()
    feature_names = tuple(header.split(",")[:-1])
    classes = tuple(BUNDLED[name])
    labels = np.array([classes.index(row.rpartition(",")[2]) for row in rows], dtype=np.intp)
    return Dataset(
        name,
        features=np.loadtxt(rows, delimiter=",", usecols=range(len(feature_names))),
        target=Classes(labels, classes, tuple(BUNDLED[name].values())),
        feature_names=feature_names,
        arguments=("--dataset", name),
        image_shape=IMAGE_SHAPES.get(name),
    )
