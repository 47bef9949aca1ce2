"""What a lesson can quote or ask about a whole conformal run, and the usual wrong answers."""

from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.methods.conformal import studies
from nntui.methods.conformal.experiment import ConformalRun
from nntui.methods.conformal.studies import costs
from nntui.views.facts import Fact, Facts, Slips, data_facts


def run_facts(run: ConformalRun) -> Facts:
    errors, set_errors, false_p = run.final
    n, m, labels = len(run.split.train), len(run.split.test), len(run.dataset.classes)
    epsilon, rows = run.settings.epsilon, len(run.dataset)
    smallest_slips: Slips = [
        (0, "Never 0: the test sample counts itself."),
        (Share(1, n), "Divide by n + 1."),
    ]
    error_slips: Slips = [
        (int(errors.part), "That is the number of errors. Divide it by the test samples."),
        (Share(errors.part, rows), "Divide by the test samples only."),
    ]
    pair_slips = [
        (m * labels, "That counts the true labels too."),
        (m, "Each test sample has a false p-value for every label but one."),
        (2 * m, "That holds with three labels. How many are there here?"),
    ]

    def false_p_value() -> Fact:
        if false_p is None:
            raise InputError("the average false p-value is undefined with one label")
        return Fact(false_p, ("false_p_value",))

    def naive_distances() -> Fact:
        count, why = costs(run)[0].total, "That is for one label. It starts again for each."
        return Fact(count, ("naive",), [(count // labels, why)])

    def test_distances() -> Fact:
        count, why = costs(run)[1].testing, "A distance does not depend on the label: reuse it."
        return Fact(count, ("incremental",), [(count * labels, why)])

    return {
        **data_facts(run),
        "seed": lambda: Fact(str(run.settings.seed)),
        "birthday": lambda: Fact(f"{run.settings.seed:04d}"),
        "n_train": lambda: Fact(n, (), [(n + 1, "The test set is rounded up.")]),
        "n_test": lambda: Fact(m, (), [(m - 1, "A part of a sample is rounded up.")]),
        "total": lambda: Fact(n + 1, (), [(n, "Count the test sample too.")]),
        "smallest_p": lambda: Fact(Share(1, n + 1), ("rank", "p_value", "set"), smallest_slips),
        "errors": lambda: Fact(int(errors.part), ("errors",)),
        "error_rate": lambda: Fact(errors, ("errors",), error_slips),
        "accuracy": lambda: Fact(Share(m - errors.part, m), ("errors",)),
        "set_errors": lambda: Fact(set_errors),
        "allowed_errors": lambda: Fact(epsilon * m),
        "false_pairs": lambda: Fact(run.predictions.false_pairs, ("false_p_value",), pair_slips),
        "false_p_value": false_p_value,
        "least_error_rate": lambda: Fact(studies.among_birthdays(run)[0].spread[0]),
        "most_error_rate": lambda: Fact(studies.among_birthdays(run)[0].spread[2]),
        "online_errors": lambda: Fact(int(studies.online_errors(run)[-1])),
        "file_order_errors": lambda: Fact(int(studies.online_errors(run, shuffled=False)[-1])),
        "online_allowed": lambda: Fact(epsilon * rows),
        "naive_distances": naive_distances,
        "training_distances": lambda: Fact(costs(run)[1].once, ("incremental",)),
        "test_distances": test_distances,
        "incremental_distances": lambda: Fact(costs(run)[1].total, ("incremental",)),
        "saving": lambda: Fact(round(costs(run)[0].total / costs(run)[1].total), ("incremental",)),
    }
