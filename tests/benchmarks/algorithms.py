"""The five other algorithms beside scikit-learn: python -m tests.benchmarks.algorithms"""

import sys
import warnings
from functools import partial

import numpy as np
from sklearn import cluster, ensemble, linear_model, model_selection, neighbors, pipeline, svm
from sklearn.preprocessing import MinMaxScaler

import nntui
from nntui import datasets
from nntui.engine.scaling import scaled
from nntui.files import package_folder
from tests.benchmarks.timing import NNTUI, best_times, duration, print_table, process

LOAD = f"""
import numpy as np
table = np.loadtxt({str(package_folder("nntui.data") / "breast-cancer.csv")!r},
                   delimiter=",", skiprows=1)
X, y = table[:, :-1], table[:, -1]
"""
SCRIPTS = {
    "knn": """
from sklearn.model_selection import train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.preprocessing import MinMaxScaler
for seed in range(20):
    A, B, a, b = train_test_split(X, y, test_size=0.2, random_state=seed)
    scaler = MinMaxScaler().fit(A)
    print(KNeighborsClassifier(5).fit(scaler.transform(A), a).score(scaler.transform(B), b))
""",
    "perceptron": """
from sklearn.linear_model import Perceptron
from sklearn.preprocessing import minmax_scale
X = minmax_scale(X)
print(Perceptron(shuffle=False, tol=None, max_iter=1000).fit(X, y).score(X, y))
""",
    "adaboost": """
from sklearn.ensemble import AdaBoostClassifier
print(AdaBoostClassifier(n_estimators=20).fit(X, y).score(X, y))
""",
    "kmeans": """
from sklearn.cluster import KMeans
from sklearn.preprocessing import scale
print(KMeans(2, n_init=10, tol=0, random_state=0).fit(scale(X)).inertia_)
""",
    "svm": """
from sklearn.preprocessing import scale
from sklearn.svm import SVC
X = scale(X)
print(SVC(kernel="linear").fit(X, y).score(X, y))
""",
}


def table_of(rows):
    """breast-cancer, or more rows drawn from a Gaussian fitted to each of its classes."""
    data = datasets.load("breast-cancer")
    if rows == len(data):
        return data.features, data.labels
    random = np.random.RandomState(0)
    labels, features = random.choice(data.labels, rows), np.empty((rows, 5))
    for label in (0, 1):
        own, chosen = data.features[data.labels == label], labels == label
        features[chosen] = random.multivariate_normal(own.mean(0), np.cov(own.T), chosen.sum())
    return features, labels


def their_trials(X, y):
    model = pipeline.make_pipeline(MinMaxScaler(), neighbors.KNeighborsClassifier(5))
    for seed in range(20):
        A, B, a, b = model_selection.train_test_split(X, y, test_size=0.2, random_state=seed)
        model.fit(A, a).score(B, b)


# The scaling of the features, our fit, and scikit-learn's fit of the same problem.
FITS = {
    "knn": ("none", nntui.NeighbourTrials().fit, their_trials),
    "perceptron": (
        "minmax",
        nntui.Perceptron().fit,
        linear_model.Perceptron(shuffle=False, tol=None, max_iter=1000).fit,
    ),
    "adaboost": ("none", nntui.AdaBoost().fit, ensemble.AdaBoostClassifier(n_estimators=20).fit),
    "kmeans": (
        "zscore",
        nntui.KMeans().fit,
        cluster.KMeans(2, n_init=10, tol=0, random_state=0).fit,
    ),
    "svm": ("zscore", nntui.LinearSVM().fit, svm.SVC(kernel="linear").fit),
}


def compared(ours, theirs, repeats):
    mine, peer = best_times(ours, theirs, repeats=repeats)
    return [duration(mine), duration(peer), f"{peer / mine:.2f}×"]


def fit_rows(names):
    for name in names:
        scale, *fits = FITS[name]
        for rows, repeats in ((569, 9), (20_000, 2)):
            X, y = table_of(rows)
            jobs = [partial(fit, scaled(X, scale), y) for fit in fits]
            yield [name, f"{rows:,}", *compared(*jobs, repeats)]


def command_rows(names):
    for name in names:
        ours = process(*NNTUI, name, "--report", "--dataset", "breast-cancer")
        theirs = process(sys.executable, "-c", LOAD + SCRIPTS[name])
        yield [f"`nntui {name} --report`", *compared(ours, theirs, 3)]


def main(names=tuple(FITS)):
    warnings.simplefilter("ignore")
    header = ["nntui", "scikit-learn", "times as fast"]
    print_table(["Fit, 5 features", "rows", *header], fit_rows(names))
    print_table(["Whole command, breast-cancer", *header], command_rows(names))


if __name__ == "__main__":
    main(sys.argv[1:] or tuple(FITS))
