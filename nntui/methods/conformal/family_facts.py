"""What a lesson can quote or ask about the inductive, cross and label-conditional predictors."""

from nntui.engine.conformal.explanation import Postulate
from nntui.engine.conformal.predictions import ByLabel
from nntui.engine.shares import Share
from nntui.errors import InputError
from nntui.methods.conformal.step import ConformalStep
from nntui.methods.conformal.studies import by_label_on_all_birthdays
from nntui.views.facts import Fact, Facts, Slips


def family_facts(view: ConformalStep) -> Facts:
    run, chosen = view.run, view.chosen

    def size(part: int) -> Fact:
        if not run.predictor.splits:
            raise InputError("the full predictor holds nothing out; set `method` in the settings")
        return Fact(len(run.predictor.splits[view.fold or 0][part]))

    def fold() -> Postulate:
        if view.fold is None or not chosen.folds:
            raise InputError('set method = "cross", and `row` to a sample in the fold')
        return chosen.folds[view.fold]

    def fold_count() -> Fact:
        slips: Slips = [(fold().rank, "◎ counts itself only once, at the end.")]
        return Fact(fold().count, ("rank", "p_value", "set"), slips)

    def on_birthdays() -> ByLabel:
        return by_label_on_all_birthdays(run)[run.settings.label_conditional]

    def mean(share: Share | None) -> Fact:
        if share is None:
            raise InputError("no test sample has this label; choose another")
        return Fact(share.value)

    least: Slips = [(0, "Never 0: the test sample counts itself.")]
    own = {
        "total": lambda: Fact(chosen.total, (), [(chosen.total - 1, "Count the test sample too.")]),
        "smallest_p": lambda: Fact(Share(1, chosen.total), ("rank", "p_value", "set"), least),
    }
    return {
        **({} if run.settings.is_plain else own),
        "n_proper": lambda: size(0),
        "n_calibration": lambda: size(1),
        "fold_score": lambda: Fact(fold().score, ("score", "rank", "p_value", "set")),
        "fold_count": fold_count,
        "birthdays_missed": lambda: mean(on_birthdays().errors()),
        "birthdays_label_missed": lambda: mean(on_birthdays().errors(chosen.label)),
        "birthdays_set_size": lambda: mean(on_birthdays().mean_set_size()),
    }
