"""What a lesson can quote or ask about a whole conformal run, and the usual wrong answers."""

from functools import lru_cache

from nntui.engine.conformal.cost import Cost, incremental_cost, naive_cost
from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.experiments import studies
from nntui.experiments.conformal import ConformalRun
from nntui.views.base import Fact, Facts, Slips


@lru_cache(maxsize=2)
def costs(run: ConformalRun) -> tuple[Cost, Cost]:
    job = (
        run.points,
        run.dataset.labels,
        run.split,
        len(run.dataset.classes),
        run.settings.conformity,
    )
    return naive_cost(*job), incremental_cost(*job)


def run_facts(run: ConformalRun) -> Facts:
    errors, set_errors, false_p = run.final
    n_train, n_test, n_classes = len(run.split.train), len(run.split.test), len(run.dataset.classes)
    correct = Share(n_test - errors.part, n_test)

    def false_p_value() -> Fact:
        if false_p is None:
            raise InputError("the average false p-value is undefined with one label")
        p_values, true = run.predictions.p_values, run.predictions.true_p_values
        without_largest = (p_values.sum() - p_values.max(axis=1).sum()) / (p_values.size - n_test)
        slips: Slips = [
            (
                float(without_largest),
                "You left out each row's largest p-value. Leave out the true label's.",
            ),
            (float(p_values.mean()), "That is the mean of all of them. Leave out the true labels."),
            (float(true.mean()), "Those are the true labels' p-values. Average the others."),
            (
                false_p.value * (n_classes - 1),
                "You divided by the test samples. Divide by the false p-values.",
            ),
            (
                false_p.value * (n_classes - 1) / n_classes,
                "You divided by all the cells, true ones too.",
            ),
        ]
        return Fact(false_p, ("false_p_value",), slips)

    return {
        "seed": lambda: Fact(str(run.settings.seed)),
        "birthday": lambda: Fact(f"{run.settings.seed:04d}"),
        "k": lambda: Fact(run.settings.k),
        "epsilon": lambda: Fact(run.settings.epsilon),
        "n_rows": lambda: Fact(len(run.dataset)),
        "n_features": lambda: Fact(len(run.dataset.feature_names)),
        "n_classes": lambda: Fact(n_classes),
        "n_train": lambda: Fact(n_train, (), [(n_train + 1, "The test set is rounded up.")]),
        "n_test": lambda: Fact(n_test, (), [(n_test - 1, "A part of a sample is rounded up.")]),
        "total": lambda: Fact(n_train + 1, (), [(n_train, "Count the test sample too.")]),
        "smallest_p": lambda: Fact(
            Share(1, n_train + 1),
            ("rank", "p_value", "set"),
            [
                (0, "Never 0: the test sample counts itself."),
                (Share(1, n_train), "Divide by n + 1."),
            ],
        ),
        "errors": lambda: Fact(int(errors.part), ("errors",)),
        "error_rate": lambda: Fact(
            errors,
            ("errors",),
            [
                (correct, "That is the accuracy, the share that is right."),
                (int(errors.part), "That is the number of errors. Divide it by the test samples."),
                (Share(errors.part, len(run.dataset)), "Divide by the test samples only."),
            ],
        ),
        "accuracy": lambda: Fact(correct, ("errors",)),
        "set_errors": lambda: Fact(set_errors),
        "allowed_errors": lambda: Fact(run.settings.epsilon * n_test),
        "false_pairs": lambda: Fact(
            n_test * (n_classes - 1),
            ("false_p_value",),
            [
                (n_test * n_classes, "That counts the true labels too."),
                (n_test, "Each test sample has a false p-value for every label but one."),
                (2 * n_test, "That holds with three labels. How many are there here?"),
            ],
        ),
        "false_p_value": false_p_value,
        "least_error_rate": lambda: Fact(studies.among_birthdays(run)[0].spread[0]),
        "most_error_rate": lambda: Fact(studies.among_birthdays(run)[0].spread[2]),
        "online_errors": lambda: Fact(int(studies.online_errors(run)[-1])),
        "file_order_errors": lambda: Fact(int(studies.online_errors(run, shuffled=False)[-1])),
        "online_allowed": lambda: Fact(run.settings.epsilon * len(run.dataset)),
        "naive_distances": lambda: Fact(
            costs(run)[0].total,
            ("naive",),
            [
                (
                    costs(run)[0].total // n_classes,
                    "That is for one label. It starts again for each.",
                )
            ],
        ),
        "training_distances": lambda: Fact(costs(run)[1].once, ("incremental",)),
        "test_distances": lambda: Fact(
            costs(run)[1].testing,
            ("incremental",),
            [
                (
                    costs(run)[1].testing * n_classes,
                    "A distance does not depend on the label: reuse it.",
                )
            ],
        ),
        "incremental_distances": lambda: Fact(costs(run)[1].total, ("incremental",)),
        "saving": lambda: Fact(round(costs(run)[0].total / costs(run)[1].total), ("incremental",)),
    }
