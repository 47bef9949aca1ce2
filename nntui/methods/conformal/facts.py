"""What a lesson can quote or ask about one test sample, and the slips that are made on paper.

Answers that a known mistake would give are added by `diagnosis.slips`.
"""

import math

from nntui.engine.arrays import Floats
from nntui.engine.shares import Share
from nntui.engine.voting import Vote
from nntui.errors import InputError
from nntui.methods.conformal.family_facts import family_facts
from nntui.methods.conformal.run_facts import run_facts
from nntui.methods.conformal.step import WORKING, ConformalStep
from nntui.methods.shared.neighbours import coordinates
from nntui.views.facts import Fact, Facts, Slips

ONLY_BEST = "That is the best label. The set holds every label with p > ε, and no other."
OLD_SCORE = "That is its old score. Is the test sample now its nearest?"
FROM_TOP = "You counted from the top. Count the scores at most its own."


def _onwards(part: str) -> tuple[str, ...]:
    return WORKING[WORKING.index(part) :]


def _neighbour_facts(view: ConformalStep) -> Facts:
    run, names, train = view.run, view.dataset.class_names, view.run.split.train
    unseen = ("nearest", "distances", "prediction")

    def distance() -> Fact:
        value = float(view.explanation.distances[view.training_position])
        squared: Slips = [(value**2, "That is the squared distance. Take its square root.")]
        return Fact(value, unseen, squared if run.settings.distance == "euclidean" else [])

    def nearest_row() -> Fact:
        best, *others = train[view.neighbours.positions[0]].tolist()
        runner_up = "Close, but one row is nearer still."
        if view.neighbours.tied()[0, 0]:
            runner_up = "Just as near, but the first in the training set wins."
        slips: Slips = [(row, runner_up) for row in others[:1]]
        slips += [(row, f"Row {row} is farther away than another.") for row in others[1:]]
        slips.append((float(view.neighbours.distances[0, 0]), "That is its distance. Which row?"))
        return Fact(best, unseen, [(view.row, "That is the test sample itself."), *slips])

    def prediction() -> Fact:
        slips: Slips = [
            (names[label], f"{names[label]} has {votes} of the {run.settings.k} votes.")
            for label, votes in Vote.among(
                view.neighbours, run.training.labels, run.settings.k
            ).tally()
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


def _postulate_facts(view: ConformalStep) -> Facts:
    chosen, name = view.chosen, view.dataset.class_names[view.chosen.label]
    from_top = chosen.total - chosen.below

    def score() -> Fact:
        slips: Slips = []
        if view.measure.name == "ratio" and math.isinf(chosen.same):
            slips = [(math.inf, "It is s that is ∞, and s is underneath.")]
        elif view.measure.name == "difference":
            slips = [(-chosen.score, "The other way round: d − s.")]
        return Fact(chosen.score, _onwards("score"), slips)

    def p_value() -> Fact:
        rank, total = chosen.rank, chosen.total
        slips: Slips = [
            (Share(from_top, total), FROM_TOP),
            (Share(rank - 1, total - 1), "You left the test sample out, above and below the line."),
            (chosen.score, "That is its score. The p-value comes from its rank among the scores."),
            (rank, "That is the rank. Now divide it by the number of scores."),
        ]
        exact = Share(rank, total) if view.run.taus is None else chosen.p_value
        return Fact(exact, _onwards("rank"), slips)

    def training(scores: Floats) -> float:
        if not view.run.predictor.splits:
            return float(scores[view.training_position])
        if not (own := scores[chosen.among.positions == view.training_position]).size:
            raise InputError("set `row` to a sample that the test sample is ranked among")
        return float(own[0])

    def new_score() -> Fact:
        slips = [(training(before.score), OLD_SCORE)]
        return Fact(training(after.score), ("changes", *_onwards("rank")), slips)

    before, after = chosen.rescoring.before, chosen.rescoring.after
    d_slips = [(chosen.same, f"That is s, the distance to {name}. Look at the other labels.")]
    s_slips = [
        (chosen.different, f"That is d. Look only at the samples of {name}."),
        (0.0, "A sample is not its own neighbour. Find the nearest other one."),
    ]
    return {
        "label": lambda: Fact(name),
        "d": lambda: Fact(chosen.different, _onwards("d"), d_slips),
        "s": lambda: Fact(chosen.same, _onwards("s"), s_slips),
        "score": score,
        "old_d": lambda: Fact(training(before.different)),
        "old_s": lambda: Fact(training(before.same)),
        "old_score": lambda: Fact(training(before.score)),
        "new_d": lambda: Fact(training(after.different)),
        "new_s": lambda: Fact(training(after.same)),
        "new_score": new_score,
        "changed": lambda: Fact(len(chosen.rescoring.changed), ("changes",)),
        "below": lambda: Fact(chosen.below, _onwards("rank")),
        "equal": lambda: Fact(chosen.equal, _onwards("rank")),
        "rank": lambda: Fact(chosen.rank, _onwards("rank"), [(from_top, FROM_TOP)]),
        "stale_rank": lambda: Fact(chosen.rescoring.stale_rank),
        "p_value": p_value,
    }


def _set_facts(view: ConformalStep) -> Facts:
    explanation, names = view.explanation, view.dataset.class_names
    epsilon = view.run.settings.epsilon

    def prediction_set() -> Fact:
        kept = frozenset(names[label] for label in explanation.prediction_set(epsilon))
        level = {names[each.label] for each in explanation.postulates if each.p_value == epsilon}
        best = names[explanation.p_values.argmax()]
        slips: Slips = [
            (kept | level, "A p-value equal to ε is not above it, so that label is out."),
            (frozenset(names) - kept, "Those are the labels to rule out. Keep the others."),
            (frozenset([best]), ONLY_BEST),
        ]
        for each in explanation.postulates:
            name = names[each.label]
            slips.append((kept ^ {name}, f"Look again at {name}: is its p-value above ε?"))
        return Fact(kept, ("set",), slips, names)

    def confidence() -> Fact:
        if (value := explanation.confidence) is None:
            raise InputError("confidence is undefined with one label; use data with two")
        slips = [
            (explanation.credibility, "That is the largest p-value. Look at the second."),
            (1 - explanation.credibility, "Take the second largest p-value, not the largest."),
            (1 - value, "That is the second largest p-value. Subtract it from 1."),
        ]
        return Fact(value, ("set",), slips)

    smaller = [(float(p), "Another label has a larger one.") for p in explanation.p_values]
    return {
        "set": prediction_set,
        "p_sum": lambda: Fact(float(explanation.p_values.sum())),
        "confidence": confidence,
        "credibility": lambda: Fact(explanation.credibility, ("set",), smaller),
    }


def facts(view: ConformalStep) -> Facts:
    own = _neighbour_facts(view) | _postulate_facts(view) | _set_facts(view)
    return run_facts(view.run) | own | family_facts(view)
