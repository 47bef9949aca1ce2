"""The sentences of lessons and captions that rest on data. Each test is named for its claim."""

from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.spatial.distance import cdist
from sklearn.svm import SVC

from nntui import ConformalPredictor, datasets
from nntui.course.pack import load_pack
from nntui.course.turn import Turn
from nntui.methods.conformal import studies
from nntui.methods.conformal.experiment import run
from nntui.methods.conformal.settings import SETTINGS
from nntui.runs import BIRTHDAYS

LESSONS = {lesson.name: lesson for lesson in load_pack().lessons}
COURSE_DATA = ("iris", "ionosphere")
EPSILONS = np.linspace(0, 1, 101)


def scene(lesson, step):
    own = LESSONS[lesson]
    return Turn(own, next(each for each in own.steps if each.name == step)).scene


def facts(lesson, step, *names):
    own = scene(lesson, step)
    return [getattr(value := own.fact(name).value, "value", value) for name in names]


@cache
def run_on(name, seed, **settings):
    return run(datasets.load(name), SETTINGS.updated({"seed": seed, **settings}))


def leaves_the_band(own):
    rates = studies.validity_of(own, EPSILONS.tolist()).error_rate
    low, high = studies.band_of(own, EPSILONS)
    return ((rates < low - 1e-12) | (rates > high + 1e-12)).any()


@pytest.mark.parametrize("name", COURSE_DATA)
def test_the_whole_curve_stays_in_the_band_on_95_percent_of_birthdays(name):
    assert np.mean([leaves_the_band(run_on(name, seed)) for seed in BIRTHDAYS]) <= 0.05


@pytest.mark.parametrize("name", COURSE_DATA)
@pytest.mark.parametrize(
    "settings",
    [
        {"method": "inductive"},
        {"method": "cross"},
        {"label_conditional": True},
        {"measure": "same"},
    ],
    ids=str,
)
def test_the_band_holds_for_the_other_predictors_and_with_many_ties(name, settings):
    left = [leaves_the_band(run_on(name, seed, **settings)) for seed in BIRTHDAYS[::6]]
    assert np.mean(left) <= 0.07  # of 61 birthdays, to be quick


def test_the_band_is_narrow_where_students_look():
    _, high = studies.band_of(run_on("ionosphere", 2512), np.array([0, 0.003, 0.01, 0.05]))
    assert (high * 88).round().tolist() == [0, 0, 6, 14]


@pytest.mark.parametrize(
    "step", [("validity", "expect"), ("measures", "silly"), ("cross", "guarantee")], ids=str
)
def test_the_curves_in_the_lessons_stay_near_the_diagonal(step):
    assert not leaves_the_band(scene(*step).run)


def test_a_large_k_gives_every_sample_the_commonest_label():
    own = run_on("ionosphere", 2512, k=263)
    assert set(own.predicted) == {np.bincount(own.training.labels).argmax()}


def test_no_training_flower_ties_with_the_hard_one():
    assert facts("p-values", "iris", "equal") == [1]


@pytest.mark.parametrize("name", COURSE_DATA)
def test_the_course_data_have_duplicates_but_no_row_three_times(name):
    assert np.unique(datasets.load(name).features, axis=0, return_counts=True)[1].max() == 2


def test_three_copies_with_one_label_meet_0_over_0_under_a_false_label():
    names = "new_d row=0", "new_s row=0", "new_d row=1", "new_s row=1", "s"
    assert facts("edge-cases", "three-copies", *names) == [0, 0, 0, 0, 5]
    iris = datasets.load("iris")
    older, train = iris.features.copy(), np.arange(150) != 37
    older[[34, 37]] = 4.9, 3.1, 1.5, 0.1  # as UCI has them; so is row 9
    fitted = [
        ConformalPredictor(zero_over_zero=rule).fit(older[train], iris.labels[train])
        for rule in (0, np.inf)
    ]
    assert [each.p_values(older[[37]])[0, 1] for each in fitted] == [3 / 150, 1 / 150]


def test_validity_is_marginal():
    missed = "birthdays_missed", "set_errors seed=2206", "birthdays_label_missed label=bad"
    overall, one_split, bad = facts("validity", "marginal", *missed)
    assert overall == pytest.approx(0.05, abs=0.002) and one_split > 0.1 and bad > 0.1


def test_in_file_order_the_errors_come_in_bursts_as_each_species_starts():
    errors = studies.online_errors(scene("validity", "file-order").run, shuffled=False)
    in_each_ten = np.diff(errors[9::10], prepend=0)
    assert errors[-1] > 2 * 15 and set(in_each_ten.argsort()[-2:]) == {5, 10}


@pytest.mark.parametrize("measure", ["ratio", "different", "same", "difference"])
def test_every_measure_errs_at_about_epsilon(measure):
    runs = (run_on("ionosphere", seed).under(measure=measure) for seed in BIRTHDAYS)
    assert np.mean([each.final.set_errors.value for each in runs]) == pytest.approx(0.05, abs=0.005)


def test_the_ratio_is_the_most_efficient_there_and_same_keeps_both_labels():
    runs = studies.under_each_measure(scene("measures", "compare").run)
    ordered = sorted(runs, key=lambda each: each.final.false_p_value.value)
    assert [each.settings.measure for each in ordered[:2]] == ["ratio", "difference"]
    assert studies.validity_of(ordered[0].under(measure="same"), [0.05]).many[0] > 0.9


def test_the_false_p_value_is_the_false_labels_kept_on_average_over_every_epsilon():
    own = run_on("ionosphere", 903)
    curve = studies.validity_of(own, ((np.arange(264) + 0.5) / 264).tolist())
    false_labels_kept = curve.mean_set_size - (1 - curve.error_rate)
    assert false_labels_kept.mean() == pytest.approx(own.final.false_p_value.value)


def test_float_code_splits_the_ties_of_1_over_s_on_iris():
    own, p_values = run_on("iris", 903, measure="same"), []
    for row, truth in zip(own.split.test, own.truth, strict=True):
        points = own.dataset.features[[*own.split.train, row]]
        distances = cdist(points, points) + np.diag([np.inf] * len(points))
        for label in {0, 1, 2} - {truth}:
            labels = np.append(own.training.labels, label)
            same = np.where(labels == labels[:, None], distances, np.inf).min(axis=1)
            with np.errstate(divide="ignore"):
                p_values.append(np.mean(1 / same <= 1 / same[-1]))
    assert f"{np.mean(p_values):.4f} {own.final.false_p_value.value:.4f}" == "0.0252 0.0259"


def test_on_a_few_birthdays_rounding_changes_the_error_rate_on_iris():
    features = datasets.load("iris").features
    distances = cdist(features, features)

    def differs(own):
        nearest = distances[np.ix_(own.split.test, own.split.train)].argmin(axis=1)
        return (own.training.labels[nearest] != own.truth).sum() != own.final.errors.part

    assert 1 <= sum(differs(run_on("iris", seed)) for seed in BIRTHDAYS) <= 5


def test_the_nonconformity_scores_are_the_ratios_upside_down():
    own = scene("measures", "nonconformity")
    ratios = own.view.chosen.rescoring.after.score[own.run.split.train.argsort()]
    listed = [str(1 / Fraction(each)) for each in ratios]
    assert f"{', '.join(listed[:-1])} and {listed[-1]}" in own.step.text


def test_the_perceptrons_errors_rise_in_epoch_2_and_every_fold_converges():
    errors = scene("perceptron", "converges").view.model.errors
    assert errors[1] > errors[0] and errors[-1] == 0
    assert {fit.model.stopped for fit in scene("perceptron", "folds").run.folds} == {"converged"}
    assert facts("perceptron", "xor", "epochs_run data=breast-cancer epochs=1000") == [1000]


def test_each_stump_is_wrong_on_another_row_and_the_validation_error_levels_off():
    wrong = [facts("adaboost", "stump", f"heaviest_row sample={at}")[0] for at in (1, 2, 3)]
    assert len(set(wrong)) == 3 and facts("adaboost", "together", "errors") == [0]
    names = [
        f"{kind}_error{at}" for kind in ("training", "validation") for at in (" rounds=20", "")
    ]
    early, late, early_held_out, late_held_out = facts("adaboost", "how-long", *names)
    assert early - late > 0.03 and abs(early_held_out - late_held_out) < 0.01


def test_k_means_finds_setosa_exactly():
    view = scene("kmeans", "labels").view
    clusters = view.stage.clusters
    assert ((clusters == clusters[0]) == (view.dataset.labels == 0)).all()


def test_the_solver_only_descends_and_the_support_vectors_alone_hold_the_line():
    objectives = [step.objective for step in scene("svm", "solver").view.model.steps]
    assert (np.diff(objectives) < 0).all()
    view = scene("svm", "support").view
    held = view.where.supports
    alone = SVC(kernel="linear").fit(view.features[held], view.signs[held])
    np.testing.assert_allclose(alone.coef_[0], view.step.hyperplane.weights, atol=1e-3)


def test_counting_by_label_mends_the_misses_and_shrinks_only_ionospheres_sets():
    each = [f"birthdays_label_missed label={label}" for label in ("bad", "good")]
    assert max(facts("label-conditional", "mended", *each)) <= 0.05
    sizes = "birthdays_set_size label_conditional=no", "birthdays_set_size"
    plain, by_label = facts("label-conditional", "mended", *sizes)
    assert by_label < plain
    plain, by_label = facts("label-conditional", "price", *sizes)
    assert by_label > plain


def test_on_diabetes_scaling_helps_k_nn_and_ridge_does_better():
    unscaled, scaled, ridge = facts(
        "regression", "diabetes", "r2 scale=none", "r2", "r2 model=ridge"
    )
    assert unscaled < scaled < ridge < 0.5


def test_full_ridge_often_gives_narrower_intervals_than_inductive():
    base = scene("intervals", "compare").run

    def width(seed, method):
        return base.changed(seed=seed, model="ridge", method=method).after().mean_width

    assert np.mean([width(s, "full") < width(s, "inductive") for s in BIRTHDAYS[::12]]) > 0.5
