"""What a lesson can quote or ask about the conformal predictor, and the usual wrong answers."""

import math
from functools import lru_cache
from typing import TYPE_CHECKING

from nntui.engine.cost import Cost, incremental_cost, naive_cost
from nntui.engine.predictions import Share
from nntui.errors import InputError
from nntui.experiments import studies
from nntui.experiments.conformal import ConformalRun
from nntui.views.base import Fact, Facts, Value
from nntui.views.neighbours import coordinates

if TYPE_CHECKING:
    from nntui.views.conformal import ConformalView

Slips = list[tuple[Value, str]]
WORKING = ("d", "s", "score", "rank", "p_value", "set")
STALE = "That uses the training scores from before the test sample was added. Take them again."
among_birthdays = lru_cache(maxsize=2)(studies.among_birthdays)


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


def _onwards(part: str) -> tuple[str, ...]:
    return WORKING[WORKING.index(part) :]


def _neighbour_facts(view: "ConformalView") -> Facts:
    run, names, train = view.run, view.dataset.class_names, view.run.split.train
    unseen = ("nearest", "distances", "prediction")

    def distance() -> Fact:
        value = float(view.explanation.distances[view.training_position])
        squared: Slips = [(value**2, "That is the squared distance. Take its square root.")]
        return Fact(value, unseen, squared if run.settings.distance == "euclidean" else [])

    def nearest_row() -> Fact:
        best, *others = train[view.neighbours.positions[0]].tolist()
        tied = view.neighbours.tied()[0, 0]
        runner_up = (
            "Just as near, but the first in the training set wins."
            if tied
            else "Close, but one row is nearer still."
        )
        slips: Slips = [(row, runner_up) for row in others[:1]]
        slips += [(row, f"Row {row} is farther away than another.") for row in others[1:]]
        slips.append((float(view.neighbours.distances[0, 0]), "That is its distance. Which row?"))
        return Fact(best, unseen, [(view.row, "That is the test sample itself."), *slips])

    def prediction() -> Fact:
        slips: Slips = [
            (names[label], f"{names[label]} has {votes} of the {run.settings.k} votes.")
            for label, votes in view.neighbours.tally(0, run.settings.k)
        ]
        slips += [(name, f"No voting neighbour is {name}.") for name in names]
        return Fact(names[run.predicted[view.position]], ("prediction", "truth"), slips, names)

    return {
        "test_row": lambda: Fact(view.row),
        "test_at": lambda: Fact(coordinates(view, view.row)),
        "truth": lambda: Fact(names[run.truth[view.position]], ("truth",), choices=names),
        "row": lambda: Fact(int(train[view.training_position])),
        "row_at": lambda: Fact(coordinates(view, train[view.training_position])),
        "distance": distance,
        "nearest_row": nearest_row,
        "nearest_distance": lambda: Fact(float(view.neighbours.distances[0, 0]), unseen),
        "prediction": prediction,
    }


def _postulate_facts(view: "ConformalView") -> Facts:
    chosen, name = view.chosen, view.dataset.class_names[view.chosen.label]
    is_ratio = view.measure.name == "ratio"

    def score() -> Fact:
        slips: Slips = []
        if is_ratio and 0 < chosen.score < math.inf:
            slips = [
                (1 / chosen.score, "Upside down. The distance to a different class goes on top.")
            ]
        elif is_ratio and chosen.same == 0 < chosen.different:
            slips = [(0.0, "0 would call a perfect match strange. What does d/s do as s shrinks?")]
        elif is_ratio and math.isinf(chosen.same):
            slips = [(math.inf, "It is s that is ∞, and s is underneath.")]
        elif view.measure.name == "difference":
            slips = [(-chosen.score, "The other way round: d − s.")]
        return Fact(chosen.score, _onwards("score"), slips)

    def stale_rank() -> int:
        return int(chosen.rescoring.counted_before.sum()) + 1

    def rank_slips() -> list[tuple[int, str]]:
        return [
            (chosen.below + 1, "Equal scores count too: the rule is ≤, not <."),
            (chosen.rank - 1, "You left the test sample out of the count. Its score is ≤ itself."),
            (stale_rank(), STALE),
            (
                chosen.total - chosen.below,
                "You counted from the top. Count the scores at most its own.",
            ),
        ]

    def p_value() -> Fact:
        n = chosen.total - 1
        slips: Slips = [(Share(rank, chosen.total), why) for rank, why in rank_slips()]
        slips += [
            (
                Share(chosen.rank, n),
                f"You divided by n = {n}. With the test sample there are n + 1.",
            ),
            (Share(chosen.rank - 1, n), "You left the test sample out, above and below the line."),
            (chosen.score, "That is its score. The p-value comes from its rank among the scores."),
            (chosen.rank, "That is the rank. Now divide it by the number of scores."),
        ]
        exact = Share(chosen.rank, chosen.total) if view.run.taus is None else chosen.p_value
        return Fact(exact, _onwards("rank"), slips)

    def training(when: str, what: str) -> float:
        return float(getattr(getattr(chosen.rescoring, when), what)[view.training_position])

    return {
        "label": lambda: Fact(name),
        "d": lambda: Fact(
            chosen.different,
            _onwards("d"),
            [(chosen.same, f"That is s, the distance to {name}. Look at the other classes.")],
        ),
        "s": lambda: Fact(
            chosen.same,
            _onwards("s"),
            [
                (chosen.different, f"That is d. Look only at the samples of {name}."),
                (0.0, "A sample is not its own neighbour. Find the nearest other one."),
            ],
        ),
        "score": score,
        "old_d": lambda: Fact(training("before", "different")),
        "old_s": lambda: Fact(training("before", "same")),
        "old_score": lambda: Fact(training("before", "score")),
        "new_d": lambda: Fact(training("after", "different")),
        "new_s": lambda: Fact(training("after", "same")),
        "new_score": lambda: Fact(
            training("after", "score"),
            ("changes", *_onwards("rank")),
            [
                (
                    training("before", "score"),
                    "That is its old score. Is the test sample now its nearest?",
                )
            ],
        ),
        "changed": lambda: Fact(len(chosen.rescoring.changed), ("changes",)),
        "below": lambda: Fact(chosen.below, _onwards("rank")),
        "equal": lambda: Fact(chosen.equal, _onwards("rank")),
        "rank": lambda: Fact(chosen.rank, _onwards("rank"), rank_slips()),
        "stale_rank": lambda: Fact(stale_rank()),
        "p_value": p_value,
    }


def _set_facts(view: "ConformalView") -> Facts:
    explanation, names, epsilon = (
        view.explanation,
        view.dataset.class_names,
        view.run.settings.epsilon,
    )

    def prediction_set() -> Fact:
        kept = frozenset(names[label] for label in explanation.prediction_set(epsilon))
        level = {names[each.label] for each in explanation.postulates if each.p_value == epsilon}
        best = names[explanation.p_values.argmax()]
        slips: Slips = [
            (kept | level, "A p-value equal to ε is not above it, so that label is out."),
            (frozenset(names) - kept, "Those are the labels to rule out. Keep the others."),
            (
                frozenset([best]),
                "That is the best label. The set holds every label with p > ε, and no other.",
            ),
        ]
        for each in explanation.postulates:
            name = names[each.label]
            slips.append((kept ^ {name}, f"Look again at {name}: is its p-value above ε?"))
        return Fact(kept, ("set",), slips, names)

    def confidence() -> Fact:
        if (value := explanation.confidence) is None:
            raise InputError("confidence is undefined with one label; use data with two")
        return Fact(
            value,
            ("set",),
            [
                (explanation.credibility, "That is the largest p-value. Look at the second."),
                (1 - explanation.credibility, "Take the second largest p-value, not the largest."),
                (1 - value, "That is the second largest p-value. Subtract it from 1."),
            ],
        )

    return {
        "set": prediction_set,
        "p_sum": lambda: Fact(float(explanation.p_values.sum())),
        "confidence": confidence,
        "credibility": lambda: Fact(
            explanation.credibility,
            ("set",),
            [(float(p), "Another label has a larger one.") for p in explanation.p_values],
        ),
    }


def _run_facts(run: ConformalRun) -> Facts:
    errors, set_errors, false_p = run.final
    n_train, n_test, n_classes = len(run.split.train), len(run.split.test), len(run.dataset.classes)
    correct = Share(n_test - errors.part, n_test)

    def false_p_value() -> Fact:
        if false_p is None:
            raise InputError("the average false p-value is undefined with one label")
        p_values, true = run.p_values, run.true_p_values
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
            _onwards("rank"),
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
        "least_error_rate": lambda: Fact(among_birthdays(run)[0].spread[0]),
        "most_error_rate": lambda: Fact(among_birthdays(run)[0].spread[2]),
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


def conformal_facts(view: "ConformalView") -> Facts:
    return _run_facts(view.run) | _neighbour_facts(view) | _postulate_facts(view) | _set_facts(view)
