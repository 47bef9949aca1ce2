"""The classes inside scikit-learn's tools, and without scikit-learn."""

import ast
import inspect
import pickle
import subprocess
import sys

import numpy as np
import pytest
from sklearn.base import clone, is_classifier, is_clusterer, is_regressor
from sklearn.datasets import load_wine
from sklearn.model_selection import GridSearchCV, StratifiedKFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

import nntui
from nntui import ConformalPredictor, KMeans, NearestNeighbours
from nntui.api import base, regression

CLASSES = [each for name in nntui.__all__ if isinstance(each := getattr(nntui, name), type)]
CLASSIFIERS = [each for each in CLASSES if issubclass(each, base.Classifier)]
X, Y = load_wine(return_X_y=True)


def expected_failures(estimator):
    failures = {}
    if hasattr(estimator, "predict"):
        failures["check_estimators_unfitted"] = "wants scikit-learn's own NotFittedError class"
    if is_classifier(estimator) or is_regressor(estimator):
        failures["check_supervised_y_2d"] = "wants scikit-learn's warning; a column is taken as y"
    return failures


with pytest.warns(UserWarning, match="does not inherit from"):
    every_check = parametrize_with_checks(
        [*(each() for each in CLASSES), ConformalPredictor(smoothed=True)],
        expected_failed_checks=expected_failures,
    )


@every_check
def test_the_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("model", CLASSIFIERS)
def test_cross_validating_a_pipeline_equals_doing_it_by_hand(model):
    y, expected = np.where(Y == 0, "first", "other"), []
    for train, test in StratifiedKFold(3).split(X, y):
        scale = StandardScaler().fit(X[train]).transform
        expected.append(model().fit(scale(X[train]), y[train]).score(scale(X[test]), y[test]))
    pipeline = make_pipeline(StandardScaler(), model())
    assert cross_val_score(pipeline, X, y, cv=3).tolist() == expected


def test_a_grid_search_agrees_with_scikit_learns_neighbours():
    ours = GridSearchCV(NearestNeighbours(), {"k": [1, 3, 7]}).fit(X, Y == 1)
    theirs = GridSearchCV(KNeighborsClassifier(), {"n_neighbors": [1, 3, 7]}).fit(X, Y == 1)
    assert ours.cv_results_["mean_test_score"] == pytest.approx(
        theirs.cv_results_["mean_test_score"]
    )


def test_k_means_is_a_clusterer_whose_score_is_minus_its_objective():
    assert is_clusterer(KMeans())
    assert GridSearchCV(KMeans(), {"k": [1, 3]}).fit(X).best_params_ == {"k": 3}
    for distance in ("euclidean", "manhattan", "cosine"):
        model = KMeans(3, distance)
        assert np.array_equal(make_pipeline(model).fit_predict(X), model.predict(X))
        assert model.score(X) == pytest.approx(-model.objective_)


def test_a_pickle_carries_on_with_the_same_taus():
    predictor = ConformalPredictor(smoothed=True).fit(X, Y)
    predictor.p_values(X[:3])
    copy = pickle.loads(pickle.dumps(predictor))
    assert np.array_equal(copy.p_values(X[:3]), predictor.p_values(X[:3]))


def test_parameters_and_repr():
    model = clone(NearestNeighbours(k=3).fit(X, Y))
    assert vars(model) == model.get_params() == {"k": 3, "distance": "euclidean"}
    with pytest.raises(ValueError, match="did you mean 'distance'"):
        model.set_params(k=5, distanse="cosine")
    assert repr(model) == "NearestNeighbours(k=3)"
    assert repr(ConformalPredictor(zero_over_zero=0)) == "ConformalPredictor()"
    assert repr(KMeans(init=np.zeros((1, 1)))) == "KMeans(init=array([[0.]]))"


def test_using_the_classes_imports_no_peer():
    code = """
import sys, nntui
X, y = [[row] for row in range(10)], [0, 1] * 5
for name in filter(lambda name: name[0].isupper(), nntui.__all__):
    model = getattr(nntui, name)().set_params().fit(X, y)
    repr(model), hasattr(model, "score") and model.score(X, y)
assert not {"sklearn", "scipy", "pandas"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize("module", [base, regression])
def test_scikit_learn_is_imported_only_where_it_is_the_caller(module):
    def imports(tree):
        nodes = [node for node in ast.walk(tree) if isinstance(node, ast.Import | ast.ImportFrom)]
        return {node for node in nodes if "sklearn" in ast.unparse(node)}

    tree = ast.parse(inspect.getsource(module))
    hooks = [node for node in ast.walk(tree) if getattr(node, "name", "") == "__sklearn_tags__"]
    assert imports(tree) == set().union(*map(imports, hooks))
