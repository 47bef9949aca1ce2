"""The methods on offer. Each is imported on first use, so a command pays only for its own."""

from nntui.errors import unknown
from nntui.methods.method import Method

METHODS = ("conformal", "knn", "perceptron", "adaboost", "kmeans", "svm", "regression")


def method_named(name: str) -> Method:
    if name == "conformal":
        from nntui.methods.conformal import METHOD
    elif name == "knn":
        from nntui.methods.knn import METHOD
    elif name == "perceptron":
        from nntui.methods.perceptron import METHOD
    elif name == "adaboost":
        from nntui.methods.adaboost import METHOD
    elif name == "kmeans":
        from nntui.methods.kmeans import METHOD
    elif name == "svm":
        from nntui.methods.svm import METHOD
    elif name == "regression":
        from nntui.methods.regression import METHOD
    else:
        raise unknown("algorithm", name, METHODS)
    return METHOD
