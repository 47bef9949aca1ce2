"""The data sets that come with nntui."""

from functools import cache

import numpy as np

from nntui.datasets.dataset import Classes, Dataset, Numbers
from nntui.files import package_folder

# Each set's labels in order, with the names that people know them by. A set for regression
# has none.
BUNDLED: dict[str, dict[str, str]] = {
    "iris": {"0": "setosa", "1": "versicolor", "2": "virginica"},
    "ionosphere": {"-1": "bad", "1": "good"},
    "wine": {"0": "cultivar 0", "1": "cultivar 1", "2": "cultivar 2"},
    "breast-cancer": {"0": "malignant", "1": "benign"},
    "digits": {digit: digit for digit in "0123456789"},
    "separable": {"-1": "-1", "1": "+1"},
    "moons": {"0": "upper", "1": "lower"},
    "twins": {"A": "A", "B": "B", "C": "C"},
    "diabetes": {},
    "wave": {},
}
IMAGE_SHAPES = {"digits": (8, 8)}


@cache
def bundled(name: str) -> Dataset:
    text = (package_folder("nntui.data") / f"{name}.csv").read_text(encoding="utf-8")
    header, *rows = text.splitlines()
    *feature_names, target_name = header.split(",")
    cells = [row.rpartition(",")[2] for row in rows]
    target: Classes | Numbers
    if classes := tuple(BUNDLED[name]):
        labels = np.array([*map(classes.index, cells)], dtype=np.intp)
        target = Classes(labels, classes, tuple(BUNDLED[name].values()))
    else:
        target = Numbers(np.array(cells, dtype=float), target_name)
    return Dataset(
        name,
        features=np.loadtxt(rows, delimiter=",", usecols=range(len(feature_names)), ndmin=2),
        target=target,
        feature_names=tuple(feature_names),
        arguments=("--dataset", name),
        image_shape=IMAGE_SHAPES.get(name),
    )
