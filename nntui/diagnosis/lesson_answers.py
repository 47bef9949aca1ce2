"""The answers that known mistakes would give to a lesson's question."""

import math

from nntui.assignment.setups import Setup
from nntui.diagnosis.catalogue.mistake import Mistake
from nntui.diagnosis.differences import Side
from nntui.diagnosis.mistakes import MISTAKES
from nntui.diagnosis.working import Working
from nntui.engine.shares import Share
from nntui.methods.conformal.step import ConformalStep
from nntui.views.facts import Slips

RANK_RULES = ("counts_ties", "counts_itself", "reaching_training")
# A question is about one stage, so only that stage's rules can have gone wrong.
RULES = {
    "score": ("edge_cases", "operands"),
    "rank": RANK_RULES,
    "p_value": (*RANK_RULES, "total"),
    "false_p_value": ("average",),
    "error_rate": ("reported",),
}


def known_slips(step: ConformalStep, fact: str) -> Slips:
    settings = step.run.settings
    working = Working(step.dataset, Setup.of(settings), settings)

    def answer(mistake: Mistake) -> float | Share:
        stack = frozenset([mistake])
        if fact == "error_rate":
            return working.errors(stack, settings.k).share
        if fact == "false_p_value":
            return working.false_p(stack).share.value
        line = Side(working, stack).lines(step.position)[int(step.chosen.label)]
        return {"score": line.score, "rank": line.p_value.part}.get(fact, line.p_value)

    rules = () if fact == "score" and settings.measure != "ratio" else RULES.get(fact, ())
    found = [(answer(m), m.slip) for rule in rules for m in MISTAKES if m.rule == rule and m.slip]
    return [(value, why) for value, why in found if value != math.inf]
